"""Putting a character's answer together from the author's lines and a voice's reply."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from engine.adventure.dialogue import speech
from engine.adventure.dialogue.fact_check import FactCheck
from engine.adventure.dialogue.gifts import topics_in
from engine.adventure.dialogue.picking import Picker
from engine.adventure.dialogue.script import Script
from engine.adventure.dialogue.speech import Dropped
from engine.adventure.dialogue.voice import Fact, VoiceReply
from engine.adventure.play.state import State

Source = Literal["gift", "picked", "own", "script"]
"""The author's words for a gift or a refusal; the author's line that the model picked; the model's
own words; the author's line that code chose."""

MOST_LINES = 2
"""Of the author's, in one answer. A picked line is left out once there are this many."""
MOSTLY = 0.7
"""A line adds nothing once this share of its key words has been said."""


@dataclass(frozen=True)
class Part:
    """One stretch of an answer."""

    source: Source
    text: str


@dataclass
class Answer:
    """What a character says, with the source of each part, and what was left out."""

    parts: list[Part] = field(default_factory=list)
    dropped: list[Dropped] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join(part.text for part in self.parts)

    @property
    def is_by_model(self) -> bool:
        return bool(self.count("picked", "own"))

    def count(self, *sources: Source) -> int:
        """How many parts are from these sources."""
        return sum(part.source in sources for part in self.parts)

    def already_says(self, line: str) -> bool:
        """Whether the line is in it, or nearly all of the line's key words are."""
        words = speech.key_words(line)
        shared = words & speech.key_words(self.text)
        return speech.repeats(self.text, line) or len(shared) > MOSTLY * len(words)


class Composer:
    """Makes the answer to one message. As a voice's reply grows, the answer only grows."""

    def __init__(self, world: State, name: str, message: str, decided: Sequence[str]) -> None:
        """`decided` is the author's words for what was granted or refused, which come first."""
        self._character = world.spec.characters[name]
        self._called = (name, *self._character.aliases)
        self._spec, self._name = world.spec, name
        self._message, self._decided = message, decided
        self._script = Script(world, name)
        self._topics = topics_in(message, self._character)

    @cached_property
    def briefing(self) -> list[Fact]:
        """The author's lines that a voice is given."""
        return self._script.briefing(self._topics, self._decided)

    def so_far(self, reply: VoiceReply) -> Answer:
        """The part of the answer that a reply, finished or not, has settled."""
        answer = Answer([Part("gift", text) for text in self._decided])
        spoken, rest, answer.dropped = speech.sentences(
            reply.say, self._called, finished=reply.finished
        )
        for sentence in spoken:
            self._add(sentence, answer)
        if rest:
            answer.dropped.append(Dropped(rest, "It is unfinished."))
            # So may its last word be.
            self._pick(self._picker.foreseen(rest.rpartition(" ")[0]), answer)
        return answer

    def whole(self, reply: VoiceReply) -> Answer:
        """The final answer. The script speaks where the reply left the matter open."""
        answer = self.so_far(reply)
        if reply.say and not answer.count("picked"):
            fact = self._picker.on_topic(reply.say)
            is_open = not self._decided or self._check.claims_a_deed
            if fact and is_open and not answer.already_says(fact.text):
                answer.parts.append(Part("script", fact.text))
        if not answer.parts:
            answer.parts.append(Part("script", self._script.line(self._topics)))
        return answer

    def remembered(self, reply: VoiceReply) -> str:
        """What a voice is to take itself to have said.

        That is what it wrote, which a server needn't read again. After a claim it is what was
        shown, or a model that was taken in would go on believing it.
        """
        is_kept = reply.say.strip() and not self._check.claims_a_deed
        return reply.say if is_kept else self.whole(reply).text

    def _add(self, sentence: str, answer: Answer) -> None:
        """Add a sentence of the voice's, or the author's line in its place, or drop it."""
        if speech.repeats(answer.text, sentence):
            if not answer.count("picked"):
                answer.dropped.append(Dropped(sentence, "It has just been said."))
            return
        foreseen = self._picker.foreseen(sentence)
        why = self._doubt(sentence, answer)
        if why or foreseen:
            self._pick(foreseen or self._picker.meant(sentence), answer)
            if not speech.repeats(answer.text, sentence):
                answer.dropped.append(Dropped(sentence, why or "The author has a line for it."))
        else:
            answer.parts.append(Part("own", sentence))

    def _pick(self, fact: Fact | None, answer: Answer) -> None:
        has_room = answer.count("gift", "picked") < MOST_LINES
        if fact and has_room and not answer.already_says(fact.text):
            answer.parts.append(Part("picked", fact.text))

    def _doubt(self, sentence: str, answer: Answer) -> str | None:
        """Why one of the voice's own sentences can't join the answer, or None if it can."""
        if speech.echoes(sentence, self._message):
            return "It only repeats the player."
        if any(speech.echoes(sentence, line) for line in self._script.written()):
            return "It is from a line of the author's, which is said whole and only if it holds."
        beside_a_fact = bool(answer.count("gift", "picked"))
        return self._check.doubt(sentence, beside_a_fact=beside_a_fact)

    @cached_property
    def _picker(self) -> Picker:
        return Picker(self._character, self._script.facts(self._decided), self._message)

    @cached_property
    def _check(self) -> FactCheck:
        return FactCheck(self._spec, self._name, self._message)
