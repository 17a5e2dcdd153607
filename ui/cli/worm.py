"""`lamplight worm`."""

from dataclasses import asdict
from typing import Annotated, Literal

import typer

from ui.cli.common import JsonOption, SeedOption, say, say_json


def worm(
    intent: Literal["eat", "survive", "hunt", "avoid"] = "eat",
    seconds: Annotated[float, typer.Option(min=0, max=86_400, help="Simulated seconds.")] = 60,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Let the autopilot steer the worm, with no picture."""
    from agent.worm.headless import fly

    outing = fly(intent, seconds, seed)
    if as_json:
        say_json(asdict(outing))
        return
    say(
        f"{'Alive' if outing.alive else 'Died'} after {outing.seconds_survived:.1f} s, with "
        f"{outing.score} points and {outing.kills} kills. It took {outing.wall_seconds:.1f} s."
    )
