"""Removes the talk and the margin that were copied with a world. Every line keeps its number."""

import re
from itertools import pairwise

from engine.adventure.loading.entries import indentation
from engine.adventure.loading.keys import KEYS, TOP_KEYS, standard

_NUMBER = re.compile(r"\s*+(\d{1,6})(?:[.:)]| ?[|│])?(?=\s|$)")
_QUOTING = re.compile(r"[>+](?: |$)")
_LABEL = re.compile(r"(?:(?:ya?ml|json|copy|code|edit|download)\s*+)+", re.IGNORECASE)
_KEY = re.compile(r"\s*+(?:- )?[\"'“]?([\w$<][\w <-]{0,30}?)[\"'”]? ?[:：]")
_REMARKS = ("note", "notes", "tip", "hint", "ps", "sure", "solution", "walkthrough", "explanation")


def without_margin(text: str) -> str:
    """Remove line numbers, or the > of a quoted message, if every line starts with them."""
    if not _NUMBER.match(text) and not _QUOTING.match(text.lstrip()):
        return text
    lines = text.split("\n")
    filled = [line for line in lines if line.strip()]
    if len(filled) < 2:
        return text
    if all(map(_QUOTING.match, filled)):
        return "\n".join(line[2:] for line in lines)
    numbers = [number for line in filled if (number := _NUMBER.match(line))]
    if len(numbers) < len(filled) or any(int(a[1]) >= int(b[1]) for a, b in pairwise(numbers)):
        return text
    # Numbers may be padded on the right, so that the text starts in one column.
    gap = indentation(filled[0][numbers[0].end() :])
    column, widest = numbers[0].end() + gap, max(number.end() for number in numbers)
    if gap > 1 and widest < column and not all(_has_gap(number, gap) for number in numbers):
        return "\n".join(line[column:] for line in lines)
    return "\n".join(
        line[number.end() + gap :] if (number := _NUMBER.match(line)) else line for line in lines
    )


def _has_gap(number: re.Match[str], gap: int) -> bool:
    return not number.string[number.end() : number.end() + gap].strip()


def without_talk(text: str) -> str:
    """Blank the sentences and the labels of buttons before and after a world.

    Whatever could be a part of the world is left, for the loader to report.
    """
    lines = text.split("\n")
    start = _start(lines)
    if start is None:
        return text
    talk = [index for index in range(start) if _is_talk(lines, index)]
    if talk and not any(map(_has_own_key, lines[: talk[-1]])):
        lines[: talk[-1] + 1] = [""] * (talk[-1] + 1)
    end = _end(lines, start)
    if talk or not _may_be_more_text(lines[start:end]):
        lines[end:] = [""] * (len(lines) - end)
    _align_first(lines, start)
    return "\n".join(lines)


def _key(line: str) -> str:
    key = _KEY.match(line)
    return key[1] if key else ""


def _has_own_key(line: str) -> bool:
    """Whether a line starts with a key of the format. In talk, "Goal:" has a capital."""
    return _key(line).islower() and standard(_key(line)) in KEYS


def _start(lines: list[str]) -> int | None:
    """The index of the world's first line, if any line looks like one."""
    start = None
    for index, line in enumerate(lines):
        if _LABEL.fullmatch(line):
            start = None
        elif line.startswith(("{", "[")) and not line[1:2].isupper():
            return index if start is None else start
        elif standard(_key(line)) in TOP_KEYS:
            start = index if start is None else start
            if _has_own_key(line):
                break
    return start


def _is_talk(lines: list[str], index: int) -> bool:
    """Whether a line is plainly no part of a world."""
    line = lines[index]
    if _LABEL.fullmatch(line.strip()):
        return True
    if not line.strip() or line.startswith((*" \t#{}[]/%\"'", "-", "...", "*/")):
        return False
    key, first_word = _key(line), re.split(r"\W", line)[0]
    if first_word in KEYS or first_word == "":
        return first_word == "" and not key
    if line.rstrip().endswith(":"):
        below = next((other for other in lines[index + 1 : index + 5] if other.strip()), "")
        is_heading = standard(key) in TOP_KEYS or key.islower()
        return not is_heading and (not indentation(below) or standard(_key(below)) == "start")
    if re.search(r"[:：] *+[\[{]", line):
        return False
    return not key or len(key.split()) > 2 or (key.lower() in _REMARKS and not key.islower())


def _end(lines: list[str], start: int) -> int:
    """The index at which talk follows the world, after a blank line or its closing bracket."""
    end = len(lines)
    for index in range(len(lines) - 1, start, -1):
        line, above = lines[index], lines[index - 1].rstrip()
        if _has_own_key(line) or line.startswith(("}", "]")):
            break
        is_apart = above in ("", "}", "---") or (above.startswith("{") and above.endswith("}"))
        if _is_talk(lines, index) and (is_apart or _LABEL.fullmatch(line)):
            end = index
    return end


def _may_be_more_text(world: list[str]) -> bool:
    """Whether the world ends in a long text, so that what follows may be another paragraph."""
    last = next((line for line in reversed(world) if _has_own_key(line)), "")
    return bool(re.search(r": *+(?:[|>][-+]?|\"[^\"]*+|'[^']*+) *+$", last))


def _align_first(lines: list[str], start: int) -> None:
    """Line up the first key with the second. A selection often begins after the first's indent."""
    first = lines[start]
    rest = (line for line in lines[start + 1 :] if line.strip() and line.lstrip()[0] != "#")
    second = next(rest, "")
    value = re.split("[:：]", first, maxsplit=1)[-1].strip()
    is_whole = value[:1].isalnum() and not any(line.strip() for line in lines[:start])
    if is_whole and _has_own_key(second) and standard(_key(second)) in TOP_KEYS:
        depth = indentation(second)
        if depth != indentation(first) and all(indentation(line) >= depth for line in rest):
            lines[start] = second[:depth] + first.lstrip()
