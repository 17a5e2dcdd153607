"""A command as a value. Text comes in through `parse` and goes out through `spell`."""

from collections.abc import Collection
from dataclasses import dataclass, field

from agent.perception.english import BACK, head
from agent.priors import GRAMMAR
from engine.directions import SHORT, in_full

_VERBS = {"l": "look", "i": "inventory", "x": "examine", "z": "wait"}
_VERBS |= {"get": "take", "pick up": "take", "look at": "examine"}
_WAYS = {*BACK, "left", "right", "forward"}
# Old parsers know only the short names of the diagonals, and "go in" asks "in what?".
_BARE = {way: short for short, way in SHORT.items() if len(short) == 2} | {"in": "in", "out": "out"}


@dataclass(slots=True, unsafe_hash=True)  # Not frozen: a step makes hundreds, and that is slower.
class Command:
    """A command split into verb, thing, preposition and second thing.

    Two commands are equal if their words are, whatever the letter case and the division.
    """

    verb: str = field(compare=False)
    """The verb with its particle, as in "turn on"."""
    thing: str = field(default="", compare=False)
    preposition: str = field(default="", compare=False)
    second: str = field(default="", compare=False)
    words: tuple[str, ...] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        parts = f"{self.verb} {self.thing} {self.preposition} {self.second}"
        self.words = tuple(parts.casefold().split())

    def __str__(self) -> str:
        return " ".join(filter(None, (self.verb, self.thing, self.preposition, self.second)))

    @property
    def stem(self) -> str:
        """The verb without its particle."""
        return self.verb.partition(" ")[0]

    @property
    def way(self) -> str:
        """The direction of a walk. Empty for any other command."""
        return self.thing if self.verb == "go" else ""

    @property
    def noun(self) -> str:
        """The word by which it names its last thing."""
        return head(self.second or self.thing)


LOOK, INVENTORY, TAKE_ALL = Command("look"), Command("inventory"), Command("take", "all")


def parse(text: str, names: Collection[str] = ()) -> Command:
    """Split a typed line into a command.

    `names` are the things at hand. They keep their spelling, and may hold a preposition.
    """
    verb, *rest = text.lower().split() or [""]
    way = in_full(" ".join(rest if verb == "go" else [verb, *rest]))
    if way in _WAYS or verb == "go":
        return Command("go", way)
    known = {name.lower(): name for name in names}
    if rest and rest[0] in GRAMMAR["particles"] and " ".join(rest) not in known:
        verb += f" {rest.pop(0)}"
    # The first thing ends at a preposition or with the line. The longest known name wins.
    cuts = [i for i, word in enumerate(rest) if i and word in GRAMMAR["prepositions"]]
    cuts.append(len(rest))
    cut = next((i for i in reversed(cuts) if " ".join(rest[:i]) in known), cuts[0])
    thing = " ".join(rest[:cut])
    link = rest[cut] if cut < len(rest) else ""
    second = " ".join(rest[cut + 1 :])
    return Command(_VERBS.get(verb, verb), known.get(thing, thing), link, known.get(second, second))


def spell(command: Command) -> str:
    """Write a command in the form that the most parsers take."""
    return _BARE.get(command.way) or str(command)
