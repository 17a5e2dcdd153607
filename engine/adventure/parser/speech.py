"""Telling speech from a command, and finding who is to hear it."""

import re

from engine.adventure.dialogue.gifts import topics_in
from engine.adventure.language.command import ParsedCommand
from engine.adventure.language.grammar import MARKS
from engine.adventure.language.names import NameIndex, bare
from engine.adventure.play.rules import UnclearPhrase
from engine.adventure.play.state import State
from engine.words import fold, tidy

_VERB = re.compile(r"(talk|say|ask|tell|speak|chat|greet)\b[:,]?\s*", re.IGNORECASE)
_REPORTED = re.compile(r"(?:ask|tell|greet)\s+[^\s\"“]|\w+\s+(?:about|to|with|of)\b", re.IGNORECASE)
_TO_ME = re.compile(
    r"(?:please )?(?:(?:give|hand|pass|lend|show|let|help|get|bring|leave) (?:me|us)"
    r"|take it easy|take care(?! of)|get well)\b"
)
_CHAT = re.compile(
    r"(?:hello|hi|hey|hullo|howdy|greetings|good|goodbye|bye|farewell|thanks?|cheers|sorry|excuse"
    r"|pardon|yes|yeah|no|nope|ok|okay|oh|well|please|who|whose|what|where|when|why|how|which|is"
    r"|are|am|was|do|does|did|don't|can|can't|could|may|might|will|would|shall|should|have|has|i"
    r"|you|your|we|my|it|that|this|there|here|the|any|nice)\b"
)
_COURTESY = re.compile(
    r"(?:say (?:hello|hi|thanks|thank you|sorry|bye|good ?\w+)|thank|greet)(?: [\w ]{1,20})?"
)
_INQUIRY = re.compile(
    r"(?:talk|speak|chat) (?:to|with) [\w' .-]{1,40}|ask (?:[\w'.-]+ ){0,3}(?:about|for) [\w' -]+"
)
_LONGEST_NAME = 6


def is_certain(line: str, state: State, names: NameIndex) -> bool:
    """Whether a line is surely speech: it starts with a verb of speech, a quote or a name."""
    text = fold(line)
    called, mark, _ = re.sub("[:!?]", ",", text).partition(",")
    by_name = mark and names.matching(called, state.spec.characters.__contains__)
    direct = state.people() and (_TO_ME.match(text) or text.startswith(('"', "“")))
    return bool(_VERB.match(text) or by_name or direct)


def is_likely(line: str, state: State, commands: tuple[ParsedCommand, ...]) -> bool:
    """Whether a line is probably speech.

    It is asked of a line that made no sense, or whose `commands` are about things that aren't here.
    """
    text, people = fold(line), state.people()
    if not people or is_chat(text):
        return bool(people)
    if commands:
        return commands[0].verb == "take" and commands[0].second in people
    called = any(text.startswith(f"{fold(name)} ") for name in people)
    on_topic = any(topics_in(text, state.spec.characters[name]) for name in people)
    # Two or three words are more likely a command with an unknown verb.
    return called or (on_topic and len(text.split()) not in (2, 3))


def is_chat(line: str) -> bool:
    """Whether a line is a question, or opens as talk does."""
    return line.endswith("?") or bool(_CHAT.match(fold(line)))


def is_complete(text: str) -> bool:
    """Whether what follows this speech is the next command, and no more of the message.

    So it is after a greeting, or a question that is only reported: "ask Ann about the key".
    """
    return bool(_COURTESY.fullmatch(fold(text)) or _INQUIRY.fullmatch(fold(text)))


def is_small_talk(words: str, state: State) -> bool:
    """Whether these words are a greeting or the like, or raise a topic of someone who is here."""
    characters = (state.spec.characters[name] for name in state.people())
    return bool(_CHAT.match(words)) or any(topics_in(words, each) for each in characters)


def message(line: str) -> str:
    """The words that the character hears.

    What is heard. "say hello" is "hello", but "ask for the key" needs its verb.
    """
    line = tidy(line)
    verb = _VERB.match(line)
    return (line[verb.end() :] if verb and not _REPORTED.match(line) else line).strip('"“” ')


def spelt(command: ParsedCommand) -> str:
    """Write a "talk" command as a player could type it."""
    verb = _VERB.match(command.noun)
    return f"talk {command.noun[verb.end() :] if verb else command.noun}".strip()


def listener(line: str, state: State, names: NameIndex, last: str) -> str:
    """The character addressed: the one named, or else the one who knows the topic.

    Raises UnclearPhrase if it could be several.
    """
    people, characters = state.people(), state.spec.characters
    text = fold(line)
    verb = _VERB.match(text)
    text = re.sub("^(?:to|with) ", "", text[verb.end() :]) if verb else text
    words = [word.strip(MARKS) for word in bare(text).split()]
    addressed = bool(verb and _REPORTED.match(line.strip())) or "," in text
    for length in range(min(len(words), _LONGEST_NAME), 0, -1):
        start = " ".join(words[:length])
        found = names.matching(start, people.__contains__)
        if not found and addressed:
            found = names.exactly(start, characters.__contains__)
        if found:
            people = found if len(found) > 1 and found[0] in people else found[:1]
            break
    for narrower in (
        lambda name: any(name in names.matching(word) for word in words[-1:]),
        lambda name: topics_in(text, characters[name]),
        lambda name: name == last,
    ):
        people = list(filter(narrower, people)) or people
    if len(people) > 1:
        raise UnclearPhrase("", people)
    return next(iter(people), "")
