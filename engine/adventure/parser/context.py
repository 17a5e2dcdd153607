"""What the parser remembers from one line to the next."""

from pydantic import BaseModel


class PendingQuestion(BaseModel):
    """A command that waits for one more word. The answer goes between `before` and `after`."""

    before: str
    after: str = ""
    choices: list[str] = []


class Context(BaseModel):
    """The things, command, room and character that a later line may refer back to."""

    it: list[str] = []
    """The things of the last command, and one that it brought to light.

    "It" is the first that is still at hand, and that suits the verb if any does.
    After "take all" there are none, and "it" could be any of `them`.
    """
    them: list[str] = []
    last: str = ""
    came_from: str = ""
    listener: str = ""
    """The character who was last spoken to or named."""
    question: PendingQuestion | None = None
