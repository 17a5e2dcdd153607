"""Which facts and things can bear on winning, so that the search may leave out the rest.

For most things, to have is never worse than not to have, and open is never worse than shut. The
search only ever takes and opens those. The others are `delicate`, and it tries all that can be
done with them.
"""

from collections import defaultdict
from collections.abc import Iterator

from engine.adventure.language.lexicon import ON_THINGS
from engine.adventure.loading.conditions import SCORE, Condition, Test
from engine.adventure.loading.spec import WorldSpec
from engine.adventure.play.rules import ENTERING, Rulebook
from engine.adventure.play.state import ENDING, Fact, State
from engine.adventure.play.verbs import has_effect


class Interests:
    """Works out which facts matter to a win, and which things are `wanted` or `delicate`."""

    def __init__(
        self,
        spec: WorldSpec,
        book: Rulebook,
        start: State | None = None,
        *,
        forget_locks: bool = True,
        keeps_score: bool = False,
        delays_win: bool = False,
    ) -> None:
        """`start` is where the search begins, if that isn't a new game.

        With `keeps_score`, the points and the ending matter too. With `delays_win`, it may pay to
        keep the goal from being met, so what the goal asks for is delicate.
        """
        self.spec, self._book, self.start = spec, book, start
        self._keeps_score, self._delays_win = keeps_score, delays_win
        self._effects = [effect for effect in spec.effects() if not effect.only_speaks]
        self.restless = bool(book.wild) or any(trigger.name != ENTERING for trigger in book.moments)
        """Whether even a command that does nothing may set something off."""
        self.portable = {name for name, item in spec.things.items() if item.portable}
        self.cramped = spec.carry_limit is not None and spec.carry_limit < len(self.portable)
        self.tests: dict[Fact, set[Test]] = defaultdict(set)
        self.shunned: set[str] = set()
        """The things that it may pay to be rid of."""
        for when, forced in self._conditions():
            for test in (leaf for whole in when.tests for leaf in whole.leaves()):
                self.tests[test.kind, test.name].add(test)
                if test.kind == "in" or (test.kind == "has" and (forced or not test.wanted)):
                    self.shunned.add(test.name)
        counts_points = keeps_score or ("counter", SCORE) in self.tests
        self._awarded = {award.flag for award in spec.awards.values() if counts_points}
        self.delicate = self._find_delicate()
        self.wanted = self._find_wanted()
        self._lasting = self._lasting_keys() if forget_locks else set()
        self._worked: set[str] = set()
        """What some rule locks, unlocks, opens or closes, and the rooms that one leads to."""
        for effect in self._effects:
            self._worked.update(effect.lock, effect.unlock, effect.open, effect.close)
            if effect.go:
                self._worked.add(effect.go)
        self._doors = {door for doors in spec.doors.values() for door in doors}
        self._bounds = {name: self._range(name) for kind, name in self.tests if kind == "counter"}
        if keeps_score:
            self._bounds.pop(SCORE, None)

    def matters(self, fact: Fact) -> bool:
        """Whether two states that differ in this fact must be told apart."""
        spec, (kind, name) = self.spec, fact
        if self._keeps_score and (kind == "applied" or fact in (ENDING, ("counter", SCORE))):
            return True
        if kind in ("flag", "counter"):
            return fact in self.tests or (kind == "flag" and name in self._awarded)
        if kind == "applied":
            return spec.rules[int(name)].once or ("counter", SCORE) in self.tests
        if kind == "sealed":
            return not self._is_formality(name, spec.rooms[name].needs)
        if kind == "barred":
            room, _, direction = name.partition("\n")
            return not self._lasting.issuperset(spec.rooms[room].ways[direction].needs)
        if kind in ("open", "locked") and name in self._doors and name not in self.delicate:
            return not self._is_formality(name, spec.item(name).needs)
        if kind in ("worn", "lit"):
            return name in self.delicate
        if kind in ("place", "hidden", "open", "locked"):
            return name in self.wanted or name in self.delicate
        return False

    def bounded(self, counter: str, value: int) -> int:
        """Clamp a counter that only moves one way to the last value that any test asks about."""
        least, most = self._bounds.get(counter, (None, None))
        if most is not None:
            return min(value, most)
        if least is not None:
            return max(value, least)
        return value

    def _range(self, counter: str) -> tuple[int | None, int | None]:
        """The lowest and highest values that `bounded` keeps a counter to; None for no bound."""
        marks = [test.least for test in self.tests["counter", counter]]
        steps = [effect.add.get(counter, 0) for effect in self._effects]
        if counter == SCORE:
            steps += [effect.score for effect in self._effects]
            steps += [award.points for award in self.spec.awards.values()]
        if all(step >= 0 for step in steps):
            return None, max(marks)
        if all(step <= 0 for step in steps):
            return min(marks) - 1, None
        return None, None

    def _is_formality(self, name: str, keys: tuple[str, ...]) -> bool:
        """Whether a lock can be left out of the state, because its keys can never be lost."""
        return name not in self._worked and self._lasting.issuperset(keys) and bool(self._lasting)

    def _lasting_keys(self) -> set[str]:
        """The portable things that a player who has taken them will never be without."""
        if any(self.spec.item(name).holds for name in self.portable):
            return set()
        taken = {name for effect in self._effects for name in (*effect.consume, *effect.move)}
        return self.portable - self.delicate - taken

    def _conditions(self) -> Iterator[tuple[Condition, bool]]:
        """Each condition that can change the course of play, and whether meeting it may do harm."""
        spec, book = self.spec, self._book
        yield spec.goal, self._delays_win
        yield from ((ending.when, True) for ending in spec.endings.values() if ending.when)
        for person in spec.characters.values():
            telling = [clue for clue in person.clues.values() if clue.set or clue.score]
            gifts = [*person.gives.values(), *person.unlocks.values(), *telling]
            yield from ((gift.when, True) for gift in gifts)
        for room in spec.rooms.values():
            yield from ((way.when, False) for way in room.ways.values() if way.when.tests)
            if isinstance(room.dark, Condition):
                yield room.dark, True
        for entries in (*book.moments.values(), *book.afterwards.values()):
            yield from (
                (entry.rule.when, True) for entry in entries if not entry.rule.then.only_speaks
            )
        for command, rooms in book.rules.items():
            usual = has_effect(command, spec) or command in book.afterwards
            for where in rooms:
                # A rule does harm by applying only if it keeps something else from happening.
                displaces = self.restless or (usual and command.verb != "go")
                for _, rule in reversed(book.local(command, where or "")):
                    if displaces or usual or not rule.then.only_speaks:
                        yield rule.when, displaces or (usual and rule.acts)
                    if not rule.then.only_speaks or (usual and not rule.acts):
                        displaces = True

    def _find_delicate(self) -> set[str]:
        """The things with which the search must try everything, and not just take or open."""
        spec, book = self.spec, self._book
        exempt = [command for commands in book.exempt.values() for command in commands]
        wild_verbs = {command.verb for command in book.wild if command not in exempt}
        exempt_verbs = {command.verb for command in exempt}
        if (wild_verbs | exempt_verbs) & ON_THINGS:
            return set(spec.things)
        found = self.shunned | (self.portable if self.cramped else set())
        found |= {name for kind, name in self.tests if kind in ("worn", "open", "locked", "lit")}
        found |= {name for effect in self._effects for name in effect.hide} & self.portable
        found |= {name for name in self.portable if spec.item(name).holds}
        for command in book.spelling:
            # To be refused a thing, or refused leave to drop it, is no reason to be rid of it.
            harmless = command.verb in ("take", "drop") and not book.changes_anything(command)
            if has_effect(command, spec) and not harmless:
                found.update(book.named(command))
        if any(room.dark for room in spec.rooms.values()):
            found.update(spec.lights)
        if any(name in self.portable or spec.item(name).shines for name in found):
            found.update(name for name, item in spec.items.items() if item.holds)
        return found

    def _find_wanted(self) -> set[str]:
        """What a win may have a use for, and all that holds any of it."""
        spec, book = self.spec, self._book
        found = {
            name
            for kind, name in self.tests
            if kind in ("has", "in", "worn", "open", "lit", "locked")
        }
        found.update(
            test.place for tests in self.tests.values() for test in tests if test.kind == "in"
        )
        for room in spec.rooms.values():
            found.update(room.needs, *(way.needs for way in room.ways.values()))
        found.update(spec.characters, spec.lights, *spec.doors.values())
        found.update(*(item.needs for item in spec.items.values()))
        found.update(name for command in book.spelling for name in book.named(command))
        found.update(name for character in spec.characters.values() for name in character.gives)
        holders = defaultdict(list)
        for name, item in spec.items.items():
            for inner in item.contains or ():
                holders[inner].append(name)
            if self.start:
                for inner in self.start.contents(("thing", name)):
                    holders[inner].append(name)
        for effect in self._effects:
            for thing, place in effect.move.items():
                holders[thing].append(place)
        waiting = list(found)
        for name in waiting:
            fresh = set(holders.get(name, ())) - found
            waiting += fresh
            found |= fresh
        return found
