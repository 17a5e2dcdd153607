"""Where Lamplight keeps its files."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """The data folder: LAMPLIGHT_HOME, or else the platform's usual place."""
    return Path(os.environ.get("LAMPLIGHT_HOME") or user_data_path("lamplight", appauthor=False))


def write_whole(path: Path, data: bytes, *, private: bool = True) -> None:
    """Write a file so that after any crash it holds either its old content or all of the new.

    A `private` file is for its owner alone. Any other gets the user's usual mode.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    part, mode = path.with_name(f"{secrets.token_hex(8)}.part"), 0o600 if private else 0o666
    try:
        with open(part, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)
