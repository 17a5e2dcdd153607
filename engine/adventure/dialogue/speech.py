"""Telling what a character says aloud from the rest of what a model writes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from engine.words import fold, tidy

_SENTENCE = re.compile(r"\S.*?(?:[.!?…]+[\"'”’)]*(?=\s|$)|$)")
_ENDED = re.compile(r"[.!?…][\"'”’)]*$")
_OTHER_SPEAKER = re.compile(
    r"(?:^|(?<=[\n.!?]))[\s*\"”]*(?:player|you|user|visitor|stranger)\**\s*:", re.I
)
# One starred word inside a sentence is emphasis. Anywhere else, stars hold a stage direction.
_EMPHASIS = re.compile(r"(?<=\w )\*+([\w']+)\*+")
_DIRECTION = re.compile(r"(?<!\w)(?:\*+[^*]*(?:\*+|$)|\([^)]*(?:\)|$)|_[^_]*(?:_|$))")
_PLACEHOLDER = re.compile(
    r"\[[^\]]*(?:\]|$)|\{[^}]*(?:\}|$)|<[a-z_ |]{4,}(?:>|$)|\w+_\w+\([^)]*\)?", re.I
)
_GAP = "\0"
_NOT_SPEECH = "It is narration or a stage direction."
_QUOTED = re.compile(r"[\"“]([^\"“”]*)(?:[\"”]|$)")
_GESTURES = (
    "say|said|repl|answer|mutter|grumbl|grunt|growl|sigh|nod|shrug|scowl|glar|frown|smil|chuckl"
    "|laugh|paus|lean|gestur|squint|winc|snort|cough|shak|look|star|hand|turn"
)


@dataclass(frozen=True)
class Dropped:
    """Something that a model wrote and the player isn't shown."""

    text: str
    why: str


def sentences(
    text: str, names: Iterable[str], *, finished: bool
) -> tuple[list[str], list[Dropped]]:
    """The whole sentences that the character speaks, and all else that the text holds.

    Args:
        text: What a model wrote.
        names: What the character is called.
        finished: Whether the text came to its own end. If not, its last sentence may be partial.
    """
    called = "|".join(re.escape(fold(name)) for name in names)
    speaker = rf"(?:(?:the )?(?:old )?(?:{called}))"
    narration = re.compile(rf"{speaker} \w+(?:s|ed)\b|s?he (?:{_GESTURES})", re.I)
    own, *others = _OTHER_SPEAKER.split(text, maxsplit=1)
    dropped = [Dropped(tidy(other), "It speaks for the player.") for other in others]
    own = _EMPHASIS.sub(r"\1", own)
    own = re.sub(rf"(?im)^[\s*]*(?:{speaker}|assistant)[\s*]*(?:\([^)]*\))?:\**", "", own)
    dropped += [Dropped(tidy(found), "It is a placeholder.") for found in _PLACEHOLDER.findall(own)]
    own = _PLACEHOLDER.sub(_GAP, own)
    dropped += [Dropped(_shown(found), _NOT_SPEECH) for found in _DIRECTION.findall(own)]
    own = " ".join(_DIRECTION.sub(" ", own).split())
    if own.startswith(('"', "“")) or (narration.match(own) and _QUOTED.search(own)):
        if unquoted := _shown(_QUOTED.sub(" ", own)):
            dropped.append(Dropped(unquoted, _NOT_SPEECH))
        own = re.sub(r",$", "." if finished else ",", " ".join(_QUOTED.findall(own)).strip())
    # Between sentences a placeholder leaves no hole. Inside one, it spoils the sentence.
    own = re.sub(rf"(?:^|(?<=[.!?…] ))(?:{_GAP}[.:]? ?)+(?![ ,]*[a-z])", "", own)
    found = split(own)
    if found and not finished and not _ENDED.search(found[-1]):
        dropped.append(Dropped(_shown(found.pop()), "It is unfinished."))
    spoken = []
    for sentence in found:
        if _GAP in sentence:
            dropped.append(Dropped(_shown(sentence), "It has a placeholder in it."))
        elif narration.match(sentence) or not re.search(r"\w", sentence):
            dropped.append(Dropped(sentence, _NOT_SPEECH))
        else:
            spoken.append(sentence)
    return spoken, dropped


def split(text: str) -> list[str]:
    """Split a text into sentences."""
    return _SENTENCE.findall(tidy(text))


def repeats(text: str, sentence: str) -> bool:
    """Whether `text` holds the words of `sentence`, whatever their case and punctuation."""
    return f" {_bare(sentence)} " in f" {_bare(text)} "


def echoes(sentence: str, message: str) -> bool:
    """Whether a sentence only repeats the player's words. Two words, as in a greeting, may."""
    return len(sentence.split()) > 2 and repeats(message, sentence)


def _shown(text: str) -> str:
    return tidy(text.replace(_GAP, "…"))


def _bare(text: str) -> str:
    """The folded words of a text, without punctuation."""
    return " ".join(re.findall(r"\w+", fold(text)))
