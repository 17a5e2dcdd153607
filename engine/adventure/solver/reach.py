"""What could ever come about, found without searching.

It reads a kinder world, in which nothing is lost, used up or shut again. What is out of reach
even there is out of reach in the real one. It never says that a thing can be done: it only rules
things out, and shows the search where to look.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.adventure.language.command import Command
from engine.adventure.loading.conditions import SCORE, Condition, Test, asked
from engine.adventure.loading.places import Exit, Item
from engine.adventure.loading.rules import Effect
from engine.adventure.loading.spec import Character
from engine.adventure.play.rules import Entry, Rulebook
from engine.adventure.play.state import DOORWAY, PLAYER, Place, State, way_name


class Aim(NamedTuple):
    """Something to bring about, such as ("has", "key") or ("in", "gem", "case")."""

    kind: str
    name: str = ""
    place: str = ""


class Step(NamedTuple):
    aim: Aim
    needs: tuple[Aim, ...]
    command: Command | None = None


WIN, LIGHT = Aim("win"), Aim("light")


class Reach:
    def __init__(self, state: State, book: Rulebook) -> None:
        self._state, self._book, self.spec = state, book, state.spec
        self.steps: dict[Aim, list[Step]] = defaultdict(list)
        """Every way to bring each aim about."""
        self.reached: dict[Aim, Step] = {}
        """The aims that can be, each with the first way that was found."""
        self._moved: dict[str, list[str]] = defaultdict(list)
        self._roomy = any(x.wears or (x.holds and x.portable) for x in self.spec.items.values())
        self._add(Aim("room", state.room))
        self._rules()
        self._rooms()
        for name, item in self.spec.things.items():
            self._thing(name, item)
        for name, character in self.spec.characters.items():
            self._character(name, character)
        self._endings()
        self._spread()

    def plan(self) -> list[Step]:
        """The steps that the win rests on, earliest first."""
        wanted, waiting = {WIN}, [WIN]
        for aim in waiting:
            waiting += (fresh := set(self.reached[aim].needs) - wanted)
            wanted |= fresh
        return [step for aim, step in self.reached.items() if aim in wanted]

    def _spread(self) -> None:
        steps = [step for ways in self.steps.values() for step in ways]
        lacking = [len(step.needs) for step in steps]
        users = defaultdict(list)
        for index, step in enumerate(steps):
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

    def _add(self, aim: Aim, *needs: Aim, command: Command | None = None) -> None:
        self.steps[aim].append(Step(aim, needs, command))

    def _asks(self, when: Condition) -> list[Aim]:
        aims = (_aim(test) for test in when.tests if not self._state.passes(test))
        return [*filter(None, aims), *self._too_many(when.has)]

    def _keys(self, keys: tuple[str, ...]) -> list[Aim]:
        return [*(Aim("has", key) for key in keys), *self._too_many(keys)]

    def _too_many(self, items: tuple[str, ...]) -> list[Aim]:
        limit = max(self.spec.carry_limit or len(items), len(self.spec.carrying))
        return [Aim("hands", str(len(items)))] * (len(items) > limit and not self._roomy)

    def _sight(self, room: str) -> Aim:
        return Aim("sight" if self.spec.rooms[room].dark is True else "room", room)

    def _unhindered(self, command: Command, rules: list[Entry]) -> Iterator[list[Aim]]:
        """What each way needs in which these rules let the game's own verb work."""
        lasting = (entry.rule for entry in rules if not entry.rule.once)
        if not any(x.otherwise or (x.acts and _is_bare(x.when, command)) for x in lasting):
            yield []
        else:
            yield from (self._asks(entry.rule.when) for entry in rules if not entry.rule.acts)

    def _rooms(self) -> None:
        for name, room in self.spec.rooms.items():
            here = Aim("room", name)
            for direction, way in room.ways.items():
                command = Command("go", direction)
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

    def _locks(self, room: str, direction: str, way: Exit) -> list[Aim]:
        state = self._state
        aims = self._asks(way.when) if way.when.tests else []
        if way.door and state.get("place", way.door) == DOORWAY:
            aims.append(Aim("passable", way.door))
        if way.needs and state.get("barred", way_name(room, direction)):
            aims += self._keys(way.needs)
        return aims + [Aim("unsealed", way.to)] * bool(state.get("sealed", way.to))

    def _shown(self, name: str) -> list[Aim]:
        return [Aim("shown", name)] * bool(self._state.get("hidden", name))

    def _thing(self, name: str, item: Item) -> None:
        state, near, has = self._state, Aim("near", name), Aim("has", name)
        self._lying(name, state.get("place", name), self._shown(name))
        for place in self._moved.get(name, ()):
            needs = [Aim("in", name, place), *self._shown(name)]
            self._lying(name, state.place(name, place), needs)
        self._add(near, has)
        if item.portable:
            take = Command("take", name)
            rules = [x for entries in self._book.rules.get(take, {}).values() for x in entries]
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

    def _opening(self, name: str, item: Item) -> None:
        opened, unlocked = Aim("open", name), Aim("unlocked", name)
        self._add(opened, *([] if self._state.get("open", name) else [Aim("near", name), unlocked]))
        if not self._state.get("locked", name):
            self._add(unlocked)
        elif item.needs:
            self._add(unlocked, *self._keys(item.needs))

    def _shining(self, name: str, item: Item) -> None:
        lit = Aim("lit", name)
        if self._state.get("lit", name):
            self._add(lit)
        elif item.lit is not None:
            self._add(lit, Aim("near", name))
        self._add(LIGHT, lit, Aim("has", name))
        if any(self.spec.item(x).holds or x == name for x in self._moved):
            self._add(LIGHT, lit)
        place = self._state.get("place", name)
        while place and place[0] == "thing":
            place = self._state.get("place", place[1])
        if place and place[0] == "room":
            self._add(Aim("sight", place[1]), Aim("room", place[1]), lit)

    def _rules(self) -> None:
        book = self._book
        lists = [(x, entries) for x, rooms in book.rules.items() for entries in rooms.values()]
        for command, entries in (*lists, *book.afterwards.items()):
            self._applying(entries, [Aim("near", x) for x in book.named(command)], command)
        for moment, entries in book.moments.items():
            self._applying(entries, [Aim("room", moment.room)] if moment.room else [], None)
        for number, rule in enumerate(self.spec.rules):
            if not rule.then.only_speaks:
                self._effect(rule.then, Aim("rule", str(number)))

    def _applying(self, entries: list[Entry], needs: list[Aim], command: Command | None) -> None:
        for number, rule in entries:
            if not rule.then.only_speaks:
                self._add(Aim("rule", str(number)), *needs, *self._asks(rule.when), command=command)

    def _effect(self, effect: Effect, *causes: Aim) -> None:
        if effect.ending:
            self._add(Aim("ending", effect.ending), *causes)
        for aim in self._results(effect):
            self._add(aim, *causes)
        for thing, place in effect.move.items():
            self._moved[thing].append(place)

    def _results(self, effect: Effect) -> Iterator[Aim]:
        if effect.ending:
            return
        changes = {SCORE: effect.score} if effect.score else {}
        lists: dict[str, Iterable[str]] = {
            "flag": effect.set,
            "cleared": effect.clear,
            "shown": (*effect.reveal, *effect.give),
            "has": effect.give,
            "passable": effect.consume,
            "unsealed": (x for x in effect.unlock if x in self.spec.rooms),
            "unlocked": (*effect.unlock, *effect.open),
            "open": effect.open,
            "lit": effect.light,
            "room": filter(None, [effect.go]),
            "more": (
                *effect.set_to,
                *(k for k, n in (*changes.items(), *effect.add.items()) if n > 0),
            ),
            "less": (
                *effect.set_to,
                *(k for k, n in (*changes.items(), *effect.add.items()) if n < 0),
            ),
        }
        yield from (Aim(kind, name) for kind, names in lists.items() for name in names)
        yield from (Aim("in", thing, place) for thing, place in effect.move.items())

    def _character(self, name: str, character: Character) -> None:
        near = Aim("near", name)
        for topic in character.topics:
            self._add(Aim("flag", asked(topic)), near)
        effects = [(x, Effect(give=(item,), set=x.set)) for item, x in character.gives.items()]
        effects += [(x, Effect(unlock=(room,), set=x.set)) for room, x in character.unlocks.items()]
        for gift, effect in (*effects, *((x, Effect(set=x.set)) for x in character.clues.values())):
            self._effect(effect, near, *self._asks(gift.when))

    def _endings(self) -> None:
        spec = self.spec
        if spec.goal.tests:
            self._add(WIN, *self._asks(spec.goal))
        for name, ending in spec.endings.items():
            if ending.when:
                self._add(Aim("ending", name), *self._asks(ending.when))
        for aim in [x for x in self.steps if x.kind == "ending" and spec.wins(x.name)]:
            self._add(WIN, aim)
        # The player can put what they have wherever they can get to.
        asked_for = {x for ways in self.steps.values() for step in ways for x in step.needs}
        for aim in sorted(x for x in asked_for if x.kind == "in"):
            there = Aim("room" if aim.place in spec.rooms else "near", aim.place)
            if spec.item(aim.name).portable:
                self._add(aim, Aim("has", aim.name), there)


def _is_bare(when: Condition, command: Command) -> bool:
    return all(test.kind == "at" and test.wanted and command.verb == "go" for test in when.tests)


def _aim(test: Test) -> Aim | None:
    """What would make a failing test pass. None where the kinder world just grants it."""
    if test.kind == "counter":
        return Aim("more" if test.wanted else "less", test.name)
    if not test.wanted:
        kind = {"flag": "cleared", "locked": "unlocked"}.get(test.kind)
        return Aim(kind, test.name) if kind else None
    if test.kind in ("dark", "locked"):
        return None
    return Aim("room" if test.kind == "at" else test.kind, test.name, test.place)
