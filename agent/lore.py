"""What playing has shown about how one text-only game behaves."""

import re
from collections import Counter
from dataclasses import dataclass, field

from agent.places import Attempt, Effect, Place
from agent.prose.english import head, is_portable
from agent.prose.hints import Hints
from agent.prose.mentions import people_in, things_in
from agent.prose.outcomes import reply_to, tells_of_change
from engine.game import Correction, Observation

LOOKING = ("examine", "read", "look", "inventory", "listen", "smell", "wait", "ask", "talk")
USEFUL = ("scored", "gained", "revealed", "changed")
_PROBES = ("examine", "open", "search", "take", "climb", "move", "read")
# What these bring depends on the place far more than on the noun.
_LOCAL = ("go ", "take all", "search ", "look ", "open ", "move ", "read ")
_REWARD: dict[Effect, float] = {"scored": 3, "gained": 1, "revealed": 0.6, "changed": 0.3}


@dataclass(frozen=True)
class Change:
    """What one turn did."""

    points: int
    moved: bool
    gained: tuple[str, ...]
    revealed: bool


@dataclass
class Lore:
    hints: Hints = field(default_factory=Hints)
    tries: Counter[str] = field(default_factory=Counter)
    rewards: dict[str, float] = field(default_factory=dict)
    """Both by verb. A walk or a sweep with nothing in the text to go on counts apart, as blind."""
    replies: dict[str, str] = field(default_factory=dict)
    """The command that first drew each reply. One that another draws as well is a stock reply."""
    heard: set[str] = field(default_factory=set)
    twins: set[tuple[str, str]] = field(default_factory=set)
    """Places and words that only name again a thing already examined."""
    people: set[str] = field(default_factory=set)
    spoken_of: dict[str, None] = field(default_factory=dict)
    """Small things that notices, people and refusals have named."""
    lifeless: set[str] = field(default_factory=set)
    """Words for what sounds alive, but isn't to this game."""
    fatal: set[str] = field(default_factory=set)
    """Deeds that killed the player, and so may anywhere."""
    fruitless: Counter[str] = field(default_factory=Counter)
    """How often each command about a thing has come to nothing since it last did something."""
    walls: dict[str, set[str]] = field(default_factory=dict)
    """For each refusal of a walk, the ways that drew it."""
    treasures: set[str] = field(default_factory=set)
    """Things that it scored to take."""
    deeds: list[Attempt] = field(default_factory=list)
    """What has been of use in this life, in order."""
    best_deeds: list[Attempt] = field(default_factory=list)
    """Those of the best life so far, up to its last points."""
    best_score: int = 0
    born_at: int = 0
    deaths: Counter[str] = field(default_factory=Counter)
    """By place."""
    known_nouns: int = 0
    unknown_nouns: int = 0
    notices: int = 0
    """Counts the things read."""

    def begin_life(self, step: int, opening: str) -> None:
        self.deeds, self.born_at = [], step
        self.hints.read_opening(opening)

    def read(self, text: str, place: str, command: str) -> None:
        verb, _, noun = command.partition(" ")
        self.hints.read(text, place, "" if verb == "go" or noun == "all" else head(noun))
        if verb in ("", "read", "talk", "ask", "examine") or (verb == "go" and len(text) < 160):
            self.spoken_of |= {head(x.name): None for x in things_in(text) if is_portable(x.name)}
        self.people.update(people_in(text))

    def note_death(self, place: Place, command: str) -> None:
        """A look, or a walk that was safe before, is not to blame: time or company killed."""
        self.deaths[place.key] += 1
        earlier = place.tried.get(command)
        harmless = command.startswith(LOOKING) or (earlier and earlier.effect == "moved")
        if not harmless or self.deaths[place.key] > 2:
            place.fatal.add(command)
        if command.startswith(("kill ", "shoot ", "eat ", "drink ")):
            self.fatal.add(command)

    def is_wall(self, refusal: Correction) -> bool:
        """Whether it only says "you can't go that way", in this game's own words."""
        return refusal.kind == "no_exit" or len(self.walls.get(refusal.message, ())) > 2

    def effect_of(self, command: str, seen: Observation, change: Change, place: Place) -> Effect:
        text = seen.text
        verb, _, noun = command.partition(" ")
        pattern = re.sub(rf"(?:\w+ )?\b{re.escape(head(noun) or verb)}\b", "", reply_to(text))
        stock = self.replies.setdefault(pattern, command) != command
        said = text if verb in ("wait", "look", "talk") else reply_to(text)
        heard = said in self.heard
        self.heard.add(said)
        if stock and verb == "examine" and len(pattern) > 60:
            self.twins.add((place.key, head(noun)))
        if change.points > 0:
            self.treasures.update(change.gained)
            return "scored"
        if change.moved:
            return "moved"
        if change.gained and verb != "inventory":
            return "gained"
        if seen.correction or seen.outcome == "lost":
            return "nothing"
        if change.revealed:
            return "revealed"
        if verb not in (*LOOKING, "go", "take", "drop") and tells_of_change(text):
            return "changed"
        return "nothing" if stock or heard else "told"

    def note(self, attempt: Attempt, score: int | None, *, blind: bool, found: bool) -> None:
        """`found`: it led to a place of a name not seen before."""
        self.hints.note_command(attempt.command, refused=attempt.refusal is not None)
        kind = "blind " * blind + manner(attempt.command)
        reward = _REWARD.get(attempt.effect, blind and found)
        self.tries[kind] += 1
        self.rewards[kind] = self.rewards.get(kind, 0) + (min(reward, 1) if blind else reward)
        if attempt.refusal and attempt.command.startswith("go "):
            self.walls.setdefault(attempt.refusal.message, set()).add(attempt.command)
        if attempt.effect != "nothing":
            self.fruitless.pop(attempt.command, None)
        elif not attempt.command.startswith(_LOCAL) and (" " in attempt.command or attempt.refusal):
            self.fruitless[attempt.command] += 1
        if "something animate" in attempt.text:
            self.lifeless.add(head(attempt.command))
        absent = attempt.refusal is not None and attempt.refusal.kind in ("no_item", "unknown")
        if kind in _PROBES and attempt.count == 1:
            self.known_nouns += not absent
            self.unknown_nouns += absent
        self.notices += kind in ("read", "examine") and len(attempt.text) > 150
        if attempt.effect in USEFUL:
            self.deeds.append(attempt)
        if attempt.effect == "scored" and score and score > self.best_score:
            self.best_score, self.best_deeds = score, list(self.deeds)

    def scenery_odds(self) -> float:
        """How far this game implements the nouns in its prose, against what is usual: about 1."""
        return (self.known_nouns + 3) / (self.known_nouns + self.unknown_nouns + 5) / 0.6

    def progress(self) -> tuple[int, ...]:
        """Changes whenever something has been learnt that bears on other places."""
        hints = self.hints
        return len(self.deeds), len(hints.commands), len(hints.spells), self.notices

    def luck(self, kind: str, usual: float = 0.12) -> float:
        """How well this kind of command has paid in this game, against what is usual: about 1."""
        return (self.rewards.get(kind, 0) + 1.5) / (self.tries[kind] * usual + 1.5)


def manner(command: str) -> str:
    """The verb, with the word that completes it."""
    verb, _, rest = command.partition(" ")
    particle = rest.partition(" ")[0]
    return f"{verb} {particle}" if particle in ("all", "under", "behind", "on", "to") else verb
