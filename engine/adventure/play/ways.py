"""Walking, and the locks and doors in the way."""

from dataclasses import replace

from engine.adventure.language.command import ParsedCommand
from engine.adventure.language.naming import Noun
from engine.adventure.loading.places import ExitSpec
from engine.adventure.play import describe
from engine.adventure.play.messages import nouns, refusal, say, sentences, the
from engine.adventure.play.results import Result
from engine.adventure.play.rules import Rulebook
from engine.adventure.play.state import DOORWAY, State, way_name
from engine.adventure.play.updater import Updater
from engine.game import Correction
from engine.words import clip


def lock_refusal(
    state: State, name: str, needs: tuple[str, ...], direction: str = ""
) -> Correction | None:
    """Why the player can't undo a lock; None if they have all that it needs.

    `name` is a door or a container, or else the room that lies in `direction`. The words name
    the keys only if the player has seen them.
    """
    missing = [item for item in needs if not state.has(item)]
    if needs and not missing:
        return None
    key = "locked_needs" if all(map(state.has_seen, missing)) else "locked"
    lock = Noun(name, say(state, "way", direction=direction)) if direction else name
    keys = nouns(state, missing)
    message = say(
        state, key if needs else "locked_no_key", lock, keys=keys.definite, key_names=keys.name
    )
    return Correction(kind="locked", message=message, subject=name, needs=needs)


def with_exits(state: State, correction: Correction) -> Correction:
    """The same correction, with the room's exits after its words."""
    return replace(correction, message=sentences(correction.message, describe.exits(state)))


class Ways:
    """Moves the player through exits, and opens the doors and locks that they have keys for."""

    def __init__(self, state: State, updater: Updater, book: Rulebook) -> None:
        self._state, self._updater, self._book = state, updater, book

    def go(self, direction: str) -> Result:
        """Walk through an exit. Returns what to say before the new room, or a correction."""
        way = self._find(direction)
        if isinstance(way, Correction):
            return way
        if barrier := self._barrier(direction, way):
            return barrier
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
        return self._barrier(direction, way) or say(self._state, "way_is_free", direction=direction)

    def _find(self, direction: str) -> ExitSpec | Correction:
        state = self._state
        way = state.spec.rooms[state.room].ways.get(direction)
        if way and state.is_found(way):
            return way
        if not direction:
            return with_exits(state, refusal(state, "go_where", kind="unknown"))
        message = say(state, "no_exit", direction=clip(direction, 40))
        return with_exits(state, Correction(kind="no_exit", message=message, subject=direction))

    def _barrier(self, direction: str, way: ExitSpec) -> Correction | None:
        """What stops the player at this exit, if anything."""
        state, name = self._state, way_name(self._state.room, direction)
        if state.get("blocked", name):
            message = say(state, "blocked", direction=direction)
            return Correction(kind="blocked", message=message, subject=direction)
        if not state.holds(way.when):
            message = state.wording(way.otherwise) or say(state, "cannot_go", direction=direction)
            return Correction(kind="refused", message=message, subject=direction)
        if door := self._shut_door(way):
            locked, needs = state.get("locked", door), state.spec.item(door).needs
            if locked and (lock := lock_refusal(state, door, needs)):
                return lock
            # Walking opens a door unasked, but never past a rule about opening it.
            verbs = ("open", "unlock") if locked else ("open",)
            if any(self._book.bears_on(ParsedCommand(verb, door), state) for verb in verbs):
                return refusal(state, "shut", door)
        is_barred = state.get("barred", name)
        if is_barred and (lock := lock_refusal(state, way.to, way.needs, direction)):
            return lock
        if state.get("sealed", way.to):
            return lock_refusal(state, way.to, state.spec.rooms[way.to].needs, direction)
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
        if not keys:
            return say(state, "opened", door) if door else ""
        used = the(state, *dict.fromkeys(keys))
        return say(state, "door_unlocked" if door else "way_opens", door or "", keys=used)
