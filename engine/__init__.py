"""The games and their rules. The names in `__all__` are public; every submodule is internal."""

from pathlib import Path
from typing import TYPE_CHECKING

from engine.catalog import open_game
from engine.errors import BadInput
from engine.game import Correction, Decision, Game, Observation

if TYPE_CHECKING:
    from gymnasium import Env

__all__ = ["BadInput", "Correction", "Decision", "Game", "Observation", "make_env", "open_game"]


def make_env(
    game: str | Path,
    *,
    max_steps: int | None = None,
    text_only: bool = False,
    render_mode: str | None = None,
) -> "Env[str, str]":
    """Open a world or a story as a Gymnasium environment, with text for actions and observations.

    Args:
        game: A name or a path, as for `open_game`.
        max_steps: The steps after which an episode is truncated.
        text_only: Report only the text, the score and the outcome, as a benchmark does.
        render_mode: Gymnasium's render mode.

    Raises:
        BadInput: The game can't be opened, or the `gym` extra isn't installed.

    Example:
        env = make_env("house", max_steps=50)
        text, info = env.reset(seed=0)
        text, reward, terminated, truncated, info = env.step("east")
        env.close()
    """
    try:
        from engine.environment import GameEnv
    except ModuleNotFoundError as error:
        raise BadInput('make_env needs the gym extra: pip install ".[gym]"') from error
    return GameEnv(game, max_steps, text_only, render_mode)
