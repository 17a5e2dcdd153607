"""The mistakes in one YAML value: its quotes, its brackets and the marks in its text."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from engine.adventure.loading.entries import (
    QUOTED,
    YamlEntry,
    indentation,
    parses,
    starts_entry,
)
from engine.words import clip

_QUOTE_IT = "Put double quotes around the whole text."
_PAIRS = {"{": "}", "[": "]"}
_IN_BRACKETS = re.compile(
    rf"(?<=[\[{{,:])\s*+(?:{QUOTED}|(?P<unclosed>[\"'])|(?P<sign>[*@%`|>]))"
    r"|(?P<comment>(?<=\s)#.*)|(?P<mark>[\[\]{},]|:(?=\s))"
)
_LOOKALIKES = {
    "“”„‘’": ("a curly quote", '"'),
    "：": ("a full-width colon", ":"),
    "，": ("a full-width comma", ","),
    "｛｝［］【】": ("a full-width bracket", "{ } or [ ]"),
}


class Mistake(NamedTuple):
    cause: str
    suggestion: str
    line: int | None


def value_mistake(entry: YamlEntry) -> Mistake | None:
    """What is wrong with an entry by itself, if anything."""
    if entry.key[:1] in tuple("@%`*!&|>"):
        return Mistake(f"The key starts with {entry.key[0]}.", "Put it in quotes.", entry.line)
    if entry.is_open or parses(entry.value):
        return None
    entry = replace(entry, value=(value := re.sub(r"^&[\w-]++ ++(?=\S)", "", entry.value)))
    if value.startswith(("{", "[")):
        return _in_brackets(entry)
    if value.startswith(('"', "'")):
        return _in_quotes(entry)
    first = value.partition("\n")[0]
    if re.match(r"[|>][-+\d]*\s*(#.*)?$", first):
        return _in_block(entry)
    if value[0] in "|>":
        advice = "Start the text on the next line, indented, or put double quotes around it."
        return Mistake(f"Text follows {value[0]} on the same line.", advice, entry.line)
    if value.startswith("- "):
        advice = "Start a list on the next line, or put double quotes around a text."
        return Mistake("A hyphen follows the key on the same line.", advice, entry.line)
    if re.search(r":(\s|$)", first):
        advice = "Start each key on a line of its own, or put double quotes around a text."
        return Mistake("The line has a second colon.", advice, entry.line)
    if value[0] in "*&!@%`,?]}":
        return Mistake(f"The text starts with {value[0]}.", _QUOTE_IT, entry.line)
    return _too_deep(entry, 1)


def _later_lines(entry: YamlEntry, skipped: int) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(entry.value.split("\n")[skipped:], start=entry.line + skipped):
        if line.strip() and not line.lstrip().startswith("#"):
            yield number, line


def _too_deep(entry: YamlEntry, skipped: int) -> Mistake | None:
    """The line to blame, among those that are indented under a finished value."""
    later = list(_later_lines(entry, skipped))
    keyed = [found for found in later if starts_entry(found[1]) or ": " in found[1]]
    if not later:
        return None
    number, line = (keyed or later)[0]
    cause = f'The indentation puts "{clip(line, 40)}" under line {entry.line}, which has its value.'
    advice = f"Line it up with the keys beside it, or end line {entry.line} at its colon."
    return Mistake(cause, advice, number)


def _in_block(entry: YamlEntry) -> Mistake | None:
    later = list(_later_lines(entry, 1))
    for number, line in later:
        if indentation(line) < indentation(later[0][1]):
            cause = f"It has less indentation than the text that starts on line {later[0][0]}."
            advice = f"Line it up with that text, or with the key on line {entry.line}."
            return Mistake(cause, advice, number)
    return None


def _in_quotes(entry: YamlEntry) -> Mistake | None:
    value, quote = entry.value, entry.value[0]
    closed = re.match(QUOTED, value)
    if not closed:
        advice = f"Close it with a straight {quote}, and indent any further lines of the text."
        if quote == "'":
            advice += " If it is an apostrophe, put double quotes around the whole text."
        return Mistake(f"The quote {quote} is never closed.", advice, entry.line)
    if not parses(closed[0]):
        advice = "Write it twice, or use single quotes."
        return Mistake("Inside double quotes a backslash starts an escape.", advice, entry.line)
    lines = closed[0].count("\n")
    rest = value[closed.end() :].partition("\n")[0].strip()
    if not rest or rest.startswith("#"):
        return _too_deep(entry, lines + 1)
    if rest == ",":
        return Mistake("A comma follows the closing quote.", "Remove it.", entry.line + lines)
    cause = f'A quote ends the text early, before "{clip(rest, 30)}".'
    advice = 'Write \\" for a quote inside the text, or put single quotes around it all.'
    return Mistake(cause, advice if quote == '"' else _QUOTE_IT, entry.line + lines)


def _in_brackets(entry: YamlEntry) -> Mistake | None:
    value = entry.value
    opened: list[re.Match[str]] = []
    previous, previous_end, comment = "", 0, None

    def line(match: re.Match[str]) -> int:
        return entry.line + value.count("\n", 0, match.end())

    for match in _IN_BRACKETS.finditer(value):
        mark, between = match["mark"], value[previous_end : match.start()].strip()
        previous_end = match.end()
        if match["unclosed"]:
            cause = f"The quote {match['unclosed']} is never closed."
            return Mistake(cause, "Close it with a straight one.", line(match))
        if match["sign"] and not re.match(r"\*[\w-]+\s*[,\]}]", value[match.end() - 1 :][:100]):
            return Mistake(f"A text starts with {match['sign']}.", _QUOTE_IT, line(match))
        if match["comment"] and re.search(r"[\]}]", match[0]):
            comment = match
        if not mark:
            previous = previous if match["comment"] or match["sign"] else '"'
            continue
        if mistake := _misplaced_mark(mark, previous, between):
            return Mistake(*mistake, line(match))
        previous = mark
        if mark in _PAIRS:
            opened.append(match)
        elif mark in "]}":
            if (start := opened.pop())[0] + mark not in ("{}", "[]"):
                cause = f"The bracket {start[0]} is closed by {mark}."
                return Mistake(cause, f"Close it with {_PAIRS[start[0]]}.", line(match))
            if not opened:
                return _after_brackets(entry, match.end())
    if comment:
        cause = "A # starts a comment, which hides the closing bracket."
        return Mistake(cause, "Put double quotes around the text that has it.", line(comment))
    bracket = opened[-1][0]
    cause = f"The bracket {bracket} is never closed."
    advice = f"Add {_PAIRS[bracket]}, or put double quotes around a text that starts with it."
    return lookalike(value.rstrip()[-1], entry.line) or Mistake(cause, advice, line(opened[-1]))


def _misplaced_mark(mark: str, previous: str, between: str) -> tuple[str, str] | None:
    """The cause and a suggestion, if a mark can't follow the one before and the text between."""
    if mark == previous == ":":
        advice = "Put a comma before a new key, or double quotes around a text with a colon."
        return f'Inside brackets, a second colon follows "{clip(between, 40)}".', advice
    if mark in _PAIRS and between and not between.startswith("&"):
        advice = "Put double quotes around the whole text, or a colon after a key."
        return f'Inside brackets, {mark} follows "{clip(between, 40)}".', advice
    if previous in ('"', "]", "}") and (between or mark in _PAIRS):
        advice = 'Put a comma between values, and write \\" for a quote inside a text.'
        return f'Inside brackets, no comma comes before "{clip(between or mark, 40)}".', advice
    if mark == "," and previous in (",", "{", "[") and not between:
        return "A comma has nothing before it.", "Remove it."
    return None


def _after_brackets(entry: YamlEntry, end: int) -> Mistake | None:
    lines = entry.value.count("\n", 0, end)
    rest = entry.value[end:].partition("\n")[0].strip()
    if not rest or rest.startswith("#"):
        return _too_deep(entry, lines + 1)
    cause = f'"{clip(rest, 30)}" follows the closing bracket.'
    advice = "Remove it, or put double quotes around a text that starts with a bracket."
    return Mistake(cause, advice, entry.line + lines)


def lookalike(character: str, line: int) -> Mistake | None:
    """The mistake, if this character only looks like a mark of the syntax."""
    for characters, (name, plain) in _LOOKALIKES.items():
        if character in characters:
            return Mistake(f"{character} is {name}.", f"Type {plain} in its place.", line)
    return None
