"""What a game's text tells the player to do."""

import re
from dataclasses import dataclass

from agent.lexicon import DEEDS, NOT_NOUNS
from agent.prose.english import look_up
from agent.prose.mentions import things_in
from agent.prose.orders import orders_in
from agent.prose.ways import BACK
from engine.directions import in_full

# These speak to the program and not to the story, and some would throw the game away.
_META = frozenset(
    """help hint hints about info credits license licence restart restore save quit undo script
    transcript unscript score full verbose brief superbrief notify version menu background
    instructions amusing footnote note walkthrough how what you the press type""".split()
)
_SHOUTED = re.compile(
    r"(?i:\b(?:type|try|can|use|just|command|to|or)\b:? )[\"']?([A-Z]{2,}(?: [A-Z]{2,}){0,3})\b"
)
_QUOTED = re.compile(
    r"""(?:\b(?:[Tt]ype|try|say|word|command|go)|,):? ["']([a-z][a-z ]{1,30})["']"""
)
_TEMPLATE = re.compile(r"""["']([a-z]{3,}) (?:[\[<(]\w+[\]>)]|something|someone)""", re.IGNORECASE)
_MAGIC = re.compile(r"""(?:magic word|password|voice says),?(?: is)?:? ["']?([a-z]{3,})""", re.I)
_URGED = re.compile(
    r"\b(?:should|try(?: to)?|need to|have to|must|better|perhaps you|want you to|you to|could"
    r"|why not|why don't you|moment to) (?:\w+ly |just |first |probably )?"
    r"([a-z]{3,}(?: (?:on|in|under|behind|off|at|to)\b)?)([^.,;!?\n]{0,40})"
)
_SPELL = re.compile(r"\b([a-z]{4,}) spell(?:: | \(| -+ )([^.)\n\"]+)")
_RECIPE = re.compile(r"ingredients:\s*(.+?)\s*directions:\s*(.+?)(?:\n\n|$)", re.DOTALL)
_VAGUE = ("use", "tell", "ask", "start")
_SYNONYMS = {"check": "examine", "inspect": "examine", "get": "take", "look at": "examine"}
_SYNONYMS |= {"look": "search"}


def _is_magic(word: str, quote: str) -> bool:
    return "word" in quote and word not in NOT_NOUNS


@dataclass(frozen=True)
class Hint:
    place: str
    command: str
    quote: str


class Hints:
    def __init__(self) -> None:
        self.commands: dict[str, Hint] = {}
        self.verbs: dict[str, None] = {}
        """Verbs that the game offers for use on anything."""
        self.spells: dict[str, str] = {}
        """What each is said to do."""
        self.orders: list[str] = []
        """A task that the opening gives step by step."""
        self.obeyed = 0
        self.recipe: list[list[str]] = []
        """Its ingredients, then its directions."""
        self.opening = ""

    def read_opening(self, text: str) -> None:
        self.opening, self.orders, self.obeyed = text.lower(), orders_in(text), 0

    def note_command(self, command: str, *, refused: bool) -> None:
        """An order that the game refuses was misread, and so may the rest have been."""
        if self.obeyed < len(self.orders) and command.startswith(self.orders[self.obeyed]):
            self.obeyed = len(self.orders) if refused else self.obeyed + 1

    def read(self, text: str, place: str, subject: str) -> None:
        """`subject` is the thing that the last command named, which a hint may take as read."""
        text = re.sub(r"the word \W\w+", "", text)  # A complaint of the parser, not a hint.
        for match in (*_SHOUTED.finditer(text), *_QUOTED.finditer(text)):
            verb = match[1].lower().split()[0]
            if verb not in _META and ("v" in look_up(verb).parts or _is_magic(verb, match[0])):
                self._add(place, match[1].lower().strip(), match[0])
        for match in _MAGIC.finditer(text):
            if not look_up(word := match[1].lower()).parts and word not in _META | NOT_NOUNS:
                self._add(place, word, match[0])
                self._add(place, f"say {word}", match[0])
        for verb in map(str.lower, _TEMPLATE.findall(text)):
            if verb not in _META - {"note"}:
                self.verbs[verb] = None
        lower = text.lower()
        if recipe := _RECIPE.search(lower):
            self.recipe = [[x.strip() for x in part.splitlines()] for part in recipe.groups()]
        for match in _URGED.finditer(lower):
            verb = _SYNONYMS.get(match[1], match[1])
            if verb.split()[0] in (*DEEDS, "examine", "take", "look") and verb not in _VAGUE:
                named = next((x.name for x in things_in(match[2])), None)
                if thing := named or (subject if "the " not in match[2] else ""):
                    self._add(place, f"{verb} {thing.split()[-1]}", match[0])
        self.spells |= {x: use for x, use in _SPELL.findall(lower) if not look_up(x).parts}

    def _add(self, place: str, command: str, quote: str) -> None:
        if in_full(command.removeprefix("go ")) not in (*BACK, "left", "right"):
            self.commands[command] = Hint(place, command, quote.strip(" ,").replace('"', "'"))
