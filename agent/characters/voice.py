"""A model as the voice of a world's characters."""

import threading
from collections.abc import Callable, Mapping

from agent.characters.replies import read_reply, so_far
from agent.models.asker import Asker, Exchange
from agent.models.base import Cancelled
from agent.models.prompts import Values, fill
from engine.adventure.dialogue.voice import DialogueScene, VoiceReply
from engine.adventure.loading.spec import Character
from engine.words import clip, listing

PROMPT = "keeper"
LONGEST_MESSAGE = 300


def prompt_values(scene: DialogueScene) -> Values:
    return {
        "name": scene.name,
        "persona": scene.persona,
        "message": clip(scene.message, LONGEST_MESSAGE),
        "given": listing(scene.given) or None,
        "unlocked": listing(scene.unlocked) or None,
        "refused": listing(scene.refused) or None,
        "facts": " ".join(scene.facts) or None,
    }


class ModelVoice:
    """Called with a scene, it asks the model what the character says."""

    def __init__(self, asker: Asker, on_words: Callable[[str, str], None] | None = None) -> None:
        """`on_words` hears the speaker's name and the checked words so far, as they grow."""
        self._asker = asker
        self._on_words = on_words
        self._sent: dict[tuple[str, int, str], str] = {}

    def warm_up(self, characters: Mapping[str, Character]) -> threading.Thread:
        """Have the model read the first character's persona while the player reads the opening."""
        name, character = next(iter(characters.items()))
        values = prompt_values(DialogueScene(name, character.persona, message="Hello."))
        return self._asker.warm_up(
            self._asker.options.prompts[PROMPT].messages(values), streamed=True
        )

    def __call__(self, scene: DialogueScene, cancel: threading.Event | None = None) -> VoiceReply:
        """Give the character's reply. One of nothing but false promises gets one more try."""
        reply = self._ask(scene, cancel)
        wasted = not (reply.fault or reply.calls or scene.vet((), f"{reply.say}."))
        return self._ask(scene, cancel) if wasted else reply

    def collect(self) -> list[Exchange]:
        """The model's calls since the last time that this was called."""
        return self._asker.collect()

    def _ask(self, scene: DialogueScene, cancel: threading.Event | None) -> VoiceReply:
        def hear(raw: str) -> None:
            if self._on_words and (part := so_far(raw)) and (words := scene.vet(*part)):
                self._on_words(scene.name, words)

        values, history = prompt_values(scene), self._history(scene)
        text = fill(self._asker.options.prompts[PROMPT].user, values)
        self._sent[scene.name, len(scene.history), scene.message] = text
        try:
            exchange = self._asker.ask(PROMPT, values, history=history, on_text=hear, cancel=cancel)
        except Cancelled:
            return VoiceReply(fault="The call was stopped.")
        if exchange.fault:
            return VoiceReply(fault=f"No reply from the model: {exchange.fault}.")
        return read_reply(exchange.reply, cut_off=exchange.cut_off)

    def _history(self, scene: DialogueScene) -> list[tuple[str, str]]:
        """Each turn as it was sent, so that the server needn't reread it.

        A turn whose facts have stopped being true is left out, or the model would repeat them.
        """
        turns = []
        for index, (message, said) in enumerate(scene.history):
            text = self._sent.get((scene.name, index, message)) or clip(message, LONGEST_MESSAGE)
            if not scene.is_stale(f"{text} {said}"):
                turns.append((text, said))
        return turns
