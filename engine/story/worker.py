"""The child process. Jericho can hang, segfault or exit, so nothing else runs beside it.

It is run as a script in a scratch folder, and answers each JSON line with one.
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

from jericho import FrotzEnv, jericho

ORPHAN_SECONDS = 60
STATUS_ROWS = 3
# Places in Frotz's tables of opcodes, and in its settings.
SPLIT_WINDOW, SET_WINDOW, SET_CURSOR, QUIT, SHOW_STATUS, UNDO_SLOTS = 42, 43, 47, 10, 12, 10
READ_KEY = 246
KEYS = {"space": " ", "enter": "", "return": "", "esc": "\\[", "escape": "\\["}
KEYS |= {"up": "\\^", "down": "\\.", "left": "\\<", "right": "\\>"}
"""The keys that are typed by name, in Frotz's escapes."""
Opcode = ctypes.CFUNCTYPE(None)


@contextmanager
def no_files() -> Iterator[None]:
    """While a story runs, no file can be opened, whatever name it gives to `save` or `script`."""
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)


class Screen:
    """The story's output, with its status line apart. Jericho runs all windows together."""

    def __init__(self, lib: Any) -> None:
        self._lib = lib
        lib.dumb_get_screen.restype = ctypes.c_char_p
        self._operands = (ctypes.c_ushort * 8).in_dll(lib, "zargs")
        self._table = (ctypes.c_void_p * 64).in_dll(lib, "var_opcodes")
        self._hooks = {
            SPLIT_WINDOW: (lib.z_split_window, Opcode(self._split)),
            SET_WINDOW: (lib.z_set_window, Opcode(self._select)),
            SET_CURSOR: (lib.z_set_cursor, Opcode(self._move)),
        }
        self._height, self._row, self._upper = 1, 1, False
        self._text: list[str] = []
        self._drawn: list[str] = []
        """What the upper window has been sent since it was last selected."""
        self._status = ""

    @contextmanager
    def watched(self) -> Iterator[None]:
        """Hook the window opcodes for as long as this lasts, to tell the windows apart."""
        for number, (_, hook) in self._hooks.items():
            self._table[number] = _address(hook)
        try:
            yield
        finally:
            for number, (original, _) in self._hooks.items():
                self._table[number] = _address(original)

    def drain(self) -> str:
        """Take all that has been printed out of the interpreter's buffer."""
        self._lib.flush_buffer()
        printed = _decode(self._lib.dumb_get_screen())
        self._lib.dumb_clear_screen()
        return printed

    def refill(self, printed: str) -> None:
        """Put drained text back into the interpreter's buffer."""
        self._lib.os_display_string(printed.encode("cp1252", "replace"))

    def read(self, rest: str = "") -> tuple[str, str]:
        """The text and the status line since the last reading. A tab ends each field of that."""
        self._collect(rest)
        self._leave_upper()
        text, status, self._text, self._status = "".join(self._text), self._status, [], ""
        return text, status

    def _collect(self, before: str = "") -> None:
        (self._drawn if self._upper else self._text).append(before + self.drain())

    def _leave_upper(self) -> None:
        drawn, self._drawn = "".join(self._drawn), []
        if drawn.strip() and self._height > STATUS_ROWS:  # A menu, a quotation or a title page.
            self._text.append("\n" + drawn.replace("\t", " ") + "\n")
        elif drawn.strip():
            self._status = drawn

    def _split(self) -> None:
        self._collect()
        self._leave_upper()
        self._height = self._operands[0]
        self._lib.z_split_window()

    def _select(self) -> None:
        self._collect()
        self._leave_upper()
        self._upper, self._row = self._operands[0] == 1, 1
        self._lib.z_set_window()

    def _move(self) -> None:
        if self._upper:
            self._collect()
            self._drawn.append("\t" if self._operands[0] == self._row else "\n")
            self._row = self._operands[0]
        self._lib.z_set_cursor()


class Machine:
    """One story in Jericho. It is `known` if Jericho can report its score and its ending."""

    def __init__(self, file: str, seed: int) -> None:
        self.env = FrotzEnv(file, seed)
        self._lib = lib = self.env.frotz_lib
        self._header = Path(file).read_bytes()[:64]
        self.known = bool(self.env.is_fully_supported)
        if not self.known:
            self.env.seed(seed or 1)  # Left at 0, it would take its seed from the clock.
        self._screen, self._has_status, self._quit = Screen(lib), False, False
        self._halted = ctypes.c_int.in_dll(lib, "emulator_halted")
        self._undo_slots = (ctypes.c_int * 11).in_dll(lib, "f_setup")
        # Jericho would run on past a `quit`, into whatever bytes come next.
        self._on_quit, self._ignore = Opcode(self._stop), Opcode(lambda: None)
        table = (ctypes.c_void_p * 16).in_dll(lib, "op0_opcodes")
        table[QUIT] = _address(self._on_quit)
        if not self.known:
            table[SHOW_STATUS] = _address(self._ignore)

    def start(self) -> dict[str, Any]:
        # A reset opens the story's file, so it can't be shut in.
        if self.known:
            return self._report(self.env.reset()[0])
        with self._screen.watched():
            return self._report(*self._screen.read(self.env.reset()[0]))

    def step(self, command: str) -> dict[str, Any]:
        with no_files():
            if self._awaits_key():
                return self._report(*self._press(command))
            return self._report(*self._send(command))

    def ask(self, questions: list[str]) -> dict[str, Any]:
        """What the story would answer to each. It is then put back as if none had been asked."""
        answers, status = [], ""
        state, unshown = self.env.get_state(), self._screen.drain()
        # With no slots, the story can't note a question as a turn to go back to.
        slots, self._undo_slots[UNDO_SLOTS] = self._undo_slots[UNDO_SLOTS], 0
        with no_files():
            if self._header[0] <= 3:  # Here the interpreter draws the status line.
                self._lib.z_show_status()
                status = self._screen.drain()
            for question in questions:
                answer, drawn = self._type(question)
                answers.append(answer)
                status = status or drawn
                self.env.set_state(state)
                self._halted.value, self._quit = 0, False
        self._undo_slots[UNDO_SLOTS] = slots
        self._screen.refill(unshown)
        return {"answers": answers, "status": status}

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
            # Jericho's own `step` raises on output that isn't Windows-1252.
            return _decode(self._lib.step(_encode(line))), ""
        return self._type(line)

    def _type(self, line: str) -> tuple[str, str]:
        self._lib.dumb_set_next_action(_encode(line))
        self._lib.zstep()
        self._screen.drain()  # The interpreter's own echo, and in early versions a stale status.
        with self._screen.watched():
            self._lib.run_free()
        return self._screen.read()

    def _stop(self) -> None:
        self._halted.value, self._quit = 1, True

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
            "score": env.get_score(),
            "max_score": env.get_max_score(),
            "won": env.victory(),
            "lost": env.game_over(),
            "place": self._room(),
        }


def _address(function: Any) -> int | None:
    return ctypes.cast(function, ctypes.c_void_p).value


def _encode(line: str) -> bytes:
    return line.encode("latin-1") + b"\n"


def _decode(printed: bytes) -> str:
    return printed.decode("cp1252", "replace")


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


if __name__ == "__main__":
    main()
