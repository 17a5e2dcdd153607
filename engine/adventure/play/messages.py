"""Fills in the game's stock messages, or the author's replacements for them."""

import re
from collections.abc import Iterable

from engine.adventure.language.naming import Noun, noun, together
from engine.adventure.language.stock import MESSAGES, PLACEHOLDER, SILENT
from engine.adventure.play.state import State
from engine.game import Correction, Fault

_SENTENCE_START = re.compile(r"(?:^|[.!?]\s+)$")
_BARE = ("name", "words")
"""Placeholders that keep their own letter case at the start of a sentence."""


def say(state: State, key: str, thing: str | Noun = "", **values: str | int) -> str:
    """The message with this key, about `thing`.

    A choice such as {is|are} follows the thing, or else the value called `number`.

    Example:
        say(state, "already_open", "shutters")  # "The shutters are already open."
    """
    template = state.spec.messages.get(key, MESSAGES[key])
    is_plural = values.get("number", 1) != 1
    if thing:
        subject = thing if isinstance(thing, Noun) else nouns(state, [thing])
        values |= {"thing": subject.definite, "name": subject.name}
        is_plural = subject.is_plural

    def fill(match: re.Match[str]) -> str:
        for_one, is_choice, for_several = match[1].partition("|")
        if is_choice:
            return for_several if is_plural else for_one
        if match[1] not in values:
            return state.wording(match[0])
        value = str(values[match[1]])
        if match[1] not in _BARE and _SENTENCE_START.search(template, 0, match.start()):
            return value[:1].upper() + value[1:]
        return value

    return "" if template == SILENT else PLACEHOLDER.sub(fill, template)


def refusal(
    state: State, key: str, thing: str = "", *, kind: Fault = "refused", **values: str | int
) -> Correction:
    """A correction in the words of the message with this key."""
    return Correction(kind=kind, message=say(state, key, thing, **values), subject=thing)


def nouns(state: State, names: Iterable[str]) -> Noun:
    return together([noun(state.spec, state.room, name) for name in names])


def the(state: State, *names: str) -> str:
    """These things as a sentence lists them: "the hat and Ann"."""
    return nouns(state, names).definite


def sentences(*texts: str) -> str:
    return " ".join(filter(None, texts))


def paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
