"""A command as the rules take it."""

from typing import NamedTuple

ALL = "all"
ANYTHING = "anything"
"""In a rule's command, stands for any noun."""


class ParsedCommand(NamedTuple):
    """A command divided into a verb and up to two nouns, such as put / gem / in / case.

    A noun that names a thing is that thing's own name; any other stays as typed.

    The verb holds its particle, as in "look under". In "talk", the noun is what is said and the
    second is who hears it.
    """

    verb: str
    noun: str = ""
    preposition: str = ""
    second: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, self))

    @property
    def stem(self) -> str:
        """The verb without its particle: "look" for "look under"."""
        return self.verb.partition(" ")[0]

    @property
    def particle(self) -> str:
        return self.verb.partition(" ")[2]

    @property
    def nouns(self) -> tuple[str, ...]:
        """The nouns that must be at hand, if they are things. A direction or a subject is none."""
        if self.verb in ("go", "talk") or not self.noun:
            return ()
        subject = self.preposition == "about" or (self.preposition, self.verb) == ("for", "ask")
        return (self.noun, self.second) if self.second and not subject else (self.noun,)
