"""A model's download in the terminal: its size, its progress, and how to cancel it."""

import os
import shutil
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from agent.models.builtin.files import models_folder
from agent.models.download import Download, fetch_if_named
from agent.models.settings import ModelSettings
from ui.cli.common import say

LINES = 10
"""How many lines of progress to print when the output isn't a terminal."""


def fetched(model: ModelSettings) -> ModelSettings:
    """Return `model`, after downloading it if it is the built-in one, named and missing.

    A failed download is reported, and raises nothing.
    """
    if download := fetch_if_named(model):
        say(f"Downloading {download.title} to {models_folder()}. Ctrl-C cancels.", aside=True)
        try:
            _follow(download)
        except KeyboardInterrupt:
            download.cancel()
            _follow(download)
            raise
    return model


def follow_in_background(download: Download) -> None:
    """Show a download's progress from a thread, for `serve`, where Ctrl-C would end the app."""
    ways = "type c and Enter, or press" if sys.stdin and sys.stdin.isatty() else "press"
    place = f" to {models_folder()}" if download.to_models_folder else ""
    say(
        f"Downloading {download.title}{place}. The page works meanwhile. "
        f"To cancel, {ways} Cancel on the page.",
        aside=True,
    )
    threading.Thread(target=_follow, args=[download], daemon=True).start()


def cancel_on_request(cancel: Callable[[], None]) -> None:
    """Call `cancel` whenever the host types c at the terminal."""

    def listen() -> None:
        with suppress(OSError):
            # Not through sys.stdin, whose lock a waiting thread would hold when Python exits.
            while line := os.read(sys.stdin.fileno(), 1000):
                if line.strip().lower() in (b"c", b"cancel"):
                    cancel()

    if sys.stdin and sys.stdin.isatty():
        if sys.platform != "win32":
            # Or an app that was started with & would be suspended for reading the terminal.
            signal.signal(signal.SIGTTIN, signal.SIG_IGN)
        threading.Thread(target=listen, daemon=True).start()


def _follow(download: Download) -> None:
    """Print a download's progress until it ends, and then how it ended."""
    in_place, shown = sys.stderr.isatty(), None
    while download.running:
        line = f"{download.title}: {download.progress}"
        # A terminal shows every change. A log gets a line only at each stage and each tenth.
        tenths = LINES * download.done // (download.total or 1)
        news = line if in_place else (download.stage, tenths)
        if news != shown and in_place:
            print(
                f"\r{line[: shutil.get_terminal_size().columns - 1]}\x1b[K", end="", file=sys.stderr
            )
        elif news != shown:
            say(line, aside=True)
        shown = news
        download.wait(0.25)
    if in_place:
        print("\r\x1b[K", end="", file=sys.stderr)
    if download.cancelled:
        say("The download is cancelled. The next one goes on from where it stopped.", aside=True)
    else:
        say(download.fault or f"{download.title} is downloaded.", aside=True)
