"""Walking the remembered map."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass

from agent.memory import Memory, Place


@dataclass(frozen=True, slots=True)
class Route:
    """A way to `place`, linked back to where it starts so that making one costs nothing."""

    place: Place
    length: int = 0
    way: str = ""
    before: "Route | None" = None

    def legs(self) -> list[tuple[str, str]]:
        """Each step's starting place and command, in order."""
        legs, route = [], self
        while route.before is not None:
            legs.append((route.before.place.key, route.before.place.command_for(route.way)))
            route = route.before
        return legs[::-1]


def routes(memory: Memory) -> Iterator[Route]:
    """The shortest known route to every place within reach, nearest first."""
    queue, seen = deque([Route(memory.here)]), {memory.here.key}
    # Rooms read from prose can be confused, and a plan built on that would go round for ever.
    laps = Counter((x.place, x.command) for x in memory.recent if memory.from_prose)
    while queue:
        route = queue.popleft()
        yield route
        for way, exit in route.place.exits.items():
            if exit.to is None or exit.to in seen or route.place.barrier(way):
                continue
            command = route.place.command_for(way)
            sound = exit.surprises < 3 and laps[route.place.key, command] < 3
            if sound and command not in route.place.fatal:
                seen.add(exit.to)
                queue.append(Route(memory.places[exit.to], route.length + 1, way, route))
