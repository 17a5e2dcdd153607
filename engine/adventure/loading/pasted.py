"""Cleans up a world that was pasted from a chat or a web page. Every line keeps its number."""

import re
from dataclasses import dataclass
from itertools import pairwise

from engine.adventure.loading.spec import WorldSpec

_ODD = "\xa0\u2000-\u200a\u202f\u205f\u3000"
_ODD_SPACE = re.compile(f"[{_ODD}]")
_GAP = f"[ {_ODD}]"
# Between the words of a text, a no-break space is the author's own.
_LAYOUT = re.compile(
    rf"(?:^|(?<=[:,\[{{-])){_GAP}+|(?<!{_GAP}){_GAP}++(?=$|[#\]}}])|(?<=\"){_GAP}++(?=:)",
    re.MULTILINE,
)
_UNSEEN = re.compile("^[\u200b\ufeff]+", re.MULTILINE)
_FENCE = re.compile(r"^([ \t]*+)(?:`{3,}+|~{3,}+)[^`\n]*+$", re.MULTILINE)
_ANY_KEY = re.compile(r"^([ \t]*+)[\w-]++:", re.MULTILINE)
_WORLD_KEY = re.compile(
    rf"^[ \t]*+(?:\{{[^\n]*?)?[\"']?(?:{'|'.join(WorldSpec.model_fields)})[\"']? ?:",
    re.MULTILINE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Block:
    """A stretch of the pasted text, and the line on which it starts."""

    line: int
    text: str

    def in_place(self) -> str:
        """The text after enough blank lines to keep its line numbers."""
        return "\n" * (self.line - 1) + self.text


def plain_spaces(text: str) -> str:
    """Replace unusual spaces with ordinary ones wherever they are part of the layout."""
    if text.isascii():
        return text
    return _LAYOUT.sub(lambda gap: _ODD_SPACE.sub(" ", gap[0]), _UNSEEN.sub("", text))


def world_blocks(text: str) -> list[Block]:
    """Find the code blocks that hold a world. A text with no code fences is one block."""
    fences = list(_FENCE.finditer(text))
    if fences and (key := _ANY_KEY.search(text)):
        # A fence that is indented under a key is only a line of that key's text.
        fences = [
            fence for fence in fences if fence.start() < key.start() or len(fence[1]) <= len(key[1])
        ]
    if not fences:
        return [Block(1, text)]
    if len(fences) % 2:  # The closing fence may end the world's last line.
        text = re.sub(r"(?<=[^\s`])```\s*+\Z", "", text)
    pieces, line = [], 1
    edges = [(0, 0), *(fence.span() for fence in fences), (len(text), len(text))]
    for (_, start), (end, _) in pairwise(edges):
        pieces.append(Block(line, text[start:end]))
        line += text.count("\n", start, end)
    fenced = [piece for piece in pieces[1::2] if _WORLD_KEY.search(piece.text)]
    outside = [piece for piece in pieces[::2] if _WORLD_KEY.search(piece.text)]
    # A selection that began inside the block has only the closing fence.
    return fenced or outside or [pieces[1]]
