"""What the built-in verbs do. Each gives the text to show, or a correction."""

from collections.abc import Callable, Sequence

from engine.adventure.play.parser import ALL, Command
from engine.adventure.play.updater import Updater
from engine.adventure.play.world import World
from engine.game import Correction
from engine.words import clip, fold, listing

Result = str | Correction
HELP = (
    "Move with go north, north or n. Handle things with take, take all, drop, open, examine, "
    'read, give, use X and use X on Y. Speak with talk MESSAGE or say "MESSAGE". '
    "See where you stand with look and inventory."
)


def describe(world: World) -> str:
    room, objects = world.here, world.objects()
    lines = [room.name, room.description]
    if company := world.company():
        lines.append(f"{company} is here. {world.spec.characters[company].description}".strip())
    loose = [name for name in objects if world.spec.item(name).portable]
    fixed = [name + " (closed)" * world.is_closed(name) for name in objects if name not in loose]
    lines.append(f"Also here: {', '.join(fixed)}." if fixed else "")
    lines.append(f"You see: {', '.join(loose)}." if loose else "")
    lines.append(f"Exits: {', '.join(room.exits) or 'none'}.")
    return "\n".join(filter(None, lines))


def handed_over(items: Sequence[str], spilled: Sequence[str]) -> list[str]:
    received = [item for item in items if item not in spilled]
    full = f"Your hands are full, so {listing(spilled)} is set down for you."
    return [f"You now have: {', '.join(received)}."] * bool(received) + [full] * bool(spilled)


class Verbs:
    def __init__(self, world: World, updater: Updater) -> None:
        self._world = world
        self._updater = updater

    def run(self, command: Command) -> Result:
        world, verb, noun = self._world, command.verb, command.noun
        if verb == "go":
            return self._go(noun)
        if verb == "look":
            return describe(world)
        if verb == "inventory":
            return f"You are carrying: {', '.join(world.inventory) or 'nothing'}."
        if verb == "wait":
            return "Time passes."
        if not noun:
            return Correction(kind="unknown", message=f"{verb.capitalize()} what? Name a thing.")
        if verb == "open" and (way := self._door(noun)):
            return self._open_door(way)
        if (company := world.company()) and company in (noun, command.second):
            if verb == "examine":
                return world.spec.characters[company].description or f"{company} looks back."
            message = f"{company} won't have that. Try talk, or give."
            return Correction(kind="refused", message=message, subject=company)
        in_view = [*world.objects(), *world.inventory]
        if missing := next((x for x in (noun, command.second) if x and x not in in_view), None):
            return self._missing(verb, missing)
        handlers: dict[str, Callable[[str], Result]] = {
            "take": self._take,
            "drop": self._drop,
            "open": self._open,
            "examine": self._examine,
            "read": self._read,
        }
        if verb in handlers:
            return handlers[verb](noun)
        message = "Nobody here wants that." if verb == "give" else "Nothing happens."
        return Correction(kind="refused", message=message, subject=noun)

    def _missing(self, verb: str, noun: str) -> Correction:
        if verb == "drop":
            there = listing(list(self._world.inventory)) or "nothing"
            message = f"You have no {clip(noun, 40)}. You are carrying {there}."
        else:
            there = listing(self._world.objects()) or "nothing"
            message = f"There is no {clip(noun, 40)} here. You can see {there}."
        if noun == ALL:
            one_by_one = f"Name one thing to {verb}."
            message = f"There is nothing to {verb}." if verb in ("take", "drop") else one_by_one
        return Correction(kind="no_item", message=message, subject=noun)

    def _go(self, way: str) -> Result:
        here = self._world.here
        exits = f"Exits: {', '.join(here.exits) or 'none'}."
        if not way:
            return Correction(kind="unknown", message=f"Go where? {exits}")
        if way not in here.exits:
            message = f"There is no exit {clip(way, 40)} from {here.name}. {exits}"
            return Correction(kind="no_exit", message=message, subject=way)
        if refusal := self._barrier(way):
            return refusal
        room = here.exits[way]
        opening = f"With {listing(room.needs)}, the way opens.\n\n" if room.locked else ""
        self._updater.enter(room)
        return opening + describe(self._world)

    def _barrier(self, way: str) -> Correction | None:
        here = self._world.here
        room = here.exits[way]
        if way in here.blocked:
            return Correction(kind="blocked", message=f"The way {way} is blocked.", subject=way)
        if room.locked and not room.needs:
            message = f"{room.name} is locked, and no key will open it."
            return Correction(kind="locked", message=message, subject=room.name)
        return self._lock(room.name, room.needs) if room.locked else None

    def _lock(self, name: str, needs: tuple[str, ...]) -> Correction | None:
        if missing := [item for item in needs if item not in self._world.inventory]:
            message = f"{name} is locked: you need {listing(missing)}."
            return Correction(kind="locked", message=message, subject=name, needs=needs)
        return None

    def _door(self, noun: str) -> str | None:
        """The exit that `open north`, `open door` or `open ROOM` means."""
        exits = self._world.here.exits
        if noun in self._world.objects() or noun in self._world.inventory:
            return None
        named = fold(noun).removesuffix("door").strip()
        ways = [way for way, room in exits.items() if named in ("", way, fold(room.name))]
        return next((way for way in ways if exits[way].locked), next(iter(ways), None))

    def _open_door(self, way: str) -> Result:
        return self._barrier(way) or f"Nothing bars your way. Go {way} to walk in."

    def _take(self, item: str) -> Result:
        world = self._world
        if item in world.inventory:
            return Correction(kind="refused", message=f"You already have {item}.", subject=item)
        if not world.spec.item(item).portable:
            return Correction(kind="refused", message=f"{item} can't be taken.", subject=item)
        if world.hands_full():
            message = (
                f"Your hands are full: you can carry {world.spec.carry_limit}. Drop something."
            )
            return Correction(kind="hands_full", message=message, subject=item)
        self._updater.take(item)
        return f"Taken: {item}."

    def _drop(self, item: str) -> Result:
        if item not in self._world.inventory:
            return self._missing("drop", item)
        self._updater.drop(item)
        return f"Dropped: {item}."

    def _open(self, item: str) -> Result:
        world = self._world
        if item not in world.contents or item in world.opened:
            state = "is already open" if item in world.opened else "doesn't open"
            return Correction(kind="refused", message=f"{item} {state}.", subject=item)
        if refusal := self._lock(item, world.spec.item(item).needs):
            return refusal
        self._updater.open(item)
        return f"You open {item}. {self._contents(item)}"

    def _contents(self, container: str) -> str:
        inside = self._world.inside(container)
        return f"Inside you see: {', '.join(inside)}." if inside else "It is empty."

    def _examine(self, name: str) -> Result:
        world, item = self._world, self._world.spec.item(name)
        notes = [item.description]
        if name in world.contents:
            notes.append(self._contents(name) if name in world.opened else "It is closed.")
        if item.text:
            notes.append("There is writing to read.")
        return " ".join(filter(None, notes)) or f"You see nothing special about {name}."

    def _read(self, name: str) -> Result:
        message = f"There is nothing written on {name}."
        text = self._world.spec.item(name).text
        return text or Correction(kind="refused", message=message, subject=name)
