"""What the parser remembers from one line to the next."""

from collections.abc import Callable, Sequence

from pydantic import BaseModel

from engine.adventure.language.command import ALL, ParsedCommand
from engine.adventure.language.naming import noun as as_noun
from engine.adventure.play.state import State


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

    def remember(
        self,
        text: str,
        commands: Sequence[ParsedCommand],
        state: State,
        everything: Callable[[str], list[str]],
    ) -> None:
        """Note what `text` was read as. `everything` gives what "all" means for a verb."""
        things = state.spec.things
        if commands and commands[0].verb not in ("undo", "help", "restart"):
            self.last = text
        named = [command.noun for command in commands if command.nouns and command.noun in things]
        if commands and commands[0].noun == ALL and not named:
            named = everything(commands[0].verb)
            self.it = named if len(named) == 1 else []
        elif commands and commands[-1].nouns:
            self.it = list(commands[-1].nouns)
        people = state.people()
        spoken_of = (noun for command in commands for noun in command.nouns if noun in people)
        self.listener = next(spoken_of, self.listener)
        if len(set(named)) > 1:
            self.them = list(dict.fromkeys(named))
        elif self.it and as_noun(state.spec, state.room, self.it[0]).is_plural:
            self.them = self.it[:1]

    def notice(self, new_things: Sequence[str]) -> None:
        """Let "it" mean the thing that a command has brought to light, if there is just one."""
        if len(new_things) == 1:
            self.it = list(dict.fromkeys([*self.it, *new_things]))
