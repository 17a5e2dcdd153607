"""Follow TextWorld's recipes, a list of ingredients and then directions, in its kitchens."""

import re
from collections.abc import Iterator

from agent.memory import Memory, Place
from agent.perception.command import Command
from agent.priors import VERBS
from agent.skills.base import URGENT, Bidder, Offer

_RECIPE = re.compile(r"ingredients:\s*(.+?)\s*directions:\s*(.+?)(?:\n\n|$)", re.DOTALL)
_CUTS = ("slice", "dice", "chop")
_APPLIANCES = {"fry": ("stove",), "roast": ("oven",), "grill": ("bbq", "toaster", "grill")}


def follow_recipe(memory: Memory) -> Bidder | None:
    """Offer to gather the ingredients of the last recipe read, follow its steps, and eat."""
    if not (recipes := memory.instructions.findings(_RECIPE.findall)):
        return None
    ingredients, lines = ([line.strip() for line in part.splitlines()] for part in recipes[-1])
    steps = [Command(*line.replace(" the ", " ").split(" ", 1)) for line in lines]
    answers = {attempt.command: attempt.text for attempt in memory.lives.attempts}
    done = {command for command, text in answers.items() if _worked(text)}
    seen = " ".join(place.texts for place in memory.places.values())
    waiting = [
        step for step in steps if not done.intersection(_ways_to(step)) and not _came_so(step, seen)
    ]
    tools = ["knife"] if any(step.verb in _CUTS for step in waiting) else []

    def held(name: str) -> bool:
        return any(f" {carried}".endswith(f" {name}") for carried in memory.inventory)

    missing = [name for name in (*ingredients, *tools) if not held(name)]

    def bid(place: Place) -> Iterator[Offer]:
        def here(name: str) -> bool:
            return re.search(rf"\b{re.escape(name)}\b", place.texts) is not None

        if waiting:
            for thing in filter(here, missing):
                yield Offer(Command("take", thing), URGENT, f"The recipe needs the {thing}")
        for step in waiting:
            for command in _ways_to(step):
                if tool := command.second:
                    ready = held(step.thing) and (held(tool) if tool == "knife" else here(tool))
                else:
                    # A refusal may name the room for it.
                    suits = place.name in answers.get(command, memory.here.name)
                    ready = suits and not missing and waiting == [step]
                if ready:
                    yield Offer(command, URGENT / 2, f'The recipe says "{step}"')
        if not waiting:
            yield Offer(Command("eat", steps[-1].noun), URGENT, "The dish is ready")

    return bid


def _came_so(step: Command, seen: str) -> bool:
    """Whether the ingredient was found already cut or cooked in that way."""
    state = rf"\b{re.escape(step.verb[:-1])}\w{{0,2}}ed (?:\w+ed )?{re.escape(step.thing)}\b"
    return step.verb in VERBS["cooking"] and re.search(state, seen) is not None


def _worked(text: str) -> bool:
    reply = text.partition("\n")[0].lower()
    return not re.search(r"can't|can only|need to|requires|not a verb|do you mean", reply)


def _ways_to(step: Command) -> list[Command]:
    if step.verb in _APPLIANCES:
        return [
            Command("cook", step.thing, "with", appliance) for appliance in _APPLIANCES[step.verb]
        ]
    return [Command(step.verb, step.thing, "with", "knife") if step.verb in _CUTS else step]
