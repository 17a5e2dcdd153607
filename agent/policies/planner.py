"""No model: the skills bid, and the best offer for the walk wins."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from agent.memory import Memory, Place
from agent.prose.reader import DARKNESS
from agent.routes import Route, routes
from agent.skills import conversation, errands, experiment, explore, story, study
from agent.skills.base import Offer, Skill
from agent.skills.recheck import Recheck
from engine.game import Decision, Observation

# The search for offers ends this many steps past the nearest one, so a step costs about the same
# on a map of any size.
LOOK_FURTHER = 2
LOOK_FURTHER_IN_PROSE = 8
_SURE = (
    errands.gather,
    errands.errands,
    study.fixtures,
    study.places_read_about,
    conversation.converse,
    explore.frontier,
)
_STUDIOUS = (study.belongings, experiment.retry)


@dataclass(frozen=True)
class Option:
    offer: Offer
    route: Route

    @property
    def value(self) -> float:
        return self.offer.worth - self.route.length

    @property
    def command(self) -> str:
        """The first step."""
        return self.route.legs()[0][1] if self.route.length else self.offer.command

    @property
    def reason(self) -> str:
        return self.offer.reason + (": going there." if self.route.length else ".")


def _sensible(offer: Offer, place: Place, memory: Memory) -> bool:
    if place.name == DARKNESS and place is not memory.here:
        return False
    if offer.command in place.fatal or not memory.unknown_words.isdisjoint(offer.command.split()):
        return False
    return not memory.from_prose or offer.again or offer.command not in place.tried


def leads_here(memory: Memory) -> list[str]:
    """What the skills would try in the present place, best first."""
    skills = story.SKILLS if memory.from_prose else (*_SURE, *_STUDIOUS)
    offers = [offer for skill in skills for offer in skill(memory)(memory.here)]
    offers = [x for x in offers if x.command and _sensible(x, memory.here, memory)]
    return list(dict.fromkeys(x.command for x in sorted(offers, key=lambda offer: -offer.worth)))


class Planner:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        self._recheck = Recheck()
        # A rank is consulted only when those before it offer nothing anywhere.
        self._ranks: list[Sequence[Skill]] = [
            _SURE,
            _STUDIOUS,
            (experiment.tinker,),
            (experiment.combine,),
            (self._recheck, explore.assumed_exits),
        ]
        self._plan: Option | None = None
        self._legs: list[tuple[str, str]] = []
        self._news = -1

    def decide(self, observation: Observation, memory: Memory) -> Decision:
        decision = self._carry_on(memory)
        if decision is None:
            options = self._options(memory)
            if not options:
                return Decision(
                    "wait" if memory.from_prose else "look", "I know of nothing left to try."
                )
            self._plan, decision = self.choose(options, memory)
            self._legs, self._news = self._plan.route.legs()[::-1], memory.news
        if memory.from_prose and decision.command in ("go in", "go out"):
            decision = replace(decision, command=decision.command[3:])  # "go in" asks "in what?"
        refusal = memory.latest.correction
        if refusal and refusal.needs:
            missing = ", ".join(x for x in refusal.needs if x not in memory.inventory)
            reason = f"{refusal.subject} needs {missing}. {decision.reason}"
            return Decision(decision.command, reason, decision.decided_by)
        return decision

    def choose(self, options: list[Option], memory: Memory) -> tuple[Option, Decision]:
        """`options` come best first, each with a different first step."""
        return options[0], Decision(options[0].command, options[0].reason)

    def _carry_on(self, memory: Memory) -> Decision | None:
        """The next step of the walk in hand, unless it went astray or there is news."""
        if self._plan is None or memory.news != self._news or not self._legs:
            return None
        if self._legs[-1][0] != memory.here.key:
            self._legs.pop()
        if self._legs and self._legs[-1][0] == memory.here.key:
            return Decision(self._legs[-1][1], self._plan.reason)
        return None

    def _options(self, memory: Memory) -> list[Option]:
        for skills in (story.SKILLS, (self._recheck,)) if memory.from_prose else self._ranks:
            if options := self._offers(skills, memory):
                return options
        self._recheck.restart()
        return self._offers((self._recheck,), memory)

    def _offers(self, skills: Sequence[Skill], memory: Memory) -> list[Option]:
        bidders = [skill(memory) for skill in skills]
        found: list[Option] = []
        further = LOOK_FURTHER_IN_PROSE if memory.from_prose else LOOK_FURTHER
        for route in routes(memory):
            if found and route.length > found[0].route.length + further:
                break
            offers = (offer for bid in bidders for offer in bid(route.place))
            offers = (offer for offer in offers if _sensible(offer, route.place, memory))
            found += [Option(offer, route) for offer in offers if offer.command or route.length]
        self._random.shuffle(found)
        best: dict[str, Option] = {}
        for option in sorted(found, key=lambda option: -option.value)[:12]:
            best.setdefault(option.command, option)
        return list(best.values())
