"""Faults between the parts of a world that is well formed."""

from collections.abc import Iterator

from engine.adventure.loading.problems import Path
from engine.adventure.loading.spec import WorldSpec
from engine.adventure.play.rules import Rulebook
from engine.words import fold

Fault = tuple[Path, str, str]
"""The place, the cause and a suggestion."""


def faults(spec: WorldSpec) -> Iterator[Fault]:
    if not (spec.goal.has or spec.goal.at or spec.goal.done):
        yield ("goal",), "The goal asks for nothing.", "Give it `has`, `at` or `done`."
    yield from _placements(spec)
    yield from _items(spec)
    yield from _rules(spec)
    yield from _characters(spec)


def _placements(spec: WorldSpec) -> Iterator[Fault]:
    homes: dict[str, str] = {}
    lists = [(("rooms", name, "items"), room.items) for name, room in spec.rooms.items()]
    lists += [(("items", name, "contains"), x.contains or ()) for name, x in spec.items.items()]
    lists += [
        (("characters", name, "gives"), tuple(x.gives)) for name, x in spec.characters.items()
    ]
    for path, items in lists:
        for item in items:
            if item in homes:
                cause = f'"{item}" is already in {homes[item]}.'
                yield path, cause, "An item has one place: remove one, or rename it."
            homes.setdefault(item, path[1])
    given = {item for rule in spec.rules for item in rule.then.give}
    for name in spec.items:
        if name not in homes and name not in given:
            suggestion = "Put it in a room's items or a container, or let a rule give it."
            yield ("items", name), f'"{name}" is nowhere in the world.', suggestion
    standing = [item for room in spec.rooms.values() for item in room.items]
    found = set(standing)
    for item in standing:
        fresh = [inner for inner in spec.item(item).contains or () if inner not in found]
        found.update(fresh)
        standing += fresh
    for name, details in spec.items.items():
        if details.contains and name in homes and name not in found:
            yield ("items", name), f'"{name}" is inside itself or in no room.', "Put it in a room."


def _items(spec: WorldSpec) -> Iterator[Fault]:
    names = {fold(name): name for name in spec.item_names()}
    revealed = {item for effect in spec.effects() for item in (*effect.reveal, *effect.give)}
    for name, item in spec.items.items():
        path = ("items", name)
        if item.needs and item.contains is None:
            cause = f'"{name}" has `needs` but is not a container.'
            yield (*path, "needs"), cause, "Add `contains`, or use a rule."
        if item.hidden and name not in revealed:
            cause = f'"{name}" is hidden and no rule reveals it.'
            yield (*path, "hidden"), cause, "Add it to a rule's `reveal`."
        for alias in item.aliases:
            if names.get(fold(alias), name) != name:
                cause = f'"{alias}" is the name of another item.'
                yield (*path, "aliases"), cause, "Choose another alias."


def _rules(spec: WorldSpec) -> Iterator[Fault]:
    book = Rulebook(spec)
    for index, rule in enumerate(spec.rules):
        if not rule.then.model_fields_set and not rule.otherwise:
            yield ("rules", index), "This rule does nothing.", "Give it `then` or `else`."
        for text in rule.on:
            if fault := book.fault(text):
                yield ("rules", index, "on"), *fault
        for item in rule.then.give:
            if not spec.item(item).portable:
                cause = f'"{item}" is fixed or a container, so it can\'t be given.'
                yield ("rules", index, "then", "give"), cause, "Reveal it instead."
        for item in rule.then.consume:
            if spec.item(item).contains:
                cause = f'"{item}" is a container, and its contents would be lost with it.'
                yield ("rules", index, "then", "consume"), cause, "Consume something else."


def _characters(spec: WorldSpec) -> Iterator[Fault]:
    taken = {fold(name) for name in spec.item_names()}
    rooms: dict[str, str] = {}
    for name, character in spec.characters.items():
        path = ("characters", name)
        if fold(name) in taken:
            yield path, f'"{name}" is already the name of something.', "Rename one."
        taken.add(fold(name))
        if rooms.setdefault(character.room, name) != name:
            cause = f"{rooms[character.room]} is already in {character.room}."
            yield (*path, "room"), cause, "A room holds one character: move one."
        for item in character.gives:
            if not spec.item(item).portable:
                yield (*path, "gives"), f'"{item}" can\'t be carried.', "Give something else."
        for clue, gift in character.clues.items():
            if not gift.say:
                yield (*path, "clues", clue), "This clue says nothing.", "Give it a `say`."
        for topic in {x for gift in character.gifts() for x in gift.about}:
            if topic not in character.topics and any(
                topic in x.topics for x in spec.characters.values()
            ):
                cause = f'"{topic}" is another character\'s topic.'
                yield path, cause, "Add it to these topics too."
