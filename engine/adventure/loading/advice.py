"""Finds the mistake behind a YAML or JSON error, which may lie some lines before it."""

import json
import re
from contextlib import suppress

import yaml

from engine.adventure.loading.bad_values import Mistake, lookalike, value_mistake
from engine.adventure.loading.entries import (
    YAML_LOADER,
    YamlEntry,
    entries,
    indentation,
)
from engine.adventure.loading.keys import TEXT_KEYS
from engine.words import clip, listing


def json_mistake(error: json.JSONDecodeError) -> Mistake:
    text, position = error.doc, error.pos
    found, before = text[position : position + 1], text[:position].rstrip()
    line_before = before.count("\n") + 1
    if found and (mistake := lookalike(found, error.lineno)):
        return mistake
    if not found:
        return Mistake("It ends with a bracket still open.", "Add the } or ].", line_before)
    if error.msg.startswith(("Unterminated string", "Invalid control")):
        if found == "\t":
            return Mistake("A text has a tab in it.", "Write a space, or \\t.", error.lineno)
        advice = 'Close it with a straight ", and write a line break as \\n.'
        return Mistake("A text isn't closed on its line.", advice, error.lineno)
    if "escape" in error.msg:
        return Mistake("A backslash starts an escape.", "Write it twice.", error.lineno)
    if "','" in error.msg and found in '"{[':
        return Mistake("A comma is missing.", "Put one after each value but the last.", line_before)
    if error.msg.startswith(("Expecting property", "Expecting value")) and found not in ",:]}":
        advice = "Put double quotes around each key and text."
        return Mistake(f"Column {error.colno} has no double quote.", advice, error.lineno)
    advice = "Look for a missing comma, bracket or straight double quote just before."
    return Mistake(f"{error.msg.removesuffix(' at')}, column {error.colno}.", advice, error.lineno)


def lost_indentation(text: str) -> Mistake | None:
    """The mistake in a world whose every line starts at the margin, as some pages copy it."""
    rooms = re.search(r"^rooms: *+\n++(?=[^\n:#]++:)(?!items|rules|start|goal)", text, re.MULTILINE)
    if not rooms or re.search(r"^[ \t]++\S", text, re.MULTILINE):
        return None
    advice = "Copy the world again with its indentation, or indent what belongs under each key."
    return Mistake("No line is indented.", advice, text.count("\n", 0, rooms.end()) + 1)


def yaml_mistake(text: str, error: yaml.YAMLError) -> Mistake:
    """The first mistake from the last sound line to the one at which YAML gave up."""
    problem = str(getattr(error, "problem", None) or error).splitlines()[0]
    mark = getattr(error, "problem_mark", None)
    lines = text.split("\n")
    stop = min(mark.line + 1, len(lines)) if mark else len(lines)
    if "\t" in lines[stop - 1][: indentation(lines[stop - 1])]:
        return Mistake("The line is indented with a tab.", "Indent it with spaces.", stop)
    since, layout = _last_sound_line(text), _Layout()
    for entry in entries(text):
        if entry.line > stop:
            break
        unkeyed = _no_key(entry, is_first=layout.awaits_value)
        misplaced = layout.add(entry)
        if entry.last_line >= since and (found := unkeyed or misplaced or value_mistake(entry)):
            return found
    advice = "Write each line as `key: value` or `- item`, with quotes around text that has marks."
    return Mistake(f"{problem[0].upper()}{problem[1:]}.", advice, stop)


def _last_sound_line(text: str) -> int:
    """The line of the last key or value, outside any brackets, that YAML read before it failed."""
    line, brackets = 1, 0
    with suppress(yaml.YAMLError):
        for event in yaml.parse(text, YAML_LOADER):
            opens = isinstance(event, yaml.CollectionStartEvent) and bool(event.flow_style)
            if not brackets and event.start_mark and (opens or isinstance(event, yaml.ScalarEvent)):
                line = event.start_mark.line + 1
            brackets += opens
            if brackets and isinstance(event, yaml.CollectionEndEvent):
                brackets -= 1
    return line


class _Layout:
    """Follows the depths at which keys and items stand, to find one that fits none."""

    def __init__(self) -> None:
        self._keys: dict[int, int] = {}
        """The line of the latest key at each depth that is still open."""
        self._items: dict[int, int] = {}
        """The same for the hyphens of lists. A list may stand level with its key."""
        self._previous: YamlEntry | None = None

    @property
    def awaits_value(self) -> bool:
        return self._previous is not None and self._previous.is_open

    def add(self, entry: YamlEntry) -> Mistake | None:
        depth, previous = len(entry.indent), self._previous
        is_inside = previous is None or (previous.is_open and depth >= previous.key_column)
        mistake = None if is_inside else self._misfit(entry, depth)
        self._keys = {at: line for at, line in self._keys.items() if at <= depth}
        self._items = {at: line for at, line in self._items.items() if at < depth}
        if entry.hyphens:
            self._items[depth] = entry.line
        if entry.key:
            self._keys[entry.key_column] = entry.line
        self._previous = entry
        return mistake

    def _misfit(self, entry: YamlEntry, depth: int) -> Mistake | None:
        name = clip(entry.key or entry.value, 40)
        key, item = self._keys.get(depth), self._items.get(depth)
        if not key and not item:
            depths = sorted((self._keys | self._items).items())[-3:]
            others = listing([f"line {line} has {at}" for at, line in depths])
            cause = f'The indentation of "{name}" fits no line above it.'
            advice = f"It has {depth} spaces, and {others}. Line up what belongs together."
            return Mistake(cause, advice, entry.line)
        if entry.hyphens and not item:
            cause = f'"{name}" starts with a hyphen, and stands level with the key on line {key}.'
            return Mistake(cause, "Remove the hyphen, or mend the indentation.", entry.line)
        if not entry.hyphens and not key:
            cause = f'"{name}" has no hyphen, and stands level with the one on line {item}.'
            advice = "Add a hyphen for a new item, or indent it further to carry on the last."
            return Mistake(cause, advice, entry.line)
        return None


def _no_key(entry: YamlEntry, *, is_first: bool) -> Mistake | None:
    """A line that is neither a key, nor an item, nor a text that `is_first` under its key."""
    if entry.key or entry.hyphens or entry.value.startswith(("{", "[", '"', "'")):
        return None
    if entry.under in TEXT_KEYS and is_first:
        return None
    first = entry.value.partition("\n")[0].strip()
    shown = f'"{clip(first, 40)}"'
    if re.match(r"\d+(?:[.:|)]?\s|$)", first):
        advice = "Remove the line numbers, and start each item of a list with a hyphen."
        return Mistake(f"{shown} starts with a number.", advice, entry.line)
    if re.match(r"[^\s:][^:]*:[^\s/]", first):
        return Mistake(f"{shown} has no space after its colon.", "Add one.", entry.line)
    if first.startswith(("//", "/*", ";", "<!--")):
        return Mistake(f"{shown} is not a YAML comment.", "Start it with #.", entry.line)
    if first[0] in "–—―":
        return Mistake(f"{shown} starts with a dash, not a hyphen.", "Type -.", entry.line)
    advice = (
        "Write `key: value`. If it carries on the text above, indent it further. "
        "If it is no part of the world, remove it."
    )
    return Mistake(f"{shown} has no key with a colon.", advice, entry.line)
