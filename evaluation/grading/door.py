"""Hands a sandboxed process its connections to Lamplight, since it can't make any itself."""

import socket
import threading
from contextlib import suppress


def open_door(port: int) -> socket.socket:
    """Return a socket for the guest, which answers each byte with a new connection to `port`.

    The door stays open until every copy of that socket is closed.
    """
    ours, theirs = socket.socketpair()

    def hand_over() -> None:
        with ours, suppress(OSError):
            while ours.recv(1):
                with socket.create_connection(("127.0.0.1", port)) as connection:
                    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    socket.send_fds(ours, [b"."], [connection.fileno()])

    threading.Thread(target=hand_over, daemon=True).start()
    return theirs
