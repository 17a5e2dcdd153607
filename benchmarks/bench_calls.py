"""What a call of the built-in model costs, as three ratios.

The first needs the same model in Ollama: python scripts/import_model.py smollm3-3b
"""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from statistics import mean

from agent.characters.conversation import Conversation
from agent.models.asker import Asker, Exchange, Options
from agent.models.builtin.files import BUILTIN
from agent.models.prompts import Values
from agent.models.prompts_file import read_prompts
from agent.models.settings import ModelSettings
from agent.policies import make_policy
from agent.policies.state_prompt import state_values
from agent.runs.player import Player
from agent.worm.guide import Guide
from agent.worm.guide_file import built_in_guide
from agent.worm.helm import Helm
from engine.adventure.dialogue.talk import first_scene
from engine.adventure.play.state import State
from engine.catalog import find, load_file, open_game
from engine.session import Session
from ui.cli.downloads import fetched

PLAIN_DIRECT = Path(__file__).with_name("data") / "plain-direct.yaml"
LINES = ["Who are you?", "Is the sea rough?", "What do you eat?", "Do you sleep?", "Are you cold?"]
ORDERS = ["grab a snack", "go bother them", "be careful now", "keep well clear", "fill your belly"]


def house_states() -> Iterator[Values]:
    """Yield the prompt's values before each step of one win in the house."""
    player, policy = Player(Session(open_game("house"))), make_policy("planner", 0, None)
    while not player.session.over:
        yield state_values(player.memory)
        player.step(policy)


def seconds(exchange: Exchange) -> float:
    if exchange.fault:
        raise SystemExit(f"The model failed: {exchange.fault}")
    return exchange.seconds


def compare(title: str, first: Asker, second: Asker) -> None:
    """Ask both about every state, after one call that reads the fixed part of the prompt."""
    states = list(house_states())
    times = []
    for asker in (first, second):
        asker.wait_until_loaded()
        cold = seconds(asker.ask("direct", states[-1]))
        times.append(mean(seconds(asker.ask("direct", state)) for state in states))
        print(f"  first call {cold:.1f} s, then {times[-1]:.2f} s")
    print(f"{title}: {times[0] / times[1]:.2f}", flush=True)


def across_tabs(asker: Asker) -> None:
    """Time each tab's calls twice: in a row, and by turns with the other tabs' calls."""
    states, prompts = list(house_states()), asker.options.prompts
    scene = first_scene(State(load_file(find("lighthouse"))))
    keeper = Conversation(prompts["keeper"])
    guide = Guide(Helm(0), built_in_guide(), lambda line: None)

    def agent_call(index: int) -> Exchange:
        return asker.ask("direct", states[index])

    def keeper_call(index: int) -> Exchange:
        return asker.ask("keeper", keeper.values(replace(scene, message=LINES[index])))

    def guide_call(index: int) -> Exchange:
        return asker.chat(guide.prompt(ORDERS[index], prompts), max_tokens=48, temperature=0)

    tabs: list[Callable[[int], Exchange]] = [agent_call, keeper_call, guide_call]
    counted, in_a_row, by_turns = range(1, len(LINES)), {}, {tab: list[float]() for tab in tabs}
    for tab in tabs:
        tab(0)
        in_a_row[tab] = [seconds(tab(index)) for index in counted]
    for tab in tabs:
        tab(0)
    for index in counted:
        for tab in tabs:
            by_turns[tab].append(seconds(tab(index)))
    for tab in tabs:
        own, other = mean(in_a_row[tab]), mean(by_turns[tab])
        print(f"{tab.__name__} after another's, {other:.2f} s, over {own:.2f} s: {other / own:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--in-ollama", default="smollm3-3b", help="the same model's name there")
    in_ollama = parser.parse_args().in_ollama
    steady = Options(temperature=0)
    builtin = fetched(ModelSettings(BUILTIN, options=steady))
    plain = replace(builtin, options=replace(steady, prompts=read_prompts(PLAIN_DIRECT)))
    compare("Built in over Ollama", builtin.asker(0), builtin.called(in_ollama).asker(0))
    compare("direct over the plain prompt", builtin.asker(0), plain.asker(0))
    across_tabs(builtin.asker(0))


if __name__ == "__main__":
    main()
