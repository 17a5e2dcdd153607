"""Divides a text into keys and values by its layout alone, so that it needn't be sound YAML."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from engine.adventure.loading.keys import KEYS, NAME_KEYS, TEXT_KEYS, standard

YAML_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
BULLETS = "‐‑‒–—―−－•◦▪●·*"
"""What a word processor or a chat puts in place of a list's hyphen."""
QUOTED = r"""(?:"(?:[^"\\]|\\(?s:.))*"|'(?:[^']|'')*'(?!'))"""

_NAME = rf"{QUOTED}|[“„‘][^”“’]{{1,100}}[”“’]|[^\s\"'“„‘{{\[#](?:(?! #\D).){{0,100}}?"
_KEY = re.compile(rf"({_NAME})([ \t]*+:(?:[ \t]++|$))")
_MISTYPED_KEY = re.compile(rf"({_NAME})( *+[:：] *+)")
_HYPHENS = re.compile(r"(?:-(?:[ \t]++|$))*")
_BULLET = re.compile(rf"[{BULLETS}][ \t]++|[-–—•](?=[^\W\d]|[{{\[\"“])")
_DASH_AS_HYPHEN = re.compile(
    r"^[ \t]*+(?:[–—―] *+|-)(?:\{|[a-z_]++:)|^[ \t]*+lines:\s++[–—―]", re.MULTILINE
)
"""Shows that a text's lists have dashes, or hyphens with no space."""
_NO_VALUE = re.compile(r"(?:&[\w-]++[ \t]*+)?(?:#.*)?")


@dataclass
class YamlEntry:
    """A line that starts a value, with the lines that carry the value on."""

    line: int
    indent: str
    hyphens: str
    """Those that make it an item of a list, as they were typed."""
    key: str
    colon: str
    value: str
    under: str
    """The key that the value belongs to, in its standard form: its own, or else its list's."""

    def __str__(self) -> str:
        return self.indent + self.hyphens + self.key + self.colon + self.value

    @property
    def last_line(self) -> int:
        return self.line + self.value.count("\n")

    @property
    def key_column(self) -> int:
        return len(self.indent) + len(self.hyphens)

    @property
    def is_open(self) -> bool:
        """Whether the value is left for the lines below."""
        numbered = self.under in TEXT_KEYS and re.match(r"#\d", self.value)
        return not numbered and bool(_NO_VALUE.fullmatch(self.value))


def entries(text: str) -> Iterator[YamlEntry]:
    """The entries of a text, in order. Blank lines and comments between them are passed over."""
    lines = text.split("\n")
    parents: list[YamlEntry] = []
    dashes_list = bool(_DASH_AS_HYPHEN.search(text))
    index = 0
    while index < len(lines):
        line = lines[index]
        if _is_blank(line) or line.startswith(("---", "...", "%YAML", "%TAG")):
            index += 1
            continue
        depth = indentation(line)
        # A list may stand at the same depth as its key.
        is_item = line[depth] in f"-{BULLETS}"
        while parents and parents[-1].key_column >= depth + is_item:
            parents.pop()
        entry = _entry(index + 1, line, parents[-1].under if parents else "", dashes_list)
        if entry.is_open:
            parents += [entry] if entry.key else []
        else:
            margin = entry.key_column if entry.key else depth
            if not entry.key and not entry.hyphens and entry.under in TEXT_KEYS:
                margin = parents[-1].key_column
            more = lines[index + 1 : _end(lines, index, margin, entry.value)]
            entry.value = "\n".join([entry.value, *more])
        yield entry
        index = entry.last_line


def indentation(line: str) -> int:
    return len(line) - len(line.lstrip(" \t"))


def starts_entry(line: str) -> bool:
    """Whether a line reads as a key of the format or an item of a list, and not as more text."""
    key = _KEY.match(line := line.strip())
    if not key:
        return line.startswith("- ")
    is_known = key[1].islower() and standard(key[1]) in KEYS
    return is_known or line.startswith("- ") or line[key.end() :][:1] in ("", "{", "[")


def parses(value: str) -> bool:
    """Whether a value is sound YAML by itself."""
    try:
        for _ in yaml.parse("key: " + value.replace("\n", "\n "), YAML_LOADER):
            pass
    except yaml.YAMLError:
        return False
    return True


def _is_blank(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


def _entry(number: int, line: str, parent: str, dashes_list: bool) -> YamlEntry:
    depth = indentation(line)
    hyphens, rest = _hyphens(line[depth:], dash_is_hyphen=dashes_list or parent in NAME_KEYS)
    key, colon = _key(rest, parent, is_item=bool(hyphens))
    value = rest[len(key) + len(colon) :]
    return YamlEntry(number, line[:depth], hyphens, key, colon, value, standard(key) or parent)


def _hyphens(text: str, *, dash_is_hyphen: bool) -> tuple[str, str]:
    """Split off what marks an item of a list. Prose may start with a dash of its own."""
    end = 0
    if (hyphens := _HYPHENS.match(text)) and hyphens[0]:
        end = hyphens.end()
    elif bullet := _BULLET.match(text):
        end = bullet.end() if dash_is_hyphen or text[0] not in "-–—―" else 0
    return text[:end], text[end:]


def _key(text: str, parent: str, *, is_item: bool) -> tuple[str, str]:
    """The key and its colon, which may be a full-width one or lack its space."""
    sound, mistyped = _KEY.match(text), _MISTYPED_KEY.match(text)
    if mistyped and (not sound or mistyped.end() < sound.end()):
        is_known = standard(mistyped[1]) in KEYS
        following = text[mistyped.end() :][:1]
        opens = following in ("{", "[", '"')
        is_only_colon = not sound and (
            "：" in mistyped[2] or (following.isalpha() and parent in NAME_KEYS)
        )
        may_be_text = is_item or parent in TEXT_KEYS
        if is_known or ((opens or is_only_colon) and not may_be_text):
            return mistyped[1], mistyped[2]
    return (sound[1], sound[2]) if sound else ("", "")


def _end(lines: list[str], start: int, margin: int, value: str) -> int:
    """The index after the last line of the value that begins at `start`."""
    end, in_brackets = start + 1, value.startswith(("{", "["))
    for index in range(start + 1, len(lines)):
        line = lines[index]
        if _is_blank(line):
            continue
        is_cut = lines[end - 1].rstrip().endswith((",", "{", "["))
        goes_on = in_brackets and (is_cut or line.lstrip().startswith(("}", "]")))
        if indentation(line) <= margin and not goes_on:
            break
        end = index + 1
    return end
