"""A world as it comes from a chat or a web page. Every line keeps its number."""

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
    line: int
    text: str

    def in_place(self) -> str:
        return "\n" * (self.line - 1) + self.text


def plain_spaces(text: str) -> str:
    """With ordinary spaces wherever they make the layout."""
    if text.isascii():
        return text
    return _LAYOUT.sub(lambda gap: _ODD_SPACE.sub(" ", gap[0]), _UNSEEN.sub("", text))


def world_blocks(text: str) -> list[Block]:
    """The code blocks that hold a world's keys, less the talk around them; else the whole text."""
    fences = list(_FENCE.finditer(text))
    if fences and (key := _ANY_KEY.search(text)):
        # One that is indented under a key is a line of some text.
        fences = [x for x in fences if x.start() < key.start() or len(x[1]) <= len(key[1])]
    if not fences:
        return [Block(1, text)]
    if len(fences) % 2:  # The closing fence may end the world's last line.
        text = re.sub(r"(?<=[^\s`])```\s*+\Z", "", text)
    pieces, line = [], 1
    edges = [(0, 0), *(fence.span() for fence in fences), (len(text), len(text))]
    for (_, start), (end, _) in pairwise(edges):
        pieces.append(Block(line, text[start:end]))
        line += text.count("\n", start, end)
    fenced, outside = (
        [x for x in pieces[first::2] if _WORLD_KEY.search(x.text)] for first in (1, 0)
    )
    # A selection that began inside the block has only the closing fence.
    return fenced or outside or [pieces[1]]
