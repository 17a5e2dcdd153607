"""Asks a model for a world's words, one short piece at a time, and again for a bad one."""

import re
from collections import defaultdict
from collections.abc import Callable
from copy import deepcopy
from functools import partial
from math import ceil
from typing import TypeVar

from agent.authoring.answers import LabelledAnswer
from agent.authoring.checks import Checker, Unusable, bare, capitalised, mentions
from agent.authoring.pieces import Pieces, Reply, WrittenPiece
from agent.models.asker import Asker
from agent.models.base import Cancelled
from engine.adventure.language.lexicon import BUILT_IN, SAME
from engine.adventure.themes.outline import Gate, Outline
from engine.adventure.themes.wording import (
    Described,
    Lock,
    Obstacle,
    PasswordPuzzle,
    Puzzle,
    WorldWording,
)
from engine.errors import BadInput

T = TypeVar("T")
TRIES = 5
PAUSES = (0.0, 2.0, 30.0)
"""Seconds before each new try of a call that had no answer."""
ROOMS_AT_ONCE = 5
_KEY = re.compile(r"(?:key|card|pass|token|badge|fob)s?\b", re.IGNORECASE)
_WRITING = re.compile(
    r"(?:note|memo|log|book|journal|diary|letter|scroll|paper|page|card|sign|tablet|message|list"
    r"|map|ledger|scribble|scrawl|warning|notice|inscription|parchment|report|manual)s?$",
    re.IGNORECASE,
)
_DEED = re.compile(r"You (?:use .*? to )?(?:\w+ly )?([a-z]+) ")
Progress = Callable[[int, int, str], None]
"""A callback that gets the count of pieces done, the total, and the name of the current one."""


class Unwritten(BadInput):
    """The model couldn't write the world. Code never fills in what the model failed to write."""


class Writer:
    """Gets a world's names and prose from a model, and checks each piece as it comes."""

    def __init__(
        self, theme: str, outline: Outline, asker: Asker, progress: Progress, pieces: Pieces
    ) -> None:
        """Prepare to write a world. It reuses the finished `pieces`, and adds each new one."""
        self._outline, self._asker, self._progress = outline, asker, progress
        self._pieces = pieces
        examples = asker.options.prompts["theme_opening"].examples
        shown = (
            words for example in examples for words in LabelledAnswer(example.assistant).pieces()
        )
        self._check = Checker(theme, frozenset(map(bare, shown)))
        rooms, gates = len(outline.exits), outline.gates
        self._done = 0
        notes = sum(1 for gate in gates if gate.kind == "password")
        containers = sum(1 for gate in gates if gate.boxed)
        puzzles = len(gates) + notes + containers
        self._total = ceil(rooms / ROOMS_AT_ONCE) + 1 + puzzles + rooms
        self._used: dict[str, list[str]] = defaultdict(list)
        """The names that each prompt has had, which it would otherwise give again."""

    def write(self) -> WorldWording:
        """Ask for every name and sentence of the world. Raises Unwritten or Cancelled."""
        if len(self._pieces.written) < self._total:
            self._warm_up()
        count, gates = len(self._outline.exits), self._outline.gates
        for named in range(0, count, ROOMS_AT_ONCE):
            self._name_rooms(min(count, named + ROOMS_AT_ONCE))
        names = self._check.rooms
        title, prize, intro = self._ask("opening", "the title", self._opening)
        puzzles = {gate: self._puzzle(gate) for gate in gates}
        containers = {gate: self._container(names[gate.source]) for gate in gates if gate.boxed}
        rooms = tuple(Described(name, self._describe(name)) for name in names)
        return WorldWording(title, intro, prize, rooms, puzzles, containers)

    def _warm_up(self) -> None:
        """Wait for the model to load and read the examples, which can outlast a call's deadline."""
        prompt, cancel = self._asker.options.prompts["theme_rooms"], self._asker.cancel
        loading = self._asker.warm_up(prompt.messages(self._values("rooms")))
        while loading.is_alive():
            if cancel and cancel.is_set():
                raise Cancelled
            loading.join(0.1)

    def _values(self, prompt: str, fault: str | None = None) -> dict[str, object]:
        used = ", ".join(self._used[prompt]) or None
        return {"theme": self._check.theme, "used": used, "fault": fault}

    def _ask(
        self, prompt: str, what: str, read: Callable[[LabelledAnswer], T], **values: object
    ) -> T:
        """Get one piece: try any stored replies first, and then ask up to `TRIES` times.

        `read` turns a reply into the piece. If it raises Unusable, the next question says why.
        """
        self._progress(self._done, self._total, what)
        earlier = self._pieces.written[self._done : self._done + 1]
        kept = earlier[0].replies if earlier else []
        fault, replies = None, list[Reply]()
        for attempt in range(len(kept) + TRIES):
            is_new = attempt >= len(kept)
            if is_new:
                reply = self._call(prompt, what, values | self._values(prompt, fault))
            else:
                reply = kept[attempt]
            replies.append(reply)
            before = deepcopy(self._check)
            try:
                piece = read(LabelledAnswer(reply.text, reply.cut_off))
            except Unusable as error:
                self._check, fault = before, str(error)
                continue
            if is_new:
                self._pieces.put(
                    self._done, WrittenPiece(model=self._asker.model.name, replies=replies)
                )
            self._done += 1
            names = self._check.names()
            self._used[prompt] += [name for name in names if name not in before.names()]
            return piece
        cause = f"after {TRIES} tries, {fault}"
        raise Unwritten(f"{self._failure(what, cause)} Or try another seed, theme or model.")

    def _call(self, prompt: str, what: str, values: dict[str, object]) -> Reply:
        """Put one question to the model, and again after a pause while it gives no answer."""
        cancel, pauses = self._asker.cancel, list(PAUSES)
        while (exchange := self._asker.ask(f"theme_{prompt}", values)).fault:
            if not pauses:
                raise Unwritten(self._failure(what, exchange.fault))
            self._progress(self._done, self._total, f"{what} again ({exchange.fault})")
            if cancel.wait(pauses.pop(0)):
                raise Cancelled
        return Reply(text=exchange.reply, cut_off=exchange.cut_off)

    def _failure(self, what: str, cause: str) -> str:
        kept = f"{self._done} of {self._total} pieces are kept: " if self._done else ""
        advice = f"{kept}ask for the same theme to go on.".capitalize()
        return f"{self._asker.model.name} couldn't write {what}: {cause.rstrip('.')}. {advice}"

    def _name_rooms(self, total: int) -> None:
        """Ask for rooms' names until there are `total`."""
        known, kept = len(self._check.rooms), list[str]()

        def read(answer: LabelledAnswer) -> None:
            """Take names until there are `total`.

            If too few are good, keep those for the next try.
            """
            fault = Unusable("there are too few names")
            for name in (*kept, *answer.names()):
                try:
                    self._check.room(name)
                except Unusable as error:
                    fault = error
                if len(self._check.rooms) == total:
                    return
            kept[:] = self._check.rooms[known:]
            raise fault

        self._ask("rooms", "the rooms' names", read)

    def _named(self, label: str, answer: LabelledAnswer) -> Described:
        name, description = answer.pair(label)
        return Described(self._check.thing(name), self._check.text(description))

    def _opening(self, answer: LabelledAnswer) -> tuple[str, Described, str]:
        title, prize = self._check.title(answer.value("Title")), self._named("treasure", answer)
        return title, prize, self._check.setting(answer.value("Intro"))

    def _puzzle(self, gate: Gate) -> Puzzle:
        room = self._check.rooms[gate.beyond]
        if gate.kind == "key":
            return self._ask("key", f"the key to {room}", self._lock, room=room)
        if gate.kind == "obstacle":
            return self._ask("obstacle", f"the obstacle before {room}", self._obstacle)
        guard, word = self._ask("guard", f"the guard of {room}", self._guard)
        read = partial(self._clue, word)
        clue = self._ask("note", f"the clue for {room}", read, guard=guard.name, word=word)
        return PasswordPuzzle(guard, word, clue)

    def _lock(self, answer: LabelledAnswer) -> Lock:
        key = self._named("key", answer)
        if not _KEY.search(key.name):
            raise Unusable('its name must end in "key"')
        return Lock(key)

    def _obstacle(self, answer: LabelledAnswer) -> Obstacle:
        barrier, tool = self._named("Obstacle", answer), self._named("Tool", answer)
        cleared = self._check.text(answer.value("Action"))
        if not any(mentions(cleared, word) for word in f"{barrier.name} {tool.name}".split()):
            raise Unusable("the action must use the tool on the obstacle")
        deed = _DEED.match(cleared)
        # A verb that the game knows already keeps its own meaning.
        verb = deed[1] if deed and deed[1] not in {*SAME, *BUILT_IN} else ""
        return Obstacle(barrier, tool, cleared, verb)

    def _guard(self, answer: LabelledAnswer) -> tuple[Described, str]:
        guard = self._named("Guard", answer)
        word = self._check.password(answer.name("Password"), guard.description)
        return Described(capitalised(guard.name), guard.description), word

    def _clue(self, word: str, answer: LabelledAnswer) -> Described:
        note = self._named("Note", answer)
        text, found = re.subn(rf"\b{word}\b", word.upper(), note.description, flags=re.IGNORECASE)
        if not found:
            raise Unusable(f"the sentence must hold the word {word}")
        # A small model often names the note's author, whom the player could then pick up.
        return Described(note.name if _WRITING.search(note.name) else f"{note.name} note", text)

    def _container(self, room: str) -> Described:
        what = f"a container in {room}"
        return self._ask("container", what, partial(self._named, "Container"), room=room)

    def _describe(self, room: str) -> str:
        def read(answer: LabelledAnswer) -> str:
            return self._check.room_text(answer.value("Scene"), room)

        return self._ask("scene", f"the description of {room}", read, room=room)
