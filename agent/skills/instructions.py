"""Try what the game's own text suggests, such as "ring the bell"."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from agent.memory import Attempt, Memory, Place
from agent.perception.command import Command
from agent.perception.english import head
from agent.perception.mentions import best_match
from agent.perception.statements import Phrase
from agent.priors import GRAMMAR, VERBS, weights
from agent.skills.base import Bidder, Offer
from agent.skills.things import around, carried

_WEIGHTS = weights("instructions")


def follow_hints(memory: Memory) -> Bidder | None:
    """Offer the commands that the text has suggested, where the things that they name are."""
    told, held = memory.instructions, carried(memory)
    orders = [
        phrase
        for phrase in told.phrases
        if phrase.order and phrase.words[0] not in VERBS["cooking"]
    ]

    def bid(place: Place) -> Iterator[Offer]:
        things = {
            thing.name: thing for thing in (*around(memory, place), *held) if not thing.certain
        }
        words = {head(name) for name in things}
        for command, (hint, where) in told.hints.items():
            earlier = memory.handled.get(command)
            if earlier and _is_settled(command, earlier):
                continue
            twin = Command("say", command.verb) if not command.thing else Command(command.thing)
            if (said := memory.handled.get(twin)) and said.effect == "moved":
                continue  # A magic word has worked in its other form.
            if command.noun in words or (where == place.key and not earlier):
                worth = _WEIGHTS["hint at hand" if command.noun in words else "hint"]
                yield Offer(command, worth, f'The game said "{hint.quote}"')
        for phrase in orders:
            if order := as_command(phrase, things)[0]:
                thing, second = things[order.thing], things.get(order.second)
                order = replace(order, thing=thing.word, second=second.word if second else "")
                if order not in memory.handled and (place is memory.here or not thing.held):
                    reason = f'The game said "{" ".join(phrase.words)}"'
                    yield Offer(order, _WEIGHTS["order"] * thing.chance, reason)

    return bid if told.hints or orders else None


def _is_settled(hint: Command, earlier: Attempt) -> bool:
    """Whether an earlier try of a hint leaves no reason to try it in another place."""
    if earlier.effect == "moved" or earlier.failed_with("no_item"):
        return False
    return bool(hint.thing) or not earlier.refusal


def as_command(phrase: Phrase, things: Collection[str]) -> tuple[Command | None, bool]:
    """The phrase as a command about `things`, and whether those are all that it names."""
    verb, *rest = phrase.words
    cut = next((i for i, word in enumerate(rest) if word in GRAMMAR["prepositions"]), len(rest))
    if not (first := best_match(rest[: min(cut, 4)], things)):
        return None, False
    second = best_match(rest[cut + 1 : cut + 5], things)
    if second and second != first:
        return Command(verb, first, rest[cut], second), True
    return Command(verb, first), GRAMMAR["articles"].isdisjoint(rest[cut + 1 : cut + 2])
