"""What a model has answered in one game, and the offers that follow from it."""

from collections.abc import Iterator

from agent.memory import Memory
from agent.perception.command import Command
from agent.perception.english import topics_of
from agent.planning.agenda import FEW_BELONGINGS, Agenda
from agent.planning.findings import Findings
from agent.planning.ideas import Idea
from agent.planning.questions import FOR_ODDS, Answer, Question
from agent.planning.selector import Plan
from agent.planning.subjects import Subject
from agent.planning.wording import Worder
from agent.priors import VERBS, weights
from agent.skills.base import Bidder, Offer
from agent.skills.errands import Errand, fetch_for

_WEIGHTS, _SURE = weights("inquiry"), weights("selector")["sure"]
_REASONS = {
    "matters": "The model gives {odds:.0%} that {words} matters most in {subject}",
    "deed": 'The model gives {odds:.0%} for "{words}" on {subject}',
    "partner": "The model gives {odds:.0%} that {words} goes with {subject}",
}


class Inquiry:
    """The model's answers in one game, and their guesses worded as ideas.

    Called as a skill, it offers each idea that is still to be tried, at a worth that follows from
    the model's odds.
    """

    def __init__(self) -> None:
        self.answers: list[Answer] = []
        self.ideas: list[Idea] = []
        self._collected = 0

    def __call__(self, memory: Memory) -> Bidder | None:
        if not self.answers:
            return None
        findings = Findings(memory, self.answers, self.ideas)
        # Of the errands with one command, the one worth most gives the reason and gets the credit.
        errands = [*self._tries(memory, findings), *_long_shots(memory, findings)]
        errands.sort(key=lambda errand: errand.worth)
        best = {(errand.place, errand.command): errand for errand in errands if errand.worth}
        return fetch_for(memory, [*_looks(memory), *reversed(best.values())])

    def add(self, answer: Answer, memory: Memory) -> None:
        """Take up an answer. `memory` is as it was when the question was asked."""
        question = answer.question
        deeds = [old for old in self.answers if old.question.kind == "deed"]
        homes = {old.question.subject: old.question.place or "" for old in deeds}
        same = (old for old in deeds[::-1] if _subject(old.question) == _subject(question))
        verbs = [guess.words for old in same for guess in old.guesses]
        self.ideas += Worder(answer, memory, verbs, homes).ideas()
        self.answers.append(answer)

    def collect(self) -> tuple[Answer, ...]:
        """The answers that were added since the last time that this was called."""
        fresh, self._collected = self.answers[self._collected :], len(self.answers)
        return tuple(fresh)

    def next_question(self, memory: Memory, plan: Plan | None) -> Question | None:
        """The question that is due, given the best `plan` so far. A game of keys has none."""
        going_well = plan is not None and plan.offer.worth > _SURE
        if going_well and not self.answers and _asks_only_for_fetching(memory):
            return None
        return Agenda(memory, Findings(memory, self.answers, self.ideas)).next_question(plan)

    def idea_behind(self, reason: str) -> Idea | None:
        """The idea that a step tried, known by the reason that was given for the step."""
        return next((idea for idea in self.ideas[::-1] if f"{_reason(idea)}." in reason), None)

    def holds_back(self, offer: Offer) -> bool:
        """Whether a skill would work one of several like things, which may spoil the choice.

        It may retry the one that the model chose.
        """
        command = offer.command
        if offer.by_model or not command or command.stem in (*VERBS["looking"], "go"):
            return False
        groups = (answer.question for answer in self.answers if answer.question.kind == "deed")
        if not any(command.thing in group.options for group in groups):
            return False
        choices = (idea for idea in self.ideas if idea.answer.question.kind == "choice")
        chosen = {wording.commands[0].thing for idea in choices for wording in idea.wordings}
        return not (offer.again and command.thing in chosen)

    def _tries(self, memory: Memory, findings: Findings) -> Iterator[Errand]:
        """Yield the next try of each idea."""
        for idea in self.ideas:
            if next_try := idea.next_try(memory):
                command, share = next_try
                worth = share * _worth(idea, memory)
                if idea.answer.question.kind in FOR_ODDS:
                    worth *= findings.weight(idea, command)
                yield Errand(idea.place, command, idea.needs, _reason(idea), worth, by_model=True)


def _subject(question: Question) -> tuple[str | None, str]:
    return question.place, question.subject


def _worth(idea: Idea, memory: Memory) -> float:
    sort = "reported" if memory.here.reported else "prose"
    kind = idea.answer.question.kind
    certain = _WEIGHTS[f"{kind if kind in (*FOR_ODDS, 'scene') else 'reasoned'}, {sort}"]
    return float(certain * idea.guess.odds ** _WEIGHTS["flattening"])


def _reason(idea: Idea) -> str:
    question, guess = idea.answer.question, idea.guess
    if question.kind in FOR_ODDS:
        return _REASONS[question.kind].format(subject=question.subject, **vars(guess))
    return f"The model, on {question.subject}: {idea.answer.reason or guess.words}".rstrip(".")


def _asks_only_for_fetching(memory: Memory) -> bool:
    """Whether all the points are for things to hold and a room to reach, and no deed is refused."""
    seen = memory.latest
    parts = len(seen.goal_items) + (1 if seen.goal_room else 0)
    refusals = (attempt.refusal for attempt in memory.refused.values())
    only_locks = all(refusal and refusal.needs for refusal in refusals)
    return 0 < parts >= (seen.max_score or 0) and only_locks


def _looks(memory: Memory) -> Iterator[Errand]:
    """Yield errands to look at what the model should be told of: belongings, and changed things."""
    for name in memory.inventory:
        looked = memory.handled.get(examine := Command("examine", name))
        command = (
            Command("read", name) if looked and looked.statements.mentions_writing else examine
        )
        if name in memory.certain and command not in memory.handled:
            yield Errand(None, command, (), f"{name} may hold a clue", _WEIGHTS["look"])
    for deed in list(memory.recent)[-3:]:
        target = deed.meant.second
        looked = memory.here.tried.get(examine := Command("examine", target))
        if deed.effect == "changed" and memory.here.reported and looked and looked.step < deed.step:
            reason = f"{target} may have changed"
            yield Errand(deed.place, examine, (), reason, _WEIGHTS["look"])


def _long_shots(memory: Memory, findings: Findings) -> Iterator[Errand]:
    """Yield errands to try each belonging on each thing that the model says matters."""
    sharers = max(FEW_BELONGINGS + 1, len(findings.tools))
    for target in findings.targets if memory.here.reported else ():
        place = memory.places[target.place or ""]
        verb, link = ("give", "to") if target.role == "person" else ("use", "on")
        for tool in findings.tools:
            if (command := Command(verb, tool.name, link, target.name)) not in place.tried:
                worth = _WEIGHTS["long shot"] * findings.interest(target) / sharers
                if _names(target, tool) or _names(tool, target):
                    worth *= _WEIGHTS["named together"]
                reason = f"{target.name} seems to matter, and I haven't tried {tool.name} there"
                yield Errand(place.key, command, (tool.name,), reason, worth)


def _names(subject: Subject, other: Subject) -> bool:
    """Whether what the game has said of a subject has a word of another's name."""
    return not topics_of(subject.evidence).isdisjoint(topics_of(other.name))
