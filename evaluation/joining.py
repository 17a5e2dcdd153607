"""Several results folders as one evaluation."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from engine.errors import BadInput
from engine.words import listing
from evaluation.settings import Cell, Settings, differences, in_force, read_settings
from evaluation.store import Evaluation, cell, read_folder

_THE_TASK = ("games", "steps", "text_only")
"""The settings that must be equal for scores to be compared. Others belong to the player."""


@dataclass(frozen=True)
class _Part:
    name: str
    settings: Settings
    results: Evaluation

    def played_with(self, player: tuple[str, str] | None = None) -> Settings:
        cells = map(cell, self.results.records)
        return in_force(self.settings, [place for place in cells if player in (None, place[:2])])


def join(folders: Sequence[Path]) -> Evaluation:
    """Merge results folders into one evaluation.

    A player whose settings differ between folders A and B becomes two: "planner (A)" and "planner
    (B)".
    """
    names = [folder.resolve().name for folder in folders]
    parts = []
    for name, folder in zip(names, folders, strict=True):
        label = name if names.count(name) == 1 else str(folder)
        parts.append(_Part(label, read_settings(folder), read_folder(folder)))
    if empty := [part.name for part in parts if not part.results.records]:
        raise BadInput(f"No episode has ended in {listing(empty)}.")
    if len(parts) == 1:
        return parts[0].results
    notes = []
    twofold: set[tuple[str, str]] = set()  # The players whose settings differ between folders.
    for one, other in combinations(parts, 2):
        notes += _require_one_task(one, other)
        for player in {cell(record)[:2] for record in one.results.records}:
            if differences(one.played_with(player), other.played_with(player)):
                twofold.add(player)

    def renamed(part: _Part, place: Cell) -> Cell:
        return (f"{place[0]} ({part.name})", *place[1:]) if place[:2] in twofold else place

    found = defaultdict(list)
    for part in parts:
        for record in part.results.records:
            place = renamed(part, cell(record))
            found[place].append(record | {"agent": place[0], "folder": part.name})
    if repeats := sum(len(same) > 1 for same in found.values()):
        notes.append(f"Episodes that are in several folders count once: {repeats} of them.")
    wanted = dict.fromkeys(renamed(part, place) for part in parts for place in part.results.missing)
    records = [max(same, key=lambda record: record.get("scored", True)) for same in found.values()]
    missing = [place for place in wanted if place not in found]
    tried = {
        renamed(part, cell(record)): record | {"folder": part.name}
        for part in parts
        for record in part.results.interrupted
    }
    interrupted = [tried[place] | {"agent": place[0]} for place in missing if place in tried]
    return Evaluation(records, parts[0].results.steps, missing, notes, interrupted)


def _require_one_task(one: _Part, other: _Part) -> list[str]:
    """Raise BadInput if two folders can't be compared. Returns notes on their other differences."""
    both, ours, theirs = f"{one.name} and {other.name}", one.played_with(), other.played_with()
    if unlike := differences(ours, {key: theirs[key] for key in _THE_TASK if key in theirs}):
        raise BadInput(f"{both} can't be joined: they have other settings ({listing(unlike)}).")
    different = differences(ours, theirs)
    return [f"{both} differ in {listing(different)}."] if different else []
