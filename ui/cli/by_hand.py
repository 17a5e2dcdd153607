"""`lamplight play`."""

import sys
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from typing import Annotated

import typer

from agent.characters.voice import ModelVoice
from agent.models.asker import Asker
from agent.models.settings import ModelSettings
from agent.restating.restater import Restater
from agent.runs.player import Player
from engine.adventure.dialogue.talk import first_scene
from engine.catalog import find, open_game
from engine.errors import BadInput
from engine.events import Event
from engine.game import Decision
from engine.session import Session
from ui.cli.common import JsonOption, SeedOption, say, say_json
from ui.cli.downloads import fetched
from ui.cli.model_options import as_found, uses_model
from ui.cli.piped import piped_lines
from ui.cli.save_slot import SaveSlot, means
from ui.sessions import state


class Sitting:
    """A person's game in the terminal, which `restore` may replace with a saved one."""

    def __init__(self, game: str, seed: int) -> None:
        self._slot = SaveSlot(find(game))
        self.voice: ModelVoice | None = None
        """Speaks for the characters. Without one, their script does."""
        self.restater: Restater | None = None
        self._news = ""
        self._take(Player(Session(open_game(game), seed)))

    @property
    def session(self) -> Session:
        return self.player.session

    def play(self, line: str) -> str:
        """Play a line, and give the answer."""
        session = self.session
        if means(line, "restore", session):
            return self._restore()
        if means(line, "save", session) and not session.capabilities.turns_back:
            return self._slot.save(self.player)
        self._news = ""
        decision = Decision(line, decided_by="person")
        turn = self.player.play_typed(decision, self.voice, restater=self.restater)
        if self._news and means(line, "save", session):
            return self._news
        seen = turn.observation if turn.restated else session.game.observe()
        return "\n\n".join(filter(None, [seen.text, self._news]))

    def close(self) -> None:
        self.session.game.close()

    def _take(self, player: Player) -> None:
        def write_a_storys_save(event: Event) -> None:
            """A story takes `save` as a move, which may come in the middle of a chain."""
            turn = event.data["turn"]
            if not turn.observation.correction and means(
                turn.decision.command, "save", self.session
            ):
                self._news = self._slot.save(player)

        self.player = player
        if player.session.capabilities.turns_back:
            player.session.bus.on("turn_played", write_a_storys_save)

    def _restore(self) -> str:
        restored = self._slot.restore()
        self.close()
        self._take(restored)
        seen = state.sight(restored)
        return f"Restored.\n\n{seen.room}\n{seen.description}".strip()


@uses_model(without=("history",))
def play(
    settings: ModelSettings,
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="GAME", help="A game's name, or the path of a game file. [default: house]"
        ),
    ] = None,
    game: Annotated[str | None, typer.Option("--game", "-g", help="The same as GAME.")] = None,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Play by hand, with commands from the terminal or standard input."""
    if name and game and name != game:
        raise BadInput(
            f"Name one game, not both {game} and {name}. "
            f"To play the commands in a file, run: lamplight play {game} < {name}"
        )
    with closing(Sitting(name or game or "house", seed)) as sitting:
        if settings.wanted:
            _bring_in_model(sitting, settings, seed)
        say(sitting.session.turns[0].observation.text, aside=as_json)
        for line in _lines(sitting, prompt=sys.stdin.isatty() and not as_json):
            try:
                text = sitting.play(line)
            except BadInput as error:
                text = str(error)
            if as_json:
                say_json(state.brief(sitting.player) | {"text": text})
            else:
                say(f"\n{text}")


def _bring_in_model(sitting: Sitting, settings: ModelSettings, seed: int) -> None:
    """Have the model restate lines and speak for the characters, if it is there.

    It is looked for once: now if the game has characters, or else when a line first needs it.
    """
    find_status = cache(lambda: fetched(settings).status())

    def new_asker() -> Asker | None:
        status = find_status()
        return as_found(settings, status).asker(seed) if status.ready else None

    sitting.restater = Restater(cache(new_asker))
    game = sitting.session.capabilities
    if not game.characters:
        return
    if asker := new_asker():
        sitting.voice = ModelVoice(asker)
        if game.world:
            sitting.voice.warm_up(first_scene(game.world))
    else:
        say(f"{find_status().advice}\nThe characters will follow their script.\n", aside=True)


def _lines(sitting: Sitting, prompt: bool) -> Iterator[str]:
    """The lines to play, up to `quit` and without comments."""
    for given in _typed_lines(prompt) if sys.stdin.isatty() else piped_lines(sys.stdin.fileno()):
        line = given.strip("\ufeff\x1a\0").strip()
        game = sitting.session.capabilities
        if line.casefold() == "quit" or (line.casefold() == "q" and not game.awaits_key):
            return
        if (line or game.takes_empty_line) and not line.startswith("# "):
            yield line


def _typed_lines(prompt: bool) -> Iterator[str]:
    while True:
        try:
            yield input("\n> " if prompt else "")
        except EOFError:
            return
