"""What a character may do for the player: the four tools and their guards."""

import re
from collections.abc import Collection, Container, Iterator, Mapping

from engine.adventure.loading.conditions import Test, asked
from engine.adventure.loading.rules import Effect
from engine.adventure.loading.spec import Character, Gift
from engine.adventure.play.state import State
from engine.tools import Call, Rejection, Ruling, Toolbox
from engine.words import clip, fold, listing

_ARGUMENT = {"give_item": "item", "unlock": "door", "reveal_clue": "clue_id"}
_CLAUSE_BREAK = re.compile(r"[.,;!?]|\b(?:but|and|so)\b")
_DECLINING = re.compile(
    r"(?<!why )\b(?:don'?t|do not|no longer) (?:want|need|give me|tell me)\b"
    r"(?! to )(?!.*\b(?:except|without|than|besides|apart)\b)"
    r"|^ ?(?:you can |just |please )?keep (?:the|your|that) (?:\w+ )?(?!open|unlocked|safe)\w+ ?$"
)


def topics_in(message: str, character: Character) -> list[str]:
    """The topics that the player's own words raise."""
    text = fold(message)

    def is_said(word: str) -> bool:
        return bool(re.search(rf"(?<!\w){re.escape(fold(word))}s?(?!\w)", text))

    return [
        name for name, topic in character.topics.items() if any(map(is_said, (name, *topic.words)))
    ]


def topics_wanted(message: str, character: Character) -> list[str]:
    """The topics that the message raises, less those that it only turns down."""
    topics, parts = topics_in(message, character), _CLAUSE_BREAK.split(fold(message))
    declining = [part for part in parts if _DECLINING.search(part)]
    if not declining:
        return topics
    others = [part for part in parts if part not in declining]
    declined = set(topics_in(" ".join(declining), character))
    declined -= set(topics_in(" ".join(others), character))
    return [topic for topic in topics if topic not in declined]


class Giver:
    """Allows or rejects a character's tool calls in one turn, and gathers their effect.

    It changes no world itself. That lets the same guards vet a reply while it streams, apply it,
    and serve the solver.
    """

    def __init__(self, state: State, name: str, done: Container[tuple[str, str]] = ()) -> None:
        """`done` is what was granted earlier in this turn. A call for it again changes nothing."""
        self._done = done
        self._state, self._spec = state, state.spec
        self._character = state.spec.characters[name]
        self._holding = set(state.contents(("thing", name)))
        self.tools = Toolbox([self.give_item, self.unlock, self.reveal_clue, self.refuse])
        self.items: list[str] = []
        self.doors: list[str] = []
        self.clues: list[str] = []

    def give_item(self, item: str) -> str | Rejection:
        """hand over something you hold"""
        return self._grant("give_item", item, self.items)

    def unlock(self, door: str) -> str | Rejection:
        """unlock a door you have the key for"""
        return self._grant("unlock", door, self.doors)

    def reveal_clue(self, clue_id: str) -> str | Rejection:
        """tell something you know"""
        return self._grant("reveal_clue", clue_id, self.clues)

    def refuse(self, reason: str = "") -> str:
        """turn a request down"""
        return "Refused."

    def effect(self) -> Effect:
        """All that has been granted, as one effect for the updater to apply."""
        granted = [self.menu()[tool][name] for tool, name in self.granted()]
        flags = tuple(flag for gift in granted for flag in gift.set)
        return Effect(give=tuple(self.items), unlock=tuple(self.doors), set=flags)

    def granted(self) -> list[tuple[str, str]]:
        lists = {"give_item": self.items, "unlock": self.doors, "reveal_clue": self.clues}
        return [(tool, name) for tool, names in lists.items() for name in names]

    def menu(self) -> dict[str, Mapping[str, Gift]]:
        """For each tool, the gifts that the author gave this character, by name."""
        character = self._character
        return {
            "give_item": character.gives,
            "unlock": character.unlocks,
            "reveal_clue": character.clues,
        }

    def requested(self, topics: Collection[str]) -> Iterator[tuple[str, str, Gift]]:
        """The tool, name and gift of each thing that these topics ask for."""
        for tool, gifts in self.menu().items():
            for name, gift in gifts.items():
                if any(topic in topics for topic in gift.about):
                    yield tool, name, gift

    def grant_requested(self, topics: Collection[str]) -> list[Ruling]:
        """Grant all that is asked for and allowed. The ruling on any other says what it lacks."""
        rulings = []
        for tool, name, _ in self.requested(topics):
            call = Call(tool, {_ARGUMENT[tool]: name})
            obstacle = self.obstacle(tool, name)
            rulings.append(Ruling(call, False, obstacle) if obstacle else self.tools.call(call))
        return rulings

    def refused(self, topics: Collection[str]) -> dict[str, Gift]:
        """The gifts that are asked for too early, less those already given or unlocked."""
        return {
            name: gift
            for tool, name, gift in self.requested(topics)
            if self.too_early(gift)
            and (tool != "give_item" or name in self._holding)
            and (tool != "unlock" or self._state.get("sealed", name))
        }

    def too_early(self, gift: Gift) -> bool:
        return not self._state.holds(gift.when)

    def obstacle(self, tool: str, name: str) -> str | None:
        """Why a gift can't be granted now; None if it can."""
        if (tool, name) in self.granted():
            return f"{name} was already dealt with in this turn."
        if tool == "give_item" and name not in self._holding:
            return f"The character no longer holds {name}."
        if tool == "unlock":
            if not self._state.get("sealed", name):
                return f"{name} is not locked."
            kept = self._holding.difference(self.items)
            if missing := [key for key in self._spec.rooms[name].needs if key not in kept]:
                return f"The character doesn't hold {listing(missing)}."
        tests = self.menu()[tool][name].when.tests
        if unmet := [_needed(test) for test in tests if not self._state.passes(test)]:
            return f"Not earned yet. The player must {listing(unmet)}."
        return None

    def _grant(self, tool: str, typed: str, granted: list[str]) -> str | Rejection:
        plain = _plain(typed)
        for name in self.menu()[tool]:
            aliases = self._spec.item(name).aliases if tool == "give_item" else ()
            if plain in map(_plain, (name, *aliases)):
                if (tool, name) in self._done:
                    return f"{name} was already granted."
                if obstacle := self.obstacle(tool, name):
                    return Rejection(obstacle)
                granted.append(name)
                return name
        return Rejection(f'The character has no "{clip(typed, 40)}" for {tool}.')


def _needed(test: Test) -> str:
    """What the player has to do to pass a test, as in "hold coin"."""
    if test.kind != "flag":
        return str(test)
    if test.name.startswith(asked("")):
        return f'ask about "{test.name.removeprefix(asked(""))}"'
    return str(test._replace(name=f'"{test.name}"'))


def _plain(name: str) -> str:
    """A name in a form that forgives how a model writes it: "the_cellar door" is "cellar"."""
    return fold(name.replace("_", " ")).removeprefix("the ").removesuffix(" door")
