"""Reads a line as the answer to the parser's own question, such as "Which do you mean?"."""

import re
from collections.abc import Callable

from engine.adventure.language.grammar import MARKS
from engine.adventure.language.lexicon import PREPOSITIONS
from engine.adventure.language.names import NameIndex, bare
from engine.adventure.parser.context import PendingQuestion
from engine.adventure.parser.speech import is_chat
from engine.adventure.play.state import State
from engine.words import fold

_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_CALLING_OFF = ("never mind", "nevermind", "nothing", "cancel", "forget it")


def answered(
    question: PendingQuestion,
    line: str,
    state: State,
    names: NameIndex,
    starts_command: Callable[[str], bool],
) -> str | None:
    """The waiting command with the answer in it; None if the line is a new command."""
    text = bare(fold(line).strip(MARKS + " "))
    if question.choices:
        choice = _chosen(text, question.choices, state)
        return choice and question.before + choice + question.after
    before, (link, _, rest) = question.before, text.partition(" ")
    start, _, asked = before.strip().rpartition(" ")
    if rest and link in PREPOSITIONS and asked in PREPOSITIONS:
        before, text = f"{start} {link} ", rest
    is_something_else = (
        starts_command(text) or (is_chat(text) and text != "it") or text in _CALLING_OFF
    )
    fits = text and (names.matching(text, state.at_hand) or not is_something_else)
    return before + text if fits else None


def _chosen(text: str, choices: list[str], state: State) -> str | None:
    """The choice that the text picks. If it fits several, the text, to be asked about again."""
    text = re.sub(r"(?: one)?(?:,? (?:please|thanks))?$", "", text)
    if text in ("both", "all", "all of them", "both of them"):
        return " and ".join(choices)
    found = NameIndex({name: state.spec.item(name).aliases for name in choices}).matching(text)
    if found:
        return found[0] if len(found) == 1 else text
    numbered = dict(zip(_ORDINALS, choices, strict=False)) | {"last": choices[-1]}
    numbered |= {str(number): name for number, name in enumerate(choices, start=1)}
    return numbered.get(text)
