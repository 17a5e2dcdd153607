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
    def __init__(self, game: Path) -> None:
        """Two games of one name, or two versions of one game, get a file each."""
        name = "-".join(re.findall(r"\w+", clip(game.stem, 50).lower()))
        digest = hashlib.sha256(read_game(game)).hexdigest()[:8]
        self._path = home() / "saves" / f"{name}-{digest}.json"
        self._latest: bytes | None = None
        """Of this run, which another terminal's save doesn't replace."""

    def save(self, player: Player) -> str:
        """Write the game, and say so."""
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
    """Whether the line is just this word, and the game has no use of its own for that."""
    game = session.capabilities
    rules = game.world.spec.rules if game.world else ()
    taken = game.awaits_key or any(fold(form) == word for rule in rules for form in rule.on)
    return fold(line).strip(" .!") == word and not taken
