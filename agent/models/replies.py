"""Finding what a small model meant in what it wrote."""

import json
import re
from typing import Any

from agent.lexicon import VERBS
from agent.models.thinking import without_thoughts
from engine.directions import OPPOSITE, in_full

_LABEL = re.compile(r"^(?:\W*(?:\d+[.)]|(?:next |my )?(?:action|command|answer|move)\s*:)\s*)+")
_INTENT = re.compile(
    r"^(?:i(?:'d|'ll| would| will| should| want to| choose(?: to)?| am going to| think i should)?"
    r"|let's|let me|you should|we should|try|please"
    r"|(?:the )?[\w ]{0,20}(?:command|action|move) is:?) "
)
_CHOICES = re.compile(r"\||\bor\b|/")
_AFTERTHOUGHT = re.compile(r",|;| \(| - | (?:and|then|because|since|so|to see|to find|to explore) ")
_KEYS = ("action", "command", "move", "answer", "choice")


def find_json(reply: str) -> Any:
    """The first JSON object or list in a reply, whatever surrounds it; None if it is cut off."""
    text = without_thoughts(reply)
    if start := re.search(r"[{\[]", text):
        try:
            return json.JSONDecoder(strict=False).raw_decode(text, start.start())[0]
        except (ValueError, RecursionError):
            return None
    return None


def find_command(reply: str) -> str | None:
    """The one command in a reply, or None when it holds no single action."""
    if isinstance(data := find_json(reply), dict):
        values = (v for k, v in data.items() if k.lower() in _KEYS and isinstance(v, str))
        reply = next(values, "")
    for line in without_thoughts(reply).lower().replace("\u2019", "'").splitlines():
        if _CHOICES.search(line):
            return None
        plain = _LABEL.sub("", re.sub(r'[*`"_>#\[\]]', "", line).strip())
        for sentence in re.split(r"[.!?]+(?:\s|$)", plain):
            if command := _command(_LABEL.sub("", sentence).strip(" -'")):
                return command
    return None


def _command(sentence: str) -> str | None:
    sentence = _INTENT.sub("", re.sub(r"^(?:sure|ok|okay|well|yes),? ", "", sentence))
    sentence = _AFTERTHOUGHT.split(sentence)[0]
    words = [word for word in sentence.split() if word not in ("the", "a", "an")]
    if words[:2] == ["pick", "up"]:
        words[:2] = ["take"]
    if not words:
        return None
    moving = words[0] in ("go", "walk", "head", "move")
    rest = [word for word in words[1:] if word not in ("to", "towards")] if moving else words
    way = in_full(" ".join(rest))
    if moving and rest and way not in OPPOSITE and rest[0] in OPPOSITE:
        way = rest[0]
    if way in OPPOSITE:
        return f"go {way}"
    if words[0] not in VERBS or len(words) > 7:
        return None
    return " ".join(["take" if words[0] in ("get", "grab") else words[0], *words[1:]])
