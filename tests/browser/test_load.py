"""A hard world holds up nobody, and a full disk is no secret."""

import json
import subprocess

import psutil
from helpers import LAMPLIGHT, free_port, process
from pages import expect_room, expect_steps, panel, press, type_in, upload
from playwright.sync_api import expect

DIALS = [f"dial{n}" for n in range(12)]
SAFE = {"on": "open safe", "when": {"exactly": dict.fromkeys(DIALS, 7)}, "then": {"set": "open"}}
HARD = {
    "start": "Vault",
    "goal": {"done": "open"},
    "counters": dict.fromkeys(DIALS, 0),
    "rooms": {"Vault": {"items": [*DIALS, "safe"]}},
    "rules": [*({"on": f"turn {x}", "then": {"add": {x: 2}}} for x in DIALS), SAFE],
}


def test_a_check_can_be_stopped_a_game_opens_before_its_par_and_a_full_disk_is_told(
    visit, tmp_path
):
    url = f"http://127.0.0.1:{(port := free_port())}"
    command, env = [*LAMPLIGHT, "serve", "--port", str(port)], {"LAMPLIGHT_HOME": str(tmp_path)}
    with process(command, url, env, stderr=subprocess.PIPE, text=True) as server:
        page = visit(url)
        expect(panel(page, "goal")).to_contain_text("Par 16")
        page.get_by_role("tab", name="Worlds").click()
        expect(panel(page, "report")).to_contain_text("Winnable")
        upload(page, json.dumps(HARD).encode())
        press(page, "Stop checking")
        expect(panel(page, "job")).to_have_text("The check was stopped.")
        expect(page.locator("#editor")).to_contain_text("dial0")
        press(page, "Play")
        expect_room(page, "Vault")
        expect(panel(page, "goal")).not_to_contain_text("Par")

        host = psutil.Process(server.pid)
        usual = host.rlimit(psutil.RLIMIT_FSIZE)
        host.rlimit(psutil.RLIMIT_FSIZE, (100, usual[1]))
        type_in(page, "take dial3")
        expect(panel(page, "saving")).to_contain_text("store of games")
        expect(panel(page, "notice")).to_contain_text("store of games")
        expect_steps(page, 0)
        host.rlimit(psutil.RLIMIT_FSIZE, usual)
        type_in(page, "take dial4")
        expect_steps(page, 1)
        expect(panel(page, "saving")).to_have_count(0)
        workers = host.children()
    assert "store of games" in server.communicate()[1]
    assert workers and not psutil.wait_procs(workers, 30)[1]
