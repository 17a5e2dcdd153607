"""Fit a tree from the reader to the declarations in `spec`, forgiving what has one meaning."""

import re
from collections import defaultdict
from typing import Any, NamedTuple

from engine.adventure.loading.conditions import SCORE
from engine.adventure.loading.forms import ValueForm, form_of
from engine.adventure.loading.joined_names import on_joined_names, on_part_of_a_name
from engine.adventure.loading.parts import Defines, Part, RefersTo
from engine.adventure.loading.places import Scenery
from engine.adventure.loading.problems import Path, WorldProblem
from engine.adventure.loading.reader import Mapping, Tree
from engine.adventure.loading.spec import WorldSpec
from engine.directions import OPPOSITE, in_full
from engine.words import clip, closest, fold, listing, tidy

MAX_NAME = 100
# Each suggestion compares against every name, so a file of nothing but faults gets only so many.
_MAX_SUGGESTIONS = 200
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_HOW_TO_DEFINE = {
    "room": "Add it under rooms.",
    "item": "Put it in a room's items or in a container.",
    "topic": "Add it to a character's topics.",
    "flag": "Give some rule a `set` with that name.",
    "counter": "Add it under counters, with its starting value.",
    "ending": "Add it under endings.",
}
_NO_PLACES = {
    "player": "To hand it to the player, use `give`; to test that, `has`.",
    "nowhere": "To take it out of the game, use `consume`.",
}

_GIVEN = {"counter": (SCORE,), "ending": ("won", "lost")}
"""Names that every world has."""


class WrittenList(NamedTuple):
    """What the file has where the format takes a list, and the values that were read from it."""

    path: Path
    tree: Tree
    entry_form: ValueForm
    values: tuple[Any, ...]


class Shaper:
    """Turns a tree into plain `data` in the shape of a `WorldSpec`, and collects `problems`.

    Walks the tree twice: first to learn the names that it defines, then to use them.
    """

    def __init__(self, file: str, tree: Tree) -> None:
        self._file = file
        self._tree = tree
        self._names: dict[str, dict[str, str]] = defaultdict(dict)
        self._names |= {kind: {name: name for name in names} for kind, names in _GIVEN.items()}
        self._learning = True
        self.problems: list[WorldProblem] = []
        self.lists: list[WrittenList] = []
        self.texts: list[tuple[Path, str]] = []
        """Each text that is no name, at the place where the file has it."""
        self._fit(tree, form_of(WorldSpec), ())
        self._learning, self.lists, self.texts = False, [], []
        self.data: dict[str, Any] = self._fit(tree, form_of(WorldSpec), ()) or {}

    def report(self, path: Path, cause: str, suggestion: str, line: int | None = None) -> None:
        if not self._learning:
            if not line:
                line = self.line(path) if self._has_time() else None
            self.problems.append(WorldProblem(self._file, cause, suggestion, path, line))

    def _has_time(self) -> bool:
        """Whether a further problem still gets a line number and a suggested name."""
        return not self._learning and len(self.problems) < _MAX_SUGGESTIONS

    def line(self, path: Path) -> int | None:
        """The line of the value at this place, or else of the nearest key that holds it."""
        tree, line = self._tree, None
        for step in path:
            if isinstance(tree, list) and isinstance(step, int) and step < len(tree):
                tree = tree[step]
                line = tree.entries[0][2] if isinstance(tree, Mapping) and tree.entries else line
            elif isinstance(tree, Mapping) and isinstance(step, str):
                wanted = _key(in_full(fold(step)))
                found = (entry for entry in tree.entries if _key(in_full(fold(entry[0]))) == wanted)
                _, tree, line = next(found, ("", None, line))
        return line

    def _fit(self, tree: Tree, form: ValueForm, path: Path) -> Any:
        """The plain value for `tree`, or None when there is none or it was reported."""
        if form.plain and _is_plain(tree, form):
            form = form.plain
        if (short := form.part.short) and (_is_short(tree) or _is_one_wording(tree, form)):
            value = self._fit(tree, form.fields[short], path)
            return None if value is None else {short: value}
        if form.base is tuple:
            entries: list[Tree] = tree if isinstance(tree, list) else [tree]
            entries = [] if _empty(tree) else entries
            values = self._list(entries, form.inner[0], path)
            self.lists.append(WrittenList(path, tree, form.inner[0], tuple(values)))
            return values
        if form.base in (Part, dict):
            if not _empty(tree) and tree != [] and not isinstance(tree, Mapping):
                keys = f"Its keys are {listing(list(form.fields))}." if form.fields else ""
                suggestion = keys or "Write each entry as `name: value`."
                return self._wrong(tree, "keys and values", suggestion, path)
            mapping = tree if isinstance(tree, Mapping) else Mapping()
            if form.base is Part:
                return self._part(mapping, form, path)
            return self._table(mapping, form, path)
        if isinstance(tree, list) and len(tree) == 1:
            tree = tree[0]
        if _empty(tree):
            return None
        if not isinstance(tree, str):
            advice = "Put quotes around text with a colon."
            if isinstance(tree, list) and all(isinstance(entry, str) for entry in tree):
                advice = "Keep one. If it is one text with commas, write it without [ ]."
            return self._wrong(tree, "one value", advice, path)
        return self._scalar(tree, form, path)

    def _wrong(self, tree: Tree, wanted: str, suggestion: str, path: Path) -> Any:
        """Report a value of the wrong kind. Returns None, for the caller to pass on."""
        found = "a list" if isinstance(tree, list) else "keys and values"
        found = f'"{clip(tree, 40)}"' if isinstance(tree, str) else found
        self.report(path, f"Expected {wanted}, found {found}.", suggestion)

    def _scalar(self, text: str, form: ValueForm, path: Path) -> Any:
        if form.base is bool:
            if fold(text) not in _TRUTH:
                self._wrong(text, "true or false", "Write one of those.", path)
            return _TRUTH.get(fold(text))
        if form.base is int:
            if number := re.fullmatch(r"\s*([-+]?[0-9]{1,9})(\.0+)?\s*", text):
                return int(number[1])
            return self._wrong(text, "a whole number", "Write it in digits, such as 4.", path)
        if form.mark is None:
            self.texts.append((path, text))
            return text.strip()
        if len(text) > MAX_NAME:
            return self._wrong(text, f"a name of at most {MAX_NAME} letters", "Shorten it.", path)
        kind, names = form.mark.kind, self._names[form.mark.kind]
        if kind == "direction":
            return in_full(fold(text))
        if isinstance(form.mark, Defines):
            return names.setdefault(fold(text), tidy(text))
        return self._look_up(text, form.mark, path)

    def _look_up(self, text: str, mark: RefersTo, path: Path) -> str:
        kinds, folded = (mark.kind, *mark.others), fold(text)
        for kind in kinds:
            if folded in self._names[kind]:
                return self._names[kind][folded]
        suggestion = _HOW_TO_DEFINE[mark.kind]
        if self._has_time():
            known = {key: name for kind in kinds for key, name in self._names[kind].items()}
            suggestion = _right_name(text, known, path) or suggestion
        if mark.others and folded in _NO_PLACES:
            suggestion = _NO_PLACES[folded]
        self.report(path, f'There is no {listing(kinds, "or")} called "{tidy(text)}".', suggestion)
        return tidy(text)

    def _list(self, entries: list[Tree], form: ValueForm, path: Path) -> list[Any]:
        values: list[Any] = []
        names = set()
        for index, entry in enumerate(entries):
            if _empty(entry):
                self.report((*path, index), "This entry is empty.", "Fill it in or remove it.")
            elif (value := self._fit(entry, form, (*path, index))) is None:
                continue
            elif form.mark and value in names:
                cause = f'"{value}" is listed twice.'
                self.report(path, cause, "Remove one, or give each its own name.")
            else:
                values.append(value)
                if form.mark:
                    names.add(value)
        return values

    def _table(self, mapping: Mapping, form: ValueForm, path: Path) -> dict[Any, Any]:
        table: dict[Any, Any] = {}
        lines: dict[Any, int] = {}
        for text, tree, line in mapping.entries:
            here = (*path, clip(text, MAX_NAME))
            if _empty(text):
                self.report(path, "A name is empty.", "Give it one.", line)
            elif (key := self._scalar(text, form.inner[0], here)) is not None:
                value = self._fit(tree, form.inner[1], here)
                if not self._first(key, lines, here, line):
                    continue
                if value is not None:
                    table[key] = value
                elif _empty(tree):
                    self.report(here, "This has no value.", "Fill it in or remove it.", line)
        return table

    def _part(self, mapping: Mapping, form: ValueForm, path: Path) -> dict[str, Any]:
        part: dict[str, Any] = {}
        lines: dict[Any, int] = {}
        given = set()
        for text, tree, line in mapping.entries:
            key = _key(text)
            key = key if key in form.fields else form.spellings.get(key, key)
            if key not in form.fields:
                if path or key != "$schema":
                    suggestion = self._right_key(text, form)
                    self.report(path, f'"{clip(text, 40)}" is not a known key.', suggestion, line)
            elif self._first(key, lines, (*path, key), line) and not _empty(tree):
                given.add(key)
                if (value := self._fit(tree, form.fields[key], (*path, key))) is not None:
                    part[key] = value
        for key in form.required:
            if key not in given:
                self.report(path, f'"{key}" is missing.', "Add it.")
        return {key: _stand_in(form.fields[key]) for key in form.required} | part

    def _right_key(self, text: str, form: ValueForm) -> str:
        """Suggest what to write in place of an unknown key."""
        if advice := form.part.advice.get(_key(text)):
            return advice
        if "at_least" in form.fields and fold(text) in self._names["counter"]:
            return f"Compare it, as in `at_least: {{{tidy(text)}: 2}}`, `at_most` or `exactly`."
        if "ways" in form.part.model_fields and in_full(fold(text)) in OPPOSITE:
            return "Put it under `exits`."
        guess = closest(_key(text), form.fields) if self._has_time() else None
        keys = f"The keys here are {listing(list(form.fields))}."
        return f'Did you mean "{guess}"?' if guess else keys

    def _first(self, key: Any, lines: dict[Any, int], path: Path, line: int) -> bool:
        """Note a key's line. If the key came before, report that and return False."""
        if key in lines:
            cause = f'"{key}" is written twice; the first is on line {lines[key]}.'
            self.report(path, cause, "Rename one, or merge them.", line)
            return False
        lines[key] = line
        return True


def _right_name(text: str, known: dict[str, str], path: Path) -> str | None:
    """Suggest what to write in place of an unknown name. `known` has the names by folded form."""
    if advice := on_joined_names(text, known, path) or on_part_of_a_name(text, known):
        return advice
    guess = closest(text, known.values())
    return f'Did you mean "{guess}"?' if guess else None


def _key(text: str) -> str:
    """A key in its standard form: folded, with underscores between its words."""
    return re.sub(r"[ -]", "_", fold(text))


def _is_plain(tree: Tree, form: ValueForm) -> bool:
    """Whether the author meant the single value. Text with a colon in it reads as keys."""
    entries = tree if isinstance(tree, list) else [tree]
    known = (form.inner[0] if form.inner else form).fields
    mappings = [entry for entry in entries if isinstance(entry, Mapping)]
    if mappings and form.plain and form.plain.base is bool:
        return False
    keys = (_key(text) for mapping in mappings for text, _, _ in mapping.entries)
    return not any(key in known for key in keys)


def _is_short(tree: Tree) -> bool:
    """Whether it is one value, or a list of wordings, where keys and values could stand."""
    if isinstance(tree, list):
        return len(tree) == 1 or any(isinstance(entry, Mapping) for entry in tree)
    return isinstance(tree, str) and not _empty(tree)


def _is_one_wording(tree: Tree, form: ValueForm) -> bool:
    """Whether it is a lone `{when: ..., text: ...}`, given as the description of scenery."""
    if form.part is not Scenery or not isinstance(tree, Mapping):
        return False
    return any(_key(text) in ("when", "text") for text, _, _ in tree.entries)


def _stand_in(form: ValueForm) -> Any:
    """An empty value to replace a missing required one, so that the remaining checks can run."""
    if form.base is str:
        return ""
    return [] if form.base is tuple else {}


def _empty(tree: Tree) -> bool:
    return tree is None or (isinstance(tree, str) and not tree.strip())
