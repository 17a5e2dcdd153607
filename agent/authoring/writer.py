"""Asks a model for a world's words, one short piece at a time, and again for a bad one."""

import re
from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import TypeVar

from agent.authoring.answers import Answer
from agent.authoring.checks import Checker, Unusable, bare, mentions
from agent.models.asker import Asker
from engine.adventure.play.parser import VERBS
from engine.adventure.themes.outline import Gate, Outline
from engine.adventure.themes.wording import Lock, Named, Obstacle, Password, Puzzle, Wording
from engine.errors import BadInput

T = TypeVar("T")
TRIES = 5
ROOMS_AT_ONCE = 5
Progress = Callable[[int, int, str], None]
"""Hears the pieces done, the pieces in all, and the one in hand."""


class Unwritten(BadInput):
    """The model couldn't write the world. Nothing stands in for what it failed to write."""


class Writer:
    def __init__(self, theme: str, outline: Outline, asker: Asker, progress: Progress) -> None:
        self._outline, self._asker, self._progress = outline, asker, progress
        examples = asker.options.prompts["theme_opening"].examples
        pieces = (piece for x in examples for piece in Answer(x.assistant).pieces())
        self._check = Checker(theme, frozenset(map(bare, pieces)))
        rooms, gates = len(outline.exits), outline.gates
        self._done = 0
        self._total = 1 + -(-rooms // ROOMS_AT_ONCE) + rooms + sum(1 + x.boxed for x in gates)

    def write(self) -> Wording:
        """Raises Unwritten, or Cancelled."""
        count, gates = len(self._outline.exits), self._outline.gates
        for named in range(0, count, ROOMS_AT_ONCE):
            self._name_rooms(min(count, named + ROOMS_AT_ONCE))
        names = self._check.rooms
        title, prize, intro = self._ask("opening", "the title", self._opening, room=names[-1])
        puzzles = {gate: self._puzzle(gate) for gate in gates}
        containers = {gate: self._container(names[gate.source]) for gate in gates if gate.boxed}
        rooms = tuple(Named(name, self._describe(name)) for name in names)
        return Wording(title, intro, prize, rooms, puzzles, containers)

    def _ask(self, prompt: str, what: str, read: Callable[[Answer], T], **values: object) -> T:
        self._progress(self._done, self._total, what)
        fault, failed = None, False
        for _ in range(TRIES):
            values |= {"theme": self._check.theme, "fault": fault}
            exchange = self._asker.ask(f"theme_{prompt}", values)
            if exchange.fault:
                # One is forgiven: a slow server may spend the deadline on reading the examples.
                if failed:
                    raise Unwritten(self._failure(what, exchange.fault))
                failed = True
                continue
            before = deepcopy(self._check)
            try:
                piece = read(Answer(exchange.reply, exchange.cut_off))
            except Unusable as error:
                self._check, fault = before, str(error)
            else:
                self._done += 1
                return piece
        cause = f"after {TRIES} tries, {fault}"
        raise Unwritten(f"{self._failure(what, cause)} Try another seed, theme or model.")

    def _failure(self, what: str, cause: str) -> str:
        return f"{self._asker.model.name} couldn't write {what}: {cause.rstrip('.')}."

    def _name_rooms(self, total: int) -> None:
        def read(answer: Answer) -> None:
            fault = Unusable("there are too few names")
            for name in answer.names():
                try:
                    self._check.room(name)
                except Unusable as error:
                    fault = error
                if len(self._check.rooms) == total:
                    return
            raise fault

        self._ask("rooms", "the rooms' names", read, used=", ".join(self._check.rooms) or None)

    def _named(self, label: str, answer: Answer) -> Named:
        name, description = answer.pair(label)
        return Named(self._check.thing(name), self._check.text(description))

    def _opening(self, answer: Answer) -> tuple[str, Named, str]:
        title, prize = self._check.title(answer.value("Title")), self._named("Thing", answer)
        return title, prize, self._check.text(answer.value("Intro"))

    def _puzzle(self, gate: Gate) -> Puzzle:
        readers: dict[str, Callable[[Answer], Puzzle]] = {
            "key": lambda answer: Lock(self._named("Thing", answer)),
            "obstacle": self._obstacle,
            "password": self._password,
        }
        beyond = self._check.rooms[gate.beyond]
        return self._ask(
            gate.kind, f"the {gate.kind} for {beyond}", readers[gate.kind], room=beyond
        )

    def _obstacle(self, answer: Answer) -> Obstacle:
        barrier, tool = self._named("Obstacle", answer), self._named("Tool", answer)
        cleared = self._check.text(answer.value("Cleared"))
        deed = re.match(r"You (?:\w+ly )?([a-z]+) ", cleared)
        # A verb that the game knows already keeps its own meaning.
        return Obstacle(barrier, tool, cleared, deed[1] if deed and deed[1] not in VERBS else "")

    def _password(self, answer: Answer) -> Password:
        guard = self._named("Guard", answer)
        word = self._check.password(answer.value("Password"))
        clue = self._named("Writing", answer)
        if mentions(guard.description, word):
            raise Unusable("the guard must not give the password away")
        text, found = re.subn(rf"\b{word}\b", word.upper(), clue.description, flags=re.IGNORECASE)
        if not found:
            raise Unusable("the writing must hold the password")
        return Password(guard, word, Named(clue.name, text))

    def _container(self, room: str) -> Named:
        what = f"a container in {room}"
        return self._ask("container", what, partial(self._named, "Thing"), room=room)

    def _describe(self, room: str) -> str:
        def read(answer: Answer) -> str:
            return self._check.room_text(answer.value("Scene"), room)

        return self._ask("scene", f"the description of {room}", read, room=room)
