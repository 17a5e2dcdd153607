"""The kinds of game, and finding a game by name or by path."""

from pathlib import Path
from typing import Any, Protocol

from engine.adventure.loading.loader import load
from engine.adventure.loading.spec import WorldSpec
from engine.adventure.play.game import Adventure
from engine.errors import BadInput
from engine.game import Game
from engine.story import files, library
from engine.story.game import Story
from engine.words import clip, closest, fold

WORLDS = Path(__file__).resolve().parent.parent / "worlds"


class Kind(Protocol):
    """The class of a game that comes from a file."""

    suffixes: tuple[str, ...]

    def recognises(self, data: bytes, suffix: str) -> bool:
        """Whether the file is of this kind. It is asked only when no kind lists the suffix."""

    def open(self, data: bytes, file: str) -> Game: ...

    def restore(self, captured: dict[str, Any], name: str) -> Game:
        """Rebuild a game from what `capture` gave. Raises ValueError or BadInput if unsound."""


KINDS: dict[str, Kind] = {"story": Story, "world": Adventure}
"""Each kind by its name in a save. Where two could claim a file or a name, the earlier wins."""


def games_in(folder: Path) -> dict[str, Path]:
    """The game files in a folder, by their folded names.

    Where a story and a JSON file share a name, the JSON is the story's own notes.
    """
    try:
        paths = sorted(folder.iterdir())
    except OSError:
        return {}
    kinds = [kind.suffixes for kind in reversed(KINDS.values())]
    found = {
        fold(path.stem): path
        for suffixes in kinds
        for path in paths
        if path.suffix.lower() in suffixes
    }
    return dict(sorted(found.items()))


def bundled_worlds() -> dict[str, Path]:
    return games_in(WORLDS)


def named_games() -> dict[str, Path]:
    """Every game that a name alone can open, the bundled ones first."""
    bundled = bundled_worlds()
    return bundled | games_in(library.folder()) | bundled


def find_named(name: str) -> Path:
    """The file of the game with this name. Raises BadInput if there is none.

    It never reads `name` as a path, so it is safe for what arrives over HTTP.
    """
    games = named_games()
    if fold(name) in games:
        return games[fold(name)]
    guess = closest(name, games)
    advice = f'Did you mean "{guess}"?' if guess else f"Games: {clip(', '.join(games), 200)}."
    if fold(name) in (Path(file).stem for file in library.checksums()):
        advice = f"To download it, run: lamplight games get {fold(name)}"
    raise BadInput(f'There is no game called "{clip(name, 80)}". {advice}')


def find(game: str | Path) -> Path:
    """The file that a name or a path stands for. A known name comes before a path."""
    path = Path(game)
    if isinstance(game, str) and fold(game) in named_games():
        return find_named(game)
    if path.suffix or len(path.parts) > 1 or path.exists():
        return path
    return find_named(str(game))


def read_game(path: Path) -> bytes:
    """A game file's bytes, up to one more than the size limit. Raises BadInput."""
    try:
        with path.open("rb") as file:
            return file.read(files.MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Can't read {path}: {error.strerror}.") from error


def load_file(path: Path) -> WorldSpec:
    """Read and check a world file."""
    return load(read_game(path), path.name)


def kind_of(data: bytes, file: str) -> Kind:
    """The kind of game that a file holds, by its suffix or else by its content."""
    suffix = Path(file).suffix.lower()
    listing = [kind for kind in KINDS.values() if suffix in kind.suffixes]
    kinds = listing or [kind for kind in KINDS.values() if kind.recognises(data, suffix)]
    return kinds[0]


def game_from(data: bytes, file: str) -> Game:
    """Open a game from a file's bytes and its name."""
    return kind_of(data, file).open(data, file)


def world_game(spec: WorldSpec, name: str) -> Game:
    """Start a game of a world that is already loaded."""
    return Adventure(spec, name)


def open_game(game: str | Path) -> Game:
    """Open a world or a story.

    Args:
        game: The name of a bundled game or of one in the games folder, or the path of any file.

    Raises:
        BadInput: There is no such game, or its file is unsound.

    Example:
        >>> game = open_game("house")
        >>> game.reset().outcome
        'playing'
        >>> game.close()
    """
    path = find(game)
    return game_from(read_game(path), path.name)
