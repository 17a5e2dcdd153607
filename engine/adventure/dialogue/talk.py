"""One exchange with a character. The engine decides what happens, and then what may be said."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import groupby

from engine.adventure.dialogue.answer import CharacterAnswer, Composer
from engine.adventure.dialogue.gifts import Giver, topics_wanted
from engine.adventure.dialogue.script import Script
from engine.adventure.dialogue.speech import Dropped
from engine.adventure.dialogue.voice import DialogueScene, Voice, VoiceReply
from engine.adventure.loading.conditions import asked
from engine.adventure.play.describe import handed_over
from engine.adventure.play.messages import say, the
from engine.adventure.play.state import State
from engine.adventure.play.updater import Updater
from engine.tools import Call, Ruling
from engine.words import fold

MOST_CALLS = 6
_KEYS = {"give_item": "gives", "unlock": "unlocks", "reveal_clue": "clues"}
"""Each tool, to the key under which a character has its gifts."""


def first_scene(world: State) -> DialogueScene:
    """A greeting to the world's first character, for a voice to read ahead. It changes nothing."""
    name, character = next(iter(world.spec.characters.items()))
    return DialogueScene(name, character.persona, "Hello.", Script(world, name).topics())


class Talk:
    """One message from the player to a character, and the character's answer."""

    def __init__(self, world: State, updater: Updater, name: str, message: str) -> None:
        self._world, self._updater = world, updater
        self._name, self._message = name, message
        self._character = world.spec.characters[name]
        self._script = Script(world, name)
        self._topics = topics_wanted(message, self._character)
        self._granted: list[tuple[str, str]] = []
        self._spilled: list[str] = []

    def grant(self) -> list[Ruling]:
        """Make every change that the message earns. Returns a ruling on each gift asked for."""
        for topic in self._topics:
            self._updater.flag(asked(topic))
            self._updater.award(self._name, "topics", topic)
        giver = self._giver()
        rulings = giver.grant_requested(self._topics)
        self._carry_out(giver)
        return rulings

    def run(self, voice: Voice | None) -> str:
        """Play the exchange and return its text. With no `voice`, the script gives the words."""
        voice = None if self._character.narrated else voice
        rulings = self.grant()
        composer = self._composer()
        facts = composer.facts() if voice else []
        reply = voice(self._scene(composer)) if voice else VoiceReply(fault="There is no model.")
        giver, called = self._rule(reply.calls)
        objection = self._objection(called)
        if giver.granted():
            self._carry_out(giver)
            composer = self._composer()
        usable = VoiceReply() if objection else reply
        answer = composer.whole(usable) if voice else composer.scripted()
        if objection and reply.say:
            answer.dropped.append(Dropped(reply.say, objection))
        self._record(answer, reply, [*rulings, *called], facts)
        return "\n".join(filter(None, [*self._shown(answer), *self._narrate()]))

    def _shown(self, answer: CharacterAnswer) -> Iterator[str]:
        """The lines of an answer. Speech gets a name and quotation marks, and narration none."""
        narration = self._script.narration()
        for is_narrated, parts in groupby(
            answer.parts, lambda part: self._character.narrated or part.text in narration
        ):
            words = " ".join(part.text for part in parts)
            yield words if is_narrated else say(self._world, "speech", self._name, words=words)

    def _record(
        self, answer: CharacterAnswer, reply: VoiceReply, rulings: list[Ruling], facts: list[str]
    ) -> None:
        self._updater.converse(
            self._name,
            self._message,
            answer.text,
            by="model" if answer.is_by_model else "script",
            raw=reply.raw,
            fault=reply.fault or ("" if answer.is_by_model else "The model added nothing."),
            rulings=[
                {"call": str(ruling.call), "applied": ruling.applied, "note": ruling.note}
                for ruling in rulings
            ],
            facts=facts,
            parts=[{"source": part.source, "text": part.text} for part in answer.parts],
            dropped=[asdict(dropped) for dropped in answer.dropped],
        )

    def _giver(self) -> Giver:
        return Giver(self._world, self._name, done=tuple(self._granted))

    def _carry_out(self, giver: Giver) -> None:
        self._granted += giver.granted()
        self._spilled += self._updater.apply(giver.effect())
        for tool, name in giver.granted():
            self._updater.award(self._name, _KEYS[tool], name)

    def _names(self, tool: str) -> list[str]:
        return [name for kind, name in self._granted if kind == tool]

    def _composer(self) -> Composer:
        """For an answer that opens with the author's words for each gift, and for one refusal."""
        character = self._character
        lines = [character.gives[item].say for item in self._names("give_item")]
        lines += [character.unlocks[door].say for door in self._names("unlock")]
        refusals = [gift.refusal for gift in self._giver().refused(self._topics).values()]
        lines += [*self._clues(), next(filter(None, refusals), "")]
        decided = [self._world.wording(line) for line in lines if line]
        return Composer(self._world, self._name, self._message, decided)

    def _clues(self) -> list[str]:
        """The clues to tell now. One that was told lately gives way to the topic's own lines."""
        script = self._script
        clues = (self._character.clues[name] for name in self._names("reveal_clue"))
        return [
            clue.say
            for clue in clues
            if not (script.was_said(clue.say) and any(map(script.about, clue.about)))
        ]

    def _rule(self, calls: Sequence[Call]) -> tuple[Giver, list[Ruling]]:
        """Rule on the tool calls in a voice's reply.

        A voice is asked for words alone, but any call that it makes meets the same guards.
        """
        giver = self._giver()
        rulings = [giver.tools.call(call) for call in calls[:MOST_CALLS]]
        if len(calls) > MOST_CALLS:
            rulings.append(Ruling(calls[MOST_CALLS], False, "Too many calls in one turn."))
        return giver, rulings

    def _objection(self, called: Sequence[Ruling]) -> str | None:
        """Why none of the words that came with these calls can be shown, or None."""
        if not all(ruling.applied for ruling in called):
            return "It assumes a call that was rejected."
        if self._granted and any(fold(ruling.call.name) == "refuse" for ruling in called):
            return "It refuses what has been granted."
        return None

    def _narrate(self) -> list[str]:
        world = self._world
        lines = [
            say(world, "person_unlocks", self._name, other=the(world, room))
            for room in self._names("unlock")
        ]
        return lines + handed_over(world, self._names("give_item"), self._spilled)

    def _scene(self, composer: Composer) -> DialogueScene:
        def plain(reply: VoiceReply) -> VoiceReply:
            # A call may change what is true, so the words beside it wait for the ruling.
            return VoiceReply() if reply.calls else reply

        refused = self._giver().refused(self._topics)
        return DialogueScene(
            name=self._name,
            persona=self._character.persona,
            message=self._message,
            topics=self._script.topics(),
            facts=composer.facts(),
            history=self._script.history(),
            given=self._names("give_item"),
            unlocked=self._names("unlock"),
            refused=[name for name in refused if name not in self._character.clues],
            shown=lambda reply: composer.so_far(plain(reply)).text,
            remembered=lambda reply: composer.remembered(plain(reply)),
        )
