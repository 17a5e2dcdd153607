"""The score that a story states, in whatever words."""

import re

Score = tuple[int | None, int | None]
"""The points and the maximum, each where it is stated."""

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_VALUES = {word: index for index, word in enumerate(_UNITS)} | {"no": 0, "none": 0, "nothing": 0}
_VALUES |= {word: 20 + 10 * index for index, word in enumerate(_TENS)}
_WORD = "|".join([*_UNITS, *_TENS])
_SPELT = re.compile(
    rf"\b(?:(?:{_WORD}|a(?= hundred))\b(?:(?:[ -]|(?<=hundred) and )(?:{_WORD}|hundred)\b)*"
    r"|(?:no|none|nothing)(?= points| (?:out )?of (?:an? |the )?(?:possible|max|total|\d)))"
)
_N = r"(?<![\d:])(?<!\d\.)(-?\d{1,9})(?!\d|:\d)"
_NO_TURNS = r"(?! (?:turn|move|minute|hour))"
_GAP = r"(?:[^\d.!?]|\d+ (?:turn|move)s?)"
_FILLERS = r"(?:\W+(?:an?|the|of|is|possible|maximum|max|total|score|points))*"
# One word of the author's may come before the maximum, as in "of a whopping 50", but no clause.
_MAXIMUM = rf"{_FILLERS}(?: [a-z-]+)?{_FILLERS}[^\w.]+{_N}{_NO_TURNS}(?! of (?:them|those|these))"
_MOST = (
    r"(?:(?: [a-z]+){0,2},? \(?(?:of|from)\b"
    rf"|{_GAP}{{0,40}}?(?:\b(?:out of|total of|possible|maximum|max)\b|(?=/))){_MAXIMUM}"
)
_POINTS = (
    rf"\b(?:scored?|points:)"
    r"(?: (?:is|was|of|stands at|would be|now|currently|so far|a total|only))*"
    rf"[:=]?\s*{_N}{_NO_TURNS}",
    rf"\b(?:have|has|had|got|earned|achieved|gained|won|with)(?: [a-z]+){{0,4}} {_N}(?= points?\b)",
)
_STATED = (
    *(re.compile(rf"{points}(?:{_MOST})?") for points in _POINTS),
    re.compile(rf"{_N}(?= points?\b| (?:out )?of\D{{1,32}}\d+ (?:possible )?points){_MOST}"),
)
_COUNTED = rf"{_N}{_NO_TURNS}(?: [a-z-]+){{0,3}}?"
_OWNER = r"(?:\b(?:you|your|i|my|we|have|has)\b[^.!?]*?|: *)"
_RATING = rf"\brating\b(?: for [^\d.]{{1,40}}?)?(?: (?:is|of|stands at|now|currently))*[:=]?\s*{_N}"
# In answer to `score`, the player's "2 of 7" will do, whatever is counted and in whatever language.
_ANSWERED = (
    re.compile(rf"{_COUNTED} \(?out of{_MAXIMUM}"),
    re.compile(rf"(?<!/){_N} ?/ ?{_N}(?!/)"),
    re.compile(rf"{_OWNER}{_COUNTED},? \(?(?:of|from){_MAXIMUM}"),
    re.compile(rf"{_N}{_NO_TURNS}[^\d.]{{0,24}}\b(?:von|sur|de|su|av|van)\b\D{{0,32}}{_N}"),
    re.compile(rf"{_N} points?\b()"),
    re.compile(rf"{_RATING}()"),
)
_OTHER_THINGS = re.compile(r" (?!points)[a-z]{3,}s\b")
_ELSEWHERE = re.compile(r"\b(?:maximum|possible|top|highest) (?:possible )?score (?:is|of) (\d+)")


def read_score(text: str, *, asked: bool = False) -> Score:
    """Find the score and the maximum that a text states.

    `asked` means that the text is the answer to `score`, which may go on to list what scored.
    """
    plain = _SPELT.sub(_in_digits, re.sub(r"(?<=\d),(?=\d{3}\b)", "", text.lower()))
    apart = _ELSEWHERE.search(plain)
    plain = _ELSEWHERE.sub("", plain)
    found = [match for pattern in _STATED for match in pattern.finditer(plain)]
    if not asked:  # In a tale, "scored 3 goals" is no score.
        found = [
            match for match in found if match[2] or not _OTHER_THINGS.match(plain, match.end())
        ]
    elif not found:
        reply = plain.strip().partition("\n\n")[0]
        found = [match for pattern in _ANSWERED if (match := pattern.search(reply))][:1]
    if not found:
        return None, None

    def preference(match: re.Match[str]) -> tuple[bool, int]:
        """One with a maximum is best; then the first in an answer, or the last in a tale."""
        return bool(match[2]), -match.start(1) if asked else match.start(1)

    best = max(found, key=preference)
    most = best[2] or (apart[1] if apart else 0)
    return int(best[1]), int(most) or None


def score_in_passing(text: str) -> Score:
    """The score in ordinary text, if it is plainly the player's. A tale may tell of others."""
    own = re.search(r"\byour score (?:is|now)\b[^\n]*|^\W*score: *-?\d[^\n]*", text, re.I | re.M)
    return read_score(own[0]) if own else (None, None)


def score_in_status(status: str) -> Score:
    """The score in a status line, or else the rating that a story keeps in its place.

    A bare "0/1" is no evidence: stories that keep no score show it too.
    """
    for label in ("score|points", "rating"):
        if found := re.search(rf"\b(?:{label})\b:? *(-?\d+)(?: (?:out )?of (\d+))?", status, re.I):
            return int(found[1]), int(found[2] or 0) or None
    return None, None


def _in_digits(spelt: re.Match[str]) -> str:
    """A number that is spelt in words, as digits."""
    total = 0
    for word in re.split("[ -]", spelt[0]):
        if word == "hundred":
            total = max(total, 1) * 100
        else:
            total += _VALUES.get(word, 0)
    return str(total)
