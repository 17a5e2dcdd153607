"""Talk to whoever is there, raise topics with them, and offer them things."""

from collections.abc import Iterator

from agent.memory import Memory, Place
from agent.prose.english import head
from agent.skills.base import Bidder, Offer
from agent.skills.story.things import around, carried

MOST_TOPICS = 8


def socialise(memory: Memory) -> Bidder:
    held, luck = carried(memory), memory.lore.luck
    had = {head(x) for x in memory.ever_held}
    lacking = [x for x in reversed(memory.lore.spoken_of) if x not in had][:4]
    # A game without "talk" does its talking through "ask".
    asking = 2.5 if "talk" in memory.unknown_words else 1

    def bid(place: Place) -> Iterator[Offer]:
        things = around(memory, place)
        for one in (x for x in things if x.alive):
            who, speaks = one.word, "animal" not in one.kinds
            sure = one.chance * (1 if one.loose or one.chance == 1 else 0.6)
            greeting = place.tried.get(f"talk to {who}")
            talks = 0.6 if speaks else 0.15
            yield Offer(f"talk to {who}", talks * sure * luck("talk to"), f"The {one.name} is here")
            if greeting and greeting.effect in ("told", "scored") and greeting.count < 4:
                reason = f"The {one.name} may have more to say"
                yield Offer(greeting.command, 0.4 / greeting.count, reason, again=True)
            said = " ".join(x.text.lower() for x in place.tried.values() if who in x.command)
            suggested = list(memory.leads.topics)
            at_hand = [x.word for x in (*things, *held) if x.chance == 1]
            topics = dict.fromkeys([*suggested, *lacking, who, *at_hand])
            for topic in list(topics)[: MOST_TOPICS * speaks]:
                worth = 0.5 if topic in suggested else asking * (0.16 if topic in lacking else 0.07)
                worth *= sure * luck("ask", 0.3)
                yield Offer(f"ask {who} about {topic}", worth, f"The {one.name} may know of it")
            for thing in held:
                wanted = head(thing.name) in said or ("food" in thing.kinds and not speaks)
                worth = (0.6 if wanted else 0.2 if "food" in thing.kinds else 0.1) * sure
                reason = f"The {one.name} may want the {thing.name}"
                yield Offer(f"give {thing.word} to {who}", worth * luck("give", 0.2), reason)
                yield Offer(f"show {thing.word} to {who}", 0.03 * sure * luck("show"), reason)
            for verb in (
                ("search", "wake", "follow", "kiss") if speaks else ("pet", "catch", "feed")
            ):
                asleep = verb == "wake" and "sleep" in place.texts + said
                worth = (0.7 if asleep else 0.04) * sure
                yield Offer(f"{verb} {who}", worth, f"I haven't tried to {verb} the {one.name}")

    return bid
