"""Telling success from failure, and failure from words that the parser doesn't know."""

import re

from engine.game import Correction, Fault

_KINDS: dict[Fault, str] = {
    "unknown": r"more specific|can't use the word"
    r"|n't (?:a verb|understand|know (?:the word|how|what|that)|recogni[sz]e|a word"
    r"|in your vocab)"
    r"|not a verb|only understood|not (?:understand|know what|know word)|didn't understand"
    r"|no verb|beg your pardon|sentence isn't|used the word|what do you want to|whom do you want"
    r"|which do you mean|which \w+ do you mean|multiple (?:direct )?objects|seem to want to talk",
    "no_item": r"not make sense|not clear what you|n't anything (?:here|to)|nothing here"
    r"|can't see (?:any|that|it|the)|n't see (?:any|that|the)|not see (?:that|any)"
    r"|there is no .{1,40} here|(?:not|n't) (?:something you need|need to refer|important|here\b)"
    r"|nothing (?:here )?to (?:take|pick)|none at all available|n't anything to take",
    "hands_full": r"carrying too m|hands are full|load is too heavy|holding too m|can't carry any",
    "locked": r"\blocked\b",
    "refused": r"\bcan't\b|\bcannot\b|\bwon't\b|nothing (?:obvious )?happens|fixed in place"
    r"|hardly port"
    r"|not something|isn't something|already|no effect|doesn't (?:seem|work|open|fit|budge)"
    r"|n't (?:holding|have|think)|nothing (?:special|of interest|unusual)|not (?:portable|possible)"
    r"|you must|you(?:'ll)? (?:need|have) to|violence isn't|achieve nothing|no reply|unable to"
    r"|too heavy|securely|anchored|what a concept|can't be serious|nailed|valiant attempt"
    r"|interesting idea",
}
_PATTERNS = {kind: re.compile(pattern) for kind, pattern in _KINDS.items()}
_OBSTACLE = re.compile(
    r"closed|locked|door|gate|block|in the way|first|get (?:up|out|off)|stand|until|without"
    r"|stops|dark"
)
SUCCESS = re.compile(r"\b(?:taken|removed|dropped|you (?:take|pick up|now have)|opened|you open)\b")


def judge(command: str, text: str) -> Correction | None:
    """For a command that didn't move the player. Later paragraphs are the world going on."""
    first = next((x for x in text.split("\n") if x.strip() and not x.startswith("(")), "")[:240]
    lower = first.lower()
    if command.startswith("go "):
        return Correction(kind="blocked" if _OBSTACLE.search(lower) else "no_exit", message=first)
    if not SUCCESS.search(text.lower()):
        looking = (
            command.startswith(("examine", "read", "look", "inventory", "talk")) and len(text) > 90
        )
        for kind, pattern in _PATTERNS.items():
            if pattern.search(lower) and not (looking and kind != "unknown"):
                return Correction(kind=kind, message=first, subject=command.partition(" ")[2])
    return None


def unknown_words(command: str, complaint: str) -> list[str]:
    if "not a verb" in complaint:
        return command.split()[:1]
    return re.findall(r'the word "(\w+)', complaint.lower())
