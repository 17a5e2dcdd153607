"""What a story shows, read from Frotz in the child process."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from engine.story.characters import Recoding, shown_as
from engine.story.frotz import Opcode, Output, address, opcodes

STATUS_ROWS = 3
# Places in Frotz's tables of opcodes.
SPLIT_WINDOW, SET_WINDOW, SET_CURSOR, PRINT_UNICODE, CHECK_UNICODE = 42, 43, 47, 11, 12
CAN_PRINT, CAN_TYPE = 1, 2


class Screen:
    """The story's output, with its status line apart. Jericho runs all windows together."""

    def __init__(self, lib: Any, output: Output, recoding: Recoding) -> None:
        self._lib, self._output, self._recoding = lib, output, recoding
        self._operands = (ctypes.c_ushort * 8).in_dll(lib, "zargs")
        self._table = opcodes(lib, "var")
        self._hooks = {
            SPLIT_WINDOW: Opcode(self._split),
            SET_WINDOW: Opcode(self._select),
            SET_CURSOR: Opcode(self._move),
        }
        self._hooked = {number: address(hook) for number, hook in self._hooks.items()}
        self._original = {number: self._table[number] for number in self._hooks}
        self._on_print, self._on_check = Opcode(self._print_unicode), Opcode(self._check_unicode)
        self._height, self._row, self._upper = 1, 1, False
        self._text: list[str] = []
        self._drawn: list[str] = []
        """What the upper window has been sent since it was last selected."""
        self._status = ""

    @contextmanager
    def watched(self) -> Iterator[None]:
        """Hook the window opcodes for as long as this lasts, to tell the windows apart."""
        for number, hook in self._hooked.items():
            self._table[number] = hook
        try:
            yield
        finally:
            for number, original in self._original.items():
                self._table[number] = original

    def allow_unicode(self) -> None:
        """Let the story print any character by its number. Frotz prints "?" beyond Latin-1."""
        table = opcodes(self._lib, "ext")
        table[PRINT_UNICODE] = address(self._on_print)
        table[CHECK_UNICODE] = address(self._on_check)

    def read(self) -> tuple[str, str]:
        """The text and the status line since the last reading. A tab ends each field of that."""
        self._collect()
        self._leave_upper()
        text, status, self._text, self._status = "".join(self._text), self._status, [], ""
        return text, status

    def add(self, text: str) -> None:
        """Add text to the selected window."""
        (self._drawn if self._upper else self._text).append(text)

    def _collect(self) -> None:
        self.add(self._recoding.decode(self._output.take()))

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

    def _print_unicode(self) -> None:
        character = shown_as(self._operands[0])
        (byte,) = self._recoding.encode(character)
        if byte != ord("?") or not self._is_on("ostream_screen") or self._is_on("ostream_memory"):
            self._lib.print_char(byte)
        else:
            self._collect()
            self.add(character)

    def _check_unicode(self) -> None:
        character = chr(self._operands[0])
        if shown_as(self._operands[0]) != character:
            self._lib.store(0)
        elif self._recoding.decode(self._recoding.encode(character)) == character:
            self._lib.store(CAN_PRINT | CAN_TYPE)
        else:
            self._lib.store(CAN_PRINT)

    def _is_on(self, stream: str) -> bool:
        return ctypes.c_bool.in_dll(self._lib, stream).value
