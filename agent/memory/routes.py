"""Walking the remembered map."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass

from agent.memory.beliefs import Memory
from agent.memory.places import Place
from agent.perception.command import Command


@dataclass(frozen=True, slots=True)
class Route:
    """A way to `place`, linked back to where it starts so that making one costs nothing."""

    place: Place
    length: int = 0
    way: str = ""
    before: "Route | None" = None

    def legs(self) -> list[tuple[str, Command]]:
        """Each step's starting place and command, in order."""
        legs, route = [], self
        while route.before is not None:
            legs.append((route.before.place.key, route.before.place.command_for(route.way)))
            route = route.before
        return legs[::-1]


def routes(memory: Memory) -> Iterator[Route]:
    """The shortest known route to every place within reach, nearest first."""
    queue, seen = deque([Route(memory.here)]), {memory.here.key}
    # Rooms can be confused, and a plan built on that would go round for ever.
    laps = Counter((walk.place, walk.command) for walk in memory.recent if walk.effect == "moved")
    worn = {walk for walk, count in laps.items() if count >= 3}
    while queue:
        route = queue.popleft()
        yield route
        for way, exit in route.place.exits.items():
            if exit.to is None or exit.to in seen or exit.surprises >= 3:
                continue
            place, command = route.place, route.place.command_for(way)
            shunned = (worn and (place.key, command) in worn) or (
                place.fatal and command in place.fatal
            )
            if not shunned and not place.barrier(way):
                seen.add(exit.to)
                queue.append(Route(memory.places[exit.to], route.length + 1, way, route))
