"""What playing has shown about how this one game behaves."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from agent.memory.places import Attempt
from agent.perception.command import TAKE_ALL, Command
from agent.perception.english import reply_to, singular
from agent.perception.percept import Percept
from agent.priors import PHRASES, VERBS, weights

_REWARDS, _WEIGHTS = weights("rewards"), weights("statistics")
_NOUN_AT_FAULT = PHRASES["replies"]["noun_at_fault"]
_FAMILIES = {
    "examine": ("examine", "read", "search", "look in", "look under", "look through"),
    "move": ("move", "push", "pull", "turn", "take"),
    "enter": ("enter", "climb", "sit on"),
}


@dataclass
class Statistics:
    """Counts of how this game has answered, by which the skills adjust their worths."""

    tries: Counter[str] = field(default_factory=Counter)
    rewards: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    """The rewards of the `tries`, by verb. A walk or "take all" on a guess counts as "blind"."""
    replies: dict[str, Command] = field(default_factory=dict)
    """The command that first drew each pattern of reply."""
    heard: set[str] = field(default_factory=set)
    twins: set[tuple[str, str]] = field(default_factory=set)
    """Places and words that only name again a thing already examined."""
    fruitless: Counter[Command] = field(default_factory=Counter)
    """How often each command about a thing has come to nothing since it last did something."""
    guessed: Counter[tuple[str, bool]] = field(default_factory=Counter)
    """Blind walks, by their way and by whether they led anywhere."""
    walls: dict[str, set[Command]] = field(default_factory=dict)
    """For each refusal of a walk, the ways that drew it."""
    unknown_words: set[str] = field(default_factory=set)
    misread: Counter[str] = field(default_factory=Counter)
    """By verb, how often the parser failed on it, unless it has ever understood it."""
    _understood: set[str] = field(default_factory=set)
    absent: Counter[str] = field(default_factory=Counter)
    present: Counter[str] = field(default_factory=Counter)
    """By noun, how often the game has denied that there was any, and how often it has not."""
    singly: set[str] = field(default_factory=set)
    """Plurals that the parser takes only one at a time."""
    inert: set[tuple[str, str]] = field(default_factory=set)
    """Places and words that get one answer, whatever is done to them."""
    _answers: dict[tuple[str, str, str], str] = field(default_factory=dict)
    dark: bool = False
    """Whether darkness has been met, or has refused a walk."""
    known_nouns: int = 0
    unknown_nouns: int = 0
    notices: int = 0
    """How many long texts have been read or examined."""

    def is_news(self, command: Command, percept: Percept, place: str) -> bool:
        """Record an answer, and say whether it is neither a stock reply nor one heard before."""
        said = percept.statements
        stock = self.replies.setdefault(said.pattern, command) != command
        heard = said.gist in self.heard
        self.heard.add(said.gist)
        if stock and command.verb == "examine" and len(said.pattern) > 60:
            self.twins.add((place, command.noun))
        return not (stock or heard)

    def count(self, attempt: Attempt, *, blind: bool, found: bool) -> None:
        """Add an attempt to the counts.

        `blind` means that nothing in the text suggested it, and `found` that it led to a place of a
        name not seen before.
        """
        command, refusal = attempt.command, attempt.refusal
        kind = "take all" if command == TAKE_ALL else command.verb
        if blind:
            kind = f"blind {kind}"
        reward = _REWARDS.get(attempt.effect, 1 if blind and found else 0)
        self.tries[kind] += 1
        self.rewards[kind] += min(reward, 1) if blind else reward
        if blind and command.way:
            self.guessed[command.way, attempt.effect == "moved"] += 1
        if refusal and command.way:
            self.walls.setdefault(refusal.message, set()).add(command)
        local = command.stem in VERBS["local"] or command == TAKE_ALL
        if attempt.effect != "nothing":
            self.fruitless.pop(command, None)
        elif not local and (command.thing or refusal):
            self.fruitless[command] += 1
        absent = attempt.failed_with("no_item", "unknown")
        if not command.way:
            self._learn_dialect(attempt)
        if kind in VERBS["probing"] and attempt.count == 1:
            if absent:
                self.unknown_nouns += 1
            else:
                self.known_nouns += 1

        if kind in ("read", "examine") and len(attempt.text) > 150:
            self.notices += 1

    def _learn_dialect(self, attempt: Attempt) -> None:
        """Note which verbs and nouns the parser takes, and which things give one answer to all."""
        command, reply = attempt.command, reply_to(attempt.text)
        if not attempt.failed_with("unknown", "no_item"):
            self._understood.add(command.verb)
            self.misread.pop(command.verb, None)
        elif attempt.failed_with("unknown") and command.verb not in self._understood:
            verb_at_fault = not _NOUN_AT_FAULT.search(reply.lower())
            if verb_at_fault:
                self.misread[command.verb] += 1
        if command.second or command.thing in ("", "all"):
            return
        if "multiple" in reply and attempt.refusal:
            self.singly.add(command.noun)
        denied = attempt.failed_with("no_item")
        if attempt.count == 1:
            tally = self.absent if denied else self.present
            tally[singular(command.noun)] += 1
        if not denied and attempt.effect in ("nothing", "told"):
            # Verbs of one family are often one verb to a game, and a stock reply fits any thing.
            family = next(
                (name for name in _FAMILIES if command.verb in _FAMILIES[name]), command.verb
            )
            first = self._answers.setdefault((attempt.place, command.noun, reply), family)
            if first != family and not PHRASES["replies"]["generic"].search(reply.lower()):
                self.inert.add((attempt.place, command.noun))

    def is_wall(self, attempt: Attempt) -> bool:
        """Whether its refusal only says that there is no such way, in this game's own words."""
        ways = self.walls.get(attempt.refusal.message, ()) if attempt.refusal else ()
        # In and out have refusals of their own, which no other way draws.
        vague = attempt.command.way in ("in", "out") and attempt.failed_with("blocked")
        vague = vague and not PHRASES["replies"]["shut"].search(attempt.text.lower())
        return attempt.failed_with("no_exit") or len(ways) > 2 or vague

    def scenery_odds(self) -> float:
        """How far this game implements the nouns in its prose, against what is usual: about 1."""
        known = self.known_nouns / _WEIGHTS["nouns known"] + _WEIGHTS["nouns assumed"]
        return known / (self.known_nouns + self.unknown_nouns + _WEIGHTS["nouns assumed"])

    def favour(self, way: str) -> float:
        """How well guessing this one way has paid in this game: about 1."""
        hits, misses = self.guessed[way, True], self.guessed[way, False]
        return (1 + hits) / (1 + (hits + misses) * _WEIGHTS["usual hit"])

    def presence(self, noun: str) -> float:
        """How far the places tried so far bear out a noun of the scenery. At most 1."""
        seen = self.present[noun] + _WEIGHTS["presence assumed"]
        return seen / (seen + self.absent[noun])

    def luck(self, kind: str, usual: float = _WEIGHTS["usual reward"]) -> float:
        """How well this kind of command has paid in this game, against what is usual: about 1."""
        assumed = _WEIGHTS["rewards assumed"]
        return (self.rewards[kind] + assumed) / (self.tries[kind] * usual + assumed)
