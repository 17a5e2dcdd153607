"""The turns that led to the present one, so that undo and restore can be followed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from agent.perception.command import Command
from agent.perception.percept import Percept, View
from agent.perception.prose.listings import Held
from engine.game import Observation


@dataclass(frozen=True, slots=True, eq=False)
class PastTurn:
    """What was believed after one turn, linked to the turn before it."""

    before: "PastTurn | None"
    turn: int
    opening: bool
    view: View
    held: Held
    score: int
    noun: str
    """What "it" means."""

    def past(self) -> Iterator["PastTurn"]:
        past_turn: PastTurn | None = self
        while past_turn:
            yield past_turn
            past_turn = past_turn.before

    def things(self) -> dict[str, Mapping[str, float]]:
        """What lay in each place when it was last seen in that life."""
        found: dict[str, Mapping[str, float]] = {}
        for past_turn in self.past():
            found.setdefault(past_turn.view.key, past_turn.view.things)
            if past_turn.opening:
                break
        return found


class Timeline:
    """The chain of turns up to the present, and the one at which the game was saved."""

    def __init__(self) -> None:
        self._now = PastTurn(None, -1, True, View(key="", name=""), {}, 0, "")
        self._saved: PastTurn | None = None

    @property
    def held(self) -> Held:
        return self._now.held

    @property
    def dark(self) -> bool:
        return self._now.view.dark

    def scored(self, seen: Observation) -> bool:
        return (seen.score or 0) > self._now.score

    def without_pronoun(self, command: Command) -> Command:
        """The command with its pronoun spelt out."""
        vague = command.thing in ("it", "them") and self._now.noun
        return replace(command, thing=self._now.noun) if vague else command

    def add(self, percept: Percept, held: Held, turn: int) -> None:
        command = percept.command
        noun = self.without_pronoun(command).thing if command and not command.way else ""
        score, noun = percept.score or 0, noun or self._now.noun
        self._now = PastTurn(self._now, turn, percept.opening, percept.view, held, score, noun)
        if command and _word(command) == "save" and percept.text.startswith("Saved"):
            self._saved = self._now

    def is_restart(self, command: Command, seen: Observation) -> bool:
        return _word(command) == "restart" and seen.turn == 0

    def turn_back(self, command: Command, seen: Observation) -> PastTurn | None:
        """The turn that this command has returned to, if it has."""
        word, then = _word(command), None
        if word == "restore" and seen.text.startswith("Restored"):
            then = self._saved
        elif word == "undo" and seen.turn != self._now.turn:
            then = next((past for past in self._now.past() if past.turn == seen.turn), None)
        self._now = then or self._now
        return then


def _word(command: Command) -> str:
    return "" if command.thing else command.verb.strip(".!")
