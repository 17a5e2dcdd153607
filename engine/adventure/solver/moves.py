"""A world as immutable states and the moves between them, for the solver to search.

This mirrors the game without its text, events or linked lists, which would make a search far too
slow. `check` plays each walkthrough in the real game before it shows it.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from engine.adventure.dialogue.gifts import Giver, topics_in
from engine.adventure.loading.spec import Character, Effect, Rule, WorldSpec, asked
from engine.adventure.play import goal
from engine.adventure.play.parser import Command
from engine.adventure.play.rules import Rulebook
from engine.words import listing


class Situation(NamedTuple):
    """All that differs from the start, but for where the player stands."""

    held: frozenset[str] = frozenset()
    moved: frozenset[str] = frozenset()
    dropped: frozenset[tuple[str, str]] = frozenset()
    flags: frozenset[str] = frozenset()
    opened: frozenset[str] = frozenset()
    revealed: frozenset[str] = frozenset()
    unlocked: frozenset[str] = frozenset()


State = tuple[str, Situation]


class Moves:
    def __init__(self, spec: WorldSpec) -> None:
        self.spec = spec
        self.book = Rulebook(spec)
        self.start: State = spec.start, Situation(unlocked=frozenset([spec.start]))
        self._shunned = {item for when in spec.conditions() for item in when.lacks}
        self._useful = self._find_useful()
        gifts = {item for effect in spec.effects() for item in effect.give}
        self.cramped = spec.carry_limit is not None and spec.carry_limit < len(
            [item for item in self._useful | gifts if spec.item(item).portable]
        )
        # While nothing can be lost, a key is as good as an open door, and states stay few.
        self._keys_stay = not (
            self.cramped or self._shunned or any(e.consume for e in spec.effects())
        )
        self._noted = {flag for when in spec.conditions() for flag in when.flags()}
        self._messages = {name: self._worth_saying(x) for name, x in spec.characters.items()}
        self._commands: dict[str | None, list[Command]] = defaultdict(list)
        for command, rules in self.book.rules.items():
            for room in dict.fromkeys(rule.when.at for rule in rules):
                self._commands[room].append(command)

    def _worth_saying(self, character: Character) -> list[str]:
        """Each topic that can change something, and all of them in one breath."""
        gifts = [*character.gives.values(), *character.unlocks.values()]
        gifts += [clue for clue in character.clues.values() if clue.set]
        useful = {topic for gift in gifts for topic in gift.about}
        topics = [x for x in character.topics if x in useful or asked(x) in self._noted]
        return [f"about the {x}" for x in dict.fromkeys([*topics, listing(topics)]) if x]

    def _find_useful(self) -> set[str]:
        spec = self.spec
        useful = set(spec.goal.has)
        useful.update(item for room in spec.rooms.values() for item in room.needs)
        useful.update(item for details in spec.items.values() for item in details.needs)
        useful.update(item for when in spec.conditions() for item in when.has)
        useful.update(
            x for c in self.book.rules for x in (c.noun, c.second) if x in self.book.things
        )
        while boxes := {
            name
            for name, item in spec.items.items()
            if name not in useful and useful.intersection(item.contains or ())
        }:
            useful |= boxes
        return useful

    def unburdened(self) -> "Moves | None":
        """The same world with no carry limit; None if holding more could ever do harm there."""
        for command, rules in self.book.rules.items():
            usual = command.verb in ("go", "take", "drop") or self.spec.item(command.noun).contains
            if self._shunned or (any(x.when.has for x in rules) and (usual or len(rules) > 1)):
                return None
        moves = Moves(self.spec.model_copy(update={"carry_limit": None}))
        moves._keys_stay = self._keys_stay
        return moves

    def won(self, state: State) -> bool:
        return all(goal.parts(self.spec.goal, state[0], state[1].held, state[1].flags).values())

    def visible(self, room: str, now: Situation) -> list[str]:
        names = [*self.spec.rooms[room].items]
        found = sorted(item for item, place in now.dropped if place == room)
        for name in names:
            item = self.spec.item(name)
            if name not in now.moved and (not item.hidden or name in now.revealed):
                found.append(name)
                names += item.contains or () if name in now.opened else ()
        return found

    def after(self, state: State, *, drop_anywhere: bool) -> Iterator[tuple[str, State]]:
        """Each command that changes something that matters, and where it leads."""
        room, now = state
        lying = self.visible(room, now)
        commands = [Command("go", way) for way in self.spec.rooms[room].exits]
        wanted = False
        for name in lying:
            if name in self._useful:
                portable = self.spec.item(name).portable
                wanted |= portable
                commands.append(Command("take" if portable else "open", name))
        spare = now.held & self._shunned
        if self.cramped and (drop_anywhere or (wanted and self._full(now))):
            spare = now.held
        commands += [Command("drop", name) for name in sorted(spare)]
        for command in (*commands, *self._commands.get(room, ()), *self._commands.get(None, ())):
            if (result := self._perform(command, room, now, lying)) and result != state:
                yield self.book.spell(command), result
        for name, character in self.spec.characters.items():
            for message in self._messages[name] if character.room == room else ():
                if (result := self._talk(name, message, now)) and result != state:
                    yield f"talk {message}", result

    def _talk(self, name: str, message: str, now: Situation) -> State | None:
        character = self.spec.characters[name]
        topics = topics_in(message, character)
        now = now._replace(flags=now.flags | (self._noted & set(map(asked, topics))))
        holding = set(character.gives) - now.moved
        giver = Giver(
            self.spec, name, holding=holding, held=now.held, flags=now.flags, unlocked=now.unlocked
        )
        giver.grant_requested(topics)
        return self.apply(giver.effect(), character.room, now)

    def _full(self, now: Situation) -> bool:
        return self.spec.carry_limit is not None and len(now.held) >= self.spec.carry_limit

    def _perform(
        self, command: Command, room: str, now: Situation, lying: list[str]
    ) -> State | None:
        answer = self.book.answer(command, room, lying, now.held, now.flags)
        if isinstance(answer, Rule):
            return self.apply(answer.then, room, now)
        verb, noun = command.verb, command.noun
        if answer is not None:
            return None
        if verb == "go" and (to := self.spec.rooms[room].exits.get(noun)):
            door = self.spec.rooms[to]
            if to in now.unlocked or not (door.needs or door.locked):
                return to, now
            if door.needs and now.held.issuperset(door.needs):
                return to, now if self._keys_stay else now._replace(unlocked=now.unlocked | {to})
        elif verb == "take" and noun in lying:
            if self.spec.item(noun).portable and not self._full(now):
                return room, _put(now, noun, held=True)
        elif verb == "drop" and noun in now.held:
            return room, _put(now, noun, room=room)
        elif verb == "open" and noun in lying:
            item = self.spec.item(noun)
            if item.contains is not None and now.held.issuperset(item.needs):
                return room, now._replace(opened=now.opened | {noun})
        return None

    def apply(self, effect: Effect, room: str, now: Situation) -> State | None:
        if effect.lose:
            return None
        for item in effect.consume:
            now = _put(now, item)
        for item in effect.give:
            if item not in now.held:
                now = _put(now, item, room=room) if self._full(now) else _put(now, item, held=True)
        room = effect.go or room
        return room, now._replace(
            flags=now.flags.difference(effect.clear).union(effect.set),
            revealed=now.revealed.union(effect.reveal),
            unlocked=now.unlocked.union(effect.unlock, [effect.go] if effect.go else []),
        )


def _put(now: Situation, item: str, *, held: bool = False, room: str | None = None) -> Situation:
    dropped = frozenset(pair for pair in now.dropped if pair[0] != item)
    return now._replace(
        held=now.held | {item} if held else now.held - {item},
        moved=now.moved | {item},
        dropped=dropped | {(item, room)} if room else dropped,
    )
