"""Finding which of the author's lines a model means, from the words that it wrote."""

from collections import Counter
from collections.abc import Collection, Sequence

from engine.adventure.dialogue import speech
from engine.adventure.dialogue.gifts import topics_in
from engine.adventure.dialogue.voice import Fact
from engine.adventure.loading.spec import Character

OPENING_WORDS = 4
"""A sentence quotes a line if this many of their first words are the same."""
MESSAGE_WEIGHT = 0.5
"""What a word of the player's counts for, beside one of the model's."""


class Picker:
    """Matches sentences to the facts that hold, for one message from the player."""

    def __init__(self, character: Character, facts: Sequence[Fact], message: str) -> None:
        self._character = character
        self._words = {fact: speech.key_words(fact.text) for fact in facts}
        self._lines_with = Counter(word for words in self._words.values() for word in words)
        self._asked = speech.key_words(message)
        self._raised = topics_in(message, character)

    def quoted(self, sentence: str) -> Fact | None:
        """The one fact with a sentence that opens as this one does. It needn't be finished."""
        opening = speech.bare(sentence).split()[:OPENING_WORDS]
        if len(opening) < OPENING_WORDS:
            return None
        found = [
            fact
            for fact in self._words
            for written in speech.split(fact.text)
            if speech.bare(written).split()[:OPENING_WORDS] == opening
        ]
        return found[0] if len(found) == 1 else None

    def meant(self, sentence: str) -> Fact | None:
        """The nearest fact, of those on a topic that the sentence names or with half its words."""
        words = speech.key_words(sentence)
        named = topics_in(sentence, self._character)
        near = [
            fact
            for fact, written in self._words.items()
            if fact.topic in named or len(words & written) >= max(2, len(words) / 2)
        ]
        return self._nearest(near, words, named)

    def on_topic(self, doubted: str) -> Fact | None:
        """Of the facts on the player's topics, the nearest to the message and to dropped words."""
        raised = [fact for fact in self._words if fact.topic in self._raised]
        return self._nearest(raised, speech.key_words(doubted), ())

    def rewords(self, sentence: str, fact: Fact) -> bool:
        """Whether the sentence has no key word beyond those of the fact."""
        return speech.key_words(sentence) <= self._words[fact]

    def _nearest(
        self, facts: Sequence[Fact], words: set[str], named: Collection[str]
    ) -> Fact | None:
        """A word counts for more the fewer lines have it. In a tie, the author's first wins."""

        def nearness(fact: Fact) -> float:
            said = self._weight(self._words[fact] & words) + (fact.topic in named)
            asked = self._weight(self._words[fact] & self._asked) + (fact.topic in self._raised)
            return said + MESSAGE_WEIGHT * asked

        return max(facts, key=nearness, default=None)

    def _weight(self, words: set[str]) -> float:
        return sum(self._lines_with[word] ** -0.5 for word in sorted(words))
