"""Strips a command of courtesy, manner and purpose, and puts roundabout wordings plainly."""

import re

from engine.adventure.language.grammar import MARKS, WORDED
from engine.adventure.language.lexicon import DETERMINERS, KNOWN, MANNER, PARTICLES, SAME
from engine.adventure.language.names import stems
from engine.adventure.play import describe
from engine.adventure.play.rules import Rulebook
from engine.adventure.play.state import State
from engine.words import fold

OPENING = re.compile(
    r"(?:please|kindly|now|then|and|just|next|first|finally|ok|okay|alright|all right|right then"
    r"|so|well|maybe|perhaps|let'?s|let us|let me|(?:try|attempt)(?! on\b)(?: to| and)?"
    r"|go (?:ahead )?and|(?:can|could|may|shall) (?:i|we)|why not|why don't (?:i|we)"
    r"|(?:it's )?time to|(?:i'?m|i am) (?:going|trying) to|(?:i'?m|i am) gonna"
    r"|i think (?=i|we)|i guess (?=i)|what if (?=i|we)"
    r"|(?:i|we)(?:'d| would| had) (?:like to|love to|better)"
    r"|(?:i|we) (?:want|need|wish|try|have|decide|attempt|ought) to|i wanna"
    r"|(?:i|we)(?:'ll| will| must| shall| should| could| can| might)?|\w{3,}ly)(?:,? +|(?<= ))"
)
_REQUEST = re.compile(r"(?:can|could|would|will) you,? +")
_GERUND = re.compile(r"\b(?:try|how about|what about|start|begin|keep|i'?m|i am) (\w+)ing\b")
_CLOSING = re.compile(
    r",? +(?:please|thanks|thank you|now|again|too|first|instead|as well|then|for me"
    r"|(?:right )?here"
    r"|(?:for )?a (?:little )?(?:bit|little|while|moment|minute|few times)"
    r"|(?:two|three|several) times|some more|as \w+ as (?:i can|you can|possible)"
    r"|once(?: more)?|twice|towards? (?:me|you)"
    r"|(?:a?round and )a?round|back and forth|all the way|if (?:you|i) can)$"
)
_REASON = re.compile(
    r",? (?:so (?:that|i|it|he|she|they|we|as|the|my|there|you)|as (?:bait|a \w+)$"
    r"|in order to|because|until|till|(?<! a )while"
    r"|before (?:i|we|you|it|he|she|they|\w{2,}ing)|without \w{2,}ing"
    r"|and see|to see|in (?:exchange|return) for)\b.*"
)
_REJECTED = re.compile(
    r"(?<!\bis)(?<!\bare)(?<!'s)(?<!\bor)(?<!\bdo)(?<!\ball)(?<!thing),? "
    r"(?:instead of|rather than|as opposed to|(?:and |but )?not) (?:with )?.+?(?= with | using |$)"
)
"""The choice that a player turns down: "cut the blue wire, not the red one"."""
_PURPOSE = re.compile(r" to (?=(\w+) (.+))")
_TOOL_FIRST = (
    re.compile(r"use (?P<tool>.+?) to (?P<deed>(?P<verb>\w+).*)"),
    re.compile(r"(?:with|using) (?P<tool>.+?), (?:i )?(?P<deed>(?P<verb>\w+).*)"),
)
_VERB_AS_NOUN = (
    re.compile(r"give (?P<rest>.+) (?:an?|another) (?:\w+ ){0,2}(?P<verb>\w+)(?: with my \w+)?"),
    re.compile(r"give (?P<rest>.+) (?:a few|a couple of|some) (?:\w+ )?(?P<verb>\w+)s"),
    re.compile(r"(?:have|take) (?:an?|another) (?P<verb>\w+)(?: of)? (?P<rest>.+)"),
    re.compile(r"(?:have|take) (?:an?|another) \w+ (?P<verb>\w+)(?: of)? (?P<rest>.+)"),
)
_REWORDINGS = tuple(
    (re.compile(pattern), plainly)
    for pattern, plainly in (
        (r"^(?:keep|continue) (?:on )?(?:going|walking|climbing) ", "go "),
        (r"^make (?:my|your|our) way ", "go "),
        (r"(?:^| )(?:all the way|as far as (?:i can|you can|possible)) ", " "),
        (r" as far (\w+) as (?:i can|you can|possible)$", r" \1"),
        (r"^(?:(?:see|check) )?what(?:'?s| is) (under\w*|beneath|behind|in|inside) ", r"look \1 "),
        (
            r"^(?:is|could) (?:there )?(?:be )?(?:any|some)thing (?:be )?(?:hidden |hiding )?"
            r"(under\w*|beneath|behind|in|inside) ",
            r"look \1 ",
        ),
        (r"^(?:check|see|examine|look (?:at|on)) the back of ", "look behind "),
        (r"^(?:see|find out|check) what (.+?) (?:\w+ly )?says$", r"read \1"),
        (r"^(?:turn|flip|flick|skip|leaf) (?:\w+ )?to (.*\b(?:page|entry)\b.*)", r"read \1"),
        (r"^get (.+) (?:burning|lit)$", r"light \1"),
        (r"^(\w+) (?:a?round|about) (?=(?:in|inside|under\w*|behind|through) )", r"\1 "),
        (r"^(\w+) (?:up on(?:to)?|(?:up )?on top of|on to) ", r"\1 on "),
        (r"^\w+ (.+) (?:aside|to one side|to the side|out of the way)$", r"move \1"),
        (r"^\w+ aside ", "move "),
        (r"^set (?:fire|light) to ", "burn "),
        (r"^set (.+) (?:on fire|alight|ablaze)$", r"burn \1"),
        (r"^get (.+) (?:going|started|running)$", r"start \1"),
        (r"^(?:look|gaze|stare|peer) (?:out|up|down|over|across) (?:to|at|towards?) ", "look at "),
        (
            r"^(?:is|are|does|do|(?:see|check) (?:if|whether)) (?!you )(.+?) "
            r"(?:is |are )?(?:still )?(?:open|closed|shut|locked|unlocked|lit|empty)$",
            r"examine \1",
        ),
        (r"^go to sleep$", "sleep"),
        (r"^try on ", "wear "),
        (r"^what (?:does|do) (?!you )(.+) say$", r"read \1"),
        (r"^share (.+) with ", r"give \1 to "),
        (r"^hold out ", "offer "),
        (
            r"\b(all|everything)( (?:in|into|on|onto|to|from|out of) .+?),? "
            r"(?:except(?: for)?|but(?: not)?|apart from|other than) (.+)",
            r"\1 but \3\2",
        ),
        (r"\b(all|everything),? (?:apart from|aside from|other than|besides|but not) ", r"\1 but "),
        (r"^\w+ (?:my|a|your) (?:hand|arm|paw) (?=under|beneath|behind|in)", "feel "),
        (r"^let (.+?) have (.+)", r"give \2 to \1"),
        (r"^let (.+?) (?:see|read|smell) (.+)", r"show \2 to \1"),
        (r"^(give|hand) (.+) back (?=(?:his|her|its|their|the) )", r"\1 \2 "),
        (r"^(hang .+) from ", r"\1 on "),
        (r"( with .+) on$", r"\1"),
    )
)
_SPEAKING = WORDED | {"ask", "tell", "talk"}


class Padding:
    """Cuts the text of one command down to the words that say what to do."""

    def __init__(self, state: State, book: Rulebook) -> None:
        self._state, self._book = state, book

    def is_verb(self, word: str) -> bool:
        return word in KNOWN or word in self._book.verbs

    def removed(self, text: str) -> str:
        """The folded text without its padding. An author's own wording loses none of its words."""
        text = self.without_opening(fold(text).removeprefix(">").strip())
        trimmed = text.rstrip(MARKS)
        if trimmed in SAME or self._book.is_written(trimmed):
            return text
        plain = self._without_ending(trimmed)
        if not self._book.is_written(plain):
            plain = self._reworded(plain)
        return text if plain == trimmed else plain

    def without_opening(self, text: str) -> str:
        """Drop "please", "I'd like to" and the like. "Could you" is for whoever is here."""
        whole = text
        while opening := OPENING.match(text) or (not self._state.people() and _REQUEST.match(text)):
            if self.is_verb(text.partition(" ")[0]) and not text.startswith(("i ", "go a")):
                break
            text = text[opening.end() :]
        gerund = _GERUND.search(whole)
        if gerund and gerund.start() <= len(whole) - len(text):
            stem = gerund[1]
            spellings = [stem, f"{stem}e", re.sub(r"(.)\1$", r"\1", stem), re.sub("y$", "ie", stem)]
            verb = next(filter(self.is_verb, spellings), None)
            if verb and not self._book.names.has_word(f"{stem}ing"):
                return verb + whole[gerund.end() :]
        return text

    def _without_ending(self, text: str) -> str:
        """Drop the words of manner and purpose, wherever they can't be part of a name."""
        names = self._book.names
        is_speech = text.partition(" ")[0] in _SPEAKING
        if not is_speech:
            text = self._without_manner(self._without_purpose(text))
        while (closing := _CLOSING.search(text)) and text not in SAME:
            if names.is_whole(text.partition(" ")[2]) or self._book.is_written(text):
                break
            text = text[: closing.start()]
        return text

    def _without_purpose(self, text: str) -> str:
        for pattern in _TOOL_FIRST:
            if (found := pattern.fullmatch(text)) and self.is_verb(found["verb"]):
                return f"{self._without_purpose(found['deed'])} with {found['tool']}"
        if self._book.names.is_whole(text.partition(" ")[2]):
            return text
        text = _REASON.sub("", text)
        if self.is_verb(text.partition(" ")[0]) and not self._book.names.has_word("not"):
            text = _REJECTED.sub("", text)
        for found in _PURPOSE.finditer(text):
            is_place = self._book.names.has_word(found[1]) or describe.mention(
                self._state, f"{found[1]} {found[2]}"
            )
            has_object = found[2].partition(" ")[0] in (
                *DETERMINERS,
                *PARTICLES,
                "it",
                "him",
                "them",
            )
            is_going = SAME.get(text.partition(" ")[0]) == "go"
            if self.is_verb(found[1]) and not is_going and (has_object or not is_place):
                return text[: found.start()]
        return text

    def _without_manner(self, text: str) -> str:
        verb, *rest = text.split() or [""]

        def is_adverb(before: str, word: str) -> bool:
            if before in DETERMINERS or self._book.names.has_word("".join(stems(word))):
                return False
            if word.strip(MARKS) in MANNER:
                return True
            return word.endswith("ly") and len(rest) > 1 and not describe.mention(self._state, word)

        pairs = zip((verb, *rest), rest, strict=False)
        return " ".join([verb, *(word for before, word in pairs if not is_adverb(before, word))])

    def _reworded(self, text: str) -> str:
        """Turn "give the rope a tug" into "tug the rope", and the like."""
        for pattern in _VERB_AS_NOUN:
            found = pattern.fullmatch(text)
            is_a_name = self._book.names.matching(text.partition(" ")[2])
            if found and not is_a_name and self._is_a_deed(found["verb"], text):
                text = f"{found['verb']} {found['rest']}"
        for pattern, plainly in _REWORDINGS:
            text = pattern.sub(plainly, text)
        return text

    def _is_a_deed(self, word: str, text: str) -> bool:
        """Whether the word after "a" is something done, and not something handed over."""
        is_gift = text.startswith("give ") and word in ("drink", "sip", "bite", "taste")
        is_thing = self._book.names.matching(word, self._state.at_hand)
        return self.is_verb(word) and not is_gift and not is_thing
