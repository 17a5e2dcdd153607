"""A walkthrough as a player would type it, with the score that the game shows along the way."""

from dataclasses import dataclass

from engine.adventure.language.command import ALL, ParsedCommand
from engine.adventure.parser.parser import Parser
from engine.adventure.play.game import Adventure
from engine.adventure.play.referee import everything
from engine.adventure.play.rules import Rulebook
from engine.adventure.play.state import State
from engine.adventure.solver.meter import Meter
from engine.adventure.solver.paths import Path

_MOVES_A_LINE = 8
"""Typing a line into a game is as much work as this many moves of a search."""


@dataclass(frozen=True)
class PlannedStep:
    """One line of a route."""

    command: str
    room: str
    """Where it is typed."""
    thing: str
    """The main thing or person that it acts on. Empty for a walk, and for a verb on its own."""
    score: int
    """The score after it."""


@dataclass(frozen=True)
class Playthrough:
    """Steps from a game's present state, and the score and outcome that they leave it with."""

    steps: tuple[PlannedStep, ...]
    score: int
    max_score: int
    won: bool
    is_proven_best: bool = False


def type_in(path: Path, game: Adventure, meter: Meter) -> Playthrough:
    """Type a path into a game, a line at a time, and return the route that it makes."""
    book = game.book
    spell, seen, steps = Parser(game.world, book).spell, game.observe(), []
    for command in path:
        meter.spend(_MOVES_A_LINE)
        line, room, thing = spell(command), game.world.room, _thing(command, game.world, book)
        seen = game.step(line)
        steps.append(PlannedStep(line, room, thing, seen.score or 0))
    return Playthrough(tuple(steps), seen.score or 0, seen.max_score or 0, seen.outcome == "won")


def _thing(command: ParsedCommand, state: State, book: Rulebook) -> str:
    """The main thing or person that a command acts on."""
    if command.verb == "talk":
        return command.second
    things = book.named(command)
    if not things and command.noun == ALL:
        things = everything(state, command.verb)
    return things[0] if things else ""
