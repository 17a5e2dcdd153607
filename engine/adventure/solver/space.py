"""A world's states as small keys, with the game's own referee to move between them."""

from collections.abc import Container, Iterator
from typing import Any

from engine.adventure.dialogue.talk import Talk
from engine.adventure.language.command import ParsedCommand
from engine.adventure.play.referee import Referee
from engine.adventure.play.rules import Rulebook
from engine.adventure.play.state import ENDING, PLAYER, ROOM, Fact, State
from engine.adventure.play.updater import Updater
from engine.adventure.solver.interests import Interests
from engine.adventure.solver.meter import Meter
from engine.adventure.solver.moves import Moves
from engine.adventure.solver.reach import Aim

Key = tuple[str, int]
"""The player's room, and a bit for each fact that matters and differs from the start."""
Edge = tuple[ParsedCommand, Key]
WON: Key = ("", 1)
LOST: Key = ("", 0)
_RULES_A_MOVE = 10
"""Consulting this many rules is as much work as one plain move."""


def silent_referee(state: State, book: Rulebook) -> Referee:
    """A referee for searching: no text, no events, and characters who keep to their script."""
    updater = Updater(state)

    def talk(name: str, message: str) -> str:
        Talk(state, updater, name, message).grant()
        return ""

    referee = Referee(state, updater, book, talk)
    referee.judge()
    return referee


class Space:
    """The graph that the searches walk. It keeps one `State`, and rewrites it to each key.

    A game that has ended is WON or LOST, unless the interests keep score. Then it has a key like
    any other, with its ending among the facts.
    """

    def __init__(self, book: Rulebook, interests: Interests, meter: Meter | None = None) -> None:
        self._book, self.interests, self._meter = book, interests, meter
        self._merges_endings = not interests.matters(ENDING)
        self.state = state = State(interests.spec, interests.start)
        self._referee = silent_referee(state, book)
        state.journal.clear()
        self.moves = Moves(state, book, interests)
        self.initial = dict(state.facts)
        self.start: Key = (state.room, 0)
        if ENDING in state.facts and self._merges_endings:
            self.start = WON if state.outcome == "won" else LOST
        self.settings: list[tuple[Fact, Any]] = []
        """The fact and the value that each bit stands for."""
        self._bits: dict[tuple[Fact, Any], int] = {}
        self._shown = 0
        self._rooms = {state.room}
        self._edges: dict[Key, list[Edge]] = {}
        lists = [entries for rooms in book.rules.values() for entries in rooms.values()]
        consulted = max(map(len, lists), default=0) + len(interests.spec.endings)
        consulted += sum(
            len(entries) for moment, entries in book.moments.items() if moment.room is None
        )
        self._weight = 1 + consulted // _RULES_A_MOVE
        self.tried = 0
        """Moves played so far: the measure of a search's work."""

    def edges(self, key: Key) -> list[Edge]:
        """Every move that changes something that matters, and where it leads."""
        if key not in self._edges:
            self._edges[key] = self.uncached_edges(key)
        return self._edges[key]

    def uncached_edges(self, key: Key) -> list[Edge]:
        """Like `edges`, for a search that won't ask again."""
        self.show(key)
        return self._try(key, self.moves.commands(thorough=True))

    def likely_edges(self, key: Key, known: Container[Key]) -> list[Edge]:
        """Like `edges`, less the moves that seldom help and plain walks to `known` states."""
        self.show(key)
        exits, book = self.state.spec.rooms[key[0]].exits, self._book
        stale = (way for way, to in exits.items() if (to, key[1]) in known and not book.moments)
        walks = (ParsedCommand("go", way) for way in stale)
        plain = {walk for walk in walks if walk not in book.spelling}
        commands = self.moves.commands(thorough=False)
        return self._try(key, [command for command in commands if command not in plain])

    def _try(self, key: Key, commands: list[ParsedCommand]) -> list[Edge]:
        self.tried += len(commands) * self._weight + 1
        edges = [(command, self.after(key, command)) for command in commands]
        return [(command, then) for command, then in edges if then != key]

    def after(self, key: Key, command: ParsedCommand) -> Key:
        """The key of the state that a command leads to."""
        if self._meter:
            self._meter.spend(self._weight)
        self.show(key)
        state, bits = self.state, key[1]
        self._referee.play(command)
        if ENDING in state.facts and self._merges_endings:
            then = WON if state.outcome == "won" else LOST
        else:
            for fact, before in dict(reversed(state.journal)).items():
                if fact[0] not in ("room", "turn"):
                    bits ^= self.bit(fact, before) ^ self.bit(fact, state.facts.get(fact, 0))
            then = state.room, bits
            self._rooms.add(state.room)
        state.roll_back()
        return then

    def show(self, key: Key) -> None:
        """Bring the one state to this key, by changing only what differs."""
        room, bits = key
        if bits != self._shown:
            for fact, _ in self.unpack(self._shown & ~bits):
                self.state.write(fact, self.initial.get(fact, 0))
            for fact, value in self.unpack(bits & ~self._shown):
                self.state.write(fact, value)
            self._shown = bits
        self.state.facts[ROOM] = room

    def bit(self, fact: Fact, value: Any) -> int:
        """The bit for a fact with this value; 0 if it is as at the start, or doesn't matter."""
        bit = self._bits.get((fact, value))
        if bit is None:
            start = self.initial.get(fact, 0)
            bounded = self.interests.bounded(fact[1], value) if fact[0] == "counter" else value
            if value == start or not self.interests.matters(fact):
                bit = 0
            elif bounded != value:
                bit = self.bit(fact, bounded)
            else:
                bit = 1 << len(self.settings)
                self.settings.append((fact, value))
            self._bits[fact, value] = bit
        return bit

    def unpack(self, bits: int) -> Iterator[tuple[Fact, Any]]:
        """The fact and the value of each bit that is set."""
        while bits:
            highest = bits.bit_length() - 1
            yield self.settings[highest]
            bits ^= 1 << highest

    def has_seen(self, aim: Aim) -> bool:
        """Whether any move so far may have brought the aim about. Only False is certain."""
        if aim.kind == "room":
            return aim.name in self._rooms
        setting = {"flag": ("flag", True), "has": ("place", PLAYER)}.get(aim.kind)
        if setting is None or not self.interests.matters(fact := (setting[0], aim.name)):
            return True
        return self.initial.get(fact) == setting[1] or (fact, setting[1]) in self._bits
