"""Replay Jericho's walkthroughs through our wrapper. Needs the stories in the games folder.

It compares each final score with the expected one, and on the dev stories it compares text-only
detection of a change of room with Jericho's location. On those, a stand-in model then replies
with the walkthrough, and `direct` and `chat` must reach the same score.
"""

import csv
from contextlib import closing
from pathlib import Path

from jericho import FrotzEnv

from agent.models.asker import Asker
from agent.models.base import Completion, Listed, Request
from agent.policies import make_policy
from agent.runs.player import Player
from engine.catalog import find_named, open_game
from engine.game import Decision
from engine.session import Session

STORIES = list(csv.DictReader((Path(__file__).parent / "data" / "stories.csv").open()))


def replay(file: str) -> tuple[int | None, int, int]:
    """Replay one story's walkthrough.

    Returns the final score, the count of steps at which Jericho knows the location, and the count
    of those at which we agree on whether the room changed.
    """
    path = find_named(Path(file).stem)
    with closing(open_game(path)) as game:
        player = Player(Session(game), text_only=True)
        sound = agreed = 0
        for command in FrotzEnv(str(path)).get_walkthrough():
            place, believed = game.observe().place_id, player.memory.here
            seen = player.session.play(Decision(command, decided_by="person")).observation
            if place and seen.place_id:
                sound += 1
                agreed += (place != seen.place_id) == (believed is not player.memory.here)
        return seen.score, sound, agreed


class Reciter:
    """A model that replies with the next line of a walkthrough."""

    name = "walkthrough"

    def __init__(self, lines: list[str]) -> None:
        self._lines = iter(lines)

    def complete(self, request: Request) -> Completion:
        return Completion(next(self._lines))

    def installed(self) -> list[Listed]:
        return [Listed(self.name)]

    def warm_up(self) -> None:
        """There is nothing to load."""


def recite(file: str, agent: str) -> int | None:
    """The final score when the walkthrough comes through an agent, as a model's replies."""
    path = find_named(Path(file).stem)
    lines = FrotzEnv(str(path)).get_walkthrough()
    with closing(open_game(path)) as game:
        player, asker = Player(Session(game), text_only=True), Asker(Reciter(lines))
        policy = make_policy(agent, 0, asker)
        for _ in lines:
            player.step(policy, asker)
        return game.observe().score


def compare(agent: str) -> None:
    dev = {
        story["file"]: int(story["walkthrough_score"])
        for story in STORIES
        if story["split"] == "dev"
    }
    missed = [file for file, score in dev.items() if recite(file, agent) != score]
    print(
        f"Through {agent} they match on {len(dev) - len(missed)} of {len(dev)} dev stories.",
        *missed,
    )


def main() -> None:
    matches = sound = agreed = 0
    for story in STORIES:
        score, steps, same = replay(story["file"])
        matches += score == int(story["walkthrough_score"])
        if score != int(story["walkthrough_score"]):
            print(f"{story['file']}: {score}, expected {story['walkthrough_score']}")
        if story["split"] == "dev":
            sound, agreed = sound + steps, agreed + same
    print(f"Walkthrough scores match on {matches} of {len(STORIES)} stories.")
    print(f"Room changes agree on {agreed:,} of {sound:,} dev steps: {agreed / sound:.1%}.")
    for agent in ("direct", "chat"):
        compare(agent)


if __name__ == "__main__":
    main()
