"""The frontier: where the remembered map still has something to explore or to fetch."""

from agent.memory import Memory, Place
from agent.memory.routes import routes
from agent.perception.command import Command


def frontier_ways(memory: Memory) -> list[str]:
    """The exits here that are on the frontier or, with none, the one that leads nearest to it."""
    if ways := _promising_ways(memory, memory.here):
        return ways
    for route in routes(memory):
        if route.length and _is_worth_a_visit(memory, route.place):
            while route.before and route.before.before:
                route = route.before
            return [route.way]
    return []


def shut_ways(memory: Memory, place: Place) -> list[str]:
    """The exits that were refused, with nothing found since that the refusal asked for."""
    return [way for way in place.exits if place.barrier(way) and not _can_open(memory, place, way)]


def loose_things(memory: Memory, place: Place) -> list[str]:
    """What lies in a place and, for all that is known, can be taken."""

    def was_refused(thing: str) -> bool:
        attempt = place.tried.get(Command("take", thing))
        if attempt and attempt.failed_with("hands_full"):
            return memory.hands_full()
        return attempt is not None and attempt.refusal is not None

    return [
        thing for thing in place.things if thing not in memory.fixtures and not was_refused(thing)
    ]


def _promising_ways(memory: Memory, place: Place) -> list[str]:
    unexplored = place.unexplored()
    return [way for way in place.exits if way in unexplored or _can_open(memory, place, way)]


def _can_open(memory: Memory, place: Place, way: str) -> bool:
    """Whether the way was refused for want of things that are now all at hand."""
    attempt = place.barrier(way)
    needs = attempt.refusal.needs if attempt and attempt.refusal else ()
    if attempt is None or attempt.held.issuperset(needs):
        return False
    return set(needs) <= set(memory.inventory)


def _is_worth_a_visit(memory: Memory, place: Place) -> bool:
    seen = memory.latest
    refusals = [attempt.refusal for attempt in memory.refused.values() if attempt.refusal]
    wanted = {*seen.goal_items, *(thing for refusal in refusals for thing in refusal.needs)}
    has_the_goal = set(seen.goal_items) <= set(memory.inventory)
    return bool(
        _promising_ways(memory, place)
        or wanted.intersection(loose_things(memory, place))
        or (has_the_goal and place.key == seen.goal_room)
    )
