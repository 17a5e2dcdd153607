"""What a model has been sent as one character, kept so that a server needn't read it again."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent.models.prompts import Prompt, Values, fill
from engine.adventure.dialogue.voice import DialogueScene, VoiceReply
from engine.words import clip, listing

LONGEST_MESSAGE = 300
MOST_TOPICS = 40
FRESH_TURNS = 4
"""A fact isn't sent again for this many turns."""


@dataclass(frozen=True)
class _Turn:
    """One exchange: what the player said, and the two chat messages that stand for it."""

    message: str
    user: str
    assistant: str
    facts: Sequence[str] = ()
    """Those that came with it."""


class Conversation:
    """A prompt that grows only at its end."""

    def __init__(self, prompt: Prompt) -> None:
        self._prompt = prompt
        self._turns: list[_Turn] = []

    def follow(self, scene: DialogueScene) -> None:
        """Start again from what the character remembers, if that isn't what was sent.

        They differ after an undo, a restored save or a new game, and when the character forgets.
        """
        if [turn.message for turn in self._turns] != [message for message, _ in scene.history]:
            self._turns = [
                _Turn(message, clip(message, LONGEST_MESSAGE), said)
                for message, said in scene.history
            ]

    def history(self) -> list[tuple[str, str]]:
        """The earlier turns, each as a user's message and the assistant's reply."""
        return [(turn.user, turn.assistant) for turn in self._turns]

    def values(self, scene: DialogueScene) -> Values:
        """What fills the prompt's placeholders for this exchange."""
        return {
            "name": scene.name,
            "persona": scene.persona,
            "topics": ", ".join(scene.topics[:MOST_TOPICS]) or None,
            "message": clip(scene.message, LONGEST_MESSAGE),
            "given": listing(scene.given) or None,
            "unlocked": listing(scene.unlocked) or None,
            "refused": listing(scene.refused) or None,
            "facts": " ".join(self._news(scene)) or None,
        }

    def add(self, scene: DialogueScene, reply: VoiceReply) -> None:
        """Keep an exchange, to be sent again with the next."""
        user = fill(self._prompt.user, self.values(scene))
        self._turns.append(_Turn(scene.message, user, scene.remembered(reply), self._news(scene)))

    def _news(self, scene: DialogueScene) -> list[str]:
        """The scene's facts, less those that the model was sent lately."""
        sent = {fact for turn in self._turns[-FRESH_TURNS:] for fact in turn.facts}
        return [fact for fact in scene.facts if fact not in sent]
