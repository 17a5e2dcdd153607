"""Finding the heading that a game prints on entering a room."""

import re
from collections.abc import Container
from dataclasses import dataclass
from functools import lru_cache

from agent.priors import GRAMMAR, PHRASES

NOWHERE = "Somewhere"
DARKNESS = "Darkness"
_BANNER = re.compile(r"\b(?:release \d|serial number|copyright|version \d|inform v)|\(c\)", re.I)
_POSTURE = re.compile(
    r"\s*\((?:on|in|inside|sitting|standing|lying|as|you)\b[^)]*\)|, (?:on|in) (?:the|a"
    r"|your) [a-z ]+$"
)
_CLOCK = re.compile(r"\d[:.]\d\d|\d ?[ap]\.?m\b|^\W*(?:(?:day|turn|score|time) )?[\d\W]*$", re.I)
_FRAMED = re.compile(r"[<=-]{2,} .* [>=-]{2,}")
_SCENE = re.compile(
    r"(?:You|I)(?:'re|'m| are| am)(?: now| \w+ing)? (?:in|at|on|inside)\b"
    r"|(?:You|I) can (?:also )?see "
)
_SENTENCE = re.compile(
    r"\b(?:reads|says)\b|^(?:You|I|It|Please|What|Which|Press|Type|Would|Do|There)\b|  |: "
)


@dataclass(frozen=True)
class Heading:
    """A room's title, and the text under it."""

    title: str
    body: str
    """All that follows it."""
    attached: bool = True
    """Whether the body follows the title with no blank line between."""


@lru_cache(maxsize=256)
def is_dark(text: str) -> bool:
    return bool(PHRASES["replies"]["dark"].search(text.lower()))


def find_heading(text: str, known: Container[str], *, expected: bool) -> Heading | None:
    """Find the last room heading in a text.

    `known` are the titles seen before. `expected` means that the command was one that shows a room,
    so less proof is needed.
    """
    lines = text.split("\n")
    for index in reversed(range(len(lines))):
        if 2 < len(lines[index].strip()) <= 70:
            if _BANNER.search(lines[index]):
                return None
            if heading := _heading_at(lines, index, known, expected=expected):
                return None if _BANNER.search(heading.body[:200]) else heading
    return None


def first_heading(look: str, known: Container[str]) -> Heading | None:
    """Find the heading at the top of an answer to `look`, whatever else happens in that turn."""
    lines = look.split("\n")
    for index in range(min(3, len(lines))):
        heading = _heading_at(lines, index, known, expected=True)
        if heading and not _BANNER.search(f"{heading.title} {heading.body[:200]}"):
            return heading
    return None


def has_banner(text: str) -> bool:
    return bool(_BANNER.search(text))


def is_title(line: str) -> bool:
    """Whether a line is shaped like a room's title, and not like a sentence or a time of day."""
    shaped = 2 < len(line) <= 70 and (line[0].isupper() or line[0].isdigit())
    ends_well = line.rstrip('"')[-1:] not in ".!?:;,]*"
    return shaped and ends_well and not (_SENTENCE.search(line) or _CLOCK.search(line))


def bare_title(line: str) -> str:
    return _POSTURE.sub("", line.strip("<>-= "))


def _heading_at(
    lines: list[str], index: int, known: Container[str], *, expected: bool
) -> Heading | None:
    line = lines[index][:140]
    title, framed = bare_title(line), bool(_FRAMED.fullmatch(line.strip()))
    if line.startswith("  ") or not title:
        return None
    if title not in known and not is_title(title.capitalize() if framed else title):
        return None
    body = "\n".join(lines[index + 1 :]).strip()
    if not body and any(title in line for line in lines[:index]):
        return None  # A status line that repeats the heading.
    if title not in known and body[:1].islower() and lines[index + 1].strip() and len(line) > 40:
        return None  # A sentence that the story has broken across lines.
    words = [word for word in title.split() if word not in GRAMMAR["small"]]
    capitals = all(not word[0].islower() for word in words)
    apart = index == 0 or not lines[index - 1].strip() or lines[index - 1].endswith(")")
    described = len(body.partition("\n")[0]) > 25
    attached = bool(body and lines[index + 1].strip())
    likely = (
        (expected and (capitals or described))
        or (capitals and described and apart)
        or (described and attached and len(words) < 5)
        or framed
        or bool(_SCENE.match(body))
    )
    clause = not capitals and re.search(r", (?:the|an?) .* (?:your?|the) ", title)
    if title in known or (len(words) <= 7 and likely and not clause):
        return Heading(title, body, attached)
    return None
