"""Mends a typing slip in the first word of a command."""

from engine.adventure.language import thesaurus
from engine.adventure.language.grammar import MARKS
from engine.adventure.language.idioms import FRAME
from engine.adventure.language.lexicon import SAME
from engine.adventure.parser import routes
from engine.adventure.parser.clauses import declines
from engine.adventure.play.rules import Rulebook
from engine.adventure.play.state import State
from engine.words import is_typo


def respelt(plain: str, state: State, book: Rulebook) -> str:
    """The command with a slip in its first word mended; empty if there is no sure way to."""
    first, space, rest = plain.partition(" ")
    if not rest and (way := routes.misspelt_direction(first.strip(MARKS), state)):
        return way
    # A verb in its own right is no slip, and a noun on its own is more likely a guess.
    is_a_guess = not rest and thesaurus.is_noun(first.strip(MARKS))
    if is_a_guess or thesaurus.is_verb(first) or first in FRAME or declines(plain):
        return ""
    slips = {
        SAME.get(verb, verb): verb
        for verb in (*SAME, *book.verbs)
        if verb[0] == first[:1] and is_typo(first, verb)
    }
    if len(slips) != 1:
        return ""
    (mended,) = slips.values()
    return mended + space + rest
