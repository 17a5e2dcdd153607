"""Reading a reply that gives a reason and then an answer."""

import re
from collections.abc import Sequence
from itertools import dropwhile

from agent.perception.english import words_of
from agent.planning.questions import Guess, Question
from agent.priors import GRAMMAR, VERBS
from engine.words import clip

SEQUENCE = ", then "
"""Joins the names in a guess that has several."""
LONGEST_REASON = 200
LONGEST_WORD = 4
"""The most words in a password or a topic."""
LONGEST_COMMAND = 8
MOST_COMMANDS = 3
_MARK = re.compile(r"\banswer(?: is)?\W*:|\bthe answer is\b", re.IGNORECASE)
_NUMBERS = {word: str(number) for number, word in enumerate(GRAMMAR["numbers"])}


def read_reasoned(question: Question, reply: str) -> tuple[tuple[Guess, ...], str]:
    """Find the guesses and the reason in a reply. "None" gives no guess."""
    before, *marked = _MARK.split(re.sub(r"[*`#]", "", reply))
    reason, answer = (before, marked[-1].strip()) if marked else ("", before.strip())
    if words_of(answer)[:1] and words_of(answer)[0] in GRAMMAR["declining"]:
        guesses = []
    elif question.kind == "scene":
        guesses = _commands(answer)
    elif question.kind in ("riddle", "word", "topic"):
        guesses = _word(answer) if marked or " " not in answer else []
    else:
        guesses = _things(question, answer.partition("\n")[0], reason or answer)
    fresh = (Guess(words) for words in dict.fromkeys(guesses) if words not in question.wrong)
    return tuple(fresh), clip(reason.strip(), LONGEST_REASON)


def _commands(answer: str) -> list[str]:
    """Split a list of commands, and take out its numbers and articles."""
    commands = []
    for part in re.split(r"[;,.\n]| then ", answer):
        words = dropwhile(str.isdecimal, words_of(part))
        plain = [word for word in words if word not in GRAMMAR["articles"]]
        commands.append(" ".join(plain[:LONGEST_COMMAND]))
    return list(filter(None, commands))[:MOST_COMMANDS]


def _word(answer: str) -> list[str]:
    """Find the number in an answer, or else its few words."""
    sentence = re.split(r"[.,;(\n](?!\d)", answer.strip(" .:"))[0]
    fillers = {*GRAMMAR["articles"], *VERBS["uttering"]}
    said = words_of(re.sub(r"(?<=\d)[-:., ]+(?=\d)", "", sentence))
    words = [word.strip("'") for word in said if word not in fillers]
    if numbers := [word for word in words if word.isdecimal()]:
        return numbers[:1]
    if len(words) == 1 and words[0] in _NUMBERS:
        return [_NUMBERS[words[0]]]
    return [" ".join(words)] if 0 < len(words) <= LONGEST_WORD else []


def _things(question: Question, answer: str, reason: str) -> list[str]:
    """Find the options that an answer names. If it names too few, the reason may have them."""
    named, reasoned = _named(answer, question.options), _named(reason, question.options)
    if question.kind == "pair":
        two = named[:2] if len(named) > 1 else reasoned[:2]
        return [SEQUENCE.join(two)] if len(two) == 2 else []
    named = named or reasoned[-1:]
    if question.kind == "choice" and len(named) > 1:
        left_out = [name for name in question.options if name not in named]
        return [SEQUENCE.join([*named, *left_out] if len(left_out) == 1 else named)]
    return named[:1]


def _named(text: str, things: Sequence[str]) -> list[str]:
    """The things that the text names, in its order: whole, or by a word that is one's alone."""
    words = [word.removesuffix("s") for word in words_of(text)]
    parts = {thing: [word.removesuffix("s") for word in words_of(thing)] for thing in things}
    positions = {}
    for thing, own in parts.items():
        shared = {word for other, some in parts.items() if other != thing for word in some}
        marks = [word for word in own if word not in shared and word != "of" and word in words]
        whole = [at for at in range(len(words)) if words[at : at + len(own)] == own]
        if found := [*whole, *map(words.index, marks)]:
            positions[thing] = min(found)
    return sorted(positions, key=positions.__getitem__)
