"""Follow a recipe: a list of ingredients, then directions."""

import re
from collections.abc import Iterator

from agent.memory import Memory, Place
from agent.skills.base import URGENT, Bidder, Offer

_CUTS = ("slice", "dice", "chop")
_APPLIANCES = {"fry": ("stove",), "roast": ("oven",), "grill": ("bbq", "toaster", "grill")}
COOKING = (*_CUTS, *_APPLIANCES)
"""These spoil an ingredient unless done just as the recipe says."""


def follow_recipe(memory: Memory) -> Bidder:
    if not memory.lore.hints.recipe:
        return lambda _: ()
    ingredients, steps = memory.lore.hints.recipe
    answers = {c: x.text for c, x in memory.handled.items() if x.step > memory.lore.born_at}
    done = {command for command, text in answers.items() if _worked(text)}
    seen = " ".join(place.texts for place in memory.places.values())
    waiting = [x for x in steps if not done.intersection(_ways_to(x)) and not _came_so(x, seen)]
    tools = ["knife"] if any(step.split()[0] in _CUTS for step in waiting) else []

    def held(name: str) -> bool:
        return any(f" {x}".endswith(f" {name}") for x in memory.inventory)

    missing = [x for x in (*ingredients, *tools) if not held(x)]

    def bid(place: Place) -> Iterator[Offer]:
        def here(name: str) -> bool:
            return re.search(rf"\b{re.escape(name)}\b", place.texts) is not None

        for thing in filter(here, missing if waiting else ()):
            yield Offer(f"take {thing}", URGENT, f"The recipe needs the {thing}")
        for step in waiting:
            for command in _ways_to(step):
                thing, _, tool = command.partition(" ")[2].partition(" with ")
                if tool:
                    ready = held(thing) and (held(tool) if tool == "knife" else here(tool))
                else:
                    # A refusal may name the room for it.
                    suits = place.name in answers.get(command, memory.here.name)
                    ready = suits and not missing and waiting == [step]
                if ready:
                    yield Offer(command, URGENT / 2, f'The recipe says "{step}"')
        if not waiting:
            yield Offer(f"eat {steps[-1].split()[-1]}", URGENT, "The dish is ready")

    return bid


def _came_so(step: str, seen: str) -> bool:
    """Whether the ingredient was found already cut or cooked in that way."""
    verb, _, thing = step.replace(" the ", " ").partition(" ")
    state = rf"\b{verb[:-1]}\w{{0,2}}ed (?:\w+ed )?{re.escape(thing)}\b"
    return verb in COOKING and re.search(state, seen) is not None


def _worked(text: str) -> bool:
    reply = text.partition("\n")[0].lower()
    return not re.search(r"can't|can only|need to|requires|not a verb|do you mean", reply)


def _ways_to(step: str) -> list[str]:
    verb, _, thing = step.replace(" the ", " ").partition(" ")
    if verb in _APPLIANCES:
        return [f"cook {thing} with {appliance}" for appliance in _APPLIANCES[verb]]
    return [f"{verb} {thing}" + " with knife" * (verb in _CUTS)]
