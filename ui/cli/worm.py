"""`lamplight worm`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from agent.models.asker import Asker
from agent.models.settings import ModelSettings
from agent.worm.guide_file import GuideFile, load_guide
from agent.worm.guide_model import model_for
from engine.catalog import read_game
from engine.errors import BadInput
from engine.game import MAX_COMMAND
from ui.cli.common import JsonOption, SeedOption, say, say_json
from ui.cli.downloads import fetched
from ui.cli.model_options import uses_model

SECONDS = 60


@uses_model(without=("history",))
def worm(
    settings: ModelSettings,
    intent: Literal["eat", "survive", "hunt", "avoid"] = "eat",
    seconds: Annotated[
        float | None,
        typer.Option(
            min=0,
            max=86_400,
            help=f"Simulated seconds. [default: {SECONDS}, or as long as the order takes]",
        ),
    ] = None,
    order: Annotated[str | None, typer.Option(help="One order for the guide.")] = None,
    guide: Annotated[Path | None, typer.Option(help="A guide's file.")] = None,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Let the autopilot steer the worm, with no picture."""
    from agent.worm.headless import Flight
    from agent.worm.helm import Helm
    from agent.worm.interpreter import ignored_lines

    flight = Flight(Helm(seed), intent, load_guide(read_game(guide), guide.name) if guide else None)
    for warning in ignored_lines(flight.guide.file):
        say(warning, aside=True)
    if order is not None:
        if not order.strip() or len(order) > MAX_COMMAND:
            raise BadInput(f"An order has from 1 to {MAX_COMMAND} characters.")
        needed = settings.wanted and not flight.guide.reads(order)
        asker = _asker(fetched(settings), flight.guide.file, seed) if needed else None
        flight.guide.hear(order, asker)
        for exchange in asker.collect() if asker else ():
            if exchange.fault:
                say(f"The model failed: {exchange.fault}", aside=True)
    outing = flight.run(SECONDS, finish=True) if seconds is None else flight.run(seconds)
    flight.guide.abandon("The time ran out")
    if as_json:
        replies = [{"seconds": at, "text": line.text, "by": line.by} for at, line in flight.lines]
        calls = [asdict(call) for _, call in flight.calls]
        say_json({**asdict(outing), "calls": calls, "replies": replies})
        return
    for at, line in flight.lines:
        say(f"{at:5.1f} s  {flight.guide.file.name} ({line.by}): {line.text}")
    say(
        f"{'Alive' if outing.alive else 'Died'} after {outing.seconds_survived:.1f} s, with "
        f"{outing.score} points and {outing.kills} kills. It took {outing.wall_seconds:.1f} s."
    )


def _asker(settings: ModelSettings, file: GuideFile, seed: int) -> Asker:
    if not settings.named:
        settings, refusal = model_for(file, settings)
        if refusal:
            say(refusal, aside=True)
    status = settings.status()
    say(status.message if status.ready else status.advice, aside=True)
    asker = settings.as_listed(status).asker(seed)
    asker.wait_until_loaded()
    return asker
