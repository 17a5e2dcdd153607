"""What the game has told the player, wherever that was."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from agent.perception.command import Command
from agent.perception.percept import Percept
from agent.perception.statements import Hint, Phrase

T = TypeVar("T")


class Instructions:
    """Gathers the `Statements` of every turn, field by field, in the order met."""

    def __init__(self) -> None:
        self.opening = ""
        self.hints: dict[Command, tuple[Hint, str]] = {}
        """Each hint by its command, with the key of the place in which it was given."""
        self.phrases: dict[Phrase, None] = {}
        self.verbs: dict[str, None] = {}
        self.topics: dict[str, None] = {}
        self.small_things: Counter[str] = Counter()
        self.people: set[str] = set()
        self.lifeless: set[str] = set()
        self._passages: list[str] = []
        self._findings: dict[object, tuple[int, list[Any]]] = {}

    def take_in(self, percept: Percept) -> None:
        said, text = percept.statements, percept.text.lower()
        self.opening = text if percept.opening else self.opening
        self.hints |= {hint.command: (hint, percept.view.key) for hint in said.hints}
        self.phrases |= dict.fromkeys(said.phrases)
        self.verbs |= dict.fromkeys(said.verbs)
        self.topics |= dict.fromkeys(said.topics)
        self.small_things.update(said.small_things)
        self.people.update(said.people)
        self.lifeless.update(said.lifeless)
        self._passages.append(text)

    def findings(self, find: Callable[[str], Iterable[T]]) -> list[T]:
        """All that a specialist's `find` sees in the lower-case text so far. None is read twice."""
        done, found = self._findings.get(find, (0, []))
        found += [
            item for passage in self._passages[done:] for item in find(passage) if item not in found
        ]
        self._findings[find] = len(self._passages), found
        return found

    def size(self) -> int:
        return len(self.hints) + len(self.phrases) + len(self.topics)
