"""Do what the moment demands: answer a question or a menu, stand up, see where one is."""

import re
from collections.abc import Iterator

from agent.memory import Attempt, Memory, Place
from agent.perception.command import INVENTORY, LOOK, Command, parse
from agent.perception.english import head, kinds, reply_to
from agent.perception.mentions import choices_in
from agent.priors import PHRASES, weights
from agent.skills.base import URGENT, Bidder, Offer

_WEIGHTS, _DEMANDS = weights("responding"), PHRASES["demands"]
_VERBOSE = Command("verbose")
_MENU = re.compile(r"^ *[\[(]?([1-9])[\]).:] +(\S.*)", re.MULTILINE)
_NEED = re.compile(r"\b(?:you|i)\b[^.]{0,30} (thirst|hungr)")


def respond(memory: Memory) -> Bidder:
    """Offer replies to what the latest turn asked for or complained of, in the present place."""
    text, recent = memory.latest.text.lower(), list(memory.recent)

    def bid(place: Place) -> Iterator[Offer]:
        if place is not memory.here:
            return
        yield from _answers(memory, text[-160:], [attempt.command for attempt in recent[-3:]])
        if leaving := _DEMANDS["menu"].search(text[:400]):
            yield Offer(Command(leaving[1]), URGENT * 4, "The game is showing a menu", again=True)
        if not (recent and recent[-1].command.verb in ("read", "examine")):
            yield from _menu(text[-900:], place)
        if _is_ignored(recent[-4:]):
            for word in ("wait", "yes", "no", "1", "stand"):
                yield Offer(
                    Command(word), _WEIGHTS["ignored"], "The game gives one answer to everything"
                )
        if recent and recent[-1].refusal:
            yield from _mend(recent[-1], place)
        for feeling in _NEED.findall(text[-200:]):
            verb, kind = ("drink", "drink") if feeling == "thirst" else ("eat", "food")
            known = [
                head(name) for name in (*memory.inventory, *place.things) if kind in kinds(name)
            ]
            if not known and verb == "drink":
                known = ["water"]
            for word in known:
                yield Offer(
                    Command(verb, word), _WEIGHTS["need"], f"The game says that I must {verb}"
                )
        if not place.known and not place.dark:
            yield Offer(LOOK, _WEIGHTS["lost"], "I don't know where I am")
        ambiguous = memory.namesakes[place.name] > 1 and not place.all_exits_known
        if ambiguous and _VERBOSE not in memory.handled:
            yield Offer(
                _VERBOSE, _WEIGHTS["verbose"], "Only their descriptions tell such places apart"
            )
        if not place.reported:
            yield from _check_inventory(memory)

    return bid


def _check_inventory(memory: Memory) -> Iterator[Offer]:
    """Offer `inventory` once in each life, and again when what is carried is in doubt."""
    listed = memory.handled.get(INVENTORY)
    if listed is None:
        worth = _WEIGHTS["inventory" if memory.lives.born_at <= 1 else "inventory again"]
        yield Offer(INVENTORY, worth, "I don't know what I carry", again=True)
        return
    since = [attempt for attempt in memory.recent if attempt.step > listed.step]
    if any(_muddles(attempt, memory) for attempt in since):
        yield Offer(INVENTORY, _WEIGHTS["muddled"], "What I carry may have changed", again=True)


def _answers(memory: Memory, end: str, lately: list[Command]) -> Iterator[Offer]:
    """Offer yes or no to a question at the `end` of the text, or any command to a pause."""
    if _DEMANDS["question"].search(end) and not _DEMANDS["rhetorical"].search(end):
        words = ("no", "yes") if _DEMANDS["unwanted"].search(end) else ("yes", "no")
        insists = bool(_DEMANDS["insistent"].search(end))
        untried = [word for word in words if Command(word) not in lately]
        if untried:
            word = untried[0]
            declining = word == "no" and words[0] == "no"
            if insists or declining or not lately:
                worth = URGENT
            else:
                worth = _WEIGHTS["question"] * memory.statistics.luck(word, 1)
            yield Offer(Command(word), worth, "The game asked a question", again=insists)
    if _DEMANDS["pause"].search(end) and lately != [LOOK] * 3:
        yield Offer(LOOK, URGENT, "The game is waiting for a key", again=True)


def _is_ignored(attempts: list[Attempt]) -> bool:
    """Whether three or more different verbs have all drawn the same answer."""
    if (
        len({attempt.text for attempt in attempts}) != 1
        or len({attempt.command.stem for attempt in attempts}) < 3
    ):
        return False
    return all(
        not attempt.refusal or attempt.failed_with("blocked", "refused") for attempt in attempts
    )


def _muddles(attempt: Attempt, memory: Memory) -> bool:
    """Whether an attempt puts the believed inventory in doubt."""
    verb = attempt.command.stem
    if attempt.failed_with("no_item"):
        return attempt.command.noun in map(head, memory.inventory)
    if attempt.effect == "scored" and verb in ("search", "look", "move"):
        return True  # A find is often pocketed without a word.
    return verb not in ("take", "read") and bool(PHRASES["replies"]["gift"].search(attempt.text))


def _menu(text: str, place: Place) -> Iterator[Offer]:
    """Offer each number of a numbered menu."""
    choices = _MENU.findall(text)
    if len(choices) < 2:
        return
    for number, choice in choices:
        tries = earlier.count if (earlier := place.tried.get(Command(number))) else 0
        if tries < 3 and not _DEMANDS["unwanted"].search(choice):
            yield Offer(
                Command(number), _WEIGHTS["menu"] / (1 + tries), "The game offers a menu", True
            )


def _mend(last: Attempt, place: Place) -> Iterator[Offer]:
    """Put right what the last refusal complained of."""
    command, seat = last.command, _seat(place)
    held_back = command.way and seat and seat.command.noun in last.text
    if options := choices_in(last.text):
        words = command.words
        vague = next((word for word in words[1:] if word in map(head, options)), words[-1])
        if len(words) >= 4 and command.preposition != "with":
            return
        for option in options[:3]:
            if option not in str(command):
                exact = parse(str(command).replace(vague, option, 1))
                earlier = place.tried.get(exact)
                again = earlier is not None and earlier.effect == "gained"
                yield Offer(exact, _WEIGHTS["which"], "I must say which one", again)
    elif command.thing and not place.reported and _DEMANDS["unheld"].search(last.text[:90].lower()):
        named = (
            name
            for name in (command.second, command.thing)
            if name and head(name) in last.text.lower()
        )
        take = Command("take", next(named, command.thing))
        if command.verb not in ("take", "drop") and last.count == 1:
            yield Offer(take, _WEIGHTS["take first"], f'"{command}" needs it in hand', again=True)
    elif held_back or _DEMANDS["seated"].search(reply_to(last.text)[:140].lower()):
        for rank, verb in enumerate(("stand", "exit", "get up")):
            earlier = place.tried.get(Command(verb))
            if not earlier or (not earlier.refusal and seat and earlier.step < seat.step):
                yield Offer(Command(verb), URGENT * 2 / 2**rank, "I must get up first", again=True)


def _seat(place: Place) -> Attempt | None:
    """The last time that the player got into or onto something here."""
    sittings = [
        attempt
        for attempt in place.attempts()
        if attempt.command.stem in ("enter", "sit", "sleep")
        and not attempt.refusal
        and attempt.effect != "moved"
        and _DEMANDS["sat"].search(attempt.text.lower())
    ]
    return max(sittings, key=lambda attempt: attempt.step, default=None)
