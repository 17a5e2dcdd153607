"""A course-style submission: it follows the first promising lead of each place, or wanders."""

import random
import re
from types import SimpleNamespace


class StudentAgent:
    async def run(self, client, game, max_steps, seed, verbose):
        async def call(tool, **arguments):
            return (await client.call_tool(tool, arguments)).content[0].text

        chance, history, text = random.Random(seed), [], ""
        while len(history) < max_steps and "GAME OVER" not in text:
            leads = re.search(r"Promising leads: ([^,\n]+)", await call("location_log"))[1]
            action = chance.choice(["north", "south", "east", "west"]) if leads == "none" else leads
            text = await call("play_action", action=action)
            history.append((action, text))
            if verbose:
                print(f"> {action}\n{text}")
        score = re.search(r"\[Score: (-?\d+)", text)
        return SimpleNamespace(
            final_score=int(score[1]) if score else 0,
            max_score=None,
            moves=len(history),
            locations_visited=set(),
            game_completed="GAME OVER" in text,
            error=None,
            history=history,
        )
