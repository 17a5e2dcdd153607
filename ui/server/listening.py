"""Opening the port, and telling the host where it is."""

import asyncio
import logging
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Collection

import uvicorn

from engine.errors import BadInput
from ui.server import sharing
from ui.server.access import is_loopback, on_a_space, trusted_proxies
from ui.server.application import make_app
from ui.sessions.registry import Registry

_EVERYWHERE = ("0.0.0.0", "::")


def serve(
    registry: Registry,
    port: int,
    *,
    lan: bool,
    https: bool,
    browser: bool,
    password: str | None,
    names: Collection[str],
) -> None:
    host = interface(lan=lan)
    listener = _listen(host, port)
    scheme, port = "https" if https else "http", listener.getsockname()[1]

    def link(address: str) -> str:
        return f"{scheme}://{f'[{address}]' if ':' in address else address}:{port}"

    own = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    shared = sharing.lan_addresses() if lan else []
    app = make_app(
        registry,
        loopback=is_loopback(host),
        names=[*names, host] if host not in _EVERYWHERE else names,
        password=password,
        link=link(shared[0]) if shared else None,
    )
    config = uvicorn.Config(
        app,
        log_level="warning",
        forwarded_allow_ips=trusted_proxies(),
        ssl_certfile=sharing.certificate([own, *shared]) if https else None,
        timeout_graceful_shutdown=1,
        ws_max_size=500_000,
        ws_per_message_deflate=False,
    )
    print(f"Lamplight is at {link(own)}", flush=True)
    if lan:
        print(_invitation([link(address) for address in shared], password), flush=True)
    threading.Thread(target=registry.models.fetch_builtin_if_needed, daemon=True).start()
    if browser:
        webbrowser.open(link(own))
    logging.getLogger("uvicorn.error").addFilter(_not_a_closed_stream)
    uvicorn.Server(config).run([listener])


def interface(*, lan: bool) -> str:
    """The address to listen on. A Space's proxy comes from outside its container."""
    named = "" if lan else os.environ.get("GRADIO_SERVER_NAME", "").strip("[] ")
    return named or ("0.0.0.0" if lan or on_a_space() else "127.0.0.1")


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        advice = "Try --port." if is_loopback(host) else "Check the address, or try --port."
        raise BadInput(
            f"Can't listen on {host}, port {port}: {error.strerror}. {advice}"
        ) from error
    # Connections inherit this. Without it each small reply waits some 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _invitation(links: list[str], password: str | None) -> str:
    if not links:
        return "This machine is on no network. Join one, then start Lamplight again."
    lines = [f"On the LAN: {links[0]}", sharing.qr_text(links[0], colour=sys.stdout.isatty())]
    if links[1:]:
        lines.append(f"If that doesn't open, try: {', '.join(links[1:])}")
    if password is None:
        lines.append("Anyone on this network can play. To ask for a password, add --password.")
    return "\n".join(lines)


def _not_a_closed_stream(record: logging.LogRecord) -> bool:
    """Every open page holds a stream that has to be cut at shutdown, which is no fault."""
    cut = record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError)
    return not cut and "graceful shutdown" not in record.getMessage()
