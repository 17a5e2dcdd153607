"""Follow what the game says: a task given step by step, and hints."""

from collections.abc import Iterator

from agent.memory import Memory, Place
from agent.prose.english import head
from agent.skills.base import URGENT, Bidder, Offer
from agent.skills.story.recipes import COOKING
from agent.skills.story.things import around, carried


def obey_orders(memory: Memory) -> Bidder:
    hints = memory.lore.hints

    def bid(place: Place) -> Iterator[Offer]:
        if place is not memory.here or hints.obeyed >= len(hints.orders):
            return
        order = hints.orders[hints.obeyed]
        if order.startswith("unlock ") and " with " not in order and memory.inventory:
            order += f" with {memory.inventory[-1]}"
        reason = f"It is step {hints.obeyed + 1} of the {len(hints.orders)} that the game gave"
        yield Offer(order, URGENT * 10, reason, again=True)

    return bid


def take_hints(memory: Memory) -> Bidder:
    hints = list(memory.lore.hints.commands.values())
    held = carried(memory)

    def bid(place: Place) -> Iterator[Offer]:
        things = {x.name: x for x in (*around(memory, place), *held)}
        words = {head(name) for name in things}
        for hint in hints:
            _verb, _, noun = hint.command.partition(" ")
            earlier = memory.handled.get(hint.command)
            absent = earlier and earlier.refusal and earlier.refusal.kind == "no_item"
            settled = earlier and (noun or not earlier.refusal) and earlier.effect != "moved"
            if settled and not absent:
                continue
            if head(noun) in words or (hint.place == place.key and not earlier):
                worth = 1.5 if head(noun) in words else 0.6
                yield Offer(hint.command, worth, f'The game said "{hint.quote}"')
        for lead in memory.leads.about(things, urged=True):
            if lead.command.split()[0] in COOKING:
                continue
            named = [things[name] for name in lead.things]
            command = lead.command
            for thing in named:
                command = command.replace(thing.name, thing.word)
            if command not in memory.handled and (place is memory.here or not named[0].held):
                yield Offer(command, 0.7 * named[0].chance, f'The game said "{lead.quote}"')

    return bid
