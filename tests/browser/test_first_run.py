"""A stranger's first start: no Ollama, an empty home, and a model on its way."""

import os
import pty
import subprocess

from helpers import LAMPLIGHT, free_port, process
from hub import READY_MADE, hub_with
from pages import expect_game, expect_picked, expect_steps, panel, press
from playwright.sync_api import expect


def test_planner_plays_until_the_model_has_arrived(small_gguf, visit, tmp_path):
    port, (keyboard, terminal) = free_port(), pty.openpty()
    url, log = f"http://127.0.0.1:{port}", tmp_path / "log"
    with hub_with({READY_MADE: small_gguf.read_bytes()}) as hub, log.open("w") as output:
        hub.stops_at, hub.stalls = small_gguf.stat().st_size // 2 + 1, True
        env = hub.env | {"LAMPLIGHT_HOME": str(tmp_path)}
        command = [*LAMPLIGHT, "serve", "--port", str(port)]
        with process(command, url, env, stdin=terminal, stdout=output, stderr=subprocess.STDOUT):
            page = visit(url)
            header = page.locator("#model-status")
            expect(header).to_contain_text("Downloading SmolLM3-3B 50% of 92 MB")
            expect_game(page, "house")
            expect_picked(page, "Agent", "direct")
            press(page, "Step")
            expect(page.locator("#board .log .by")).to_have_text(["planner"])

            guest = visit(url, extra_http_headers={"X-Forwarded-For": "192.0.2.7"})
            expect(guest.locator("#model-status")).to_contain_text("50% of 92 MB")
            expect(guest.get_by_role("button", name="Cancel")).to_have_count(0)
            guest.close()

            press(page, "Cancel")
            press(page, "Download SmolLM3-3B (1.9 GB)")
            expect(header).to_contain_text("50% of 92 MB")
            os.write(keyboard, b"c\n")
            press(page, "Download SmolLM3-3B (1.9 GB)")
            hub.go_on.set()
            expect(header).to_contain_text("the built-in model, is ready")
            expect_picked(page, "Model", "builtin")

            press(page, "Step")
            expect(panel(page, "question")).to_contain_text("goal: Find the Scroll")
            expect_steps(page, 2)
            expect(page.locator("#board pre.reply")).not_to_contain_text("no reply")
    os.close(keyboard), os.close(terminal)
    said = log.read_text()
    assert said.count("The download is cancelled") == 2 and "% of 92 MB" in said
    assert hub.starts.count(0) == 1 and "Traceback" not in said
