"""Mends the slips in YAML that can mean only one thing. Every line keeps its number."""

import re
from collections.abc import Iterator

from engine.adventure.loading.entries import (
    BULLETS,
    QUOTED,
    YamlEntry,
    entries,
    parses,
    starts_entry,
)
from engine.adventure.loading.keys import KEYS, NAME_KEYS, TEXT_KEYS, standard

_HASH_IN_TEXT = r"(?<=[^\s\d\"'\]}]) #\d|\b(?i:the|an?) #"
MAY_BE_MISREAD = re.compile(
    rf"[“„‘：，]|{_HASH_IN_TEXT}|[:-] !|: \{{\w+\}}|\w:[^\s\d]|^[ \t]*+(?:[{BULLETS}]|-[^\s-])",
    re.MULTILINE,
)
"""What YAML may accept, and yet read as something that the author didn't mean."""

_CURLY = (
    r"[“„”](?P<double>(?:[^“„”\"\\]|\\.|[“„][^“„”]*+”)*)[”“\"]"
    r"|\"(?P<half>[^\"“„”]*+)”(?![^\n]*\")"
    r"|‘(?P<single>(?:[^‘’]|’(?=\w))*)[’']"
)
_CURLY_VALUE = re.compile(rf"(?:{_CURLY})(?=[ \t]*+(?:#.*)?\Z)")
_AT_START = r"(?<=[\[{,:])\s*+"
_CURLY_IN_BRACKETS = re.compile(
    rf"(?P<gap>{_AT_START})(?:(?P<straight>{QUOTED})|{_CURLY})(?=\s*+(?P<next>[,:\]}}]|$))",
    re.MULTILINE,
)
_PUNCTUATION_IN_BRACKETS = re.compile(
    rf"{_AT_START}{QUOTED}|(?<=[{{,])(?P<key>\s*+\w++)(?:：|:(?=\S)) *+"
)
_KEY_BEFORE = re.compile(r"(\w+)[\"”]?: *+\[?\Z")
_COMMENT = re.compile(r"(?<![ \t])[ \t]{2,}+#.*|(?<!\bthe)(?<!\ba)[ \t]#(?!\d).*")
_KEY_IN_VALUE = re.compile(r"^[a-z_]++:(?:\s|$)|[.!?] ++(?P<after_stop>[a-z_]++):\s|:\s++[\[{]")
_TEXT_AFTER_BRACKETS = re.compile(r"(?:\{[^{}:]*+\}|\[[^\[\]:]*+\])\s*+[^\s\]}]")
_SPEECH = re.compile(r"\"[^\"]*[^\s\"]\"\s++[^\s\"].*|'[^']*[,.!?]'\s++[^\s'].*", re.DOTALL)


def mended(text: str) -> str:
    """The text with plain hyphens, colons and quotes, and with quotes around text that needs them.

    What is sound already stays as it is, and so does what could be read in two ways.
    """
    found = list(entries(text))
    for entry in found:
        _mend_marks(entry)
    _straighten(found, has_straight='"' in text)
    _replace_tabs(found)
    lines = text.split("\n")
    for entry in found:
        _mend_value(entry)
        lines[entry.line - 1 : entry.last_line] = str(entry).split("\n")
    return "\n".join(lines)


def _mend_marks(entry: YamlEntry) -> None:
    """Mend the hyphen of a list and the colon of a key, also inside brackets."""
    if entry.hyphens == "-" or entry.hyphens.strip("- "):
        entry.hyphens = "- "
    if entry.key:
        entry.colon = ": "
    if entry.value.startswith(("{", "[")):
        entry.value = _PUNCTUATION_IN_BRACKETS.sub(_plain_colon, entry.value)
    if entry.value.startswith("[") and entry.under in NAME_KEYS and '"' not in entry.value:
        entry.value = entry.value.replace("，", ", ")


def _plain_colon(match: re.Match[str]) -> str:
    return f"{match['key']}: " if standard(match["key"] or "") in KEYS else match[0]


def _straighten(found: list[YamlEntry], *, has_straight: bool) -> None:
    """Straighten the curly quotes that stand for YAML's own.

    Around prose they may be the marks of speech. They stay there, unless the text has no straight
    quote and some curly ones that can't be speech: then a word processor has changed them all.
    """
    needed = [[is_needed for _, is_needed in _curly_quotes(entry)] for entry in found]
    is_all = not has_straight and any(map(any, needed))
    for entry, needs in zip(found, needed, strict=True):
        if key := _CURLY_VALUE.match(entry.key):
            entry.key = _straight(key)
        if not needs:
            continue
        pieces, position = [], 0
        for match, is_needed in _curly_quotes(entry):
            if is_all or is_needed:
                start = match.end("gap") if "gap" in match.re.groupindex else 0
                pieces += [entry.value[position:start], _straight(match)]
                position = match.end()
        entry.value = "".join(pieces) + entry.value[position:]


def _curly_quotes(entry: YamlEntry) -> Iterator[tuple[re.Match[str], bool]]:
    """Each pair around a whole value, and whether the value can't be speech in quotation marks."""
    value = entry.value
    if match := _CURLY_VALUE.match(value):
        has_marks = re.search(r":\s| #|\"", match[0])
        yield match, entry.under in NAME_KEYS or bool(has_marks)
    elif value.startswith(("{", "[")) and not value.isascii():
        under = entry.under
        for match in _CURLY_IN_BRACKETS.finditer(value):
            if key := _KEY_BEFORE.search(value[max(match.start() - 30, 0) : match.start()]):
                under = standard(key[1])
            if not match["straight"]:
                has_marks = re.search(r"[,:#\"{}\[\]]", match[0])
                yield match, under in NAME_KEYS or match["next"] == ":" or bool(has_marks)


def _straight(match: re.Match[str]) -> str:
    if match["single"] is not None:
        return _in_quotes(match["single"])
    return '"' + re.sub(r"\\[“”]", r'\\"', match["double"] or match["half"] or "") + '"'


def _in_quotes(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _replace_tabs(found: list[YamlEntry]) -> None:
    """Indent with spaces, if every indented line starts with a tab. A mixture has no sure depth."""
    if any(entry.indent.startswith(" ") for entry in found):
        return
    for entry in found:
        entry.indent = entry.indent.replace("\t", "  ")
        entry.value = re.sub(r"(?<=\n)\t+", lambda tabs: "  " * len(tabs[0]), entry.value)


def _mend_value(entry: YamlEntry) -> None:
    """Put quotes around a key or a text in which YAML would take some mark for its own."""
    if " #" in entry.key and not entry.key.startswith(("'", '"')):
        entry.key = _in_quotes(entry.key)
    is_value = entry.key or entry.hyphens or entry.under in TEXT_KEYS
    if entry.is_open or not is_value:
        return
    *earlier, last = entry.value.split("\n")
    text = "\n".join([*earlier, _COMMENT.sub("", last).rstrip()])
    if any(map(starts_entry, text.split("\n")[1:])) or any(map(_COMMENT.search, earlier)):
        return
    if _needs_quotes(text, is_prose=entry.under in TEXT_KEYS, is_name=entry.under in NAME_KEYS):
        entry.value = _in_quotes(text)


def _needs_quotes(text: str, *, is_prose: bool, is_name: bool) -> bool:
    """Whether this is plain text that YAML would refuse or cut short.

    Under a key of the author's own, such as a piece of scenery, it may be neither prose nor a name.
    """
    if not text or text.startswith(("|", ">", "- ", "!!")):
        return False
    if text.startswith(("{", "[")):
        is_counter = is_prose and re.fullmatch(r"\{\w+\}", text)
        return bool(is_counter or (not is_name and _TEXT_AFTER_BRACKETS.match(text)))
    if text.startswith(('"', "'")):
        return not is_name and bool(_SPEECH.fullmatch(text)) and not parses(text)
    if re.match(r"\*[\w-]+\Z|&[\w-]+\s", text):  # An alias, or an anchor.
        return False
    keys = (key["after_stop"] for key in _KEY_IN_VALUE.finditer(text))
    if any(key is None or key in KEYS for key in keys):
        return False
    if re.search(r":(?:\s|$)", text):
        return not is_name
    if text[0] in "*&!@%`#,?]}":
        return True
    # "Room #3" is a name, where "Hall #3 of the tour" is a name and a comment.
    return bool(re.search(r"\D #\d+\Z" if is_name else _HASH_IN_TEXT, text))
