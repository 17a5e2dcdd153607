"""Which question to put to the model next. The cheap ones come first, and none is asked twice."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

from agent.memory import Memory, Place
from agent.memory.routes import routes
from agent.perception.command import Command
from agent.perception.english import reply_to
from agent.planning.clues import bearing_notes
from agent.planning.ideas import Idea
from agent.planning.odds import NOTHING
from agent.planning.questions import Answer, Kind, Question
from agent.planning.selector import Plan
from agent.planning.subjects import SHORT_EVIDENCE, Subject, Subjects, nouns_in, shut_ways
from agent.priors import VERBS, weights
from agent.skills.base import URGENT
from engine.words import clip

_WEIGHTS = weights("agenda")
MOST_PLACES = 12
"""Only so many of the nearest places are asked about."""
MOST_OPTIONS = 16
MOST_ASKED: dict[Kind, int] = {
    "matters": 3,
    "deed": 3,
    "partner": 3,
    "riddle": 2,
    "word": 4,
    "choice": 4,
    "pair": 3,
    "need": 1,
    "topic": 2,
    "scene": 3,
}
"""How often each kind of question may be asked about one subject, whatever turns up."""


class Agenda:
    """The questions that are due at one step, given the answers so far and their ideas."""

    def __init__(self, memory: Memory, answers: Sequence[Answer], ideas: Sequence[Idea]) -> None:
        self._memory, self._answers, self._ideas = memory, answers, ideas
        self._subjects = Subjects(memory)
        self._earlier: dict[tuple[Kind, str | None, str], list[Answer]] = defaultdict(list)
        for answer in answers:
            question = answer.question
            self._earlier[question.kind, question.place, question.subject].append(answer)

    def next_question(self, plan: Plan | None) -> Question | None:
        """The first question that is due. The poorer the best `plan`, the more of them are."""
        worth = plan.offer.worth if plan else 0
        sort = "reported" if self._memory.here.reported else "prose"
        if worth >= URGENT:
            return None
        question = next(self._about_here(), None)
        if not question and worth < _WEIGHTS[f"slack, {sort}"]:
            question = next(self._when_slack(), None)
        if not question and worth < _WEIGHTS[f"stuck, {sort}"]:
            question = next(self._when_stuck(), None)
        return question

    def _about_here(self) -> Iterator[Question]:
        """Ask what matters in this place, and what to do with each thing that was looked at."""
        memory, here = self._memory, self._memory.here
        place = self._subjects.whole(here)
        if here.known and not here.dark and (nouns := nouns_in(place.evidence)):
            yield from self._if_new("matters", place, nouns)
            if here.reported:
                yield from self._if_new("deed", place)
        for subject in self._subjects.within(here):
            if self._is_worth_a_deed(subject):
                yield from self._if_new("deed", subject, subject.members)
        for belonging in self._belongings:
            if not here.reported or Command("examine", belonging.name) in memory.handled:
                yield from self._if_new("deed", belonging)

    def _when_slack(self) -> Iterator[Question]:
        """Ask for the words and choices that have a clue, and which belonging goes with what."""
        for subject in self._open:
            yield from self._for_a_word(subject)
            yield from self._for_a_choice(subject, without_a_clue=False)
        yield from self._for_partners()
        for subject in self._open:
            if self._verb_odds(subject, *VERBS["making"]) > _WEIGHTS["making"]:
                yield from self._for_belongings("pair", subject)

    def _when_stuck(self) -> Iterator[Question]:
        """Ask about the characters, then for next steps, and last for a choice with no clue."""
        for person in self._open:
            if person.role == "person" and self._memory.here.reported:
                yield from self._for_a_topic(person)
                yield from self._for_belongings("need", person)
        yield from self._for_next_steps()
        for subject in self._open:
            yield from self._for_a_choice(subject, without_a_clue=True)

    def _if_new(
        self, kind: Kind, subject: Subject, options: Sequence[str] = ()
    ) -> Iterator[Question]:
        """Ask, unless the model has seen this evidence, or the subject has had its share."""
        earlier = self._earlier[kind, subject.place, subject.name]
        seen = any(answer.question.evidence == subject.evidence for answer in earlier)
        settled = bool(earlier) and self._is_solved(subject)
        if not (seen or settled) and len(earlier) < MOST_ASKED[kind]:
            yield _question(kind, subject, options)

    def _if_changed(self, question: Question) -> Iterator[Question]:
        """Ask once the earlier answers have been tried, if there is something new to show."""
        earlier = self._earlier[question.kind, question.place, question.subject]
        ideas = [idea for idea in self._ideas if any(idea.answer is old for old in earlier)]
        if any(idea.next_try(self._memory) for idea in ideas):
            return
        if question.kind != "scene" and any(i.verdict(self._memory) == "worked" for i in ideas):
            return
        question = replace(question, wrong=tuple(idea.guess.words for idea in ideas))
        fresh = all(answer.question != question for answer in earlier)
        if fresh and len(earlier) < MOST_ASKED[question.kind]:
            yield question

    def _for_a_word(self, subject: Subject) -> Iterator[Question]:
        """Ask what to say or type, where the model's odds say that this is what to do."""
        if self._verb_odds(subject, *VERBS["uttering"]) < _WEIGHTS["uttering"]:
            return
        asked = len(self._earlier["word", subject.place, subject.name])
        riddles = len(self._earlier["riddle", subject.place, subject.name])
        answering = self._verb_odds(subject, *VERBS["answering"])
        number = answering < self._verb_odds(subject, *VERBS["uttering"]) / 2
        pending = (idea for idea in self._ideas if _is_about(idea, subject, "riddle", "word"))
        if any(idea.next_try(self._memory) for idea in pending):
            return
        if not number and riddles <= asked:
            yield from self._if_changed(_question("riddle", subject))
        notes = bearing_notes(subject, self._memory, number=number, widely=bool(asked))
        yield from self._if_changed(replace(_question("word", subject), notes=notes))

    def _for_a_choice(self, group: Subject, *, without_a_clue: bool) -> Iterator[Question]:
        if group.role == "group" and self._earlier["deed", group.place, group.name]:
            again = bool(self._earlier["choice", group.place, group.name])
            notes = bearing_notes(group, self._memory, widely=again or without_a_clue)
            if notes or without_a_clue:
                question = _question("choice", group, group.members)
                yield from self._if_changed(replace(question, notes=notes))

    def _for_belongings(self, kind: Kind, subject: Subject) -> Iterator[Question]:
        names = [belonging.name for belonging in self._belongings][-MOST_OPTIONS:]
        if len(names) > 1:
            yield from self._if_changed(_question(kind, subject, names))

    def _for_a_topic(self, person: Subject) -> Iterator[Question]:
        notes = bearing_notes(person, self._memory)
        yield from self._if_changed(replace(_question("topic", person), notes=notes, goal=self._goal))

    def _for_partners(self) -> Iterator[Question]:
        """Ask until each belonging has been shown with each thing that matters, either way round.

        The subject with the most such meetings still to come is asked about first.
        """
        met = {
            frozenset((answer.question.subject, option))
            for answer in self._answers
            if answer.question.kind == "partner"
            for option in answer.question.options
        }
        targets = [subject for subject in self._open if self._takes_a_tool(subject)]
        tools = [tool for tool in self._belongings if not self._is_solved(tool)]
        strangers: dict[Subject, float] = defaultdict(float)
        for tool in tools:
            for target in targets:
                if frozenset((tool.name, target.name)) not in met:
                    strangers[tool] += 1
                    strangers[target] += _WEIGHTS["from the target"]
        for subject in sorted(strangers, key=lambda subject: -strangers[subject]):
            others = tools if subject.place else [*targets, *tools]
            options = [other.name for other in others if other is not subject][:MOST_OPTIONS]
            question = _question("partner", subject, list(dict.fromkeys(options)))
            earlier = self._earlier["partner", subject.place, subject.name]
            fresh = all(answer.question != question for answer in earlier)
            if fresh and len(earlier) < MOST_ASKED["partner"]:
                yield question

    def _for_next_steps(self) -> Iterator[Question]:
        """Ask for commands in the place with the most unfinished business, the walk included."""
        memory = self._memory
        latest = [idea.step for idea in self._ideas if idea.answer.question.kind == "scene"]
        if not memory.here.reported and latest and memory.steps - latest[-1] < _WEIGHTS["rest"]:
            return
        promise = {
            route.place: self._promise(route.place) * _WEIGHTS["for each step"] ** route.length
            for route in islice(routes(memory), MOST_PLACES)
        }
        for place in sorted(promise, key=lambda place: -promise[place]):
            if promise[place] > _WEIGHTS["least promise"]:
                yield from self._if_changed(self._scene(place))

    def _scene(self, place: Place) -> Question:
        things = [thing for thing in self._subjects.within(place) if self._interest(thing) > 0]
        things.sort(key=lambda thing: -self._interest(thing))
        whole = self._subjects.whole(place)
        known = " ".join([whole.evidence, *(thing.evidence for thing in things[:2])])
        clues = bearing_notes(replace(whole, evidence=known), self._memory)[:1]
        return Question(
            "scene",
            place.key,
            place.name,
            clip(" ".join(place.latest_description.split()), SHORT_EVIDENCE),
            tuple(name for thing in things for name in thing.members or [thing.name])[:8],
            notes=(*self._refusals(place)[-2:], *clues),
            goal=self._goal,
            held=tuple(belonging.name for belonging in self._belongings)[-8:],
        )

    def _promise(self, place: Place) -> float:
        """How much there is in a place for the model to work on."""
        things = sorted(map(self._interest, self._subjects.within(place)), reverse=True)[:3]
        refusals = min(2, len(self._refusals(place)))
        asked = len(self._earlier["scene", place.key, place.name])
        return (sum(things) + refusals) * _WEIGHTS["asked before"] ** asked

    def _refusals(self, place: Place) -> list[str]:
        """What the author has written about things in a place that don't work yet."""
        deeds = [
            deed
            for deed in place.attempts()
            if deed.failed_with("refused", "locked") and deed.authored and not deed.command.way
        ]
        replies = {reply_to(tried.text): tried for tried in (*deeds, *shut_ways(self._memory, place))}
        return [f"{tried.command}: {clip(text, SHORT_EVIDENCE)}" for text, tried in replies.items()]

    def _interest(self, subject: Subject) -> float:
        """The odds, by the model, that a subject is more than decoration and not yet done with."""
        asked = self._earlier["deed", subject.place, subject.name]
        if not asked or self._is_solved(subject):
            return 0
        return 1 - asked[-1].odds_of(NOTHING)

    def _takes_a_tool(self, subject: Subject) -> bool:
        if subject.role == "person":
            return True
        return subject.role == "thing" and self._interest(subject) > _WEIGHTS["takes a tool"]

    def _is_worth_a_deed(self, subject: Subject) -> bool:
        """In prose, skills examine much that is decoration. Leave out what the model passed over."""
        place = self._memory.here
        if subject.role == "person" and place.reported:
            return any(talk.command.stem in ("talk", "ask") for talk in place.attempts())
        if place.reported or subject.role == "person":
            return True
        picked = self._earlier["matters", place.key, place.name]
        return any(
            subject.name in guess.words for answer in picked for guess in answer.guesses
        ) or any(subject.name in name for name in place.first_things)

    def _verb_odds(self, subject: Subject, *verbs: str) -> float:
        asked = self._earlier["deed", subject.place, subject.name]
        return max((answer.odds_of(*verbs) for answer in asked), default=0)

    def _is_solved(self, subject: Subject) -> bool:
        """Whether a command that names a thing has paid. A person may always want more."""
        names = subject.members or (subject.name,)
        return subject.role in ("thing", "group") and not self._solved.isdisjoint(names)

    @cached_property
    def _solved(self) -> set[str]:
        return solved_things(self._memory, self._ideas)

    @cached_property
    def _belongings(self) -> list[Subject]:
        return self._subjects.belongings()

    @cached_property
    def _open(self) -> list[Subject]:
        """The subjects in the places nearby that aren't solved, the nearest first."""
        subjects = []
        for route in islice(routes(self._memory), MOST_PLACES):
            subjects += [*self._subjects.within(route.place), self._subjects.whole(route.place)]
        return [subject for subject in subjects if not self._is_solved(subject)]

    @property
    def _goal(self) -> str:
        return clip(self._memory.latest.goal or "", SHORT_EVIDENCE)


def solved_things(memory: Memory, ideas: Sequence[Idea]) -> set[str]:
    """The things that a deed has named and been paid for, and those that got their word."""
    paid = (deed for deed in memory.lives.deeds if deed.effect in ("scored", "gained"))
    names = {name for deed in paid for name in (deed.meant.thing, deed.meant.second)}
    for idea in ideas:
        question = idea.answer.question
        if question.kind in ("riddle", "word", "pair") and idea.verdict(memory) == "worked":
            names.add(question.subject)
    return names


def _question(kind: Kind, subject: Subject, options: Sequence[str] = ()) -> Question:
    return Question(kind, subject.place, subject.name, subject.evidence, tuple(options))


def _is_about(idea: Idea, subject: Subject, *kinds: Kind) -> bool:
    asked = idea.answer.question
    return asked.kind in kinds and (asked.place, asked.subject) == (subject.place, subject.name)
