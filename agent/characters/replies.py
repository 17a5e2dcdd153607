"""Reading a character's reply. Plain words are asked for, but some models answer in JSON."""

import json
import re

from agent.models.replies import find_json
from engine.adventure.dialogue.voice import VoiceReply
from engine.tools import Call, read_call

ENOUGH_WORDS = 12
"""No sentence begins after this many. A small model answers first and then starts to invent."""
_JSON = re.compile(r'\{\s*(?:"|$)|^\s*`')
_SAYING = re.compile(r'\s*,\s*"say"\s*:\s*"((?:[^"\\]|\\u[0-9a-fA-F]{4}|\\[^u])*)')


def read_reply(raw: str, *, cut_off: bool = False) -> VoiceReply:
    if not _JSON.search(raw):
        if cut_off and not re.search(r"[.!?…]", raw):
            return VoiceReply(raw, fault="The reply is cut off.")
        return VoiceReply(raw, _brief(raw))
    data = find_json(raw)
    if isinstance(data, list) or (isinstance(data, dict) and "name" in data and "say" not in data):
        data = {"tool_calls": data}
    if not isinstance(data, dict):
        return VoiceReply(raw, fault="The reply is cut off or isn't JSON.")
    say = data.get("say")
    return VoiceReply(
        raw, _text(say) if isinstance(say, str) else "", _calls(data.get("tool_calls"))
    )


def so_far(text: str) -> tuple[list[Call], str] | None:
    """The calls and the words of an unfinished reply. In JSON, only once the calls are whole."""
    if not _JSON.search(text):
        return [], _brief(text)
    if start := re.search(r'\{\s*"tool_calls"\s*:\s*', text):
        try:
            calls, end = json.JSONDecoder().raw_decode(text, start.end())
            if saying := _SAYING.match(text, end):
                return _calls(calls), _text(json.loads(f'"{saying[1]}"', strict=False))
        except (ValueError, RecursionError):
            pass
    return None


def _brief(text: str) -> str:
    ends = (found.end() for found in re.finditer(r"[.!?…][\"”]?\s", text))
    return next((text[:end] for end in ends if len(text[:end].split()) >= ENOUGH_WORDS), text)


def _text(say: str) -> str:
    return say.encode(errors="replace").decode()


def _calls(data: object) -> list[Call]:
    return [
        read_call(call) for call in (data if isinstance(data, list) else [data] if data else [])
    ]
