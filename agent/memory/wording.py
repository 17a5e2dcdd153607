"""Whether this game takes "north" or "go north". Nearly all take both, and a few only one."""

from dataclasses import dataclass, field

from agent.perception.command import Command, spell
from agent.perception.english import BACK, reply_to
from agent.perception.percept import Percept
from agent.priors import PHRASES

_ASKING = PHRASES["demands"]["noun"]
_WHICH, _NO_WAY = PHRASES["replies"]["which"], PHRASES["replies"]["no_way"]


@dataclass
class WalkWording:
    """Learns which wording of a walk the game takes, and spells commands in it."""

    bare: bool | None = None
    """Whether to leave out "go". None until a walk has been understood."""
    unheard: set[tuple[str, bool]] = field(default_factory=set)
    """Each way that wasn't understood before then, and whether it was typed with no "go"."""
    asked: bool = False
    """The parser waits for a noun, and would take a bare direction for one."""

    def take_in(self, percept: Percept) -> bool:
        """Learn from a turn. True if a walk failed for its wording, and says nothing of the way.

        Either the other wording is untried, or the walk was taken as the answer to a question.
        """
        refusal, was_asked = percept.correction, self.asked
        self.asked = _asks_for_a_noun(percept)
        answered = was_asked and percept.bare and not percept.view.reported
        if answered and refusal and not _NO_WAY.search(refusal.message.lower()):
            return True
        if percept.view.reported:  # A game that reports its state takes either.
            self.bare = False
        if self.bare is not None or not percept.command or not (way := percept.command.way):
            return False
        if not percept.correction:
            self.bare = percept.bare
        elif percept.unheard and way in BACK:
            self.unheard.add((way, percept.bare))
            return (way, not percept.bare) not in self.unheard
        return False

    def spell(self, command: Command) -> str:
        spelt = spell(command)
        if command.way not in BACK:
            return spelt
        if self.asked or (self.bare is None and (command.way, True) in self.unheard):
            return str(command)
        return spelt if self.bare is False else spelt.removeprefix("go ")


def _asks_for_a_noun(percept: Percept) -> bool:
    refusal = percept.correction
    if refusal and refusal.kind == "unknown" and _ASKING.search(refusal.message.lower()):
        return True
    return not percept.view.reported and bool(_WHICH.search(reply_to(percept.text).lower()))
