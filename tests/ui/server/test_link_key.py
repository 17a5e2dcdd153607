"""The key that a shared link carries. Addresses off loopback are printed, and never called."""

import asyncio
import io
import sys
from concurrent.futures import ThreadPoolExecutor
from subprocess import PIPE
from types import SimpleNamespace

import pytest
import zxingcpp
from fastapi.testclient import TestClient
from fastmcp import Client
from fastmcp.client.transports import StreamableHttpTransport
from helpers import free_port, process, refused
from model_server import lamplight
from pages import PHONE, expect_in_view, expect_room, hud, type_in
from PIL import Image
from playwright.sync_api import expect

from engine.folders import home
from ui.server import listening, password, sharing

LAN, LAN_6 = "192.0.2.7", "2001:db8::7"
FROM_AFAR = {"X-Forwarded-For": "192.0.2.8"}
ON_A_LAN = f"""import ui.cli, ui.server.sharing
ui.server.sharing.lan_addresses = lambda version: ['{LAN}']
ui.cli.main()"""


@pytest.fixture
def start(app, monkeypatch):
    """Runs `serve` with no socket, and gives what it printed and how it set the app up."""
    for name in ("SPACE_ID", "GRADIO_SERVER_NAME", "LAMPLIGHT_PASSWORD"):
        monkeypatch.delenv(name, raising=False)
    options = {}

    def listen(host, port):
        return SimpleNamespace(getsockname=lambda: (host, port))

    monkeypatch.setattr(listening, "_listen", listen)
    monkeypatch.setattr(listening, "make_app", lambda _, **given: options.update(given) or app)
    monkeypatch.setattr(listening.uvicorn.Config, "configure_logging", lambda _: None)
    monkeypatch.setattr(listening.uvicorn.Server, "run", lambda *_: None)
    monkeypatch.setattr(sharing, "lan_addresses", {4: [LAN], 6: [LAN_6]}.get)

    def run(*flags, **variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        status, printed, _ = lamplight("serve", "--model", "none", "--port", 80, *flags)
        assert not status
        return printed, SimpleNamespace(**options)

    return run


@pytest.mark.parametrize(
    ("flags", "named", "bound", "shared"),
    [
        (["--lan"], "", "0.0.0.0", LAN),
        ([], "0.0.0.0", "0.0.0.0", LAN),
        ([], "[::]", "[::]", f"[{LAN_6}]"),
        ([], "192.0.2.9", "192.0.2.9", "192.0.2.9"),
    ],
)
def test_beyond_loopback_it_has_a_key_and_prints_where_it_listens(
    start, flags, named, bound, shared
):
    printed, options = start(*flags, GRADIO_SERVER_NAME=named)
    assert options.in_link and options.password == password.link_key()
    assert options.link == f"http://{shared}:80/?key={options.password}"
    assert f"Listening on {bound}:80" in printed and f"On the LAN: {options.link}" in printed


def test_a_proxys_name_brings_a_key_and_loopback_alone_does_not(start):
    printed, options = start("--allow-host", "lab.example")
    assert options.in_link and f"?key={options.password}" in printed
    printed, options = start()
    assert options.password is None and printed == "Lamplight is at http://127.0.0.1:80\n"


def test_only_no_password_or_a_space_leaves_it_open(start):
    printed, options = start("--lan", "--no-password")
    assert (options.password, options.link) == (None, f"http://{LAN}:80")
    assert "anyone who can reach" in printed
    assert start(SPACE_ID="you/lamplight")[1].password is None
    printed, options = start(LAMPLIGHT_PASSWORD="wick")
    assert (options.password, options.in_link) == ("wick", False) and "wick" not in printed
    status, _, fault = lamplight("serve", "--no-password")
    assert status == 2 and "LAMPLIGHT_PASSWORD" in fault


def test_the_key_outlasts_a_restart_and_ends_with_its_secret(registry):
    key, secret = password.link_key(), home() / "secret"
    assert password.link_key() == key and secret.stat().st_mode & 0o077 == 0
    secret.unlink()
    assert password.link_key() != key


def test_a_client_sends_the_key_either_way_and_only_the_host_needs_none(app):
    locked = password.Password(app, "k", in_link=True)
    guest = TestClient(locked, "http://127.0.0.1", client=("192.0.2.8", 1))
    host = TestClient(locked, "http://127.0.0.1", client=("127.0.0.1", 1))
    assert refused(guest.post("/api/reset", json={}), 401, "?key=KEY")
    assert refused(guest.post("/api/reset?key=oil", json={}), 401, "not the key")
    assert guest.post("/api/reset?key=k", json={}).status_code == 200
    bearer = {"Authorization": "Bearer k"}
    assert guest.post("/api/reset", json={}, headers=bearer).status_code == 200
    assert host.post("/api/reset", json={}).status_code == 200
    assert host.post("/api/reset", json={}, headers=FROM_AFAR).status_code == 401
    for _ in range(password.GUESSES_A_MINUTE):
        guest.get("/?key=oil", headers={"Accept": "text/html"})
    assert guest.post("/api/reset?key=k", json={}).status_code == 429


def test_a_chosen_password_is_not_taken_from_an_address_and_binds_the_host_too(app):
    host = TestClient(password.Password(app, "wick"), "http://127.0.0.1", client=("127.0.0.1", 1))
    assert host.post("/api/reset?key=wick", json={}).status_code == 401


def test_a_phone_scans_the_hosts_code_and_plays(visit, browser):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    flags = ["serve", "--lan", "--model", "none", "--port", str(port)]
    size = {"width": PHONE["width"], "height": PHONE["height"]}
    with (
        process([sys.executable, "-c", ON_A_LAN, *flags], url, stdout=PIPE) as server,
        browser.new_context(viewport=size, extra_http_headers=FROM_AFAR) as context,
    ):
        host = visit(url, **PHONE)
        host.get_by_text("Share", exact=True).click()
        expect_in_view(host.locator(".share"))
        (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(host.screenshot())))
        assert code.text == f"http://{LAN}:{port}/?key={password.link_key()}"
        assert f"On the LAN: {code.text}" in server.stdout.read1().decode()
        host.close()

        phone = context.new_page()
        assert phone.goto(f"{url}/?key=old").status == 401
        expect(phone.get_by_role("alert")).to_contain_text("not the key")
        phone.goto(code.text.replace(LAN, "127.0.0.1"))
        type_in(phone, "e")
        expect_room(phone, "Kitchen")
        assert "key" not in phone.url
        phone.get_by_role("tab", name="Worm").click()
        expect(hud(phone, "headline")).to_have_text("You are the gold worm")

        async def play():
            address = f"{url}/mcp?key={password.link_key()}"
            async with Client(StreamableHttpTransport(address, FROM_AFAR)) as client:
                return [tool.name for tool in await client.list_tools()]

        with ThreadPoolExecutor() as pool:  # Playwright has this thread's event loop.
            assert "play_action" in pool.submit(asyncio.run, play()).result()
