"""Finding which of the author's lines a model means, from the words that it wrote."""

from collections import Counter
from collections.abc import Collection, Sequence

from engine.adventure.dialogue import speech
from engine.adventure.dialogue.gifts import topics_in
from engine.adventure.dialogue.script import Fact
from engine.adventure.loading.spec import Character

TELLING_WORDS = 3
"""How many key words single out a line on a topic that the player didn't name."""
BEARING_WORDS = 2
"""How many key words a message that names no topic must share with a line, to bear on it."""
MESSAGE_WEIGHT = 0.5
"""What a word of the player's counts for, beside one of the model's."""


class Picker:
    """Matches sentences to the facts that hold, for one message from the player."""

    def __init__(self, character: Character, facts: Sequence[Fact], message: str) -> None:
        self._character = character
        self._facts = facts
        self._words = {fact: speech.key_words(fact.text) for fact in facts}
        self._lines_with = Counter(word for words in self._words.values() for word in words)
        self._asked = speech.key_words(message)
        self._raised = topics_in(message, character)
        self._on_topic = [fact for fact in facts if fact.topic in self._raised]

    def bearing(self) -> list[Fact]:
        """The fact nearest to the message, and the first on each topic that it raises."""
        firsts = {fact.topic: fact for fact in reversed(self._on_topic)}
        nearest = self.on_topic() or self._leader(self._words, self._asked, BEARING_WORDS)
        return list(dict.fromkeys(filter(None, [nearest, *map(firsts.get, self._raised)])))

    def about(self, things: Sequence[str]) -> list[Fact]:
        """The first fact on each topic that the name of one of these things raises."""
        firsts = {fact.topic: fact for fact in reversed(self._facts)}
        topics = (topic for name in things for topic in topics_in(name, self._character))
        return [firsts[topic] for topic in topics if topic in firsts]

    def has_no_choice(self) -> bool:
        """Whether just one fact holds on the topics that the message raises."""
        return len(self._on_topic) == 1

    def foreseen(self, sentence: str) -> Fact | None:
        """The first fact that a sentence singles out, read word by word. It needn't be finished."""
        words = sentence.split()
        for length in range(1, len(words) + 1):
            start = speech.key_words(" ".join(words[:length]))
            fact = self._leader(self._on_topic, start, 1) or self._leader(
                self._words, start, TELLING_WORDS
            )
            if fact:
                return fact
        return None

    def meant(self, sentence: str, *, loosely: bool) -> Fact | None:
        """The nearest fact that a sentence rewords.

        With `loosely`, any fact on a topic that the sentence names will do.
        """
        words = speech.key_words(sentence)
        named = topics_in(sentence, self._character)

        def is_meant(fact: Fact) -> bool:
            shared = len(words & self._words[fact])
            has_half = shared >= max(2, len(words) / 2)
            if fact.topic in named:
                return loosely or has_half
            return has_half and shared >= min(TELLING_WORDS, len(words))

        return self._nearest(list(filter(is_meant, self._words)), words, named)

    def on_topic(self, doubted: str = "") -> Fact | None:
        """Of the facts on the player's topics, the nearest to the message and to dropped words."""
        return self._nearest(self._on_topic, speech.key_words(doubted), ())

    def _leader(self, facts: Collection[Fact], words: set[str], least: int) -> Fact | None:
        """The fact that has more of the words than any other, if it has at least `least`."""
        shared = {fact: len(self._words[fact] & words) for fact in facts}
        most = max([least, *shared.values()])
        leaders = [fact for fact in facts if shared[fact] == most]
        return leaders[0] if len(leaders) == 1 else None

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
