"""The four agents on the house, with a real model, in one run."""

import argparse
from statistics import mean, median

import pandas as pd

from agent.models.settings import ModelSettings
from agent.runs.episode import play
from agent.runs.player import Player
from engine.catalog import open_game
from engine.session import Session


def measure(agent: str, settings: ModelSettings, seeds: int) -> dict[str, object]:
    players = [Player(Session(open_game("house"), seed)) for seed in range(seeds)]
    results = [play(player, agent, settings, 40) for player in players]
    steps = sum(result.steps for result in results)
    calls = [t.cost.seconds for p in players for t in p.session.turns if t.cost.model_calls]
    return {
        "agent": agent,
        "wins": f"{sum(result.won for result in results)}/{seeds}",
        "steps": steps / seeds,
        "rooms": mean(result.rooms for result in results),
        "tokens/run": mean(result.prompt_tokens + result.output_tokens for result in results),
        "model share": sum(result.decided_by.get("model", 0) for result in results) / steps,
        "fallbacks": sum(result.decided_by.get("fallback", 0) for result in results),
        "s/step": sum(result.seconds for result in results) / steps,
        "median call s": median(calls) if calls else None,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="smollm3-3b")
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    settings = ModelSettings(options.model, deadline=60)
    settings.connect().warm_up()
    agents = ("hybrid", "direct", "planner", "random")
    table = pd.DataFrame([measure(x, settings, options.seeds) for x in agents]).set_index("agent")
    print(table.round(4).to_string())
    ratio = table["s/step"]["hybrid"] / table["s/step"]["direct"]
    print(f"hybrid / direct, seconds a step: {ratio:.5f}")


if __name__ == "__main__":
    main()
