"""What the built-in verbs do to things. Each gives the text to show, or a correction."""

import re
from collections.abc import Callable

from engine.adventure.language.command import ALL, ParsedCommand
from engine.adventure.language.grammar import WORDED
from engine.adventure.language.lexicon import EVERYWHERE, ON_THINGS, SELF
from engine.adventure.language.names import bare, stems
from engine.adventure.loading.spec import WorldSpec
from engine.adventure.play import describe, ordinary
from engine.adventure.play.messages import refusal, say, sentences, the
from engine.adventure.play.results import Result
from engine.adventure.play.rules import Rulebook
from engine.adventure.play.state import State
from engine.adventure.play.updater import Updater
from engine.adventure.play.ways import lock_refusal
from engine.game import Correction
from engine.words import clip

LOOKS = ("examine", "look in", "search")
_MORE_THAN_A_NAME = re.compile(
    r"(?<!of) (?:the|and|all|if|not|but|is|i|you|it|that|before|after)\b"
)
_BESIDE = re.compile(r"(?:by|beside|near|next to|to|towards?|at|on|in|of|across|around|from) ")
_QUOTES_WRITING = re.compile(r'["“]|\w: |\b(?:says?|reads?|written|marked|[A-Z]{3,})\b')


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


def absence(state: State, book: Rulebook, command: ParsedCommand) -> Correction | None:
    """Why a command can't be tried, if one of its nouns names nothing at hand."""
    verb = command.verb
    # The first noun of a verb such as "say" is a word, which need not be here.
    for noun in command.nouns[1:] if verb in WORDED else command.nouns:
        if state.at_hand(noun) or (verb != "drop" and _is_anywhere(noun, book)):
            continue
        if (beside := _BESIDE.match(noun)) and noun not in book.names:
            place = bare(noun[beside.end() :])
            if book.names.matching(place, state.at_hand) or describe.mention(state, place):
                continue
            return missing(state, verb, place)
        if not describe.mention(state, noun) or (verb == "drop" and noun == command.noun):
            return missing(state, verb if noun == command.noun else "use", noun)
        items = book.names.exactly(noun.casefold(), state.spec.things.__contains__)
        if verb not in LOOKS and any(state.spec.item(name).portable for name in items):
            if verb in ("give", "show", "put", "wear") and noun == command.noun:
                return missing(state, "drop", noun)
            deed = verb if noun == command.noun else "use"
            return refusal(state, "not_at_hand", noun, kind="no_item", verb=deed)
    return None


def _is_anywhere(noun: str, book: Rulebook) -> bool:
    """Whether a noun is the player, or something such as the floor that needs no describing."""
    return noun not in book.spec.things and (noun in SELF or " ".join(stems(noun)) in EVERYWHERE)


def missing(state: State, verb: str, noun: str) -> Correction:
    """The correction for a noun that names nothing at hand."""
    words = clip(noun, 40)
    if noun == ALL:
        message = say(state, "nothing_to" if verb in ("take", "drop") else "one_thing", verb=verb)
    elif _MORE_THAN_A_NAME.search(noun) and noun not in state.spec.things:
        message = say(state, "unclear", words=words)
    elif verb == "drop":
        message = sentences(say(state, "not_held", words=words), describe.inventory(state))
    elif state.is_dark():
        message = say(state, "dark")
    else:
        message = sentences(say(state, "not_here", words=words), describe.in_view(state))
    return Correction(kind="no_item", message=message, subject=noun)


def no_effect(state: State, command: ParsedCommand) -> Correction:
    """The reply to a command that neither a rule nor a built-in verb has any use for."""
    if reply := ordinary.reply(state, command):
        return reply
    for name in command.nouns:
        if name in state.spec.characters:
            return refusal(state, "person_refuses", name)
    return refusal(state, "nothing_happens", command.noun)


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
        verb = command.verb
        if command.noun:
            return absence(self._state, self._book, command)
        if verb not in ON_THINGS and command in self._book.spelling:
            return None
        return refusal(self._state, "what", kind="unknown", verb=verb)

    def run(self, command: ParsedCommand) -> Result:
        """Carry out a command that `unusable` has passed."""
        state, (verb, noun, _, second) = self._state, command
        if verb in WORDED:
            return self._refuse("nothing_happens", noun)
        if not noun:
            return no_effect(state, command)
        if verb in LOOKS or (verb == "read" and noun not in state.spec.things):
            return self._look(verb, noun)
        if verb.startswith("look "):
            return self._refuse("nothing_there", noun, preposition=command.particle)
        if not has_effect(command, state.spec) and (item := self._book.to_hold(command, state)):
            return self._refuse("take_first", item)
        if verb in ("give", "show"):
            return self._offer(noun, second)
        if noun in state.spec.characters or second in state.spec.characters:
            return no_effect(state, command)
        if noun not in state.spec.things:
            if verb != "take":
                return no_effect(state, command)
            return self._refuse("fixed" if self._book.has_use_for(noun) else "scenery", noun)
        if verb == "put":
            return self._put(command)
        if verb in self._handlers and not second:
            return self._handlers[verb](noun)
        if verb in ("open", "lock", "unlock") and state.spec.item(noun).needs:
            message = say(state, "wrong_key", second, other=the(state, noun))
            return Correction(kind="refused", message=message, subject=noun)
        return no_effect(state, command)

    def _refuse(self, key: str, thing: str, **values: str) -> Correction:
        message = say(self._state, key, thing, **values)
        return Correction(kind="refused", message=message, subject=thing)

    def _offer(self, item: str, receiver: str) -> Correction:
        state, people = self._state, self._state.people()
        receiver = people[0] if len(people) == 1 and not receiver else receiver
        message = say(state, "not_wanted" if receiver in people else "no_taker", receiver)
        return Correction(kind="refused", message=message, subject=item)

    def _look(self, verb: str, noun: str) -> Result:
        state = self._state
        if verb == "search" and not state.spec.item(noun).holds:
            return self._refuse("nothing_found", noun)
        if state.at_hand(noun):
            return describe.thing(state, noun)
        if noun in SELF:
            return "\n".join([say(state, "self"), describe.inventory(state)])
        if mention := describe.mention(state, noun):
            return sentences(mention, say(state, "nothing_more"))
        return say(state, "dark" if state.is_dark() else "nothing_special", noun)

    def _hands_full(self, item: str) -> Correction | None:
        state = self._state
        if not state.hands_full():
            return None
        message = say(state, "hands_full", number=state.spec.carry_limit or 0)
        return Correction(kind="hands_full", message=message, subject=item)

    def _take(self, item: str) -> Result:
        state = self._state
        if state.holds_directly(item):
            return self._refuse("already_held", item)
        if not state.spec.item(item).portable:
            return self._refuse("fixed", item)
        if full := self._hands_full(item):
            return full
        self._updater.take(item)
        return say(state, "taken", item)

    def _cannot_let_go(self, item: str) -> Correction | None:
        state = self._state
        if not state.has(item) or not state.spec.item(item).portable:
            return missing(state, "drop", item)
        # Letting go takes a thing off unasked, but never past a rule about taking it off.
        if state.get("worn", item) and self._book.bears_on(ParsedCommand("remove", item), state):
            return self._refuse("take_off_first", item)
        return None

    def _drop(self, item: str) -> Result:
        if kept := self._cannot_let_go(item):
            return kept
        self._updater.drop(item)
        return say(self._state, "dropped", item)

    def _put(self, command: ParsedCommand) -> Result:
        state, (_, item, preposition, holder) = self._state, command
        details = state.spec.item(holder)
        if not holder:
            return refusal(state, "what_else", item, kind="unknown", verb="put", preposition="in")
        if not details.holds:
            return self._refuse("put_nowhere", item)
        if preposition != details.preposition:
            return self._refuse("put_elsewhere", holder, preposition=details.preposition)
        if kept := self._cannot_let_go(item):
            return kept
        if state.encloses(item, holder):
            return self._refuse("put_in_itself", item, preposition=preposition)
        if state.is_closed(holder):
            return self._refuse("shut", holder)
        if state.get("place", item) == ("thing", holder):
            return self._refuse("put_already", item)
        self._updater.move(item, ("thing", holder))
        return say(state, "put", item, preposition=preposition, other=the(state, holder))

    def _open(self, name: str) -> Result:
        state, item = self._state, self._state.spec.item(name)
        if not state.is_closed(name):
            return self._refuse("already_open" if item.opens else "cannot_open", name)
        if state.get("locked", name) and (lock := lock_refusal(state, name, item.needs)):
            return lock
        self._updater.open(name)
        inside = describe.contents(state, name) if item.holds else ""
        return sentences(say(state, "opened", name), inside)

    def _close(self, name: str) -> Result:
        if not self._state.spec.item(name).opens:
            return self._refuse("cannot_close", name)
        if self._state.is_closed(name):
            return self._refuse("already_closed", name)
        self._updater.switch("open", name, False)
        return say(self._state, "closed", name)

    def _turn_key(self, name: str, locking: bool) -> Result:
        state, needs = self._state, self._state.spec.item(name).needs
        if bool(state.get("locked", name)) == locking:
            return self._refuse("already_locked" if locking else "not_locked", name)
        if lock := lock_refusal(state, name, needs):
            return self._refuse("cannot_lock", name) if locking else lock
        if locking and not state.is_closed(name):
            return self._refuse("close_first", name)
        self._updater.lock(name, locking)
        verb = "lock" if locking else "unlock"
        return say(state, "key_turned", name, verb=verb, keys=the(state, *needs))

    def _wear(self, item: str) -> Result:
        state = self._state
        if not state.spec.item(item).wears:
            return self._refuse("cannot_wear", item)
        if state.get("worn", item):
            return self._refuse("already_worn", item)
        if not state.holds_directly(item):
            return self._refuse("take_first", item)
        self._updater.switch("worn", item, True)
        return say(state, "worn", item)

    def _remove(self, item: str) -> Result:
        if not self._state.get("worn", item):
            wearable = self._state.spec.item(item).wears
            return self._refuse("not_worn" if wearable else "nothing_happens", item)
        if full := self._hands_full(item):
            return full
        self._updater.switch("worn", item, False)
        return say(self._state, "taken_off", item)

    def _light(self, item: str, lit: bool) -> Result:
        if self._state.spec.item(item).lit is None:
            return self._refuse("nothing_happens", item)
        if bool(self._state.get("lit", item)) == lit:
            return self._refuse("already_lit" if lit else "already_out", item)
        self._updater.switch("lit", item, lit)
        return say(self._state, "lit" if lit else "put_out", item)

    def _read(self, name: str) -> Result:
        """Show a thing's text, or a description that quotes what is written on it."""
        state, item = self._state, self._state.spec.item(name)
        if state.is_dark():
            return self._refuse("dark", name)
        if text := state.wording(item.text):
            return text
        looks = state.wording(item.description)
        return looks if _QUOTES_WRITING.search(looks) else self._refuse("nothing_written", name)
