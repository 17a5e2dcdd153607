"""What this life has achieved, and what earlier ones taught."""

from collections import Counter
from dataclasses import dataclass, field

from agent.memory.places import USEFUL, Attempt, Place
from agent.perception.command import Command
from agent.perception.english import head
from agent.priors import VERBS

LONG_LIFE, FEW_LIVES = 100, 3


@dataclass
class Lives:
    """The record of this life and the best one. A life ends with a death or a restart."""

    born_at: int = 0
    attempts: list[Attempt] = field(default_factory=list)
    """Every attempt of this life, in order."""
    deeds: list[Attempt] = field(default_factory=list)
    """The attempts of this life that were of use."""
    best_deeds: list[Attempt] = field(default_factory=list)
    """The useful attempts of the best life so far, up to its last points."""
    best_walks: list[Attempt] = field(default_factory=list)
    """The moves of that life."""
    best_score: int = 0
    advanced_at: int = 0
    """The step of the latest new place or points."""
    setbacks: int = 0
    """How many lives in a row have not bettered the best score."""
    stale: int = 0
    """How many of those setbacks were long lives, or came after several others."""
    treasures: set[str] = field(default_factory=set)
    """The last words of the things that it scored to take."""
    stores: list[Attempt] = field(default_factory=list)
    """Each time, in any life, that one was put somewhere."""
    deaths: Counter[str] = field(default_factory=Counter)
    """How often the player died in each place."""
    fatal: set[Command] = field(default_factory=set)
    """Deeds that killed the player, and so may anywhere."""

    def begin(self, step: int) -> None:
        """Start a new life, and count the last one as a setback unless it set the best score."""
        if self.best_deeds and self.best_deeds[-1].step > self.born_at:
            self.setbacks = self.stale = 0
        else:
            self.setbacks += 1
            if len(self.attempts) > LONG_LIFE or self.setbacks > FEW_LIVES:
                self.stale += 1
        self.attempts, self.deeds, self.born_at = [], [], step

    def add(self, attempt: Attempt, score: int | None, gained: list[str], *, found: bool) -> None:
        """Record an attempt, the things that it `gained`, and whether it `found` a new place."""
        command = attempt.command
        self.attempts.append(attempt)
        if found or attempt.effect == "scored":
            self.advanced_at = attempt.step
        if attempt.effect in USEFUL or (is_blow(command) and not attempt.refusal):
            self.deeds.append(attempt)
        storing = command.verb in ("put", "drop") and not attempt.refusal
        if storing and self.prizes(command.thing):
            self.stores.append(attempt)
        if attempt.effect == "scored":
            self.treasures.update(map(head, gained))
            if score and score > self.best_score:
                self.best_score = score
                self.best_deeds = list(filter(_may_matter, self.deeds))
                self.best_walks = [walk for walk in self.attempts if walk.effect == "moved"]

    def prizes(self, name: str) -> bool:
        """Whether taking a thing of this name has scored."""
        return head(name) in self.treasures

    def end(self, place: Place, command: Command, odds: float, *, routine: bool) -> None:
        """Record a death, and mark the command as fatal if it seems to have been the cause.

        `odds` are that the command lost the game. Below 1, a look, a walk that was safe before and
        a command with a `routine` answer are let off twice, since the passing of time may have
        killed.
        """
        self.deaths[place.key] += 1
        earlier = place.tried.get(command)
        harmless = command.stem in VERBS["looking"] or (earlier and earlier.effect == "moved")
        if is_blow(command) and odds < 1:
            return  # A fight is a matter of luck.
        if odds == 1 or not (harmless or routine) or self.deaths[place.key] > 2:
            place.fatal.add(command)
        if command.verb in VERBS["deadly"] and command.thing:
            self.fatal.add(command)


def is_blow(command: Command) -> bool:
    return command.verb in VERBS["striking"] and bool(command.second)


def _may_matter(deed: Attempt) -> bool:
    """Whether a deed is worth doing again. Entering that only drew a mention of a thing isn't."""
    return deed.effect != "revealed" or deed.command.stem not in VERBS["entering"]
