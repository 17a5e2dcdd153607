"""Having a model restate a person's line, and trying its commands aside."""

import re
import threading
from collections.abc import Callable

from agent.models.asker import Asker, Exchange
from agent.models.base import Cancelled
from agent.perception.receptions import reception_of
from agent.restating.faithfulness import EMPTY, asking_part, is_faithful, words_in
from agent.restating.sight import Sight
from engine.capabilities import Capabilities, capabilities
from engine.game import Game, Reception
from engine.words import clip

PROMPT = "restate"
MOST_COMMANDS = 3
MOST_VERBS = 70
LONGEST_LINE = 200
_PLAIN_COMMAND = re.compile(r"[\w'-]+(?: [\w'-]+){0,9}")
"""One command, with nothing that could chain another to it."""


class Restater:
    """For a person's lines only. It is never shown a rule, an answer or a hidden thing."""

    def __init__(self, find_asker: Callable[[], Asker | None]) -> None:
        """`find_asker` gives the model, if there is one. Only a line that needs it calls that."""
        self._find_asker = find_asker
        self._calls: list[Exchange] = []

    def restate(self, line: str, game: Game, cancel: threading.Event | None = None) -> str | None:
        """The command to play in the line's place, or None to play the line as it is."""
        offers, sight = capabilities(game), Sight.of(game.observe())
        reception = _reception(offers, line)
        if not _needs_restating(line, reception, offers, sight):
            return None
        verbs = offers.verbs()[:MOST_VERBS]
        for command in self._ask(line, sight, verbs, cancel):
            if (
                is_faithful(command, line, sight, verbs)
                and _reception(offers, command) == "answered"
            ):
                return command
        return None

    def collect(self) -> list[Exchange]:
        """The model's calls since the last time that this was called."""
        calls, self._calls = self._calls, []
        return calls

    def _ask(
        self, line: str, sight: Sight, verbs: list[str], cancel: threading.Event | None
    ) -> list[str]:
        """The model's commands. There are none if it is away, fails or is stopped."""
        if not (asker := self._find_asker()):
            return []
        values = {
            "verbs": ", ".join(verbs),
            "things": ", ".join(filter(None, [sight.people, sight.around])) or None,
            "held": sight.held or None,
            "exits": sight.ways or None,
            "line": clip(line, LONGEST_LINE),
        }
        try:
            exchange = asker.ask(PROMPT, values, cancel=cancel)
        except Cancelled:
            return []
        self._calls += asker.collect()
        return commands_in(exchange.reply, is_cut_off=exchange.cut_off)


def commands_in(reply: str, *, is_cut_off: bool = False) -> list[str]:
    """The plain commands in a reply, whose lines or semicolons divide them."""
    parts = re.split(r"[;\n]", reply.lower())
    parts = parts[:-1] if is_cut_off else parts
    bare = (re.sub(r"^\W*(?:\d[.)] )?|[\"`*]|\W+$", "", part).strip() for part in parts)
    commands = [
        part for part in bare if _PLAIN_COMMAND.fullmatch(part) and "then" not in part.split()
    ]
    return [] if commands[:1] == ["none"] else list(dict.fromkeys(commands))[:MOST_COMMANDS]


def _reception(game: Capabilities, line: str) -> Reception | None:
    """How the game would take a line, or None if it can't be tried aside."""
    aside = game.try_aside(line)
    return aside and (aside.reception or reception_of(aside.text))


def _needs_restating(
    line: str, reception: Reception | None, game: Capabilities, sight: Sight
) -> bool:
    """Whether the parser may have missed a deed that the line asks for."""
    if reception in (None, "answered") or not words_in(asking_part(line)):
        return False
    if reception == "small talk":
        things = set(words_in(f"{sight.around} {sight.held}")) - EMPTY
        return not things.isdisjoint(words_in(line))
    return reception == "not understood" or not game.takes_literally(line)
