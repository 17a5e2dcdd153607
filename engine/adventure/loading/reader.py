"""Reads JSON or YAML, as people save them, into a tree of text, lists and mappings.

Every scalar stays text, so that a room called `No` or `101` keeps its name; the format decides
later what is a number. Mappings keep duplicate keys and line numbers for the loader to report.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NoReturn, Union

import yaml

from engine.adventure.loading.advice import json_mistake, lost_indentation, yaml_mistake
from engine.adventure.loading.entries import YAML_LOADER
from engine.adventure.loading.mending import MAY_BE_MISREAD, mended
from engine.adventure.loading.pasted import plain_spaces, world_blocks
from engine.adventure.loading.problems import WorldError, WorldProblem
from engine.adventure.loading.surroundings import without_margin, without_talk
from engine.errors import BadInput
from engine.text import decode
from engine.words import clip, fold, listing

MAX_BYTES = 20_000_000
MAX_DEPTH = 32
MAX_VALUES = 1_000_000


@dataclass(slots=True)
class Mapping:
    """A mapping as it was written, with its duplicate keys and line numbers."""

    entries: list[tuple[str, "Tree", int]] = field(default_factory=list)
    """Key, value and the key's line."""


class YamlList(list["Tree"]):
    """A list, with what only its YAML can tell of how it was written."""

    def __init__(self, *, in_brackets: bool) -> None:
        self.in_brackets = in_brackets
        self.unquoted: dict[int, int] = {}
        """The line of each text that has no quotes, by its index."""


Tree = Union[str, None, list["Tree"], Mapping]  # noqa: UP007 - `|` can't take a forward reference

_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_COMMENTS = re.compile(rf"({_STRING})|//[^\n]*|#[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_TRAILING_COMMAS = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])")
_KEYS = re.compile(rf"{_STRING}(\s*+:)?")
_JSON_START = re.compile(r'\s*+(\[|\{\s*+")')
_UNREADABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")
_DOCUMENTS = {
    b"%PDF-": "a PDF file",
    b"{\\rtf": "an RTF (rich text) file",
    b"PK\x03\x04": "a Word document or another ZIP file",
    b"\xd0\xcf\x11\xe0": "an Office document",
}


def read(data: bytes, file: str) -> Tree:
    """Parse a file's bytes as JSON or YAML. Raises WorldError."""
    return _Reader(file).read(data)


def read_stored(value: object, file: str) -> Tree:
    """Parse a world that a save holds as JSON.

    The limit on values is higher than for a file, because a stored world is spelt in full.
    """
    return _Reader(file, MAX_VALUES * 10).stored(value)


def source(data: bytes, file: str) -> str:
    """Decode the file to the text that its author sees. Raises WorldError if it isn't text."""
    return _Reader(file).source(data)


def strict_json(text: str) -> str:
    """The text with spaces in place of the comments and trailing commas that JSON forbids."""
    return _TRAILING_COMMAS.sub(_blank, _COMMENTS.sub(_blank, text))


def plain(tree: Tree) -> Any:
    """Convert a tree to dicts and lists with folded keys, for a file of settings."""
    if not isinstance(tree, Mapping):
        return [plain(entry) for entry in tree] if isinstance(tree, list) else tree
    fields = {}
    for key, value, line in tree.entries:
        if fold(key) in fields:
            raise BadInput(f'Line {line}: "{key}" is written twice. Remove one.')
        fields[fold(key)] = plain(value)
    return fields


class _Reader:
    """Parses one file, and refuses it if it is too large or too deep."""

    def __init__(self, file: str, most_values: int = MAX_VALUES) -> None:
        self._file, self._most_values = file, most_values
        self._values = 0
        self._characters = 0
        self._lines: list[str] = []
        self._cut_at_commas: list[WorldProblem] = []

    def source(self, data: bytes) -> str:
        if len(data) > MAX_BYTES:
            self._refuse(f"The file is over {MAX_BYTES // 10**6} MB.", "Make it smaller.")
        for signature, kind in _DOCUMENTS.items():
            if data.lstrip().startswith(signature):
                advice = "Open it and copy the world's text, or save it as plain text."
                self._refuse(f"This is {kind}, not plain text.", advice)
        try:
            text = decode(data)
        except UnicodeDecodeError:
            self._refuse("This is not a text file.", "Save it as JSON or YAML in UTF-8.")
        self._check_characters(text)
        if not text.strip():
            self._refuse("The file is empty.", "Check that it was saved.")
        return text

    def read(self, data: bytes) -> Tree:
        block, *others = world_blocks(plain_spaces(without_margin(self.source(data))))
        if others:
            lines = listing([str(found.line) for found in (block, *others[:4])])
            cause = f"Several code blocks hold a world or a part of one, from lines {lines}."
            self._refuse(cause, "Keep one world, in one block.", others[0].line)
        text = without_talk(without_margin(block.in_place()))
        bare = strict_json(text)
        if not bare.lstrip().startswith(("{", "[")):
            return self._yaml(text)
        try:
            return self._json(bare)
        except json.JSONDecodeError as error:
            name = self._file.lower()
            meant_json = name.endswith(".json") or _JSON_START.match(bare)
            if name.endswith((".yaml", ".yml")) or not meant_json:
                return self._yaml(text)
            if "“" in text and '"' not in text:  # A word processor has changed every quote.
                with suppress(json.JSONDecodeError):
                    return self._json(strict_json(mended(text)))
            cause, suggestion, line = json_mistake(error)
            self._refuse(f"This is not valid JSON. {cause}", suggestion, line)

    def stored(self, value: object) -> Tree:
        return self._json(json.dumps(value))

    def _refuse(self, cause: str, suggestion: str, line: int | None = None) -> NoReturn:
        raise WorldError([WorldProblem(self._file, cause, suggestion, line=line)])

    def _check_characters(self, text: str, line: int = 1) -> None:
        if found := _UNREADABLE.search(text):
            self._refuse(
                f"The character U+{ord(found[0]):04X} is not text.",
                "Remove it, or save it as JSON or YAML in UTF-8.",
                line + text.count("\n", 0, found.start()),
            )

    def _count(self, depth: int, values: int = 1, characters: int = 0) -> None:
        """Add to the running totals, and refuse the file if it passes a limit."""
        self._values += values
        self._characters += characters
        if depth > MAX_DEPTH:
            self._refuse(f"It nests deeper than {MAX_DEPTH} levels.", "Check its brackets.")
        if self._values > self._most_values or self._characters > MAX_BYTES:
            self._refuse(
                f"It holds over {self._most_values:,} values or {MAX_BYTES // 10**6} MB of text, "
                "counting each use of a YAML alias.",
                "Make it smaller.",
            )

    def _json(self, text: str) -> Tree:
        try:
            value = json.loads(
                text, object_pairs_hook=tuple, parse_int=str, parse_float=str, parse_constant=str
            )
        except RecursionError:
            self._count(MAX_DEPTH + 1)
        return self._from_json(value, _key_lines(text), 1, 0)

    def _from_json(self, value: object, lines: Iterator[int], line: int, depth: int) -> Tree:
        self._count(depth)
        if isinstance(value, tuple):
            mapping = Mapping()
            for key, inner in value:
                line = next(lines)
                self._check_characters(key, line)
                mapping.entries.append((key, self._from_json(inner, lines, line, depth + 1), line))
            return mapping
        if isinstance(value, list):
            return [self._from_json(inner, lines, line, depth + 1) for inner in value]
        if isinstance(value, str):
            self._check_characters(value, line)
            return value
        return None if value is None else json.dumps(value)

    def _yaml(self, text: str) -> Tree:
        """Parse the text as it is written if that is sound, or else with its slips mended."""
        if mistake := lost_indentation(text):
            self._refuse(*mistake)
        if not MAY_BE_MISREAD.search(text):
            with suppress(yaml.YAMLError):
                return self._yaml_as_written(text)
        better = mended(text)
        try:
            return self._yaml_as_written(better)
        except yaml.YAMLError as error:
            with suppress(yaml.YAMLError):  # Mending goes by layout, and may spoil a rare form.
                return self._yaml_as_written(text)
            cause, suggestion, line = yaml_mistake(better, error)
            self._refuse(f"This is not valid YAML. {cause}", suggestion, line)

    def _yaml_as_written(self, text: str) -> Tree:
        self._lines, self._cut_at_commas = text.splitlines(), []
        self._values = self._characters = 0
        # Events, not `yaml.load`: it would expand aliases before they can be counted.
        events = yaml.parse(text, YAML_LOADER)
        documents: list[Tree] = []
        for event in events:
            if isinstance(event, yaml.NodeEvent):
                documents.append(self._from_yaml(event, events, {}, 0))
        if self._cut_at_commas:
            raise WorldError(self._cut_at_commas)
        documents = [document for document in documents if document is not None]
        if len(documents) > 1:
            self._refuse("The file holds several YAML documents.", "Remove the --- between them.")
        return documents[0] if documents else None

    def _from_yaml(
        self,
        event: yaml.Event,
        events: Iterator[yaml.Event],
        anchors: dict[str | None, tuple[Tree, int, int]],
        depth: int,
    ) -> Tree:
        assert isinstance(event, yaml.NodeEvent)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                cause = f"The alias *{event.anchor} has no finished anchor before it."
                self._refuse(cause, "Put quotes around text that starts with *.", _line(event))
            known, values, characters = anchors[event.anchor]
            self._count(depth, values, characters)
            return known
        values, characters = self._values, self._characters
        self._count(depth)
        tree: Tree
        if isinstance(event, yaml.ScalarEvent):
            self._count(depth, 0, len(event.value))
            self._check_characters(event.value, _line(event))
            is_null = not event.style and event.value in ("", "~", "null")
            tree = None if is_null else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            tree = YamlList(in_brackets=bool(event.flow_style))
            while not isinstance(inner := next(events), yaml.SequenceEndEvent):
                if isinstance(inner, yaml.ScalarEvent) and not inner.style:
                    tree.unquoted[len(tree)] = _line(inner)
                tree.append(self._from_yaml(inner, events, anchors, depth + 1))
        else:
            tree, unquoted = Mapping(), ""
            while not isinstance(inner := next(events), yaml.MappingEndEvent):
                key = self._from_yaml(inner, events, anchors, depth + 1)
                if isinstance(inner, yaml.ScalarEvent):
                    key = inner.value
                if not isinstance(key, str):
                    self._refuse("A key must be plain text.", "Put it in quotes.", _line(inner))
                value = self._from_yaml(last := next(events), events, anchors, depth + 1)
                if unquoted and value is None:
                    self._check_comma(unquoted, key, inner)
                plain = isinstance(last, yaml.ScalarEvent) and not last.style
                unquoted = value if plain and isinstance(value, str) else ""
                tree.entries.append((key, value, _line(inner)))
            _merge(tree)
        if event.anchor:
            anchors[event.anchor] = tree, self._values - values, self._characters - characters
        return tree

    def _check_comma(self, before: str, key: str, event: yaml.Event) -> None:
        """Record a problem if `key` is really the rest of the text `before`.

        In braces a comma ends the text, and YAML takes the rest for a key with no colon.
        """
        end = event.end_mark
        if end and not self._lines[end.line][end.column :].lstrip().startswith(":"):
            whole = f"{clip(before, 40)}, {clip(key, 40)}"
            cause = f'Inside braces a comma ends the text, so "{clip(key, 40)}" is cut off.'
            advice = f'Put quotes around the whole text, as in "{whole}", or [ ] around a list.'
            self._cut_at_commas.append(WorldProblem(self._file, cause, advice, line=_line(event)))


def _merge(mapping: Mapping) -> None:
    """Apply YAML's `<<: *other`, under which a mapping's own keys win."""
    for entry in [entry for entry in mapping.entries if entry[0] == "<<"]:
        sources = entry[1] if isinstance(entry[1], list) else [entry[1]]
        others = [source for source in sources if isinstance(source, Mapping)]
        if len(others) == len(sources):
            mapping.entries.remove(entry)
            for other in others:
                own = {key for key, _, _ in mapping.entries}
                mapping.entries += [
                    inherited for inherited in other.entries if inherited[0] not in own
                ]


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1


def _blank(match: re.Match[str]) -> str:
    """Turn a match into spaces, unless it is a string. Lines and columns stay as they were."""
    return match[1] or re.sub(r"[^\n]", " ", match[0])


def _key_lines(text: str) -> Iterator[int]:
    """The line number of each key in a JSON text, in order."""
    line, position = 1, 0
    for match in _KEYS.finditer(text):
        if match[1]:
            line += text.count("\n", position, match.start())
            position = match.start()
            yield line
