"""Lines from a pipe or a redirected file, each given as soon as it has come."""

import codecs
import re
from collections.abc import Iterator
from os import read

from engine.text import encoding_of

_CHUNK = 1 << 20
_LINE_END = re.compile(r"\r\n?|\n")


def piped_lines(descriptor: int) -> Iterator[str]:
    """Read lines in any encoding that a file may have, and with any line ends.

    It never reads ahead of a whole line, since the writer may be waiting for the reply.
    """
    unfinished, after_return = "", False
    for text in filter(None, _decoded(descriptor)):
        # A CR LF may be cut in two, and an empty line is a move in a story.
        fresh = text.removeprefix("\n") if after_return else text
        after_return = text.endswith("\r")
        *lines, unfinished = _LINE_END.split(unfinished + fresh)
        yield from lines
    if unfinished.strip("\x1a\0"):
        yield unfinished


def _decoded(descriptor: int) -> Iterator[str]:
    """The text as it comes. Its encoding is open until there is more than plain ASCII."""
    data = b""
    while chunk := read(descriptor, _CHUNK):
        data += chunk
        if b"\n" not in chunk and b"\r" not in chunk:
            continue
        if not data.isascii() or b"\0" in data:
            break
        yield data.decode()
        data = b""
    decoder = codecs.getincrementaldecoder(encoding_of(data))(errors="replace")
    yield decoder.decode(data)
    while chunk := read(descriptor, _CHUNK):
        yield decoder.decode(chunk)
    yield decoder.decode(b"", final=True)
