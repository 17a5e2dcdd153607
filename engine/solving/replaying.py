"""Playing a search's commands in the game itself, which alone says what they come to."""

from collections.abc import Sequence
from contextlib import closing
from typing import Any

from engine.catalog import KINDS
from engine.directions import OPPOSITE, in_full
from engine.game import Observation
from engine.solving.solution import FoundCommand, Solution, SolvedStep
from engine.words import clip

LONGEST_NAME = 60


def replay(captured: dict[str, Any], name: str, lines: Sequence[FoundCommand]) -> Solution:
    """Play lines in a copy of a game. Any that follow its end or its best score are left out."""
    with closing(KINDS[captured["kind"]].restore(captured, name)) as game:
        views, steps = [game.observe()], []
        for line in lines:
            if views[-1].outcome != "playing":
                break
            before, after = views[-1], game.step(line.command)
            has_moved = (_room(after), after.place_id) != (_room(before), before.place_id)
            # Neighbouring rooms may have one name, so a direction counts as a walk in any case.
            has_moved |= in_full(line.command) in OPPOSITE
            walks = has_moved and not line.thing and after.outcome == "playing"
            steps.append(SolvedStep(line.command, line.thing, _room(before), after.score, walks))
            views.append(after)
    merits = [(view.score or 0, view.outcome == "won") for view in views]
    end = len(steps) if max(merits) == merits[0] else merits.index(max(merits))
    return Solution(
        steps=tuple(steps[:end]),
        first_score=views[0].score,
        score=views[end].score,
        max_score=views[end].max_score,
        outcome=views[end].outcome,
    )


def _room(seen: Observation) -> str:
    """A world says where the player is. A story's room is the first line of a look."""
    title = (seen.look_text or "").strip().partition("\n")[0]
    status = (seen.status_line or "").partition("  ")[0]
    is_a_name = 0 < len(title) <= LONGEST_NAME and not title.endswith((".", "!"))
    return seen.room or (title if is_a_name else clip(status, LONGEST_NAME))
