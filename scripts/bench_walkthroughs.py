"""Replay Jericho's walkthroughs through our wrapper. Needs the stories in the games folder.

It compares each final score with the expected one, and on the dev stories it compares text-only
detection of a change of room with Jericho's location.
"""

import csv
from contextlib import closing
from pathlib import Path

from jericho import FrotzEnv

from agent.runs.player import Player
from engine.catalog import find_named, open_game
from engine.game import Decision
from engine.session import Session

STORIES = list(csv.DictReader((Path(__file__).parent / "data" / "stories.csv").open()))


def replay(file: str) -> tuple[int | None, int, int]:
    """The final score, the steps where Jericho's location is sound, and those that agree."""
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


if __name__ == "__main__":
    main()
