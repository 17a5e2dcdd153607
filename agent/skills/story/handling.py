"""Do with a thing what such things are for, and what the game suggests."""

from collections.abc import Iterator

from agent.lexicon import USES
from agent.memory import Memory, Place
from agent.skills.base import Bidder, Offer


def handle(memory: Memory) -> Bidder:
    def bid(place: Place) -> Iterator[Offer]:
        held = memory.inventory if place is memory.here else ()
        for thing in (*held, *place.things, *place.scenery):
            looked = place.tried.get(f"examine {thing}")
            if looked and looked.refusal and looked.refusal.kind in ("unknown", "no_item"):
                continue
            offers = [("examine", 3 if thing in place.things or thing in held else 1.5)]
            for verb, worth in (*USES.get(thing.split()[-1], ()), *offers):
                command = f"{verb} {thing}"
                if thing not in held or command not in memory.handled:
                    yield Offer(command, worth, f"I haven't tried to {verb} the {thing}")

    return bid


def follow_leads(memory: Memory) -> Bidder:
    here = memory.here
    leads = list(memory.leads.about([*memory.inventory, *here.things, *here.scenery]))

    def bid(place: Place) -> Iterator[Offer]:
        for lead in leads if place is here else ():
            yield Offer(lead.command, 8, f'The game said "{lead.quote}"')

    return bid
