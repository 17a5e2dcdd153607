"""A branch-and-bound search of one space, for states of ever higher merit."""

import heapq
import math
from dataclasses import dataclass
from itertools import count

from engine.adventure.language.command import ParsedCommand
from engine.adventure.parser.parser import Parser
from engine.adventure.play.rules import Rulebook
from engine.adventure.play.state import ENDING
from engine.adventure.solver.meter import Meter
from engine.adventure.solver.objectives import Merit, Objective
from engine.adventure.solver.paths import Path
from engine.adventure.solver.progress import Done, PlanProgress, Rank
from engine.adventure.solver.reach import WIN, Aim, Reach, ReachStep
from engine.adventure.solver.space import Edge, Key, Space

MOST_BYTES = 100_000_000
"""About as much memory as one climb may hold."""
_BYTES_A_NODE = 700
_FREE_PROBES = 10_000
"""The work that may go on ceilings before any has gone on moves."""
_LASTING = ("flag", "applied", "counter", "hidden", "locked", "sealed")


@dataclass(slots=True)
class Node:
    """A state, and the way by which the search came to it."""

    key: Key
    parent: "Node | None"
    command: ParsedCommand
    depth: int
    cost: int
    rank: Rank
    done: Done
    ceiling: Merit
    may_have_lost: bool = False
    """Whether a move since the ceiling was worked out may have lowered it."""
    is_open: bool = True

    def path(self) -> Path:
        node, commands = self, []
        while node.parent:
            commands.append(node.command)
            node = node.parent
        return tuple(reversed(commands))


class ScoreClimb:
    """Expands states one at a time, and passes over those whose ceiling is already matched.

    It takes turns among several orders, so that none can hold it in a trap: the most done, the
    most done with nothing lost, and under a turn limit the fewest steps.
    """

    def __init__(
        self,
        space: Space,
        book: Rulebook,
        objective: Objective,
        reach: Reach,
        meter: Meter,
        *,
        thorough: bool,
    ) -> None:
        """`reach` is from the space's start. Unless `thorough`, it tries only the likely moves."""
        self.space, self._book, self._objective, self._meter = space, book, objective, meter
        self._thorough = thorough
        state, spec = space.state, space.state.spec
        self._turns_left = (spec.turn_limit or math.inf) - state.turn
        self._progress = PlanProgress(space, book, _plan(reach, objective.aims(state)))
        self._size = len(spec.rooms) + len(spec.things) + len(spec.rules)
        self._probed = self._bytes = 0
        self._typable: set[ParsedCommand] = set()
        self._left_out = not thorough
        self._order = count()
        self._queues: list[list[tuple[object, int, Node]]] = [[], [], []]
        rank, done = self._progress.after(Done(), space.start)
        ceiling = objective.ceiling(reach)
        root = Node(space.start, None, ParsedCommand(""), 0, 0, rank, done, ceiling)
        self._nodes = {root.key: root}
        self._push(root)

    @property
    def is_over(self) -> bool:
        """Whether it has no states left, or no room for more."""
        return not self._queues[0] or self._bytes > MOST_BYTES

    @property
    def is_exhaustive(self) -> bool:
        """Whether it has ruled out everything better than the floors that it was given."""
        return not self._queues[0] and not self._left_out and self.space.moves.complete

    def merit(self, key: Key, depth: int) -> Merit:
        """The merit of stopping in a state after so many steps."""
        self.space.show(key)
        state = self.space.state
        if depth >= self._turns_left and ENDING not in state.facts:
            state.set(*ENDING, "lost")
        merit = self._objective.merit(state)
        state.roll_back()
        return merit

    def advance(self, floor: Merit) -> tuple[Merit, Node] | None:
        """Expand a state from each queue. Returns the best new state, if it beats `floor`."""
        found = None
        for queue in self._queues:
            if node := self._pop(queue, floor):
                for merit, child in self._expand(node):
                    if merit > floor:
                        found, floor = (merit, child), merit
        return found

    def _pop(self, queue: list[tuple[object, int, Node]], floor: Merit) -> Node | None:
        """The next state of a queue that may still lead to more than `floor`."""
        while queue:
            self._meter.spend()
            node = heapq.heappop(queue)[-1]
            if not node.is_open or node.ceiling <= floor:
                continue
            if node.may_have_lost and self._lower_ceiling(node):
                self._push(node)
                if queue is not self._queues[0] or node.ceiling <= floor:
                    continue
            node.is_open = False
            return node
        return None

    def _lower_ceiling(self, node: Node) -> bool:
        """Work out a state's own ceiling, if there is work to spare. Returns whether it fell."""
        if self._probed > _FREE_PROBES + self.space.tried:
            return False
        self._probed += self._size
        self._meter.spend(self._size)
        self.space.show(node.key)
        state, before = self.space.state, node.ceiling
        ceiling = self._objective.ceiling(Reach(state, self._book, self._meter))
        node.ceiling, node.may_have_lost = min(before, ceiling), False
        return node.ceiling < before

    def _expand(self, node: Node) -> list[tuple[Merit, Node]]:
        """Queue the states that follow a state and are new or sooner. Returns them with merits."""
        children, depth = [], node.depth + 1
        is_timed = self._turns_left < math.inf
        for command, key in self._edges(node.key, is_timed):
            known = self._nodes.get(key)
            if known and not (is_timed and depth < known.depth):
                continue
            if not self._can_be_typed(node.key, command, key):
                self._left_out = True
                continue
            if known:
                known.is_open = False
            rank, done = self._progress.after(node.done, key)
            cost = node.cost + self._progress.cost(node.key, key)
            child = Node(key, node, command, depth, cost, rank, done, node.ceiling)
            child.may_have_lost = node.may_have_lost or self._is_lasting(node.key, key)
            self._nodes[key] = child
            self._bytes += _BYTES_A_NODE + key[1].bit_length() // 4
            children.append((self.merit(key, depth), child))
            if depth < self._turns_left and ENDING not in self.space.state.facts:
                self._push(child)
        return children

    def _edges(self, key: Key, is_timed: bool) -> list[Edge]:
        if self._thorough:
            return self.space.uncached_edges(key)
        return self.space.likely_edges(key, () if is_timed else self._nodes)

    def _push(self, node: Node) -> None:
        order = next(self._order)
        loss = tuple(-part for part in node.ceiling)
        heapq.heappush(self._queues[0], ((node.rank, node.cost), order, node))
        heapq.heappush(self._queues[1], ((node.rank[0], loss, node.rank, node.cost), order, node))
        if self._turns_left < math.inf:
            heapq.heappush(self._queues[2], (node.depth, order, node))

    def _is_lasting(self, key: Key, then: Key) -> bool:
        """Whether a move looks as if it can't be taken back. No proof rests on this."""
        rooms = self.space.state.spec.rooms
        if key[0] != then[0] and key[0] not in rooms[then[0]].exits.values():
            return True
        changes = self.space.unpack(key[1] ^ then[1])
        return any(
            kind in _LASTING or (kind == "place" and not value) for (kind, _), value in changes
        )

    def _can_be_typed(self, key: Key, command: ParsedCommand, then: Key) -> bool:
        """Whether the parser reads a move's spelling as that move. One success is trusted."""
        if command.verb in ("score", "undo") and command not in self._book.rules:
            return False
        if command not in self._typable:
            self.space.show(key)
            parser = Parser(self.space.state, self._book)
            read = parser.read(parser.spell(command)).commands
            if len(read) == 1 and (read[0] == command or self.space.after(key, read[0]) == then):
                self._typable.add(command)
        return command in self._typable


def _plan(reach: Reach, aims: list[Aim]) -> list[ReachStep]:
    """The steps to all of these aims that are in reach, and a last step that needs them all."""
    aims = [aim for aim in aims if aim in reach.reached]
    scored = [ReachStep(Aim("applied", aim.name), (aim,)) for aim in aims if aim.kind == "rule"]
    needs = [*aims, *(reach.reached[WIN].needs if WIN in aims else ())]
    return [*reach.plan(aims), *scored, ReachStep(Aim("everything"), tuple(needs))]
