"""One exchange with a character. The engine decides what happens, and then a voice words it."""

from collections.abc import Sequence
from functools import cached_property

from engine.adventure.dialogue import fact_check, speech
from engine.adventure.dialogue.gifts import Giver, topics_in
from engine.adventure.dialogue.script import Script
from engine.adventure.dialogue.voice import DialogueScene, Voice, VoiceReply
from engine.adventure.loading.conditions import asked
from engine.adventure.loading.spec import Gift
from engine.adventure.play.describe import handed_over
from engine.adventure.play.state import State
from engine.adventure.play.updater import Updater
from engine.tools import Call, Ruling
from engine.words import fold

MOST_CALLS = 6
MOST_FACTS = 2


class Talk:
    """One message from the player to a character, and the character's answer."""

    def __init__(self, world: State, updater: Updater, name: str, message: str) -> None:
        self._world, self._updater = world, updater
        self._name, self._message = name, message
        self._character = world.spec.characters[name]
        self._script = Script(world, name)
        self._topics = topics_in(message, self._character)
        self._granted: list[tuple[str, str]] = []
        self._spilled: list[str] = []

    def grant(self) -> tuple[dict[str, Gift], list[Ruling]]:
        """Make every change that the message earns.

        Returns the gifts that it asked for too early, and the rulings on those that were granted.
        """
        for topic in self._topics:
            self._updater.flag(asked(topic))
        giver = self._giver()
        refused = giver.refused(self._topics)
        rulings = giver.grant_requested(self._topics)
        self._carry_out(giver)
        return refused, rulings

    def run(self, voice: Voice | None) -> str:
        """Play the exchange and return its text. With no `voice`, the script gives the words."""
        refused, rulings = self.grant()
        hint = next((gift.refusal for gift in refused.values() if gift.refusal), "")
        scene = self._scene([name for name in refused if name not in self._character.clues], hint)
        reply = voice(scene) if voice else VoiceReply(fault="There is no model.")
        giver, called = self._rule(() if reply.fault else reply.calls)
        words = "" if reply.fault else self._vet(giver, called, reply.say, finished=True)
        self._carry_out(giver)

        # Clues and hints are always told in the author's words, so a voice can't get them wrong.
        authored = " ".join(filter(None, [*self._grant_lines(words), hint]))
        said = f"{words} {speech.unsaid(authored, words)}".strip() if words else authored
        said = said or self._script.line(self._topics)
        self._updater.converse(
            self._name,
            self._message,
            said,
            by="model" if words else "script",
            raw=reply.raw,
            fault=reply.fault or ("" if words else "None of its words could be shown."),
            rulings=[
                {"call": str(ruling.call), "applied": ruling.applied, "note": ruling.note}
                for ruling in (*rulings, *called)
            ],
        )
        return "\n".join([f"{self._name}: “{said}”", *self._narrate()])

    def _giver(self) -> Giver:
        return Giver(self._world, self._name, done=tuple(self._granted))

    def _carry_out(self, giver: Giver) -> None:
        self._granted += giver.granted()
        self._spilled += self._updater.apply(giver.effect())

    def _names(self, tool: str) -> list[str]:
        return [name for kind, name in self._granted if kind == tool]

    def _clues(self) -> list[str]:
        """The clues to tell now. One that was told lately gives way to the topic's own lines."""
        clues = (self._character.clues[name] for name in self._names("reveal_clue"))
        return [
            clue.say
            for clue in clues
            if not (self._script.was_said(clue.say) and self._script.facts(clue.about))
        ]

    def _grant_lines(self, words: str) -> list[str]:
        """The author's words for each clue, and for each gift that `words` don't mention."""
        character, spec = self._character, self._world.spec
        gifts = [
            (character.gives[item], (item, *spec.item(item).aliases))
            for item in self._names("give_item")
        ]
        gifts += [(character.unlocks[door], (door,)) for door in self._names("unlock")]
        passed_over = [
            gift.say
            for gift, names in gifts
            if not any(fold(name) in fold(words) for name in names)
        ]
        return [*passed_over, *self._clues()]

    def _rule(self, calls: Sequence[Call]) -> tuple[Giver, list[Ruling]]:
        """Rule on the tool calls in a voice's reply.

        A voice is asked for words alone, but any call that it makes meets the same guards.
        """
        giver = self._giver()
        rulings = [giver.tools.call(call) for call in calls[:MOST_CALLS]]
        if len(calls) > MOST_CALLS:
            rulings.append(Ruling(calls[MOST_CALLS], False, "Too many calls in one turn."))
        return giver, rulings

    def _vet(self, giver: Giver, rulings: list[Ruling], say: str, *, finished: bool) -> str:
        """The part of a voice's words that is true and may be shown.

        Words written around a rejected call assume that it worked, so none of them are shown.
        """
        # A voice can't take back what the engine has granted.
        relents = self._granted and any(fold(ruling.call.name) == "refuse" for ruling in rulings)
        if relents or not all(ruling.applied for ruling in rulings):
            return ""
        spec = self._world.spec
        held = self._world.contents(("thing", self._name))
        kept = [item for item in held if item not in giver.items]
        hidden = [item for item in spec.items if self._world.get("hidden", item)]
        names = [
            fold(name) for item in (*kept, *hidden) for name in (item, *spec.item(item).aliases)
        ]
        withheld = {*names, *(name.split()[-1] for name in names)}
        gave = bool(giver.items or self._names("give_item"))
        opened = bool(giver.doors or self._names("unlock"))
        called = (self._name, *self._character.aliases)
        spoken, rest = speech.sentences(say, called, finished=finished)
        true = [
            sentence
            for sentence in spoken
            if fact_check.is_true(sentence, withheld, gave=gave, opened=opened)
            and not fact_check.misplaces(sentence, self._things, self._known)
            and not self._is_stale(sentence)
            and not speech.echoes(sentence, self._message)
        ]
        start = fact_check.harmless_start(rest, withheld, self._things)
        return " ".join(filter(None, [*true, start]))

    @cached_property
    def _things(self) -> dict[str, str]:
        """Each word for an item, and the item."""
        spec = self._world.spec
        return {
            fold(name): item
            for item in spec.item_names()
            for name in (item, *spec.item(item).aliases)
        }

    @cached_property
    def _known(self) -> list[str]:
        """All that the author has this character know now."""
        character, script = self._character, self._script
        told = [clue.say for clue in character.clues.values() if script.was_said(clue.say)]
        refusals = [gift.refusal for gift in self._giver().refused(character.topics).values()]
        return [character.persona, *script.in_force(), *refusals, *told, *self._clues()]

    @cached_property
    def _stale(self) -> list[str]:
        """The author's sentences for this character that don't hold now."""
        written = [*self._script.conditional(), *(gift.refusal for gift in self._character.gifts())]
        return speech.split(speech.unsaid(" ".join(written), " ".join(self._known)))

    def _is_stale(self, text: str) -> bool:
        """Whether it repeats a sentence of the author's that doesn't hold now."""
        return any(len(stale.split()) > 3 and speech.repeats(text, stale) for stale in self._stale)

    def _narrate(self) -> list[str]:
        lines = [f"{self._name} unlocks the way to {door}." for door in self._names("unlock")]
        return lines + handed_over(self._names("give_item"), self._spilled)

    def _scene(self, refused: list[str], hint: str) -> DialogueScene:
        script = self._script
        facts = list(filter(None, [hint, *self._clues()])) or script.facts(self._topics)
        return DialogueScene(
            name=self._name,
            persona=self._character.persona,
            history=self._script.history(),
            message=self._message,
            given=self._names("give_item"),
            unlocked=self._names("unlock"),
            refused=refused,
            facts=facts[:MOST_FACTS],
            is_stale=self._is_stale,
            vet=lambda calls, say: self._vet(*self._rule(calls), say, finished=False),
        )
