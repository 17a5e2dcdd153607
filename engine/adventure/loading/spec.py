"""The world format. The loader, the JSON Schema and the saves all follow these declarations."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

FORMAT = 1
Kind = Literal["room", "item", "flag", "topic", "direction"]


@dataclass(frozen=True)
class Defines:
    """Marks a name that the file introduces. The first spelling is the one that players see."""

    kind: Kind


@dataclass(frozen=True)
class Names:
    """Marks a reference, which must match a defined name."""

    kind: Kind


RoomRef = Annotated[str, Names("room")]
ItemRef = Annotated[str, Names("item")]
FlagRef = Annotated[str, Names("flag")]
TopicRef = Annotated[str, Names("topic")]
NewFlag = Annotated[str, Defines("flag")]
NewItem = Annotated[str, Defines("item")]
Direction = Annotated[str, Defines("direction")]


class Part(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        use_attribute_docstrings=True,
        validate_by_name=True,
        serialize_by_alias=True,
        defer_build=True,
    )


class Goal(Part):
    """The player wins when every part holds at once."""

    text: str = ""
    """What the player is told to do."""
    has: tuple[ItemRef, ...] = ()
    """Items to hold."""
    at: RoomRef | None = None
    """A room to stand in."""
    done: tuple[FlagRef, ...] = ()
    """Deeds to have done: flags that a rule sets."""


class Room(Part):
    description: str = ""
    exits: dict[Direction, RoomRef] = Field(default_factory=dict)
    """Direction to room. An exit leads one way; write the way back in the other room."""
    items: tuple[NewItem, ...] = ()
    """What lies here at the start."""
    needs: tuple[ItemRef, ...] = ()
    """Locks the room until the player walks in carrying all of these."""
    locked: bool = False
    """Locks the room until a rule unlocks it. Not needed beside `needs`."""


class Item(Part):
    description: str = ""
    aliases: tuple[str, ...] = ()
    """Other names that the player may type."""
    text: str = ""
    """What `read` shows."""
    fixed: bool = False
    """It can't be taken."""
    hidden: bool = False
    """It can't be seen or named until a rule reveals it."""
    contains: tuple[NewItem, ...] | None = None
    """Makes it a closed container, which stays where it is, with these inside."""
    needs: tuple[ItemRef, ...] = ()
    """What the player must carry to open this container."""

    @property
    def portable(self) -> bool:
        return not self.fixed and self.contains is None


class Condition(Part):
    """Holds when every part holds."""

    at: RoomRef | None = None
    """The player is in this room."""
    has: tuple[ItemRef, ...] = ()
    """The player carries all of these."""
    lacks: tuple[ItemRef, ...] = ()
    """The player carries none of these."""
    done: tuple[FlagRef, ...] = ()
    """All of these flags are set."""
    not_done: tuple[FlagRef, ...] = ()
    """None of these flags is set."""
    asked: tuple[TopicRef, ...] = ()
    """The player has raised all of these topics with a character."""

    def flags(self) -> tuple[str, ...]:
        return (*self.done, *map(asked, self.asked))


def asked(topic: str) -> str:
    """The flag that records a topic as raised."""
    return f"asked: {topic}"


class Effect(Part):
    say: str = ""
    """What the player reads."""
    set: tuple[NewFlag, ...] = ()
    """Flags to set."""
    clear: tuple[FlagRef, ...] = ()
    """Flags to clear."""
    reveal: tuple[ItemRef, ...] = ()
    """Hidden items that come into view."""
    consume: tuple[ItemRef, ...] = ()
    """Items that leave the game."""
    give: tuple[ItemRef, ...] = ()
    """Items that go to the player, or to the floor when their hands are full."""
    unlock: tuple[RoomRef, ...] = ()
    """Rooms to unlock."""
    go: RoomRef | None = None
    """A room to move the player to."""
    lose: bool = False
    """Ends the game as lost."""


class Rule(Part):
    on: tuple[str, ...]
    """The commands that it answers. The items that they name must be in view or carried."""
    when: Condition = Condition()
    then: Effect = Effect()
    otherwise: str = Field(default="", alias="else")
    """The refusal when `when` doesn't hold. Without one, the command works as usual."""


class Line(Part):
    """Something that a character says only while it is true."""

    say: str
    when: Condition = Condition()


class Topic(Part):
    words: tuple[str, ...] = ()
    """Words that raise it, besides its own name."""
    lines: tuple[Line | str, ...] = ()
    """What the character says about it. A model is shown the first that holds."""


class Gift(Part):
    """Something that a character can do for the player."""

    about: tuple[TopicRef, ...]
    """The topics that count as asking for it."""
    when: Condition = Condition()
    say: str = ""
    """The scripted words on granting it. For a clue, the clue itself."""
    refusal: str = ""
    """The scripted words while `when` doesn't hold."""
    set: tuple[NewFlag, ...] = ()
    """Flags that granting it sets."""


class Character(Part):
    room: RoomRef
    description: str = ""
    """Shown in the room."""
    aliases: tuple[str, ...] = ()
    persona: str = ""
    """Who the model is to be."""
    topics: dict[Annotated[str, Defines("topic")], Topic] = Field(default_factory=dict)
    gives: dict[NewItem, Gift] = Field(default_factory=dict)
    """The items that the character holds."""
    unlocks: dict[RoomRef, Gift] = Field(default_factory=dict)
    """Rooms that the character can unlock, while holding all that they need."""
    clues: dict[str, Gift] = Field(default_factory=dict)
    lines: tuple[Line | str, ...] = ()
    """What the scripted character says when no topic is raised."""

    def gifts(self) -> list[Gift]:
        return [*self.gives.values(), *self.unlocks.values(), *self.clues.values()]


class Endings(Part):
    won: str = ""
    lost: str = ""
    """Shown when the turns run out."""


class WorldSpec(Part):
    """A Lamplight world."""

    model_config = ConfigDict(title="Lamplight world")

    format: int = Field(default=FORMAT, ge=1, le=FORMAT)
    """The version of the world format."""
    title: str = ""
    intro: str = ""
    """Shown before the first room."""
    start: RoomRef
    goal: Goal
    carry_limit: int | None = Field(default=None, ge=1)
    """How many items the player can carry."""
    turn_limit: int | None = Field(default=None, ge=1)
    """The game is lost when this many turns pass without a win."""
    rooms: dict[Annotated[str, Defines("room")], Room]
    items: dict[NewItem, Item] = Field(default_factory=dict)
    """Details of the items that need any."""
    rules: tuple[Rule, ...] = ()
    """Of the rules for a command, the first whose `when` holds is applied."""
    characters: dict[str, Character] = Field(default_factory=dict)
    clock: dict[int, str] = Field(default_factory=dict)
    """Turn number to a line shown after that turn."""
    endings: Endings = Endings()

    def item(self, name: str) -> Item:
        return self.items.get(name, _PLAIN)

    def conditions(self) -> list[Condition]:
        gifts = [x for character in self.characters.values() for x in character.gifts()]
        return [rule.when for rule in self.rules] + [gift.when for gift in gifts]

    def effects(self) -> list[Effect]:
        gifts = [Effect(give=tuple(character.gives)) for character in self.characters.values()]
        return [rule.then for rule in self.rules] + gifts

    def item_names(self) -> list[str]:
        """Every item: those placed in the world, then those that only a rule brings."""
        placed = [name for room in self.rooms.values() for name in room.items]
        inside = [name for item in self.items.values() for name in item.contains or ()]
        held = [name for character in self.characters.values() for name in character.gives]
        return list(dict.fromkeys([*placed, *inside, *held, *self.items]))


_PLAIN = Item()


def json_schema() -> dict[str, Any]:
    """For editors. Like the loader, it takes one value wherever a list is expected."""
    schema = WorldSpec.model_json_schema()
    for part in (schema, *schema["$defs"].values()):
        for field in part["properties"].values():
            field.pop("title", None)
            choices = field.get("anyOf", [field])
            if listed := next((x for x in choices if x.get("type") == "array"), None):
                entry = listed.pop("items")
                field.pop("type", None)
                field["anyOf"] = [{"type": "array", "items": entry}, entry, {"type": "null"}]
    schema["properties"]["$schema"] = {"type": "string"}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | schema
