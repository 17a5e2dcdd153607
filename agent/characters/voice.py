"""A model as the voice of a world's characters."""

import json
import re
from collections.abc import Callable
from typing import Any

from agent.models.asker import Asker
from agent.models.base import Cancelled
from agent.models.prompts import Values
from agent.models.replies import find_json
from engine.adventure.dialogue.talk import Reply, Scene
from engine.tools import Call, read_call
from engine.words import clip

_SAYING = re.compile(r'\s*,\s*"say"\s*:\s*"((?:[^"\\]|\\u[0-9a-fA-F]{4}|\\[^u])*)')


def prompt_values(scene: Scene) -> Values:
    talk = (f"Player: {clip(x, 100)}\n{scene.name}: {clip(y, 200)}" for x, y in scene.history)
    return {
        "name": scene.name,
        "persona": scene.persona,
        "tools": "\n".join(scene.tools) or None,
        "room": scene.room,
        "holding": ", ".join(scene.holding) or "nothing",
        "carried": ", ".join(scene.player_carries) or "nothing",
        "talk": "\n".join(talk) or None,
        "message": clip(scene.message, 300),
        "allowed": " or ".join(scene.allowed) or None,
        "knowledge": "\n".join(f"(You think: {line})" for line in scene.knowledge) or None,
        "kept": None if scene.allowed else "all your things",
    }


def schema(scene: Scene) -> dict[str, Any]:
    """The calls come first, so that they can be checked before any word is shown."""
    call = {"anyOf": scene.call_schemas} if scene.call_schemas else {"type": "string"}
    return {
        "type": "object",
        "properties": {
            "tool_calls": {
                "type": "array",
                "items": call,
                "maxItems": min(len(scene.call_schemas), 1),
            },
            "say": {"type": "string", "minLength": 2, "maxLength": 180},
        },
        "required": ["tool_calls", "say"],
        "additionalProperties": False,
    }


def read_reply(raw: str) -> Reply:
    data = find_json(raw)
    if isinstance(data, list) or (isinstance(data, dict) and "name" in data and "say" not in data):
        data = {"tool_calls": data}
    if not isinstance(data, dict):
        return Reply(raw, fault="The reply is cut off or isn't JSON.")
    say = data.get("say")
    return Reply(raw, _text(say) if isinstance(say, str) else "", _calls(data.get("tool_calls")))


def _text(say: str) -> str:
    return say.encode(errors="replace").decode()


def _calls(data: object) -> list[Call]:
    return [read_call(x) for x in (data if isinstance(data, list) else [data] if data else [])]


def _so_far(text: str) -> tuple[list[Call], str] | None:
    """The calls and the words so far, once the calls are whole and the words have begun."""
    if start := re.search(r'\{\s*"tool_calls"\s*:\s*', text):
        try:
            calls, end = json.JSONDecoder().raw_decode(text, start.end())
            if saying := _SAYING.match(text, end):
                return _calls(calls), _text(json.loads(f'"{saying[1]}"', strict=False))
        except (ValueError, RecursionError):
            pass
    return None


class ModelVoice:
    def __init__(self, asker: Asker, on_words: Callable[[str, str], None] | None = None) -> None:
        """`on_words` hears the speaker's name and the checked words so far, as they grow."""
        self._asker = asker
        self._on_words = on_words

    def __call__(self, scene: Scene) -> Reply:
        """A reply of nothing but false promises gets one more try, which rereads no prompt."""
        reply = self._ask(scene)
        wasted = not (reply.fault or reply.calls or scene.vet((), f"{reply.say}."))
        return self._ask(scene) if wasted else reply

    def _ask(self, scene: Scene) -> Reply:
        def hear(raw: str) -> None:
            if self._on_words and (part := _so_far(raw)) and (words := scene.vet(*part)):
                self._on_words(scene.name, words)

        try:
            exchange = self._asker.ask(
                "keeper", prompt_values(scene), schema=schema(scene), on_text=hear
            )
        except Cancelled:
            return Reply(fault="The call was stopped.")
        if exchange.fault:
            return Reply(fault=f"No reply from the model: {exchange.fault}.")
        return read_reply(exchange.reply)
