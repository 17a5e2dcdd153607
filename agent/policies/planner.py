"""No model: the skills bid, and the best offer for the walk wins."""

import random
from collections.abc import Sequence
from dataclasses import replace

from agent.memory import Memory
from agent.policies.options import Option, is_sensible
from agent.policies.prospects import Prospects
from agent.routes import routes
from agent.skills import conversation, errands, experiment, explore, story, study
from agent.skills.base import Skill
from agent.skills.recheck import Recheck
from engine.game import Decision, Observation

# The search for offers ends this many steps past the nearest one, so a step costs about the same
# on a map of any size.
LOOK_FURTHER = 2
_SURE = (
    errands.gather,
    errands.errands,
    study.fixtures,
    study.places_read_about,
    conversation.converse,
    explore.frontier,
)
_STUDIOUS = (study.belongings, experiment.retry)
# Old parsers know only the short names, and "go in" asks "in what?".
_PARSER_WORDS = {
    "go northeast": "ne",
    "go northwest": "nw",
    "go southeast": "se",
    "go southwest": "sw",
    "go in": "in",
    "go out": "out",
}


def leads_here(memory: Memory) -> list[str]:
    """What the skills would try in the present place, best first."""
    skills = story.SKILLS if memory.from_prose else (*_SURE, *_STUDIOUS)
    offers = [offer for skill in skills for offer in skill(memory)(memory.here)]
    offers = [x for x in offers if x.command and is_sensible(x, memory.here, memory)]
    return list(dict.fromkeys(x.command for x in sorted(offers, key=lambda offer: -offer.worth)))


class Planner:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        self._recheck = Recheck()
        self._prospects = Prospects(story.SKILLS, self._random)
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
        if memory.from_prose and decision.command in _PARSER_WORDS:
            decision = replace(decision, command=_PARSER_WORDS[decision.command])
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
        if memory.from_prose:
            return self._prospects.best(memory)
        for skills in self._ranks:
            if options := self._offers(skills, memory):
                return options
        self._recheck.restart()
        return self._offers((self._recheck,), memory)

    def _offers(self, skills: Sequence[Skill], memory: Memory) -> list[Option]:
        bidders = [skill(memory) for skill in skills]
        found: list[Option] = []
        for route in routes(memory):
            if found and route.length > found[0].route.length + LOOK_FURTHER:
                break
            offers = (offer for bid in bidders for offer in bid(route.place))
            offers = (offer for offer in offers if is_sensible(offer, route.place, memory))
            found += [Option(offer, route) for offer in offers if offer.command or route.length]
        self._random.shuffle(found)
        best: dict[str, Option] = {}
        for option in sorted(found, key=lambda option: -option.value)[:12]:
            best.setdefault(option.command, option)
        return list(best.values())
