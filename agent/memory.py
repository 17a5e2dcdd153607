"""What the agent believes. It is built from observations alone, so it can be wrong."""

from collections import deque

from agent.leads import Leads
from agent.lore import LOOKING, USEFUL, Change, Lore
from agent.places import Attempt, Effect, Exit, Place
from agent.prose.itemised import ItemisedReader, is_itemised
from agent.prose.outcomes import unknown_words
from agent.prose.reader import Reader, Reading
from agent.prose.titles import DARKNESS, NOWHERE
from agent.prose.ways import BACK, LIKELY
from engine.game import Observation
from engine.words import listing

RECENT = 12
_ENTERING = ("enter", "climb", "exit", "cross", "follow", "jump", "swim")
_BODILY = ("stand", "exit", "get ", "wear", "learn", "inventory", "drop", "yes", "no", "sit")
_ROUTINE = frozenset("go take drop examine look inventory help wait read open yes no".split())

__all__ = ["Attempt", "Memory", "Place"]


def _way(command: str | None) -> str | None:
    return command[3:] if command and command.startswith("go ") else None


class Memory:
    def __init__(self) -> None:
        self.places: dict[str, Place] = {}
        self.here = Place("", "")
        self.from_prose = False
        """Whether the game shows only text, so that everything here was read out of it."""
        self._reader = Reader(self.places)
        self._itemised: ItemisedReader | None = None
        self.lore = Lore()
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
            self._begin_life(seen)
        if self._itemised:
            seen = self._itemised.read(command, seen, opening=opening)
        self.from_prose = seen.room is None
        if self.from_prose:
            self._learn_prose(self._reader.read(command, seen, self.here, self.inventory))
        else:
            self._learn_report(seen.command or command, seen)

    def hands_full(self) -> bool:
        return self.capacity is not None and len(self.inventory) >= self.capacity

    def looping(self) -> str | None:
        """A command that has lately failed twice in this place."""
        failed = [a.command for a in self.recent if a.place == self.here.key and a.refusal]
        twice = (x for x in reversed(failed) if failed.count(x) > 1)
        return next((x for x in twice if x in self.here.tried and self.here.tried[x].refusal), None)

    def _begin_life(self, opening: Observation) -> None:
        """The map outlasts a life, and so does what proved useless. What was achieved doesn't."""

        def lasts(attempt: Attempt) -> bool:
            if self.from_prose:
                return attempt.effect not in USEFUL and not attempt.command.startswith(_BODILY)
            return attempt.command.startswith(("examine ", "look"))

        self.inventory, self.where = (), {}
        self.ever_held.clear()
        self.deed_at.clear()
        self.recent.clear()
        self.handled = {c: a for c, a in self.handled.items() if lasts(a)}
        for place in self.places.values():
            shut = {c for c, a in place.tried.items() if a.refusal and not self.from_prose}
            place.tried = {c: a for c, a in place.tried.items() if c in shut or lasts(a)}
            place.things = place.first_things or ()
            self.where |= dict.fromkeys(() if self.from_prose else place.things, place.key)
        self.era += 1
        self.lore.begin_life(self.steps, opening.text)
        if opening.room is None and is_itemised(opening.text):
            self._itemised = self._itemised or ItemisedReader()

    def _learn_report(self, command: str | None, seen: Observation) -> None:
        before, held, way = self.here, self.inventory, _way(command)
        self._arrive(seen.room or "", command, seen)
        if command and seen.outcome == "lost" and seen.turns_left != 0 and not self._itemised:
            before.fatal.add(command)
        if way in before.exits and not seen.correction:
            self._link(before, way)
        self._see_things(seen.objects or (), expected=not command or self.here is not before)
        self.fixtures.update(seen.fixtures)
        self.here.people = seen.people
        self.people |= dict.fromkeys(seen.people, self.here.key)
        self.closed.difference_update(seen.objects or ())
        self.closed.update(seen.closed)
        if command is None and (lost := [x for x in held if x not in self.inventory]):
            self._correct(f"I no longer hold {listing(lost)}.")
        if command is not None:
            verb, earlier = command.partition(" ")[0], self.handled.get(command)
            novel = earlier is None or earlier.text != seen.text
            if not seen.correction and verb not in _ROUTINE and novel:
                self._count_deed(before)
            self._record(before, command, seen, "nothing")

    def _learn_prose(self, reading: Reading) -> None:
        seen, before, held = reading.seen, self.here, self.inventory
        command, way = seen.command, _way(seen.command)
        points = (seen.score or 0) - (self.latest.score or 0)
        known = {*before.things, *before.exits}
        blind = way not in before.exits if way else command == "take all" and not before.things
        self._arrive(reading.key, command, seen)
        here = self.here
        here.absorb(reading.ways, reading.scenery, seen)
        self.lore.read(seen.text, here.key, command or "")
        if command is None:
            return
        if seen.outcome == "lost":
            self.lore.note_death(before, command)
        elif way and not seen.correction:
            self._link(before, way)
        elif here is not before and before.name in (DARKNESS, NOWHERE):
            self._merge(before)
        elif here is not before and command.startswith(_ENTERING):
            before.exits[command] = Exit(here.key, walked=True, verbatim=True)
        opened = [x for x, chance in reading.ways.items() if chance >= LIKELY and not way]
        revealed = here is before and not known.issuperset([*here.things, *opened])
        gained = tuple(x for x in self.inventory if x not in held)
        change = Change(points, here is not before, gained, revealed and command[:4] != "drop")
        effect = self.lore.effect_of(command, seen, change, before)
        if effect in USEFUL and not command.startswith(("go ", "take ", *LOOKING)):
            self._count_deed(before)
        attempt = self._record(before, command, seen, effect)
        found = here is not before and here.visits == 1 and here.key == here.name
        self.lore.note(attempt, seen.score, blind=blind, found=found)

    def _count_deed(self, place: Place) -> None:
        self.era += 1
        self.deeds += 1
        self.deed_at[place.key] = self.steps

    def _merge(self, unseen: Place) -> None:
        """A place that couldn't be made out has turned out to be the present one."""
        del self.places[unseen.key]
        self.here.exits |= {way: exit for way, exit in unseen.exits.items() if exit.to}
        for place in self.places.values():
            for exit in place.exits.values():
                exit.to = self.here.key if exit.to == unseen.key else exit.to

    def _correct(self, note: str) -> None:
        self.correction = f"{self.correction} {note}" if self.correction else note
        self.news += 1

    def _arrive(self, key: str, command: str | None, seen: Observation) -> None:
        self.latest = seen
        self.correction = seen.correction.message if seen.correction else None
        self.inventory = seen.inventory or ()
        for item in self.inventory:
            self.where.pop(item, None)
            if item not in self.ever_held:
                self.ever_held.add(item)
                self.era += 1
        self.leads.read(seen.text)
        if _way(command) is None or seen.correction:
            self.news += 1
        if key not in self.places:
            self.places[key] = Place(key, seen.room or key, first_things=seen.objects)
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
        before = origin.exits.setdefault(way, Exit())
        believed = self.places.get(before.to or "")
        wrong = believed is not None and believed is not self.here
        if believed and wrong and believed.name == DARKNESS != self.here.name:
            self._merge(believed)
        elif believed and wrong:
            self._correct(
                f"I thought {way} from {origin.name} led to {believed.name}, "
                f"but it leads to {self.here.name}."
            )
            before.surprises += before.walked
        origin.exits[way] = Exit(self.here.key, walked=True, surprises=before.surprises)
        if self.from_prose and way in BACK:
            self.here.exits.setdefault(BACK[way], Exit())
        back = self.here.exits.get(BACK.get(way, ""))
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

    def _record(self, place: Place, command: str, seen: Observation, effect: Effect) -> Attempt:
        refusal, earlier = seen.correction, place.tried.get(command)
        attempt = Attempt(
            command,
            place.key,
            seen.text,
            refusal,
            count=earlier.count + 1 if earlier else 1,
            step=self.steps,
            era=self.era,
            deeds=self.deeds,
            held=frozenset(self.inventory if refusal else ()),
            effect=effect,
        )
        place.tried[command] = attempt
        self.recent.append(attempt)
        if _way(command) is None:
            self.handled[command] = attempt
        if refusal and refusal.kind in ("unknown", "no_item"):
            self.unknown_words.update(unknown_words(command, refusal.message))
        if refusal and refusal.kind == "hands_full":
            self.capacity = len(self.inventory)
        if refusal and refusal.kind in ("locked", "refused", "blocked"):
            self.refused[place.key, command] = attempt
        else:
            self.refused.pop((place.key, command), None)
        return attempt
