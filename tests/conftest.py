import gc
import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path

import pytest
from helpers import DATA, ROOT, SMALL_MODEL, free_port, new_player, process, served
from hypothesis import settings
from playwright.sync_api import expect, sync_playwright

from agent.models import asker
from engine import open_game
from engine.processes import collect_less_often
from engine.story.process import Interpreter

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")
ONLINE = {"HF_HUB_OFFLINE": "0"}
expect.set_options(timeout=20_000)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What the test files import lives to the end, so the garbage collector needn't search it."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        collect_less_often()
        gc.enable()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"ollama", "small_gguf", "playwright"} & set(item.fixturenames):
            item.add_marker(pytest.mark.live)


@pytest.fixture(scope="session", autouse=True)
def own_machine(tmp_path_factory):
    """No test touches the user's folders, or reaches a server that it didn't ask for."""
    with socket.socket() as silent, pytest.MonkeyPatch.context() as patch:
        silent.bind(("127.0.0.1", 0))
        patch.setenv("OLLAMA_HOST", f"127.0.0.1:{silent.getsockname()[1]}")
        patch.setenv("LAMPLIGHT_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("LAMPLIGHT_GAMES", str(tmp_path_factory.mktemp("games")))
        patch.setenv("PYTHONPATH", str(ROOT))
        patch.setenv("HF_HUB_OFFLINE", "1")
        patch.delenv("LAMPLIGHT_API_KEY", raising=False)
        patch.delenv("LAMPLIGHT_MODELS", raising=False)
        yield


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    """A model that fails is tried as often as ever, with no wait in between."""
    monkeypatch.setattr(asker, "PAUSES", (0,) * len(asker.PAUSES))


@pytest.fixture(scope="session")
def ollama(request):
    """The environment for a real Ollama server that has the small model."""
    host = f"127.0.0.1:{free_port()}"
    env = {"OLLAMA_HOST": host, "OLLAMA_MODELS": str(request.config.cache.mkdir("models"))}
    with process(["ollama", "serve"], f"http://{host}", env, stderr=subprocess.DEVNULL):
        script = [sys.executable, ROOT / "scripts" / "import_model.py", SMALL_MODEL]
        subprocess.run(script, env=os.environ | env | ONLINE, check=True)
        yield env


@pytest.fixture(scope="session")
def small_gguf(tmp_path_factory):
    """The small model as a file, converted from the real hub as the built-in one can be."""
    file = tmp_path_factory.mktemp("gguf") / "small.gguf"
    code = (
        "import pathlib, sys; from agent.models.builtin.fetching import Source, fetch;"
        "fetch(Source(sys.argv[1]), pathlib.Path(sys.argv[2]), lambda *_: None)"
    )
    command = [sys.executable, "-c", code, "HuggingFaceTB/SmolLM2-135M-Instruct", file]
    subprocess.run(command, env=os.environ | ONLINE, check=True)
    return file


@pytest.fixture(scope="session")
def site(ollama):
    with served("--model", SMALL_MODEL, env=ollama) as url:
        yield url


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="module")
def browser(playwright):
    """Chromium without its windows and toolbars, which it would draw anew for each visitor."""
    program, flags = shutil.which("chromium-headless-shell"), ["--disable-background-networking"]
    with playwright.chromium.launch(executable_path=program, args=flags) as opened:
        yield opened


@pytest.fixture
def visit(browser):
    """Opens the page as a new visitor. A script error or an outside request fails the test."""
    faults = []
    with ExitStack() as stack:

        def open_page(url, tab=None, width=1366, height=768, **options):
            viewport = {"width": width, "height": height}
            page = stack.enter_context(browser.new_context(viewport=viewport, **options)).new_page()
            page.on("pageerror", lambda error: faults.append(error))
            inside = (url, url.replace("http", "ws", 1), "data:", "blob:")
            page.on("request", lambda r: r.url.startswith(inside) or faults.append(r.url))
            page.on("websocket", lambda s: s.url.startswith(inside) or faults.append(s.url))
            page.goto(url)
            page.wait_for_selector("#session-id", state="attached")
            if tab:
                page.get_by_role("tab", name=tab).click()
            return page

        yield open_page
    assert faults == []


@pytest.fixture(scope="session")
def compiled(tmp_path_factory):
    """Compiles one of tests/data/stories, with any flags for Inform."""

    @cache
    def build(name, *flags):
        path = tmp_path_factory.mktemp("story") / f"{name}.z5"
        source = DATA / "stories" / f"{name}.inf"
        subprocess.run(["inform6", "-v5", *flags, source, path], check=True, capture_output=True)
        return path

    return build


@pytest.fixture
def play_story(compiled):
    with ExitStack() as stack:
        yield lambda name, *flags, **options: new_player(
            stack.enter_context(closing(open_game(compiled(name, *flags)))), **options
        )


@pytest.fixture(scope="session")
def story(own_machine):
    """Our own Inform 6 story, compiled into the games folder."""
    path = Path(os.environ["LAMPLIGHT_GAMES"], "boathouse.z5")
    subprocess.run(
        ["inform6", "-v5", DATA / "boathouse.inf", path], check=True, capture_output=True
    )
    return path


@pytest.fixture
def dying(monkeypatch):
    """Has a story's interpreter get the next of some signals whenever it is sent this command."""
    step = Interpreter.step

    def arrange(fatal, signals):
        def step_and_die(interpreter, command):
            if command == fatal and signals:
                interpreter.child.send_signal(signals.pop())
            return step(interpreter, command)

        monkeypatch.setattr(Interpreter, "step", step_and_die)
        return signals

    return arrange
