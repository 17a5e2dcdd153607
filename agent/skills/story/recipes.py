"""Follow a recipe: a list of ingredients, then directions."""

import re
from collections.abc import Iterator

from agent.lexicon import APPLIANCES, CUTS
from agent.memory import Memory, Place
from agent.skills.base import URGENT, Bidder, Offer

_RECIPE = re.compile(r"Ingredients:\s*(.+?)\s*Directions:\s*(.+?)(?:\n\n|$)", re.DOTALL)


def follow_recipe(memory: Memory) -> Bidder:
    read = next((x for x in memory.handled.values() if "Ingredients:" in x.text), None)
    recipe = _RECIPE.search(read.text) if read else None
    if not read or not recipe:
        return lambda _: ()
    ingredients, steps = (
        [x.strip() for x in part.lower().splitlines()] for part in recipe.groups()
    )
    done = {command for command, attempt in memory.handled.items() if _worked(attempt.text)}
    waiting = [step for step in steps if not done.intersection(_ways_to(step))]
    tools = ["knife"] if any(step.split()[0] in CUTS for step in waiting) else []
    missing = [x for x in (*ingredients, *tools) if x not in memory.ever_held]

    def bid(place: Place) -> Iterator[Offer]:
        def here(name: str) -> bool:
            return re.search(rf"\b{re.escape(name)}\b", place.texts) is not None

        for thing in filter(here, missing):
            yield Offer(f"take {thing}", URGENT, f"The recipe needs the {thing}")
        for step in waiting:
            for command in _ways_to(step):
                thing, _, tool = command.partition(" ")[2].partition(" with ")
                if not tool and not missing and waiting == [step] and place.key == read.place:
                    yield Offer(command, URGENT, f'The recipe says "{step}"')
                elif thing in memory.inventory and (
                    tool in memory.inventory or (tool != "knife" and here(tool))
                ):
                    yield Offer(command, URGENT / 2, f'The recipe says "{step}"')
        if not waiting:
            yield Offer(f"eat {steps[-1].split()[-1]}", URGENT, "The dish is ready")

    return bid


def _worked(text: str) -> bool:
    return not re.search(r"can't|can only|need to|requires|not a verb", text.partition("\n")[0])


def _ways_to(step: str) -> list[str]:
    verb, _, thing = step.replace(" the ", " ").partition(" ")
    if verb in APPLIANCES:
        return [f"cook {thing} with {appliance}" for appliance in APPLIANCES[verb]]
    return [f"{verb} {thing}" + " with knife" * (verb in CUTS)]
