"""A way to a server on loopback that can be cut, as a wireless network is."""

import socket
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


@contextmanager
def relay(url):
    """Gives an address that leads to `url`, and a function that drops every connection to it."""
    open_sockets = []

    def drop_connections():
        while open_sockets:
            with suppress(OSError), open_sockets.pop() as end:
                end.shutdown(socket.SHUT_RDWR)

    def pass_on(source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    def accept(listener):
        with suppress(OSError):
            while True:
                near = listener.accept()[0]
                far = socket.create_connection(("127.0.0.1", urlsplit(url).port))
                open_sockets.extend([near, far])
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=pass_on, args=ends, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, args=[listener], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}", drop_connections
        finally:
            listener.shutdown(socket.SHUT_RDWR)
            drop_connections()
