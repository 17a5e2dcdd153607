"""Divides one command into its verb, its particle and up to two noun phrases."""

import re
from collections.abc import Callable

from engine.adventure.language.command import ParsedCommand
from engine.adventure.language.lexicon import (
    DETERMINERS,
    DOUSING,
    GIVING,
    LIGHTING,
    LISTING,
    PARTICLES,
    PREPOSITIONS,
    PUTTING,
    SAME,
    SAYING,
    TYPING,
    word_list,
)
from engine.adventure.language.names import NameIndex
from engine.adventure.loading.spec import WorldSpec

MARKS = ".,!?;:\"'`“”‘’"
WORDED = frozenset(SAYING + TYPING)
"""Verbs whose noun is a word or a code, and no thing."""
_LONGEST_VERB = 4
_LEADING = ("at", "to", "with", "for")
_STATING = word_list("is are was were does do did will would can could why keep leave see examine")
"""With these, "the door open" is a state and no deed."""
_PREPOSITION = re.compile(f"(?= ({'|'.join(sorted(PREPOSITIONS, key=len, reverse=True))}) )")


def divide(text: str, names: NameIndex) -> ParsedCommand:
    """Divide folded text into a command. The nouns come back as they were typed."""
    words, is_name = text.split(), names.is_whole
    words[0] = words[0].strip(MARKS) or words[0]
    verb, rest = _verb(words, is_name)
    verb = "examine" if verb == "look" and rest.strip(MARKS) else verb
    if is_name(rest):
        return ParsedCommand(verb, rest)
    rest = rest.strip(MARKS + " ")
    if verb == "go":
        return ParsedCommand(verb, rest)
    noun, preposition, second = _nouns(rest, is_name, verb not in LISTING)
    start, _, last = noun.rpartition(" ")
    is_phrasal = last in PARTICLES and not (last in ("open", "shut") and verb in _STATING)
    if start and is_phrasal and " " not in verb and verb not in WORDED and not is_name(noun):
        verb, noun = _with_particle(words[0], last), start
    is_thrown = verb in ("throw", "toss") and not DETERMINERS.isdisjoint(noun.split()[1:])
    if (verb in (*GIVING, "show") or is_thrown) and not second:
        return ParsedCommand(verb, *_receiver_first(noun, names))
    if verb in WORDED and preposition == "with":
        return ParsedCommand(verb, second, "to", noun)
    if verb == "use" and second:
        preposition = "on" if preposition in ("with", "and") else preposition
    return ParsedCommand(verb, noun, preposition, second)


def _verb(words: list[str], is_name: Callable[[str], bool]) -> tuple[str, str]:
    """Split off the verb, in its standard form, from the rest of the words."""
    first, rest = words[0], " ".join(words[1:])
    if not is_name(rest.strip(MARKS)):
        for length in range(min(_LONGEST_VERB, len(words)), 1, -1):
            if verb := SAME.get(" ".join(words[:length]).rstrip(MARKS)):
                return verb, " ".join(words[length:])
        if len(words) > 2 and SAME.get(first) != "go":
            is_particle = words[1] in PARTICLES and not is_name(" ".join(words[1:3]))
            if is_particle and (first not in WORDED or words[1] == "in"):
                tail = words[3:] if words[2] == "of" and words[3:] else words[2:]
                return _with_particle(first, words[1]), " ".join(tail)
            if words[1] in _LEADING:
                rest = " ".join(words[2:])
    return SAME.get(first, first), rest


def _with_particle(word: str, particle: str) -> str:
    """The standard verb for a word and its particle, such as "take" for "pick" and "up"."""
    if particle in ("open", "shut"):
        return SAME[particle]
    verb = "look" if SAME.get(word) == "examine" else SAME.get(word, word)
    joined = f"{verb} {PARTICLES[particle]}"
    return verb if verb in WORDED else SAME.get(f"{word} {particle}") or SAME.get(joined, joined)


def _nouns(rest: str, is_name: Callable[[str], bool], pair: bool) -> tuple[str, str, str]:
    """Split a phrase into noun, preposition and second noun. With `pair`, "and" may divide it."""
    splits = [
        (rest[: match.start()], PREPOSITIONS[match[1]], rest[match.end(1) + 1 :])
        for match in _PREPOSITION.finditer(rest)
        if pair or match[1] != "and"
    ]
    if not splits or is_name(rest):
        return rest, "", ""

    def fit(split: tuple[str, str, str]) -> tuple[int, bool]:
        # A name may hold a preposition itself, and a particle may come before one.
        first, joining, last = split
        score = sum(1 for phrase in (first, last) if is_name(phrase))
        if last.partition(" ")[0] in PREPOSITIONS:
            score -= 1
        return score, joining != "and"

    noun, preposition, second = max(splits, key=fit)
    return noun.strip(MARKS), preposition, second.strip(MARKS)


def _receiver_first(phrase: str, names: NameIndex) -> tuple[str, str, str]:
    """Reorder a phrase such as "the cat a fish" as ("a fish", "to", "the cat")."""
    words = [] if names.matching(phrase) else phrase.split()
    for length in range(len(words) - 1, 0, -1):
        receiver, gift = " ".join(words[:length]), " ".join(words[length:])
        if receiver.endswith("'s"):
            continue  # "Ann's ring" is one thing.
        if (receiver in ("him", "her", "it") or names.matching(receiver)) and (
            gift in ("it", "them") or names.matching(gift) or words[length] in DETERMINERS
        ):
            return gift, "to", receiver
    return phrase, "", ""


def takes_word(command: ParsedCommand) -> bool:
    """Whether its noun is a password or a code. "enter" takes a place or a thing too."""
    coded = command.second or any(map(str.isdigit, command.noun))
    return command.verb in WORDED and (command.verb != "enter" or bool(coded))


def standard(command: ParsedCommand, spec: WorldSpec) -> ParsedCommand:
    """Replace a verb with the standard one for these things, such as "put" for "hang"."""
    verb, noun, preposition, second = command
    if second and verb in PUTTING and preposition in ("in", "on") and spec.item(second).holds:
        return command._replace(verb="put")
    if spec.item(noun).lit is not None and verb in LIGHTING + DOUSING and verb != "strike":
        return command._replace(verb="light" if verb in LIGHTING else "extinguish")
    return command
