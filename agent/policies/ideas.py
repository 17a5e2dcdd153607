"""What a model would do with a thing. Its answers are offers, which compete with the skills'."""

import re
from collections.abc import Iterator

from agent.memory import Memory, Place
from agent.models.asker import Asker
from agent.perception.command import Command
from agent.perception.english import head, look_up
from agent.skills.base import Bidder, Offer
from agent.skills.things import Thing, around, carried
from engine.words import clip

CALLS_A_STEP = 0.4
WORTH = 0.25
"""About that of examining a thing: an idea waits for exits, and comes before blind tries."""
# Routine, which the skills see to; too vague for a parser; or likely to throw the thing away.
_UNWANTED = frozenset(
    """take pick grab get examine inspect look see find use have keep hold carry go walk try do
    make leave drop put place give throw toss discard destroy smash release set save quit restart
    restore""".split()
)
_PARTICLES = ("on", "off", "from", "in", "into", "through", "under", "behind", "to", "with")


def verb_in(reply: str) -> str | None:
    """The deed in an answer such as "I turn the crank" or "You use the pump to fill it"."""
    words = re.findall(r"[a-z']+", re.split(r"[.\n]", reply.strip().lower())[0])
    while words and (words[0] in ("i", "you", "would", "will", "can") or words[0].endswith("ly")):
        del words[0]
    if not words or "v" not in look_up(words[0]).parts:
        return None
    particle = words[1] if words[1:] and words[1] in _PARTICLES else ""
    if words[0] in _UNWANTED and not (words[0] == "look" and particle):
        return None
    return f"{words[0]} {particle}".strip()


class Ideas:
    def __init__(self, asker: Asker) -> None:
        self._asker = asker
        self._verbs: dict[str, str | None] = {}
        """By thing: each is asked about once in a run."""
        self._calls = 0
        self._steps = 0

    def gather(self, memory: Memory) -> str | None:
        """Ask about one thing that the game is known to have, within budget. Gives any fault."""
        self._steps += 1
        things = [*carried(memory), *around(memory, memory.here)]
        fresh = [
            x
            for x in things
            if x.chance >= 0.9
            and not (x.certain and (x.loose or x.held))
            and x.name not in self._verbs
        ]
        if fresh and self._calls < CALLS_A_STEP * self._steps:
            # What can't be carried must be asked about before the player walks on.
            thing = min(fresh, key=lambda x: x.held)
            exchange = self._asker.ask("hybrid_idea", {"thing": clip(thing.name, 40)})
            self._calls += 1
            if not exchange.fault:
                self._verbs[thing.name] = verb_in(exchange.reply)
            return exchange.fault
        return None

    def __call__(self, memory: Memory) -> Bidder:
        def offer(thing: Thing, verb: str) -> Offer:
            command = Command(verb, thing.word)
            worth = WORTH * thing.chance * memory.statistics.luck(verb)
            return Offer(command, worth, f"The model would {verb} the {thing.name}", by_model=True)

        def bid(place: Place) -> Iterator[Offer]:
            held = carried(memory) if place is memory.here else []
            for thing in (*held, *around(memory, place)):
                verb = self._verbs.get(thing.name)
                if verb and verb != head(thing.name):
                    idea = offer(thing, verb)
                    if not (thing.held and idea.command in memory.handled):
                        yield idea

        return bid
