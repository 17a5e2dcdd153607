"""Refuses Python's connections to anything but Lamplight, with a message that says why.

The sandbox is what enforces the rule.
"""

import socket
import sys
from contextlib import suppress
from typing import Any
from weakref import WeakSet

from .episode import ADDRESS

_LOOPBACK = ("127.0.0.1", "::1", "localhost")
_LOOK_UPS = ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr")
_SENDS = ("socket.connect", "socket.sendto", "socket.sendmsg")
_bound: WeakSet[socket.socket] = WeakSet()
"""The sockets that this process has bound. It may connect to them, as asyncio does on Windows."""


def _own_ports() -> set[int | None]:
    ports = {ADDRESS.port}
    for listener in list(_bound):
        with suppress(OSError):
            ports.add(listener.getsockname()[1])
    return ports


def _guard(event: str, arguments: tuple[Any, ...]) -> None:
    if event in _LOOK_UPS:
        host = arguments[0].decode() if isinstance(arguments[0], bytes) else arguments[0]
        allowed = not host or host in _LOOPBACK
    elif event in _SENDS and isinstance(address := arguments[1], tuple):
        # Even on this machine, another port could be a proxy or another model.
        allowed = address[0] in _LOOPBACK and address[1] in _own_ports()
    else:
        if event == "socket.bind" and isinstance(arguments[1], tuple):
            with suppress(TypeError):
                _bound.add(arguments[0])
        return
    if not allowed:
        raise PermissionError("A submission has no network. Only its model calls are answered.")


def install() -> None:
    sys.addaudithook(_guard)
