"""Which models are files on this machine, and where those are kept."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

from agent.models.base import Listed
from engine.errors import BadInput
from engine.folders import home

BUILTIN = "builtin"
"""The name that `--model` takes for the model that Lamplight fetches itself."""
TITLE = "SmolLM3-3B"
GIGABYTES = 1.9
"""The size of its file, to be shown before the hub has been asked."""
SUFFIX = ".gguf"
CONVERTING = "the original weights, which are shrunk as they arrive"
"""The stage of a download when the ready-made file can't be had."""


def models_folder() -> Path:
    """`LAMPLIGHT_MODELS`, or else a folder in the user's data folder."""
    return Path(os.environ.get("LAMPLIGHT_MODELS") or home() / "models").expanduser()


def builtin_file() -> Path:
    """Where the built-in model is, once it has been fetched."""
    return models_folder() / f"{TITLE}{SUFFIX}"


def names_a_file(name: str) -> bool:
    """Whether a model's name stands for a file, and not for a model on some server."""
    return name.casefold() == BUILTIN or name.casefold().endswith(SUFFIX)


def model_files(named_by_host: Iterable[Path] = ()) -> dict[str, Path]:
    """Every model file that may be run, by the name under which it is offered.

    A visitor's choice is only ever looked up here, so no name can reach another file.
    """
    builtin = builtin_file()
    kept = sorted(path for path in models_folder().glob(f"*{SUFFIX}") if path != builtin)
    files = {BUILTIN: builtin} | {path.name: path for path in (*kept, *named_by_host)}
    return {name: path for name, path in files.items() if path.is_file()}


def find_file(path: str) -> Path:
    """The GGUF file that the host named: by its path, or by its name in the models folder."""
    file = Path(path).expanduser()
    if not file.exists() and (models_folder() / file).exists():
        file = models_folder() / file
    try:
        with file.open("rb") as stream:
            magic = stream.read(4)
    except OSError as error:
        raise BadInput(f"Can't read the model {path}: {error.strerror}.") from None
    if magic != b"GGUF":
        raise BadInput(f"{path} is not a GGUF file. If it was downloaded, download it again.")
    return file.absolute()


def listed(name: str, file: Path) -> Listed:
    """A file as a model on offer. Its digest is of its size and its two ends, which is quick."""
    sample = 2**16
    try:
        size = file.stat().st_size
        with file.open("rb") as stream:
            start = stream.read(sample)
            stream.seek(max(0, size - sample))
            digest = hashlib.sha256(b"%d" % size + start + stream.read(sample)).hexdigest()
    except OSError:
        digest = ""  # Loading it will fail, and say why.
    return Listed(name, digest[:16], is_file=True)
