"""The games that are a visitor's alone, as files that a benchmark can play."""

import base64
import json
import re
import zlib
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from engine.errors import BadInput
from engine.words import clip
from evaluation.plan import GameFile
from ui.sessions.ids import is_id
from ui.sessions.opening import YOURS, read_world
from ui.sessions.store.database import Unstored
from ui.sessions.store.games import Games
from ui.sessions.workers import Job, Workers

DRAFT = "your draft in Worlds"


def is_own(name: str) -> bool:
    return name == DRAFT or name.endswith(YOURS)


@dataclass(frozen=True)
class OwnGames:
    """One visitor's draft, and the games that they brought to the Explorer."""

    store: Games
    workers: Workers
    session: str
    """The id of their session in the Explorer."""
    draft: str
    """The text of their draft in the Worlds tab, which only their browser keeps."""

    def names(self) -> list[str]:
        return [*([DRAFT] if self.draft else []), *self._stored()]

    def file(self, name: str, job: Job) -> GameFile:
        """Return the game that `names` lists so. Raises BadInput if it is gone or has faults."""
        if name not in self.names():
            raise BadInput(
                f'"{clip(name, 80)}" is no longer among your games. Take it out of Games.'
            )
        if name == DRAFT:
            data = self.draft.encode(errors="replace")
            title = read_world(self.workers, job, data, "Your draft in Worlds").title
            return GameFile(
                _file_name(f"{clip(title, 40) or 'untitled'} (your draft)", ".yaml"), data
            )
        save = self.store.read(self.session, self._stored()[name]).save
        return self.workers.run(job, partial(_game_in, save, name))

    def _stored(self) -> dict[str, int]:
        """Each stored game's number, by name. Of two with one name, the last played counts."""
        numbers: dict[str, int] = {}
        with suppress(Unstored):  # The top of the page says so, and the host's games still play.
            for game in self.store.of(self.session) if is_id(self.session) else []:
                if is_own(name := str(game["name"])):
                    numbers.setdefault(name, int(str(game["id"])))
        return numbers


def _game_in(save: bytes, name: str) -> GameFile:
    """Take the world or story out of a stored save, and leave what was played in it."""
    game = json.loads(zlib.decompress(save))["save"]["game"]
    if game["kind"] == "world":
        text = json.dumps(game["world"], ensure_ascii=False)
        return GameFile(_file_name(name, ".json"), text.encode(errors="replace"))
    story = base64.b64decode(game["story"])
    return GameFile(_file_name(name, f".z{story[0]}"), story)


def _file_name(name: str, suffix: str) -> str:
    """A game is called by its file's stem, which a slash in its title would cut short."""
    return re.sub(r"[/\\]", "-", name) + suffix
