"""What the search has ever achieved, and from where its next climb should start."""

import random
from collections import Counter

from engine.story.search.judging import EffectiveCommand
from engine.story.search.positions import Accomplishment, Position

Rank = tuple[int, bool, bool, int, int]


class Milestones:
    """Keeps the best position in which each place was reached, thing held or point scored.

    Attributes:
        best: The best position of all.
        news: Grows whenever the present climb achieves something that it hadn't.
    """

    def __init__(self, start: Position) -> None:
        self.start = self.best = self._richest = start
        self.news = 0
        self._positions: dict[Accomplishment, Position] = {}
        self._climbs_with, self._starts_from = Counter[Accomplishment](), Counter[Accomplishment]()
        self._in_this_climb: set[Accomplishment] = set()

    def note(self, result: EffectiveCommand) -> None:
        position = result.position
        if self.rank(position) > self.rank(self.best):
            self.news += position.score > self.best.score
            self.best = position
        if position.outcome == "playing" and _wealth(position) > _wealth(self._richest):
            self._richest = position
        for fact in result.gained if position.outcome == "playing" else ():
            if fact.kind not in ("place", "held", "points"):
                continue
            if fact not in self._in_this_climb:
                self._in_this_climb.add(fact)
                self._climbs_with[fact] += 1
                self.news += 1
            old = self._positions.get(fact)
            if not old or _wealth(position) > _wealth(old):
                self._positions[fact] = position

    def rank(self, position: Position) -> Rank:
        """Points come first, and then a win. With no points, an ending and places count too."""
        is_won = position.outcome == "won"
        if position.score != self.start.score:
            return position.score, is_won, False, 0, -position.length
        places = sum(fact.kind == "place" for fact in position.facts - self.start.facts)
        if position.outcome == "lost":
            places = -1
        return position.score, is_won, position.outcome == "ended", places, -position.length

    def next_start(self, chance: random.Random) -> Position:
        """Somewhere along the best walkthrough, or where something was achieved that seldom is."""
        self._in_this_climb.clear()
        if chance.random() < 0.5 or not self._positions:
            # The best has been shortened, which saves time but leaves behind what it didn't need.
            end = chance.choice([self.best, self._richest])
            line = [position for position in end.line() if position.outcome == "playing"]
            share = chance.choice([0, 0, chance.random(), chance.random() ** 0.3, 1])
            return line[round(share * (len(line) - 1))]
        facts = sorted(self._positions)
        [fact] = chance.choices(facts, list(map(self._promise, facts)))
        self._starts_from[fact] += 1
        return self._positions[fact]

    def _promise(self, fact: Accomplishment) -> float:
        points = max(0, self._positions[fact].score - self.start.score)
        share = points / max(1, self.best.score - self.start.score)
        return (0.3 + share) / (self._climbs_with[fact] + 2 * self._starts_from[fact]) ** 2


def _wealth(position: Position) -> tuple[int, int, int]:
    """How good a position is to go on from."""
    return position.score, len(position.held), -position.length
