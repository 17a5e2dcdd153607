"""The games that the page offers: a title and a line for each, and how it is best played."""

from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import yaml

from engine.adventure.loading.loader import load
from engine.catalog import KINDS, bundled_worlds, named_games, read_game
from engine.errors import BadInput
from engine.story import library
from engine.words import clip
from ui.sessions.opening import is_small_world

_FILE = Path(__file__).resolve().parents[2] / "assets" / "gallery.yaml"
USUAL_AGENT, USUAL_STEPS = "hybrid", 150
LONGEST_TITLE, LONGEST_LINE = 60, 140


@dataclass(frozen=True)
class Listing:
    """One game of the gallery."""

    name: str
    title: str
    about: str = ""
    shows: str = ""
    """What there is to see when an agent plays it."""
    agent: str = USUAL_AGENT
    steps: int = USUAL_STEPS
    """The step limit that leaves that agent room to win."""

    @property
    def label(self) -> str:
        """For a list: the title, and the name that reports and commands know the game by."""
        return self.name if self.title in ("", self.name) else f"{self.title} ({self.name})"


@cache
def _written() -> dict[str, Any]:
    sections: dict[str, Any] = yaml.safe_load(_FILE.read_bytes())
    return sections


@cache
def _tour() -> dict[str, Listing]:
    """The bundled worlds, in the order in which they are best seen."""
    return {name: Listing(name, **fields) for name, fields in _written()["worlds"].items()}


def worlds() -> list[Listing]:
    """The bundled worlds, and then the host's own."""
    on_disk = bundled_worlds()
    bundled = [listing for name, listing in _tour().items() if name in on_disk]
    others = {name: path for name, path in named_games().items() if name not in _tour()}
    return bundled + [_world(name, path) for name, path in others.items() if not _is_story(path)]


def stories() -> list[Listing]:
    """The stories in the host's games folder."""
    return [_story(name) for name, path in named_games().items() if _is_story(path)]


def not_yet_fetched() -> list[Listing]:
    """The stories of the collection that the host lacks, by title."""
    names = {Path(file).stem for file in library.checksums()} - named_games().keys()
    return sorted(map(_story, names), key=lambda listing: listing.title)


def listing_of(name: str, title: str = "") -> Listing:
    """How to play any game, a visitor's own included. `title` is what the game calls itself."""
    if name in _tour():
        return _tour()[name]
    return Listing(name, clip(title, LONGEST_TITLE)) if title else _story(name)


def after(name: str) -> Listing:
    """The world to watch after this game. The tour's first follows any game that isn't on it."""
    names = list(_tour())
    place = names.index(name) + 1 if name in names else 0
    return _tour()[names[place % len(names)]]


def _is_story(path: Path) -> bool:
    return path.suffix.lower() in KINDS["story"].suffixes


def _story(name: str) -> Listing:
    title, about = _written()["stories"].get(name, (name, ""))
    return Listing(name, title, about)


def _world(name: str, path: Path) -> Listing:
    try:
        data = read_game(path)
        # A large world would take too long to read for the sake of its title.
        return _described(name, data, path.name) if is_small_world(data) else Listing(name, name)
    except BadInput:
        return Listing(name, name, "This file has a fault. Choose it to see which.")


@lru_cache(maxsize=64)
def _described(name: str, data: bytes, file: str) -> Listing:
    spec = load(data, file)
    return Listing(name, clip(spec.title or name, LONGEST_TITLE), clip(spec.intro, LONGEST_LINE))
