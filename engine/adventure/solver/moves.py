"""The commands that are worth trying in a state. What they do is for the referee to say."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, product

from engine.adventure.dialogue.gifts import topics_in
from engine.adventure.language.command import ALL, ANYTHING, Command
from engine.adventure.language.lexicon import ON_THINGS
from engine.adventure.loading.conditions import asked
from engine.adventure.loading.spec import Character
from engine.adventure.play.rules import ANY, Rulebook
from engine.adventure.play.state import PLAYER, State
from engine.adventure.solver.interests import Interests
from engine.words import listing

MOST_TOPICS = 6
"""Of one character's, to be tried in every combination."""
WAIT = Command("wait")
_COMPASS = ("north", "south", "east", "west", "up", "down", "northeast", "southwest")


class Moves:
    def __init__(self, state: State, book: Rulebook, interests: Interests) -> None:
        self._state, self._book, self._interests = state, book, interests
        self.complete = True
        """Whether the thorough moves leave out nothing that could matter."""
        self._messages = {k: self._worth_saying(k, x) for k, x in state.spec.characters.items()}
        self._in_room: dict[str | None, list[Command]] = defaultdict(list)
        self._with_thing: dict[str, list[Command]] = defaultdict(list)
        self._patterns = list(book.wild)
        for command in book.spelling:
            self._file(command)
        for command in sorted({x for exempt in book.exempt.values() for x in exempt}):
            if not command.noun and command.verb not in ("go", "talk"):
                self._patterns.append(command._replace(noun=ANYTHING))
        self._particular = bool(book.wild) or any(x.name == ANY for x in book.moments)
        """Which idle command it is may matter."""
        self._particular |= WAIT in book.spelling
        self._bags = any(state.spec.item(name).holds for name in interests.portable)

    def commands(self, *, thorough: bool) -> list[Command]:
        """Less than thorough, it leaves out what seldom helps, such as dropping a thing early."""
        state = self._state
        room = state.spec.rooms[state.room]
        found = [Command("go", direction) for direction in room.ways]
        lying, people = state.lying(), state.people()
        near = [*lying, *state.doors(), *people, *room.scenery, *self._carried()]
        if near:
            found += self._taking(lying, thorough)
            found += self._handling(near, lying, thorough)
            found += [x for name in near for x in self._with_thing.get(name, ())]
            found += [Command("talk", x, "", name) for name in people for x in self._messages[name]]
        found += self._in_room.get(state.room, ())
        found += self._in_room.get(None, ())
        if self._interests.restless or self._book.afterwards:
            found += self._idling(people)
        return list(dict.fromkeys(found))

    def _file(self, command: Command) -> None:
        book, rooms = self._book, self._book.rules.get(command, {})
        if ANYTHING in command.nouns or not (book.changes_anything(command) or book.exempt):
            return
        named = sorted(book.named(command), key=self._interests.portable.__contains__)
        if None not in rooms and not book.exempt and command not in book.afterwards:
            for room in rooms:
                self._in_room[room].append(command)
        else:
            (self._with_thing[named[0]] if named else self._in_room[None]).append(command)

    def _carried(self) -> list[str]:
        """Only those that anything can be done with, since a player may carry thousands."""
        state = self._state
        if self._bags:
            names = state.exposed(PLAYER)
        else:
            held = state.contents(PLAYER)
            lists = (self._with_thing, self._interests.delicate)
            names = [x for y in lists for x in min(held, y, key=len) if x in held and x in y]
        return sorted(set(names), key=state.spec.order.__getitem__)

    def _taking(self, lying: list[str], thorough: bool) -> list[Command]:
        interests, order = self._interests, self._state.spec.order
        loose = sorted((x for x in lying if x in interests.portable), key=order.__getitem__)
        delicate = not interests.delicate.isdisjoint(loose)
        wanted = [
            x for x in loose if x in interests.wanted or (thorough and x in interests.delicate)
        ]
        singly = [Command("take", name) for name in wanted]
        if len(wanted) > 1 and not delicate:
            return [Command("take", ALL)]
        together = len(loose) > 1 or (loose and self._book.exempt)
        return singly + [Command("take", ALL)] * bool(
            delicate and together and (thorough or wanted)
        )

    def _handling(self, near: list[str], lying: list[str], thorough: bool) -> Iterator[Command]:
        state, interests = self._state, self._interests
        crowded = state.hands_full() and any(
            x in interests.wanted and x in interests.portable for x in lying
        )
        holders = [x for x in near if state.spec.item(x).holds and state.get("open", x)]
        held = 0
        for name in near:
            shut = state.is_closed(name) and interests.matters(("open", name))
            if shut and (thorough or name in interests.wanted):
                yield Command("open", name)
            if name in interests.portable and state.has(name):
                if not state.holds_directly(name) and (name in interests.wanted or thorough):
                    yield Command("take", name)
                if name in interests.delicate and (
                    thorough or crowded or name in interests.shunned
                ):
                    held += 1
                    yield Command("drop", name)
                    for holder in holders:
                        yield Command("put", name, state.spec.item(holder).preposition, holder)
            if name in interests.delicate and name in state.spec.things:
                yield from self._switching(name, thorough)
        if thorough and held and (len(state.contents(PLAYER)) > 1 or self._book.exempt):
            yield Command("drop", ALL)

    def _switching(self, name: str, thorough: bool) -> Iterator[Command]:
        state, item, tests = self._state, self._state.spec.item(name), self._interests.tests
        if item.wears and state.holds_directly(name):
            yield Command("remove" if state.get("worn", name) else "wear", name)
        if item.lit is not None and (
            thorough or not state.get("lit", name) or ("lit", name) in tests
        ):
            yield Command("extinguish" if state.get("lit", name) else "light", name)
        asked_about = ("open", name) in tests or ("locked", name) in tests
        if item.opens and state.get("open", name) and (thorough or asked_about):
            yield Command("close", name)
        elif item.needs and state.is_closed(name) and (thorough or asked_about):
            if state.get("locked", name):
                yield Command("unlock", name)
            elif ("locked", name) in tests or self._book.exempt or self._book.afterwards:
                yield Command("lock", name)

    def _idling(self, people: list[str]) -> Iterator[Command]:
        state = self._state
        yield WAIT
        if not self._particular and not self._book.afterwards:
            return
        yield from map(Command, ("look", "inventory"))
        ways = state.spec.rooms[state.room].ways
        unruled = (
            x for x in _COMPASS if x not in ways and Command("go", x) not in self._book.spelling
        )
        yield from [Command("go", direction) for direction in unruled][:1]
        listener = next(iter(people), "")
        yield Command("talk", f"talk to {listener}" if listener else "hello", "", listener)
        things = sorted({*state.lying(), *state.doors(), *people, *state.exposed(PLAYER)})
        things += filter(state.at_hand, state.spec.rooms[state.room].scenery)
        for pattern in self._patterns:
            nouns = things if pattern.verb in ON_THINGS else [*things, "nonsense"]
            firsts, seconds = ([*nouns] if x == ANYTHING else [x] for x in pattern[1::2])
            for noun, second in product(firsts, seconds):
                yield pattern._replace(noun=noun, second=second)

    def _worth_saying(self, name: str, character: Character) -> list[str]:
        """Each set of the topics that can change something."""
        gifts = [*character.gives.values(), *character.unlocks.values()]
        gifts += [clue for clue in character.clues.values() if clue.set]
        useful = {topic for gift in gifts for topic in gift.about}
        words = [
            min((topic, *details.words), key=lambda word: len(topics_in(word, character)))
            for topic, details in character.topics.items()
            if topic in useful or ("flag", asked(topic)) in self._interests.tests
        ]
        self.complete &= len(words) <= MOST_TOPICS
        sizes = range(1, len(words) + 1) if len(words) <= MOST_TOPICS else (1, len(words))
        whom = f"to {name} " * (len(self._state.spec.characters) > 1)
        sets = (some for size in sizes for some in combinations(words, size))
        return [f"talk {whom}about the {listing(some)}" for some in sets]
