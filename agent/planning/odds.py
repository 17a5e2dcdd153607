"""Reading the odds of verbs and of things from the first words of a model's reply."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from agent.models.base import Token
from agent.perception.english import look_up, singular, words_of
from agent.planning.questions import Guess, Question
from agent.priors import GRAMMAR, VERBS

NOTHING = "nothing"
"""The guess that a thing is decoration, or that nothing goes with it."""
LEAST_ODDS = 0.01
MOST_GUESSES = 7
RANKED_ODDS = (0.5, 0.25, 0.12, 0.06)
"""What the places in a ranked list count as, where a server gives no log-probabilities."""
Meaning = Callable[[str], Sequence[str]]
"""Gives the verbs or things that a word, or the start of one, may stand for."""


def read_odds(question: Question, reply: str, tokens: Sequence[Token]) -> tuple[Guess, ...]:
    """Read the odds from `tokens` or, if there are none, from the order of the reply's words."""
    meaning: Meaning = partial(_things_meant, question.options)
    if question.kind == "deed":
        meaning = partial(_verbs_meant, words_of(f"{question.subject} {question.evidence}"))
    odds: dict[str, float] = defaultdict(float)
    for word, chance in _alternatives(tokens) if tokens else _ranked(reply, meaning):
        meant = [NOTHING] if word in GRAMMAR["declining"] else meaning(word)
        for name in meant:
            odds[name] += chance / len(meant)
    likeliest = sorted(odds, key=lambda name: -odds[name])[:MOST_GUESSES]
    guesses = (Guess(name, round(min(1, odds[name]), 3)) for name in likeliest)
    return tuple(guess for guess in guesses if guess.odds >= LEAST_ODDS)


def _alternatives(tokens: Sequence[Token]) -> list[tuple[str, float]]:
    """The odds at the first token that does more than lead in, as "I" and "The" do."""
    telling = (token for token in tokens if _word(token.text) not in ("", *GRAMMAR["leading"]))
    return [(_word(text), chance) for text, chance in next(telling, tokens[-1]).odds]


def _ranked(reply: str, meaning: Meaning) -> list[tuple[str, float]]:
    """The first words of a reply that each mean something new, with the odds of their places."""
    first_words: dict[str, str] = {}
    for word in words_of(reply):
        if word in GRAMMAR["declining"]:
            first_words.setdefault(NOTHING, word)
        elif meant := meaning(word):
            first_words.setdefault(meant[0], word)
    return list(zip(first_words.values(), RANKED_ODDS, strict=False))


def _word(token: str) -> str:
    return "".join(words_of(token)[:1])


def _things_meant(options: Sequence[str], word: str) -> list[str]:
    """The options that have this word, or else a word that starts with it."""
    if not word or word in GRAMMAR["stops"]:
        return []
    whole = [name for name in options if singular(word) in map(singular, words_of(name))]
    return whole or [
        name for name in options if any(part.startswith(word) for part in words_of(name))
    ]


def _verbs_meant(shown: Sequence[str], word: str) -> list[str]:
    """The verb that this word is, or else the one among the `shown` words that starts with it."""
    if word in VERBS["admiring"]:
        return [NOTHING]
    if _is_verb(word):
        return [word]
    begun = [other for other in shown if len(word) > 2 and other.startswith(word)]
    return [other for other in begun if _is_verb(other)][:1]


def _is_verb(word: str) -> bool:
    entry = look_up(word)
    if any(word in VERBS[sort] for sort in ("uttering", "deeds", "making")):
        return True
    idle = word in GRAMMAR["stops"] or word in VERBS["empty"] or word in VERBS["meta"]
    return "v" in entry.parts and not (entry.inflected or idle or word.endswith("ed"))
