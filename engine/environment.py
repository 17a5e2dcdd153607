"""Any game as a Gymnasium environment."""

import string
from pathlib import Path
from typing import Any

import gymnasium
from gymnasium.envs.registration import EnvSpec

from engine.capabilities import capabilities
from engine.catalog import open_game
from engine.errors import BadInput
from engine.game import MAX_COMMAND, Decision, Observation
from engine.session import Session

_SEEDS = 2**31
_SAMPLED_TEXT = 10_000


class AnyText(gymnasium.spaces.Text):
    """Its samples are ASCII, but a game may be written in any script and say any amount."""

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)


class GameEnv(gymnasium.Env[str, str]):
    """An action is one command, an observation the game's text, a reward the change in score."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012  (Gymnasium's own form)

    def __init__(
        self,
        game: str | Path,
        max_steps: int | None = None,
        text_only: bool = False,
        render_mode: str | None = None,
    ) -> None:
        if max_steps is not None and max_steps < 1:
            raise BadInput("max_steps must be at least 1, or None for no limit.")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise BadInput('render_mode must be "ansi" or None.')
        self._game = open_game(game)
        capabilities(self._game).require_installed()
        self._max_steps, self._text_only, self.render_mode = max_steps, text_only, render_mode
        self._session: Session | None = None
        self._seeded = False
        typed = f"{string.ascii_letters}{string.digits}{string.punctuation} "
        self.action_space = AnyText(MAX_COMMAND, min_length=0, charset=typed)
        self.observation_space = AnyText(_SAMPLED_TEXT, min_length=0, charset=string.printable)
        arguments = {"game": game, "max_steps": max_steps, "text_only": text_only}
        self.spec = EnvSpec("Lamplight-v0", f"{__name__}:{type(self).__name__}", kwargs=arguments)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[str, dict[str, Any]]:
        """Until it is given a seed, a story plays on its standard one, which is 0."""
        super().reset(seed=seed)
        self._seeded = self._seeded or seed is not None
        if seed is None:
            seed = int(self.np_random.integers(_SEEDS)) if self._seeded else 0
        self.close()
        self._game = self._game.fresh()
        capabilities(self._game).use_benchmark_rules()
        self._session = Session(self._game, seed % _SEEDS)
        seen = self._session.turns[-1].observation
        return seen.text, self._info(seen)

    def step(self, action: str) -> tuple[str, float, bool, bool, dict[str, Any]]:
        session = self._started()
        if not isinstance(action, str):
            raise BadInput(f'An action is a command, such as "north", and not {action!r}.')
        before = session.turns[-1].observation.score or 0
        seen = session.play(Decision(action, decided_by="client")).observation
        reward = 0 if seen.score is None else seen.score - before
        truncated = not session.over and session.steps >= (self._max_steps or float("inf"))
        return seen.text, float(reward), session.over, truncated, self._info(seen)

    def render(self) -> Any:
        return self._started().turns[-1].observation.text if self.render_mode else None

    def close(self) -> None:
        self._game.close()

    def _started(self) -> Session:
        if self._session is None:
            raise gymnasium.error.ResetNeeded("Call reset() first.")
        return self._session

    def _info(self, seen: Observation) -> dict[str, Any]:
        shown = seen.text_only() if self._text_only else seen
        # A vector environment can't stack a number with None, so what is unknown is left out.
        scores = {"score": seen.score, "max_score": seen.max_score}
        known = {name: value for name, value in scores.items() if value is not None}
        return known | {"outcome": seen.outcome, "won": seen.outcome == "won", "observation": shown}
