"""Loads a world file into a `WorldSpec`, or reports all of its problems at once."""

from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from engine.adventure.loading.misplaced import with_indentation_hints
from engine.adventure.loading.problems import Path, WorldError
from engine.adventure.loading.reader import Tree, read, read_stored
from engine.adventure.loading.shape import Shaper
from engine.adventure.loading.shorthand import expand
from engine.adventure.loading.spec import FORMAT, WorldSpec
from engine.adventure.loading.validation import faults


def load(data: bytes, file: str) -> WorldSpec:
    """Read and check a world file. Raises WorldError with every problem found."""
    return load_as_written(data, file)[0]


def load_as_written(data: bytes, file: str) -> tuple[WorldSpec, Shaper]:
    """As `load`, with the shaper, which knows how and where the file says each thing."""
    return _checked(read(data, file), file)


def load_stored(world: object) -> WorldSpec:
    """Check the world stored in a save. One that is already a `WorldSpec` is returned as it is."""
    if isinstance(world, WorldSpec):
        return world
    return _checked(read_stored(world, "its world"), "its world")[0]


def _checked(tree: Tree, file: str) -> tuple[WorldSpec, Shaper]:
    """Turn a tree into a spec and run every check on it. Raises WorldError."""
    shaper = Shaper(file, tree)
    if (version := shaper.data.get("format", FORMAT)) > FORMAT:
        shaper.problems.clear()
        cause = f"This is format {version}, and this release reads up to format {FORMAT}."
        shaper.report(("format",), cause, "Update Lamplight.")
        raise WorldError(shaper.problems)
    spec = _validate(shaper)
    if shaper.data:
        for fault in faults(spec):
            shaper.report(*fault)
    if shaper.problems:
        problems = sorted(shaper.problems, key=lambda problem: problem.line or 10**9)
        raise WorldError(with_indentation_hints(problems, tree))
    return spec, shaper


def _validate(shaper: Shaper) -> WorldSpec:
    """Build a spec from as much of the world as is sound, so that later checks can still run."""
    data: dict[str, Any] = {"start": "", "goal": {}, "rooms": {}} | shaper.data
    for fault in expand(data):
        shaper.report(*fault)
    try:
        return WorldSpec.model_validate(data)
    except ValidationError as error:
        for path, message in _ranges(error):
            shaper.report(path, f"{message}.", "Change it or leave it out.")
            parent: Any = data
            for step in path[:-1]:
                parent = parent[step]
            del parent[path[-1]]
        return WorldSpec.model_validate(data)


def _ranges(error: ValidationError) -> Iterator[tuple[Path, str]]:
    """The place and message of each value that pydantic found to be out of range."""
    for fault in error.errors():
        yield fault["loc"], fault["msg"].replace("Input", "The value")
