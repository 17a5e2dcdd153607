"""Splits a line into its commands."""

import re
from collections.abc import Callable

from engine.adventure.language.grammar import MARKS
from engine.adventure.parser.padding import OPENING
from engine.words import fold

_BREAK = re.compile(
    r"(?P<stop>\s*[.;!]+\s+(?:(?:and|then)\s+)*|;|(?<=[a-z])\.(?=[a-z])|,?\s+(?:and\s+)?then\s+)"
    r"|\s*,\s*(?:and\s+)?|\s+and\s+",
    re.IGNORECASE,
)
_FIRST = r"(?:after|once) (?:i|we|you) (?P<first>[^,.;]+)"
_OUT_OF_ORDER = (
    re.compile(rf"{_FIRST}, (?:then )?(?P<second>.+)", re.IGNORECASE),
    re.compile(rf"(?P<second>[^.;]+?),? {_FIRST}\.?", re.IGNORECASE),
    re.compile(r"(?P<second>[^.;]+?),? but first,? (?P<first>[^.;]+)\.?", re.IGNORECASE),
)
_AFTER_DOING = re.compile(r"\bafter (?=\w{2,}ing )", re.IGNORECASE)
_LONGEST_NAME = 8


def in_order(line: str, starts_command: Callable[[str], bool]) -> str:
    """Put "after I open the box, ring the bell" as a chain. Any other line stays as it is."""
    with_subject = _AFTER_DOING.sub("after I try ", line)
    for pattern in _OUT_OF_ORDER:
        found = pattern.fullmatch(with_subject)
        if found and starts_command(found["first"]) and starts_command(found["second"]):
            return f"{found['first']}. {found['second']}"
    return line


def first_command(
    line: str, starts_command: Callable[[str], bool], is_name: Callable[[str], bool]
) -> tuple[str, str]:
    """The first command and the rest. A comma or "and" divides only before a verb."""
    for gap in _BREAK.finditer(line):
        left, right = line[: gap.start()], line[gap.end() :]
        if not left.strip() or not right.strip(MARKS + " ") or OPENING.fullmatch(fold(left) + " "):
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
