"""What the author wrote for a character, as far as it holds now."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from engine.adventure.dialogue.gifts import Giver
from engine.adventure.loading.spec import ConditionalLine
from engine.adventure.play.messages import say
from engine.adventure.play.state import State


@dataclass(frozen=True)
class Fact:
    """A line of the author's that holds now."""

    text: str
    topic: str = ""


class Script:
    """The lines that the author wrote for one character, chosen by the present state."""

    def __init__(self, world: State, name: str) -> None:
        self._world, self._name = world, name
        self._character = world.spec.characters[name]

    def about(self, topic: str) -> list[str]:
        return self._holding(self._character.topics[topic].lines)

    def facts(self, telling: Collection[str] = ()) -> list[Fact]:
        """All that the character may say now: lines, refusals, and clues already told.

        `telling` is the clues that are being told in this exchange.
        """
        character, wording = self._character, self._world.wording
        lines = {topic: self.about(topic) for topic in character.topics}
        refused = Giver(self._world, self._name).refused(character.topics).values()
        extras = [(gift, wording(gift.refusal)) for gift in refused]
        for clue in character.clues.values():
            told = wording(clue.say)
            if self._world.holds(clue.when) and (told in telling or self.was_said(told)):
                extras.append((clue, told))
        for gift, text in extras:
            if text and gift.about:
                lines[gift.about[0]].append(text)
        facts = [Fact(text, topic) for topic, texts in lines.items() for text in texts]
        return facts or [Fact(text) for text in self._holding(character.lines)]

    def topics(self) -> list[str]:
        """The topics that the author wrote lines on, whether or not one holds now."""
        return [name for name, topic in self._character.topics.items() if topic.lines]

    def written(self) -> list[str]:
        """All that the author wrote for the character to say, whether or not it holds."""
        return [text for text, _ in self._texts()]

    def narration(self) -> set[str]:
        """Those of the author's lines that are narrated, and not spoken."""
        return {text for text, is_narrated in self._texts() if is_narrated}

    def history(self) -> tuple[tuple[str, str], ...]:
        return tuple(self._world.get("talks", self._name) or ())

    def was_said(self, line: str) -> bool:
        return any(line in said for _, said in self.history())

    def line(self, topics: Sequence[str]) -> str:
        """Pick a line for these topics, preferring one that hasn't been said lately."""
        lines = next(filter(None, map(self.about, topics)), None)
        lines = lines or self._holding(self._character.lines) or [say(self._world, "no_words")]
        fresh = (line for line in lines if not self.was_said(line))
        return next(fresh, lines[self._world.turn % len(lines)])

    def _texts(self) -> list[tuple[str, bool]]:
        """Each text that the author wrote for the character, and whether it is narrated."""
        character = self._character
        lines = [line for topic in character.topics.values() for line in topic.lines]
        texts = [
            (line, False) if isinstance(line, str) else (line.say, line.narrated)
            for line in (*lines, *character.lines)
        ]
        for gift in character.gifts():
            texts += [(gift.say, gift.narrated), (gift.refusal, gift.narrated)]
        return [(self._world.wording(text), is_narrated) for text, is_narrated in texts if text]

    def _holding(self, lines: Iterable[ConditionalLine | str]) -> list[str]:
        world = self._world
        return [
            world.wording(line if isinstance(line, str) else line.say)
            for line in lines
            if isinstance(line, str) or world.holds(line.when)
        ]
