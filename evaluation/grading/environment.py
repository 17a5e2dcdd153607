"""What the guest's `games.zork_env` asks of the engine."""

from contextlib import closing
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Body

from engine.errors import BadInput
from evaluation.grading.rules import ReachedState, Rules, replay


class Environment:
    """Hands out numbered positions, so that a saved state can only be one that was really reached.

    Resetting and loading are then the guest's own affair until it takes a step, and a second copy
    of the game that only looks around disturbs nothing.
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
        """For a game that reports its exits and objects: the plain moves that it would accept."""
        commands, seen = self._position(position)
        if seen.exits is None or self._rules.player.text_only:
            return []
        candidates = [
            *seen.exits,
            *(f"take {x}" for x in seen.objects or () if x not in seen.fixtures),
            *(f"open {x}" for x in seen.closed),
            *(f"drop {x}" for x in seen.inventory or ()),
        ]
        with closing(self._rules.session.game.fresh()) as copy:
            return [x.lower() for x in candidates if not replay(copy, [*commands, x]).correction]

    def _position(self, number: int) -> ReachedState:
        if not 0 <= number < len(self._positions):
            raise BadInput("That state was not saved in this episode.")
        return self._positions[number]

    def _moment(self, position: ReachedState) -> dict[str, Any]:
        """Of the position that the game is now in."""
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
