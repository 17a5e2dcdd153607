"""Where Lamplight keeps its files."""

import os
import tempfile
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    return Path(os.environ.get("LAMPLIGHT_HOME") or user_data_path("lamplight", appauthor=False))


def write_whole(path: Path, data: bytes) -> None:
    """After any crash, `path` holds either its old content or all of the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".part", delete=False) as file:
        file.write(data)
    Path(file.name).replace(path)
