"""The part of the world format that asks about the state: conditions, and text that varies."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import ClassVar, NamedTuple

from pydantic import Field

from engine.adventure.loading.parts import (
    CounterRef,
    FlagRef,
    ItemRef,
    Part,
    PlaceRef,
    RoomRef,
    ThingRef,
    TopicRef,
)

SCORE = "score"
"""The counter that every world has: the points that its rules, topics and gifts have given."""


class Test(NamedTuple):
    """One question about the state, and the answer that is wanted."""

    kind: str
    name: str
    wanted: bool = True
    place: str = ""
    least: int = 0
    options: tuple[tuple["Test", ...], ...] = ()
    """For the kind "any": groups of tests, of which one must pass whole."""

    def leaves(self) -> Iterator["Test"]:
        """The plain tests that it is made of."""
        if not self.options:
            yield self
        for option in self.options:
            yield from option

    def __str__(self) -> str:
        if self.options:
            options = (" and ".join(map(str, option)) for option in self.options)
            return "either " + ", or ".join(options)
        if_wanted, if_unwanted = _WORDINGS[self.kind]
        if self.wanted:
            return if_wanted.format(name=self.name, place=self.place, n=self.least)
        return if_unwanted.format(name=self.name, place=self.place, n=self.least - 1)


_WORDINGS = {
    "has": ("hold {name}", "be without {name}"),
    "at": ("reach {name}", "be out of {name}"),
    "flag": ("achieve {name}", "avoid {name}"),
    "worn": ("wear {name}", "have {name} off"),
    "in": ("get {name} to {place}", "get {name} away from {place}"),
    "open": ("open {name}", "close {name}"),
    "locked": ("lock {name}", "unlock {name}"),
    "lit": ("light {name}", "put out {name}"),
    "counter": ("bring {name} to at least {n}", "have {name} at {n} or less"),
    "dark": ("be in the dark", "be in the light"),
}


class Clause(Part):
    """One of the choices in a condition's `any_of`. It holds when every part holds."""

    spellings: ClassVar = {
        "at": "room location",
        "has": "carrying carries holding holds have",
        "lacks": "not_has has_not not_carrying without",
        "wearing": "worn wears",
        "done": "flag flags",
        "in": "on inside",
    }
    advice: ClassVar = {
        "not": "Use the opposite key, such as `lacks`, `not_at` or `not_done`.",
        **dict.fromkeys(("any_of", "or", "any"), "Add its choices to the outer `any_of`."),
        "counter": "Compare it, as in `at_least: {name: 2}`.",
        "counters": "Compare them, as in `at_least: {name: 2}`.",
        "turn": "Count turns in a counter, with a rule `on: each turn`.",
    }

    at: RoomRef | None = None
    """The player is in this room."""
    not_at: tuple[RoomRef, ...] = ()
    """The player is in none of these."""
    has: tuple[ItemRef, ...] = ()
    """The player has all of these: in hand, worn, or in something open that they carry."""
    lacks: tuple[ItemRef, ...] = ()
    """The player has none of these."""
    wearing: tuple[ItemRef, ...] = ()
    not_wearing: tuple[ItemRef, ...] = ()
    inside: dict[ThingRef, PlaceRef] = Field(default_factory=dict, alias="in")
    """Item or character to the room, container or supporter that it is directly in or on."""
    not_in: dict[ThingRef, PlaceRef] = Field(default_factory=dict)
    open: tuple[ItemRef, ...] = ()
    closed: tuple[ItemRef, ...] = ()
    locked: tuple[ItemRef, ...] = ()
    unlocked: tuple[ItemRef, ...] = ()
    lit: tuple[ItemRef, ...] = ()
    unlit: tuple[ItemRef, ...] = ()
    dark: bool | None = None
    """Whether it is too dark for the player to see."""
    done: tuple[FlagRef, ...] = ()
    """All of these flags are set."""
    not_done: tuple[FlagRef, ...] = ()
    """None of these flags is set."""
    asked: tuple[TopicRef, ...] = ()
    """The player has raised all of these topics with a character."""
    at_least: dict[CounterRef, int] = Field(default_factory=dict)
    """Counter to its lowest value. `score` is all points but the goal's."""
    at_most: dict[CounterRef, int] = Field(default_factory=dict)
    exactly: dict[CounterRef, int] = Field(default_factory=dict)

    @cached_property
    def tests(self) -> tuple[Test, ...]:
        """The condition as a flat list of tests, all of which must pass."""
        return self._tests()

    def _tests(self) -> tuple[Test, ...]:
        lists = (
            ("has", self.has, self.lacks),
            ("at", [self.at] if self.at else [], self.not_at),
            ("flag", (*self.done, *map(asked, self.asked)), self.not_done),
            ("worn", self.wearing, self.not_wearing),
            ("open", self.open, self.closed),
            ("locked", self.locked, self.unlocked),
            ("lit", self.lit, self.unlit),
        )
        tests = [Test(kind, name) for kind, names, _ in lists for name in names]
        tests += [Test(kind, name, False) for kind, _, names in lists for name in names]
        tests += [Test("in", name, place=place) for name, place in self.inside.items()]
        tests += [Test("in", name, False, place) for name, place in self.not_in.items()]
        for name, least in (*self.at_least.items(), *self.exactly.items()):
            tests.append(Test("counter", name, least=least))
        for name, most in (*self.at_most.items(), *self.exactly.items()):
            tests.append(Test("counter", name, False, least=most + 1))
        if self.dark is not None:
            tests.append(Test("dark", "", self.dark))
        return tuple(tests)


class Condition(Clause):
    """A condition on the state of the game. It holds when every part holds."""

    spellings: ClassVar = {**Clause.spellings, "any_of": "or any either one_of"}

    any_of: tuple[Clause, ...] = ()
    """At least one of these holds."""

    def _tests(self) -> tuple[Test, ...]:
        options = tuple(clause.tests for clause in self.any_of)
        return (*super()._tests(), *([Test("any", "", options=options)] if options else []))


@cache
def always() -> Condition:
    """The empty condition, which always holds.

    All parts share this one. As a plain default, each would get a copy.
    """
    return Condition()


def asked(topic: str) -> str:
    """The flag that records a topic as raised."""
    return f"asked: {topic}"


class Variant(Part):
    """One wording of a text. The first whose `when` holds is shown."""

    short = "text"
    spellings: ClassVar = {"when": "if", "text": "say description"}

    when: Condition = Field(default_factory=always)
    text: str = ""


Text = str | tuple[Variant, ...]
