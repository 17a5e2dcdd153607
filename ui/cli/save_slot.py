"""`save` and `restore` in the terminal: one file for each game, which outlasts the command."""

import hashlib
import re
from pathlib import Path

from agent.runs import saved_games
from agent.runs.player import Player
from engine import saves
from engine.catalog import read_game
from engine.errors import BadInput
from engine.folders import home, write_whole
from engine.session import Session
from engine.words import clip, fold


class SaveSlot:
    """The one saved position of a game that is played in the terminal."""

    def __init__(self, game: Path) -> None:
        """Choose the game's save file. It depends on the game's contents as well as its name."""
        name = "-".join(re.findall(r"\w+", clip(game.stem, 50).lower()))
        digest = hashlib.sha256(read_game(game)).hexdigest()[:8]
        self._path = home() / "saves" / f"{name}-{digest}.json"
        self._latest: bytes | None = None
        """The latest save of this run, kept so that another terminal's save can't replace it."""

    def save(self, player: Player) -> str:
        """Write the game to its file, and return the message for the player."""
        self._latest = saved_games.dump(player, limited=False).encode()
        try:
            write_whole(self._path, self._latest)
        except OSError as error:
            return f"This save won't outlast quitting: can't write {self._path}: {error.strerror}."
        return f"Saved. Type restore to come back here, even after quitting. It is in {self._path}."

    def restore(self) -> Player:
        try:
            data = self._latest or self._path.read_bytes()
        except FileNotFoundError:
            raise BadInput("There is nothing to restore. Type save first.") from None
        except OSError as error:
            raise BadInput(f"Can't read {self._path}: {error.strerror}.") from None
        return Player(saves.resume(saved_games.read(data, limited=False)))


def means(line: str, word: str, session: Session) -> bool:
    """Say whether `line` is just `word`, and the game has no use of its own for that word."""
    game = session.capabilities
    rules = game.world.spec.rules if game.world else ()
    taken = game.awaits_key or any(fold(form) == word for rule in rules for form in rule.on)
    return fold(line).strip(" .!") == word and not taken
