"""Putting a character's answer together from the author's lines and a voice's reply."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from engine.adventure.dialogue import speech
from engine.adventure.dialogue.fact_check import FactCheck
from engine.adventure.dialogue.gifts import topics_in
from engine.adventure.dialogue.picking import Picker
from engine.adventure.dialogue.script import Fact, Script
from engine.adventure.dialogue.speech import Dropped
from engine.adventure.dialogue.voice import VoiceReply
from engine.adventure.play.state import PLAYER, State

Source = Literal["gift", "doubt", "picked", "own", "script"]
"""The author's words for a gift or a refusal; those for a tall tale; the author's line that the
model picked; the model's own words; the author's line that code chose."""

MOST_FACTS = 3
MOSTLY = 0.6
"""A line adds nothing once this share of its key words has been said."""
_FIRST_CLAUSE = re.compile(r"\S+ .+?(?=, (?:and|but|since|though) )")


@dataclass(frozen=True)
class AnswerPart:
    """One stretch of an answer."""

    source: Source
    text: str


@dataclass
class CharacterAnswer:
    """What a character says, with the source of each part, and what was left out."""

    parts: list[AnswerPart] = field(default_factory=list)
    dropped: list[Dropped] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join(part.text for part in self.parts)

    @property
    def is_by_model(self) -> bool:
        return bool(self.count("picked", "own"))

    @property
    def has_authors_words(self) -> bool:
        return bool(self.count("gift", "doubt", "picked", "script"))

    def text_of(self, source: Source) -> str:
        return " ".join(part.text for part in self.parts if part.source == source)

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
        self._unsure = world.wording(self._character.unsure)
        self._script = Script(world, name)
        self._topics = topics_in(message, self._character)
        self._held = list(world.contents(PLAYER))

    def facts(self) -> list[str]:
        """The author's lines that a voice is given. With more, a small model recites at random."""
        facts = self._picker.bearing()
        if self._check.stance.holds_something_up and not self._topics:
            facts += self._picker.about(self._held[::-1])
        return list(dict.fromkeys(fact.text for fact in facts))[:MOST_FACTS]

    def scripted(self) -> CharacterAnswer:
        """The answer when there is no reply to go on."""
        answer = self._opening()
        if not self._decided and (self._topics or not answer.parts):
            answer.parts.append(AnswerPart("script", self._script.line(self._topics)))
        return answer

    def so_far(self, reply: VoiceReply, ending: str = "") -> CharacterAnswer:
        """The part of the answer that a reply has settled. `ending` closes a half sentence."""
        answer = self._opening()
        is_settled = self._check.stance.is_a_claim or self._picker.has_no_choice()
        if is_settled and not self._decided:
            self._say(self._picker.on_topic(), "script", answer)
        spoken, rest, answer.dropped = speech.sentences(
            reply.say, self._called, finished=reply.finished
        )
        for sentence in spoken:
            self._add(sentence, answer)
        if rest:
            whole_words = rest.rpartition(" ")[0]
            if clause := self._first_clause(rest, answer):
                answer.parts.append(AnswerPart("own", f"{clause}{ending}"))
            else:
                self._pick(self._picker.foreseen(whole_words), answer)
            answer.dropped.append(Dropped(rest.removeprefix(f"{clause}, "), "It is unfinished."))
        return answer

    def whole(self, reply: VoiceReply) -> CharacterAnswer:
        """The final answer. The script speaks where the reply left the matter open."""
        answer = self.so_far(reply, ending=".")
        is_answered = answer.count("picked", "script") or (
            self._decided and not self._check.stance.is_a_claim
        )
        if reply.say and not is_answered:
            self._say(self._picker.on_topic(reply.say), "script", answer)
        wants_a_ruling = self._check.stance.is_a_claim or "?" in self._message
        if answer.dropped and wants_a_ruling and not answer.parts and self._unsure:
            answer.parts.append(AnswerPart("script", self._unsure))
        answer.parts = answer.parts or self.scripted().parts
        return answer

    def remembered(self, reply: VoiceReply) -> str:
        """What a voice is to take itself to have said.

        That is the start of what it wrote, which a server needn't read again. After a claim it is
        what was shown, or a model that was taken in would go on believing it.
        """
        answer = self.whole(reply)
        if self._check.stance.is_a_claim or not reply.say.strip():
            return answer.text
        # A model that sees itself recite several lines goes on doing so.
        return speech.split(reply.say)[0] if answer.count("picked") else reply.say

    def _opening(self) -> CharacterAnswer:
        """Doubt of a tall tale, which silence would seem to accept, and what was decided."""
        is_doubted = self._unsure and self._check.is_a_tall_tale
        doubt = [AnswerPart("doubt", self._unsure)] if is_doubted else []
        return CharacterAnswer([*doubt, *(AnswerPart("gift", text) for text in self._decided)])

    def _add(self, sentence: str, answer: CharacterAnswer) -> None:
        """Add a sentence of the voice's, or the author's line in its place, or drop it."""
        why = self._doubt(sentence, answer)
        foreseen = self._picker.foreseen(sentence)
        if not (why or foreseen):
            answer.parts.append(AnswerPart("own", sentence))
            return
        # A topic that the model only brushes against is no answer to one that the player named.
        loosely = not (answer.has_authors_words or self._topics)
        if clause := self._first_clause(sentence, answer):
            answer.parts.append(AnswerPart("own", f"{clause}."))
            sentence = sentence.removeprefix(f"{clause}, ")
            # What follows "but" may be the answer. What follows "and" is an afterthought.
            loosely = loosely and sentence.startswith("but")
        self._pick(foreseen or self._picker.meant(sentence, loosely=loosely), answer)
        if not speech.repeats(answer.text_of("picked"), sentence):
            answer.dropped.append(Dropped(sentence, why or "The author has a line for it."))

    def _first_clause(self, sentence: str, answer: CharacterAnswer) -> str:
        """The clause before ", and", ", but" or the like, if it can be shown whatever follows."""
        found = _FIRST_CLAUSE.match(sentence)
        if not found or self._picker.foreseen(found[0]) or self._doubt(f"{found[0]}.", answer):
            return ""
        return found[0]

    def _pick(self, fact: Fact | None, answer: CharacterAnswer) -> None:
        """Say a line that the voice picked. After the first, it must be on a topic raised."""
        picks = answer.count("picked")
        if fact and (picks == 0 or (picks < len(self._topics) and fact.topic in self._topics)):
            self._say(fact, "picked", answer)

    def _say(self, fact: Fact | None, source: Source, answer: CharacterAnswer) -> None:
        if fact and not answer.already_says(fact.text):
            answer.parts.append(AnswerPart(source, fact.text))

    def _doubt(self, sentence: str, answer: CharacterAnswer) -> str | None:
        """Why one of the voice's own sentences can't join the answer, or None if it can."""
        if speech.repeats(answer.text, sentence):
            return "It has just been said."
        if speech.echoes(sentence, self._message) or speech.restates(sentence, self._message):
            return "It only repeats the player."
        if any(speech.echoes(sentence, line) for line in self._script.written()):
            return "It is from a line of the author's, which is said whole and only if it holds."
        return self._check.doubt(sentence, beside_a_fact=answer.has_authors_words)

    @cached_property
    def _picker(self) -> Picker:
        return Picker(self._character, self._script.facts(self._decided), self._message)

    @cached_property
    def _check(self) -> FactCheck:
        return FactCheck(self._spec, self._name, self._message)
