"""Checks that the parts of a well-formed world agree with each other."""

from collections.abc import Iterator

from engine.adventure.language.stock import MESSAGES, PLACEHOLDER, placeholders
from engine.adventure.loading.conditions import SCORE, Clause, Condition
from engine.adventure.loading.problems import Fault, Path
from engine.adventure.loading.rules import Effect
from engine.adventure.loading.spec import WorldSpec
from engine.adventure.play.rules import ANY, Rulebook
from engine.words import clip, closest, fold, listing


def faults(spec: WorldSpec) -> Iterator[Fault]:
    """Every fault in how the world's parts refer to each other."""
    yield from _goal(spec)
    yield from _placements(spec)
    yield from _rooms(spec)
    yield from _items(spec)
    yield from _rules(spec)
    yield from _characters(spec)
    yield from _messages(spec)


def _goal(spec: WorldSpec) -> Iterator[Fault]:
    """Check that the world can be won in some way, and that its endings make sense."""
    endings = [rule.then.ending for rule in spec.rules]
    endings += [name for name, ending in spec.endings.items() if ending.when]
    if not spec.goal.tests and not any(name and spec.wins(name) for name in endings):
        advice = "Give it `has`, `at` or `done`, or give a rule `win: true`."
        yield ("goal",), "The goal asks for nothing.", advice
    elif not spec.goal.tests and not spec.goal.text:
        yield ("goal",), "The goal tells the player nothing.", "Give it a `text`."
    yield from _condition(spec, spec.goal, ("goal",))
    for name, ending in spec.endings.items():
        path = ("endings", name)
        if name not in ("won", "lost") and ending.win is None:
            advice = "Give it `win: true` or `win: false`. The usual two are `won` and `lost`."
            yield path, f'The ending "{name}" doesn\'t say whether it is a win.', advice
        elif name in ("won", "lost") and ending.win == (name == "lost"):
            yield path, f'The ending "{name}" can\'t be the opposite.', "Give it another name."
        yield from _condition(spec, ending.when, (*path, "when"))


def _placements(spec: WorldSpec) -> Iterator[Fault]:
    """Check that each item starts in exactly one place, or is brought by a rule."""
    homes = {door: f"a doorway of {room}" for room, doors in spec.doors.items() for door in doors}
    lists: list[tuple[Path, str, tuple[str, ...]]] = [(("carrying",), "`carrying`", spec.carrying)]
    lists += [(("rooms", name, "items"), name, room.items) for name, room in spec.rooms.items()]
    standing = [*homes, *(item for _, _, items in lists for item in items)]
    for name, character in spec.characters.items():
        lists.append((("characters", name, "gives"), name, tuple(character.gives)))
        standing += character.gives
    for name, details in spec.items.items():
        lists.append((("items", name, "contains"), name, details.contains or ()))
    for path, home, items in lists:
        for item in items:
            if item in homes:
                cause = f'"{item}" is already in {homes[item]}.'
                yield path, cause, "An item has one place: remove one, or rename it."
            homes.setdefault(item, home)
    brought = {item for rule in spec.rules for item in (*rule.then.give, *rule.then.move)}
    for name in spec.items:
        if name not in homes and name not in brought:
            suggestion = "Put it in a room's items or a container, or let a rule give it."
            yield ("items", name), f'"{name}" is nowhere in the world.', suggestion
    standing += brought - homes.keys()
    found = set(standing)
    for item in standing:
        fresh = [inner for inner in spec.item(item).contains or () if inner not in found]
        found.update(fresh)
        standing += fresh
    for name, details in spec.items.items():
        if details.contains and name in homes and name not in found:
            yield ("items", name), f'"{name}" is inside itself or in no room.', "Put it in a room."
    for name in spec.carrying:
        if not spec.item(name).portable or spec.item(name).hidden:
            advice = "Remove `fixed` and `hidden`; a container needs `portable: true`."
            yield ("carrying",), f'"{name}" can\'t be carried.', advice


def _rooms(spec: WorldSpec) -> Iterator[Fault]:
    """Check each room's darkness, scenery and exits."""
    things = {fold(name) for name in spec.things}
    for name, room in spec.rooms.items():
        if isinstance(room.dark, Condition):
            yield from _condition(spec, room.dark, ("rooms", name, "dark"))
            if any(clause.dark is not None for clause in (room.dark, *room.dark.any_of)):
                yield ("rooms", name, "dark"), "Darkness can't depend on itself.", "Remove `dark`."
        for noun in room.scenery:
            if fold(noun) in things:
                advice = "Rename one, or give the item `scenery: true`."
                yield ("rooms", name, "scenery", noun), f'"{noun}" is an item too.', advice
        for direction, way in room.ways.items():
            path = ("rooms", name, "exits", direction)
            if way.when.tests:
                yield from _condition(spec, way.when, (*path, "when"))
            elif way.hidden or way.otherwise:
                yield path, "`hidden` and `else` need a condition.", "Give the exit a `when`."


def _items(spec: WorldSpec) -> Iterator[Fault]:
    """Check that each thing's details agree with each other."""
    names = {fold(name): name for name in spec.item_names()}
    revealed = {item for effect in spec.effects() for item in (*effect.reveal, *effect.give)}
    for name, item in spec.things.items():
        path = ("characters" if name in spec.characters else "items", name)
        if (item.needs or item.locked) and not item.opens:
            key = "needs" if item.needs else "locked"
            cause = f'"{name}" has `{key}` but is not a container or a door.'
            yield (*path, key), cause, "Add `contains`, name it as an exit's `door`, or use a rule."
        if item.locked and item.open:
            yield (*path, "locked"), f'"{name}" is both open and locked.', "Remove one."
        if item.supporter and (item.container or item.opens):
            cause = f'"{name}" is a supporter, which has no inside.'
            yield (*path, "supporter"), cause, "Make it two things, such as a desk and a drawer."
        if (item.carriable and item.fixed) or (item.wears and not item.portable):
            cause = f'"{name}" is both fixed and to be carried.'
            yield path, cause, "Remove `fixed`; a container needs `portable: true`."
        if item.hidden and name not in revealed:
            cause = f'"{name}" is hidden and no rule reveals it.'
            yield (*path, "hidden"), cause, "Add it to a rule's `reveal`."
        for alias in item.aliases if name in spec.items else ():
            if names.get(fold(alias), name) != name:
                cause = f'"{alias}" is the name of another item.'
                yield (*path, "aliases"), cause, "Choose another alias."


def _rules(spec: WorldSpec) -> Iterator[Fault]:
    """Check that each rule can be set off, does something, and uses only keys that suit it."""
    book = Rulebook(spec)
    for number, key, cause, advice in book.faults:
        yield ("rules", number, key), cause, advice
    for index, rule in enumerate(spec.rules):
        path = ("rules", index)
        moments = [moment.name for text in rule.on if (moment := book.moment(text, rule))]
        if not rule.on and not rule.after:
            yield path, '"on" is missing.', "Add it."
        if not rule.acts and not rule.otherwise:
            yield path, "This rule does nothing.", "Give it `then` or `else`."
        if rule.otherwise and (moments or rule.after):
            advice = "Write a second rule. To refuse any command, give it `then: {stop: true}`."
            yield (*path, "else"), "Only a rule `on` a command can have `else`.", advice
        if (rule.but or rule.then.stop) and ANY not in moments:
            yield path, "`except` and `stop` belong to a rule `on: any`.", "Remove them."
        yield from _condition(spec, rule.when, (*path, "when"))
        yield from _effect(spec, rule.then, (*path, "then"))


def _effect(spec: WorldSpec, effect: Effect, path: Path) -> Iterator[Fault]:
    """Check that the things in an effect can undergo what it does to them."""
    if effect.only_speaks:
        return
    for item in effect.give:
        if not spec.item(item).portable:
            cause = f'"{item}" is fixed or a container, so it can\'t be given.'
            yield (*path, "give"), cause, "Reveal it instead, or give it `portable: true`."
    for item in effect.consume:
        if spec.item(item).contains and spec.format == 1:
            cause = f'"{item}" is a container, and its contents would be lost with it.'
            yield (*path, "consume"), cause, "Consume something else."
    endings = [way for way in (effect.win, effect.lose, effect.end) if way]
    if len(endings) > 1:
        yield path, "This ends the game in two ways.", "Keep one of `win`, `lose` and `end`."
    yield from _places(spec, effect.move, (*path, "move"))
    locks = [name for name in (*effect.lock, *effect.unlock) if name not in spec.rooms]
    lights = (*effect.light, *effect.extinguish)
    yield from _able(spec, (*effect.open, *effect.close, *locks), lights, (), path)


def _condition(spec: WorldSpec, when: Clause | None, path: Path) -> Iterator[Fault]:
    """Check that the things in a condition can be in the states that it asks about."""
    if when and when.tests:
        yield from _places(spec, when.inside | when.not_in, path)
        opening = (*when.open, *when.closed, *when.locked, *when.unlocked)
        worn = (*when.wearing, *when.not_wearing)
        yield from _able(spec, opening, (*when.lit, *when.unlit), worn, path)
    for index, clause in enumerate(when.any_of if isinstance(when, Condition) else ()):
        yield from _condition(spec, clause, (*path, "any_of", index))
    if isinstance(when, Condition) and len(when.any_of) == 1 and len(when.any_of[0].tests) > 1:
        advice = "Give each choice braces of its own, as in `any_of: [{has: key}, {done: picked}]`."
        yield (*path, "any_of"), "This is one choice, all of which must hold.", advice
    elif isinstance(when, Condition) and not all(clause.tests for clause in when.any_of):
        yield (*path, "any_of"), "One choice asks for nothing.", "Fill it in or remove it."


def _places(spec: WorldSpec, places: dict[str, str], path: Path) -> Iterator[Fault]:
    """Check that each place can hold the thing that is paired with it."""
    for thing, place in places.items():
        if place in spec.rooms or place not in spec.things:
            continue
        if thing in spec.characters:
            yield path, f"{thing} can be only in a room.", "Name a room."
        elif not spec.item(place).holds or thing == place:
            advice = "Name a room, or give it `container: true` or `supporter: true`."
            yield path, f'"{place}" can\'t hold "{thing}".', advice


def _able(
    spec: WorldSpec,
    opening: tuple[str, ...],
    shining: tuple[str, ...],
    worn: tuple[str, ...],
    path: Path,
) -> Iterator[Fault]:
    """Check that the named things can be opened, lit and worn, respectively."""
    for names, able, cause, key in (
        (opening, "opens", "doesn't open", "openable: true"),
        (shining, "shines", "is no light", "lit: false"),
        (worn, "wears", "can't be worn", "wearable: true"),
    ):
        for name in names:
            if name in spec.things and not getattr(spec.item(name), able):
                yield path, f'"{name}" {cause}.', f"Give it `{key}` under `items`."


def _messages(spec: WorldSpec) -> Iterator[Fault]:
    """Check that each replacement is for a stock message, and asks only for what that has."""
    for key, text in spec.messages.items():
        if key not in MESSAGES:
            guess = closest(key, MESSAGES)
            advice = f'Did you mean "{guess}"?' if guess else "docs/worlds.md lists the keys."
            yield ("messages", key), f'There is no stock message called "{clip(key, 40)}".', advice
            continue
        known = placeholders(key)
        for name in PLACEHOLDER.findall(text):
            if "|" not in name and name not in (*known, *spec.counters, SCORE):
                choices = listing([*(f"{{{each}}}" for each in sorted(known)), "a counter"], "or")
                cause = f"This message has no {{{clip(name, 40)}}}."
                yield ("messages", key), cause, f"It can show {choices}."


def _characters(spec: WorldSpec) -> Iterator[Fault]:
    """Check each character's name, gifts, clues and topics."""
    taken = {fold(name) for name in spec.item_names()}
    for name, character in spec.characters.items():
        path = ("characters", name)
        if fold(name) in taken:
            yield path, f'"{name}" is already the name of something.', "Rename one."
        for gift in character.gifts():
            yield from _condition(spec, gift.when, path)
        for item in character.gives:
            if not spec.item(item).portable:
                yield (*path, "gives"), f'"{item}" can\'t be carried.', "Give something else."
        for clue, gift in character.clues.items():
            if not gift.say:
                yield (*path, "clues", clue), "This clue says nothing.", "Give it a `say`."
        for topic in {about for gift in character.gifts() for about in gift.about}:
            known = any(topic in person.topics for person in spec.characters.values())
            if known and topic not in character.topics:
                cause = f'"{topic}" is another character\'s topic.'
                yield path, cause, "Add it to these topics too."
