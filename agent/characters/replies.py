"""Reading a character's reply: a label in brackets, then words. Some models answer in JSON."""

import json
import re
from collections.abc import Collection
from dataclasses import replace

from agent.models.replies import find_json
from engine.adventure.dialogue.voice import VoiceReply
from engine.tools import Call, read_call
from engine.words import fold

SMALL_TALK = "chat"
"""The label with which a model says that none of the author's lines answers."""
_JSON = re.compile(r'\{\s*(?:"|$)|^\s*`')
_SAYING = re.compile(r'\s*,\s*"say"\s*:\s*"((?:[^"\\]|\\u[0-9a-fA-F]{4}|\\[^u])*)')
_BRACKETED = re.compile(r"[\s*\"]*\[([^\[\]\n]{1,110})\][*:]*\s*")
_BARE = re.compile(r"\s*([^:\n]{1,110}):\s*")


def read_reply(raw: str, labels: Collection[str], *, cut_off: bool = False) -> VoiceReply:
    """Read a reply that has ended. `labels` are those of the facts that the model was given."""
    if not _JSON.search(raw):
        return replace(_labelled(raw, labels), raw=raw, finished=not cut_off)
    data = find_json(raw)
    if isinstance(data, list) or (isinstance(data, dict) and "name" in data and "say" not in data):
        data = {"tool_calls": data}
    if not isinstance(data, dict):
        return VoiceReply(raw, fault="The reply is cut off or isn't JSON.")
    say = data.get("say")
    words = _labelled(say if isinstance(say, str) else "", labels)
    return replace(words, raw=raw, calls=_calls(data.get("tool_calls")))


def so_far(text: str, labels: Collection[str]) -> VoiceReply:
    """Read a reply that is still arriving. In JSON, its words count once its calls are whole."""
    if not _JSON.search(text):
        return replace(_labelled(text, labels), finished=False)
    if start := re.search(r'\{\s*"tool_calls"\s*:\s*', text):
        try:
            calls, end = json.JSONDecoder().raw_decode(text, start.end())
            if saying := _SAYING.match(text, end):
                words = _labelled(json.loads(f'"{saying[1]}"', strict=False), labels)
                return replace(words, calls=_calls(calls), finished=False)
        except (ValueError, RecursionError):
            pass
    return VoiceReply(finished=False)


def _labelled(text: str, labels: Collection[str]) -> VoiceReply:
    """Part the label from the words. Without its brackets it must be a known one, with a colon."""
    text = text.encode(errors="replace").decode()
    known = set(map(fold, labels))
    found = _BRACKETED.match(text)
    if not found and (bare := _BARE.match(text)) and fold(bare[1]) in (*known, SMALL_TALK):
        found = bare
    if not found:
        return VoiceReply(say=text)
    picks_none = fold(found[1]) == SMALL_TALK and SMALL_TALK not in known
    return VoiceReply(label="" if picks_none else found[1].strip(), say=text[found.end() :])


def _calls(data: object) -> list[Call]:
    return [
        read_call(call) for call in (data if isinstance(data, list) else [data] if data else [])
    ]
