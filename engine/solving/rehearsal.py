"""Plays an author's walkthrough of a world, and finds the line at which it goes wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from engine.adventure.loading.spec import WorldSpec
from engine.adventure.play.game import Adventure
from engine.game import MAX_COMMAND, Observation
from engine.solving.walkthrough_file import Line
from engine.words import clip


@dataclass(frozen=True)
class RehearsedLine:
    """A line of the file, and the game's reply."""

    line: int
    command: str
    text: str
    refused: bool


@dataclass(frozen=True)
class Rehearsal:
    opening: str
    steps: list[RehearsedLine]
    end: Observation
    fault: str | None
    """What went wrong, starting with its line. None if every command worked and the game is won."""


def rehearse(spec: WorldSpec, lines: Sequence[Line]) -> Rehearsal:
    """Type the lines into a new game, up to the first that is refused. There is at least one."""
    game = Adventure(spec, "")
    opening, steps = game.observe().text, list[RehearsedLine]()
    fault = _play(game, lines, steps)
    return Rehearsal(opening, steps, game.observe(), fault)


def _play(game: Adventure, lines: Sequence[Line], steps: list[RehearsedLine]) -> str | None:
    """Add a step for each line that is played, and give the fault if there is one."""
    outcome, last_move = game.observe().outcome, lines[0]
    for line, following in zip_longest(lines, lines[1:]):
        if len(line.command) > MAX_COMMAND:
            return _at(line, f"is over the {MAX_COMMAND} characters that a player can type.")
        if line.command.casefold() in ("quit", "q"):
            break
        seen = game.step(line.command)
        refusal = next(iter(game.refusals), None)
        if not refusal and seen.correction and not _is_answered(game, following):
            refusal = seen.correction
        steps.append(
            RehearsedLine(line.number, line.command, seen.text, refused=refusal is not None)
        )
        if refusal and outcome == "playing":
            return _at(line, f"is refused: {clip(refusal.message, 200)}")
        if refusal and outcome == "won":
            return _at(line, f"comes after the game is won, on line {last_move.number}.")
        if refusal:
            break
        if "playing" in (outcome, seen.outcome):
            last_move = line
        outcome = seen.outcome
    if outcome == "playing":
        return _at(last_move, "is the last command, and the game isn't won.")
    return None if outcome == "won" else _at(last_move, "loses the game.")


def _is_answered(game: Adventure, following: Line | None) -> bool:
    """Whether the game has asked a question, such as which key, that the next line answers.

    If it has, that line means something else once an empty line has dismissed the question.
    """
    if following is None:
        return False
    asking, dismissed = game.copy(), game.copy()
    dismissed.step("")
    return asking.step(following.command).command != dismissed.step(following.command).command


def _at(line: Line, what: str) -> str:
    return f'line {line.number}: "{clip(line.command, 60)}" {what}'
