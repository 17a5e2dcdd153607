"""The rooms in which each thing could ever be at hand, found without searching."""

from collections import defaultdict
from collections.abc import Sequence

from engine.adventure.loading.conditions import Condition
from engine.adventure.play.rules import Rulebook
from engine.adventure.play.state import PLAYER, Place, State
from engine.adventure.solver.reach import Aim, Reach
from engine.words import listing

_MOST_ROOMS = 5


class PossiblePlaces:
    """Says when the things that a command names can't all be at hand."""

    def __init__(self, book: Rulebook) -> None:
        spec, state = book.spec, State(book.spec)
        self._reached = Reach(state, book).reached
        self._places: dict[str, set[Place]] = defaultdict(set)
        """Every place that a thing starts in or may be sent to."""
        for name, item in spec.things.items():
            if start := state.get("place", name):
                self._places[name].add(start)
            if item.portable:
                self._places[name].add(PLAYER)
        for name, room in spec.rooms.items():
            for fixture in (*room.scenery, *spec.doors.get(name, ())):
                self._places[fixture].add(("room", name))
        for effect in spec.effects():
            for name in effect.give:
                self._places[name].add(PLAYER)
            for name, place in effect.move.items():
                self._places[name].add(state.place(name, place))

    def why_apart(self, names: Sequence[str], when: Condition) -> str | None:
        """Why these things are never at hand at once where `when` allows. None if they may be."""
        for name in names:
            if Aim("near", name) not in self._reached:
                return f'"{name}" is never at hand.'
        fixed = {name: rooms for name in names if (rooms := self._rooms(name))}
        if not fixed:
            return None
        shared = set.intersection(*fixed.values())
        where = listing([f'"{name}" only in {_some(rooms)}' for name, rooms in fixed.items()])
        if not shared:
            return f"Its things are never at hand together: the player has {where}."
        if when.at and when.at not in shared:
            return f"The rule is for {when.at}, and the player has {where}."
        if shared <= set(when.not_at):
            return f"The rule is not for {_some(shared)}, and the player has {where}."
        return None

    def _rooms(self, name: str) -> set[str] | None:
        """The rooms that a thing is confined to. None if it may be carried about."""
        rooms, holders = set(), [name]
        for holder in holders:
            for kind, place in self._places[holder]:
                if (kind, place) == PLAYER:
                    return None
                if kind in ("room", "company"):
                    rooms.add(place)
                elif kind == "thing" and place not in holders:
                    holders.append(place)
        return rooms


def _some(rooms: set[str]) -> str:
    names = sorted(rooms)
    if len(names) > _MOST_ROOMS:
        names[_MOST_ROOMS:] = ["others"]
    return listing(names, "or")
