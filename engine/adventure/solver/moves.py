"""The commands that are worth trying in a state. What they do is for the referee to say."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, product

from engine.adventure.dialogue.gifts import topics_in
from engine.adventure.language.command import ALL, ANYTHING, ParsedCommand
from engine.adventure.language.lexicon import ON_THINGS
from engine.adventure.loading.conditions import asked
from engine.adventure.loading.spec import Character
from engine.adventure.play.rules import ANY, Rulebook
from engine.adventure.play.state import PLAYER, State
from engine.adventure.solver.interests import Interests
from engine.words import listing

MOST_TOPICS = 6
"""Up to this many of one character's topics are tried in every combination."""
WAIT = ParsedCommand("wait")
_COMPASS = ("north", "south", "east", "west", "up", "down", "northeast", "southwest")


class Moves:
    """Lists the commands that the search should try in the present state."""

    def __init__(self, state: State, book: Rulebook, interests: Interests) -> None:
        self._state, self._book, self._interests = state, book, interests
        self.complete = True
        """Whether the thorough moves leave out nothing that could matter."""
        self._messages = {
            name: self._worth_saying(name, character)
            for name, character in state.spec.characters.items()
        }
        self._in_room: dict[str | None, list[ParsedCommand]] = defaultdict(list)
        self._with_thing: dict[str, list[ParsedCommand]] = defaultdict(list)
        self._patterns = list(book.wild)
        for command in book.spelling:
            self._file(command)
        for command in sorted({passed for exempt in book.exempt.values() for passed in exempt}):
            if not command.noun and command.verb not in ("go", "talk"):
                self._patterns.append(command._replace(noun=ANYTHING))
        self._particular = bool(book.wild) or any(trigger.name == ANY for trigger in book.moments)
        """Whether it may matter which command the player idles with."""
        self._particular |= WAIT in book.spelling
        self._bags = any(state.spec.item(name).holds for name in interests.portable)

    def commands(self, *, thorough: bool) -> list[ParsedCommand]:
        """The commands to try. Unless `thorough`, those that seldom help are left out."""
        state = self._state
        room = state.spec.rooms[state.room]
        found = [ParsedCommand("go", direction) for direction in room.ways]
        lying, people = state.lying(), state.people()
        near = [*lying, *state.doors(), *people, *room.scenery, *self._carried()]
        if near:
            found += self._taking(lying, thorough)
            found += self._handling(near, lying, thorough)
            found += [command for name in near for command in self._with_thing.get(name, ())]
            found += [
                ParsedCommand("talk", message, "", name)
                for name in people
                for message in self._messages[name]
            ]
        found += self._in_room.get(state.room, ())
        found += self._in_room.get(None, ())
        if self._interests.restless or self._book.afterwards:
            found += self._idling(people)
        return list(dict.fromkeys(found))

    def _file(self, command: ParsedCommand) -> None:
        """Index a rule's command under the room or the thing that it should be tried with."""
        book, rooms = self._book, self._book.rules.get(command, {})
        if ANYTHING in command.nouns or not (book.changes_anything(command) or book.exempt):
            return
        named = sorted(book.named(command), key=self._interests.portable.__contains__)
        if None not in rooms and not book.exempt and command not in book.afterwards:
            for room in rooms:
                self._in_room[room].append(command)
        elif named:
            self._with_thing[named[0]].append(command)
        else:
            self._in_room[None].append(command)

    def _carried(self) -> list[str]:
        """The carried things that anything can be done with. A player may carry thousands."""
        state = self._state
        if self._bags:
            names = state.exposed(PLAYER)
        else:
            held = state.contents(PLAYER)
            names = []
            for useful in (self._with_thing, self._interests.delicate):
                shorter = min(held, useful, key=len)
                names += [name for name in shorter if name in held and name in useful]
        return sorted(set(names), key=state.spec.order.__getitem__)

    def _taking(self, lying: list[str], thorough: bool) -> list[ParsedCommand]:
        interests, order = self._interests, self._state.spec.order
        loose = sorted(
            (name for name in lying if name in interests.portable), key=order.__getitem__
        )
        delicate = not interests.delicate.isdisjoint(loose)
        wanted = [
            name
            for name in loose
            if name in interests.wanted or (thorough and name in interests.delicate)
        ]
        singly = [ParsedCommand("take", name) for name in wanted]
        if len(wanted) > 1 and not delicate:
            return [ParsedCommand("take", ALL)]
        together = len(loose) > 1 or (loose and self._book.exempt)
        if delicate and together and (thorough or wanted):
            return [*singly, ParsedCommand("take", ALL)]
        return singly

    def _handling(
        self, near: list[str], lying: list[str], thorough: bool
    ) -> Iterator[ParsedCommand]:
        """The commands that open, take out, drop or put away the things that are near."""
        state, interests = self._state, self._interests
        crowded = state.hands_full() and any(
            name in interests.wanted and name in interests.portable for name in lying
        )
        holders = [name for name in near if state.spec.item(name).holds and state.get("open", name)]
        held = 0
        for name in near:
            shut = state.is_closed(name) and interests.matters(("open", name))
            if shut and (thorough or name in interests.wanted):
                yield ParsedCommand("open", name)
            if name in interests.portable and state.has(name):
                if not state.holds_directly(name) and (name in interests.wanted or thorough):
                    yield ParsedCommand("take", name)
                if name in interests.delicate and (
                    thorough or crowded or name in interests.shunned
                ):
                    held += 1
                    yield ParsedCommand("drop", name)
                    for holder in holders:
                        yield ParsedCommand(
                            "put", name, state.spec.item(holder).preposition, holder
                        )
            if name in interests.delicate and name in state.spec.things:
                yield from self._switching(name, thorough)
        if thorough and held and (len(state.contents(PLAYER)) > 1 or self._book.exempt):
            yield ParsedCommand("drop", ALL)

    def _switching(self, name: str, thorough: bool) -> Iterator[ParsedCommand]:
        """The commands that wear, light, close or lock one delicate thing, or undo that."""
        state, item, tests = self._state, self._state.spec.item(name), self._interests.tests
        if item.wears and state.holds_directly(name):
            yield ParsedCommand("remove" if state.get("worn", name) else "wear", name)
        if item.lit is not None and (
            thorough or not state.get("lit", name) or ("lit", name) in tests
        ):
            yield ParsedCommand("extinguish" if state.get("lit", name) else "light", name)
        asked_about = ("open", name) in tests or ("locked", name) in tests
        if item.opens and state.get("open", name) and (thorough or asked_about):
            yield ParsedCommand("close", name)
        elif item.needs and state.is_closed(name) and (thorough or asked_about):
            if state.get("locked", name):
                yield ParsedCommand("unlock", name)
            elif ("locked", name) in tests or self._book.exempt or self._book.afterwards:
                yield ParsedCommand("lock", name)

    def _idling(self, people: list[str]) -> Iterator[ParsedCommand]:
        """The commands that only let a turn pass, or set off a rule on `any` or `anything`."""
        state = self._state
        yield WAIT
        if not self._particular and not self._book.afterwards:
            return
        yield from map(ParsedCommand, ("look", "inventory"))
        ways = state.spec.rooms[state.room].ways
        for direction in _COMPASS:
            if direction not in ways and ParsedCommand("go", direction) not in self._book.spelling:
                yield ParsedCommand("go", direction)
                break
        listener = next(iter(people), "")
        yield ParsedCommand("talk", f"talk to {listener}" if listener else "hello", "", listener)
        things = sorted({*state.lying(), *state.doors(), *people, *state.exposed(PLAYER)})
        things += filter(state.at_hand, state.spec.rooms[state.room].scenery)
        for pattern in self._patterns:
            nouns = things if pattern.verb in ON_THINGS else [*things, "nonsense"]
            firsts = nouns if pattern.noun == ANYTHING else [pattern.noun]
            seconds = nouns if pattern.second == ANYTHING else [pattern.second]
            for noun, second in product(firsts, seconds):
                yield pattern._replace(noun=noun, second=second)

    def _worth_saying(self, name: str, character: Character) -> list[str]:
        """A message for each set of the character's topics that can change something."""
        gifts = [*character.gives.values(), *character.unlocks.values()]
        gifts += [clue for clue in character.clues.values() if clue.set]
        useful = {topic for gift in gifts for topic in gift.about}
        for award in self._state.spec.awards.values():
            if award.character == name and self._interests.matters(("flag", award.flag)):
                useful.update(award.topics)
        words = [
            min((topic, *details.words), key=lambda word: len(topics_in(word, character)))
            for topic, details in character.topics.items()
            if topic in useful or ("flag", asked(topic)) in self._interests.tests
        ]
        if len(words) > MOST_TOPICS:
            self.complete = False
        sizes = range(1, len(words) + 1) if len(words) <= MOST_TOPICS else (1, len(words))
        whom = f"to {name} " if len(self._state.spec.characters) > 1 else ""
        sets = (some for size in sizes for some in combinations(words, size))
        return [f"talk {whom}about the {listing(some)}" for some in sets]
