"""What a model has been sent as one character, kept so that a server needn't read it again."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent.characters.replies import SMALL_TALK
from agent.models.prompts import Prompt, Values, fill
from engine.adventure.dialogue.voice import DialogueScene, Fact, VoiceReply
from engine.words import clip, fold, listing

LONGEST_MESSAGE = 300


@dataclass(frozen=True)
class _Turn:
    """One exchange: what the player said, and the two chat messages that stand for it."""

    message: str
    user: str = ""
    assistant: str = ""
    """Empty if the reply was of no use. The turn is then not sent again."""
    news: Sequence[Fact] = ()
    """The facts that came with it."""


class Conversation:
    """A prompt that grows only at its end.

    The facts that held when it began stay in the system message. One that is new or has changed
    comes as a note with the next message, under the label of the one that it replaces.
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
            self._turns = [_recalled(message, said, scene) for message, said in scene.history]

    def history(self) -> list[tuple[str, str]]:
        return [(turn.user, turn.assistant) for turn in self._turns if turn.assistant]

    def values(self, scene: DialogueScene) -> Values:
        """What fills the prompt's placeholders for this exchange."""
        return {
            "name": scene.name,
            "persona": scene.persona,
            "lines": "\n".join(map(str, self._opening)) or None,
            "topic": self._opening[0].label if self._opening else SMALL_TALK,
            "message": clip(scene.message, LONGEST_MESSAGE),
            "given": listing(scene.given) or None,
            "unlocked": listing(scene.unlocked) or None,
            "refused": listing(scene.refused) or None,
            "facts": " ".join(map(str, self._news(scene))) or None,
        }

    def add(self, scene: DialogueScene, reply: VoiceReply) -> None:
        """Keep an exchange, without the words that were dropped, which a model would repeat."""
        is_known = any(fold(fact.label) == fold(reply.label) for fact in scene.facts)
        written = _written(reply.label if is_known else "", scene.passed(reply))
        user = fill(self._prompt.user, self.values(scene))
        self._turns.append(_Turn(scene.message, user, written, self._news(scene)))

    def _news(self, scene: DialogueScene) -> list[Fact]:
        """The facts that the model hasn't been sent, or not as they now read."""
        noted = [fact for turn in self._turns if turn.assistant for fact in turn.news]
        latest = {fact.label: fact for fact in (*self._opening, *noted)}
        return [fact for fact in scene.facts if latest.get(fact.label) != fact]


def _recalled(message: str, said: str, scene: DialogueScene) -> _Turn:
    """An earlier exchange as the model would have written it, less all that no longer holds."""
    label = next((fact.label for fact in scene.facts if fact.text in said), "")
    words = "" if label else scene.passed(VoiceReply(say=said))
    return _Turn(message, clip(message, LONGEST_MESSAGE), _written(label, words))


def _written(label: str, words: str) -> str:
    """A reply in the form that the prompt asks for. Empty if it has neither part."""
    return f"[{label or SMALL_TALK}] {words}".strip() if label or words else ""
