"""What a model has been sent as one character, kept so that a server needn't read it again."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from agent.models.prompts import Prompt, Values, fill
from engine.adventure.dialogue.voice import DialogueScene, Fact, VoiceReply
from engine.words import clip, listing

LONGEST_MESSAGE = 300


@dataclass(frozen=True)
class _Turn:
    """One exchange: what the player said, and the two chat messages that stand for it."""

    message: str
    user: str
    assistant: str
    known: Collection[Fact]
    """The facts that the model had been sent by its end."""


class Conversation:
    """A prompt that grows only at its end.

    The facts that held when it began stay in the system message. One that comes to hold later is
    sent as a note with the next message.
    """

    def __init__(self, prompt: Prompt, facts: Sequence[Fact]) -> None:
        self._prompt = prompt
        self._opening = facts if "lines" in prompt.placeholders else ()
        self._turns: list[_Turn] = []

    def follow(self, scene: DialogueScene) -> None:
        """Start again from what the character remembers, if that isn't what was sent.

        They differ after an undo, a restored save or a new game, and when the character forgets.
        """
        if [turn.message for turn in self._turns] != [message for message, _ in scene.history]:
            self._turns = [
                _Turn(message, clip(message, LONGEST_MESSAGE), said, self._opening)
                for message, said in scene.history
            ]

    def history(self) -> list[tuple[str, str]]:
        """The earlier turns, each as a user's message and the assistant's reply."""
        return [(turn.user, turn.assistant) for turn in self._turns]

    def values(self, scene: DialogueScene) -> Values:
        """What fills the prompt's placeholders for this exchange."""
        known = self._known()
        return {
            "name": scene.name,
            "persona": scene.persona,
            "lines": " ".join(fact.text for fact in self._opening) or None,
            "message": clip(scene.message, LONGEST_MESSAGE),
            "given": listing(scene.given) or None,
            "unlocked": listing(scene.unlocked) or None,
            "refused": listing(scene.refused) or None,
            "facts": " ".join(fact.text for fact in scene.facts if fact not in known) or None,
        }

    def add(self, scene: DialogueScene, reply: VoiceReply) -> None:
        """Keep an exchange, to be sent again with the next."""
        user = fill(self._prompt.user, self.values(scene))
        # A topic's first line is in every scene. It is sent again if it lapses and comes back.
        further = [fact for fact in self._known() if not fact.is_first]
        said = scene.remembered(reply)
        self._turns.append(_Turn(scene.message, user, said, {*scene.facts, *further}))

    def _known(self) -> Collection[Fact]:
        return self._turns[-1].known if self._turns else self._opening
