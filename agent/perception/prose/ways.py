"""The exits that a passage speaks of, and how likely each is to be real."""

import re
from collections.abc import Mapping
from functools import lru_cache

from agent.perception.english import BACK, CARDINAL, DIAGONAL
from agent.priors import PHRASES, odds, table
from engine.directions import in_full

LIKELY = 0.3
"""The odds from which a way is counted as an exit."""
USUAL = (*CARDINAL, *DIAGONAL, "up", "down", "in", "out")
LISTED = 0.99
"""The odds of a way in a list of exits."""

_COMPASS = re.compile(
    r"\b(?:((?:north|south)?(?:east|west)|north|south)(?:wards?|ern|erly)?"
    r"|(ne|nw|se|sw)|(?<=to )(port|fore)|(starboard|aft))\b(?=( \w+)?)"
)
# "You are south of a hut" and "this is the south end of a hall" both point north.
_BEARING = re.compile(
    r"(?:you are|you're|i am|i'm|this is|standing|you stand)(?: now| just| directly| standing)*"
    r"(?: (?:at|on|in|to|near))?(?: the)?(?: far)? $"
)
_ASPECTS = re.compile(r" (?:wall|side|end|edge|corner|wind|bank|part|face|half|shore|of)")
_SIGNS = PHRASES["ways"]
_OTHERS = [
    (
        row["way"],
        re.compile(rf"\b(?:{row['words']})\b"),
        float(row["odds"]),
        float(row["odds_in_passing"]),
    )
    for row in table("ways")
]
_EXIT_LIST = re.compile(r"^(?:obvious |visible )?exits?(?: are)?: *(.*?)\.?$", re.MULTILINE)


@lru_cache(maxsize=1024)
def ways_in(text: str) -> Mapping[str, float]:
    """Map each direction that a text names or hints at to the odds that it is an exit."""
    plain = re.sub(r"\b(north|south)[- ](east|west)", r"\1\2", text.lower())
    plain = re.sub(r"\[[^\]]*(?:score|point)[^\]]*\]|can't go \w+", "", plain)
    if listed := _EXIT_LIST.search(plain):
        names = (in_full(word) for word in re.findall(r"[a-z]+", listed[1]))
        return dict.fromkeys((way for way in names if way in BACK), LISTED)
    ways: dict[str, float] = {}

    def note(way: str, chance: float) -> None:
        ways[way] = max(chance, ways.get(way, 0))

    for sentence in re.split(r"[.!?;\n]", plain):
        compass = list(_COMPASS.finditer(sentence))
        for match in compass:
            aspect = _ASPECTS.fullmatch(match[5] or "") and match[5] != " of"
            passage = _SIGNS["passage"].search(sentence)
            chance = 0.9 if passage else 0.8
            if aspect:  # As in "the north wall", which is less often a way out.
                chance = 0.7 if passage else 0.25
            way = in_full(next(filter(None, match.groups()[:4])))
            if match[5] and _BEARING.search(sentence[: match.start()]):
                if match[5] in (" of", " end") and way in CARDINAL:
                    note(BACK[way], 0.65)
                note(BACK[way], 0.25)
                chance = 0.1
            note(way, min(chance, 0.45) if _SIGNS["hopeless"].search(sentence) else chance)
        sloping = _SIGNS["slope"].search(sentence)
        for way, words, likely, unlikely in _OTHERS:
            if words.search(sentence):
                # "Steps lead down to the west" is one exit, and west will be tried.
                note(way, (likely if sloping else unlikely) * (0.5 if compass else 1))
        if _SIGNS["everywhere"].search(sentence):
            for way in (*CARDINAL, *DIAGONAL):
                note(way, 0.5 if way in CARDINAL else 0.2)
    if _SIGNS["stairs"].search(plain) and max(ways.get("up", 0), ways.get("down", 0)) < LIKELY:
        note("up", 0.5)
        note("down", 0.45)
    return ways


@lru_cache(maxsize=256)
def signposts_in(text: str) -> Mapping[str, tuple[str, ...]]:
    """Map each sentence that names likely exits, in lower case, to those exits."""
    signposts = {}
    for sentence in re.split(r"[.\n]", text.lower()):
        likely = tuple(way for way, chance in ways_in(sentence).items() if chance >= LIKELY)
        if likely:
            signposts[sentence] = likely
    return signposts


def ways_of_room(body: str, back: str) -> dict[str, float]:
    """Give the odds of every usual way, named or not. `back` is the way that the player came."""
    named = dict(ways_in(body))
    if LISTED in named.values():
        return dict.fromkeys(USUAL, 0.0) | named
    fitted = {way: odds("way", signs) for way, signs in signs_of_ways(body, back).items()}
    # Too few rooms speak of every direction for the fit to have learnt what that means.
    least = named if _SIGNS["everywhere"].search(body.lower()) else {}
    return named | {way: max(chance, least.get(way, 0)) for way, chance in fitted.items()}


def signs_of_ways(body: str, back: str) -> dict[str, list[str]]:
    """List, for each usual way, the inputs of the fitted model of whether it is an exit."""
    named, lower = ways_in(body), body.lower()
    clear = {way for way, chance in named.items() if chance >= 0.5}
    common = [f"{min(len(clear - {back}), 3)} named", f"length {min(len(body) // 120, 3)}"]
    common += [name for name in ("everywhere", "all_named") if _SIGNS[name].search(lower)]
    if back in BACK and back not in clear:
        common.append("back unnamed")
    if not {back, *clear}.isdisjoint(DIAGONAL):
        common.append("diagonals")
    signs = {}
    for way in USUAL:
        sort = "cardinal" if way in CARDINAL else "diagonal" if way in DIAGONAL else way
        own = {"back": way == back, "straight on": BACK[way] == back, "across": BACK[way] in clear}
        strength = f"hinted {named.get(way, 0):.1f}"
        context = [f"{'named' if way in clear else sort} {sign}" for sign in common]
        signs[way] = [sort, strength, f"{sort} {strength}", *filter(own.get, own)]
        signs[way] += context if way in clear else [*context, *common]
    return signs
