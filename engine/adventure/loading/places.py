"""The part of the world format that says what is where: rooms, exits and items."""

from functools import cached_property
from typing import Annotated, ClassVar

from pydantic import Field

from engine.adventure.loading.conditions import Condition, Text, always
from engine.adventure.loading.parts import Defines, Direction, ItemRef, NewItem, Part, RoomRef


class ExitSpec(Part):
    """A way from one room to another."""

    short = "to"
    spellings: ClassVar = {
        "to": "room destination leads_to",
        "needs": "key requires",
        "when": "if",
        "else": "otherwise refusal",
    }
    advice: ClassVar = {
        "locked": "Give the exit `needs`, or a `door` that is locked under `items`.",
        "two_way": "Write it under the room's `passages`.",
        "both_ways": "Write it under the room's `passages`.",
        "message": "Write `say` for passing through, or `else` for the refusal.",
    }

    to: RoomRef
    door: NewItem | None = None
    """The door that stands in it. Its details go under `items`."""
    needs: tuple[ItemRef, ...] = ()
    """Locks this exit until the player walks through carrying all of these."""
    when: Condition = Field(default_factory=always)
    """What must hold each time."""
    otherwise: Text = Field(default="", alias="else")
    """The refusal when `when` doesn't hold."""
    hidden: bool = False
    """It isn't there at all until `when` holds."""
    say: Text = ""
    """Shown on passing through."""
    back: Direction | None = None
    """Makes the way back too, in this direction."""


class Named(Part):
    """What anything that the player can name may say about its name."""

    aliases: tuple[str, ...] = ()
    """Other names that the player may type."""
    plural: bool | None = None
    """Whether the game says "are" of it. Left out, that is guessed from the name."""
    proper: bool | None = None
    """Whether its name goes without "the". Left out, that is guessed."""


class Scenery(Named):
    """A part of a room that isn't listed."""

    short = "description"
    spellings: ClassVar = {"description": "desc", "aliases": "alias synonyms"}

    description: Text = ""
    """What `examine` shows."""


class RoomSpec(Part):
    """A place that the player can be in."""

    short = "description"
    spellings: ClassVar = {"description": "desc", "items": "objects things contains"}
    advice: ClassVar = {
        "characters": "Give the character a `room` instead.",
        "light": "Write `dark: true` for a room with no light.",
        "lit": "Write `dark: true` for a room with no light.",
        "on_enter": "Write a rule with `on: entering ROOM`.",
        "name": "A room's name is its key under `rooms`.",
    }

    description: Text = ""
    ways: dict[Direction, ExitSpec] = Field(default_factory=dict, alias="exits")
    """Direction to room. An exit leads one way."""
    passages: dict[Direction, ExitSpec] = Field(default_factory=dict)
    """Exits that lead both ways: the other room gets the opposite direction."""
    items: tuple[NewItem, ...] = ()
    """What lies here at the start."""
    features: dict[Annotated[str, Defines("scenery")], Scenery] = Field(
        default_factory=dict, alias="scenery"
    )
    """Parts of the room that aren't listed, to what `examine` shows."""
    needs: tuple[ItemRef, ...] = ()
    """Locks the room until the player walks in carrying all of these."""
    locked: bool = False
    """Locks the room until a rule unlocks it. Not needed beside `needs`."""
    dark: bool | Condition = False
    """Nothing here can be seen without a light: always, or while a condition holds."""
    darkness: Text = ""
    """Shown in the dark in place of the description."""

    @cached_property
    def exits(self) -> dict[str, str]:
        return {direction: way.to for direction, way in self.ways.items()}

    @cached_property
    def scenery(self) -> dict[str, Text]:
        """Each piece of scenery, to its description."""
        return {name: feature.description for name, feature in self.features.items()}


class ItemSpec(Named):
    """The details of a thing in the world."""

    short = "description"
    spellings: ClassVar = {
        "description": "desc",
        "aliases": "alias synonyms",
        "contains": "contents holds items supports",
        "needs": "key",
        "portable": "takeable takable carryable",
        "supporter": "surface",
        "light": "light_source gives_light",
        "openable": "closable closeable",
    }
    advice: ClassVar = {
        "door": "Name it in an exit, as in `north: {to: ROOM, door: NAME}`.",
        "room": "List it in that room's `items`.",
        "location": "List it in that room's `items`.",
        "carried": "List it in the world's `carrying`.",
        "closed": "Write `open: false`.",
        "lockable": "Give it `needs`, with its key.",
        "switchable": "Write `lit: false` for a lamp; for anything else, a rule on `turn on`.",
        "edible": "Write a rule on `eat`, with `consume`.",
        "points": "Write a rule with `after: take NAME` and `score`.",
        "name": "An item's name is its key under `items`.",
    }

    description: Text = ""
    text: Text = ""
    """What `read` shows."""
    fixed: bool | None = None
    """It can't be taken."""
    carriable: bool | None = Field(default=None, alias="portable")
    """Lets a container or supporter be carried. Otherwise they stay where they are."""
    scenery: bool = False
    """It is fixed, and the room doesn't list it."""
    hidden: bool = False
    """It can't be seen or named until a rule reveals it."""
    wearable: bool = False
    worn: bool = False
    """The player starts with it on."""
    container: bool = False
    """Things go in it. Not needed beside `contains`."""
    supporter: bool = False
    """Things go on it."""
    contains: tuple[NewItem, ...] | None = None
    """What is in or on it at the start."""
    openable: bool | None = None
    """Whether it opens and closes. Containers and doors do, unless this is false."""
    open: bool | None = None
    """It starts open."""
    needs: tuple[ItemRef, ...] = ()
    """What the player must carry to unlock or lock it."""
    locked: bool | None = None
    """It starts locked, as it does with `needs`. Without `needs`, only a rule unlocks it."""
    light: bool = False
    """It always gives light, unless a rule puts it out."""
    lit: bool | None = None
    """Makes it a light that the player can turn on and off, and says how it starts."""

    @cached_property
    def holds(self) -> bool:
        """Whether things can be put in or on it."""
        return self.container or self.supporter or self.contains is not None

    @cached_property
    def portable(self) -> bool:
        if self.carriable is not None:
            return self.carriable
        if self.fixed is not None:
            return not self.fixed
        return not (self.holds or self.scenery)

    @cached_property
    def opens(self) -> bool:
        usual = self.open is not None or (self.holds and not self.supporter)
        return usual if self.openable is None else self.openable

    @property
    def wears(self) -> bool:
        return self.wearable or self.worn

    @property
    def shines(self) -> bool:
        return self.light or self.lit is not None

    @property
    def preposition(self) -> str:
        return "on" if self.supporter else "in"
