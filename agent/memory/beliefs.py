"""The map, the things and the attempts, brought up to date by each percept."""

from collections import Counter, deque
from collections.abc import Mapping
from dataclasses import replace

from agent.memory.instructions import Instructions
from agent.memory.lives import Lives
from agent.memory.places import USEFUL, Attempt, Effect, Place
from agent.memory.posture import Posture
from agent.memory.statistics import Statistics
from agent.memory.wording import WalkWording
from agent.perception.command import TAKE_ALL, Command
from agent.perception.english import BACK, head
from agent.perception.notes import Note
from agent.perception.percept import Exit, Percept, View
from agent.priors import VERBS
from engine.words import listing

RECENT = 12


class Memory:
    """All that an agent believes about one game. A policy gets it with each observation.

    `inventory`, `places` and `here` are public. The rest serves the built-in agents.

    Args:
        specialists: Whether knowledge of particular families of games may be used.

    Example:
        def decide(self, observation, memory):
            if "rope" in memory.here.things and "rope" not in memory.inventory:
                return Decision("take rope", "It may be dark ahead.")
            return Decision("look", f"I know {len(memory.places)} places.")
    """

    def __init__(self, *, specialists: bool = True) -> None:
        self.specialists = specialists
        """Whether what is known of particular families of games may be used."""
        self.places: dict[str, Place] = {}
        """Every place seen so far, by its key."""
        self.namesakes: Counter[str] = Counter()
        """How many places bear each name."""
        self.here = Place("", "")
        """The place that the player is in."""
        self.latest = Percept(text="", view=View(key="", name=""))
        self.statistics = Statistics()
        self.instructions = Instructions()
        self.wording = WalkWording()
        self.lives = Lives()
        self.notes: dict[Note, str] = {}
        """What has been read, seen and told, each with the key of the place where that was."""
        self.inventory: tuple[str, ...] = ()
        """The names of the things that are carried."""
        self.capacity: int | None = None
        self.certain: set[str] = set()
        """The things and people that there is no doubt of."""
        self.where: dict[str, str] = {}
        """The place in which each of those was last seen, unless it is carried."""
        self.ever_held: set[str] = set()
        self.fixtures: set[str] = set()
        """What can't be carried off, people included."""
        self.closed: set[str] = set()
        self.keys_and_locks: set[str] = set()
        """The things that the game has said are locked, and those that it has said open them."""
        self.refused: dict[tuple[str, Command], Attempt] = {}
        """Locks and refusals that still stand, by place and command."""
        self.handled: dict[Command, Attempt] = {}
        """The latest try of each command other than a walk, wherever it was made."""
        self.recent: deque[Attempt] = deque(maxlen=RECENT)
        self.trail: deque[str] = deque(maxlen=RECENT)
        """Names of the places last entered."""
        self.correction: str | None = None
        """What the latest turn proved wrong."""
        self.ways_bend = False
        """Whether an exit has failed to lead back the way that the player came."""
        self.steps = 0
        self.world_changes = 0
        """How many changes there have been after which a refused command might work."""
        self.own_changes = 0
        """How many of those changes the player made by a deed, and not by finding a thing."""
        self.progressed_at = 0
        """The step of the latest deed with a plain result: points, a find, or a thing used."""
        self.lost_at = 0
        """The step at which something last went missing."""
        self.errand_updates = 0
        """How often a thing was located or lost, or a lock met. Each may change an errand."""
        self.facts_learnt = 0
        """How often anything was learnt. A plan made at a lower count is reconsidered."""
        self._posture = Posture()
        self._merged: dict[str, str] = {}
        """For each place that couldn't be made out, the key of the one that it proved to be."""

    def learn(self, percept: Percept) -> None:
        """Take in one turn, whoever played it."""
        self.steps += 1
        if percept.opening:
            self._begin_life()
        elif percept.rewound is not None:
            self._turn_back(percept.rewound)
            percept = replace(percept, view=self._with_hindsight(percept.view))
        before, earlier = self.here, self.latest
        known, ways_before = {*before.things, *before.exits}, before.exits
        self._arrive(percept)
        self.instructions.take_in(percept)
        for note in percept.notes:
            self.notes.setdefault(note, self.here.key)
        self.statistics.dark |= percept.view.dark or percept.statements.dark
        command, meant, here = percept.command, percept.meant, self.here
        if self.wording.take_in(percept) or not command or not meant:
            return
        if percept.fatal:
            routine = not meant.way and percept.statements.gist in self.statistics.heard
            self.lives.end(before, meant, percept.fatal, routine=routine)
        elif meant.way and not percept.correction:
            self._link(before, meant.way)
        elif here is not before and not before.known:
            self._merge(before)
        elif here is not before and command.stem in VERBS["entering"]:
            before.exits[str(command)] = Exit(here.key, walked=True, command=command)
        shown = here.things if meant.way else (*here.things, *here.exits)
        revealed = meant.verb != "drop" and not known.issuperset(shown)
        gained = [name for name in self.inventory if name not in earlier.inventory]
        effect = self._effect(command, earlier, before, gained=bool(gained), revealed=revealed)
        attempt = self._record(before, command, meant, effect)
        if _is_progress(attempt, parted=not set(self.inventory).issuperset(earlier.inventory)):
            self.progressed_at = self.steps
        # A blind command is one that nothing in the text suggested.
        if meant.way:
            blind = meant.way not in ways_before
        else:
            blind = meant == TAKE_ALL and known.issubset(ways_before)
        found = here is not before and here.visits == 1 and here.key == here.name
        self.lives.add(attempt, percept.score, gained, found=found)
        self.statistics.count(attempt, blind=blind, found=found)
        self.statistics.unknown_words.update(percept.unknown_words)
        if not percept.view.reported:
            self._forget(self._posture.take_in(attempt))

    def hands_full(self) -> bool:
        return self.capacity is not None and len(self.inventory) >= self.capacity

    def can_say(self, command: Command) -> bool:
        """Whether the game knows a command's words. The names of certain things always count."""
        sure = self.certain.issuperset(filter(None, (command.thing, command.second)))
        if command.way:
            return True
        words = command.verb.split() if sure else command.words
        return self.statistics.unknown_words.isdisjoint(words)

    def looping(self) -> Command | None:
        """A command that has lately failed twice in this place."""
        here = self.here
        failed = [
            tried.command for tried in self.recent if tried.place == here.key and tried.refusal
        ]
        for command in reversed(failed):
            if failed.count(command) > 1 and command in here.tried and here.tried[command].refusal:
                return command
        return None

    def _begin_life(self) -> None:
        self.inventory = ()
        self._turn_back({})
        self.lives.begin(self.steps)

    def _turn_back(self, things: Mapping[str, Mapping[str, float]]) -> None:
        """Forget what was achieved, after a restart or an undo. `things` now lie in each place.

        The map stays, and so does the record of what proved useless.
        """

        def lasting(attempts: dict[Command, Attempt]) -> dict[Command, Attempt]:
            met = {
                attempt.command.noun
                for attempt in attempts.values()
                if not attempt.failed_with("no_item")
            }
            met.update(head(deed.command.thing) for deed in self.lives.deeds)
            return {
                command: attempt
                for command, attempt in attempts.items()
                if attempt.effect not in USEFUL
                and command.stem not in VERBS["bodily"]
                and not (
                    attempt.failed_with("no_item") and command.noun in met
                )  # It had only gone.
            }

        self._forget(self._posture.rise())
        self.handled = lasting(self.handled)
        self.ever_held.clear()
        self.recent.clear()
        self.where = {name: key for name, key in self.where.items() if name in self.fixtures}
        for place in self.places.values():
            place.tried, place.changed_at = lasting(place.tried), 0
            reopened = [
                way for way, exit in place.exits.items() if exit.walked and place.barrier(way)
            ]
            for way in reopened:
                del place.tried[place.command_for(way)]
            place.hold(dict(things.get(place.key, place.first_things)))
            self.where |= {name: place.key for name in place.things if name in self.certain}
        self.world_changes += 1

    def _forget(self, walks: list[Attempt]) -> None:
        """Forget refused walks that proved nothing about their ways."""
        for walk in walks:
            if place := self.places.get(walk.place):
                place.tried = {
                    command: attempt for command, attempt in place.tried.items() if attempt != walk
                }
                self.facts_learnt += 1

    def _with_hindsight(self, view: View) -> View:
        """An earlier turn's view, with what has since been learnt of that place and its exits."""
        key = view.key
        while key not in self.places and key in self._merged:
            key = self._merged[key]
        place = self.places.get(key)
        if place is None or view.reported:
            return view
        if key != view.key:
            view = replace(view, key=key, name=place.name, known=place.known, things=place.odds)
        return replace(view, exits=tuple(place.exits))

    def _arrive(self, percept: Percept) -> None:
        """Update the inventory and the present place from a percept."""
        view, before, held = percept.view, self.here, self.inventory
        self.latest, self.inventory = percept, tuple(percept.inventory)
        self.correction = percept.correction.message if percept.correction else None
        walked = percept.meant and percept.meant.way and not percept.correction
        if not walked:
            self.facts_learnt += 1
        if not self.ever_held.issuperset(self.inventory):
            self.world_changes += 1
        self.ever_held.update(self.inventory)
        if view.key not in self.places:
            place = Place(view.key, view.name, known=view.known, dark=view.dark)
            self.places[view.key], place.first_things = place, dict(view.things)
            self.namesakes[view.name] += 1
            self.facts_learnt += 1
        here = self.here = self.places[view.key]
        if here is not before:
            here.visits += 1
            self.trail.append(here.name)
        if percept.command is None and (
            lost := [name for name in held if name not in self.inventory]
        ):
            self._lose(f"I no longer hold {listing(lost)}.")
        self._locate(percept, untouched=percept.command is None or here is not before)
        here.absorb(percept)
        here.seen_at = self.steps

    def _locate(self, percept: Percept, *, untouched: bool) -> None:
        """Record where the certain things are, and correct any belief that they were elsewhere.

        `untouched`: nothing that the player just did could have changed what lies here.
        """
        here, view = self.here, percept.view
        sure = [*(name for name, odds in view.things.items() if odds == 1), *view.people]
        self.certain.update(sure, (name for name, odds in percept.inventory.items() if odds == 1))
        self.fixtures.update(view.fixtures, view.people)
        self.closed = self.closed.difference(view.things).union(view.closed)
        gone = [
            name
            for name in here.things
            if name not in view.things and self.where.get(name) == here.key
        ]
        for thing in (*gone, *self.inventory):
            self.where.pop(thing, None)
        if untouched and (gone := [name for name in gone if name not in self.inventory]):
            self._lose(f"I thought {listing(gone)} lay in {here.name}, but not any more.")
        for thing in (name for name in sure if self.where.get(name) != here.key):
            if thing in view.fixtures and thing in self.where:
                self.where[thing] = here.key  # A door has two sides, and many rooms have walls.
                continue
            if other := self.places.get(self.where.get(thing, "")):
                other.hold({name: odds for name, odds in other.odds.items() if name != thing})
                self._correct(f"I thought {thing} lay in {other.name}, but it is here.")
            self.where[thing] = here.key
            if untouched and here.seen_at > 0:
                self.world_changes += 1
            self.errand_updates += 1
            self.facts_learnt += 1

    def _lose(self, note: str) -> None:
        self.lost_at = self.steps
        self.errand_updates += 1
        self._correct(note)

    def _correct(self, note: str) -> None:
        self.correction = f"{self.correction} {note}" if self.correction else note
        self.facts_learnt += 1

    def _link(self, origin: Place, way: str) -> None:
        """Record that `way` leads from `origin` to here, and assume that its opposite returns."""
        before = origin.exits.setdefault(way, Exit())
        believed = self.places.get(before.to or "", self.here)
        if not believed.known and self.here.known:
            self._merge(believed)
        elif believed is not self.here:
            self._correct(
                f"I thought {way} from {origin.name} led to {believed.name}, "
                f"but it leads to {self.here.name}."
            )
            if before.walked:
                before.surprises += 1
            else:
                self.ways_bend = True
        origin.exits[way] = Exit(self.here.key, walked=True, surprises=before.surprises)
        back = self.here.exits.get(BACK.get(way, ""))
        if back and back.to is None:
            back.to = origin.key

    def _merge(self, unseen: Place) -> None:
        """Fold a place that couldn't be made out into the present one, which it proved to be."""
        del self.places[unseen.key]
        self._merged[unseen.key] = self.here.key
        self.here.exits |= {way: exit for way, exit in unseen.exits.items() if exit.to}
        for place in self.places.values():
            for exit in place.exits.values():
                if exit.to == unseen.key:
                    exit.to = self.here.key

    def _effect(
        self, command: Command, earlier: Percept, place: Place, *, gained: bool, revealed: bool
    ) -> Effect:
        """Name the most that the latest command did. The first sign that holds wins."""
        percept = self.latest
        told = self.statistics.is_news(command, percept, place.key)
        signs: dict[Effect, bool] = {
            "scored": (percept.score or 0) > (earlier.score or 0),
            "moved": self.here is not place,
            "gained": gained and command.verb != "inventory",
            "nothing": bool(percept.correction) or percept.outcome in ("lost", "ended"),
            "revealed": revealed,
            "changed": percept.changed,
            "told": told,
        }
        return next((effect for effect, shown in signs.items() if shown), "nothing")

    def _record(self, place: Place, command: Command, meant: Command, effect: Effect) -> Attempt:
        """Store the latest turn as an attempt, under the command as typed and as understood."""
        percept, earlier = self.latest, place.tried.get(command) or place.tried.get(meant)
        refusal = percept.correction
        doing = effect in USEFUL and meant.stem not in ("go", "take", *VERBS["looking"])
        if (doing or percept.changed) and not (earlier and earlier.text == percept.text):
            self.world_changes += 1
            self.own_changes += 1
            place.changed_at = self.steps
        failures = (
            earlier.failures if earlier and earlier.world_changes == self.world_changes else 0
        )
        attempt = Attempt(
            command,
            meant,
            place.key,
            percept.text,
            percept.statements,
            refusal,
            effect,
            count=earlier.count + 1 if earlier else 1,
            failures=failures + 1 if refusal else 0,
            step=self.steps,
            world_changes=self.world_changes,
            own_changes=self.own_changes,
            held=frozenset(self.inventory if refusal else ()),
        )
        self.recent.append(attempt)
        place.tried[command] = place.tried[meant] = attempt
        if not command.way:
            self.handled[command] = self.handled[meant] = attempt
        if attempt.failed_with("hands_full"):
            self.capacity = len(self.inventory)
        if refusal and refusal.needs:
            self.keys_and_locks.update([refusal.subject, *refusal.needs])
        self.refused.pop((place.key, meant), None)
        if attempt.failed_with("locked", "refused"):
            self.refused[place.key, meant] = attempt
            if self.certain:
                self.errand_updates += 1
        return attempt


def _is_progress(attempt: Attempt, *, parted: bool) -> bool:
    """Whether a deed had a plain result. `parted` means that a belonging has left the player."""
    verb = attempt.meant.verb
    if attempt.effect == "scored":
        return True
    if attempt.refusal or verb in ("take", "drop", "go"):
        return False
    return parted or attempt.effect in ("gained", "revealed") or verb in ("wear", "light")
