"""The part of the world format that changes the state: rules and their effects."""

from functools import cached_property
from typing import Annotated, ClassVar

from pydantic import Field

from engine.adventure.loading.conditions import Condition, Text, always
from engine.adventure.loading.parts import (
    CounterRef,
    FlagRef,
    ItemRef,
    NewFlag,
    Part,
    PlaceRef,
    RefersTo,
    RoomRef,
    ThingRef,
)

LOST = "lost by a rule"
"""The ending of `lose`. It has no text, since `lost` is about running out of turns."""


class Effect(Part):
    """What a rule does when it applies."""

    short = "say"
    spellings: ClassVar = {
        "say": "text message print",
        "clear": "unset",
        "reveal": "show",
        "consume": "destroy",
        "go": "goto go_to teleport",
        "score": "points",
        "add": "increment increase",
        "end": "ending",
    }
    advice: ClassVar = {
        "remove": "Use `consume` to take it out of the game, or `hide` to bring it back later.",
        "take": "Use `give` to hand it to the player, or `consume` to take it from them.",
        "subtract": "Add a negative number, as in `add: {name: -1}`.",
        "die": "Write `lose: true`.",
    }

    say: Text = ""
    """What the player reads."""
    set: tuple[NewFlag, ...] = ()
    """Flags to set."""
    clear: tuple[FlagRef, ...] = ()
    """Flags to clear."""
    reveal: tuple[ThingRef, ...] = ()
    """Hidden things that come into view."""
    hide: tuple[ThingRef, ...] = ()
    """Things that go out of view until a rule reveals them."""
    consume: tuple[ThingRef, ...] = ()
    """Things that leave the game."""
    give: tuple[ItemRef, ...] = ()
    """Items that go to the player, or to the floor when their hands are full."""
    move: dict[ThingRef, PlaceRef] = Field(default_factory=dict)
    """Item or character to the room, container or supporter that it goes to."""
    unlock: tuple[PlaceRef, ...] = ()
    """Rooms, doors and containers to unlock."""
    lock: tuple[PlaceRef, ...] = ()
    open: tuple[ItemRef, ...] = ()
    close: tuple[ItemRef, ...] = ()
    light: tuple[ItemRef, ...] = ()
    extinguish: tuple[ItemRef, ...] = ()
    add: dict[CounterRef, int] = Field(default_factory=dict)
    """Counter to the number to add, which may be negative."""
    set_to: dict[CounterRef, int] = Field(default_factory=dict)
    """Counter to its new value."""
    score: int = 0
    """Points, given the first time that the rule applies."""
    go: RoomRef | None = None
    """A room to move the player to."""
    stop: bool = False
    """In a rule on `any`: the command is not carried out."""
    win: bool = False
    """Ends the game as won."""
    lose: bool = False
    """Ends the game as lost."""
    end: Annotated[str, RefersTo("ending")] | None = None
    """Ends the game with one of `endings`."""

    @cached_property
    def only_speaks(self) -> bool:
        return self.model_fields_set <= {"say"}

    @property
    def ending(self) -> str | None:
        if self.lose:
            return LOST
        if self.end:
            return self.end
        return "won" if self.win else None


class Rule(Part):
    """Something that happens on a command or at a given moment, if its condition holds."""

    spellings: ClassVar = {
        "on": "command commands",
        "when": "if condition conditions",
        "then": "do effect effects",
        "else": "otherwise",
    }
    advice: ClassVar = {
        "before": "Write `on`.",
        "instead": "Write `on`.",
        "on_enter": "Write `on: entering ROOM`.",
        "each_turn": "Write `on: each turn`.",
        "every_turn": "Write `on: each turn`.",
        "unless": "Use `when`, with `lacks`, `not_at` or `not_done`.",
    } | dict.fromkeys(Effect.model_fields, "Put it under `then`.")

    on: tuple[str, ...] = ()
    """The commands that it answers in place of the game; or `any`, `each turn`, `entering ROOM`."""
    after: tuple[str, ...] = ()
    """The commands that it follows, once the game has carried them out."""
    but: tuple[str, ...] = Field(default=(), alias="except")
    """For `on: any`: the verbs and commands that don't count."""
    when: Condition = Field(default_factory=always)
    then: Effect = Field(default_factory=Effect)
    otherwise: Text = Field(default="", alias="else")
    """The refusal when `when` doesn't hold. Without one, the command works as usual."""
    once: bool = False
    """It applies only the first time."""

    @cached_property
    def acts(self) -> bool:
        """Whether the rule has an effect. One that has none is a guard, which only refuses."""
        return bool(self.then.model_fields_set)


class Ending(Part):
    """One way for the game to end."""

    short = "text"
    spellings: ClassVar = {"win": "won", "when": "if", "text": "say"}
    advice: ClassVar = {
        "lose": "Write `win: false`.",
        "outcome": "Write `win: true` or `win: false`.",
    }

    text: Text = ""
    win: bool | None = None
    """Whether it is a win. The endings called `won` and `lost` need not say."""
    when: Condition | None = None
    """The game ends this way as soon as this holds."""
