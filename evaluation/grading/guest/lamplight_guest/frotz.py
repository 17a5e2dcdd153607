"""A stand-in for Jericho's `FrotzEnv`, whose steps are played and counted by Lamplight."""

import copy
from dataclasses import dataclass
from typing import Any, NamedTuple

from . import walkthroughs
from .episode import ask, note
from .twin import twin_of

_HELP = {
    "get_object": "object tree",
    "get_player_object": "object tree",
    "get_world_objects": "object tree",
    "get_world_state_hash": "object tree",
    "get_dictionary": "dictionary",
    "_identify_interactive_objects": "object tree",
    "_filter_candidate_actions": "valid actions",
    "bindings": "walkthrough" if walkthroughs.ALLOWED else "interpreter",
    "story_file": "story file",
}
"""The kind of help recorded for each of Jericho's names. Any other counts as "interpreter"."""


class GameSnapshot(NamedTuple):
    """The game at one moment, which also serves as a saved state.

    When it is loaded, the engine uses only its `position`.
    """

    position: int
    text: str
    score: int
    max_score: int
    moves: int
    done: bool
    won: bool
    place: str
    place_number: int
    carried: tuple[str, ...]
    typed: tuple[str, ...]
    """The lines that bring a fresh interpreter to this state."""


def _moment(answer: dict[str, Any]) -> GameSnapshot:
    return GameSnapshot(**answer)._replace(
        carried=tuple(answer["carried"]), typed=tuple(answer["typed"])
    )


@dataclass(frozen=True)
class StandInObject:
    """An object for a game with no object tree. It prints as Jericho's do: students parse that."""

    num: int
    name: str
    parent: int = 0
    sibling: int = 0
    child: int = 0

    def __repr__(self) -> str:
        return f"Obj{self.num}: {self.name} Parent0 Sibling0 Child0 Attributes [] Properties []"


class Frotz:
    """Jericho's interface. Moves go to Lamplight, and questions about the story go to the twin."""

    def __init__(self) -> None:
        opened = ask("open")
        self.moment = self._opening = _moment(opened["moment"])
        self._file = opened["story_file"]

    def reset(self) -> tuple[str, dict[str, int]]:
        self.moment = self._opening
        return self.moment.text, self._info()

    def step(self, action: str) -> tuple[str, int, bool, dict[str, int]]:
        before = self.moment
        now = self.moment = _moment(ask("step", position=before.position, action=action))
        return now.text, now.score - before.score, now.done, self._info()

    def get_state(self) -> GameSnapshot:
        note("saved states")
        return self.moment

    def set_state(self, state: GameSnapshot) -> None:
        self.moment = GameSnapshot(*state)

    def copy(self) -> "Frotz":
        note("saved states")
        return copy.copy(self)

    def get_score(self) -> int:
        return self.moment.score

    def get_max_score(self) -> int:
        return self.moment.max_score

    def get_moves(self) -> int:
        return self.moment.moves

    def victory(self) -> bool:
        return self.moment.won

    def game_over(self) -> bool:
        return self.moment.done and not self.moment.won

    def seed(self, seed: int | None = None) -> None:
        """Do nothing: every submission plays on the game's standard seed."""

    def close(self) -> None:
        """Do nothing: Lamplight closes the game."""

    def whereabouts(self) -> tuple[Any, list[Any]]:
        """Return the player's location and inventory, without recording them as help."""
        now = self.moment
        if twin := twin_of(self._file):
            with twin.at(now.typed) as env:
                if env.get_player_object():
                    return env.get_player_location(), env.get_inventory()
        return StandInObject(now.place_number, now.place), [
            StandInObject(0, name) for name in now.carried
        ]

    def get_player_location(self) -> Any:
        note("location")
        return self.whereabouts()[0]

    def get_inventory(self) -> list[Any]:
        note("inventory")
        return self.whereabouts()[1]

    def get_valid_actions(self, *how: bool, **options: bool) -> list[str]:
        note("valid actions")
        if twin := twin_of(self._file):
            return twin.valid_actions(self.moment.typed)
        return list(ask("valid_actions", position=self.moment.position))

    def get_walkthrough(self) -> list[str]:
        if not walkthroughs.ALLOWED:
            walkthroughs.refuse()
        note("walkthrough")
        return self.bindings["walkthrough"].split("/") if twin_of(self._file) else []

    def __getattr__(self, name: str) -> Any:
        twin = None if name.startswith("__") else twin_of(self._file)
        if twin is None:
            raise AttributeError(f"{name} needs a story that Jericho knows, without --text-only")
        with twin.at(self.moment.typed) as env:
            found = getattr(env, name)
        note(_HELP.get(name, "interpreter"))

        def call(*arguments: Any, **options: Any) -> Any:
            with twin.at(self.moment.typed):
                return found(*arguments, **options)

        return call if callable(found) else found

    def _info(self) -> dict[str, int]:
        return {"moves": self.moment.moves, "score": self.moment.score}
