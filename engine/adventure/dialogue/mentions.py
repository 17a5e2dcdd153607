"""Finding where a text names something of the world's."""

import re

from engine.adventure.loading.spec import WorldSpec
from engine.words import fold

_DETERMINER = r"(?:the|my|your|an?|that|this|those|these|his|her|our|some|any)"
_COMMON_WORDS = frozenset(
    "a an the can will may it one him her he she them you me i no yes up down in out on well "
    "back left right way man lad".split()
)
"""Words that an author may use as a name, and that count as one only after "the" or the like."""


def name_pattern(spec: WorldSpec, speaker: str) -> re.Pattern[str]:
    """Matches, in folded text, any name of the world's but the speaker's, singular or plural."""
    forms = [
        f"{_DETERMINER} {name}" if name in _COMMON_WORDS else re.escape(_singular(name))
        for name in sorted(_names_in(spec, speaker))
    ]
    return re.compile(rf"(?<!\w)(?:{'|'.join(forms)})(?:e?s)?(?!\w|'t)")


def _names_in(spec: WorldSpec, speaker: str) -> set[str]:
    """Every word for a room, thing or counter of the world, and for a topic of the speaker's."""
    character = spec.characters[speaker]
    names = [*spec.rooms, *spec.counters, *spec.things, *character.topics]
    names += [name for room in spec.rooms.values() for name in room.scenery]
    names += [alias for thing in spec.things.values() for alias in thing.aliases]
    whole = set(map(fold, names))
    last_words = {name.rpartition(" ")[2] for name in whole}
    raising = {fold(word) for topic in character.topics.values() for word in topic.words}
    own = {fold(name) for name in (speaker, *character.aliases)}
    raising = {word for word in raising if " " not in word}  # A phrase, as "what now", is no name.
    return (whole | last_words | raising) - own - {""}


def _singular(name: str) -> str:
    return name[:-1] if len(name) > 4 and name.endswith("s") and name[-2] != "s" else name
