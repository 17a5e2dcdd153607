"""What passes between a game and whoever plays it: observations one way, decisions the other."""

from dataclasses import dataclass
from typing import Literal, Protocol

from engine.events import EventBus

MAX_COMMAND = 500

Outcome = Literal["playing", "won", "lost", "ended"]
"""`ended`: a story is over, and doesn't say whether that is a win."""
Decider = Literal["model", "planner", "fallback", "random", "person", "client", "policy", "solver"]
Fault = Literal["unknown", "no_exit", "blocked", "locked", "no_item", "hands_full", "refused"]
Reception = Literal["not understood", "stock", "small talk", "answered"]
"""How the game took a line.

- `not understood`: the parser made no command of it, or asks a question about it.
- `stock`: it changed nothing, and got only one of the game's own refusals or replies.
- `small talk`: a character heard it, and it raised none of their topics.
- `answered`: it was carried out, a lock or the like stopped it, or the author's words answered it.
"""


@dataclass(frozen=True, kw_only=True)
class Correction:
    """Why a command did nothing.

    Attributes:
        kind: The sort of refusal.
        message: The game's own words.
        subject: For a lock, what is locked.
        needs: For a lock, all the things that open it.

    Example:
        Correction(kind="locked", message="It is locked.", subject="Vault", needs=("token",))
    """

    kind: Fault
    message: str
    subject: str = ""
    needs: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Observation:
    """What a player is shown after a turn. A field that the game doesn't report is None.

    Example:
        seen = open_game("house").step("east")
        print(seen.text, seen.exits, seen.score)
    """

    text: str
    score: int | None = None
    max_score: int | None = None
    outcome: Outcome = "playing"
    turn: int = 0
    command: str | None = None
    """The command as the game understood it, spelt in full."""
    correction: Correction | None = None
    room: str | None = None
    place_id: int | None = None
    """A number that tells namesakes apart, where a story's interpreter has one."""
    look_text: str | None = None
    """What a story would answer to `look` now. It is asked aside, so no turn passes."""
    inventory_text: str | None = None
    """The same for `inventory`."""
    status_line: str | None = None
    description: str | None = None
    dark: bool = False
    """Nothing here can be seen, so `objects` and `people` say nothing of what is there."""
    exits: tuple[str, ...] | None = None
    objects: tuple[str, ...] | None = None
    fixtures: tuple[str, ...] = ()
    """Those objects that plainly can't be carried off."""
    closed: tuple[str, ...] = ()
    people: tuple[str, ...] = ()
    inventory: tuple[str, ...] | None = None
    """All that the player has, with what is worn or inside something open."""
    worn: tuple[str, ...] = ()
    goal: str | None = None
    goal_items: tuple[str, ...] = ()
    goal_room: str | None = None
    turns_left: int | None = None

    def text_only(self) -> "Observation":
        """Give a copy that has only what a benchmark shows: text, score and outcome."""
        return Observation(
            text=self.text,
            score=self.score,
            max_score=self.max_score,
            outcome=self.outcome,
            turn=self.turn,
        )


@dataclass(frozen=True)
class Decision:
    """A command that has been chosen.

    Attributes:
        command: The line to play.
        reason: Why, for the reasoning log.
        decided_by: Who really chose it.

    Example:
        Decision("go north", "It is the only way left.")
    """

    command: str
    reason: str = ""
    decided_by: Decider = "planner"


class Game(Protocol):
    """A text game of any kind, as `open_game` gives it.

    Example:
        game = open_game("house")
        print(game.reset().text)
        print(game.step("east").text)
        game.close()
    """

    name: str
    bus: EventBus
    """Announces what happens in it, such as `room_entered`."""

    def reset(self, seed: int = 0) -> Observation:
        """Begin again, and give the opening. `seed` decides whatever the game leaves to chance."""

    def step(self, command: str) -> Observation:
        """Play one line, and give the game's answer. A refusal is an answer too, not an error."""

    def observe(self) -> Observation:
        """Give the present state with the latest text. It costs no turn."""

    def fresh(self) -> "Game":
        """Give another copy of the same game, at its start."""

    def close(self) -> None:
        """Release whatever it holds, such as a story's interpreter."""
