"""The routes through which the guest's `games.zork_env` plays the episode's game."""

from contextlib import closing
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Body

from engine.errors import BadInput
from evaluation.grading.rules import ReachedState, Rules, replay


class Environment:
    """Serves the game as numbered positions, so a saved state is always one that was reached.

    The guest resets or loads by naming another position at its next step. A second copy of the game
    that only looks around therefore disturbs nothing.
    """

    def __init__(self, rules: Rules, story_file: Path | None) -> None:
        self._rules = rules
        self._story_file = story_file
        self._positions: list[ReachedState] = []
        self._opening = self._moment(rules.opening)

    def routes(self) -> APIRouter:
        router = APIRouter()
        for route in (self.open, self.step, self.note, self.valid_actions):
            router.add_api_route(f"/{route.__name__}", route, methods=["POST"])
        return router

    def open(self) -> dict[str, Any]:
        return {"moment": self._opening, "story_file": self._story_file}

    def step(self, position: int = Body(), action: str = Body()) -> dict[str, Any]:
        rules, start = self._rules, self._position(position)
        with rules.session.lock, rules.noting_faults():
            if seen := rules.move(action, start):
                return self._moment(rules.here) | {"text": seen.text}
            return self._moment(rules.here) | {"text": f"GAME OVER: {rules.ending}.", "done": True}

    def note(self, used: str = Body(embed=True, max_length=40)) -> None:
        self._rules.used.add(used)

    def valid_actions(self, position: int = Body(embed=True)) -> list[str]:
        """List the moves, takes, opens and drops that would work, if the game reports its exits."""
        commands, seen = self._position(position)
        if seen.exits is None or self._rules.player.text_only:
            return []
        candidates = [
            *seen.exits,
            *(f"take {thing}" for thing in seen.objects or () if thing not in seen.fixtures),
            *(f"open {thing}" for thing in seen.closed),
            *(f"drop {thing}" for thing in seen.inventory or ()),
        ]
        with closing(self._rules.session.game.fresh()) as copy:
            return [
                command.lower()
                for command in candidates
                if not replay(copy, [*commands, command]).correction
            ]

    def _position(self, number: int) -> ReachedState:
        if not 0 <= number < len(self._positions):
            raise BadInput("That state was not saved in this episode.")
        return self._positions[number]

    def _moment(self, position: ReachedState) -> dict[str, Any]:
        """Describe `position` for the guest, and number it.

        The game must be in that position now.
        """
        player, seen = self._rules.player, position.seen
        if not self._positions or self._positions[-1] is not position:
            self._positions.append(position)
        memory = player.memory
        return {
            "position": len(self._positions) - 1,
            "text": seen.text,
            "score": seen.score or 0,
            "max_score": seen.max_score or 0,
            "moves": len(position.commands),
            "done": seen.outcome != "playing",
            "won": seen.outcome == "won",
            "place": memory.here.name,
            "place_number": list(memory.places).index(memory.here.key) + 1,
            "carried": memory.inventory,
            "typed": player.session.capabilities.capture()["commands"] if self._story_file else [],
        }
