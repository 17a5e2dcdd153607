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
from ui.server.password import link_key
from ui.sessions.registry import Registry

_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
"""The addresses that stand for every interface, each with its loopback."""


def serve(
    registry: Registry,
    port: int,
    *,
    lan: bool,
    https: bool,
    browser: bool,
    password: str | None,
    open_to_all: bool,
    names: Collection[str],
) -> None:
    """Serve until stopped. Where others can reach it, it asks for `password` or else for a key."""
    host = interface(lan=lan)
    listener = _listen(host, port)
    bound, port = listener.getsockname()[:2]
    reachable = bool(names) or not is_loopback(bound)
    keyed = reachable and not (password or open_to_all or on_a_space())
    key = link_key() if keyed else None

    def link(address: str) -> str:
        origin = f"{'https' if https else 'http'}://{_with_port(address, port)}"
        return f"{origin}/?key={key}" if key and not is_loopback(address) else origin

    own, shared = _EVERYWHERE.get(bound, host), _shared_addresses(bound, host)
    app = make_app(
        registry,
        loopback=is_loopback(bound),
        names=names if bound in _EVERYWHERE else [*names, host],
        password=password or key,
        in_link=keyed,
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
    if not is_loopback(bound):
        scope = ", which is every network of this machine" if bound in _EVERYWHERE else ""
        print(f"Listening on {_with_port(bound, port)}{scope}.", flush=True)
        if not on_a_space():
            print(_invitation([link(address) for address in shared]), flush=True)
    if reachable and not password:
        print(_who_may_play(key), flush=True)
    threading.Thread(target=registry.models.fetch_builtin_if_needed, daemon=True).start()
    if browser:
        webbrowser.open(link(own))
    logging.getLogger("uvicorn.error").addFilter(_not_a_closed_stream)
    uvicorn.Server(config).run([listener])


def interface(*, lan: bool) -> str:
    """Choose the address to listen on. A Space needs every interface, for its outside proxy."""
    named = "" if lan else os.environ.get("GRADIO_SERVER_NAME", "").strip("[] ")
    return named or ("0.0.0.0" if lan or on_a_space() else "127.0.0.1")


def _shared_addresses(bound: str, host: str) -> list[str]:
    """List where others can open the app. `host` is the name that was given for `bound`."""
    if is_loopback(bound) or on_a_space():
        return []
    if bound in _EVERYWHERE:
        return sharing.lan_addresses(6 if ":" in bound else 4)
    return [host]


def _with_port(address: str, port: int) -> str:
    return f"[{address}]:{port}" if ":" in address else f"{address}:{port}"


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


def _invitation(links: list[str]) -> str:
    if not links:
        return "This machine is on no network. Join one, then start Lamplight again."
    lines = [f"On the LAN: {links[0]}", sharing.qr_text(links[0], colour=sys.stdout.isatty())]
    if links[1:]:
        lines.append(f"If that doesn't open, try: {', '.join(links[1:])}")
    return "\n".join(lines)


def _who_may_play(key: str | None) -> str:
    if key is None:
        return "There is no password: anyone who can reach this app can play."
    return (
        f"Other machines need the key. Their address ends in ?key={key}, "
        f"or they send Authorization: Bearer {key}"
    )


def _not_a_closed_stream(record: logging.LogRecord) -> bool:
    """Filter out the log's complaints about the open pages' streams, which shutdown has to cut."""
    cut = record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError)
    return not cut and "graceful shutdown" not in record.getMessage()
