"""Putting a character's answer together from the author's lines and a voice's reply."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from engine.adventure.dialogue import speech
from engine.adventure.dialogue.fact_check import FactCheck
from engine.adventure.dialogue.gifts import topics_in
from engine.adventure.dialogue.script import Script
from engine.adventure.dialogue.speech import Dropped
from engine.adventure.dialogue.voice import Fact, VoiceReply
from engine.adventure.play.state import State
from engine.words import clip, fold

Source = Literal["gift", "picked", "own", "script"]
"""The author's words for a gift or a refusal; the author's line that the model picked; the model's
own words; the author's line that code chose."""

MOSTLY = 0.7
"""A line adds nothing once this share of its words has been said."""
_REPEATED = "It has just been said."


@dataclass
class Answer:
    """What a character says, with the source of each part, and what was left out."""

    parts: list[tuple[Source, str]] = field(default_factory=list)
    dropped: list[Dropped] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join(text for _, text in self.parts)

    @property
    def own_words(self) -> str:
        return " ".join(text for source, text in self.parts if source == "own")

    @property
    def is_by_model(self) -> bool:
        return any(source in ("picked", "own") for source, _ in self.parts)

    def already_says(self, line: str) -> bool:
        """Whether nearly all the words of `line` are in it."""
        said, words = set(re.findall(r"\w+", fold(self.text))), re.findall(r"\w+", fold(line))
        return sum(word in said for word in words) > MOSTLY * len(words)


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
        self.facts = self._script.facts(self._topics, decided)

    def opening(self) -> Answer:
        """What is said whatever the voice replies."""
        return Answer([("gift", text) for text in self._decided])

    def so_far(self, reply: VoiceReply) -> Answer:
        """The part of the answer that a reply, finished or not, has settled."""
        answer = self.opening()
        spoken, answer.dropped = speech.sentences(reply.say, self._called, finished=reply.finished)
        picked = self._picked(reply.label, answer)
        if picked and answer.already_says(picked.text):
            answer.dropped.append(Dropped(str(picked), _REPEATED))
        elif picked:
            answer.parts.append(("picked", picked.text))
        elif spoken and self._has_lines(self._topics) and not answer.parts:
            answer.parts.append(("script", self._script.line(self._topics)))
        of_the_game = bool(answer.parts)
        for sentence in spoken:
            if why := self._objection(sentence, answer, of_the_game):
                answer.dropped.append(Dropped(sentence, why))
                of_the_game = True  # What follows may lean on it.
            else:
                answer.parts.append(("own", sentence))
        return answer

    def whole(self, reply: VoiceReply) -> Answer:
        """The final answer. The script speaks where the reply left the matter open."""
        answer = self.so_far(reply)
        if all(source == "own" for source, _ in answer.parts):
            doubted = " ".join(dropped.text for dropped in answer.dropped)
            topics = [*self._topics, *topics_in(doubted, self._character)]
            if self._has_lines(topics) or not answer.parts:
                answer.parts.append(("script", self._script.line(topics)))
        return answer

    def _has_lines(self, topics: Sequence[str]) -> bool:
        return any(map(self._script.about, topics))

    def _picked(self, label: str, answer: Answer) -> Fact | None:
        """The fact with this label. For a line that has ceased to hold, its topic's first."""
        by_label = {fold(fact.label): fact for fact in self.facts}
        wanted = fold(label)
        fact = by_label.get(wanted) or by_label.get(re.sub(r"\W*\d+$", "", wanted))
        if label and not fact:
            answer.dropped.append(Dropped(f"[{clip(label, 40)}]", "No such line holds now."))
        return fact

    def _objection(self, sentence: str, answer: Answer, of_the_game: bool) -> str | None:
        """Why one of the voice's own sentences can't join the answer, or None if it can."""
        if speech.repeats(answer.text, sentence):
            return _REPEATED
        if speech.echoes(sentence, self._message):
            return "It only repeats the player."
        return self._check.doubt(sentence, beside_a_fact=of_the_game)

    @cached_property
    def _check(self) -> FactCheck:
        return FactCheck(self._spec, self._name, self._message)
