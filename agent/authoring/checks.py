"""Checks on the names and sentences that a model writes for a world."""

import re
from dataclasses import dataclass, field

from engine.directions import OPPOSITE, SHORT
from engine.words import fold, tidy

MAX_NAME_WORDS, MAX_NAME, MAX_TITLE, MAX_TEXT = 4, 36, 60, 400
_WORD = r"[^\W\d_]+(?:['’-][^\W\d_]+)*"
_NAME = re.compile(rf"{_WORD}(?:s')?(?: {_WORD})*")
_ARTICLE = re.compile(r"^(?:the|an?|some) ", re.IGNORECASE)
_WRAPPING = " \"“”'‘’*`"
_PLACEHOLDER = re.compile(
    r"[<>\[\]{}|_]|\b(?:placeholder|lorem|ipsum|todo|tbd|n/a|untitled|unnamed|your \w+ here)\b",
    re.IGNORECASE,
)
# The words of our own questions, which say nothing of any theme.
_GENERIC = set(
    """room place area location thing item object name title theme treasure key tool obstacle
    container guard password word clue note description none unknown example first second third
    final start end one two three four five a b c d e x""".split()
)
# A command is split at these, or they stand for something else in it.
_RESERVED = set(
    "on onto with in into to at from under and or then but all everything except it them me".split()
)
_UNFIT = {*_GENERIC, *_RESERVED, *OPPOSITE, "the"}
_COMPASS = r"(?:(?:north|south)-?(?:east|west)?|east|west)(?:ern|wards?)?|upstairs|downstairs"
_WAYS = re.compile(
    rf"\b(?:(?:to the )?(?:{_COMPASS})|exits?|(?:leads?|leading) (?:to|up|down|into|out|deeper))\b"
)
_FINDING = re.compile(r"\byou(?:'ve| have)? (?:find|found|hold|carry|pick up|take) (?:an?|the)\b")


class Unusable(Exception):
    """An answer can't be used. The message is shown to the model when it is asked again.

    It quotes little of the answer, since a small model copies what it is shown.
    """


def mentions(text: str, phrase: str) -> bool:
    """Say whether `phrase` occurs in `text` as whole words, in any letter case."""
    return bool(re.search(rf"(?<!\w){re.escape(fold(phrase))}(?!\w)", fold(text)))


def bare(piece: str) -> str:
    """Return `piece` in a form for comparing: folded, with no quotes, article or full stop."""
    return fold(_ARTICLE.sub("", piece.strip(_WRAPPING + ".")))


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def _words(name: str) -> set[str]:
    return set(fold(name).split())


@dataclass
class Checker:
    """Checks each new name or sentence against the theme and those accepted before it.

    A method returns its piece in tidy form and remembers it, or raises Unusable.
    """

    theme: str
    examples: frozenset[str]
    """The pieces of the prompts' own examples, each `bare`."""
    rooms: list[str] = field(default_factory=list)
    things: list[str] = field(default_factory=list)
    passwords: list[str] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)

    def names(self) -> list[str]:
        return [*self.rooms, *self.things, *self.passwords]

    def title(self, written: str) -> str:
        title = self._own(written)
        if len(title) > MAX_TITLE:
            raise Unusable("the title is too long")
        return title

    def room(self, written: str) -> str:
        self.rooms.append(capitalised(self._name(written)))
        return self.rooms[-1]

    def thing(self, written: str) -> str:
        name = self._name(written)
        for other in (*self.things, *self.passwords):
            # Each would answer to the other's name.
            if _words(name) <= _words(other) or _words(other) <= _words(name):
                raise Unusable(f'"{name}" is too like "{other}"')
        self.things.append(name)
        return name

    def password(self, written: str, in_view: str) -> str:
        """Choose the password from a phrase that the model wrote.

        It is the longest word that neither a thing's name nor the text `in_view` gives away.
        """
        shown = " ".join([*self.things, *self.passwords, in_view])
        candidates = re.findall(_WORD, fold(self._own(written)))
        words = [
            word
            for word in candidates
            if word.isalpha() and len(word) > 2 and word not in _UNFIT and not mentions(shown, word)
        ]
        if not words:
            raise Unusable("the password must be a new word, and the guard must not say it")
        self.passwords.append(max(words, key=len))
        return self.passwords[-1]

    def text(self, written: str) -> str:
        text = self._own(written)
        if len(text.split()) < 3 or len(text) > MAX_TEXT:
            raise Unusable("each text must be one short sentence")
        if text.count('"') % 2 or text.count("“") != text.count("”"):
            text = re.sub('["“”]', "", text)
        full_stop = "." if text[-1].isalnum() else ""
        text = capitalised(text) + full_stop
        if fold(text) in map(fold, self.texts):
            raise Unusable("that sentence is used already")
        self.texts.append(text)
        return text

    def setting(self, written: str) -> str:
        """Check a text that the player reads before doing anything, such as the intro."""
        if _FINDING.search(fold(written)):
            raise Unusable("the player must not find or hold anything yet")
        return self.text(written)

    def room_text(self, written: str, room: str) -> str:
        """Check a room's description, which must not name other rooms or things.

        It is still shown after a thing is taken, and only the map says what lies next door.
        """
        for name in (*self.rooms, *self.things):
            known = mentions(room, name) or mentions(self.theme, name)
            if " " in name and not known and mentions(written, name):
                raise Unusable("tell only of its walls, light and smell")
        return self.setting(written)

    def _name(self, written: str) -> str:
        name = _ARTICLE.sub("", self._own(written).rstrip(".")).strip(_WRAPPING)
        if not _NAME.fullmatch(name) or len(name.split()) > MAX_NAME_WORDS or len(name) > MAX_NAME:
            raise Unusable("a name must be two or three plain words")
        command_words = _words(name) & _RESERVED
        direction = {fold(name)} & {*OPPOSITE, *SHORT}
        if reserved := command_words or direction:
            raise Unusable(f'a name can\'t hold "{min(reserved)}"')
        if fold(name) in map(fold, self.names()):
            raise Unusable(f'"{name}" is used already')
        return name

    def _own(self, written: str) -> str:
        """Apply the checks common to all pieces: no placeholder, copied example or direction."""
        piece = tidy(written).strip(_WRAPPING)
        plain = bare(piece)
        if not piece.isprintable() or _PLACEHOLDER.search(piece) or _words(plain) <= _GENERIC:
            raise Unusable("it must be particular to the theme, with no placeholder")
        if plain in self.examples and not mentions(self.theme, plain):
            raise Unusable("it must not be copied from another theme")
        if any(not mentions(self.theme, way) for way in _WAYS.findall(plain)):
            raise Unusable("it must not speak of directions or exits")
        return piece
