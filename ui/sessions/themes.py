"""A world from a theme: the engine lays it out, a model words it, and the solver proves it."""

import hashlib
from collections.abc import Callable
from typing import Any

from agent.authoring.pieces import Pieces
from agent.authoring.writer import Progress, Unwritten, Writer
from agent.models.asker import Asker
from engine.adventure.loading.loader import load
from engine.adventure.loading.problems import WorldError
from engine.adventure.loading.spec import WorldSpec
from engine.adventure.solver.generator import as_text
from engine.adventure.solver.search import Verdict, solve
from engine.adventure.themes.outline import outline
from engine.adventure.themes.wording import assemble
from engine.errors import BadInput
from engine.folders import home
from engine.words import listing, tidy

MAX_THEME = 200
Solver = Callable[[WorldSpec], Verdict]


class ThemedWorld:
    """One request for a world on a theme: its map, and the pieces written for it so far."""

    def __init__(
        self, theme: str, rooms: int, locks: int | None, seed: int, author: str | None = None
    ) -> None:
        """Check the request and lay out the map. Raises BadInput, before any model is asked.

        With an `author`, the finished pieces are kept on disk until `pieces.discard()`, and the
        same request by the same author goes on from them.
        """
        if len(theme) > MAX_THEME:
            raise BadInput(f"A theme has at most {MAX_THEME} characters; this has {len(theme):,}.")
        self.theme = "".join(filter(str.isprintable, tidy(theme)))
        if not any(map(str.isalnum, self.theme)):
            raise BadInput('Give a theme in a few words, such as "a drowned observatory".')
        self._outline = outline(rooms, locks, seed)
        request = ascii((author, self.theme, rooms, locks, seed)).encode()
        file = home() / "themes" / f"{hashlib.sha256(request).hexdigest()[:32]}.json"
        self.pieces = Pieces(None if author is None else file)

    def write(
        self, asker: Asker, progress: Progress, *, as_yaml: bool = True, solver: Solver = solve
    ) -> str:
        """Have the model word the world, and return its text once it is proven winnable.

        Raises Unwritten or Cancelled.
        """
        writer = Writer(self.theme, self._outline, asker, progress, self.pieces)
        world = assemble(self._outline, writer.write())
        try:
            _prove(world, solver)
        except Unwritten:
            self.pieces.discard()  # To go on from them would end here again.
            raise
        credit = (
            f"# Theme: {self.theme}\n"
            f"# Names, descriptions and clues by {self.writers}; map and puzzles by Lamplight.\n"
        )
        text = as_text(world, as_yaml=as_yaml)
        return credit + text if as_yaml else text

    @property
    def writers(self) -> str:
        """The models that wrote the pieces, in words."""
        return tidy(listing(self.pieces.models, "and"))


def _prove(world: dict[str, Any], solver: Solver) -> None:
    try:
        problems = solver(load(as_text(world, as_yaml=False).encode(), "The draft")).problems
    except WorldError as error:
        problems = tuple(map(str, error.problems))
    if problems:
        raise Unwritten(f"The model's words don't make a sound world. {problems[0]}")
