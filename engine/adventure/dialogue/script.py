"""What the author wrote for a character, as far as it holds now."""

from collections.abc import Iterable, Sequence

from engine.adventure.loading.spec import ConditionalLine
from engine.adventure.play.state import State


class Script:
    """The lines that the author wrote for one character, chosen by the present state."""

    def __init__(self, world: State, name: str) -> None:
        self._world, self._name = world, name
        self._character = world.spec.characters[name]

    def about(self, topic: str) -> list[str]:
        return self._holding(self._character.topics[topic].lines)

    def facts(self, topics: Iterable[str]) -> list[str]:
        """The first line that holds, for each topic."""
        return [line for topic in topics for line in self.about(topic)[:1]]

    def in_force(self) -> list[str]:
        """Every line whose condition holds now."""
        return self._holding(self._every_line())

    def conditional(self) -> list[str]:
        return [line.say for line in self._every_line() if isinstance(line, ConditionalLine)]

    def history(self) -> tuple[tuple[str, str], ...]:
        return tuple(self._world.get("talks", self._name) or ())

    def was_said(self, line: str) -> bool:
        return any(line in said for _, said in self.history())

    def line(self, topics: Sequence[str]) -> str:
        """Pick a line for these topics, preferring one that hasn't been said lately."""
        lines = next(filter(None, map(self.about, topics)), None)
        lines = lines or self._holding(self._character.lines) or ["Hm."]
        fresh = (line for line in lines if not self.was_said(line))
        return next(fresh, lines[self._world.turn % len(lines)])

    def _every_line(self) -> list[ConditionalLine | str]:
        character = self._character
        on_topics = [line for topic in character.topics.values() for line in topic.lines]
        return [*character.lines, *on_topics]

    def _holding(self, lines: Iterable[ConditionalLine | str]) -> list[str]:
        world = self._world
        return [
            world.wording(line if isinstance(line, str) else line.say)
            for line in lines
            if isinstance(line, str) or world.holds(line.when)
        ]
