"""What a model's answers come to at one step: which things matter, and which are done with."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import islice

from agent.memory import Attempt, Memory
from agent.memory.routes import routes
from agent.perception.command import Command
from agent.perception.english import head
from agent.planning.ideas import Idea
from agent.planning.odds import NOTHING
from agent.planning.questions import Answer, Kind
from agent.planning.subjects import Subject, Subjects
from agent.priors import VERBS, weights

_WEIGHTS = weights("findings")
MOST_PLACES = 12
"""Only so many of the nearest places are thought about."""
WORD_VERBS = {*VERBS["uttering"], *VERBS["working out"]} - {"enter"}
"""They show that a word is wanted. "Enter" is more often said of a place."""
_Key = tuple[Kind, str | None, str]


class Findings:
    """Looks up a game's answers and ideas by their subjects, with memory as it is now."""

    def __init__(self, memory: Memory, answers: Sequence[Answer], ideas: Sequence[Idea]) -> None:
        self._memory, self._all_answers, self._all_ideas = memory, answers, ideas
        self.subjects = Subjects(memory)
        self._answers: dict[_Key, list[Answer]] = defaultdict(list)
        self._ideas: dict[_Key, list[Idea]] = defaultdict(list)
        for answer in answers:
            self._answers[_key(answer)].append(answer)
        for idea in ideas:
            self._ideas[_key(idea.answer)].append(idea)

    def answers(self, kind: Kind, subject: Subject) -> list[Answer]:
        return self._answers[kind, subject.place, subject.name]

    def ideas(self, kind: Kind, subject: Subject) -> list[Idea]:
        return self._ideas[kind, subject.place, subject.name]

    def latest_step(self, kind: Kind) -> int:
        """When a question of this kind was last answered, or 0."""
        steps = (answer.step for answer in self._all_answers if answer.question.kind == kind)
        return max(steps, default=0)

    def verb_odds(self, subject: Subject, *verbs: str) -> float:
        """The highest odds that the model has given these verbs together for a subject."""
        return max((answer.odds_of(*verbs) for answer in self.answers("deed", subject)), default=0)

    def calls_for(self, subject: Subject, *verbs: str) -> float:
        """The model's odds for these verbs, raised if a thing's own text uses one of them.

        A model says "open" of nearly any chest, even one whose lid says "spell my name".
        """
        least = _WEIGHTS["in its text"] if subject.text_uses(*verbs) else 0
        return max(self.verb_odds(subject, *verbs), least)

    def importance(self, subject: Subject) -> float:
        """How much a thing matters beside the one in its place that matters most, up to 1."""
        return self._importance(subject.place, subject.name) if subject.role != "person" else 1

    def interest(self, subject: Subject) -> float:
        """How far a subject is more than decoration, and not yet done with. A person is 1."""
        if subject.role == "person":
            return 1
        asked = self.answers("deed", subject)
        if not asked or self.is_solved(subject):
            return 0
        if self.is_refused(subject):
            return _WEIGHTS["refused"]
        only_text = asked[-1].odds_of(NOTHING, "read", *WORD_VERBS)
        return self.importance(subject) * max(0, 1 - only_text)

    def is_refused(self, subject: Subject) -> bool:
        """Whether the author has refused a deed on a thing, which shows that it is a puzzle."""
        return subject.role == "thing" and any(
            deed.authored and deed.place == subject.place and deed.meant.thing == subject.name
            for deed in self._memory.refused.values()
        )

    def weight(self, idea: Idea, command: Command) -> float:
        """What multiplies the worth of a try, by how its thing matters and how it has fared."""
        name, place = command.second or command.thing, self._memory.places.get(idea.place or "")
        if place and name in self._memory.certain and name not in (*place.things, *place.people):
            return 0  # It has gone.
        if place and name in self._solved:
            return _WEIGHTS["solved"]
        weight = self._importance(idea.place, name)
        if idea.answer.question.kind == "deed" and name:
            tried = (place.tried if place else self._memory.handled).values()
            deeds = {deed for deed in tried if deed.refusal and deed.meant.noun == head(name)}
            deeds = {deed for deed in deeds if deed.meant.verb not in ("examine", "read", "open")}
            weight *= _WEIGHTS["each miss"] ** sum(not deed.authored for deed in deeds)
            if any(deed.authored for deed in deeds):
                weight *= _WEIGHTS["on the track"]
        return weight

    def is_solved(self, subject: Subject) -> bool:
        """Whether a command about a thing has paid. A person may always want more."""
        names = (subject.name, *subject.members)
        return subject.role != "belonging" and not self._solved.isdisjoint(names)

    def have_met(self, tool: Subject, target: Subject) -> bool:
        """Whether the model has been asked about one of the two with the other as an option."""
        return any(
            other.name in answer.question.options
            for one, other in ((tool, target), (target, tool))
            for answer in self.answers("partner", one)
        )

    @cached_property
    def open(self) -> list[Subject]:
        """The subjects in the places nearby that aren't solved, the nearest first."""
        subjects = []
        for route in islice(routes(self._memory), MOST_PLACES):
            subjects += [*self.subjects.within(route.place), self.subjects.whole(route.place)]
        return [subject for subject in subjects if not self.is_solved(subject)]

    @cached_property
    def places_with_a_word(self) -> set[str | None]:
        """Where a word has worked. Other things there that ask for one often mean the same."""
        words = (
            idea for idea in self._all_ideas if idea.answer.question.kind in ("riddle", "word")
        )
        return {idea.place for idea in words if idea.verdict(self._memory) == "worked"}

    @cached_property
    def belongings(self) -> list[Subject]:
        return self.subjects.belongings()

    @cached_property
    def tools(self) -> list[Subject]:
        """The belongings that might be used on something: not those that are worn or lit."""
        deeds = (deed.meant for deed in self._memory.lives.deeds)
        in_use = {deed.thing for deed in deeds if deed.verb in ("wear", "light")}
        return [belonging for belonging in self.belongings if belonging.name not in in_use]

    @cached_property
    def targets(self) -> list[Subject]:
        """The people and things nearby that a belonging might be used on."""
        things = (subject for subject in self.open if subject.role in ("thing", "person"))
        return [thing for thing in things if self.interest(thing) > _WEIGHTS["takes a tool"]]

    def _importance(self, key: str | None, name: str) -> float:
        place = self._memory.places.get(key or "")
        surveys = self._answers["matters", place.key, place.name] if place else []
        if not surveys or all(
            head(option) != head(name) for option in surveys[-1].question.options
        ):
            return 1
        guesses = [guess for guess in surveys[-1].guesses if guess.words != NOTHING]
        own = sum(guess.odds for guess in guesses if head(guess.words) == head(name))
        share = min(1, own / guesses[0].odds) if guesses else 1
        return max(_WEIGHTS["least importance"], float(share**0.5))

    @cached_property
    def _solved(self) -> set[str]:
        """What a deed has scored on or opened up, and what has had its word or its choice."""
        memory = self._memory
        paid = (deed.meant for deed in memory.lives.deeds if _finishes(deed))
        names = {_target(deed) for deed in paid}
        names -= {name for place in memory.places.values() for name in place.people}
        for idea in self._all_ideas:
            question = idea.answer.question
            reasoned = question.kind in ("riddle", "word", "pair", "choice")
            if reasoned and idea.verdict(memory) == "worked":
                names.add(question.subject)
        return names - {""}


def _key(answer: Answer) -> _Key:
    question = answer.question
    return question.kind, question.place, question.subject


def _finishes(deed: Attempt) -> bool:
    return deed.effect == "scored" or (deed.effect == "revealed" and deed.meant.verb == "open")


def _target(deed: Command) -> str:
    """The thing that a command is done to: the rope in "cut rope with knife"."""
    return deed.thing if deed.preposition in ("", "with") else deed.second
