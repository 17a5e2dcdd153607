"""What Jericho's Frotz needs from outside: hooks on its opcodes, and room for a long text."""

import ctypes
import mmap
from collections.abc import Callable
from functools import cache
from typing import Any

from jericho import FrotzEnv

Opcode = ctypes.CFUNCTYPE(None)
FROTZ_TEXT = 8191
"""The bytes of text that Frotz's own buffer holds."""
LONGEST_TEXT = 200_000
CUT = b"\n[The rest of this text was too long to show.]\n"
_ROOM = 2**24
_MARGIN = 16
"""Jericho cuts a prompt off by writing just before it, which may be before the text's start."""


class HookedEnv(FrotzEnv):  # type: ignore[misc]
    """Lets `prepare` hook the library first, since Jericho runs a story as soon as it loads it."""

    def __init__(self, file: str, seed: int, prepare: Callable[[Any], None]) -> None:
        self._prepare = prepare
        super().__init__(file, seed)

    def load(self, story_file: str, seed: int | None = None) -> None:
        self._prepare(self.frotz_lib)
        super().load(story_file, seed)


class Output:
    """The bytes that Frotz has printed.

    Frotz drops text once its pointer is 8,191 bytes past the start of its own buffer. A pointer
    into memory below that buffer never is, so the text goes there if the system has such memory.
    """

    def __init__(self, lib: Any) -> None:
        self._lib = lib
        lib.dumb_get_screen.restype = ctypes.c_void_p
        lib.clean_observation.argtypes = [ctypes.c_void_p]
        lib.clean_observation.restype = ctypes.c_char_p
        self._pointer = ctypes.c_void_p.in_dll(lib, "screen_buffer_ptr")
        own, low = lib.dumb_get_screen(), _low_memory()
        if low and low + _ROOM < own:
            self._start, self._longest = low + _MARGIN, LONGEST_TEXT
        else:
            self._start, self._longest = own, FROTZ_TEXT
        self._pointer.value = self._start

    def take(self) -> bytes:
        """All that has been printed since the last taking."""
        self._lib.flush_buffer()
        self._lib.dumb_get_screen()  # This marks the text's end.
        return self.take_finished()

    def take_finished(self) -> bytes:
        """The text of Jericho's `setup` or `step`, which have marked its end themselves."""
        self._pointer.value = self._start
        printed = ctypes.string_at(self._start)
        return printed if len(printed) < self._longest else printed[: self._longest] + CUT

    def take_cleaned(self) -> bytes:
        """That text as Jericho shows it for a story that it knows, and reads an ending from."""
        self._pointer.value = self._start
        length = len(ctypes.string_at(self._start))
        if length < 2:  # Cleaning skips the first bytes unseen, and would run on into older text.
            ctypes.memset(self._start + length, 0, 3)
        cleaned: bytes = self._lib.clean_observation(self._start)
        self._lib.set_narrative_text(cleaned[-FROTZ_TEXT:])
        return cleaned if length < self._longest else cleaned[: self._longest] + CUT

    def put_back(self, printed: bytes) -> None:
        self._lib.os_display_string(printed)


def opcodes(lib: Any, table: str) -> Any:
    """One of Frotz's tables of opcodes, as addresses that can be replaced."""
    sizes = {"op0": 16, "var": 64, "ext": 29}
    return (ctypes.c_void_p * sizes[table]).in_dll(lib, f"{table}_opcodes")


def address(function: Any) -> int | None:
    return ctypes.cast(function, ctypes.c_void_p).value


@cache
def _low_memory() -> int:
    """The address of memory that lies below the libraries if it can, or 0 if there is none.

    Its last page can't be written, so a story that prints for ever crashes there.
    """
    libc = ctypes.CDLL(None)
    libc.mmap.restype = ctypes.c_ssize_t
    wanted = ctypes.c_void_p((address(libc.mmap) or 0) // 2 // _ROOM * _ROOM)
    flags = mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS
    start: int = libc.mmap(wanted, ctypes.c_size_t(_ROOM), 0, flags, -1, ctypes.c_long(0))
    usable, access = ctypes.c_size_t(_ROOM - mmap.PAGESIZE), mmap.PROT_READ | mmap.PROT_WRITE
    if start == -1 or libc.mprotect(ctypes.c_void_p(start), usable, access) != 0:
        return 0
    return start
