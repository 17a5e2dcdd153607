"""Reading a character's reply. Plain words are asked for, but some models answer in JSON."""

import json
import re

from agent.models.replies import find_json
from engine.adventure.dialogue.voice import VoiceReply
from engine.tools import Call, read_call

_JSON = re.compile(r'\{\s*(?:"|$)|^\s*`')
_SAYING = re.compile(r'\s*,\s*"say"\s*:\s*"((?:[^"\\]|\\u[0-9a-fA-F]{4}|\\[^u])*)')


def read_reply(raw: str, *, cut_off: bool = False) -> VoiceReply:
    """Read a reply that has ended."""
    if not _JSON.search(raw):
        return VoiceReply(raw, raw, finished=not cut_off)
    data = find_json(raw)
    if isinstance(data, list) or (isinstance(data, dict) and "name" in data and "say" not in data):
        data = {"tool_calls": data}
    if not isinstance(data, dict):
        return VoiceReply(raw, fault="The reply is cut off or isn't JSON.")
    say = data.get("say")
    return VoiceReply(
        raw, _text(say) if isinstance(say, str) else "", _calls(data.get("tool_calls"))
    )


def so_far(text: str) -> VoiceReply:
    """Read a reply that is still arriving. In JSON, its words count once its calls are whole."""
    if not _JSON.search(text):
        return VoiceReply(text, text, finished=False)
    if start := re.search(r'\{\s*"tool_calls"\s*:\s*', text):
        try:
            calls, end = json.JSONDecoder().raw_decode(text, start.end())
            if saying := _SAYING.match(text, end):
                say = _text(json.loads(f'"{saying[1]}"', strict=False))
                return VoiceReply(text, say, _calls(calls), finished=False)
        except (ValueError, RecursionError):
            pass
    return VoiceReply(text, finished=False)


def _text(say: str) -> str:
    return say.encode(errors="replace").decode()


def _calls(data: object) -> list[Call]:
    return [
        read_call(call) for call in (data if isinstance(data, list) else [data] if data else [])
    ]
