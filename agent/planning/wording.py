"""Wording a model's guesses as commands, on things that are really there."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from agent.memory import Memory, Place
from agent.perception.command import Command, parse
from agent.perception.english import head, kinds, look_up, singular, words_of
from agent.planning.ideas import Idea, Wording
from agent.planning.odds import NOTHING
from agent.planning.questions import Answer, Guess, Question
from agent.planning.reading import SEQUENCE
from agent.priors import USES, VERBS, table, weights
from agent.skills.things import around, carried

_WEIGHTS = weights("wording")
_FORMS: dict[tuple[str, str], list[tuple[str, float]]] = {}
"""The rows of wordings.csv: by the model's verb and the sort of thing, commands with shares."""
for _row in table("wordings"):
    _FORMS.setdefault((_row["said"], _row["of"]), []).append(
        (_row["command"], float(_row["share"]))
    )
_USUAL_VERBS = {
    *VERBS["deeds"],
    *VERBS["handy"],
    *(verb for verbs in USES.values() for verb in verbs),
}
_LOCKABLE, _HOLDERS = ("door", "container"), ("container", "slot", "opening")
_USE = re.compile(r"use (.+?) (?:to (\w+)(?: (?:on|off|up))?|on|with|in|against) (.+)")


class Worder:
    """Turns the guesses of one answer into ideas.

    Args:
        verbs: The verbs that the model has given for the answer's subject, likeliest first.
        homes: The key of the place of each thing that the answer may name, unless it is carried.
    """

    def __init__(
        self, answer: Answer, memory: Memory, verbs: Sequence[str], homes: dict[str, str]
    ) -> None:
        self._answer, self._memory, self._verbs, self._homes = answer, memory, verbs, homes
        self._question: Question = answer.question
        self._place: Place = memory.places.get(answer.question.place or "", memory.here)

    def ideas(self) -> list[Idea]:
        """Word each guess. One that can't be put to the game gives no idea."""
        word = {
            "matters": self._look,
            "deed": self._deed,
            "partner": self._partners,
            "need": self._partners,
            "riddle": self._utterance,
            "word": self._utterance,
            "choice": self._choice,
            "pair": self._joining,
            "topic": self._topic,
            "scene": self._step,
        }[self._question.kind]
        guesses = [guess for guess in self._answer.guesses if guess.words != NOTHING]
        ideas = map(word, guesses)
        return [idea for idea in ideas if idea.wordings]

    def _idea(self, guess: Guess, wordings: Sequence[Wording], needs: Sequence[str] = ()) -> Idea:
        place = self._question.place
        return Idea(self._answer, guess, place, self._tracked(needs), tuple(wordings))

    def _tracked(self, names: Sequence[str]) -> tuple[str, ...]:
        """Give belongings the names that they have in the inventory."""
        in_full = {thing.word: thing.name for thing in carried(self._memory)}
        return tuple(in_full.get(name, name) for name in names)

    def _look(self, guess: Guess) -> Idea:
        name = guess.words
        if self._place.reported:
            return self._idea(guess, [])  # The game lists its things, so a skill looks at them all.
        namesakes = [other for other in self._question.options if head(other) == head(name)]
        return self._idea(guess, _each([Command("examine", name if namesakes[1:] else head(name))]))

    def _deed(self, guess: Guess) -> Idea:
        verb, question = guess.words, self._question
        if (
            question.options
            or verb in VERBS["working out"]
            or verb in VERBS["uttering"]
            or verb in VERBS["making"]
        ):
            return self._idea(guess, [])  # These call for a question with a reason.
        if question.place and question.subject == self._place.name:
            return self._idea(guess, _each([Command(verb)] if verb in VERBS["alone"] else []))
        role = "person" if self._is_person(question.subject) else "thing"
        role = role if question.place else "belonging"
        # Its first letters are enough, so that "smoothing" counts for "smooth".
        usual = (
            verb in (_USUAL_VERBS if question.place else VERBS["own"])
            or verb[:5] in question.evidence.lower()
        )
        plain = [(f"{verb} {{}}", 1 if usual else _WEIGHTS["rare verb"])]
        forms = _FORMS.get((verb, role)) or _FORMS.get((verb, ""), plain)
        wordings = [
            Wording((parse(form.format(question.subject), [question.subject]),), share)
            for form, share in forms
            if form
        ]
        return self._idea(guess, wordings, () if question.place else [question.subject])

    def _partners(self, guess: Guess) -> Idea:
        """Word the use of a belonging on a thing, a person or another belonging."""
        subject, home = self._question.subject, self._question.place
        tool, target = (guess.words, subject) if home else (subject, guess.words)
        home = home or self._homes.get(target)
        place = self._memory.places.get(home or "", self._place)
        if self._is_person(target, place):
            wordings = _each([Command("give", tool, "to", target)])
        elif place.reported:
            wordings = [Wording((Command("use", tool, "on", target),), 1 if home else 0.5)]
            look = place.tried.get(Command("examine", target))
            if look and look.statements.holds_things:
                wordings.append(Wording((Command("put", tool, "in", target),), _WEIGHTS["stow"]))
        else:
            wordings = _each(self._for_a_parser(tool, target))
        idea = self._idea(guess, wordings, [tool] if home else [tool, target])
        return replace(idea, place=home)

    def _for_a_parser(self, tool: str, target: str) -> Iterator[Command]:
        """Word "use this on that" for a story, since few of them know "use"."""
        if "key" in kinds(tool) and not kinds(target).isdisjoint(_LOCKABLE):
            yield Command("unlock", target, "with", tool)
        if "rope" in kinds(tool):
            yield Command("tie", tool, "to", target)
        for verb in self._verbs[:3] if self._question.place else ():
            if verb in VERBS["wielding"]:
                yield Command(verb, target, "with", tool)
        if not kinds(target).isdisjoint(_HOLDERS):
            yield Command("put", tool, "in", target)

    def _utterance(self, guess: Guess) -> Idea:
        """Word a password or a code: in full, then by its last word, then in the singular."""
        last = head(guess.words)
        forms = dict.fromkeys([guess.words, last, singular(last)])
        shown = words_of(self._question.evidence)
        verbs = [verb for verb in (*shown, *self._verbs, "say") if verb in VERBS["uttering"]]
        commands = [Command(verbs[0], form) for form in forms]
        commands += [Command(verb, last) for verb in self._verbs[:2] if verb in shown]
        if not self._place.reported and last.isdecimal():
            target = self._question.subject
            commands += [Command("type", last), Command("turn", target, "to", last)]
        elif not self._place.reported:
            commands += [Command("say", last), Command(last)]
        return self._idea(guess, _each(commands))

    def _choice(self, guess: Guess) -> Idea:
        picks = guess.words.split(SEQUENCE)
        shown = words_of(" ".join([self._question.evidence, *self._question.notes]))
        working = [verb for verb in self._verbs if verb not in VERBS["idle"]]
        told = [verb for verb in working if any(word.startswith(verb) for word in shown)]
        verbs = dict.fromkeys([*told, *working[:2], "use", "push", "pull"])
        wordings = [Wording(tuple(Command(verb, pick) for pick in picks)) for verb in verbs]
        return self._idea(guess, wordings)

    def _joining(self, guess: Guess) -> Idea:
        one, other = guess.words.split(SEQUENCE)
        verb, link = ("use", "on") if self._place.reported else ("tie", "to")
        idea = self._idea(guess, _each([Command(verb, one, link, other)]), [one, other])
        return replace(idea, place=None)

    def _topic(self, guess: Guess) -> Idea:
        topics = dict.fromkeys([guess.words, head(guess.words)])
        asked = self._question.subject
        commands = [Command("ask", asked, "about", topic) for topic in topics]
        return self._idea(guess, _each([*commands, Command("ask", asked, "for", guess.words)]))

    def _step(self, guess: Guess) -> Idea:
        """Word one of the model's own commands, unless it is idle or names what isn't there."""
        known = [*self._question.options, *self._question.held, *self._homes]
        command = parse(self._reworded(guess.words, known))
        idle = command.verb in VERBS["idle"] or command.verb in VERBS["meta"] - {"press", "type"}
        if idle and not (command.verb == "use" and self._place.reported):
            return self._idea(guess, [])
        if command.stem in VERBS["uttering"] or (
            command.verb in VERBS["alone"] and not command.thing
        ):
            return self._idea(guess, _each([command]))
        thing = _meant(command.thing, known)
        about = command.preposition == "about"
        literal = about or command.second.isdecimal()
        second = command.second if literal else _meant(command.second, known)
        named = thing and thing != second and (second or not command.second)
        if not named or "v" not in look_up(command.stem).parts:
            return self._idea(guess, [])
        worded = Command(command.verb, thing, command.preposition if second else "", second)
        needs = [name for name in (thing, second) if name in self._question.held]
        homes = (
            self._homes.get(name) for name in (thing, second) if name not in self._question.options
        )
        home = next(filter(None, homes), self._question.place)
        return replace(self._idea(guess, _each([worded]), needs), place=home)

    def _reworded(self, text: str, known: Sequence[str]) -> str:
        """Mend what models often write and parsers seldom take."""
        if (use := _USE.fullmatch(text)) and not self._place.reported:
            tool, verb, target = use.groups()
            if verb:
                return f"{verb} {target} with {tool}"
            if self._is_person(head(target)):
                return f"give {tool} to {target}"
            return str(next(self._for_a_parser(tool, target), f"put {tool} in {target}"))
        aim = re.search(r" to (\w+) \w", text)
        if aim and not _meant(aim[1], known) and look_up(aim[1]).parts[:1] == "v":
            text = text[: aim.start()]  # "Pull lever to open gate" is a command and its reason.
        return re.sub(r"^(ask .+?) for ", r"\1 about ", text)

    def _is_person(self, name: str, place: Place | None = None) -> bool:
        things = around(self._memory, place or self._place)
        return any(thing.alive and thing.word == name for thing in things)


def _each(commands: Sequence[Command] | Iterator[Command]) -> list[Wording]:
    """Make a wording of each command, each worth less than the one before."""
    return [
        Wording((command,), _WEIGHTS["next wording"] ** rank)
        for rank, command in enumerate(dict.fromkeys(commands))
    ]


def _meant(phrase: str, known: Sequence[str]) -> str:
    """The known thing that shares the most words with a phrase, or nothing if none shares any."""
    said = {singular(word) for word in words_of(phrase)} - {"of"}

    def shared(name: str) -> int:
        return len(said.intersection(map(singular, words_of(name))))

    best = max(known, key=shared, default="")
    return best if shared(best) else ""
