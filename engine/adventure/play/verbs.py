"""What the built-in verbs do to things. Each gives the text to show, or a correction."""

from collections.abc import Callable

from engine.adventure.language.command import ALL, ParsedCommand
from engine.adventure.language.grammar import WORDED
from engine.adventure.language.lexicon import ON_THINGS
from engine.adventure.loading.spec import WorldSpec
from engine.adventure.play import describe
from engine.adventure.play.rules import Rulebook
from engine.adventure.play.state import PLAYER, State
from engine.adventure.play.updater import Updater
from engine.adventure.play.ways import Result, lock_refusal
from engine.game import Correction
from engine.words import clip, listing

NOTHING = "Nothing happens."
_LOOKS = ("examine", "look in", "search")


def has_effect(command: ParsedCommand, spec: WorldSpec) -> bool:
    """Whether the game's own verb can change anything, given these things."""
    verb, noun, preposition, second = command
    item = spec.things.get(noun)
    if item is None:
        return verb == "go"
    if second:
        holder = spec.item(second)
        return (
            verb == "put" and item.portable and holder.holds and preposition == holder.preposition
        )
    return {
        "take": item.portable,
        "drop": item.portable,
        "wear": item.wears,
        "remove": item.wears,
        "open": item.opens,
        "close": item.opens,
        "lock": item.opens and bool(item.needs),
        "unlock": item.opens and bool(item.needs),
        "light": item.lit is not None,
        "extinguish": item.lit is not None,
    }.get(verb, False)


def _refused(message: str, subject: str) -> Correction:
    return Correction(kind="refused", message=message, subject=subject)


class Verbs:
    """The built-in verbs on things, such as take, open and wear."""

    def __init__(self, state: State, updater: Updater, book: Rulebook) -> None:
        self._state, self._updater, self._book = state, updater, book
        self._handlers: dict[str, Callable[[str], Result]] = {
            "take": self._take,
            "drop": self._drop,
            "open": self._open,
            "close": self._close,
            "unlock": lambda name: self._turn_key(name, False),
            "lock": lambda name: self._turn_key(name, True),
            "wear": self._wear,
            "remove": self._remove,
            "light": lambda name: self._light(name, True),
            "extinguish": lambda name: self._light(name, False),
            "read": self._read,
        }

    def unusable(self, command: ParsedCommand) -> Correction | None:
        """Why a command can't even be tried: a noun is missing, or names nothing here."""
        state, verb = self._state, command.verb
        if not command.noun:
            if verb not in ON_THINGS and command in self._book.spelling:
                return None
            return Correction(kind="unknown", message=f"{verb.capitalize()} what? Name a thing.")
        # The first noun of a verb such as "say" is a word, which need not be here.
        things = command.nouns[1:] if verb in WORDED else command.nouns
        for noun in things:
            if state.at_hand(noun):
                continue
            if not describe.mention(state, noun) or (verb == "drop" and noun == command.noun):
                return self.missing(verb, noun)
            if verb not in _LOOKS and self._book.names.exactly(noun.casefold(), self._is_loose):
                message = f"The {clip(noun, 40)} is out of your reach. {self._in_view()}"
                return Correction(kind="no_item", message=message, subject=noun)
        return None

    def missing(self, verb: str, noun: str) -> Correction:
        """The correction for a noun that names nothing at hand."""
        state = self._state
        if noun == ALL:
            one_by_one = f"Name one thing to {verb}."
            message = f"There is nothing to {verb}." if verb in ("take", "drop") else one_by_one
        elif verb == "drop":
            there = listing(state.shown(PLAYER)) or "nothing"
            message = f"You have no {clip(noun, 40)}. You are carrying {there}."
        elif state.is_dark():
            message = describe.DARK
        else:
            message = f"There is no {clip(noun, 40)} here. {self._in_view()}"
        return Correction(kind="no_item", message=message, subject=noun)

    def _is_loose(self, name: str) -> bool:
        return name in self._state.spec.things and self._state.spec.item(name).portable

    def _in_view(self) -> str:
        return f"You can see {listing(describe.listed(self._state)) or 'nothing'}."

    def run(self, command: ParsedCommand) -> Result:
        """Carry out a command that `unusable` has passed."""
        state, (verb, noun, _, second) = self._state, command
        if not noun or verb in WORDED:
            return _refused(NOTHING, noun)
        if verb in _LOOKS or (verb == "read" and noun not in state.spec.things):
            return self._look(verb, noun)
        if verb.startswith("look "):
            return _refused(f"You find nothing {command.particle} {noun}.", noun)
        if person := next((name for name in (noun, second) if name in state.spec.characters), None):
            if verb == "give" and second == person:
                return _refused(f"{person} doesn't want that.", noun)
            return _refused(f"{person} won't have that. Try talk, or give.", person)
        if noun not in state.spec.things:
            return _refused(f"The {clip(noun, 40)} is only part of the scenery.", noun)
        if verb == "put":
            return self._put(command)
        if verb in self._handlers and not second:
            return self._handlers[verb](noun)
        if verb in ("open", "lock", "unlock") and state.spec.item(noun).needs:
            return _refused(f"{second} doesn't fit {noun}.", noun)
        return _refused("Nobody here wants that." if verb == "give" else NOTHING, noun)

    def _look(self, verb: str, noun: str) -> Result:
        state = self._state
        if verb == "search" and not state.spec.item(noun).holds:
            return _refused("You find nothing of interest.", noun)
        if not state.at_hand(noun):
            return f"{describe.mention(state, noun)} You notice nothing more."
        return describe.thing(state, noun)

    def _hands_full(self, item: str) -> Correction | None:
        if not self._state.hands_full():
            return None
        limit = self._state.spec.carry_limit
        message = f"Your hands are full: you can carry {limit}. Drop something."
        return Correction(kind="hands_full", message=message, subject=item)

    def _take(self, item: str) -> Result:
        state = self._state
        if state.holds_directly(item):
            return _refused(f"You already have {item}.", item)
        if not state.spec.item(item).portable:
            return _refused(f"{item} can't be taken.", item)
        if refusal := self._hands_full(item):
            return refusal
        self._updater.take(item)
        return f"Taken: {item}."

    def _cannot_let_go(self, item: str) -> Correction | None:
        state = self._state
        if not state.has(item) or not state.spec.item(item).portable:
            return self.missing("drop", item)
        # Letting go takes a thing off unasked, but never past a rule about taking it off.
        if state.get("worn", item) and self._book.bears_on(ParsedCommand("remove", item), state):
            return _refused(f"You would have to take {item} off first.", item)
        return None

    def _drop(self, item: str) -> Result:
        if refusal := self._cannot_let_go(item):
            return refusal
        self._updater.drop(item)
        return f"Dropped: {item}."

    def _put(self, command: ParsedCommand) -> Result:
        state, (_, item, preposition, holder) = self._state, command
        details = state.spec.item(holder)
        if not holder:
            return Correction(kind="unknown", message=f"Where do you want to put {item}?")
        if not details.holds:
            return _refused(NOTHING, item)
        if preposition != details.preposition:
            return _refused(
                f"Things go {details.preposition} {holder}, not {preposition} it.", item
            )
        if refusal := self._cannot_let_go(item):
            return refusal
        if state.encloses(item, holder):
            return _refused(f"{item} can't go {preposition} itself.", item)
        if state.is_closed(holder):
            return _refused(f"{holder} is closed.", holder)
        if state.get("place", item) == ("thing", holder):
            return _refused(f"{item} is already there.", item)
        self._updater.move(item, ("thing", holder))
        return f"You put {item} {preposition} {holder}."

    def _open(self, name: str) -> Result:
        state, item = self._state, self._state.spec.item(name)
        if not state.is_closed(name):
            return _refused(
                f"{name} is already open." if item.opens else f"{name} doesn't open.", name
            )
        if state.get("locked", name) and (refusal := lock_refusal(state, name, item.needs)):
            return refusal
        self._updater.open(name)
        inside = describe.contents(state, name) if item.holds else ""
        return f"You open {name}. {inside}".strip()

    def _close(self, name: str) -> Result:
        if not self._state.spec.item(name).opens:
            return _refused(f"{name} doesn't close.", name)
        if self._state.is_closed(name):
            return _refused(f"{name} is already closed.", name)
        self._updater.switch("open", name, False)
        return f"You close {name}."

    def _turn_key(self, name: str, locking: bool) -> Result:
        state, needs = self._state, self._state.spec.item(name).needs
        if bool(state.get("locked", name)) == locking:
            return _refused(
                f"{name} is already locked." if locking else f"{name} isn't locked.", name
            )
        if refusal := lock_refusal(state, name, needs):
            return _refused(f"You have nothing that locks {name}.", name) if locking else refusal
        if locking and not state.is_closed(name):
            return _refused(f"You would have to close {name} first.", name)
        self._updater.lock(name, locking)
        return f"You {'lock' if locking else 'unlock'} {name} with {listing(needs)}."

    def _wear(self, item: str) -> Result:
        state = self._state
        if not state.spec.item(item).wears:
            return _refused(f"{item} can't be worn.", item)
        if state.get("worn", item):
            return _refused(f"You are already wearing {item}.", item)
        if not state.holds_directly(item):
            return _refused(f"You would have to take {item} first.", item)
        self._updater.switch("worn", item, True)
        return f"You put on {item}."

    def _remove(self, item: str) -> Result:
        if not self._state.get("worn", item):
            wearable = self._state.spec.item(item).wears
            return _refused(f"You aren't wearing {item}." if wearable else NOTHING, item)
        if refusal := self._hands_full(item):
            return refusal
        self._updater.switch("worn", item, False)
        return f"You take off {item}."

    def _light(self, item: str, lit: bool) -> Result:
        if self._state.spec.item(item).lit is None:
            return _refused(NOTHING, item)
        if bool(self._state.get("lit", item)) == lit:
            return _refused(f"{item} is already {'lit' if lit else 'out'}.", item)
        self._updater.switch("lit", item, lit)
        return f"You light {item}." if lit else f"You put out {item}."

    def _read(self, name: str) -> Result:
        state = self._state
        if state.is_dark():
            return _refused(describe.DARK, name)
        text = state.wording(state.spec.item(name).text)
        return text or _refused(f"There is nothing written on {name}.", name)
