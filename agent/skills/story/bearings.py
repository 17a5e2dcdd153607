"""Get going: answer a question or a menu, stand up, and see where one is and what one has."""

import re
from collections.abc import Iterator

from agent.memory import Attempt, Memory, Place
from agent.prose.english import head, kinds
from agent.prose.mentions import choices_in
from agent.prose.outcomes import reply_to
from agent.prose.titles import NOWHERE
from agent.skills.base import URGENT, Bidder, Offer

_QUESTION = re.compile(
    r"yes or n|y/n|yes/no|\(y is|\b(?:would|do|are|will|can) you[^.?!]*\?\W*$", re.IGNORECASE
)
_UNWANTED = re.compile(r"instructions|restore|quit|restart|hint|help|tutorial", re.IGNORECASE)
_SEATED = re.compile(
    r"(?:get|climb|getting) (?:up|out|off|down)(?! there)|stand(?:ing)? up|\blying"
    r"|out of (?:the |your )?bed"
    r"|got out|sitting|seated|on your feet|(?:leave|in) the (?:bed|chair)\b",
    re.IGNORECASE,
)
_MENU = re.compile(r"^ *[\[(]?([1-9])[\]).:] +(\S.*)", re.MULTILINE)
_GIFT = re.compile(r"(?:gives|hands|tosses) (?:it to )?you\b|(?:pick|take|pocket) (?:it|them)\b")
_PAUSE = re.compile(r"(?:press|hit) (?:any key|a key|space|enter|return)[^\n]*\W*$", re.IGNORECASE)


def get_going(memory: Memory) -> Bidder:
    text = memory.latest.text
    recent = list(memory.recent)
    lately = [attempt.command for attempt in recent[-3:]]

    def bid(place: Place) -> Iterator[Offer]:
        if place is not memory.here:
            return
        end = text[-160:]
        if _QUESTION.search(end) and not re.search(
            "want to|you mean|expect|think|mad|crazy|refer", end
        ):
            answers = ("no", "yes") if _UNWANTED.search(end) else ("yes", "no")
            insists = re.search("yes or n|y/n", end, re.IGNORECASE)
            for answer in [x for x in answers if x not in lately][:1]:
                worth = URGENT if insists or not recent else 0.8 * memory.lore.luck(answer, 1)
                yield Offer(answer, worth, "The game asked a question", again=bool(insists))
        yield from _menu(memory, place)
        if _is_ignored(recent[-4:]):
            for command in ("wait", "yes", "no", "1", "stand"):
                yield Offer(command, 1.0, "The game gives one answer to everything")
        if _PAUSE.search(end) and "look" not in lately:
            yield Offer("look", URGENT, "The game is waiting for a key", again=True)
        if recent and recent[-1].refusal:
            yield from _mend(recent[-1], place)
        yield from _bodily_needs(memory)
        if place.name == NOWHERE:
            yield Offer("look", 3, "I don't know where I am")
        listed = memory.handled.get("inventory")
        if listed is None:
            first_life = memory.lore.born_at <= 1
            yield Offer("inventory", 1.5 if first_life else 0.7, "I don't know what I carry", True)
        elif any(_muddles(x, memory) for x in recent if x.step > listed.step):
            yield Offer("inventory", 0.6, "What I carry may have changed", again=True)

    return bid


def _is_ignored(attempts: list[Attempt]) -> bool:
    verbs = {x.command.split()[0] for x in attempts if x.command}
    understood = all(not x.refusal or x.refusal.kind in ("blocked", "refused") for x in attempts)
    return len(verbs) > 2 and understood and len({x.text for x in attempts}) == 1


def _muddles(attempt: Attempt, memory: Memory) -> bool:
    if attempt.refusal and attempt.refusal.kind == "no_item":
        return head(attempt.command) in map(head, memory.inventory)
    if attempt.effect == "scored" and attempt.command.startswith(("search", "look", "move")):
        return True  # A find is often pocketed without a word.
    return not attempt.command.startswith(("take", "read")) and bool(_GIFT.search(attempt.text))


def _menu(memory: Memory, place: Place) -> Iterator[Offer]:
    choices = _MENU.findall(memory.latest.text[-900:])
    if len(choices) < 2 or (memory.recent and memory.recent[-1].command[:4] in ("read", "exam")):
        return
    for number, choice in choices:
        tries = place.tried[number].count if number in place.tried else 0
        if tries < 3 and not _UNWANTED.search(choice):
            yield Offer(number, 3 / (1 + tries), "The game offers a menu", again=True)


def _mend(last: Attempt, place: Place) -> Iterator[Offer]:
    """Put right what the last refusal complained of."""
    if options := choices_in(last.text):
        words = last.command.split()
        vague = next((x for x in words[1:] if x in map(head, options)), words[-1])
        for option in (
            options[:3] if last.command.count(" ") < 3 or " with " in last.command else ()
        ):
            if option not in last.command:
                yield Offer(last.command.replace(vague, option, 1), 2, "I must say which one")
    elif _SEATED.search(reply_to(last.text)[:140]) or _is_held_back(last, place):
        for worth, command in ((2, "stand"), (1, "exit"), (0.5, "get up")):
            earlier = place.tried.get(command)
            if not earlier or (not earlier.refusal and earlier.step < _sat_down_at(place)):
                yield Offer(command, URGENT * worth, "I must get up first", again=True)


def _sat_down_at(place: Place) -> int:
    sittings = (
        x for x in place.tried.values() if x.command.startswith(("enter ", "sit ", "sleep"))
    )
    return max((x.step for x in sittings if not x.refusal and x.effect != "moved"), default=0)


def _is_held_back(last: Attempt, place: Place) -> bool:
    """A walk was refused on account of the very thing that the player got into."""
    entered = (x for x in place.tried.values() if x.step == _sat_down_at(place))
    return last.command.startswith("go ") and any(head(x.command) in last.text for x in entered)


def _bodily_needs(memory: Memory) -> Iterator[Offer]:
    text = memory.latest.text[-200:]
    for feeling, verb, kind in (("thirst", "drink", "drink"), ("hungr", "eat", "food")):
        if re.search(rf"\b(?:You|I)\b[^.]{{0,30}} {feeling}", text):
            known = [x for x in (*memory.inventory, *memory.here.things) if kind in kinds(x)]
            for word in [head(x) for x in known] or ["water"] * (verb == "drink"):
                yield Offer(f"{verb} {word}", 1.2, f"The game says that I must {verb}")
