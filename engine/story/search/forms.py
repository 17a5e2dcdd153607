"""The forms of command to try in a story: one for each action of its grammar, with a cost."""

import re
import tomllib
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from engine.directions import OPPOSITE, SHORT
from engine.story.search.tables.grammar import THING, TOPIC, Syntax, read_grammar
from engine.story.search.tables.vocabulary import Vocabulary

_PRIORS = tomllib.loads(Path(__file__).with_name("forms.toml").read_text("utf-8"))
NEVER: list[str] = _PRIORS["never"].split()
USUAL = {
    " ".join(pattern.split()): int(cost)
    for cost, patterns in _PRIORS["costs"].items()
    for pattern in patterns.split(",")
}
"""The cost of each usual form, such as "put X in Y"."""
_USUAL_VERBS = {pattern.partition(" ")[0] for pattern in USUAL}
OWN_COSTS = (2, 2, 3)
"""What a form of the author's own costs, by its number of slots."""
LOOKING = ("examine X", "read X", "look", "wait")
_SLOT = re.compile(r"\b[XYT]\b")
_NAUTICAL = ("fore", "aft", "port", "starboard")


@dataclass(frozen=True, eq=False)
class Form:
    """A command with slots, such as "put X in Y"."""

    number: int
    pattern: str
    cost: int
    is_way: bool = False
    is_own: bool = False
    """The author added it to the usual ones."""

    @cached_property
    def slots(self) -> str:
        """The letters of its slots, in order, as in "XY"."""
        return "".join(_SLOT.findall(self.pattern))

    @cached_property
    def target_slot(self) -> int:
        """Which slot is for the thing that it is done to, and not for the tool or the word."""
        if len(self.slots) < 2 or self.pattern.endswith((" with Y", " for Y", " T")):
            return 0
        return 1

    @cached_property
    def verb(self) -> str:
        return self.pattern.partition(" ")[0]

    def filled(self, phrases: list[str]) -> str:
        return self._template.format(*phrases) if phrases else self.pattern

    @cached_property
    def only_looks(self) -> bool:
        return self.pattern in LOOKING

    @cached_property
    def _template(self) -> str:
        return _SLOT.sub("{}", self.pattern)


def forms_of(code: bytes, vocabulary: Vocabulary) -> list[Form]:
    """All the forms of a story, the cheapest first."""
    costs = _from_grammar(read_grammar(code, vocabulary), vocabulary)
    if not any(" Y" in pattern for pattern in costs):  # The grammar couldn't be read.
        costs |= {
            pattern: cost
            for pattern, cost in USUAL.items()
            if all(map(vocabulary.find, _SLOT.sub("", pattern).split()))
        }
    ways = [way for way in (*OPPOSITE, *_NAUTICAL) if vocabulary.find(way)]
    ways += [short for short, way in SHORT.items() if way not in ways and vocabulary.find(short)]
    forms = [Form(number, way, 0, is_way=True) for number, way in enumerate(ways)]
    for pattern in sorted(costs.keys() - ways, key=lambda pattern: (costs[pattern], pattern)):
        forms.append(Form(len(forms), pattern, costs[pattern], is_own=pattern not in USUAL))
    return forms


def _from_grammar(grammar: list[Syntax], vocabulary: Vocabulary) -> dict[str, int]:
    """One pattern for each action and kind of slots, in its most usual wording, with its cost."""
    letters = vocabulary.letters
    never = {verb[:letters] for verb in NEVER}
    usual = {_shortened(pattern, letters): pattern for pattern in USUAL}
    wordings: dict[tuple[int, str, bool], list[str]] = defaultdict(list)
    for syntax in grammar:
        if never.isdisjoint((*syntax.verbs, *syntax.rest)) or syntax.rest[:1] == (THING,):
            rest = _with_letters(syntax.rest)
            verbs = sorted(set(syntax.verbs) - never, key=lambda verb: _oddness(verb, letters))
            slots = "".join(sorted(_SLOT.findall(" ".join(rest))))
            if len(slots) <= 2 and "?" not in rest:
                key = syntax.action, slots, "with" in rest
                wordings[key] += [" ".join([verb, *rest]) for verb in verbs]
    costs = {}
    for (_, slots, _), patterns in wordings.items():
        known = [usual[pattern] for pattern in patterns if pattern in usual]
        if known:
            best = min(known, key=USUAL.__getitem__)
            costs[best] = USUAL[best]
        elif patterns:
            linked = (pattern for pattern in patterns if "X Y" not in pattern)
            if own := next(linked, None):
                costs[own] = OWN_COSTS[len(slots)]
    return costs


def _with_letters(rest: tuple[str, ...]) -> list[str]:
    """Name the slots of a line of grammar. What follows "about" is a topic in any story."""
    named: list[str] = []
    for word in rest:
        if word == TOPIC or (word == THING and named[-1:] == ["about"]):
            named.append("T")
        elif word == THING:
            named.append("Y" if "X" in named else "X")
        else:
            named.append(word)
    return named


def _shortened(pattern: str, letters: int) -> str:
    return " ".join(word[:letters] for word in pattern.split())


def _oddness(verb: str, letters: int) -> tuple[bool, bool, bool, str]:
    """Of synonyms, a reader prefers a usual one, or one that isn't cut short or abbreviated."""
    return verb not in _USUAL_VERBS, len(verb) >= letters, len(verb) < 3, verb
