"""Telling what a character says aloud from the rest of what a model writes."""

import re
from collections.abc import Iterable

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
_QUOTED = re.compile(r"[\"“]([^\"“”]*)(?:[\"”]|$)")
_GESTURES = (
    "say|said|repl|answer|mutter|grumbl|grunt|growl|sigh|nod|shrug|scowl|glar|frown|smil|chuckl"
    "|laugh|paus|lean|gestur|squint|winc|snort|cough|shak|look|star|hand|turn"
)


def sentences(text: str, names: Iterable[str], *, finished: bool) -> tuple[list[str], str]:
    """The whole sentences that the character speaks, and the whole words of one still to end.

    `names` are what the character is called.
    """
    called = "|".join(re.escape(fold(name)) for name in names)
    speaker = rf"(?:(?:the )?(?:old )?(?:{called}))"
    own = _EMPHASIS.sub(r"\1", _OTHER_SPEAKER.split(text)[0])
    own = re.sub(rf"(?im)^[\s*]*(?:{speaker}|assistant)[\s*]*(?:\([^)]*\))?:\**", "", own)
    own = " ".join(_DIRECTION.sub(" ", _PLACEHOLDER.sub(_GAP, own)).split())
    narration = re.compile(rf"{speaker} \w+(?:s|ed)\b|s?he (?:{_GESTURES})", re.I)
    if own.startswith(('"', "“")) or (narration.match(own) and _QUOTED.search(own)):
        own = re.sub(r",$", "." if finished else ",", " ".join(_QUOTED.findall(own)).strip())
    # Between sentences a placeholder leaves no hole. Inside one, it spoils the sentence.
    own = re.sub(rf"(?:^|(?<=[.!?…] ))(?:{_GAP}[.:]? ?)+(?![ ,]*[a-z])", "", own)
    found = split(own)
    rest = ""
    if found and not _ENDED.search(found[-1]) and (len(found) > 1 or not finished):
        rest = found.pop().partition(_GAP)[0]
        rest = rest if text[-1].isspace() else rest.rpartition(" ")[0]
    only_names_speaker = re.fullmatch(rf"the(?: old)?|{speaker}|s?he", rest, re.I)
    if finished or narration.match(rest) or only_names_speaker:
        rest = ""
    spoken = [
        sentence
        for sentence in found
        if _GAP not in sentence and re.search(r"\w", sentence) and not narration.match(sentence)
    ]
    return spoken, rest.strip()


def split(text: str) -> list[str]:
    """Split a text into sentences."""
    return _SENTENCE.findall(tidy(text))


def repeats(text: str, sentence: str) -> bool:
    """Whether `text` holds the words of `sentence`, whatever their case and punctuation."""
    return f" {_bare(sentence)} " in f" {_bare(text)} "


def echoes(sentence: str, message: str) -> bool:
    """Whether a sentence only repeats the player's words. Two words, as in a greeting, may."""
    return len(sentence.split()) > 2 and repeats(message, sentence)


def unsaid(authored: str, words: str) -> str:
    """The author's sentences, less those that `words` already hold."""
    return " ".join(sentence for sentence in split(authored) if not repeats(words, sentence))


def _bare(text: str) -> str:
    """The folded words of a text, without punctuation."""
    return " ".join(re.findall(r"\w+", fold(text)))
