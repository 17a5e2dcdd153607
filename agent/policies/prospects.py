"""Choosing in a story, where steps are scarce and every action is a gamble.

An offer's worth is what it is expected to bring, a new room counting as 1. The best place is the
one whose offers bring the most for each step, the walk there included.
"""

import random
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import accumulate

from agent.memory import Memory, Place
from agent.policies.options import Option, is_sensible
from agent.routes import routes
from agent.skills.base import Bidder, Offer, Skill

# What is left undone on leaving costs the walk back, so an exit counts for less than it brings.
LEAVING = 0.55
MOST_COUNTED = 6
PATIENCE = 8
NOTABLE = 0.25


class Prospects:
    def __init__(self, skills: Sequence[Skill], chance: random.Random) -> None:
        self.skills = list(skills)
        # Drawn once for each offer, so that near ties vary between trials and not between steps.
        self._whims: dict[tuple[str, str], float] = defaultdict(lambda: chance.uniform(0.9, 1.1))
        self._known: dict[str, tuple[Hashable, list[Offer]]] = {}

    def best(self, memory: Memory) -> list[Option]:
        bidders = [skill(memory) for skill in self.skills]
        state = (memory.era, memory.inventory, memory.lore.progress(), memory.steps // 20)
        best, best_rate = list[Option](), 0.0
        for route in routes(memory):
            place = route.place
            stamp = (state, place.seen_at, route.length > 0)
            if self._known.get(place.key, (None,))[0] != stamp:
                self._known[place.key] = stamp, self._offers(bidders, place, memory)
            offers = self._known[place.key][1]
            totals = accumulate(offer.worth for offer in offers)
            rate = max((x / (route.length + n) for n, x in enumerate(totals, 1)), default=0)
            if rate > best_rate:
                best, best_rate = [Option(offers[0], route)], rate
        return best

    def _offers(self, bidders: list[Bidder], place: Place, memory: Memory) -> list[Offer]:
        danger = 0.3 ** max(0, memory.lore.deaths[place.key] - 1)
        ranked = []
        for offer in (offer for bid in bidders for offer in bid(place)):
            weight = LEAVING if offer.command.startswith("go ") else danger
            # However sure a skill is, what has been done here over and over is not working.
            tries = earlier.count if (earlier := place.tried.get(offer.command)) else 0
            weight *= 0.3 ** max(0, tries - PATIENCE * (1 + memory.lore.deaths.total()))
            # The same scenery often turns up in many places, and answers the same in each.
            weight *= 1 if offer.again else 0.4 ** memory.lore.fruitless[offer.command]
            ranked.append((offer.worth * weight * self._whims[place.key, offer.command], offer))
        # The model isn't credited with what a skill would soon have tried by itself.
        own = {x.command: x for worth, x in ranked if not x.by_model and x.worth >= NOTABLE}
        best: dict[str, Offer] = {}
        for worth, offer in sorted(ranked, key=lambda pair: -pair[0]):
            if len(best) < MOST_COUNTED and worth > 0 and is_sensible(offer, place, memory):
                source = own.get(offer.command, offer) if offer.by_model else offer
                best.setdefault(offer.command, replace(source, worth=worth))
        return list(best.values())
