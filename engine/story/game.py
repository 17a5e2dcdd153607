"""A story behind the Game protocol."""

import base64
import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from pydantic import BaseModel, Field

from engine.adventure.dialogue.voice import Voice
from engine.capabilities import USUAL_VERBS, Aside, Capabilities
from engine.changes import StateChange
from engine.errors import BadInput
from engine.events import EventBus
from engine.game import Correction, Fault, Observation
from engine.story import endings, files, process
from engine.story import text as story_text
from engine.story.characters import own_characters
from engine.story.dictionary import knows, respell
from engine.story.observing import StoryView, observe
from engine.story.process import Crashed, Interpreter, Lost

RECENT = 8
"""A replay reads only this many of its last turns, which is enough for a score and an ending."""
PAUSES = (0.0, 0.5, 2.0)
"""Seconds before each further try, when the interpreter is lost."""
_EVENTS = {"won": "goal_completed", "lost": "game_lost", "ended": "game_ended"}
_UNSTARTED = StoryView(Observation(text=""))


class _Saved(BaseModel):
    kind: str = "story"
    story: str
    """The story file in Base64."""
    seed: int = Field(ge=0, lt=2**31)
    commands: list[str]
    bookmark: list[str] | None


class Story(Capabilities):
    """Its whole state is its seed and its commands: replaying them rebuilds it after a crash."""

    suffixes: ClassVar[tuple[str, ...]] = files.SUFFIXES
    reports = "location ids"
    takes_empty_line = turns_back = True

    def __init__(self, data: bytes, name: str, file: str = "") -> None:
        self.name = name
        self.code = files.z_code(data, file or name)
        self.bus = EventBus()
        self.seed = 0
        self.commands: list[str] = []
        self.bookmark: list[str] | None = None
        """The commands up to the game's own `save`."""
        self.interpreter: Interpreter | None = None
        self._abandoned: list[str] = []
        """The commands before a `restart`, which `undo` can bring back."""
        self._commands_told = 0
        self._bookmark_told: object = object()
        """With `_commands_told`, what `changes` has given that still holds."""
        self._benchmark_rules = False
        self._now = _UNSTARTED

    @staticmethod
    def recognises(data: bytes, suffix: str) -> bool:
        """Glulx too, so that it is refused by name."""
        named = suffix in (".ulx", ".gblorb", ".glb", ".blb", ".blorb", ".dat")
        return named or data[:4] in (b"FORM", b"Glul") or b"\x01" <= data[:1] <= b"\x08"

    @classmethod
    def open(cls, data: bytes, file: str) -> "Story":
        return cls(data, Path(file).stem, file)

    @classmethod
    def restore(cls, captured: dict[str, Any], name: str) -> "Story":
        def typeable(lines: list[str]) -> list[str]:
            return [story._typeable(line)[: story_text.MAX_COMMAND] for line in lines]

        saved = _Saved.model_validate(captured)
        story = cls(base64.b64decode(saved.story), name)
        story.replay(saved.seed, typeable(saved.commands))
        story.bookmark = saved.bookmark and typeable(saved.bookmark)
        return story

    def capture(self) -> dict[str, Any]:
        story = base64.b64encode(self.code).decode()
        saved = _Saved(story=story, seed=self.seed, commands=self.commands, bookmark=self.bookmark)
        return saved.model_dump()

    def changes(self) -> list[StateChange]:
        told, self._commands_told = self._commands_told, len(self.commands)
        changes: list[StateChange] = [(("seed",), self.seed)]
        changes.append((("commands", told), self.commands[told:]))
        if self.bookmark is not self._bookmark_told:
            self._bookmark_told = self.bookmark
            changes.append((("bookmark",), self.bookmark))
        return changes

    @property
    def has_process(self) -> bool:
        return self.interpreter is not None

    @property
    def awaits_key(self) -> bool:
        return self._now.awaits_key

    def use_benchmark_rules(self) -> None:
        self._benchmark_rules = True

    def require_installed(self) -> None:
        if not process.available():
            raise process.NotInstalled(process.INSTALL)

    def first_move(self, line: str) -> str:
        return line if self.awaits_key else story_text.first_move(line)

    def reset(self, seed: int = 0) -> Observation:
        """Seed 0 is the story's standard seed, on which its published walkthrough holds."""
        seen = self.replay(seed, [])
        self.bookmark, self._abandoned = None, []
        return seen

    def replay(self, seed: int, commands: list[str]) -> Observation:
        """If this raises, the game is as it was, and its next step replays it."""
        return _persisting(lambda: self._replay(seed, commands))

    def _replay(self, seed: int, commands: list[str]) -> Observation:
        if self.interpreter is None or self.interpreter.child.poll() is not None:
            self.close()
            self.interpreter = Interpreter.borrow()
        interpreter, now = self.interpreter, _UNSTARTED
        try:
            for turn, command in enumerate([None, *commands]):
                if command is None:
                    report = interpreter.load(self.code, seed)
                else:
                    report = interpreter.step(command)
                if turn >= len(commands) - RECENT:
                    now = observe(report, now, interpreter, turn, protocol=self._benchmark_rules)
        except BaseException as fault:
            interpreter.kill()
            self.interpreter = None
            if isinstance(fault, Crashed):
                cause = "It is damaged, or needs what this interpreter lacks."
                raise BadInput(f"The interpreter {fault} on {self.name}. {cause}") from None
            raise
        self._commands_told = _shared_start(self.commands[: self._commands_told], commands)
        self.seed, self.commands, self._now = seed, list(commands), now
        return now.seen

    def steps(
        self, line: str, *, person: bool, voice: Voice | None = None
    ) -> Iterator[tuple[str, Observation]] | None:
        chain = list(story_text.moves(line)) if person and not self.awaits_key else []
        too_long = len(line) > story_text.MAX_COMMAND
        return self._chain(chain) if len(chain) > 1 and not too_long else None

    def step(self, command: str) -> Observation:
        line = "space" if command == " " and self.awaits_key else self._typeable(command)
        if answer := self._turn_back(line.lower().strip(" .!")):
            return answer
        if (outcome := self._now.seen.outcome) != "playing":
            cause = "The story has ended" if outcome == "ended" else f"You have {outcome}"
            advice = f"Type {'' if self._benchmark_rules else 'undo, '}restore or restart."
            return self._refuse(f"The game is over. {cause}. {advice}", "refused")
        if line.lower().strip(" .!") == "save":
            self.bookmark = list(self.commands)
            return self._tell("Saved, for restore within this game.")
        if len(line) > story_text.MAX_COMMAND:
            limit = story_text.MAX_COMMAND
            return self._refuse(f"A story takes at most {limit} characters at once.", "unknown")
        try:
            return _persisting(lambda: self._attempt(respell(line, self.code)))
        except Crashed as fault:
            self.replay(self.seed, self.commands)
            message = f"The interpreter {fault} on that. The game carries on from the turn before."
            return self._refuse(message, "unknown")

    def observe(self) -> Observation:
        return self._now.seen

    def try_aside(self, line: str) -> Aside | None:
        move = respell(self.first_move(self._typeable(line)), self.code)
        is_ours = move.lower().strip(" .!") in ("undo", "restore", "restart", "save")
        takes_commands = self._now.seen.look_text is not None
        if is_ours or not takes_commands or len(move) > story_text.MAX_COMMAND:
            return None
        try:
            if self.interpreter is None:
                self.replay(self.seed, self.commands)
            assert self.interpreter is not None
            return Aside(story_text.readable(self.interpreter.ask([move])["answers"][0]))
        except (Crashed, Lost):
            self.replay(self.seed, self.commands)
            return None

    def verbs(self) -> list[str]:
        return [verb for verb in USUAL_VERBS if knows(self.code, verb.partition(" ")[0])]

    def takes_literally(self, line: str) -> bool:
        words = set(re.findall(r"[^\W\d]+", line.lower())) - {"a", "an", "the"}
        return all(knows(self.code, word) for word in words)

    def fresh(self) -> "Story":
        return Story(self.code, self.name)

    def close(self) -> None:
        interpreter, self.interpreter = self.interpreter, None
        if interpreter:
            interpreter.release()

    def _typeable(self, line: str) -> str:
        return story_text.typeable(line, own_characters(self.code))

    def _chain(self, chain: list[str]) -> Iterator[tuple[str, Observation]]:
        texts: list[str] = []
        while chain:
            move, *chain = chain
            seen = self.step(move)
            halts = seen.correction or self.awaits_key or story_text.breaks_chain(seen.text)
            if chain and (halts or seen.outcome != "playing" or endings.announced(seen.text)):
                seen = replace(seen, text=f"{seen.text}\n\n[Not played: {'. '.join(chain)}]")
                chain = []
            texts.append(seen.text)
            yield move, seen
        self._tell("\n\n".join(texts))

    def _turn_back(self, word: str) -> Observation | None:
        """These three are done by replaying, so they work in every story and after any ending.

        In a benchmark, `undo` is left to the story, which may have none.
        """
        if word == "undo" and not self._benchmark_rules:
            if not self.commands and not self._abandoned:
                return self._refuse("There is nothing to undo.", "refused")
            undone = self.commands[-1] if self.commands else "restart"
            self.replay(self.seed, self.commands[:-1] if self.commands else self._abandoned)
            self._abandoned = [] if undone == "restart" else self._abandoned
            return self._tell(f"Undone: {undone or 'Enter'}.")
        if word == "restore":
            if self.bookmark is None:
                return self._refuse("There is nothing to restore. Type save first.", "refused")
            self.replay(self.seed, self.bookmark)
            return self._tell("Restored.")
        if word == "restart":
            played = self.commands
            seen = self.replay(self.seed, [])
            self._abandoned = played or self._abandoned
            return seen
        return None

    def _attempt(self, line: str) -> Observation:
        """Play a line. Only a crash that it brings about twice is taken to be its doing."""
        if self.interpreter is None or self.interpreter.child.poll() is not None:
            self._replay(self.seed, self.commands)
        with suppress(Crashed):
            return self._send(line)
        self._replay(self.seed, self.commands)
        return self._send(line)

    def _send(self, line: str) -> Observation:
        interpreter = self.interpreter
        assert interpreter is not None
        report, turn = interpreter.step(line), len(self.commands) + 1
        self._now = observe(report, self._now, interpreter, turn, protocol=self._benchmark_rules)
        self.commands.append(line)
        if event := _EVENTS.get(self._now.seen.outcome):
            self.bus.emit(event)
        return self._now.seen

    def _tell(self, text: str) -> Observation:
        self._now = replace(self._now, seen=replace(self._now.seen, text=text))
        return self._now.seen

    def _refuse(self, message: str, kind: Fault) -> Observation:
        self.bus.emit("correction_issued", kind=kind, message=message)
        return replace(self._tell(message), correction=Correction(kind=kind, message=message))


def _persisting(play: Callable[[], Observation]) -> Observation:
    """Call `play`, and again after a pause whenever the interpreter is lost under it."""
    for pause in PAUSES:
        with suppress(Lost):
            return play()
        time.sleep(pause)
    return play()


def _shared_start(first: list[str], second: list[str]) -> int:
    """How many commands both lists begin with."""
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(first), len(second)))
