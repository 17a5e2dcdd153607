"""What an author may not have meant, in a world that loads. Each finding is proven."""

import math
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice

from engine.adventure.language.command import ParsedCommand
from engine.adventure.play.rules import TURN, Rulebook
from engine.adventure.solver.causes import MOST, why_not
from engine.adventure.solver.moves import WAIT
from engine.adventure.solver.paths import Chart, Path
from engine.adventure.solver.reach import WIN, Aim, Reach
from engine.adventure.solver.space import LOST, WON, Edge, Key, Space

PROBES = 25_000
"""The work to spend on traps where there is no chart, in rooms, things and rules read."""
Trap = tuple[str, ParsedCommand]
"""A room, and the command that is fatal there."""


def out_of_reach(reach: Reach) -> Iterator[str]:
    """A warning for each room, thing, flag and ending that can never be reached."""
    spec = reach.spec
    needs = (need for steps in reach.steps.values() for step in steps for need in step.needs)
    flags = dict.fromkeys(need for need in needs if need.kind == "flag")
    flags |= {Aim("flag", name): None for rule in spec.rules for name in rule.when.done}
    for noun, aims in (
        ("rooms", [Aim("room", name) for name in spec.rooms]),
        ("things", [Aim("near", name) for name in spec.things]),
        ("flags", flags),
        ("endings", [Aim("ending", name) for name in spec.endings if name not in ("won", "lost")]),
    ):
        lost = [aim for aim in aims if aim not in reach.reached]
        for aim in lost[:MOST]:
            start = f'The flag "{aim.name}" is never set. ' if aim.kind == "flag" else ""
            cause = why_not(reach, aim).removeprefix(f'The deed "{aim.name}" can\'t be done. ')
            yield start + cause
        if len(lost) > MOST:
            yield f"{len(lost) - MOST:,} more {noun} are out of reach."


def no_way_out(reach: Reach, last_room: str) -> Iterator[str]:
    """A warning for each room that can't be left, except `last_room`, where the win comes."""
    spec = reach.spec
    homes = {item: name for name, room in spec.rooms.items() for item in room.items}
    left = {last_room, spec.goal.at}
    rule_steps = [
        step for aim, steps in reach.steps.items() if aim.kind == "rule" for step in steps
    ]
    for step in rule_steps:
        rule = spec.rules[int(step.aim.name)]
        if rule.then.go or rule.then.ending:
            fixed = (need.name for need in step.needs if not spec.item(need.name).portable)
            left.add(rule.when.at or next(filter(None, map(homes.get, fixed)), None))
            left.update(need.name for need in step.needs if need.kind == "room")
    shut = (
        f"{name} has no way out."
        for name, room in spec.rooms.items()
        if set(room.exits.values()) <= {name} and name not in left and len(spec.rooms) > 1
        if Aim("room", name) in reach.reached
    )
    return islice(shut, MOST)


def charted_traps(chart: Chart, book: Rulebook) -> Iterator[Trap]:
    """Every move after which the game goes on, and can no longer be won."""

    def is_dead(key: Key) -> bool:
        return chart.steps.get(key) == math.inf

    for key, steps in chart.steps.items():
        if key != WON and steps < math.inf:
            yield from _fatal(chart.space, book, key, chart.space.edges(key), is_dead)


def traps_beside(path: Path, space: Space, book: Rulebook) -> Iterator[Trap]:
    """The moves off a walkthrough after which the win is out of even a kinder world's reach."""
    spec, key = space.state.spec, space.start
    probes = PROBES // (len(spec.rooms) + len(spec.things) + len(spec.rules))
    tried: set[tuple[ParsedCommand, str]] = set()

    @cache
    def is_dead(then: Key) -> bool:
        if then in (WON, LOST):
            return then == LOST
        space.show(then)
        return WIN not in Reach(space.state, book).reached

    for taken in path[:probes]:
        fresh = []
        for command, then in space.edges(key):
            walk = command.verb == "go" and then[0] in spec.rooms
            one_way = walk and key[0] not in spec.rooms[then[0]].exits.values()
            risky = one_way or command.verb == "talk" or command in book.rules
            # A walk is tried once from each room, and any other command once in all.
            attempt = command, key[0] if walk else ""
            if risky and command != taken and attempt not in tried:
                tried.add(attempt)
                fresh.append((command, then))
        yield from _fatal(space, book, key, fresh[:probes], is_dead)
        if is_dead.cache_info().misses >= probes:
            return
        key = space.after(key, taken)


def _fatal(
    space: Space, book: Rulebook, key: Key, edges: list[Edge], is_dead: Callable[[Key], bool]
) -> list[Trap]:
    """The moves among `edges` that lead to a dead state; one for each such state."""
    fatal = {then: command for command, then in reversed(edges) if then != LOST and is_dead(then)}
    if fatal and book.moments and is_dead(space.after(key, WAIT)):
        # Where time is running out, any delay is fatal, and the move is not to blame.
        return [] if book.at(TURN, key[0]) else [(key[0], WAIT)]
    return [(key[0], command) for command in reversed(fatal.values())]
