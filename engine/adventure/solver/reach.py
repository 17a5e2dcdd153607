"""What could ever come about, found without searching.

It reads a kinder world, in which nothing is lost, used up or shut again. What is out of reach
even there is out of reach in the real one. It never says that a thing can be done: it only rules
things out, and shows the search where to look.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.adventure.language.command import ParsedCommand
from engine.adventure.loading.conditions import SCORE, Condition, Test, asked
from engine.adventure.loading.places import ExitSpec, ItemSpec
from engine.adventure.loading.rules import Effect
from engine.adventure.loading.spec import Character
from engine.adventure.play.rules import NumberedRule, Rulebook, spent
from engine.adventure.play.state import DOORWAY, PLAYER, Place, State, way_name
from engine.adventure.solver.meter import Meter


class Aim(NamedTuple):
    """Something to bring about, such as ("has", "key") or ("in", "gem", "case")."""

    kind: str
    name: str = ""
    place: str = ""


class ReachStep(NamedTuple):
    """One way to bring an aim about: the aims that it needs first, and its command if any."""

    aim: Aim
    needs: tuple[Aim, ...]
    command: ParsedCommand | None = None


WIN, LIGHT = Aim("win"), Aim("light")


class Reach:
    """Every aim that could be reached from a state if nothing were ever lost or shut again."""

    def __init__(self, state: State, book: Rulebook, meter: Meter | None = None) -> None:
        self.state, self._book, self.spec = state, book, state.spec
        self._meter = meter
        self.steps: dict[Aim, list[ReachStep]] = defaultdict(list)
        """Every way to bring each aim about."""
        self.reached: dict[Aim, ReachStep] = {}
        """The aims that can be, each with the first way that was found."""
        self._moved: dict[str, list[str]] = defaultdict(list)
        self._choices: set[Test] = set()
        self._roomy = any(
            item.wears or (item.holds and item.portable) for item in self.spec.items.values()
        )
        self._add(Aim("room", state.room))
        self._rules()
        self._rooms()
        for name, item in self.spec.things.items():
            self._thing(name, item)
        for name, character in self.spec.characters.items():
            self._character(name, character)
        for award in self.spec.awards.values():
            needs = [Aim("near", award.character), *self._asks(award.when)]
            self._effect(Effect(set=(award.flag,), score=award.points), *needs)
        self._endings()
        self._spread()

    def plan(self, aims: Sequence[Aim] = (WIN,)) -> list[ReachStep]:
        """The steps that these reached aims rest on, earliest first."""
        wanted, waiting = set(aims), list(aims)
        for aim in waiting:
            fresh = set(self.reached[aim].needs) - wanted
            waiting += fresh
            wanted |= fresh
        return [step for aim, step in self.reached.items() if aim in wanted]

    def _spread(self) -> None:
        """Fill `reached`: take each step as soon as all that it needs has been reached."""
        steps = [step for ways in self.steps.values() for step in ways]
        lacking = [len(step.needs) for step in steps]
        users = defaultdict(list)
        for index, step in enumerate(steps):
            if self._meter:
                self._meter.spend()
            for need in step.needs:
                users[need].append(index)
        ready = [step for step in steps if not step.needs]
        for step in ready:
            if step.aim not in self.reached:
                self.reached[step.aim] = step
                for index in users.get(step.aim, ()):
                    lacking[index] -= 1
                    if not lacking[index]:
                        ready.append(steps[index])

    def _add(self, aim: Aim, *needs: Aim, command: ParsedCommand | None = None) -> None:
        if self._meter:
            self._meter.spend()
        self.steps[aim].append(ReachStep(aim, needs, command))

    def _asks(self, when: Condition) -> list[Aim]:
        """The aims that would make a condition hold."""
        return [*self._failing(when.tests), *self._too_many(when.has)]

    def _failing(self, tests: tuple[Test, ...]) -> list[Aim]:
        """The aims of those tests that fail now. A choice gets one step for each option."""
        aims = []
        for test in tests:
            if not self.state.passes(test) and (aim := aim_of(test)):
                aims.append(aim)
                if test.options and test not in self._choices:
                    self._choices.add(test)
                    for option in test.options:
                        self._add(aim, *self._failing(option))
        return aims

    def _keys(self, keys: tuple[str, ...]) -> list[Aim]:
        return [*(Aim("has", key) for key in keys), *self._too_many(keys)]

    def _too_many(self, items: tuple[str, ...]) -> list[Aim]:
        """An aim that nothing can reach, if these items can't all be carried at once."""
        limit = max(self.spec.carry_limit or len(items), len(self.spec.carrying))
        if len(items) > limit and not self._roomy:
            return [Aim("hands", str(len(items)))]
        return []

    def _sight(self, room: str) -> Aim:
        """The aim of seeing in a room. Unless it is always dark, being there is enough."""
        return Aim("sight" if self.spec.rooms[room].dark is True else "room", room)

    def _unhindered(self, command: ParsedCommand, rules: list[NumberedRule]) -> Iterator[list[Aim]]:
        """The aims needed by each way in which these rules let the game's own verb work."""
        lasting = (entry.rule for entry in rules if not entry.rule.once)
        if not any(
            rule.otherwise or (rule.acts and _is_bare(rule.when, command)) for rule in lasting
        ):
            yield []
        else:
            yield from (self._asks(entry.rule.when) for entry in rules if not entry.rule.acts)

    def _rooms(self) -> None:
        for name, room in self.spec.rooms.items():
            here = Aim("room", name)
            for direction, way in room.ways.items():
                if self.state.get("blocked", way_name(name, direction)):
                    continue
                command = ParsedCommand("go", direction)
                locks = self._locks(name, direction, way)
                for guard in self._unhindered(command, self._book.local(command, name)):
                    self._add(Aim("room", way.to), here, *guard, *locks, command=command)
            if room.needs:
                self._add(Aim("unsealed", name), *self._keys(room.needs))
            if room.dark is True:
                self._add(Aim("sight", name), here, LIGHT)
            for noun in room.scenery:
                self._add(Aim("near", noun), self._sight(name))
            for door in self.spec.doors.get(name, ()):
                self._add(Aim("near", door), here, *self._shown(door))

    def _locks(self, room: str, direction: str, way: ExitSpec) -> list[Aim]:
        state = self.state
        aims = self._asks(way.when) if way.when.tests else []
        if way.door and state.get("place", way.door) == DOORWAY:
            aims.append(Aim("passable", way.door))
        if way.needs and state.get("barred", way_name(room, direction)):
            aims += self._keys(way.needs)
        if state.get("sealed", way.to):
            aims.append(Aim("unsealed", way.to))
        return aims

    def _shown(self, name: str) -> list[Aim]:
        return [Aim("shown", name)] if self.state.get("hidden", name) else []

    def _thing(self, name: str, item: ItemSpec) -> None:
        state, near, has = self.state, Aim("near", name), Aim("has", name)
        self._lying(name, state.get("place", name), self._shown(name))
        for place in self._moved.get(name, ()):
            needs = [Aim("in", name, place), *self._shown(name)]
            self._lying(name, state.place(name, place), needs)
        self._add(near, has)
        if item.portable:
            take = ParsedCommand("take", name)
            rules = [
                entry for entries in self._book.rules.get(take, {}).values() for entry in entries
            ]
            for guard in self._unhindered(take, rules):
                self._add(has, near, *guard, command=take)
        if item.wears:
            self._add(Aim("worn", name), has)
        if item.opens or item.holds:
            self._opening(name, item)
        if item.shines:
            self._shining(name, item)

    def _lying(self, name: str, place: Place | None, needs: list[Aim]) -> None:
        if place == PLAYER:
            self._add(Aim("has", name), *needs)
        elif place == DOORWAY:
            self._add(Aim("passable", name), Aim("open", name))
        elif place and place[0] != "thing":
            self._add(Aim("near", name), self._sight(place[1]), *needs)
        elif place and place[1] not in self.spec.characters:
            holder, opened = place[1], Aim("open", place[1])
            self._add(Aim("near", name), Aim("near", holder), opened, *needs)
            if self._roomy:
                self._add(Aim("has", name), Aim("has", holder), opened, *needs)

    def _opening(self, name: str, item: ItemSpec) -> None:
        opened, unlocked = Aim("open", name), Aim("unlocked", name)
        if self.state.get("open", name):
            self._add(opened)
        else:
            self._add(opened, Aim("near", name), unlocked)
        if not self.state.get("locked", name):
            self._add(unlocked)
        elif item.needs:
            self._add(unlocked, *self._keys(item.needs))

    def _shining(self, name: str, item: ItemSpec) -> None:
        lit = Aim("lit", name)
        if self.state.get("lit", name):
            self._add(lit)
        elif item.lit is not None:
            self._add(lit, Aim("near", name))
        self._add(LIGHT, lit, Aim("has", name))
        if any(self.spec.item(moved).holds or moved == name for moved in self._moved):
            self._add(LIGHT, lit)
        place = self.state.get("place", name)
        while place and place[0] == "thing":
            place = self.state.get("place", place[1])
        if place and place[0] == "room":
            self._add(Aim("sight", place[1]), Aim("room", place[1]), lit)

    def _rules(self) -> None:
        book = self._book
        lists = [
            (command, entries)
            for command, rooms in book.rules.items()
            for entries in rooms.values()
        ]
        for command, entries in (*lists, *book.afterwards.items()):
            self._applying(entries, [Aim("near", name) for name in book.named(command)], command)
        for moment, entries in book.moments.items():
            self._applying(entries, [Aim("room", moment.room)] if moment.room else [], None)
        for number, rule in enumerate(self.spec.rules):
            if not rule.then.only_speaks:
                self._effect(rule.then, Aim("rule", str(number)))

    def _applying(
        self, entries: list[NumberedRule], needs: list[Aim], command: ParsedCommand | None
    ) -> None:
        for entry in entries:
            number, rule = entry
            if not rule.then.only_speaks and not spent(entry, self.state):
                self._add(Aim("rule", str(number)), *needs, *self._asks(rule.when), command=command)

    def _effect(self, effect: Effect, *causes: Aim) -> None:
        if effect.ending:
            self._add(Aim("ending", effect.ending), *causes)
        for aim in self._results(effect):
            self._add(aim, *causes)
        for thing, place in effect.move.items():
            self._moved[thing].append(place)

    def _results(self, effect: Effect) -> Iterator[Aim]:
        """The aims that an effect brings about. One that ends the game brings none."""
        if effect.ending:
            return
        changes = [(SCORE, effect.score), *effect.add.items()]
        raised = [counter for counter, amount in changes if amount > 0]
        lowered = [counter for counter, amount in changes if amount < 0]
        lists: dict[str, Iterable[str]] = {
            "flag": effect.set,
            "cleared": effect.clear,
            "shown": (*effect.reveal, *effect.give),
            "has": effect.give,
            "passable": effect.consume,
            "unsealed": (name for name in effect.unlock if name in self.spec.rooms),
            "unlocked": (*effect.unlock, *effect.open),
            "open": effect.open,
            "lit": effect.light,
            "room": filter(None, [effect.go]),
            "more": (*effect.set_to, *raised),
            "less": (*effect.set_to, *lowered),
        }
        yield from (Aim(kind, name) for kind, names in lists.items() for name in names)
        yield from (Aim("in", thing, place) for thing, place in effect.move.items())

    def _character(self, name: str, character: Character) -> None:
        near = Aim("near", name)
        for topic in character.topics:
            self._add(Aim("flag", asked(topic)), near)
        effects = []
        for item, gift in character.gives.items():
            effects.append((gift, Effect(give=(item,), set=gift.set)))
        for room, gift in character.unlocks.items():
            effects.append((gift, Effect(unlock=(room,), set=gift.set)))
        for gift in character.clues.values():
            effects.append((gift, Effect(set=gift.set)))
        for gift, effect in effects:
            self._effect(effect, near, *self._asks(gift.when))

    def _endings(self) -> None:
        spec = self.spec
        if spec.goal.tests:
            self._add(WIN, *self._asks(spec.goal))
        for name, ending in spec.endings.items():
            if ending.when:
                self._add(Aim("ending", name), *self._asks(ending.when))
        wins = [aim for aim in self.steps if aim.kind == "ending" and spec.wins(aim.name)]
        for aim in wins:
            self._add(WIN, aim)
        # The player can put what they have wherever they can get to.
        asked_for = {need for ways in self.steps.values() for step in ways for need in step.needs}
        for aim in sorted(need for need in asked_for if need.kind == "in"):
            there = Aim("room" if aim.place in spec.rooms else "near", aim.place)
            if spec.item(aim.name).portable:
                self._add(aim, Aim("has", aim.name), there)


def _is_bare(when: Condition, command: ParsedCommand) -> bool:
    """Whether a condition asks for nothing, or on a walk only for the room that it starts in."""
    return all(test.kind == "at" and test.wanted and command.verb == "go" for test in when.tests)


def aim_of(test: Test) -> Aim | None:
    """What would make a failing test pass. None where the kinder world just grants it."""
    if test.options:
        return Aim("any", str(test))
    if test.kind == "counter":
        return Aim("more" if test.wanted else "less", test.name)
    if not test.wanted:
        kind = {"flag": "cleared", "locked": "unlocked"}.get(test.kind)
        return Aim(kind, test.name) if kind else None
    if test.kind in ("dark", "locked"):
        return None
    return Aim("room" if test.kind == "at" else test.kind, test.name, test.place)
