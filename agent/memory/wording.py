"""Whether this game takes "north" or "go north". Nearly all take both, and a few only one."""

from dataclasses import dataclass, field

from agent.perception.command import Command, spell
from agent.perception.english import BACK
from agent.perception.percept import Percept
from agent.priors import PHRASES

_ASKING = PHRASES["demands"]["noun"]


@dataclass
class Wording:
    bare: bool | None = None
    """None until a walk has been understood."""
    unheard: set[tuple[str, bool]] = field(default_factory=set)
    """Until then, each way that wasn't, and whether it was bare."""
    asked: bool = False
    """The parser waits for a noun, and would take a bare direction for one."""

    def take_in(self, percept: Percept) -> bool:
        """True if a walk has failed in one wording and has yet to be tried in the other."""
        refusal = percept.correction
        self.asked = bool(
            refusal and refusal.kind == "unknown" and _ASKING.search(refusal.message.lower())
        )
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
