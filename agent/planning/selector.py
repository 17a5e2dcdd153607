"""The one selector: the best place is where offers bring most for each step, the walk included."""

import random
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from itertools import accumulate

from agent.memory import Memory, Place
from agent.memory.routes import Route, routes
from agent.perception.command import Command
from agent.priors import weights
from agent.skills import SKILLS, SPECIALISTS
from agent.skills.base import Bidder, Offer, Skill

_W = weights("selector")


@dataclass(frozen=True)
class Plan:
    offer: Offer
    route: Route
    rate: float
    """What the place is expected to bring for each step."""


class Selector:
    def __init__(self, seed: int, skills: Mapping[Skill, float] = SKILLS) -> None:
        self._skills = skills
        self.veto: Callable[[Offer], bool] = lambda offer: False
        self.sure_first = True
        """Whether lesser offers wait while any sure one is within reach, however far it is."""
        chance, jitter = random.Random(seed), _W["jitter"]
        # Drawn once for each offer, so that near ties vary between trials and not between steps.
        self._jitters: dict[Hashable, float] = defaultdict(
            lambda: chance.uniform(1 - jitter, 1 + jitter)
        )
        self._known: dict[tuple[str, float], tuple[Hashable, list[Offer]]] = {}

    def forget(self) -> None:
        self._known.clear()

    def best(self, memory: Memory) -> Plan | None:
        sure = self._search(memory, _W["sure"]) if self.sure_first else None
        return sure or self._search(memory, 0)

    def _search(self, memory: Memory, floor: float) -> Plan | None:
        """The best plan among the offers that are worth more than `floor`."""
        bidders, best = self._bidders(memory, floor), None
        learnt = (
            memory.world_changes,
            memory.errand_updates,
            memory.statistics.notices,
            memory.instructions.size(),
        )
        state = (learnt, memory.inventory, len(memory.lives.deeds), memory.steps // 20)
        for route in routes(memory):
            # So a step costs about the same on a map of any size.
            if best and best.rate * (route.length + 1) > _W["far worth"]:
                break
            place = route.place
            stamp = (state, place.seen_at, route.length > 0)
            known, offers = self._known.get((place.key, floor), (None, []))
            if known != stamp:
                offers = self._rank(bidders, place, memory, floor)
                self._known[place.key, floor] = stamp, offers
            totals = accumulate(offer.worth for offer in offers)
            rates = (total / (route.length + steps) for steps, total in enumerate(totals, 1))
            rate = max(rates, default=0)
            if rate > (best.rate if best else 0):
                best = Plan(offers[0], route, rate)
        return best

    def commands_here(self, memory: Memory) -> list[Command]:
        """All that the skills would try in the present place, best first."""
        offers = self._rank(self._bidders(memory, 0), memory.here, memory, 0, most=1000)
        return [offer.command for offer in offers if offer.command]

    def _bidders(self, memory: Memory, floor: float) -> list[Bidder]:
        due = (skill for skill, best in self._skills.items() if best > floor)
        bidders = (skill(memory) for skill in due if memory.specialists or skill not in SPECIALISTS)
        return list(filter(None, bidders))

    def _rank(
        self,
        bidders: list[Bidder],
        place: Place,
        memory: Memory,
        floor: float,
        most: float = _W["counted"],
    ) -> list[Offer]:
        """Every weight but the jitter is at most 1, so the lesser offers need no weighing."""
        offers = [offer for bid in bidders for offer in bid(place) if offer.worth > floor]
        if not offers:
            return []
        offers.sort(key=lambda offer: -offer.worth)
        best: dict[Command | None, Offer] = {}
        for offer in offers:
            least = min(kept.worth for kept in best.values()) if len(best) >= most else 0
            if offer.worth * (1 + _W["jitter"]) <= least:
                break
            worth = offer.worth * _weight(offer, place, memory)
            if worth > floor and offer.command not in best and not self.veto(offer):
                worth *= self._jitters[place.key, offer.command]
                best[offer.command] = self._credited(offer, offers)._replace(worth=worth)
                if len(best) > most:
                    del best[min(best, key=lambda command: best[command].worth)]
        return sorted(best.values(), key=lambda offer: -offer.worth)

    def _credited(self, offer: Offer, offers: list[Offer]) -> Offer:
        """The model isn't credited with what a skill would soon have tried by itself."""
        for rival in offers if offer.by_model else ():
            same = rival.command == offer.command and not rival.by_model
            if same and rival.worth >= _W["notable"] and not self.veto(rival):
                return rival
        return offer


def _weight(offer: Offer, place: Place, memory: Memory) -> float:
    """How far memory backs an offer, whichever skill made it. 0 rules it out."""
    command, lives = offer.command, memory.lives
    if command is None:
        return place is not memory.here
    if command in place.fatal or command in lives.fatal:
        return 0
    if not memory.can_say(command):
        return 0
    danger = _W["danger"] ** max(0, lives.deaths[place.key] - 1)
    weight = _W["leaving"] if command.way else 1 if offer.again else danger
    weight *= _W["misread"] ** memory.statistics.misread[command.verb]
    if earlier := place.tried.get(command):
        # The loop guard: what failed twice waits for a change, or else for a long while.
        stuck = earlier.failures > 1 and earlier.world_changes == memory.world_changes
        if not offer.again or (
            stuck and memory.steps - earlier.step < _W["pause"] * earlier.failures
        ):
            return 0
        # However sure a skill is, what has been done here over and over is not working.
        excess = earlier.count - _W["patience"] * (1 + lives.deaths.total())
        weight *= _W["overdone"] ** max(0, excess)
    # The same scenery often turns up in many places, and answers the same in each.
    return weight * (1 if offer.again else _W["fruitless"] ** memory.statistics.fruitless[command])
