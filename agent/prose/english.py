"""What a dictionary knows of a word: its parts of speech, and the kinds of thing that it names."""

from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

# Kinds that the dictionary has no branch for, and senses that are commoner in games than in it.
_KINDS = {
    "blade": "knife dagger sword axe ax scissors shears machete scalpel saw razor hatchet",
    "clothing": "amulet glasses goggles armor armour pendant medallion ring",
    "container": """desk drawer cupboard closet safe locker fridge chest trunk case pack package
        parcel packet envelope coffin cabinet dresser panel compartment pocket wallet""",
    "control": "button switch lever knob dial handle crank wheel valve cord chain pedal bell",
    "cover": """rug carpet mat doormat tapestry curtain drape painting picture portrait poster
        cushion pillow sheet blanket mattress tarp tarpaulin cloth rock boulder""",
    "digger": "shovel spade trowel pickaxe pick",
    "door": "door gate hatch trapdoor grate grating window lid portcullis bulkhead manhole",
    "flame": "match matchbook lighter candle torch flint",
    "hideout": """pile heap stack mound bush shrub leaf trash junk rubble debris rubbish garbage
        litter body corpse skeleton furniture hay straw ash bed sofa couch shelf bookcase bookshelf
        nest bin ruin weed clutter wreckage fireplace""",
    "key": "key keycard passkey latchkey card",
    "light": "lamp lantern flashlight torch candle",
    "opening": "hole crack crevice gap opening chute shaft vent tunnel cave passage portal pit",
    "perch": "tree ladder rope vine pole wall fence cliff trellis pipe ivy",
    "rope": "rope string cord chain wire cable twine",
    "seat": "chair bench stool throne armchair sofa couch seat bed",
    "slot": "slot socket receptacle keyhole niche altar pedestal machine",
    "switched": """machine radio computer television terminal generator engine motor projector
        recorder player monitor fan heater stove tap faucet shower device robot transmitter""",
    "valuable": "jewel gem treasure gold silver diamond pearl crown egg nugget crystal orb",
    "weapon": "axe ax club dagger knife mace",
    "writing": """note paper scroll parchment notice message inscription plaque label map diary
        journal manual memo writing page card tag ticket letter sign poster graffiti""",
}
_PLURALS = (("ves", "f"), ("ves", "fe"), ("ies", "y"), ("s", ""), ("es", ""), ("men", "man"))


@dataclass(frozen=True, slots=True)
class Word:
    parts: str = ""
    """Of n (noun), v (verb), a (adjective) and r (adverb), commonest first. Empty if unknown."""
    kinds: frozenset[str] = frozenset()
    inflected: bool = False
    """Found by taking off an "s"."""


@cache
def _dictionary() -> dict[str, Word]:
    words: dict[str, Word] = {}
    for line in Path(__file__).with_name("words.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            label, _, members = line.partition(": ")
            parts, *kinds = label.split()
            words |= dict.fromkeys(members.split(), Word(parts, frozenset(kinds)))
    for kind, members in _KINDS.items():
        for member in members.split():
            known = words.get(member, Word("n"))
            words[member] = Word(known.parts, known.kinds - {"place", "person", "body"} | {kind})
    return words


@lru_cache(maxsize=8192)
def look_up(word: str) -> Word:
    words = _dictionary()
    whole = words.get(word)
    if whole and (whole.kinds or word.endswith("ss")):
        return whole
    for ending, stem in _PLURALS:
        if word.endswith(ending) and (found := words.get(word.removesuffix(ending) + stem)):
            return Word(found.parts, found.kinds, inflected=True)
    return whole or Word()


def head(name: str) -> str:
    """The word that a parser is likeliest to know a thing by."""
    return name.rpartition(" ")[2]


@lru_cache(maxsize=8192)
def kinds(name: str) -> frozenset[str]:
    found = look_up(head(name)).kinds
    if " of " in name:
        found |= look_up(head(name.partition(" of ")[0])).kinds & {"hideout", "container"}
    return found - {"container"} if "vehicle" in found else found


def is_portable(name: str) -> bool:
    small = {"clothing", "food", "key", "light", "tool", "valuable", "weapon", "writing", "flame"}
    return not small.isdisjoint(kinds(name))


def is_alive(name: str) -> bool:
    found = kinds(name)
    return bool(found & {"person", "animal"}) and found <= {"person", "animal", "food"}
