"""Who gets in. Every address here is loopback, or is only printed and never called."""

import asyncio
import io
import json
import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest
import zxingcpp
from fastmcp import Client
from helpers import LAMPLIGHT, cli, fake_server, free_port, process
from pages import expect_in_view, expect_room, press, type_in
from PIL import Image
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from ui.server.sharing import certificate

PASSWORD, LAN = "wick & öl", "192.0.2.7"
BEARER = {"Authorization": f"Bearer {PASSWORD}".encode()}
ON_A_LAN = f"""import ui.cli, ui.server.sharing
ui.server.sharing.lan_addresses = lambda version: ['{LAN}']
ui.cli.main()"""


@pytest.fixture(scope="module")
def shared(own_machine):
    """The address, a trust in the certificate made beforehand, and what the server printed."""
    trust, port = ssl.create_default_context(cafile=certificate([LAN])), free_port()
    flags = ["serve", "--lan", "--https", "--port", str(port), "--password", PASSWORD]
    url, command = f"https://127.0.0.1:{port}", [sys.executable, "-c", ON_A_LAN, *flags]
    with process(command, url, stdout=subprocess.PIPE) as server:
        yield url, trust, server.stdout.read1().decode()


def scan(image):
    return [code.text for code in zxingcpp.read_barcodes(image)]


def test_lan_prints_its_link_and_a_code_that_scans(shared):
    url, _, printed = shared
    link = url.replace("127.0.0.1", LAN)
    assert f"On the LAN: {link}" in printed
    lines = [line for line in printed.splitlines() if "█" in line or "▀" in line]
    rows = [[255 * (x in lit) for x in line] for line in lines for lit in ("█▀", "█▄")]
    image = Image.frombytes("L", (len(rows[0]), len(rows)), bytes(x for row in rows for x in row))
    assert scan(image.resize((image.width * 6, image.height * 6), Image.NEAREST)) == [link]


def test_the_password_covers_every_route(shared):
    url, trust, _ = shared
    with httpx.Client(base_url=url, verify=trust, trust_env=False) as http:
        for route in ("/", "/config", "/api/state", "/api/worm/openapi.json", "/theme.css"):
            assert http.get(route).status_code == 401
        for route in ("/api/reset", "/mcp", "/mcp/worm", "/gradio_api/queue/join"):
            assert "has a password" in http.post(route, json={}).json()["error"]
        assert http.post("/api/reset", json={}, auth=("", "wick")).status_code == 401
        assert http.post("/api/reset", json={}, auth=("", PASSWORD)).status_code == 200
        assert http.post("/api/reset", json={}, headers=BEARER).status_code == 200
    address = f"{url.replace('https', 'wss')}/ws/worm?session=0"
    with pytest.raises(InvalidStatus, match="401"), connect(address, ssl=trust, proxy=None):
        pass


def test_an_mcp_client_plays_with_the_password(shared):
    url, trust, _ = shared

    async def play():
        async with Client(f"{url}/mcp", auth=PASSWORD, verify=trust) as client:
            return (await client.call_tool("play_action", {"action": "east"})).content[0].text

    with ThreadPoolExecutor() as pool:  # Playwright may have this thread's event loop.
        assert "Kitchen" in pool.submit(asyncio.run, play()).result()


def test_a_phone_types_the_password_once_and_can_pass_the_link_on(shared, browser):
    url, size = shared[0], {"width": 390, "height": 844}
    with browser.new_context(ignore_https_errors=True, viewport=size) as context:
        page = context.new_page()
        page.goto(url)
        type_in(page, "wrong", label="Type the password that your host gave you.")
        expect(page.get_by_role("alert")).to_contain_text("not the password")
        type_in(page, PASSWORD, label="Type the password that your host gave you.")
        type_in(page, "e")
        expect_room(page, "Kitchen")
        page.get_by_text("Share", exact=True).click()
        expect_in_view(page.locator(".share"))
        assert scan(Image.open(io.BytesIO(page.screenshot()))) == [url.replace("127.0.0.1", LAN)]
        page.get_by_text("Settings", exact=True).click()
        expect_in_view(page.locator(".settings"))
        page.keyboard.press("Escape")
        assert page.locator("#model-status").bounding_box()["width"] > 170
        page.get_by_role("tab", name="Worm").click()
        expect(page.locator('[data-hud="headline"]')).to_have_text("You are the gold worm")
        press(page, "Play")
        expect(page.locator('[data-hud="steerer"]')).to_have_text("autopilot")


@pytest.mark.parametrize(
    ("host", "status"), [(LAN, 200), ("lab.local", 200), ("other.example", 403), ("[", 403)]
)
def test_on_a_lan_it_answers_only_to_names_that_no_stranger_can_have(shared, host, status):
    url, trust, _ = shared
    headers = BEARER | {"Host": host}
    assert httpx.get(url, headers=headers, verify=trust, trust_env=False).status_code == status


def test_an_empty_password_is_refused():
    done = cli("serve", "--password", "")
    assert done.returncode == 2 and "can't be empty" in done.stderr


def test_by_default_it_listens_on_loopback_alone_and_calls_nobody():
    port = free_port()
    command = [*LAMPLIGHT, "serve", "--port", str(port)]
    with process(command, f"http://127.0.0.1:{port}", {"GRADIO_SHARE": "True"}) as server:
        sockets = psutil.Process(server.pid).net_connections()
        assert {tuple(x.laddr) for x in sockets} == {("127.0.0.1", port)}
        assert psutil.Process(server.pid).children() == []


def test_another_website_in_the_same_browser_cannot_drive_the_app(site, visit):
    page = visit(site, "Worm")
    session, worm = (page.locator(f"#{x}").text_content() for x in ("session-id", "worm-session"))
    attempts = """async ([site, session, worm]) => {
      const body = JSON.stringify({ session, command: "east" });
      await fetch(`${site}/api/action`, { method: "POST", mode: "no-cors", body }).catch(() => {});
      const world = "{start: A, goal: {at: B}, rooms: {A: {exits: {n: B}}, B: {}}}";
      const upload = `${site}/api/upload?name=w.yaml&session=${session}`;
      await fetch(upload, { method: "POST", mode: "no-cors", body: world }).catch(() => {});
      const socket = new WebSocket(`${site.replace("http", "ws")}/ws/worm?session=${worm}`);
      return new Promise((end) => (socket.onopen = socket.onerror = ({ type }) => end(type)));
    }"""

    def room():
        state = httpx.get(f"{site}/api/state", params={"session": session}, trust_env=False)
        return state.json()["state"]["room"]

    with fake_server(lambda *_: (200, "<html></html>")) as elsewhere:
        other = page.context.new_page()
        other.goto(elsewhere)
        assert other.evaluate(attempts, [site, session, worm]) == "error" and room() == "Hall"
    assert page.evaluate(attempts, [site, session, worm]) == "open" and room() == "A"
    policy = httpx.get(site, trust_env=False).headers["content-security-policy"]
    assert policy == "frame-ancestors 'self'"


def test_gradio_takes_no_path_and_fetches_no_address_for_a_visitor(site, tmp_path):
    private, asked = tmp_path / "world.yaml", []
    private.write_text("start: Private")
    with (
        httpx.Client(base_url=site, trust_env=False) as http,
        fake_server(lambda *_: asked.append(1) or (200, "x")) as elsewhere,
    ):
        handlers = http.get("/config").json()["dependencies"]
        upload = next(x["id"] for x in handlers if x["api_name"] == "_upload")
        for path in (str(private), elsewhere):
            file = {"path": path, "meta": {"_type": "gradio.FileData"}}
            event = json.dumps({"fn_index": upload, "session_hash": "x", "data": [file]})
            answer = http.post("/gradio_api/queue/join", content=event)
            assert "must be uploaded" in answer.json()["error"]
            assert http.post("/gradio_api/run/_upload", content=event).status_code == 404
            assert "doesn't use" in http.get(f"/gradio_api/file={path}").json()["error"]
    assert asked == []
