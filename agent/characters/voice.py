"""A model as the voice of a world's characters."""

import threading
from collections.abc import Callable

from agent.characters.conversation import Conversation
from agent.characters.replies import read_reply, so_far
from agent.models.asker import Asker, Exchange
from agent.models.base import Cancelled
from engine.adventure.dialogue.voice import DialogueScene, VoiceReply

PROMPT = "keeper"


class ModelVoice:
    """Called with a scene, it asks the model what the character says."""

    def __init__(self, asker: Asker, on_words: Callable[[str, str], None] | None = None) -> None:
        """`on_words` hears the speaker's name and the checked words so far, as they grow."""
        self._asker = asker
        self._on_words = on_words
        self._prompt = asker.options.prompts[PROMPT]
        self._conversations: dict[tuple[str, str], Conversation] = {}

    def warm_up(self, scene: DialogueScene) -> threading.Thread:
        """Have the model read a character's persona while the player reads the opening."""
        values = self._conversation(scene).values(scene)
        return self._asker.warm_up(self._prompt.messages(values), streamed=True)

    def __call__(self, scene: DialogueScene, cancel: threading.Event | None = None) -> VoiceReply:
        """Give the character's reply, which the engine has yet to check."""
        conversation = self._conversation(scene)
        conversation.follow(scene)
        reply = self._ask(scene, conversation, cancel)
        conversation.add(scene, reply)
        return reply

    def collect(self) -> list[Exchange]:
        """The model's calls since the last time that this was called."""
        return self._asker.collect()

    def _conversation(self, scene: DialogueScene) -> Conversation:
        fresh = Conversation(self._prompt)
        return self._conversations.setdefault((scene.name, scene.persona), fresh)

    def _ask(
        self, scene: DialogueScene, conversation: Conversation, cancel: threading.Event | None
    ) -> VoiceReply:
        def hear(raw: str) -> None:
            if self._on_words and (words := scene.shown(so_far(raw))):
                self._on_words(scene.name, words)

        hear("")  # The words for a gift or a refusal don't wait for the model.
        values, history = conversation.values(scene), conversation.history()
        try:
            exchange = self._asker.ask(PROMPT, values, history=history, on_text=hear, cancel=cancel)
        except Cancelled:
            return VoiceReply(fault="The call was stopped.")
        if exchange.fault:
            return VoiceReply(fault=f"No reply from the model: {exchange.fault}.")
        return read_reply(exchange.reply, cut_off=exchange.cut_off)
