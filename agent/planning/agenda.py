"""Which question to put to the model next. The cheap ones come first, and none is asked twice."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from agent.memory import Memory, Place
from agent.memory.routes import routes
from agent.perception.command import Command
from agent.perception.english import head, reply_to, words_of
from agent.planning.clues import Wanted, bearing_notes
from agent.planning.findings import MOST_PLACES, WORD_VERBS, Findings
from agent.planning.ideas import Idea
from agent.planning.questions import Kind, Question
from agent.planning.selector import Plan
from agent.planning.subjects import SHORT_EVIDENCE, Subject, shut_ways
from agent.priors import VERBS, weights
from agent.skills.base import URGENT
from engine.words import clip

_WEIGHTS = weights("agenda")
MOST_OPTIONS = 16
FEW_BELONGINGS = 3
"""So few are all soon tried, with no need to ask for a reason."""
MOST_SHOWN = 8
"""Of the things in a scene, and of the belongings."""
MOST_ASKED: dict[Kind, int] = {
    "matters": 1,
    "deed": 2,
    "partner": 2,
    "riddle": 2,
    "word": 3,
    "choice": 4,
    "pair": 3,
    "need": 1,
    "topic": 2,
    "scene": 2,
}
"""How often each kind of question may be asked about one subject, whatever turns up."""
_QUOTED = re.compile(r'["“]([^"”]+)["”]')
_SPEECH = re.compile(r'[?"“]')


class Agenda:
    """The questions that are due at one step, given what the model has answered so far."""

    def __init__(self, memory: Memory, findings: Findings) -> None:
        self._memory, self._findings = memory, findings
        self._subjects = findings.subjects

    def next_question(self, plan: Plan | None) -> Question | None:
        """The first question that is due. The poorer the best `plan`, the more of them are."""
        if plan and plan.offer.worth >= URGENT:
            return None
        sort = "reported" if self._memory.here.reported else "prose"
        rate = plan.rate if plan else 0
        if sort == "prose" and rate >= _WEIGHTS["slack, prose"]:
            return None  # In a story, exploring pays far more often than any guess.
        question = next(self._about_here(), None)
        if not question and rate < _WEIGHTS[f"slack, {sort}"] and not self._is_exploring():
            question = next(self._when_slack(), None)
            if not question and rate < _WEIGHTS[f"stuck, {sort}"]:
                question = next(self._when_stuck(), None)
        return question

    def _is_exploring(self) -> bool:
        """Whether the game lists an untried exit nearby. A clue may lie behind it."""
        places = (route.place for route in islice(routes(self._memory), MOST_PLACES))
        return any(place.all_exits_known and place.unexplored() for place in places)

    def _about_here(self) -> Iterator[Question]:
        """Ask what matters in this place, and then what to do with each thing that does."""
        memory, here = self._memory, self._memory.here
        survey = self._subjects.survey(here) if here.known and not here.dark else None
        if survey:
            place, names = survey
            if len(names) > 1:
                yield from self._if_new("matters", place, names)
            for subject in self._subjects.within(here):
                if self._is_worth_a_deed(subject):
                    yield from self._if_new("deed", subject, subject.members)
            if _SPEECH.search(here.latest_description):  # The place itself may ask something.
                yield from self._if_new("deed", self._subjects.whole(here))
        for belonging in self._findings.belongings:
            looked = memory.handled.get(Command("examine", belonging.name))
            only_to_read = looked and looked.statements.mentions_writing
            asked = self._findings.answers("deed", belonging)
            refusal = self._subjects.refusal_naming(belonging.name)
            has_a_clue = len(asked) == 1 and refusal not in asked[0].question.evidence
            if (looked or not here.reported) and not only_to_read and (has_a_clue or not asked):
                yield _question("deed", belonging)

    def _when_slack(self) -> Iterator[Question]:
        """Ask for the words and choices that have a clue, and which belonging goes with what."""
        for subject in self._findings.open:
            if subject.place not in self._findings.places_with_a_word:
                yield from self._for_a_word(subject, _WEIGHTS["uttering"])
            yield from self._for_a_choice(subject, without_a_clue=False)
            if self._findings.verb_odds(subject, "ask") > _WEIGHTS["asking"]:
                yield from self._for_a_topic(subject)
        yield from self._for_partners()
        for subject in self._findings.open:
            if self._findings.is_refused(subject):
                yield from self._for_belongings("need", subject)
            if self._findings.calls_for(subject, *VERBS["making"]) > _WEIGHTS["making"]:
                yield from self._for_belongings("pair", subject)

    def _when_stuck(self) -> Iterator[Question]:
        """Ask what is wanted, about what was passed over, for next steps, and for any choice."""
        findings = self._findings
        for subject in findings.open if self._memory.here.reported else ():
            yield from self._for_a_word(subject, _WEIGHTS["uttering, when stuck"])
            if subject.role == "person":
                yield from self._for_a_topic(subject)
            if subject in findings.targets:
                yield from self._for_belongings("need", subject)
        for subject in findings.open if self._memory.here.reported else ():
            if subject.role == "thing" and not findings.answers("deed", subject):
                yield _question("deed", subject)
        yield from self._for_next_steps()
        for subject in findings.open:
            yield from self._for_a_choice(subject, without_a_clue=True)

    def _if_new(
        self, kind: Kind, subject: Subject, options: Sequence[str] = ()
    ) -> Iterator[Question]:
        """Ask, unless the subject looks as it did before, or has had its share."""
        earlier = self._findings.answers(kind, subject)
        look = self._subjects.latest_look(subject)
        seen = any(look in answer.question.evidence for answer in earlier)
        if not (seen or self._findings.is_solved(subject)) and len(earlier) < MOST_ASKED[kind]:
            yield _question(kind, subject, options)

    def _if_changed(self, question: Question, subject: Subject) -> Iterator[Question]:
        """Ask once the earlier answers have been tried, if there is something new to show."""
        earlier = self._findings.answers(question.kind, subject)
        ideas = self._findings.ideas(question.kind, subject)
        if len(earlier) >= MOST_ASKED[question.kind] or self._any_untried(ideas):
            return
        question = replace(question, wrong=tuple(idea.guess.words for idea in ideas))
        if all(answer.question != question for answer in earlier):
            yield question

    def _any_untried(self, ideas: Sequence[Idea]) -> bool:
        memory = self._memory
        return any(idea.next_try(memory) or idea.is_too_early(memory) for idea in ideas)

    def _for_a_word(self, subject: Subject, least_odds: float) -> Iterator[Question]:
        """Ask what to say or type, where that seems to be what the subject calls for."""
        findings = self._findings
        verbs = set(WORD_VERBS)
        if subject.text_uses("enter"):
            verbs.add("enter")  # As in "enter the code". Otherwise it is about going in.
        uttering = findings.calls_for(subject, *verbs)
        tries = [*findings.ideas("riddle", subject), *findings.ideas("word", subject)]
        if uttering < least_odds or self._any_untried(tries):
            return
        number = findings.calls_for(subject, *VERBS["answering"]) < uttering / 2
        asked = len(findings.answers("word", subject))
        if not number and len(findings.answers("riddle", subject)) <= asked:
            # Only what is quoted is the riddle. A small model would take the rest for a part of it.
            riddle = " ".join(_QUOTED.findall(subject.evidence)) or subject.evidence
            question = _question("riddle", replace(subject, evidence=riddle))
            yield from self._if_changed(question, subject)
        wanted: Wanted = "number" if number else "name"
        notes = bearing_notes(subject, self._memory, wanted=wanted, widely=bool(asked))
        if number and asked == 1 and len(subject.evidence) > SHORT_EVIDENCE:
            notes = ()  # It may state the whole problem itself, and the notes have misled.
        yield from self._if_changed(replace(_question("word", subject), notes=notes), subject)

    def _for_a_choice(self, group: Subject, *, without_a_clue: bool) -> Iterator[Question]:
        if group.role == "group" and self._findings.answers("deed", group):
            again = bool(self._findings.answers("choice", group))
            notes = bearing_notes(group, self._memory, widely=again or without_a_clue)
            if notes or without_a_clue:
                question = _question("choice", group, group.members)
                yield from self._if_changed(replace(question, notes=notes), group)

    def _for_belongings(self, kind: Kind, subject: Subject) -> Iterator[Question]:
        names = [tool.name for tool in self._findings.tools][-MOST_OPTIONS:]
        if len(names) > FEW_BELONGINGS:
            yield from self._if_changed(_question(kind, subject, names), subject)

    def _for_a_topic(self, person: Subject) -> Iterator[Question]:
        """Ask for a topic, if something that was read or told names this person."""
        notes = bearing_notes(person, self._memory)
        naming = tuple(note for note in notes if head(person.name) in words_of(note))
        if naming and self._memory.here.reported:
            question = replace(_question("topic", person), notes=naming, goal=self._goal)
            yield from self._if_changed(question, person)

    def _for_partners(self) -> Iterator[Question]:
        """Ask until each belonging has been shown with each thing that matters, either way round.

        The subject with the most such meetings still to come is asked about first.
        """
        findings = self._findings
        strangers: Counter[Subject] = Counter()
        for tool in findings.tools:
            for target in findings.targets:
                if not findings.have_met(tool, target):
                    strangers.update((tool, target))

        def priority(subject: Subject) -> float:
            return strangers[subject] * (_WEIGHTS["from the target"] if subject.place else 1)

        for subject in sorted(strangers, key=priority, reverse=True):
            others = findings.tools if subject.place else [*findings.targets, *findings.tools]
            options = dict.fromkeys(other.name for other in others if other is not subject)
            question = _question("partner", subject, list(options)[:MOST_OPTIONS])
            earlier = findings.answers("partner", subject)
            fresh = all(answer.question != question for answer in earlier)
            if fresh and strangers[subject] > 1 and len(earlier) < MOST_ASKED["partner"]:
                yield question

    def _for_next_steps(self) -> Iterator[Question]:
        """Ask for commands in the place with the most unfinished business, the walk included."""
        if self._memory.steps - self._findings.latest_step("scene") < _WEIGHTS["rest"]:
            return
        promise = {
            route.place: self._promise(route.place) * _WEIGHTS["for each step"] ** route.length
            for route in islice(routes(self._memory), MOST_PLACES)
        }
        for place in sorted(promise, key=lambda place: -promise[place]):
            if promise[place] > _WEIGHTS["least promise"]:
                yield from self._if_changed(self._scene(place), self._subjects.whole(place))

    def _scene(self, place: Place) -> Question:
        interest = self._findings.interest
        things = sorted(filter(interest, self._subjects.within(place)), key=interest, reverse=True)
        whole = self._subjects.whole(place)
        known = " ".join([whole.evidence, *(thing.evidence for thing in things[:2])])
        clues = bearing_notes(replace(whole, evidence=known), self._memory)[:1]
        return Question(
            "scene",
            place.key,
            place.name,
            clip(" ".join(place.latest_description.split()), SHORT_EVIDENCE),
            tuple(name for thing in things for name in thing.members or [thing.name])[:MOST_SHOWN],
            notes=(*self._refusals(place)[-2:], *clues),
            goal=self._goal,
            held=tuple(tool.name for tool in self._findings.belongings)[-MOST_SHOWN:],
        )

    def _promise(self, place: Place) -> float:
        """How much there is in a place for the model to work on."""
        findings = self._findings
        things = sorted(map(findings.interest, self._subjects.within(place)), reverse=True)[:3]
        refusals = min(2, len(self._refusals(place)))
        asked = len(findings.answers("scene", self._subjects.whole(place)))
        return (sum(things) + refusals) * _WEIGHTS["asked before"] ** asked

    def _refusals(self, place: Place) -> list[str]:
        """What the author has written about things in a place that don't work yet."""
        deeds = [
            deed
            for deed in place.attempts()
            if deed.failed_with("refused", "locked") and deed.authored and not deed.meant.way
        ]
        replies = {
            reply_to(tried.text): tried for tried in (*deeds, *shut_ways(self._memory, place))
        }
        return [f"{tried.command}: {clip(text, SHORT_EVIDENCE)}" for text, tried in replies.items()]

    def _is_worth_a_deed(self, subject: Subject) -> bool:
        """A group is, a thing unless the model passed it over, and a person once spoken to."""
        if subject.role == "group":
            return True
        if subject.role == "thing":
            return self._findings.importance(subject) > _WEIGHTS["decoration"]
        place = self._memory.here
        spoken = any(talk.command.stem in ("talk", "ask") for talk in place.attempts())
        return spoken or not place.reported

    @property
    def _goal(self) -> str:
        return clip(self._memory.latest.goal or "", SHORT_EVIDENCE)


def _question(kind: Kind, subject: Subject, options: Sequence[str] = ()) -> Question:
    return Question(kind, subject.place, subject.name, subject.evidence, tuple(options))
