"""Keeping track of what the player carries, from what the game answers."""

import re

from agent.perception.command import Command
from agent.perception.english import head, reply_to
from agent.perception.mentions import names_in_list, noun_phrase
from agent.perception.prose.outcomes import fault_in
from agent.priors import PHRASES, VERBS

_ANSWER = re.compile(r"^([^:\n]{2,60}): +(.*)$", re.MULTILINE)
_REPLIES = PHRASES["replies"]


def answers(command: Command, text: str) -> dict[str, str]:
    """What a take said about each thing, by name."""
    if command.verb != "take":
        return {}
    named = {x: reply for name, reply in _ANSWER.findall(text) if (x := noun_phrase(name))}
    if (name := command.thing) != "all":
        in_full = re.match(rf"You (?:take|pick up) the ([\w -]*{re.escape(head(name))})\b", text)
        return named if len(named) > 1 else {in_full[1] if in_full else name: reply_to(text)}
    alone = re.match(r"\(([^)\n]+)\)\n", text) or re.match(r"You (?:take|pick up) (.+?) from", text)
    if not named and alone and (only := noun_phrase(alone[1])):
        return {only: reply_to(text)}
    return named


def was_taken(answer: str) -> bool:
    return bool(_REPLIES["got"].search(answer.lower())) and (
        fault_in(answer) is None or "Taken" in answer
    )


def after(command: Command, text: str, held: tuple[str, ...], *, failed: bool) -> tuple[str, ...]:
    verb, thing = command.verb, command.thing
    items = list(held)
    if verb == "inventory" and not failed:
        items = _listed(text)
    elif verb == "take":
        taken = [name for name, answer in answers(command, text).items() if was_taken(answer)]
        items += [name for name in taken if name not in map(head, held)]
    elif verb in VERBS["parting"] and not failed:
        kept = _REPLIES["kept"].search(reply_to(text)[:80].lower())
        items = [x for x in items if kept or thing not in ("all", x, head(x))]
    return tuple(dict.fromkeys(items))


def _listed(text: str) -> list[str]:
    lines = [line for line in text.partition("\n\n")[0].split("\n") if line.startswith(" ")]
    if lines:
        return [name for line in lines if (name := noun_phrase(line))]
    sentences = re.findall(r"(?:carrying|holding|wearing|have):? ([^.]+)", reply_to(text))
    parts = (re.split(r",? but ", sentence)[-1].split("wearing ")[-1] for sentence in sentences)
    return [name for part in parts for name in names_in_list(part)]
