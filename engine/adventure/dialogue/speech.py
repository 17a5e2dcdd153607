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
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|e|(?<!s)s)$")
_SMALL_WORDS = frozenset(
    """a about all am an and any are as at aye be been but by can could did do does down for from
    get go got had has have he her here him his how i if in is it its just may me much must my no
    not now of on one or our shall she should so some than that the their them then there these they
    this those to too up was we were what when where which while who why will with would ye yes you
    your""".split()
)


@dataclass(frozen=True)
class Dropped:
    """Something that a model wrote and the player isn't shown."""

    text: str
    why: str


def sentences(
    text: str, names: Iterable[str], *, finished: bool
) -> tuple[list[str], str, list[Dropped]]:
    """The whole sentences that the character speaks, an unfinished one, and what isn't speech.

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
    is_partial = found and not finished and not _ENDED.search(found[-1])
    rest = _shown(found.pop()) if is_partial else ""
    spoken = []
    for sentence in found:
        if _GAP in sentence:
            dropped.append(Dropped(_shown(sentence), "It has a placeholder in it."))
        elif narration.match(sentence) or not re.search(r"\w", sentence):
            dropped.append(Dropped(sentence, _NOT_SPEECH))
        else:
            spoken.append(sentence)
    return spoken, rest, dropped


def split(text: str) -> list[str]:
    """Split a text into sentences."""
    return _SENTENCE.findall(tidy(text))


def repeats(text: str, sentence: str) -> bool:
    """Whether `text` holds the words of `sentence`, whatever their case and punctuation."""
    return f" {bare(sentence)} " in f" {bare(text)} "


def echoes(sentence: str, message: str) -> bool:
    """Whether a sentence only repeats the player's words. Two words, as in a greeting, may."""
    return len(sentence.split()) > 2 and repeats(message, sentence)


def restates(sentence: str, message: str) -> bool:
    """Whether a sentence says a statement of the player's back, with "you" for "me" or the like."""
    words = key_words(sentence)
    is_long = len(words) > 1 and len(sentence.split()) > 2
    statements = (said for said in split(message) if not said.endswith("?"))
    return is_long and any(words == key_words(said) for said in statements)


def _shown(text: str) -> str:
    return tidy(text.replace(_GAP, "…"))


def bare(text: str) -> str:
    """The folded words of a text, without punctuation."""
    return " ".join(re.findall(r"\w+(?:'\w+)?", fold(text)))


def key_words(text: str) -> set[str]:
    """The words that carry a text's meaning, without their endings."""
    words = (word.partition("'")[0] for word in bare(text).split() if not word.endswith("n't"))
    return {_ENDING.sub("", word) for word in words if word not in _SMALL_WORDS}
