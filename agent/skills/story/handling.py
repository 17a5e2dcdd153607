"""Do with a thing what such things are for, and what the game suggests."""

from collections.abc import Iterator

from agent.lexicon import USES
from agent.memory import Memory, Place
from agent.skills.base import Bidder, Offer
from agent.skills.story.naming import absent, worded

_LONG_SHOTS = ("search", "open", "move", "push", "take", "pull", "look under", "enter", "talk to")


def handle(memory: Memory) -> Bidder:
    def bid(place: Place) -> Iterator[Offer]:
        held, missing = memory.inventory if place is memory.here else (), absent(place)
        for thing in (*held, *place.things, *place.scenery):
            head = thing.split()[-1]
            if head in missing:
                continue
            listed = thing in held or thing in place.things
            offers = [*USES.get(head, ()), ("examine", 3 if listed else 0.5)]
            looked, opened = (place.tried.get(worded(x, thing, place)) for x in ("examine", "open"))
            if looked and not (looked.refusal and looked.refusal.kind == "unknown"):
                offers += [(verb, -0.5 * rank - 0.5) for rank, verb in enumerate(_LONG_SHOTS)]
                offers += [("open", 8)] * ("closed" in looked.text)
            if opened and not opened.refusal and head in ("window", "hatch", "trapdoor", "grate"):
                offers.append(("enter", 8))
            if any(verb == "open" for verb, _ in USES.get(head, ())) and thing in place.things:
                offers.append(("open", 8.5))
            for verb, worth in offers:
                command = worded(verb, thing, place)
                if thing not in held or command not in memory.handled:
                    yield Offer(command, worth, f"I haven't tried to {verb} the {thing}")

    return bid


def follow_leads(memory: Memory) -> Bidder:
    here = memory.here
    leads = list(memory.leads.about([*memory.inventory, *here.things, *here.scenery]))

    def bid(place: Place) -> Iterator[Offer]:
        for lead in leads if place is here else ():
            if lead.command not in memory.handled or len(lead.things) > 1:
                yield Offer(lead.command, 8, f'The game said "{lead.quote}"')

    return bid


def persist(memory: Memory) -> Bidder:
    """When all else is done, use the senses, then retry shut ways: time may open them."""

    def bid(place: Place) -> Iterator[Offer]:
        for command in ("listen", "look", "jump", "sleep"):
            yield Offer(command, -3, "Little else is left to try")
        for attempt in place.tried.values():
            if attempt.refusal and attempt.command.startswith("go "):
                reason = f'"{attempt.command}" may work by now'
                yield Offer(attempt.command, -4 - 3 * attempt.count, reason, again=True)

    return bid
