"""What one climb takes things to be worth. Each has its own tastes, and so goes its own way."""

import random
from collections.abc import Container

from engine.story.search.judging import EffectiveCommand
from engine.story.search.positions import Accomplishment, Position

SCORING, FULL_SCORE = 4, 100
"""The worth of scoring at all, and of all the points that there are."""
NEW_THING, DEED = 1.0, 0.4
OF_USE = 2
"""Added for holding a thing that has scored or served as a tool."""
SHUNNED = -4
"""Multiplies the worth of what a climb does without, in case it spoils something."""


class Tastes:
    """The first climb of a search likes everything, and the later ones draw lots."""

    def __init__(
        self, chance: random.Random, most: int, of_use: Container[int], *, is_first: bool
    ) -> None:
        """`most` is the story's maximum score, and `of_use` the objects that have been of use."""
        self._of_use = of_use
        self._chance, self._most, self._is_first = chance, most, is_first
        self._shunning = 0.0 if is_first else chance.choice([0.05, 0.2, 0.5])
        self._new_place = 0.3 if is_first else chance.choice([0.02, 0.2, 1])
        self._spoiling = 3 if is_first else chance.choice([0, 1, 3, 3])
        self._move = 0.002 if is_first else chance.choice([0.002, 0.002, 0.03])
        self.likes_events = not is_first and chance.random() < 0.3
        self.slope = 0.3 if is_first else chance.choice([0.3, 0.3, 0.1, 0.02])
        """How much effort is spent on a position before one that is worth 1 less."""
        self.steepness = chance.choice([0.1, 1])
        """How much the highest efforts in one place are put off."""
        self._unseen_deed = DEED if not is_first and chance.random() < 0.5 else 0.0
        """For a deed that changes only variables. Most of those merely vary a reply."""
        self._facts: dict[Accomplishment, float] = {}
        self._holding: dict[int, float] = {}

    def holding(self, number: int) -> float:
        """What it is worth to hold an object, and so what it costs to part with it."""
        if number not in self._holding:
            self._holding[number] = 1.5 if self._is_first else self._chance.uniform(0, 2)
        return self._holding[number] + (OF_USE if number in self._of_use else 0)

    def gain(self, before: Position, result: EffectiveCommand) -> float:
        """How much better a result is than the position that it came from."""
        after = result.position
        points = after.score - before.score
        moves = 1 if result.command.form.pattern == "wait" else len(after.moves)
        worth = FULL_SCORE * points / self._most - self._move * moves
        if points:
            worth += SCORING if points > 0 else -SCORING
        worth += sum(map(self.holding, sorted(after.held - before.held)))
        worth -= self._spoiling * result.used_up
        worth -= sum(map(self.holding, sorted(before.held - after.held)))
        gained = sorted(result.gained)
        worth += sum(self._worth(fact) for fact in gained if fact.kind in ("place", "held"))
        # However much one deed changes, it counts once.
        deeds = [fact for fact in gained if fact.kind in ("attribute", "moved", "deed")]
        if self.likes_events:
            deeds += [fact for fact in gained if fact.kind == "event"]
        if deeds:
            worth += self._worth(deeds[0]) if after.place == before.place else self._new_place
        return worth

    def _worth(self, fact: Accomplishment) -> float:
        if fact not in self._facts:
            usual, shunning = {
                "place": (self._new_place, 0),
                "deed": (self._unseen_deed, self._shunning),
                "held": (NEW_THING, self._shunning / 5),
            }.get(fact.kind, (DEED, self._shunning))
            is_shunned = self._chance.random() < shunning
            self._facts[fact] = usual * (SHUNNED if is_shunned else self._chance.uniform(0.7, 1.3))
        return self._facts[fact]
