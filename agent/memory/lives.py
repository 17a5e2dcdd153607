"""What this life has achieved, and what earlier ones taught."""

from collections import Counter
from dataclasses import dataclass, field

from agent.memory.places import USEFUL, Attempt, Place
from agent.perception.command import Command
from agent.priors import VERBS


@dataclass
class Lives:
    born_at: int = 0
    attempts: list[Attempt] = field(default_factory=list)
    """All of this life's, in order."""
    deeds: list[Attempt] = field(default_factory=list)
    """Those that were of use."""
    best_deeds: list[Attempt] = field(default_factory=list)
    """Those of the best life so far, up to its last points."""
    best_score: int = 0
    treasures: set[str] = field(default_factory=set)
    """Things that it scored to take."""
    deaths: Counter[str] = field(default_factory=Counter)
    """By place."""
    fatal: set[Command] = field(default_factory=set)
    """Deeds that killed the player, and so may anywhere."""

    def begin(self, step: int) -> None:
        self.attempts, self.deeds, self.born_at = [], [], step

    def add(self, attempt: Attempt, score: int | None, gained: list[str]) -> None:
        self.attempts.append(attempt)
        if attempt.effect in USEFUL:
            self.deeds.append(attempt)
        if attempt.effect == "scored":
            self.treasures.update(gained)
            if score and score > self.best_score:
                self.best_score, self.best_deeds = score, list(self.deeds)

    def end(self, place: Place, command: Command, odds: float) -> None:
        """In doubt, a look or a walk that was safe before isn't blamed: time or company killed."""
        self.deaths[place.key] += 1
        earlier = place.tried.get(command)
        harmless = command.stem in VERBS["looking"] or (earlier and earlier.effect == "moved")
        if odds == 1 or not harmless or self.deaths[place.key] > 2:
            place.fatal.add(command)
        if command.verb in VERBS["deadly"] and command.thing:
            self.fatal.add(command)
