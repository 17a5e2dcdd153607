"""The world format. The loader, the JSON Schema and the saves all follow these declarations."""

from functools import cached_property
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import ConfigDict, Field

from engine.adventure.loading.conditions import Clause, Condition, Text, always
from engine.adventure.loading.parts import (
    Defines,
    NewFlag,
    NewItem,
    Part,
    RoomRef,
    TopicRef,
    parts_in,
)
from engine.adventure.loading.places import ItemSpec, Named, RoomSpec, Scenery
from engine.adventure.loading.rules import Effect, Ending, Rule

FORMAT = 3


class Goal(Condition):
    """The player wins when every part holds at once."""

    short = "text"

    text: str = ""
    """What the player is told to do."""


class ConditionalLine(Part):
    """Something that a character says only while it is true."""

    say: str
    when: Condition = Field(default_factory=always)
    narrated: bool = False
    """It is shown as it stands, with no name and no quotation marks."""


class Topic(Part):
    """A subject that the player can raise with a character."""

    words: tuple[str, ...] = ()
    """Words that raise it, besides its own name."""
    lines: tuple[ConditionalLine | str, ...] = ()
    """What the character says about it. A model picks among those that hold."""
    score: int = Field(default=0, ge=0)
    """Points, given the first time that the player raises it with this character."""


class Gift(Part):
    """Something that a character can do for the player."""

    about: tuple[TopicRef, ...]
    """The topics that count as asking for it."""
    when: Condition = Field(default_factory=always)
    say: str = ""
    """The scripted words on granting it. For a clue, the clue itself."""
    refusal: str = ""
    """The scripted words while `when` doesn't hold."""
    set: tuple[NewFlag, ...] = ()
    """Flags that granting it sets."""
    score: int = Field(default=0, ge=0)
    """Points, given the first time that it is granted."""
    narrated: bool = False
    """`say` and `refusal` are shown as they stand, with no name and no quotation marks."""


class Award(NamedTuple):
    """The points for one of a character's topics or gifts."""

    character: str
    key: str
    """Where the character has it: under "topics", "gives", "unlocks" or "clues"."""
    name: str
    points: int
    topics: tuple[str, ...]
    """The topics that can bring it."""
    when: Condition

    @property
    def flag(self) -> str:
        """The flag that records it as given."""
        return f"scored: {self.character} > {self.key} > {self.name}"


class Character(Named):
    """Someone whom the player can talk to."""

    room: RoomRef
    description: Text = ""
    """Shown in the room."""
    hidden: bool = False
    """Absent until a rule reveals them."""
    narrated: bool = False
    """All their lines are shown as they stand, and no model speaks for them."""
    persona: str = ""
    """Who the model is to be."""
    topics: dict[Annotated[str, Defines("topic")], Topic] = Field(default_factory=dict)
    gives: dict[NewItem, Gift] = Field(default_factory=dict)
    """The items that the character holds."""
    unlocks: dict[RoomRef, Gift] = Field(default_factory=dict)
    """Rooms that the character can unlock, while holding all that they need."""
    clues: dict[str, Gift] = Field(default_factory=dict)
    lines: tuple[ConditionalLine | str, ...] = ()
    """What the scripted character says when no topic is raised."""
    unsure: str = ""
    """The answer to a question or a claim when no line fits and a model's words can't be shown."""

    def gifts(self) -> list[Gift]:
        return [*self.gives.values(), *self.unlocks.values(), *self.clues.values()]


class WorldSpec(Part):
    """A Lamplight world."""

    model_config = ConfigDict(title="Lamplight world")
    spellings: ClassVar = {
        "title": "name",
        "carrying": "inventory carried start_with",
        "items": "objects things",
        "characters": "npcs people",
        "counters": "variables",
    }
    advice: ClassVar = {
        "wearing": "Give the item `worn: true`.",
        "doors": "Name a door in an exit, as in `north: {to: ROOM, door: NAME}`.",
        "passages": "Write them under the room that they lead from.",
        "flags": "Flags need no list: a rule's `set` makes one.",
        "max_score": "It is worked out from the goal and every `score`.",
    }

    format: int = Field(default=FORMAT, ge=1, le=FORMAT)
    """The version of the world format."""
    title: str = ""
    intro: str = ""
    """Shown before the first room."""
    start: RoomRef
    goal: Goal
    carrying: tuple[NewItem, ...] = ()
    """What the player has at the start."""
    carry_limit: int | None = Field(default=None, ge=1)
    """How many items the player can hold. What is worn or inside another doesn't count."""
    turn_limit: int | None = Field(default=None, ge=1)
    """The game is lost when this many turns pass without a win."""
    counters: dict[Annotated[str, Defines("counter")], int] = Field(default_factory=dict)
    """Name to starting value. In any text, {name} shows the present value."""
    rooms: dict[Annotated[str, Defines("room")], RoomSpec]
    items: dict[NewItem, ItemSpec] = Field(default_factory=dict)
    """Details of the items that need any."""
    rules: tuple[Rule, ...] = ()
    """Of the rules for a command, the first whose `when` holds is applied."""
    characters: dict[Annotated[str, Defines("character")], Character] = Field(default_factory=dict)
    clock: dict[int, str] = Field(default_factory=dict)
    """Turn number to a line shown after that turn."""
    endings: dict[Annotated[str, Defines("ending")], Ending] = Field(default_factory=dict)
    """`won` is for the goal and `lost` for the turn limit. Any other name is your own."""
    messages: dict[str, str] = Field(default_factory=dict)
    """The key of a stock message, to the words that replace it."""

    @cached_property
    def things(self) -> dict[str, ItemSpec]:
        """Every item, and then every character as a thing that can't be taken."""
        items = {name: self.items.get(name, _PLAIN) for name in self.item_names()}
        people = {
            name: ItemSpec(
                description=person.description,
                aliases=person.aliases,
                plural=person.plural,
                proper=person.proper,
                fixed=True,
                hidden=person.hidden,
            )
            for name, person in self.characters.items()
        }
        return items | people

    @cached_property
    def order(self) -> dict[str, int]:
        """Each thing's position in `things`."""
        return {name: index for index, name in enumerate(self.things)}

    @cached_property
    def doors(self) -> dict[str, list[str]]:
        """Room to the doors in its exits, for the rooms that have any."""
        doors = {
            name: list(dict.fromkeys(way.door for way in room.ways.values() if way.door))
            for name, room in self.rooms.items()
        }
        return {name: found for name, found in doors.items() if found}

    @cached_property
    def lights(self) -> list[str]:
        return [name for name, item in self.items.items() if item.shines]

    @cached_property
    def awards(self) -> dict[tuple[str, str, str], Award]:
        """The topics and gifts that score, by their character, key and name."""
        found = []
        for who, person in self.characters.items():
            for name, topic in person.topics.items():
                found.append(Award(who, "topics", name, topic.score, (name,), always()))
            tables = {"gives": person.gives, "unlocks": person.unlocks, "clues": person.clues}
            for key, gifts in tables.items():
                for name, gift in gifts.items():
                    found.append(Award(who, key, name, gift.score, gift.about, gift.when))
        return {(each.character, each.key, each.name): each for each in found if each.points}

    @cached_property
    def asked_about(self) -> set[str]:
        """The topics that some condition wants the player to have raised."""
        conditions = (part for part in parts_in(self) if isinstance(part, Clause))
        return {topic for condition in conditions for topic in condition.asked}

    def item(self, name: str) -> ItemSpec:
        return self.things.get(name, _PLAIN)

    def has_effect(self, name: str, topic: str) -> bool:
        """Whether raising a topic with a character can do more than draw one of its lines."""
        gifts = self.characters[name].gifts()
        scores = (name, "topics", topic) in self.awards
        return scores or any(topic in gift.about for gift in gifts) or topic in self.asked_about

    def wins(self, ending: str) -> bool:
        return ending == "won" or (ending in self.endings and bool(self.endings[ending].win))

    def effects(self) -> list[Effect]:
        """The effects of all the rules, and of all that each character can grant."""
        gifts = [
            Effect(give=tuple(character.gives), unlock=tuple(character.unlocks))
            for character in self.characters.values()
        ]
        return [rule.then for rule in self.rules] + gifts

    def item_names(self) -> list[str]:
        """Every item: those placed in the world, then those that only a rule brings."""
        return list(dict.fromkeys([*self.placed(), *self.items]))

    def placed(self) -> list[str]:
        """The items that are in a room, a container or someone's hands at the start."""
        placed = [name for room in self.rooms.values() for name in room.items]
        inside = [name for item in self.items.values() for name in item.contains or ()]
        held = [name for character in self.characters.values() for name in character.gives]
        return [*placed, *inside, *held, *self.carrying]


_PLAIN = ItemSpec()


def json_schema() -> dict[str, Any]:
    """The JSON Schema of a world file, for editors.

    Like the loader, it takes the short forms, and one value for a list.
    """
    schema = WorldSpec.model_json_schema()
    for part in (schema, *schema["$defs"].values()):
        for field in part["properties"].values():
            field.pop("title", None)
            if field.get("type") == "array":
                field["anyOf"] = [{"type": field.pop("type"), "items": field.pop("items")}]
                field["anyOf"].append({"type": "null"})
            choices = field.get("anyOf", [])
            choices += [choice["items"] for choice in choices if choice.get("type") == "array"]
    parts: list[type[Part]] = [*Part.__subclasses__(), *Named.__subclasses__(), Goal]
    for kind in parts:
        if kind.short:
            kinds = ["object", "string", *(["array"] if kind in (Ending, Scenery) else [])]
            schema["$defs"][kind.__name__]["type"] = kinds
    schema["properties"]["$schema"] = {"type": "string"}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | schema
