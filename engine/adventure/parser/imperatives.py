"""Puts a clause as a verb and what follows it, without its frame, purpose or manner."""

import re

from engine.adventure.language import thesaurus
from engine.adventure.language.idioms import DEED_AS_NOUN, FRAME, WAYS, plainly
from engine.adventure.language.lexicon import (
    DETERMINERS,
    GRAMMAR,
    TAKING,
)
from engine.adventure.parser.guesses import Guesses
from engine.adventure.parser.padding import Padding
from engine.adventure.play.rules import Rulebook
from engine.words import is_typo

_PURPOSE = re.compile(r" to (\w+) ")
_GOING_TO = re.compile(r"\bgoing to (?=[\w-]+ )(?!the |my |an? )")


class Imperatives:
    """Turns "I think we'd better give it a push to start it" into "push it"."""

    def __init__(self, book: Rulebook, padding: Padding, guesses: Guesses) -> None:
        self._book, self._padding, self._guesses = book, padding, guesses

    def of(self, clause: str) -> str:
        """The clause from its verb on. Empty if it is a remark."""
        text = self.unframed(_GOING_TO.sub("", clause))
        if text.partition(" ")[0] in DETERMINERS and clause.endswith(f"try {text}"):
            return plainly(f"try {text}")  # Here it is the verb: "try the key in the lock".
        text = plainly(self._without_purpose(text))
        if (done := DEED_AS_NOUN.fullmatch(text)) and not self._guesses.things(done["verb"]):
            verb = self._verb(done["verb"])
            text = verb + (done["rest"] or "") if verb in self._book.verbs else text
        first, *rest = text.split() or [""]
        is_subject = first in GRAMMAR or self._guesses.named_in(first)
        if is_subject and not self._padding.is_verb(first):
            return f"put {text}" if rest[-1:] == ["on"] and len(rest) < 3 else ""  # "Boots on."
        if not (verb := self._verb(first)):
            return ""
        rest = [word for word in rest if not self._is_adverb(word)]
        return plainly(self._padding.removed(" ".join([verb, *rest])))

    def unframed(self, text: str) -> str:
        """A clause from its verb on, without "I think we should probably just" or the like."""
        words = re.sub(
            r"\b(?:let me|let us|about to) ", "", self._padding.without_opening(text)
        ).split()
        while words and (words[0] in FRAME or words[0].endswith("ly")) and len(words) > 1:
            if words[0] in self._book.verbs or (words[0] == "going" and words[1] != "to"):
                break
            words.pop(0)
        return " ".join(words)

    def _without_purpose(self, text: str) -> str:
        """A clause up to a "to" that starts its purpose. After "use", that is the deed itself."""
        for purpose in () if text.startswith("use ") else _PURPOSE.finditer(text):
            word = purpose[1]
            if word not in GRAMMAR and thesaurus.is_verb(word) and not self._guesses.things(word):
                return text[: purpose.start()]
        return text

    def _is_adverb(self, word: str) -> bool:
        is_name = thesaurus.is_noun(word) or self._book.names.has_word(word)
        return word.endswith("ly") and not is_name

    def _verb(self, word: str) -> str:
        """The verb that a word is, or is a slip for. Empty if it is none."""
        stem = word.removesuffix("ing")
        spellings = (word, stem, f"{stem}e", stem[:-1]) if stem != word else (word,)
        for knows in (self._padding.is_verb, WAYS.__contains__, thesaurus.is_verb):
            if verb := next(filter(knows, spellings), None):
                return verb
        if self._padding.is_verb(last := word.rpartition("-")[2]):
            return last
        slips = [verb for verb in (*self._book.verbs, *TAKING) if is_typo(word, verb)]
        return slips[0] if len(slips) == 1 and not word.endswith(("s", "ed")) else ""
