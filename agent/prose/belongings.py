"""Keeping track of what the player carries, from what the game answers."""

import re

from agent.prose.english import head
from agent.prose.mentions import names_in_list, noun_phrase
from agent.prose.outcomes import fault_in, reply_to

_ANSWER = re.compile(r"^([^:\n]{2,60}): +(.*)$", re.MULTILINE)
_GOT = re.compile(
    r"\b(?:taken|removed|got|ok|okay|done"
    r"|(?:you|i) (?:\w+ly )?(?:take|pick|grab|pocket|get|scoop))\b",
    re.IGNORECASE,
)
_PARTING = ("drop", "give", "eat", "put", "throw", "insert", "feed")
_KEPT = re.compile(r"n't\b|\b(?:no|not|refuses?|futile|inedible|unimpressed|why)\b", re.IGNORECASE)


def answers(command: str, text: str) -> dict[str, str]:
    """What a take said about each thing, by name."""
    verb, _, noun = command.partition(" ")
    if verb != "take":
        return {}
    named = {x: reply for name, reply in _ANSWER.findall(text) if (x := noun_phrase(name))}
    if noun != "all":
        name = noun.partition(" from ")[0]
        in_full = re.match(rf"You (?:take|pick up) the ([\w -]*{re.escape(head(name))})\b", text)
        return named if len(named) > 1 else {in_full[1] if in_full else name: reply_to(text)}
    alone = re.match(r"\(([^)\n]+)\)\n", text) or re.match(r"You (?:take|pick up) (.+?) from", text)
    if not named and alone and (only := noun_phrase(alone[1])):
        return {only: reply_to(text)}
    return named


def was_taken(answer: str) -> bool:
    return bool(_GOT.search(answer)) and (fault_in(answer) is None or "Taken" in answer)


def after(command: str, text: str, held: tuple[str, ...], *, failed: bool) -> tuple[str, ...]:
    verb, _, noun = command.partition(" ")
    items = list(held)
    if verb == "inventory" and not failed:
        items = _listed(text)
    elif verb == "take":
        taken = [name for name, answer in answers(command, text).items() if was_taken(answer)]
        items += [name for name in taken if name not in map(head, held)]
    elif verb in _PARTING and not failed and not _KEPT.search(reply_to(text)[:80]):
        first = re.split(r" (?:to|in|on|at|into) ", noun)[0]
        items = [x for x in items if noun != "all" and first not in (x, head(x))]
    return tuple(dict.fromkeys(items))


def _listed(text: str) -> list[str]:
    lines = [line for line in text.partition("\n\n")[0].split("\n") if line.startswith(" ")]
    if lines:
        return [name for line in lines if (name := noun_phrase(line))]
    sentences = re.findall(r"(?:carrying|holding|wearing|have):? ([^.]+)", reply_to(text))
    parts = (re.split(r",? but ", sentence)[-1].split("wearing ")[-1] for sentence in sentences)
    return [name for part in parts for name in names_in_list(part)]
