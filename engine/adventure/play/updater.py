"""Every change to a world, each with its event. The solver's updater has no bus to tell."""

from engine.adventure.loading.conditions import SCORE
from engine.adventure.loading.rules import Effect
from engine.adventure.play.state import ENDING, PLAYER, Place, State, way_name
from engine.events import EventBus

EXCHANGES = 8
"""A character remembers between this many exchanges and twice as many. It forgets in one go,
because a model must reread all of a conversation whose start has changed."""
_SWITCHES = {
    "open": ("container_closed", "container_opened"),
    "locked": ("item_unlocked", "item_locked"),
    "hidden": ("item_revealed", "item_hidden"),
    "worn": ("item_taken_off", "item_worn"),
    "lit": ("item_put_out", "item_lit"),
}


class Updater:
    """Makes every change to the state, and emits an event for each if it has a bus."""

    def __init__(self, state: State, bus: EventBus | None = None) -> None:
        self._state = state
        self._bus = bus

    def enter(self, room: str) -> None:
        self.seal(room, False)
        self._state.set("room", "", room)
        if self._bus:
            self._emit("room_entered", room=room, first=self._state.set("visited", room, True))

    def seal(self, room: str, locked: bool) -> None:
        if self._state.set("sealed", room, locked):
            self._emit("room_locked" if locked else "room_unlocked", room=room)

    def unbar(self, room: str, way: str) -> None:
        if self._state.set("barred", way_name(room, way), False):
            self._emit("exit_unlocked", room=room, direction=way)

    def block(self, room: str, way: str, blocked: bool = True) -> None:
        self._state.set("blocked", way_name(room, way), blocked)
        self._emit("exit_changed", room=room, direction=way, blocked=blocked)

    def take(self, item: str) -> None:
        """Move an item from its place to the inventory."""
        self._emit("item_taken", item=item, room=self._state.room)
        self._put(item, PLAYER)

    def drop(self, item: str) -> None:
        self._put(item, ("room", self._state.room))

    def move(self, thing: str, place: Place | None) -> None:
        """Move a thing to a place, or with None out of the game. Nothing goes inside itself."""
        if place and place[0] == "thing" and self._state.encloses(thing, place[1]):
            return
        if not self._put(thing, place):
            return
        if place and place[0] == "thing":
            self._emit("item_moved", item=thing, room=None, into=place[1])
        else:
            self._emit("item_moved", item=thing, room=place[1] if place else None)

    def give(self, item: str) -> bool:
        """Hand an item to the player. False if their hands are full and it went to the floor."""
        state = self._state
        self.switch("hidden", item, False)
        if not state.holds_directly(item) and state.hands_full():
            self.move(item, ("room", state.room))
            return False
        self._put(item, PLAYER)
        return True

    def switch(self, kind: str, item: str, value: bool) -> None:
        """Set whether an item is open, locked, hidden, worn or lit."""
        if self._state.set(kind, item, value):
            turned_off, turned_on = _SWITCHES[kind]
            self._emit(turned_on if value else turned_off, item=item)

    def open(self, item: str) -> None:
        self.switch("locked", item, False)
        self.switch("open", item, True)

    def lock(self, name: str, locked: bool) -> None:
        if name in self._state.spec.rooms:
            self.seal(name, locked)
            return
        if locked:
            self.switch("open", name, False)
        self.switch("locked", name, locked)

    def flag(self, name: str, value: bool = True) -> None:
        if self._state.set("flag", name, value):
            self._emit("flag_changed", flag=name, value=value)

    def count(self, counter: str, value: int) -> None:
        if self._state.set("counter", counter, value):
            self._emit("counter_changed", counter=counter, value=value)

    def note(self, rule: int, points: int) -> None:
        """Record that a rule has applied. It gives its points the first time."""
        if self._state.set("applied", str(rule), True):
            self.count(SCORE, self._state.get("counter", SCORE) + points)

    def award(self, character: str, key: str, name: str) -> None:
        """Give the points for a character's topic or gift, if it has any that weren't given."""
        award = self._state.spec.awards.get((character, key, name))
        if award and not self._state.get("flag", award.flag):
            self.flag(award.flag)
            self.count(SCORE, self._state.get("counter", SCORE) + award.points)

    def apply(self, effect: Effect) -> list[str]:
        """Make all the changes of an effect. Returns the gifts that went to the floor."""
        state = self._state
        if effect.only_speaks:
            return []
        for name in effect.clear:
            self.flag(name, False)
        self._move_things(effect)
        spilled = [item for item in effect.give if not self.give(item)]
        self._work_things(effect)
        for counter, value in effect.set_to.items():
            self.count(counter, value)
        for counter, value in effect.add.items():
            self.count(counter, state.get("counter", counter) + value)
        if effect.go:
            self.enter(effect.go)
        for name in effect.set:
            self.flag(name)
        if effect.ending:
            self.end(effect.ending)
        return spilled

    def _move_things(self, effect: Effect) -> None:
        for thing in effect.consume:
            self.move(thing, None)
        for thing, place in effect.move.items():
            self.move(thing, self._state.place(thing, place))
        for thing in effect.hide:
            if self._state.holds_directly(thing):
                self.drop(thing)
            self.switch("hidden", thing, True)
        for thing in effect.reveal:
            self.switch("hidden", thing, False)

    def _work_things(self, effect: Effect) -> None:
        for name in effect.unlock:
            self.lock(name, False)
        for name in effect.open:
            self.open(name)
        for name in effect.close:
            self.switch("open", name, False)
        for name in effect.lock:
            self.lock(name, True)
        for name in effect.light:
            self.switch("lit", name, True)
        for name in effect.extinguish:
            self.switch("lit", name, False)

    def converse(self, character: str, message: str, said: str, **details: object) -> None:
        """Add an exchange to what a character remembers."""
        talks = (*(self._state.get("talks", character) or ()), (message, said))
        if len(talks) > 2 * EXCHANGES:
            talks = talks[-EXCHANGES:]
        self._state.set("talks", character, talks)
        self._emit("character_spoke", character=character, said=said, **details)

    def pass_turn(self) -> None:
        self._state.set("turn", "", self._state.turn + 1)

    def end(self, ending: str) -> None:
        """End the game, unless it has ended already."""
        if ENDING not in self._state.facts:
            self._state.set(*ENDING, ending)
            self._emit("goal_completed" if self._state.outcome == "won" else "game_lost")

    def undo(self, length: int) -> None:
        self._state.roll_back(length)
        self._emit("turn_undone", turn=self._state.turn)

    def _put(self, thing: str, place: Place | None) -> bool:
        state = self._state
        was_held = state.holds_directly(thing)
        if not state.set("place", thing, place or 0):
            return False
        if was_held:
            self.switch("worn", thing, False)
            self._emit("item_removed", item=thing)
        elif place == PLAYER:
            self._emit("item_added", item=thing)
        return True

    def _emit(self, event: str, /, **data: object) -> None:
        if self._bus:
            self._bus.emit(event, **data)
