"""The map, the things and the attempts, brought up to date by each percept."""

from collections import Counter, deque
from collections.abc import Mapping

from agent.memory.instructions import Instructions
from agent.memory.lives import Lives
from agent.memory.notebook import Notebook
from agent.memory.places import USEFUL, Attempt, Effect, Place
from agent.memory.statistics import Statistics
from agent.memory.wording import Wording
from agent.perception.command import TAKE_ALL, Command
from agent.perception.english import BACK, head
from agent.perception.percept import Exit, Percept, View
from agent.priors import VERBS
from engine.words import listing

RECENT = 12


class Memory:
    def __init__(self, *, specialists: bool = True) -> None:
        self.specialists = specialists
        """Whether what is known of particular families of games may be used."""
        self.places: dict[str, Place] = {}
        self.namesakes: Counter[str] = Counter()
        """How many places bear each name."""
        self.here = Place("", "")
        self.latest = Percept(text="", view=View(key="", name=""))
        self.statistics = Statistics()
        self.instructions = Instructions()
        self.wording = Wording()
        self.lives = Lives()
        self.notebook = Notebook()
        self.inventory: tuple[str, ...] = ()
        self.capacity: int | None = None
        self.certain: set[str] = set()
        """The things and people that there is no doubt of."""
        self.where: dict[str, str] = {}
        """The place in which each of those was last seen, unless it is carried."""
        self.ever_held: set[str] = set()
        self.fixtures: set[str] = set()
        """What can't be carried off, people included."""
        self.closed: set[str] = set()
        self.refused: dict[tuple[str, Command], Attempt] = {}
        """Locks and refusals that still stand, by place and command."""
        self.handled: dict[Command, Attempt] = {}
        """The latest try of each command other than a walk, wherever it was made."""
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
        self.lost_at = 0
        """The step at which something last went missing."""
        self.finds = 0
        """Counts what has been learnt in one place that bears on errands in others."""
        self.news = 0
        """Counts everything learnt; a plan made before the latest news is due for another look."""

    def learn(self, percept: Percept) -> None:
        """Take in one turn, whoever played it."""
        self.steps += 1
        if percept.opening:
            self._begin_life()
        elif percept.rewound is not None:
            self._turn_back(percept.rewound)
        before, earlier = self.here, self.latest
        known, ways = {*before.things, *before.exits}, before.exits
        self._arrive(percept)
        self.instructions.take_in(percept)
        self.statistics.dark |= percept.view.dark or percept.statements.dark
        command, meant, here = percept.command, percept.meant, self.here
        if self.wording.take_in(percept) or not command or not meant:
            self.notebook.write(percept, here, self.certain)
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
        shown = (*here.things, *(() if meant.way else here.exits))
        revealed = meant.verb != "drop" and not known.issuperset(shown)
        gained = [x for x in self.inventory if x not in earlier.inventory]
        effect = self._effect(command, earlier, before, gained=bool(gained), revealed=revealed)
        attempt = self._record(before, command, meant, effect)
        self.notebook.write(percept, here, self.certain)
        self.notebook.settle(attempt)
        blind = meant.way not in ways if meant.way else meant == TAKE_ALL and not known - {*ways}
        found = here is not before and here.visits == 1 and here.key == here.name
        self.lives.add(attempt, percept.score, gained, found=found)
        self.statistics.count(attempt, blind=blind, found=found)
        self.statistics.unknown_words.update(percept.unknown_words)

    def hands_full(self) -> bool:
        return self.capacity is not None and len(self.inventory) >= self.capacity

    def can_say(self, command: Command) -> bool:
        """Whether the game knows its words. One that is no verb may still name a certain thing."""
        sure = self.certain.issuperset(filter(None, (command.thing, command.second)))
        words = () if command.way else command.verb.split() if sure else command.words
        return self.statistics.unknown_words.isdisjoint(words)

    def looping(self) -> Command | None:
        """A command that has lately failed twice in this place."""
        failed = [a.command for a in self.recent if a.place == self.here.key and a.refusal]
        twice = (x for x in reversed(failed) if failed.count(x) > 1)
        return next((x for x in twice if x in self.here.tried and self.here.tried[x].refusal), None)

    def _begin_life(self) -> None:
        self.inventory = ()
        self._turn_back({})
        self.lives.begin(self.steps)

    def _turn_back(self, things: Mapping[str, Mapping[str, float]]) -> None:
        """The map stays, and so does what proved useless. What was achieved may not have."""

        def lasting(attempts: dict[Command, Attempt]) -> dict[Command, Attempt]:
            met = {x.command.noun for x in attempts.values() if not x.failed_with("no_item")}
            met.update(head(x.command.thing) for x in self.lives.deeds)
            return {
                command: x
                for command, x in attempts.items()
                if x.effect not in USEFUL
                and command.stem not in VERBS["bodily"]
                and not (x.failed_with("no_item") and command.noun in met)  # It had only gone.
            }

        self.handled = lasting(self.handled)
        self.ever_held.clear()
        self.recent.clear()
        self.where = {x: key for x, key in self.where.items() if x in self.fixtures}
        for place in self.places.values():
            place.tried, place.changed_at = lasting(place.tried), 0
            for way in (x for x, exit in place.exits.items() if exit.walked and place.barrier(x)):
                del place.tried[place.command_for(way)]
            place.hold(dict(things.get(place.key, place.first_things)))
            self.where |= {x: place.key for x in place.things if x in self.certain}
        self.era += 1
        self.notebook.reopen()

    def _arrive(self, percept: Percept) -> None:
        view, before, held = percept.view, self.here, self.inventory
        self.latest, self.inventory = percept, tuple(percept.inventory)
        self.correction = percept.correction.message if percept.correction else None
        self.news += not (percept.meant and percept.meant.way) or bool(percept.correction)
        self.era += not self.ever_held.issuperset(self.inventory)
        self.ever_held.update(self.inventory)
        if view.key not in self.places:
            place = Place(view.key, view.name, known=view.known, dark=view.dark)
            self.places[view.key], place.first_things = place, dict(view.things)
            self.namesakes[view.name] += 1
            self.news += 1
        here = self.here = self.places[view.key]
        if here is not before:
            here.visits += 1
            self.trail.append(here.name)
        if percept.command is None and (lost := [x for x in held if x not in self.inventory]):
            self._lose(f"I no longer hold {listing(lost)}.")
        self._locate(percept, untouched=percept.command is None or here is not before)
        here.absorb(percept)
        here.seen_at = self.steps

    def _locate(self, percept: Percept, *, untouched: bool) -> None:
        """`untouched`: nothing that the player just did could have changed what lies here."""
        here, view = self.here, percept.view
        sure = [*(x for x, odds in view.things.items() if odds == 1), *view.people]
        self.certain.update(sure, (x for x, odds in percept.inventory.items() if odds == 1))
        self.fixtures.update(view.fixtures, view.people)
        self.closed = self.closed.difference(view.things).union(view.closed)
        gone = [x for x in here.things if x not in view.things and self.where.get(x) == here.key]
        for thing in (*gone, *self.inventory):
            self.where.pop(thing, None)
        if untouched and (gone := [x for x in gone if x not in self.inventory]):
            self._lose(f"I thought {listing(gone)} lay in {here.name}, but not any more.")
        for thing in (x for x in sure if self.where.get(x) != here.key):
            if thing in view.fixtures and thing in self.where:
                self.where[thing] = here.key  # A door has two sides, and many rooms have walls.
                continue
            if other := self.places.get(self.where.get(thing, "")):
                other.hold({x: odds for x, odds in other.odds.items() if x != thing})
                self._correct(f"I thought {thing} lay in {other.name}, but it is here.")
            self.where[thing] = here.key
            self.era += untouched and here.seen_at > 0
            self.finds += 1
            self.news += 1

    def _lose(self, note: str) -> None:
        self.lost_at = self.steps
        self.finds += 1
        self._correct(note)

    def _correct(self, note: str) -> None:
        self.correction = f"{self.correction} {note}" if self.correction else note
        self.news += 1

    def _link(self, origin: Place, way: str) -> None:
        before = origin.exits.setdefault(way, Exit())
        believed = self.places.get(before.to or "", self.here)
        if not believed.known and self.here.known:
            self._merge(believed)
        elif believed is not self.here:
            self._correct(
                f"I thought {way} from {origin.name} led to {believed.name}, "
                f"but it leads to {self.here.name}."
            )
            before.surprises += before.walked
        origin.exits[way] = Exit(self.here.key, walked=True, surprises=before.surprises)
        back = self.here.exits.get(BACK.get(way, ""))
        if back and back.to is None:
            back.to = origin.key

    def _merge(self, unseen: Place) -> None:
        """A place that couldn't be made out has turned out to be the present one."""
        del self.places[unseen.key]
        self.here.exits |= {way: exit for way, exit in unseen.exits.items() if exit.to}
        for place in self.places.values():
            for exit in place.exits.values():
                exit.to = self.here.key if exit.to == unseen.key else exit.to

    def _effect(
        self, command: Command, earlier: Percept, place: Place, *, gained: bool, revealed: bool
    ) -> Effect:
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
        percept, earlier = self.latest, place.tried.get(command) or place.tried.get(meant)
        refusal = percept.correction
        doing = effect in USEFUL and meant.stem not in ("go", "take", *VERBS["looking"])
        if (doing or percept.changed) and not (earlier and earlier.text == percept.text):
            self.era, self.deeds, place.changed_at = self.era + 1, self.deeds + 1, self.steps
        failures = earlier.failures if earlier and earlier.era == self.era else 0
        attempt = Attempt(
            command,
            place.key,
            percept.text,
            percept.statements,
            refusal,
            effect,
            count=earlier.count + 1 if earlier else 1,
            failures=failures + 1 if refusal else 0,
            step=self.steps,
            era=self.era,
            deeds=self.deeds,
            held=frozenset(self.inventory if refusal else ()),
        )
        self.recent.append(attempt)
        place.tried[command] = place.tried[meant] = attempt
        if not command.way:
            self.handled[command] = self.handled[meant] = attempt
        if attempt.failed_with("hands_full"):
            self.capacity = len(self.inventory)
        self.refused.pop((place.key, meant), None)
        if attempt.failed_with("locked", "refused"):
            self.refused[place.key, meant] = attempt
            self.finds += bool(self.certain)
        return attempt
