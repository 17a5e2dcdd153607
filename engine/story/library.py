"""The games folder, and downloads into it from the public collection."""

import hashlib
import json
import os
from collections.abc import Callable
from pathlib import Path

from engine.errors import BadInput
from engine.folders import home, write_whole
from engine.story.files import MAX_BYTES
from engine.words import clip, closest

COLLECTION = "https://raw.githubusercontent.com/BYU-PCCL/z-machine-games/master/jericho-game-suite"
COPYRIGHT = (
    "These stories belong to their authors and publishers, and most carry no licence to "
    "redistribute. Download them for your own use, and don't pass them on."
)


def folder() -> Path:
    """The games folder: LAMPLIGHT_GAMES, or else `games` in the data folder."""
    return Path(os.environ.get("LAMPLIGHT_GAMES") or home() / "games")


def checksums() -> dict[str, str]:
    """Each file of the collection, with its SHA-256."""
    known: dict[str, str] = json.loads(Path(__file__).with_name("collection.json").read_bytes())
    return known


def file_for(name: str) -> str:
    """The collection's file name for a story. Raises BadInput if it has no such story."""
    files = {Path(file).stem: file for file in checksums()}
    if file := files.get(Path(name).stem.casefold()):
        return file
    guess = closest(name, files)
    advice = f'Did you mean "{guess}"?' if guess else f"It has: {', '.join(files)}."
    raise BadInput(f'The collection has no story "{name}". {advice}')


def download(file: str, on_progress: Callable[[int, int | None], None]) -> Path:
    """Download a file of the collection into the games folder, and check its checksum.

    `on_progress` is given the bytes so far, and the total if it is known.
    """
    import httpx

    target, wanted = folder() / file, checksums()[file]
    if target.exists():
        if hashlib.sha256(target.read_bytes()).hexdigest() == wanted:
            return target
        raise BadInput(f"{target} is there and differs from the collection's. Move it away first.")
    url, data = f"{os.environ.get('LAMPLIGHT_COLLECTION', COLLECTION)}/{file}", bytearray()
    try:
        with httpx.stream("GET", url, follow_redirects=True, timeout=30) as answer:
            size = answer.raise_for_status().headers.get("content-length", "")
            for chunk in answer.iter_bytes():
                data += chunk
                on_progress(len(data), int(size) if size.isdecimal() else None)
                if len(data) > MAX_BYTES:
                    break
        if hashlib.sha256(data).hexdigest() != wanted:
            raise BadInput(f"The download of {file} has the wrong checksum, and was not kept.")
        write_whole(target, bytes(data))
    except (httpx.HTTPError, OSError) as error:
        raise BadInput(f"Can't download {file}: {clip(str(error), 120)}") from error
    return target
