"""Telling success from failure, and failure from words that the parser doesn't know."""

import re
from functools import lru_cache

from engine.game import Correction, Fault

_KINDS: dict[Fault, str] = {
    "unknown": r"more specific|more explicit|can't use the word|not in (?:the|my) vocab"
    r"|n't (?:a verb|understand|know (?:the word|how|what|that)|recogni[sz]e|a word"
    r"|in your vocab|find a (?:noun|verb))"
    r"|not a verb|only understood|not (?:understand|know what|know word)|didn't understand"
    r"|no verb|beg your pardon|sentence isn't|used the word|what do you want to|whom do you want"
    r"|which do you mean|which \w+ do you mean|multiple (?:direct )?objects|seem to want to talk"
    r"|rhetorical|missing (?:noun|verb)|noun missing",
    "no_item": r"not make sense|not clear what you|n't anything (?:here|to)|nothing here"
    r"|(?:n't|not) see (?:any(?!thing (?:sp|un|ex|in))|that|it|the|what)|what are you referring"
    r"|there is no .{1,40} here|(?:not|n't) (?:something you need|need to refer|important|here\b)"
    r"|nothing (?:\w+ ){0,2}to (?:take|pick)|none at all available|n't anything to take"
    r"|from start to finish|can't see \w+ here|^what \w+\?$|^\w+\? what \w+\?"
    r"|need to use the word|not any here|(?:just|only|merely) scenery",
    "hands_full": r"carrying too m|hands are full|load is too heavy|holding too m|can't carry any"
    r"|arms are full|too much (?:weight|to carry|already)",
    "locked": r"\blocked\b|lack a key|need (?:a|the) key|unlock .{1,40} first",
    "refused": r"\bcan't\b|\bcannot\b|\bwon't\b|nothing (?:obvious )?happens|fixed in place"
    r"|hardly port"
    r"|not something|isn't something|already|no effect|doesn't (?:seem|work|open|fit|budge)"
    r"|n't (?:holding|have|think|suppose)|nothing (?:special|of interest|unusual)"
    r"|n't see anything|impossible|(?:not|n't) (?:portable|possible|open)"
    r"|out of reach|not see anything"
    r"|you must|you(?:'ll)? (?:need|have) to|violence isn't|achieve nothing|no reply|unable to"
    r"|too heavy|securely|anchored|what a concept|can't be serious|nailed|valiant attempt"
    r"|you aren't|hit your head|don't be|^what an? |^why \w+|use compass|bloody likely"
    r"|interesting idea|too late for|nothing but dust|find nothing|only do that|n't available",
}
_PATTERNS = {kind: re.compile(pattern) for kind, pattern in _KINDS.items()}
_NO_WAY = re.compile(
    r"can(?:'t|not) go (?:that|in that|\w+ from)|no (?:exit|way to go)|can only go"
)
_SUCCESS = re.compile(r"\b(?:taken|removed|dropped|you (?:take|pick up|now have)|you open)\b")
_CHANGE = re.compile(
    r"\b(?:open(?:s|ed|ing)?|unlock\w*|click\w*|slides?|swings?|reveal\w*|moves|falls?|breaks?|now"
    r"|appears?|rumbl\w+|shatters?|dies|dead|flees|rises|lowers|starts?|begins?|comes|hums?"
    r"|you (?:switch|turn|put|insert|tie|light|press|push|pull|wear|give))\b"
)
_DENIAL = re.compile(r"n't\b|\b(?:no|not|nothing|why|cannot|but)\b")


@lru_cache(maxsize=256)
def reply_to(text: str) -> str:
    """The answer to the command. Later paragraphs are the world going on."""
    lines = [line for line in map(str.strip, text.split("\n")) if line] or [""]
    return next(
        (x for x in lines if not re.match(r"\(.*\)$|\[(?:taking|The \w+ ?\w*\]$)", x)), lines[0]
    )[:400]


def _contracted(reply: str) -> str:
    plain = reply.lower().replace("cannot", "can't")
    return re.sub(r"\b(do|does|did|could|would|is) not\b", r"\1n't", plain)


@lru_cache(maxsize=1024)
def fault_in(reply: str) -> Fault | None:
    lower = _contracted(reply[:240])
    return next((kind for kind, pattern in _PATTERNS.items() if pattern.search(lower)), None)


@lru_cache(maxsize=256)
def is_no_way(text: str) -> bool:
    return bool(_NO_WAY.search(_contracted(reply_to(text))))


def judge(command: str, text: str) -> Correction | None:
    """For a command that didn't move the player."""
    reply = reply_to(text)[:240]
    kind = fault_in(reply)
    if command.startswith("go "):
        no_way = is_no_way(text) or kind in ("unknown", "no_item")
        return Correction(kind="no_exit" if no_way else "blocked", message=reply)
    looking = command.startswith(("examine", "read", "look", "inventory", "talk", "ask"))
    if kind is None or (looking and len(reply) > 90 and kind not in ("unknown", "no_item")):
        return None
    if _SUCCESS.search((text if command == "take all" else reply).lower()) and kind != "unknown":
        return None
    if len(reply) > 130 and not fault_in(reply[:130]) and kind != "locked":
        return None
    return Correction(kind=kind, message=reply, subject=command.partition(" ")[2])


def tells_of_change(text: str) -> bool:
    reply = reply_to(text).lower()
    return bool(_CHANGE.search(reply)) and not _DENIAL.search(reply[:50])


def unknown_words(command: str, complaint: str) -> list[str]:
    if "not a verb" in complaint:
        return command.split()[:1]
    if "used the word" in complaint:
        return []
    return re.findall(r"""the word ["']([\w-]+)""", complaint.lower())
