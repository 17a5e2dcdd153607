"""What the model's picker and Settings let out."""

import json

from helpers import fake_server, served
from model_server import model_server
from pages import panel, press
from playwright.sync_api import expect

CLOUD = {"model": "big:cloud", "remote_host": "elsewhere"}
ALL_THAT_IS_KEPT = """() => JSON.stringify([
  localStorage, sessionStorage, [...document.querySelectorAll("input")].map((input) => input.value),
])"""


def apply(page, **fields):
    if not page.locator(".settings").is_visible():
        page.get_by_text("Settings", exact=True).click()
    for name, value in fields.items():
        page.locator(f'.settings [name="{name}"]').fill(value)
    press(page, "Apply")


def test_a_visitor_gets_no_cloud_model_and_no_browser_keeps_a_key(visit):
    keys = []

    def respond(handler, _):
        keys.append(handler.headers["Authorization"])
        return 200, {"data": [{"id": "mine"}]}

    with (
        model_server("small", CLOUD) as server,
        fake_server(respond) as typed,
        served("--model", "small", env={"OLLAMA_HOST": server.url}) as url,
    ):
        guest = visit(url, extra_http_headers={"X-Forwarded-For": "192.0.2.7"})
        expect(guest.locator("#model-status")).to_contain_text("small is ready")
        apply(guest, model="big:cloud")
        expect(guest.locator("#model-status")).to_contain_text("Only the host can choose big:cloud")
        guest.keyboard.press("Escape")
        guest.get_by_role("combobox", name="Model", exact=True).click()
        expect(guest.locator("#model").get_by_role("option")).to_have_count(2)
        guest.close()

        left = json.dumps([["endpoint", typed], ["model", "mine"], ["key", "old-secret"]])
        storage = [{"name": "lamplight-settings", "value": left}]
        state = {"origins": [{"origin": url, "localStorage": storage}]}
        host = visit(url, storage_state=state)
        expect(host.locator("#model-status")).to_contain_text("mine is ready")
        assert set(keys) == {"Bearer old-secret"}
        assert "secret" not in host.evaluate(ALL_THAT_IS_KEPT)
        apply(host, endpoint=f"{typed}/other", key="new-secret")
        expect(panel(host, "note")).to_contain_text("/other, with its key")
        assert "secret" not in host.evaluate(ALL_THAT_IS_KEPT) + str(host.context.cookies())
        apply(host, endpoint=f"{typed}/third")
        expect(panel(host, "note")).to_contain_text("/third, with no key")
        apply(host, endpoint=f"{typed}/other")  # With no key, as a reloaded page sends it.
        expect(panel(host, "note")).to_contain_text("/other, with its key")

        apply(host, endpoint="")
        expect(host.locator("#model-status")).to_contain_text("small is ready")
        host.keyboard.press("Escape")
        host.get_by_role("tab", name="Benchmark").click()
        host.get_by_role("combobox", name="Models to compare").click()
        expect(host.get_by_role("option", name="big:cloud")).to_be_visible()
        assert "big:cloud" not in {chat.model for chat in server.chats}
