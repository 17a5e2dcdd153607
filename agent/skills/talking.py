"""Greet whoever is there, ask about what has been mentioned, and offer them things."""

from collections.abc import Iterator

from agent.memory import Memory, Place
from agent.perception.command import Command
from agent.perception.english import head
from agent.perception.mentions import things_in
from agent.priors import PHRASES, USES, VERBS, weights
from agent.skills.base import CERTAIN, Bidder, Offer
from agent.skills.errands import missing_things
from agent.skills.things import Thing, around, carried, keep
from engine.words import listing

_WEIGHTS = weights("talking")
MOST_TOPICS = 8
_WANTING = PHRASES["replies"]["wanting"]


def talk(memory: Memory) -> Bidder:
    """Offer greetings, questions, gifts and other deeds for each person or animal."""

    def bid(place: Place) -> Iterator[Offer]:
        for character in around(memory, place):
            if not character.alive:
                continue
            sure = character.chance
            if not character.loose and character.chance != 1:
                sure *= _WEIGHTS["scenery"]
            speaks = character.certain or "animal" not in character.kinds
            said = " ".join(
                attempt.text.lower()
                for attempt in place.attempts()
                if character.word in str(attempt.command)
            )
            offers = [
                *_greet(memory, place, character, speaks),
                *_give(memory, character, said, speaks),
            ]
            if speaks:
                offers += _ask(memory, place, character, said)
            for verb, worth in USES["person" if speaks else "animal", ""].items():
                if verb == "wake" and "sleep" in place.texts + said:
                    worth = _WEIGHTS["wake"]
                reason = f"I haven't tried to {verb} the {character.name}"
                offers.append(Offer(Command(verb, character.word), worth, reason))
            yield from (offer._replace(worth=offer.worth * sure) for offer in offers)

    return bid


def _greet(memory: Memory, place: Place, character: Thing, speaks: bool) -> Iterator[Offer]:
    """Offer a greeting, and up to three more while the character has new things to say."""
    last = place.tried.get(greeting := Command("talk to", character.word))
    worth = _WEIGHTS["greet" if speaks else "greet an animal"] * memory.statistics.luck("talk to")
    # Someone who is certainly there is greeted on the spot, unless there is something to ask.
    spoken = any(
        attempt.command.stem in ("talk", "ask") and attempt.command.thing == character.word
        for attempt in place.attempts()
    )
    if character.certain and not (spoken or memory.instructions.topics):
        worth = _WEIGHTS["greet on the spot"]
    yield Offer(greeting, worth, f"The {character.name} is here")
    if last and last.effect in ("told", "scored") and last.count < 4:
        worth = _WEIGHTS["greet again"] / last.count
        yield Offer(greeting, worth, f"The {character.name} may say more", again=True)


def _ask(memory: Memory, place: Place, character: Thing, said: str) -> Iterator[Offer]:
    """Offer questions about what was suggested, what is lacking and what is at hand."""
    told, had = memory.instructions, {head(name) for name in memory.ever_held}
    suggested = list(dict.fromkeys([*told.topics, *missing_things(memory)]))
    latest = [name for name in reversed(told.small_things) if name not in had]
    at_hand = [
        thing.word
        for thing in (*around(memory, place), *carried(memory))
        if thing.chance == 1 and thing != character
    ]
    if character.certain:  # It takes whole sentences, and so several topics at once.
        heard = [head(thing.name) for thing in things_in(said) if head(thing.name) not in had]
        for topics, worth in ((suggested, CERTAIN), ([*latest[:4], *heard, *at_hand], 1)):
            due = [topic for topic in dict.fromkeys(topics) if _is_due(memory, place, topic)]
            if due:
                command = Command("ask", character.word, "about", f"the {listing(due[:4])}")
                reason = f"{character.name} may know of it"
                yield Offer(command, _WEIGHTS["suggested"] * worth, reason, again=True)
        return
    # A game without "talk" does its talking through "ask".
    asking = _WEIGHTS["without talk"] if "talk" in memory.statistics.unknown_words else 1
    asking *= _WEIGHTS["shrug"] ** _shrugs(place, character)
    locked = any(attempt.failed_with("locked") for attempt in memory.refused.values())
    if "key" not in had and (locked or "key" in told.small_things):
        suggested.append("key")
    lacking = sorted(latest, key=lambda name: -told.small_things[name])[:4]
    candidates = list(dict.fromkeys([*suggested, *lacking, character.word, *at_hand]))
    for topic in candidates[:MOST_TOPICS]:
        if topic in suggested:
            worth = _WEIGHTS["suggested"]
        else:
            worth = asking * _WEIGHTS["lacking" if topic in lacking else "other topic"]
        worth *= memory.statistics.luck("ask", _WEIGHTS["usual ask"])
        command = Command("ask", character.word, "about", topic)
        yield Offer(command, worth, f"The {character.name} may know of it")


def _shrugs(place: Place, character: Thing) -> int:
    """Count the questions to which this character had nothing to say."""
    asked = (
        attempt
        for attempt in place.attempts()
        if attempt.command.verb == "ask" and attempt.command.thing == character.word
    )
    return sum(attempt.effect == "nothing" for attempt in asked)


def _is_due(memory: Memory, place: Place, topic: str) -> bool:
    """Whether to ask about a topic: at first, and up to twice more, each time after a deed."""
    asked = [
        attempt
        for attempt in place.attempts()
        if attempt.command.verb == "ask" and topic in attempt.command.second
    ]
    if not asked:
        return True
    if sum(attempt.count for attempt in asked) >= 3:
        return False
    deeds = (
        deed for deed in memory.lives.deeds if deed.command.stem not in ("take", *VERBS["looking"])
    )
    return max((deed.step for deed in deeds), default=0) > max(attempt.step for attempt in asked)


def _give(memory: Memory, character: Thing, said: str, speaks: bool) -> Iterator[Offer]:
    """Offer to give and show each belonging, above all one that the character has `said`."""
    luck = memory.statistics.luck
    for thing in carried(memory):
        food = "food" in thing.kinds
        wanted = head(thing.name) in said or (food and not speaks)
        if not (wanted or character.certain) and keep(memory, thing.name) >= _WEIGHTS["kept from"]:
            continue
        if wanted:
            worth = _WEIGHTS["give what is wanted"]
        else:
            worth = _WEIGHTS["give food" if food else "give"]
        asked_for = (match[1] for match in _WANTING.finditer(said))
        if character.certain and any(head(thing.name) in request for request in asked_for):
            worth *= CERTAIN
        worths = {
            "give": worth * luck("give", _WEIGHTS["usual give"]),
            "show": _WEIGHTS["show"] * luck("show"),
        }
        for verb, worth in worths.items():
            reason = f"The {character.name} may want the {thing.name}"
            yield Offer(Command(verb, thing.word, "to", character.word), worth, reason)
