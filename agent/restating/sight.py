"""What a player can see, which is all that the model is told of a game's things."""

from dataclasses import dataclass

from engine.game import Observation
from engine.words import clip

LONGEST_VIEW, LONGEST_LOAD = 450, 200
"""In characters."""


@dataclass(frozen=True)
class Sight:
    """Each part is a list of names in a world, and the story's own prose in a story."""

    around: str
    people: str
    held: str
    ways: str

    @classmethod
    def of(cls, seen: Observation) -> "Sight":
        around = ", ".join(seen.objects or ()) or seen.look_text or ""
        held = ", ".join(seen.inventory or ()) or seen.inventory_text or ""
        people, ways = ", ".join(seen.people), ", ".join(seen.exits or ())
        return cls(clip(around, LONGEST_VIEW), people, clip(held, LONGEST_LOAD), ways)
