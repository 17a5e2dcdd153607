"""Fetching a model's file from the hub: ready-made where that can be had, and else converted."""

import asyncio
import errno
import hashlib
import os
import shutil
import threading
from collections import deque
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from agent.models.base import ModelError, OnProgress
from agent.models.builtin.blueprint import Blueprint, Piece, copy_of
from agent.models.builtin.conversion import conversion_of
from agent.models.builtin.files import CONVERTING
from agent.models.builtin.hub import Hub, Refused, open_hub
from agent.models.waiting import within

AT_ONCE = 3
"""Pieces on their way at one time."""
SPARE_BYTES = 100 * 10**6
"""What a download leaves free on the disk, so that games can still be stored."""


@dataclass(frozen=True)
class Source:
    """Where a model comes from."""

    weights: str
    """The repository of its original weights."""
    ready_made: tuple[str, str] | None = None
    """A repository and the name of a GGUF file in it."""


BUILTIN_SOURCE = Source(
    "HuggingFaceTB/SmolLM3-3B", ("ggml-org/SmolLM3-3B-GGUF", "SmolLM3-Q4_K_M.gguf")
)


def fetch(
    source: Source, target: Path, on_progress: OnProgress, cancel: threading.Event | None = None
) -> None:
    """Make `target`, going on from wherever an earlier try stopped. It appears only when whole.

    Raises ModelError with a message for the user, or Cancelled.
    """

    async def call() -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(target.with_suffix(".lock"))
        await _acquire(lock, on_progress)
        try:
            if not target.exists():
                async with open_hub() as hub:
                    await _build(hub, await _blueprint(hub, source), target, on_progress)
        finally:
            lock.release()

    try:
        within(None, call, cancel)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise ModelError(f"the disk is full at {target.parent}") from error
        raise ModelError(f"{target.parent} can't be written: {error.strerror}") from error


async def _acquire(lock: FileLock, on_progress: OnProgress) -> None:
    while True:
        try:
            lock.acquire(blocking=False)
            return
        except Timeout:
            on_progress("another Lamplight is fetching it", 0, 0)
            await asyncio.sleep(1)


async def _blueprint(hub: Hub, source: Source) -> Blueprint:
    if source.ready_made:
        try:
            return copy_of(await hub.find(*source.ready_made))
        except Refused:
            pass
    return await conversion_of(hub, source.weights)


async def _build(hub: Hub, blueprint: Blueprint, target: Path, on_progress: OnProgress) -> None:
    part = _part_file(blueprint, target)
    written, remaining = _resume_point(blueprint, part.stat().st_size)
    _require_space(target.parent, blueprint.file_size - written)
    stage = CONVERTING if blueprint.header else "downloading"
    total = blueprint.download_size
    done = total - sum(piece.size for piece in remaining)

    def count(received: int) -> None:
        nonlocal done
        done += received
        on_progress(stage, done, total)

    count(0)
    with part.open("r+b") as file:
        file.write(blueprint.header)
        file.truncate(written)
        file.seek(written)
        async with aclosing(_converted(hub, remaining, count)) as pieces:
            async for data in pieces:
                file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if blueprint.sha256:
        on_progress("checking the file", 0, 0)
        if await asyncio.to_thread(_sha256, part) != blueprint.sha256:
            part.unlink()
            raise ModelError("the file arrived damaged, and was deleted")
    part.replace(target)


def _part_file(blueprint: Blueprint, target: Path) -> Path:
    """The unfinished file. Its name tells its sources, so that no two versions are ever mixed."""
    sources = sorted({(piece.source.etag, piece.source.size) for piece in blueprint.pieces})
    digest = hashlib.sha256(repr(sources).encode() + blueprint.header).hexdigest()[:12]
    part = target.with_suffix(f".{digest}.part")
    for other in target.parent.glob(f"{target.stem}.*.part"):
        if other != part:
            other.unlink()
    part.touch()
    return part


def _resume_point(blueprint: Blueprint, on_disk: int) -> tuple[int, Sequence[Piece]]:
    """Where the last whole piece on the disk ends, and the pieces that come after it."""
    end = len(blueprint.header)
    for index, piece in enumerate(blueprint.pieces):
        if end + piece.written_size > on_disk:
            return end, blueprint.pieces[index:]
        end += piece.written_size
    return end, ()


def _require_space(folder: Path, needed: int) -> None:
    free, needed = shutil.disk_usage(folder).free, needed + SPARE_BYTES
    if free < needed:
        raise ModelError(
            f"it needs {needed / 1e9:.1f} GB on the disk, and {folder} has {free / 1e9:.1f} GB "
            "free. Make room, or set LAMPLIGHT_MODELS to another folder"
        )


async def _converted(
    hub: Hub, pieces: Sequence[Piece], on_bytes: Callable[[int], None]
) -> AsyncGenerator[bytes]:
    """The pieces in order. The next few are read while one is being converted."""
    reads: deque[asyncio.Task[bytes]] = deque()
    try:
        for index, piece in enumerate(pieces):
            for ahead in pieces[index + len(reads) : index + AT_ONCE]:
                reading = hub.read(ahead.source, ahead.start, ahead.size, on_bytes)
                reads.append(asyncio.create_task(reading))
            yield await asyncio.to_thread(piece.convert, await reads.popleft())
    finally:
        for read in reads:
            read.cancel()
        await asyncio.gather(*reads, return_exceptions=True)


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
