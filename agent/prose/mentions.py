"""The exits and things that a passage speaks of."""

import re
from functools import lru_cache

from agent.lexicon import ARTICLES, NOT_NOUNS, SCENERY

_WAYS = {
    "north": r"north(?:ward|ern|erly|wards)?",
    "south": r"south(?:ward|ern|erly|wards)?",
    "east": r"east(?:ward|ern|erly|wards)?",
    "west": r"west(?:ward|ern|erly|wards)?",
    "northeast": r"northeast\w*|ne",
    "northwest": r"northwest\w*|nw",
    "southeast": r"southeast\w*|se",
    "southwest": r"southwest\w*|sw",
    "up": r"up|upwards?|upstairs|ascend\w*|stair\w*|ladder|climbable|overhead",
    "down": r"down|downwards?|downstairs|descend\w*|stair\w*|trapdoor|below|hole|pit",
    "in": r"entrance|inward",
    "out": r"outside",
}
_WAY_PATTERNS = {way: re.compile(rf"\b(?:{pattern})\b") for way, pattern in _WAYS.items()}
_EXIT_LIST = re.compile(r"^Exits: (.*)\.$", re.MULTILINE)
_LISTS = re.compile(
    r"(?:can (?:also )?see|you see:?|inside you see:|also here:|there (?:is|are)|there's"
    r"|reveal(?:s|ing)"
    r"|contains?:?|(?:on|in|inside) the [\w -]+ (?:is|are)|you find|make out) ([^.!\n]+)"
)
_PHRASE = re.compile(r"\b(?:an?|the|some|your|several|two|three) (?=((?:[a-z][\w'-]*,? ?){1,5}))")


@lru_cache(maxsize=512)
def exits_in(text: str) -> tuple[tuple[str, ...], bool]:
    """The directions that it names, and whether they are given as the full list."""
    if listed := _EXIT_LIST.search(text):
        return tuple(way for way in listed[1].split(", ") if way != "none"), True
    plain = re.sub(r"\b(north|south)-(east|west)", r"\1\2", text.lower())
    return tuple(way for way, pattern in _WAY_PATTERNS.items() if pattern.search(plain)), False


def noun_phrase(words: str) -> str | None:
    """The name at the start of `words`, up to the first word that can't be part of one."""
    name: list[str] = []
    plain = re.sub(r"\(.*?\)|[,.\"]", "", words.lower()).split()
    for word, following in zip(plain, [*plain[1:], ""], strict=False):
        if word == "of" and name:
            name = []  # "a piece of paper" is the paper.
        elif word in ("a", "an", "the", "some", "your", "closed", "open") and not name:
            continue
        elif word in NOT_NOUNS or (
            name and re.search(r"(?:[^e]ed|\w{3}ly|\w{4}ing)$", word) and word not in _ING_NOUNS
        ):
            break
        elif name and word.endswith("s") and following in ARTICLES:
            break  # A verb, as in "an awning shades the door".
        else:
            name.append(word)
    if (
        not name
        or name[-1] in SCENERY
        or len(name[-1]) < 3
        or not name[-1].replace("-", "").isalpha()
    ):
        return None
    return " ".join(name[-3:])


_ING_NOUNS = frozenset(
    "painting building grating railing opening drawing carving webbing writing".split()
)


def names_in_list(text: str) -> list[str]:
    parts = re.split(r",\s*(?:and )?| and ", re.sub(r"\(.*?\)", "", text))
    return [name for part in parts if (name := noun_phrase(part))]


@lru_cache(maxsize=512)
def things_in(text: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The things that it lists outright, and those that it only mentions."""
    lower = text.lower()
    listed = [name for match in _LISTS.finditer(lower) for name in names_in_list(match[1])]
    listed += [x for line in lower.split("\n") if line.startswith("  ") if (x := noun_phrase(line))]
    named = [name for match in _PHRASE.finditer(lower) if (name := noun_phrase(match[1]))]
    heads = {name.split()[-1] for name in listed}
    others = {name.split()[-1]: name for name in reversed(named) if name.split()[-1] not in heads}
    return tuple(dict.fromkeys(listed)), tuple(reversed(others.values()))
