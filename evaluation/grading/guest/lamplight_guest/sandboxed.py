"""Lets ordinary Python work in the sandbox."""

import os
import socket
import subprocess
import sys
from collections.abc import Callable
from functools import wraps
from typing import Any


def _connect_through(door: int) -> None:
    """Make `socket.connect` fetch a ready connection through `door`: none can connect here."""
    start: Callable[..., None] = subprocess.Popen.__init__

    def connect(self: socket.socket, address: Any) -> None:
        sys.audit("socket.connect", self, address)  # So that any other address is refused.
        with socket.socket(fileno=os.dup(door)) as asking:
            asking.sendall(b".")
            _, (connection,), _, _ = socket.recv_fds(asking, 1, 1)
        os.set_blocking(connection, os.get_blocking(self.fileno()))
        os.dup2(connection, self.fileno(), inheritable=False)
        os.close(connection)

    @wraps(start)
    def start_with_the_door(*arguments: Any, **options: Any) -> None:
        kept = {"pass_fds": (*options.get("pass_fds", ()), door), "close_fds": True}
        start(*arguments, **options | kept)

    socket.socket.connect = connect  # type: ignore[method-assign, assignment]
    subprocess.Popen.__init__ = start_with_the_door  # type: ignore[method-assign]


def _set_no_times(path: Any, *_: object, dir_fd: int | None = None, **__: object) -> None:
    """Stand in for `os.utime`: set nothing, but fail on a missing file, as `Path.touch` needs."""
    os.stat(path, dir_fd=dir_fd)


def install() -> None:
    if door := os.environ.get("LAMPLIGHT_DOOR"):
        _connect_through(int(door))
        os.utime = _set_no_times
