"""The plan of an evaluation, and its jobs. A job carries every file that a worker needs."""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from agent.models.settings import NO_MODEL, ModelSettings
from agent.policies import check_agent, takes_model
from agent.policies.policy_file import PolicyFile
from engine.capabilities import capabilities
from engine.catalog import WORLDS, find, game_from, games_in, read_game
from engine.errors import BadInput
from engine.words import fold
from evaluation.grading.submission import TIME_LIMIT, Submission

SUITES = {
    "written": "written/*.yaml",
    "written-dev": "written/dev-*.yaml",
    "written-held-out": "written/held-out-*.yaml",
    "puzzles": "puzzles/*.yaml",
    "puzzles-dev": "puzzles/dev-*.yaml",
    "puzzles-held-out": "puzzles/held-out-*.yaml",
}
"""Names for sets of bundled worlds."""
Entrant = str | PolicyFile | Submission
"""An agent of ours, by name, or the user's own code."""


def name_of(agent: Entrant) -> str:
    return agent if isinstance(agent, str) else agent.name


def episode_id(agent: str, model: str, game: str, seed: int) -> str:
    """Name an episode's files. A digest at the end keeps similar names distinct."""
    words = re.sub(r"\W+", "-", f"{game} {agent} {model} {seed}").encode()[:150]
    whole = json.dumps([game, agent, model, seed])
    return f"{words.decode(errors='ignore')}-{digest(whole.encode())}"


def early_episode_id(agent: str, model: str, game: str, seed: int) -> str:
    """The name that the episode's files had in formats 1 to 3."""
    parts = f"{game} {agent} {model} {seed}"
    short = digest(parts.encode(errors="replace"))[:6]
    return f"{re.sub(r'[^A-Za-z0-9]+', '-', parts)[:100]}-{short}"


@dataclass(frozen=True)
class GameFile:
    file: str
    data: bytes

    @property
    def name(self) -> str:
        return Path(self.file).stem


@dataclass(frozen=True)
class EpisodeJob:
    """Everything needed to play one episode, in any process or on any machine."""

    game: GameFile
    agent: Entrant
    model: ModelSettings
    seed: int
    steps: int
    text_only: bool
    time_limit: float
    remote: bool = False
    specialists: bool = True

    @property
    def key(self) -> str:
        return episode_id(name_of(self.agent), self.model.name, self.game.name, self.seed)


@dataclass(frozen=True)
class EvaluationPlan:
    """The games, agents, models and trials to run. Each combination is one episode."""

    games: Sequence[GameFile]
    agents: Sequence[Entrant]
    models: Sequence[ModelSettings] = (ModelSettings(NO_MODEL),)
    trials: int = 1
    steps: int = 100
    seed: int = 0
    text_only: bool = False
    time_limit: float = TIME_LIMIT
    specialists: bool = True

    def __post_init__(self) -> None:
        if not self.games or not self.agents or not self.models:
            raise BadInput("Choose at least one game, one agent and one model.")
        agents = [
            check_agent(agent) if isinstance(agent, str) else agent.name for agent in self.agents
        ]
        for names in ([game.name for game in self.games], agents):
            if twice := next((name for name in names if names.count(name) > 1), None):
                raise BadInput(f'Two games or agents are called "{twice}". Rename one.')
        files = [model.name for model in self.models if model.host_files]
        if twice := next((name for name in files if files.count(name) > 1), None):
            raise BadInput(f'Two model files are called "{twice}". Rename one.')
        for agent, model in self.players():
            if isinstance(agent, PolicyFile):
                agent.require_model(chosen=model.wanted)

    def players(self) -> list[tuple[Entrant, ModelSettings]]:
        """List each agent with each model that it plays with, sorted so a server loads a model
        once.
        """
        # A class is graded with a model only if one was chosen, and never with the default.
        chosen = any(model.named or model.base_url for model in self.models)
        players = [
            (agent, model)
            for agent in self.agents
            for model in (
                self.models
                if takes_model(agent) or (chosen and isinstance(agent, Submission))
                else [ModelSettings(NO_MODEL, named=False)]
            )
        ]
        return sorted(players, key=lambda player: player[1].name)

    @property
    def size(self) -> int:
        return len(self.players()) * len(self.games) * self.trials

    def jobs(self) -> list[EpisodeJob]:
        job = EpisodeJob(
            self.games[0], "", self.models[0], 0, self.steps, self.text_only, self.time_limit
        )
        job = replace(job, specialists=self.specialists)
        return [
            replace(job, game=game, agent=agent, model=model, seed=self.seed + trial)
            for agent, model in self.players()
            for game in self.games
            for trial in range(self.trials)
        ]

    def settings(self) -> dict[str, Any]:
        """Return all that can change a result, and under `planned`, which episodes are wanted."""
        options = self.models[0].options
        terms = next((agent.terms for agent in self.agents if isinstance(agent, Submission)), None)
        granted = (
            {"own_server": terms.own_server, "walkthrough": terms.walkthrough} if terms else {}
        )
        return {
            "version": build(),
            "games": {game.name: digest(game.data) for game in self.games},
            "agents": {
                name_of(agent): "" if isinstance(agent, str) else _digest_of(agent.files)
                for agent in self.agents
            },
            "models": {
                model.name: {
                    "server": model.base_url,
                    "deadline": model.deadline,
                    "digest": model.digest,
                }
                for model in self.models
            },
            "prompts": options.prompts.as_data(),
            "temperature": options.temperature,
            "think": options.think,
            "history": options.history,
            "steps": self.steps,
            "text_only": self.text_only,
            "time_limit": self.time_limit,
            **granted,
            "specialists": self.specialists,
            "planned": {
                "players": [[name_of(agent), model.name] for agent, model in self.players()],
                "games": [game.name for game in self.games],
                "seed": self.seed,
                "trials": self.trials,
            },
        }

    def fingerprint(self) -> str:
        """Name the plan's default folder. The name is the same whether or not its models answer."""
        unlisted = replace(self, models=[replace(model, digest="") for model in self.models])
        return digest(json.dumps(unlisted.settings(), sort_keys=True).encode())[:8]


def gather_games(names: Sequence[str | Path]) -> list[GameFile]:
    """Load games by name, suite, file or folder, and check each now rather than during the run."""
    paths: list[Path] = []
    for name in names:
        if pattern := SUITES.get(fold(str(name))):
            paths += sorted(WORLDS.glob(pattern))
            continue
        path = find(name)
        found = list(games_in(path).values()) if path.is_dir() else [path]
        if not found:
            raise BadInput(f"There is no world or story in {path}.")
        paths += found
    distinct = dict.fromkeys(path.resolve() for path in paths)
    games = [GameFile(path.name, read_game(path)) for path in distinct]
    for game in games:
        capabilities(game_from(game.data, game.file)).require_installed()
    return games


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _digest_of(files: Mapping[str, bytes]) -> str:
    return digest(json.dumps({name: digest(data) for name, data in sorted(files.items())}).encode())


@cache
def build() -> str:
    """Return the release and a digest of the code that plays, so edited checkouts differ."""
    root = Path(__file__).parents[1]
    patterns = ("agent/**/*.py", "agent/priors/*.*", "engine/**/*.py", "evaluation/**/*.py")
    sources = (path for pattern in patterns for path in root.glob(pattern))
    files = {
        path.relative_to(root).as_posix(): path.read_bytes().replace(b"\r", b"") for path in sources
    }
    try:
        release = version("lamplight")
    except PackageNotFoundError:
        release = "0"
    return f"{release}+{_digest_of(files)[:8]}"
