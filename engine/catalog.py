"""Finding a game by name or by path."""

from pathlib import Path

from engine.adventure.game import Adventure
from engine.adventure.loader import load_file
from engine.errors import BadInput
from engine.game import Game
from engine.words import clip, closest, fold

WORLDS = Path(__file__).resolve().parent.parent / "worlds"
WORLD_SUFFIXES = (".json", ".yaml", ".yml")


def bundled_worlds() -> dict[str, Path]:
    files = (path for path in sorted(WORLDS.iterdir()) if path.suffix in WORLD_SUFFIXES)
    return {path.stem: path for path in files}


def named_games() -> dict[str, Path]:
    """Every game that a name alone can open."""
    return bundled_worlds()


def find_named(name: str) -> Path:
    """Never reads `name` as a path, so it is safe for what arrives over HTTP."""
    games = named_games()
    if fold(name) in games:
        return games[fold(name)]
    guess = closest(name, games)
    advice = f'Did you mean "{guess}"?' if guess else f"Games: {clip(', '.join(games), 200)}."
    raise BadInput(f'There is no game called "{clip(name, 80)}". {advice}')


def find(game: str | Path) -> Path:
    path = Path(game)
    if len(path.parts) == 1 and fold(str(game)) in named_games():
        return find_named(str(game))
    if path.suffix or len(path.parts) > 1 or path.is_file():
        return path
    return find_named(str(game))


def open_game(game: str | Path) -> Game:
    """Open a bundled game by its name, or a file by its path."""
    path = find(game)
    return Adventure(load_file(path), path.stem)
