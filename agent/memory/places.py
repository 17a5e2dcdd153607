"""What is remembered of one place, and of what was tried there."""

from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Literal

from agent.perception.command import Command
from agent.perception.percept import Exit, Percept, Scene
from agent.perception.statements import Statements
from engine.game import Correction

Effect = Literal["scored", "moved", "gained", "revealed", "changed", "told", "nothing"]
"""The most that a command did."""
USEFUL = ("scored", "gained", "revealed", "changed")
MOST_TEXT = 6000
_go = lru_cache(maxsize=256)(partial(Command, "go"))  # A search for routes asks for thousands.


@dataclass(frozen=True, slots=True, eq=False)
class Attempt:
    """The latest try of one command in one place."""

    command: Command
    meant: Command
    """The command as the game understood it."""
    place: str
    text: str
    statements: Statements
    """What perception found stated in `text`."""
    refusal: Correction | None
    effect: Effect
    count: int
    failures: int
    """How often in a row it was refused with nothing changed in between."""
    step: int
    world_changes: int
    """This and `own_changes` are the counters of `Memory` as they stood at that step."""
    own_changes: int
    held: frozenset[str]
    """What the player carried, if it was refused."""

    def failed_with(self, *kinds: str) -> bool:
        return self.refusal is not None and self.refusal.kind in kinds

    @property
    def authored(self) -> bool:
        """Whether the reply seems written for the occasion, and is no stock one."""
        misread = self.failed_with("unknown", "no_item", "no_exit", "hands_full")
        return not (misread or self.statements.stock)

    @property
    def paid(self) -> bool:
        """Whether it plainly worked."""
        return self.effect in ("scored", "moved", "gained", "revealed")


@dataclass(slots=True, eq=False)
class Place(Scene):
    """A place as it is remembered, such as `memory.here`.

    Attributes:
        name: Its title. Several places may share one.
        description: Its description as first shown.
        things: The names of the things that are believed to lie here.
        visits: How often the player has entered it.
        exits: An `Exit` for each direction. Its `to` is a key of `memory.places`, or None.

    Example:
        for direction, exit in memory.here.exits.items():
            if exit.to is not None:
                print(direction, "leads to", memory.places[exit.to].name)
    """

    latest_description: str = ""
    known: bool = True
    dark: bool = False
    odds: dict[str, float] = field(default_factory=dict)
    """For each of `things`, the odds that it is there."""
    ways: dict[str, float] = field(default_factory=dict)
    more_ways: float = 1
    reported: bool = False
    """Whether the game listed what is here, as opposed to its being read from prose."""
    signposts: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The sentences of `texts` that name likely exits, with those exits."""
    first_things: dict[str, float] = field(default_factory=dict)
    """What lay here when it was found, and so will again in another life."""
    texts: str = ""
    """The room as first shown, and what opening things there revealed, in lower case."""
    fatal: set[Command] = field(default_factory=set)
    tried: dict[Command, Attempt] = field(default_factory=dict)
    """The latest attempts, by the command as typed and also as the game understood it."""
    seen_at: int = 0
    changed_at: int = 0
    """The step of the last command here that may have changed it."""

    @property
    def all_exits_known(self) -> bool:
        """Whether the game has listed the exits, so that there is no other to guess at."""
        return self.more_ways == 0

    def absorb(self, percept: Percept) -> None:
        """Add what a turn showed of this place."""
        view, command = percept.view, percept.command
        self.description = self.description or view.description
        self.latest_description = view.description or self.latest_description
        self.exits = {way: self.exits.get(way) or Exit() for way in view.exits}
        self.hold(dict(view.things))
        self.ways |= {way: max(odds, self.ways.get(way, 0)) for way, odds in view.ways.items()}
        for name, odds in view.scenery.items():
            # Odds of 0 rule a noun out, whatever was thought before.
            self.scenery[name] = max(odds, self.scenery.get(name, 0)) if odds else 0
        self.people, self.reported = view.people, view.reported
        if not view.reported:  # A story's room is one place, whether it is lit or not.
            self.dark = view.dark
        self.more_ways = min(self.more_ways, view.more_ways)
        if not self.texts or (command and command.stem in ("open", "go", "look")):
            text = percept.text.lower()
            if text not in self.texts:
                self.texts = f"{self.texts}\n{text}"[-MOST_TEXT:]
                signposts = {**self.signposts, **view.signposts}
                self.signposts = {
                    sentence: ways for sentence, ways in signposts.items() if sentence in self.texts
                }

    def hold(self, things: dict[str, float]) -> None:
        """Replace the things that lie here, each given with its odds."""
        self.odds, self.things = things, tuple(things)

    def attempts(self) -> list[Attempt]:
        return list(dict.fromkeys(self.tried.values()))

    def command_for(self, way: str) -> Command:
        """The command that takes an exit: "go north", or one such as "enter window"."""
        return (way in self.exits and self.exits[way].command) or _go(way)

    def barrier(self, way: str) -> Attempt | None:
        """The last try of this exit, if it led nowhere."""
        attempt = self.tried.get(self.command_for(way))
        if attempt is None or attempt.refusal:
            return attempt
        stayed = not attempt.command.way and attempt.effect in ("told", "nothing")
        return attempt if stayed else None

    def unexplored(self) -> list[str]:
        """List the exits that lead nowhere known yet, and that weren't refused when last tried.

        Example:
            if directions := memory.here.unexplored():
                return Decision(f"go {directions[0]}", "I haven't been that way.")
        """
        return [
            way for way, exit in self.exits.items() if exit.to is None and not self.barrier(way)
        ]
