"""Get going: answer a question, stand up, and see where one is and what one has."""

import re
from collections.abc import Iterator

from agent.memory import Memory, Place
from agent.prose.reader import NOWHERE
from agent.skills.base import Bidder, Offer

_QUESTION = re.compile(r"yes or no|y/n|\(y is|(?:would|do|are) you[^.?!]*\?\W*$", re.IGNORECASE)
_UNWANTED = re.compile(r"instructions|restore|quit|restart|hint|help|tutorial", re.IGNORECASE)
_SEATED = re.compile(
    r"(?:get|climb) (?:up|out|off|down)|stand(?:ing)? up|out of (?:the )?bed|lying|sitting", re.I
)


def bearings(memory: Memory) -> Bidder:
    text = memory.latest.text
    last = memory.recent[-1] if memory.recent else None
    lately = [attempt.command for attempt in list(memory.recent)[-3:]]

    def bid(place: Place) -> Iterator[Offer]:
        if place is not memory.here:
            return
        if _QUESTION.search(text[-160:]) and not re.search("want to|you mean", text[-120:]):
            answers = ("no", "yes") if _UNWANTED.search(text[-160:]) else ("yes", "no")
            for answer in [x for x in answers if x not in lately][:1]:
                yield Offer(answer, 30, "The game asked a question")
        if (
            last
            and last.refusal
            and last.refusal.kind != "no_exit"
            and _SEATED.search(last.text[:120])
        ):
            for command in [x for x in ("stand", "exit") if x not in place.tried][:1]:
                yield Offer(command, 25, "I must get up first")
        if place.key == NOWHERE and "look" not in place.tried:
            yield Offer("look", 20, "I don't know where I am")
        if "inventory" not in memory.handled:
            yield Offer("inventory", 11, "I don't know what I carry")

    return bid
