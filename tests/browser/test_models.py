"""The model, as the page tells of it."""

from helpers import served
from model_server import FAULT, THOUGHT, model_server
from pages import choose_agent, expect_room, expect_steps, panel, pick, press
from playwright.sync_api import expect

CLOUD = {"model": "big:cloud", "remote_host": "https://example.com"}


def test_thinking_failing_and_pulling(visit):
    with (
        model_server("slowthinker", "streamerror", "vectors", CLOUD) as server,
        served("--think", env={"OLLAMA_HOST": server.url}) as url,
    ):
        page = visit(url)
        header = page.locator("#model-status")
        expect(header).to_contain_text("slowthinker is ready")
        page.get_by_role("combobox", name="Model", exact=True).click()
        labels = ["big:cloud (cloud: leaves this machine)", "slowthinker", "streamerror", "none"]
        expect(page.locator("#model").get_by_role("option")).to_contain_text(labels)
        expect(page.locator("#model").get_by_role("option")).to_have_count(len(labels))
        page.keyboard.press("Escape")

        choose_agent(page, "chat")
        press(page, "Step")
        expect(panel(page, "thought")).to_have_text(THOUGHT)
        expect_steps(page, 0)
        server.go_on.set()
        expect_room(page, "Kitchen")
        expect(page.locator("#board pre.thinking")).to_have_text(THOUGHT)
        expect(page.locator("#board pre.prompt b")).to_have_text(["system", "user"])

        pick(page, "Model", "streamerror")
        expect(header).to_contain_text("streamerror")
        press(page, "Step")
        expect(header).to_contain_text(f"streamerror is failing: Ollama refused: {FAULT}")
        press(page, "Step")
        expect(page.locator("#board .log .by")).to_have_text(["planner", "fallback", "model"])
        outage = page.locator("#board .notice .outage")
        expect(outage).to_be_visible()

        page.get_by_role("tab", name="Benchmark").click()
        pick(page, "Agents", "direct")
        page.keyboard.press("Escape")
        page.get_by_role("spinbutton", name="Step limit").fill("5")
        press(page, "Run")
        expect(page.locator("#benchmark .notice")).to_contain_text(FAULT, timeout=90_000)
        expect(page.locator("#benchmark .ranks").first).to_contain_text("planner")
        server.mended = True
        expect(header).to_contain_text("The model is back")
        page.get_by_role("tab", name="Explorer").click()
        expect(panel(page, "goal")).to_be_visible()
        expect(outage).to_be_hidden()
        for model, decider in (("slowthinker", "model"), ("none", "planner")):
            pick(page, "Model", model)
            expect(header).to_contain_text("No model is chosen" if model == "none" else model)
            press(page, "Step")
            expect(page.locator("#board .log .by").first).to_have_text(decider)
        expect(page.locator("#board .side > .notice")).to_be_empty()

        guest = visit(url, extra_http_headers={"X-Forwarded-For": "192.0.2.7"})
        expect(guest.locator("#model-status")).to_contain_text("is ready")
        expect(guest.get_by_role("button", name="Pull")).to_have_count(0)
        server.go_on.clear()
        press(page, "Pull llama3.2:3b")
        expect(header).to_contain_text("25.0% of 2.0 GB")
        server.go_on.set()
        expect(guest.locator("#model-status")).to_contain_text("llama3.2:3b is ready")
        expect(panel(page, "pull")).to_have_count(0)
