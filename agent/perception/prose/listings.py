"""Reading a story's answer to `inventory`, as a column or as sentences."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from agent.perception.english import head, kinds, look_up
from agent.perception.mentions import noun_phrase
from agent.perception.prose.names import which


class Item(NamedTuple):
    """A thing that is carried."""

    words: str
    """All that the story calls it."""
    holder: str = ""
    """The carried thing that it is in."""


Held = Mapping[str, Item]

_HAS = r"(?:carrying|holding|wearing|carry|hold|ha(?:ve|s)(?: got)?|got|possess|own)"
# After a mere "have", a list is told from "have been" and the like by how it begins.
_LIST = r"(?:(?<=ing)\b|:|$| (?:an?|the|some|your|my|only|just|nothing|with you|two|three|\d+)\b)"
_OWNER = re.compile(
    rf"\W*(?:\w+ ){{0,3}}?\w+(?:'\w+)? (?:\w+ly |also |now |not )?{_HAS}{_LIST}"
    r"|\W*(?:your )?(?:inventory|possessions|belongings|items|carrying)\b[^.:\n]{0,20}:",
    re.IGNORECASE,
)
_NOTHING = re.compile(
    rf"empty[- ]handed|(?:hands|pockets|inventory) (?:are|is) empty|{_HAS}:? (?:\w+ly )?nothing"
    rf"|(?:n't|not) {_HAS} (?:anything|a thing)|no (?:possessions|belongings|items)|: nothing",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(
    rf"^.*\b(?:{_HAS}(?= (?!been)|:)(?: on| with you)?|(?:in|on|inside) (?:which|it) (?:is|are)"
    r"|containing|contains|as well as|plus)\b:?|^.*:",
    re.IGNORECASE,
)
_TRAILING = re.compile(
    r"(?<=\w) (?:the size|(?:tied|strapped|slung|made|filled|covered|shaped|being|providing"
    r"|containing|around|about|over|under|at|by)\b).*| -+ .*"
)
_HOLDER = re.compile(r"(?:(?:in|on|inside) )?(.+?)(?: contains| holds| you see| is| are)?:", re.I)
_PLAYER = re.compile(r"\b(?:you|your|i|my)\b", re.IGNORECASE)
_PLAYERS_LIST = re.compile(
    r"(?:^ *|(?<=[.!?\"] ))(?=(?:You|I)(?:'re|'m| are| am)(?: \w+ly| not)? "
    r"(?:carrying|holding|wearing|empty))",
    re.MULTILINE,
)
_SENTENCE = re.compile(r'\s*"?[A-Z].* .*[.!?]"?')
_DEED = re.compile(
    r"\b(?:is|are|says)\b|\w[^s']s (?:an?|the|its|his|her|their|your?|at|to|\w+ly)\b"
)
_CLAUSE = re.compile(r"\(.*?\)| (?:which|that|who|containing)\b.*")
_ONE_THING = re.compile(
    r"\b(an? ([a-z-]+)) and (?!an? |the |some |your |my )(?=[a-z-]+ [a-z]*[^s\W]\b)"
)


@lru_cache(maxsize=64)
def listed(text: str) -> Held | None:
    """Read an inventory, or return None if the text is none."""
    if own := _PLAYERS_LIST.search(text[:600]):
        before = text[: own.start()]
        if not (_PLAYER.search(before) and _OWNER.match(before)):  # Someone else spoke first.
            text = text[own.end() :]
    paragraphs = [
        paragraph for paragraph in text.strip(">\n").split("\n\n")[:4] if paragraph.strip()
    ]
    while paragraphs and re.fullmatch(r"[\[(].*[\])]", paragraphs[0]):
        paragraphs.pop(0)
    first, *rest = paragraphs or [""]
    if first.endswith(":") and rest:
        first += f"\n{rest[0]}"
    top, *lines = first.split("\n")
    if lines and top.rstrip().endswith(":"):
        return dict(_column(lines))
    if lines and _OWNER.match(top) and lines[0][:1] == " ":
        if not top.rstrip().endswith("."):
            return dict(_column(lines))
        more = [line for line in lines if _OWNER.match(line) or not _SENTENCE.fullmatch(line)]
        return dict(_sentences(top)) | (dict(_column(more)) if more else {})
    if _OWNER.match(top) and top.endswith(":"):
        return {}
    if not _OWNER.match(top) and not _NOTHING.search(top[:80]):
        return None
    found = dict(_sentences(top))
    return found if found or _NOTHING.search(top) else None


def name_of(words: str) -> str | None:
    """The short name of a listed thing: "a brass lantern (lit)" gives "brass lantern"."""
    if titled := re.match(r'\W*(?:an? |the )?(?:copy of )?"([^"]+)"\W*$', words):
        return titled[1].lower()
    plain = _TRAILING.sub("", re.sub(r"\(.*?\)|\[.*?\]", "", words).strip(" -*•+."))
    name = noun_phrase(plain)
    # A pile of coal is coal, and no pile; a bottle of water is still a bottle.
    stuff = name and re.search(rf"\b{re.escape(head(name))} of [a-z]+(?: [a-z]+)?$", plain)
    if name and stuff and " the " not in stuff[0] and not kinds(name) & {"container", "writing"}:
        return stuff[0]
    return name


def _column(lines: list[str]) -> Iterator[tuple[str, Item]]:
    """Read an inventory of one thing a line, in which indentation shows what is inside what."""
    indented = lines[0].startswith(" ")
    above: list[tuple[int, str]] = []
    names: list[str] = []
    for line in lines:
        depth = len(line) - len(line.lstrip())
        above = [(indent, holder) for indent, holder in above if indent < depth]
        if heading := _HOLDER.fullmatch(line.strip()):
            above.append((depth, which(heading[1], names) or ""))
        elif _OWNER.match(line) and (_SENTENCE.fullmatch(line) or (indented and not depth)):
            if _PLAYER.search(line):
                yield from _sentences(line)
        elif _is_remark(line, lines[0]) or line.strip().lower().startswith("no "):
            continue
        elif (depth or not indented) and (name := name_of(line)):
            yield name, Item(re.sub(r"\(.*?\)", "", line).strip(), above[-1][1] if above else "")
            above.append((depth, name))
            names.append(name)


def _is_remark(line: str, first: str) -> bool:
    """Whether a line of a column tells of an event. Some stories put a stop after each thing."""
    if not _SENTENCE.fullmatch(line) or re.fullmatch(r'\s*"[^"]*\w"', line):
        return False
    stands_out = not first.rstrip().endswith(".") and not line.rstrip().endswith('"')
    return stands_out or bool(_DEED.search(_CLAUSE.sub("", line)))


def _joined(found: re.Match[str]) -> str:
    """Hide the "and" of "a brass and leather satchel", and keep that of "a cup and hot water"."""
    word = look_up(found[2])
    is_material = word.kinds & {"stuff", "valuable"} and "made" not in word.kinds
    return f"{found[1]} & " if is_material or word.parts.startswith("a") else found[0]


def _sentences(text: str) -> Iterator[tuple[str, Item]]:
    """Read an inventory that is written as sentences."""
    plain = re.sub(r" ?\([^()]*\)", "", re.sub(r"\((?=(?:in|on|inside) which)", ", ", text))
    sentences = re.split(r"(?<![A-Z][rs])[.!;] ", _ONE_THING.sub(_joined, plain))
    for sentence in sentences:
        is_anothers = _PLAYER.search(sentences[0]) and not _PLAYER.search(sentence)
        is_owned = _OWNER.match(sentence) and not is_anothers
        if not (is_owned or re.match(r"\w+ [\w -]+ contains ", sentence)):
            continue
        holder = last = ""
        # "A cracked and dirty cup" is one thing where the others have articles.
        articles = r"(?=(?:an?|the|some|your|my|you|wearing|two|three)\b|[A-Z])"
        joint = r",? (?:and|but) "
        if re.search(rf"and {articles}", sentence):
            joint += articles
        for part in re.split(rf"{joint}|, (?:and )?", sentence):
            holder = last if re.match(r"(?:in|on|inside) which|containing", part) else holder
            words = _LEAD_IN.sub("", part).strip(" .)").replace(" & ", " and ")
            if _NOTHING.search(part) or words.startswith("no "):
                continue
            if name := name_of(words):
                last = name
                yield name, Item(words, holder)
