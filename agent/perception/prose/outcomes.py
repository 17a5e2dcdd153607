"""Telling success from failure, and failure from words that the parser doesn't know."""

import re
from functools import lru_cache
from typing import cast

from agent.perception.command import TAKE_ALL, Command
from agent.perception.english import reply_to
from agent.priors import PHRASES, VERBS
from engine.game import Correction, Fault

_FAULTS = cast("dict[Fault, re.Pattern[str]]", PHRASES["faults"])
_REPLIES = PHRASES["replies"]


def _contracted(reply: str) -> str:
    plain = reply.lower().replace("cannot", "can't")
    return re.sub(r"\b(do|does|did|could|would|is) not\b", r"\1n't", plain)


@lru_cache(maxsize=1024)
def fault_in(reply: str) -> Fault | None:
    """The kind of refusal that a reply is, by the stock phrases in it, or None."""
    lower = _contracted(reply[:240])
    return next((kind for kind, pattern in _FAULTS.items() if pattern.search(lower)), None)


@lru_cache(maxsize=256)
def is_no_way(text: str) -> bool:
    return bool(_REPLIES["no_way"].search(_contracted(reply_to(text))))


def judge(command: Command, text: str) -> Correction | None:
    """Return the refusal in the answer to a command that didn't move the player, if any."""
    reply = reply_to(text)[:240]
    kind = fault_in(reply)
    if command.way:
        no_way = is_no_way(text) or kind in ("unknown", "no_item")
        return Correction(kind="no_exit" if no_way else "blocked", message=reply)
    if command.verb in VERBS["striking"] and kind == "refused" and "\n" in text.strip():
        return None  # A foe who answers a blow may well be said to be unable to do something.
    if command.stem in VERBS["entering"] and _REPLIES["closed"].search(reply.lower()):
        return Correction(kind="blocked", message=reply)
    answer = text if command == TAKE_ALL else reply
    looking = command.stem in VERBS["informing"] | {"look", "inventory"}
    if kind is None or (looking and len(reply) > 90 and kind not in ("unknown", "no_item")):
        return None
    if _REPLIES["success"].search(answer.lower()) and kind != "unknown":
        return None
    if len(reply) > 130 and not fault_in(reply[:130]) and kind != "locked":
        return None
    return Correction(kind=kind, message=reply, subject=command.thing)


def tells_of_change(text: str) -> bool:
    reply = reply_to(text).lower()
    return bool(_REPLIES["change"].search(reply)) and not _REPLIES["denial"].search(reply[:50])


def unknown_words(command: Command, refusal: Correction | None) -> tuple[str, ...]:
    """The words that a refusal says the parser lacks."""
    if not refusal or refusal.kind not in ("unknown", "no_item") or "used the" in refusal.message:
        return ()
    if "not a verb" in refusal.message:
        return (command.stem,)
    return tuple(re.findall(r"""the word ["']([\w-]+)""", refusal.message.lower()))
