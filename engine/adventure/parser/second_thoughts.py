"""Applies a correction that a player makes in mid-line: "drink the red, I mean the white"."""

import re
from collections.abc import Callable

from engine.adventure.language.grammar import MARKS
from engine.adventure.language.lexicon import PARTICLES, PREPOSITIONS
from engine.adventure.parser.lines import first_command
from engine.adventure.parser.nouns import Nouns
from engine.adventure.play.rules import Rulebook
from engine.adventure.play.state import State
from engine.words import fold

_CORRECTING = re.compile(
    r"(?P<mark>[,.;–—-]*) (?:wait,? )?"
    r"(?P<marker>no|sorry|oops|actually|i meant?|or rather|make that)"
    r"(?:[,.!]* (?:no|wait|sorry|actually|i meant?|make that))*[,.!]* (?=\S)",
    re.IGNORECASE,
)
_SECOND_NOUN = re.compile(rf" (?:{'|'.join(sorted(PREPOSITIONS.keys() - {'and'}))}) ")


class SecondThoughts:
    """Rewrites the one command that a correction follows. The commands before it stand."""

    def __init__(
        self, state: State, book: Rulebook, nouns: Nouns, starts_command: Callable[[str], bool]
    ) -> None:
        self._spec, self._names, self._nouns = state.spec, book.names, nouns
        self._starts_command = starts_command

    def applied(self, line: str) -> str:
        """The line as it was meant, if its first command is corrected. Else the line itself."""
        found = _CORRECTING.search(line)
        if not found:
            return line
        slip, meant = line[: found.start()], line[found.end() :]
        is_one_command = not first_command(slip, self._starts_command, self._names.is_whole)[1]
        if not (is_one_command and self._starts_command(slip)):
            return line
        if self._starts_command(meant):
            is_set_off = found["mark"] or found["marker"].lower().startswith("i mean")
            return meant if is_set_off else line
        return self._amended(fold(slip), fold(meant).strip(MARKS)) or line

    def _amended(self, slip: str, meant: str) -> str:
        """The command with a phrase in the place that suits it. Empty if the phrase is no noun."""
        link = meant.partition(" ")[0]
        if link in PREPOSITIONS and f" {link} " in slip:
            return f"{slip.rpartition(f' {link} ')[0]} {meant}"
        if not (self._nouns.find(meant) or meant.isdecimal()):
            return ""
        verb, *words = slip.split()
        if words and words[0] in (*PARTICLES, "to", "at"):
            verb = f"{verb} {words.pop(0)}"
        nouns = " ".join(words)
        if not (second := _SECOND_NOUN.search(nouns)):
            return f"{verb} {meant}"
        first, last = nouns[: second.start()], nouns[second.end() :]
        if self._role(meant) == self._role(last) != self._role(first):
            return f"{verb} {first}{second[0]}{meant}"
        return f"{verb} {meant}{second[0]}{last}"

    def _role(self, phrase: str) -> str:
        """What kind of thing a phrase names, as far as that decides its place in a command."""
        name = next(iter(self._nouns.find(phrase)), "")
        if name in self._spec.characters:
            return "person"
        return "holder" if self._spec.item(name).holds else "thing"
