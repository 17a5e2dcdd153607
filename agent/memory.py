"""What the agent believes. It is built from observations alone, so it can be wrong."""

from collections import deque

from agent.leads import Leads
from agent.places import Attempt, Exit, Place
from agent.prose.outcomes import unknown_words
from agent.prose.reader import Reader
from engine.directions import OPPOSITE
from engine.game import Observation
from engine.words import listing

RECENT = 12
_ENTERING = ("enter", "climb", "exit")
_LOOKING = ("examine ", "look")
_ROUTINE = (
    "go",
    "take",
    "drop",
    "examine",
    "look",
    "inventory",
    "help",
    "wait",
    "read",
    "open",
    "yes",
    "no",
)


__all__ = ["Attempt", "Memory", "Place"]


class Memory:
    def __init__(self) -> None:
        self.places: dict[str, Place] = {}
        self.here = Place("", "")
        self.from_prose = False
        """Whether the game shows only text, so that everything here was read out of it."""
        self._reader = Reader(self.places)
        self.latest = Observation(text="")
        self.inventory: tuple[str, ...] = ()
        self.capacity: int | None = None
        self.where: dict[str, str] = {}
        """The place in which each thing was last seen."""
        self.ever_held: set[str] = set()
        self.fixtures: set[str] = set()
        self.people: dict[str, str] = {}
        """The place of each character."""
        self.closed: set[str] = set()
        self.refused: dict[tuple[str, str], Attempt] = {}
        """Locks and refusals that still stand, by place and command."""
        self.handled: dict[str, Attempt] = {}
        """The latest try of each command other than a walk, wherever it was made."""
        self.unknown_words: set[str] = set()
        """Words that the parser has said it doesn't know."""
        self.leads = Leads()
        self.recent: deque[Attempt] = deque(maxlen=RECENT)
        self.trail: deque[str] = deque(maxlen=RECENT)
        """Names of the places last entered."""
        self.correction: str | None = None
        """What the latest turn proved wrong."""
        self.steps = 0
        self.era = 0
        """Counts the changes after which something refused before might work."""
        self.deeds = 0
        """Counts those of them that were the player's own doing, beyond finding things."""
        self.deed_at: dict[str, int] = {}
        """The step of the last command in each place that may have changed it."""
        self.news = 0
        """Counts everything learnt; a plan made before the latest news is due for another look."""

    def learn(self, command: str | None, seen: Observation, *, opening: bool = False) -> None:
        """Take in one turn, whoever played it. Without a command, the world changed by itself."""
        self.steps += 1
        if opening:
            self._begin_life()
        key, self.from_prose = seen.room, seen.room is None
        if key is None:
            key, seen = self._reader.read(command, seen, self.here, self.inventory)
        command = seen.command or command
        gain = (seen.score or 0) - (self.latest.score or 0)
        before, held = self.here, self.inventory
        way = command[3:] if command and command.startswith("go ") else None
        self.latest = seen
        self.correction = seen.correction.message if seen.correction else None
        self.inventory = seen.inventory or ()
        self._arrive(key, seen)
        if command and seen.outcome == "lost" and seen.turns_left != 0:
            before.fatal.add(command)
        elif command and gain > 0 and command not in before.scored:
            before.scored.append(command)
        moved = way in before.exits if not self.from_prose else seen.outcome == "playing"
        if way and not seen.correction and moved:
            self._link(before, way)
        elif (
            self.from_prose
            and command
            and command.startswith(_ENTERING)
            and self.here is not before
        ):
            before.exits[command] = Exit(self.here.key, walked=True, verbatim=True)
        if self.from_prose:
            here = self.here
            here.things = seen.objects or ()
            if not here.texts or (command or "").startswith("open "):
                here.texts = f"{here.texts}\n{seen.text.lower()}"[-6000:]
            here.scenery = tuple(dict.fromkeys([*here.scenery, *seen.fixtures]))
        else:
            self._see_things(seen.objects or (), expected=not command or self.here is not before)
            self.fixtures.update(seen.fixtures)
            self.here.people = seen.people
            self.people |= dict.fromkeys(seen.people, self.here.key)
        self.closed.difference_update(seen.objects or ())
        self.closed.update(seen.closed)
        if command is None and (lost := [x for x in held if x not in self.inventory]):
            self._correct(f"I no longer hold {listing(lost)}.")
        for item in self.inventory:
            self.where.pop(item, None)
            if item not in self.ever_held:
                self.ever_held.add(item)
                self.era += 1
        self.leads.read(seen.text)
        if command is not None:
            self._record(before, command, seen)
        if command is None or way is None or seen.correction:
            self.news += 1

    def hands_full(self) -> bool:
        return self.capacity is not None and len(self.inventory) >= self.capacity

    def looping(self) -> str | None:
        """A command that has lately failed twice in this place."""
        failed = [a.command for a in self.recent if a.place == self.here.key and a.refusal]
        twice = (x for x in reversed(failed) if failed.count(x) > 1)
        return next((x for x in twice if x in self.here.tried and self.here.tried[x].refusal), None)

    def _begin_life(self) -> None:
        """The map outlasts a life; what was done in it doesn't."""
        self.inventory = ()
        self.ever_held.clear()
        self.handled = {c: a for c, a in self.handled.items() if c.startswith(_LOOKING)}
        self.recent.clear()
        for place in self.places.values():
            place.tried = {
                c: a for c, a in place.tried.items() if a.refusal or c.startswith(_LOOKING)
            }

    def _correct(self, note: str) -> None:
        self.correction = f"{self.correction} {note}" if self.correction else note
        self.news += 1

    def _arrive(self, key: str, seen: Observation) -> None:
        if key not in self.places:
            self.places[key] = Place(key, seen.room or key)
            self.news += 1
        place = self.places[key]
        if place is not self.here:
            place.visits += 1
            self.trail.append(place.name)
        self.here = place
        place.seen_at = self.steps
        place.description = place.description or seen.description or ""
        place.exits = {way: place.exits.get(way) or Exit() for way in seen.exits or ()}

    def _link(self, origin: Place, way: str) -> None:
        believed = origin.exits.setdefault(way, Exit()).to
        if believed not in (None, self.here.key):
            self._correct(
                f"I thought {way} from {origin.name} led to {self.places[believed].name}, "
                f"but it leads to {self.here.name}."
            )
        origin.exits[way] = Exit(self.here.key, walked=True)
        if self.from_prose and way in OPPOSITE:
            self.here.exits.setdefault(OPPOSITE[way], Exit())
        back = self.here.exits.get(OPPOSITE.get(way, ""))
        if back and back.to is None:
            back.to = origin.key

    def _see_things(self, things: tuple[str, ...], *, expected: bool) -> None:
        """`expected`: nothing that the player just did could have changed what lies here."""
        here = self.here
        if things == here.things:
            return
        gone = [x for x in here.things if x not in things and x not in self.inventory]
        for item in gone:
            self.where.pop(item, None)
        if gone and expected:
            self._correct(f"I thought {listing(gone)} lay in {here.name}, but not any more.")
        for item in things:
            if (old := self.where.get(item, here.key)) != here.key:
                other = self.places[old]
                other.things = tuple(x for x in other.things if x != item)
                self._correct(f"I thought {item} lay in {other.name}, but it is here.")
            self.where[item] = here.key
        here.things = things
        self.news += 1

    def _record(self, place: Place, command: str, seen: Observation) -> None:
        refusal, earlier = seen.correction, place.tried.get(command)
        verb = command.partition(" ")[0]
        novel = command not in self.handled or self.handled[command].text != seen.text
        if not refusal and verb not in _ROUTINE and novel:
            self.era += 1
            self.deeds += 1
        if not refusal and (verb == "open" or verb not in _ROUTINE):
            self.deed_at[place.key] = self.steps
        count = earlier.count + 1 if earlier else 1
        held = frozenset(self.inventory if refusal else ())
        attempt = Attempt(
            command, place.key, seen.text, refusal, count, self.steps, self.era, self.deeds, held
        )
        place.tried[command] = attempt
        self.recent.append(attempt)
        if verb != "go":
            self.handled[command] = attempt
        if refusal and refusal.kind == "unknown":
            self.unknown_words.update(unknown_words(command, refusal.message))
        if refusal and refusal.kind == "hands_full":
            self.capacity = len(self.inventory)
        if refusal and refusal.kind in ("locked", "refused", "blocked"):
            self.refused[place.key, command] = attempt
        else:
            self.refused.pop((place.key, command), None)
