"""The child process. Jericho can hang, segfault or exit, so nothing else runs beside it.

`start_worker.py` runs it in a scratch folder, and answers each JSON line with one.
"""

import ctypes
import json
import os
import resource
import signal
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from jericho import jericho

from engine.story.characters import Recoding
from engine.story.frotz import HookedEnv, Opcode, Output, address, opcodes
from engine.story.screen import Screen

ORPHAN_SECONDS = 60
# Places in Frotz's tables of opcodes, and in its settings.
RESTART, QUIT, SHOW_STATUS, UNDO_SLOTS = 7, 10, 12, 10
ILLEGAL_OPCODES = (0, 29, 30, 31)
READ_KEY = 246
KEYS = {"space": " ", "enter": "", "return": "", "esc": "\\[", "escape": "\\["}
KEYS |= {"up": "\\^", "down": "\\.", "left": "\\<", "right": "\\>"}
"""The keys that are typed by name, in Frotz's escapes."""
MOST_ERRORS = 500
"""How many of its own errors a story is carried past in one turn."""
LOWEST_WRAPPED = 192
LEAST_STACK = 32
"""With fewer words than this left on the stack, the error was that it overflowed."""


@contextmanager
def no_files() -> Iterator[None]:
    """While a story runs, no file can be opened, whatever name it gives to `save` or `script`."""
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)


def signed_score(score: int, most: int) -> int:
    """Jericho reads most scores from one byte, in which -1 is 255. This gives the sign back."""
    return score - 256 if most < LOWEST_WRAPPED <= score < 256 else score


class Machine:
    """One story in Jericho. It is `known` if Jericho can report its score and its ending."""

    def __init__(self, file: str, seed: int) -> None:
        self._quit = self._lost_its_way = self._restarted = self._has_status = False
        self._on_quit, self._on_illegal = Opcode(self._stop), Opcode(self._give_up)
        self._on_restart, self._ignore = Opcode(self._restart), Opcode(lambda: None)
        self.env = HookedEnv(file, seed, self._hook)
        lib, code = self._lib, Path(file).read_bytes()
        self._header = code[:64]
        self.known = bool(self.env.is_fully_supported)
        self._seed = self.env.seed(seed if self.known else seed or 1)  # Else 0 means the clock.
        self._recoding, self._output = Recoding(code), Output(lib)
        self._screen = Screen(lib, self._output, self._recoding)
        self._undo_slots = (ctypes.c_int * 11).in_dll(lib, "f_setup")
        if not self.known:
            opcodes(lib, "op0")[SHOW_STATUS] = address(self._ignore)
            self._screen.allow_unicode()

    def _hook(self, lib: Any) -> None:
        self._lib, self._halted = lib, ctypes.c_int.in_dll(lib, "emulator_halted")
        # Jericho would run on past a `quit`, into whatever bytes come next.
        opcodes(lib, "op0")[QUIT] = address(self._on_quit)
        opcodes(lib, "op0")[RESTART] = address(self._on_restart)
        for number in ILLEGAL_OPCODES:
            opcodes(lib, "var")[number] = address(self._on_illegal)

    def start(self) -> dict[str, Any]:
        if self.known:
            self._set_up()
            return self._report(self._recoding.decode(self._output.take_cleaned()))
        with self._screen.watched():
            self._set_up()
            self._screen.add(self._recoding.decode(self._output.take_finished()))
            with no_files():
                self._run_past_errors()
        return self._report(*self._screen.read())

    def _set_up(self) -> None:
        """Run the story from its start. Jericho opens its file for that, so it can't be shut in."""
        self._quit = self._lost_its_way = False
        self.env.close()
        code = self._recoding.code
        self._lib.setup(self.env.story_file, self._seed, code, len(code))

    def step(self, command: str) -> dict[str, Any]:
        with no_files():
            if self._awaits_key():
                return self._report(*self._press(command))
            return self._report(*self._send(command))

    def ask(self, questions: list[str]) -> dict[str, Any]:
        """What the story would answer to each. It is then put back as if none had been asked.

        `finishes` says of each whether the story would quit or start again on it.
        """
        answers, finishes, status = [], [], ""
        state, unshown = self.env.get_state(), self._output.take()
        # With no slots, the story can't note a question as a turn to go back to.
        slots, self._undo_slots[UNDO_SLOTS] = self._undo_slots[UNDO_SLOTS], 0
        with no_files():
            if self._header[0] <= 3:  # Here the interpreter draws the status line.
                self._lib.z_show_status()
                status = self._recoding.decode(self._output.take())
            for question in questions:
                self._restarted = False
                answer, drawn = self._type(question)
                answers.append(answer)
                finishes.append(self._quit or self._restarted)
                status = status or drawn
                self.env.set_state(state)
                self._halted.value, self._quit = 0, False
        self._undo_slots[UNDO_SLOTS] = slots
        self._output.put_back(unshown)
        return {"answers": answers, "finishes": finishes, "status": status}

    def score(self) -> int:
        """The score of a known story."""
        return signed_score(self._lib.get_score(), self._lib.get_max_score())

    def _awaits_key(self) -> bool:
        return bool(self._lib.get_opcode() == READ_KEY) and not self._halted.value

    def _press(self, line: str) -> tuple[str, str]:
        """Press the line's first key, and the next ones while the story only echoes or waits."""
        keys = [KEYS[line.lower()]] if line.lower() in KEYS else [*line, ""]
        for key in keys:
            text, status = self._send(key)
            collecting = text == key or (not text.strip() and len(line) > 1)
            if not (collecting and self._awaits_key()):
                break
        return text, status

    def _send(self, line: str) -> tuple[str, str]:
        """Send a line, and return the text and the status line.

        A story that Jericho knows keeps Jericho's text, which is what benchmarks show.
        """
        if self.known:
            self._lib.step(self._typed(line))
            return self._recoding.decode(self._output.take_cleaned()), ""
        return self._type(line)

    def _type(self, line: str) -> tuple[str, str]:
        self._lost_its_way = False
        self._lib.dumb_set_next_action(self._typed(line))
        self._lib.zstep()
        self._output.take()  # The interpreter's own echo, and in early versions a stale status.
        with self._screen.watched():
            self._lib.run_free()
            if self._halted.value and not self.known:
                self._run_past_errors()
        return self._screen.read()

    def _typed(self, line: str) -> bytes:
        """A line as Frotz takes it. It can put only Latin-1 into lower case by itself."""
        if not line.isascii() and not self._awaits_key():
            line = line.lower()
        return self._recoding.encode(line) + b"\n"

    def _run_past_errors(self) -> None:
        """Carry on where Frotz halts on what other interpreters allow.

        That may be a word of 275 letters, or an object, attribute or window that doesn't exist.
        The story stays halted if it has overflowed its stack, or has run into what isn't code.
        """
        for _ in range(MOST_ERRORS):
            is_broken = self._lost_its_way or self._lib.getSP() < LEAST_STACK
            if not self._halted.value or self._quit or is_broken:
                return
            self._halted.value = 0
            self._lib.run_free()

    def _stop(self) -> None:
        self._halted.value, self._quit = 1, True

    def _give_up(self) -> None:
        self._halted.value, self._lost_its_way = 1, True

    def _restart(self) -> None:
        self._restarted = True
        self._lib.z_restart()

    def _room(self) -> int:
        """The number of the player's room. Jericho's location is often a bed or a boat in it."""
        around: list[int] = []
        thing = self.env.get_player_object()
        while thing and thing.parent > 0 and len(around) < 8:
            around.append(thing.parent)
            thing = self.env.get_object(thing.parent)
        # Inform's rooms are at the top of the tree; Infocom's sit in one more object.
        infocom = self._header[18:19] == b"8"  # A serial number is a date, and theirs are 198x.
        rooms = around[:-1] if infocom and len(around) > 1 else around
        return rooms[-1] if rooms else 0

    def _first_global(self) -> int:
        """The story's first global variable where that holds the room, or else 0.

        It does so up to version 3, and in Inform's libraries, which draw a status line.
        """
        if self._header[0] > 3 and not (self._has_status and self._header[60:62] == b"6."):
            return 0
        memory = ctypes.c_void_p.in_dll(self._lib, "zmp").value or 0
        return int.from_bytes(ctypes.string_at(memory + int.from_bytes(self._header[12:14]), 2))

    def _report(self, text: str, status: str = "") -> dict[str, Any]:
        env = self.env
        self._has_status |= bool(status)
        report = {
            "text": text,
            "status": status,
            "halted": bool(self._halted.value) and not self._quit,
            "quit": self._quit,
            "key": self._awaits_key(),
        }
        if not self.known:
            return report | {"place": self._first_global()}
        return report | {
            "score": self.score(),
            "max_score": env.get_max_score(),
            "won": env.victory(),
            "lost": env.game_over(),
            "place": self._room(),
        }


def take_over_process() -> tuple[int, int]:
    """Make this process fit for Jericho. Returns the descriptors from and to the parent."""
    warnings.simplefilter("ignore")
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # Most of a load goes on Jericho's list of valid actions, which nothing here may see.
    jericho.TemplateActionGenerator = lambda bindings: None
    # The interpreter reads and prints on its own, so the conversation moves to other descriptors.
    moved = os.dup(0), os.dup(1)
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    return moved


def main() -> None:
    """Answer the parent's requests, one JSON line each, until it closes the pipe."""
    reading, writing = take_over_process()
    requests, replies = os.fdopen(reading), os.fdopen(writing, "w")
    print("{}", file=replies, flush=True)
    for line in requests:
        signal.alarm(ORPHAN_SECONDS)  # Ends a hang even if the parent has been killed.
        request = json.loads(line)
        signal.setitimer(signal.ITIMER_PROF, request["seconds"])
        if "file" in request:
            machine = Machine(request["file"], request["seed"])
            reply = machine.start()
        elif "questions" in request:
            reply = machine.ask(request["questions"])
        else:
            reply = machine.step(request["command"])
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.alarm(0)
        print(json.dumps(reply), file=replies, flush=True)
