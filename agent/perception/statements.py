"""What a passage states: what to do, what to talk about, and who and what there is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from agent.perception.command import TAKE_ALL, Command, parse
from agent.perception.english import head, is_portable, look_up, reply_to, words_of
from agent.perception.mentions import people_in, things_in
from agent.perception.prose.outcomes import fault_in
from agent.priors import GRAMMAR, PHRASES, VERBS
from engine.words import fold

_SHOUTED = re.compile(
    r"(?i:\b(?:type|try|can|use|just|command|to|or)\b:? )[\"']?([A-Z]{2,}(?: [A-Z]{2,}){0,3})\b"
)
_QUOTED = re.compile(
    r"""(?:\b(?:[Tt]ype|try|say|word|command|go)|,):? ["']([a-z][a-z ]{1,30})["']"""
)
_TEMPLATE = re.compile(r"""["']([a-z]{3,}) (?:[\[<(]\w+[\]>)]|something|someone)""")
_MAGIC = re.compile(r"""(?:magic word|password),?(?: is)?:? ["']?([a-z]{3,})""")
_URGED = re.compile(
    r"\b(?:should|try(?: to)?|need to|have to|must|better|perhaps you(?! should| could)"
    r"|want you to|you to|could|why not|why don't you|moment to) "
    r"(?:\w+ly |just |first |probably )?([a-z]{3,}(?: (?:on|in|under|behind|off|at|to)\b)?)"
    r"([^.,;!?\n]{0,40})"
)
_SYNONYMS = {"check": "examine", "inspect": "examine", "get": "take", "look at": "examine"}
_SYNONYMS |= {"look": "search"}
_URGEABLE = VERBS["deeds"] | {"examine", "take", "look"}
_CLAUSES = re.compile(r"[.,;:!?\n\"“”()]| and | then | but | or ")
_TALK = re.compile(r"\b(?:talk|ask|speak)\b[^.!?]{0,30} (?:about|for) ([^.!?]+)")
# A word before ":" or ")", and the rest of its line. The lookahead lets matches overlap.
_ITEM_AND_ANSWER = re.compile(r"\b(?=([^\s:)]+)[:)]\s+(.*))")
_LONGEST = 8


@dataclass(frozen=True, slots=True)
class Hint:
    """A command that the text suggests, with the words that suggest it."""

    command: Command
    quote: str


@dataclass(frozen=True, slots=True)
class Phrase:
    """A deed and the words after it. They stay words, since the things may only be found later."""

    words: tuple[str, ...]
    order: bool
    """Whether it reads as an order. Long prose is full of verbs that are not."""


@dataclass(frozen=True, slots=True)
class Statements:
    """What one passage states, whichever reader read the turn."""

    hints: tuple[Hint, ...] = ()
    phrases: tuple[Phrase, ...] = ()
    verbs: tuple[str, ...] = ()
    """Verbs that the game offers for use on anything."""
    topics: tuple[str, ...] = ()
    """What it suggests talking about."""
    small_things: tuple[str, ...] = ()
    """The portable things that a notice, a person or a refusal names."""
    people: tuple[str, ...] = ()
    lifeless: tuple[str, ...] = ()
    """Words for what sounds alive, but isn't to this game."""
    dark: bool = False
    """A walk was refused for the dark."""
    hands_full: bool = False
    """The text says that the player can carry no more, even if part of the command worked."""
    settled_nouns: frozenset[str] = frozenset()
    """After "take all", the nouns that it took, or refused for another cause than full hands."""
    mentions_writing: bool = False
    """The text speaks of writing, as a file world does of a thing that can be read."""
    opens_with_writing: bool = False
    """It does so in its first paragraph, which is the answer to the command itself."""
    stock: bool = False
    """The answer is one that games give to any command, such as "Nothing happens."."""
    holds_things: bool = False
    """The answer tells what is in the thing, or that it is empty."""
    gist: str = ""
    """The answer to the command, without the world going on."""
    pattern: str = ""
    """The gist without the noun. If another command draws the same, it is a stock reply."""


@lru_cache(maxsize=2048)  # A game says the same things over and over.
def statements_in(text: str, command: Command | None, refused: bool) -> Statements:
    """Find what `text` states, as the answer to `command`, which may have been `refused`."""
    command = command or Command("")
    verb, lower = command.stem, text.lower()
    subject = "" if command.way or command.thing == "all" else command.noun
    naming = not verb or verb in VERBS["informing"] or (verb == "go" and refused)
    things = things_in(text) if naming else ()
    topics = (re.findall(r"\bthe (\w+)", talk) for talk in _TALK.findall(lower))
    return Statements(
        hints=tuple(hint for hint in _hints(text, subject) if not hint.command.way),
        phrases=tuple(_phrases(text)),
        verbs=tuple(
            word for word in _TEMPLATE.findall(lower) if word not in VERBS["meta"] - {"note"}
        ),
        topics=tuple(topic for some in topics for topic in some),
        small_things=tuple(head(thing.name) for thing in things if is_portable(thing.name)),
        people=people_in(text),
        lifeless=(command.noun,) if PHRASES["replies"]["lifeless"].search(lower) else (),
        dark=refused and verb == "go" and "dark" in lower,
        hands_full=fault_in(text) == "hands_full",
        settled_nouns=_settled_nouns(lower) if command == TAKE_ALL else frozenset(),
        mentions_writing="writing" in text,
        opens_with_writing="writing" in text.partition("\n\n")[0],
        stock=bool(PHRASES["replies"]["stock"].search(reply_to(lower))),
        holds_things=bool(PHRASES["replies"]["contents"].search(lower)),
        gist=text if verb in ("wait", "look", "talk") else reply_to(text),
        pattern=_without(command.noun or verb, reply_to(text)),
    )


def _settled_nouns(text: str) -> frozenset[str]:
    """Find the nouns, in lines such as "rug: too heavy", that a free hand would not help with."""
    answers: dict[str, str] = {}
    for noun, answer in _ITEM_AND_ANSWER.findall(text):
        answers.setdefault(noun, answer)
    return frozenset(noun for noun, answer in answers.items() if fault_in(answer) != "hands_full")


def _without(noun: str, reply: str) -> str:
    if noun not in reply:  # As in most replies, and each noun's pattern would be compiled anew.
        return reply
    return re.sub(rf"(?:\w+ )?\b{re.escape(noun)}\b", "", reply)


def _hints(text: str, subject: str) -> Iterator[Hint]:
    """Find the commands that a text suggests.

    `subject` is the thing that the last command named, which a hint may take as read.
    """

    def hint(command: str, quote: str) -> Hint:
        return Hint(parse(command), quote.strip(" ,").replace('"', "'"))

    text = re.sub(r"the word \W\w+", "", text)  # A complaint of the parser, not a hint.
    for match in (*_SHOUTED.finditer(text), *_QUOTED.finditer(text)):
        verb = match[1].lower().split()[0]
        magic = "word" in match[0] and verb not in GRAMMAR["stops"]
        if verb not in VERBS["meta"] and (magic or "v" in look_up(verb).parts):
            yield hint(match[1], match[0])
    for match in _MAGIC.finditer(lower := text.lower()):
        if not look_up(word := match[1]).parts and word not in VERBS["meta"] | GRAMMAR["stops"]:
            yield from (hint(word, match[0]), hint(f"say {word}", match[0]))
    for match in _URGED.finditer(lower):
        verb = _SYNONYMS.get(match[1], match[1])
        if verb.split()[0] in _URGEABLE and verb not in VERBS["vague"]:
            named = next((mention.name for mention in things_in(match[2])), None)
            if thing := named or (subject if "the " not in match[2] else ""):
                yield hint(f"{verb} {head(thing)}", match[0])


def _phrases(text: str) -> Iterator[Phrase]:
    """Find each verb of action that has an article after it, as in "ring the bell"."""
    articles = GRAMMAR["articles"]
    for clause in _CLAUSES.split(fold(text.replace("\n", ". "))):
        words = () if VERBS["deeds"].isdisjoint(clause.split()) else words_of(clause)
        for i, word in enumerate(words[:-1]):
            if word not in VERBS["deeds"] or words[i + 1] not in articles:
                continue
            noun = i > 0 and (words[i - 1] in articles or words[i - 1] == "you")
            if not noun and {"never", "not", "don't", "won't", "can't"}.isdisjoint(words[:i]):
                yield Phrase(words[i : i + _LONGEST], i == 0 or words[i - 1] in GRAMMAR["urging"])
