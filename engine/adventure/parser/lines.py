"""Splits a line into its commands, and drops the words of courtesy around them."""

import re
from collections.abc import Callable

from engine.adventure.language.grammar import MARKS
from engine.words import fold

_BREAK = re.compile(
    r"(?P<stop>\s*[.;!]+\s+(?:(?:and|then)\s+)*|;|(?<=[a-z])\.(?=[a-z])|,?\s+(?:and\s+)?then\s+)"
    r"|\s*,\s*(?:and\s+)?|\s+and\s+",
    re.IGNORECASE,
)
_OPENING = re.compile(
    r"(?:(?:please|kindly|now|then|and|just|next|first|finally|ok|okay|let's|let us|let me"
    r"|try(?: to| and)?|(?:can|could|may) i|i(?:'d| would) like to|i (?:want|need|wish|try) to"
    r"|i(?:'ll| will| must| shall)?|go and|\w{3,}ly),? +)"
)
_CLOSING = re.compile(r",? +(?:please|now|again|too|carefully|closely|quickly|slowly|gently)$")
_PURPOSE = re.compile(r"use (.+?) to (\w+) (.+)")
_LONGEST_NAME = 8


def first_command(
    line: str, starts_command: Callable[[str], bool], is_name: Callable[[str], bool]
) -> tuple[str, str]:
    """The first command and the rest. A comma or "and" divides only before a verb."""
    for gap in _BREAK.finditer(line):
        left, right = line[: gap.start()], line[gap.end() :]
        if not left.strip() or not right.strip(MARKS + " ") or _OPENING.fullmatch(fold(left) + " "):
            continue
        if (gap["stop"] or starts_command(right)) and not _in_a_name(left, gap[0], right, is_name):
            return left, right
    return line, ""


def _in_a_name(left: str, gap: str, right: str, is_name: Callable[[str], bool]) -> bool:
    """Whether the gap between `left` and `right` falls inside a name, as in "salt and pepper"."""
    before, after = left.split()[-_LONGEST_NAME:], right.split()[:_LONGEST_NAME]
    return any(
        is_name(fold(" ".join(before[start:]) + gap + " ".join(after[:end])).rstrip(MARKS))
        for start in range(len(before))
        for end in range(1, len(after) + 1)
    )


def plain(text: str, is_verb: Callable[[str], bool], is_name: Callable[[str], bool]) -> str:
    """Fold the text and strip it down to the command, without "please" and the like."""
    text = fold(text).removeprefix(">").strip()
    while (opening := _OPENING.match(text)) and (
        text.startswith(("i ", "go and ")) or not is_verb(text.partition(" ")[0])
    ):
        text = text[opening.end() :]
    text = re.sub(r"^(?:keep|continue) (?:on )?(?:going|walking|climbing) ", "go ", text)
    trimmed = text.rstrip(MARKS)
    if (closing := _CLOSING.search(trimmed)) and not trimmed.startswith("do "):
        text = text if is_name(trimmed.partition(" ")[2]) else trimmed[: closing.start()]
    if (purpose := _PURPOSE.fullmatch(text.rstrip(MARKS))) and is_verb(purpose[2]):
        return f"{purpose[2]} {purpose[3]} with {purpose[1]}"
    return text
