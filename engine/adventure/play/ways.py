"""Walking, and the locks and doors in the way."""

from engine.adventure.language.command import ParsedCommand
from engine.adventure.loading.places import ExitSpec
from engine.adventure.play.rules import Rulebook
from engine.adventure.play.state import DOORWAY, State, way_name
from engine.adventure.play.updater import Updater
from engine.game import Correction
from engine.words import clip, listing

Result = str | Correction


def lock_refusal(state: State, name: str, needs: tuple[str, ...]) -> Correction | None:
    """Why the player can't undo a lock; None if they have all that it needs."""
    if not needs:
        message = f"{name} is locked, and no key will open it."
        return Correction(kind="locked", message=message, subject=name)
    if missing := [item for item in needs if not state.has(item)]:
        message = f"{name} is locked: you need {listing(missing)}."
        return Correction(kind="locked", message=message, subject=name, needs=needs)
    return None


class Ways:
    """Moves the player through exits, and opens the doors and locks that they have keys for."""

    def __init__(self, state: State, updater: Updater, book: Rulebook) -> None:
        self._state, self._updater, self._book = state, updater, book

    def go(self, direction: str) -> Result:
        """Walk through an exit. Returns what to say before the new room, or a correction."""
        way = self._find(direction)
        if isinstance(way, Correction):
            return way
        if refusal := self._barrier(direction, way):
            return refusal
        lines = [self._open(direction, way), self._state.wording(way.say)]
        self._updater.enter(way.to)
        return "\n".join(filter(None, lines))

    def try_way(self, direction: str) -> Result:
        """Say whether an exit could be walked through, without walking.

        A lock with no door gives way only to someone who walks through.
        """
        way = self._find(direction)
        if isinstance(way, Correction):
            return way
        return self._barrier(direction, way) or f"Nothing bars your way. Go {direction} to walk in."

    def _find(self, direction: str) -> ExitSpec | Correction:
        state = self._state
        way = state.spec.rooms[state.room].ways.get(direction)
        if way and state.is_found(way):
            return way
        exits = f"Exits: {', '.join(state.exits()) or 'none'}."
        if not direction:
            return Correction(kind="unknown", message=f"Go where? {exits}")
        message = f"There is no exit {clip(direction, 40)} from {state.room}. {exits}"
        return Correction(kind="no_exit", message=message, subject=direction)

    def _barrier(self, direction: str, way: ExitSpec) -> Correction | None:
        """What stops the player at this exit, if anything."""
        state, name = self._state, way_name(self._state.room, direction)
        if state.get("blocked", name):
            message = f"The way {direction} is blocked."
            return Correction(kind="blocked", message=message, subject=direction)
        if not state.holds(way.when):
            message = state.wording(way.otherwise) or f"You can't go {direction} just now."
            return Correction(kind="refused", message=message, subject=direction)
        if door := self._shut_door(way):
            locked, needs = state.get("locked", door), state.spec.item(door).needs
            if locked and (refusal := lock_refusal(state, door, needs)):
                return refusal
            # Walking opens a door unasked, but never past a rule about opening it.
            verbs = ("open", "unlock") if locked else ("open",)
            if any(self._book.bears_on(ParsedCommand(verb, door), state) for verb in verbs):
                return Correction(kind="refused", message=f"{door} is closed.", subject=door)
        if state.get("barred", name) and (refusal := lock_refusal(state, way.to, way.needs)):
            return refusal
        if state.get("sealed", way.to):
            return lock_refusal(state, way.to, state.spec.rooms[way.to].needs)
        return None

    def _shut_door(self, way: ExitSpec) -> str | None:
        state = self._state
        if not way.door or state.get("place", way.door) != DOORWAY:
            return None
        return None if state.get("open", way.door) else way.door

    def _open(self, direction: str, way: ExitSpec) -> str:
        """Open the door and undo every lock on an exit. Returns the line that says so."""
        state = self._state
        keys: list[str] = []
        if door := self._shut_door(way):
            if state.get("locked", door):
                keys += state.spec.item(door).needs
            self._updater.open(door)
        if way.needs and state.get("barred", way_name(state.room, direction)):
            keys += way.needs
            self._updater.unbar(state.room, direction)
        if state.get("sealed", way.to):
            keys += state.spec.rooms[way.to].needs
            self._updater.seal(way.to, False)
        if keys:
            return f"With {listing(list(dict.fromkeys(keys)))}, the way opens."
        return f"You open {door}." if door else ""
