"""A player's game as a save, in which the model's work stays with the turns."""

from typing import Any

from agent.runs.player import Entry, Player, TracedTurn
from engine import saves


def with_models_work(entry: Entry) -> TracedTurn:
    """A turn of the log, as it is stored."""
    fields: dict[str, Any] = vars(entry.turn) | {"calls": entry.calls, "answers": entry.answers}
    return TracedTurn(**fields)


def dump(player: Player, *, limited: bool = True) -> str:
    """The text of a save. With `limited`, one that would be too large to load is refused."""
    with player.session.lock:
        turns = [with_models_work(entry) for entry in player.log]
        return saves.dump(player.session, turns, limited=limited)


def read(data: bytes, *, limited: bool = True) -> saves.Save:
    """Check and unpack a save. A Player that follows its turns gets the model's work back."""
    return saves.read(data, TracedTurn, limited=limited)
