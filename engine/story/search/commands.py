"""A command as the search knows it: a form, and what fills its slots."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.story.search.forms import Form
from engine.story.search.positions import Move


@dataclass(frozen=True, eq=False)
class StoryNoun:
    """Something that the story's parser has been seen to accept, or a word for a topic."""

    number: int
    """Of its object. A noun that is known only from the text has a negative number."""
    phrase: str
    words: frozenset[str]
    """All that a reply may call it."""
    meant: set[int] = field(default_factory=set)
    """The objects that the parser has taken it for."""


class FilledForm(NamedTuple):
    form: Form
    nouns: tuple[StoryNoun, ...] = ()

    @property
    def text(self) -> str:
        return self.form.filled([noun.phrase for noun in self.nouns])

    @property
    def target(self) -> StoryNoun | None:
        """The thing that it is done to."""
        return self.nouns[self.form.target_slot] if self.nouns else None

    @property
    def move(self) -> Move:
        return Move(self.text, self.target.phrase if self.target else "")

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple([noun.number for noun in self.nouns])

    def names(self, number: int) -> bool:
        """Whether one of its nouns is this object."""
        return any(number in noun.meant for noun in self.nouns)


def aimed(form: Form, target: StoryNoun, other: StoryNoun) -> FilledForm:
    """The command of a form with two slots. `other` is the tool or the word."""
    return FilledForm(form, (other, target) if form.target_slot else (target, other))
