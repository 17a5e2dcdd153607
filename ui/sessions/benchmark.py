"""One benchmark of the page: a results folder, and beside it what was asked for."""

import io
import time
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Final, Literal

from pydantic import BaseModel, Field

from agent.models.settings import NO_MODEL, ModelSettings
from engine.catalog import find_named, read_game
from engine.errors import BadInput
from engine.folders import write_whole
from evaluation import store
from evaluation.episodes import require
from evaluation.plan import EvaluationPlan, GameFile, gather_games

FORMAT: Final = 2
MOST_EPISODES = 600
MOST_STEPS = 1000
FILE = "benchmark.json"
MISSING = "There is no such benchmark any more. Run it again."


def _count_of(field: str, value: float | None, most: int) -> int:
    """Return what the form's `field` holds. Raises BadInput unless it is whole, and in range."""
    if value is None or not 1 <= value <= most or value != int(value):
        raise BadInput(f"{field} must be a whole number from 1 to {most:,}.")
    return int(value)


def allowed_steps(steps: float | None) -> int:
    return _count_of("Step limit", steps, MOST_STEPS)


def allowed_trials(trials: float | None, players: int, games: int) -> int:
    """Return `trials` if each player can play each game so often. Raises BadInput."""
    most = MOST_EPISODES // (players * games)
    limit = f"A benchmark here has up to {MOST_EPISODES} episodes. For more, use lamplight eval."
    if most == 0:
        raise BadInput(f"Take some out of Games, Agents or Models to compare. {limit}")
    if trials is not None and trials > most:
        raise BadInput(f"Trials can be at most {most} with these players and games. {limit}")
    return _count_of("Trials", trials, most)


class Choices(BaseModel):
    """What a visitor asked to run. It holds only names, and never a path, code or a key."""

    games: list[str]
    agents: list[str]
    models: list[str]
    trials: int
    steps: int
    text_only: bool
    server: str | None = None
    provider: str | None = None
    own_games: list[str] = []
    """What the visitor's own games are called, each with its suffix. Format 1 had none."""

    @property
    def game_names(self) -> list[str]:
        return [*self.games, *(Path(file).stem for file in self.own_games)]

    def plan(
        self, host: ModelSettings, chosen: ModelSettings | None, own: Sequence[GameFile] = ()
    ) -> EvaluationPlan:
        """Turn the choices into a plan, or raise BadInput if it is over the page's limits.

        `own` has the files of `own_games`.
        """
        allowed_steps(self.steps)
        # A key goes only to the server that it was given for.
        known = [
            settings for settings in (chosen, host) if settings and settings.base_url == self.server
        ]
        keyless = ModelSettings(
            deadline=host.deadline,
            base_url=self.server,
            options=host.options,
            provider=self.provider,
        )
        server = known[0] if known else keyless
        models = [require(server.called(name)) for name in self.models or [NO_MODEL]]
        games = [*gather_games([find_named(name) for name in self.games]), *own]
        models = list(dict.fromkeys(models))
        plan = EvaluationPlan(
            games, self.agents, models, self.trials, self.steps, text_only=self.text_only
        )
        allowed_trials(self.trials, len(plan.players()), len(games))
        return plan


class Benchmark(BaseModel):
    """One benchmark's stored description, and the way to its results."""

    format: Literal[1, 2] = FORMAT
    folder: Path = Field(exclude=True, default=Path())
    owner: str
    """The id that a browser keeps. Only that browser lists or cancels the benchmark."""
    choices: Choices
    total: int
    started: float = Field(default_factory=time.time)
    cancelled: bool = False
    fault: str = ""
    size: int = 0
    """Its bytes on disk when it last stopped, so 0 until its report is first written."""

    @classmethod
    def read(cls, folder: Path) -> "Benchmark":
        try:
            benchmark = cls.model_validate_json((folder / FILE).read_bytes())
        except (OSError, ValueError):
            raise BadInput(MISSING) from None
        benchmark.folder = folder
        return benchmark

    def save(self) -> None:
        write_whole(self.folder / FILE, self.model_dump_json(indent=1).encode())

    def keep_own_games(self, games: Sequence[GameFile]) -> None:
        """Keep a copy of each, so that a resumed run plays the very same games."""
        for number, game in enumerate(games):
            write_whole(self._own_game(number), game.data)

    def own_games(self) -> list[GameFile]:
        return [
            GameFile(file, read_game(self._own_game(number)))
            for number, file in enumerate(self.choices.own_games)
        ]

    def _own_game(self, number: int) -> Path:
        """A copy is found by its number, since its name is the visitor's text."""
        return self.folder / "games" / str(number)

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def results(self) -> Path:
        return self.folder / "results"

    @property
    def done(self) -> int:
        return len(list(self.results.glob("episodes/*.json")))

    @property
    def partial(self) -> bool:
        return self.done < self.total

    def trace(self, episode: str) -> bytes:
        file = store.trace_file(self.results, episode)
        if file not in self.results.glob("traces/*.jsonl"):
            raise BadInput("This benchmark has no such episode.")
        return file.read_bytes()

    @property
    def archive_name(self) -> str:
        return "lamplight-results-partial.zip" if self.partial else "lamplight-results.zip"

    def archive(self) -> bytes:
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for path in self.results.rglob("*"):
                if path.suffix != ".part":
                    archive.write(path, path.relative_to(self.results))
        return buffer.getvalue()
