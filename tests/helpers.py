import json
import os
import secrets
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx

from agent.models.asker import Asker
from agent.models.base import Completion
from agent.models.settings import ModelSettings
from agent.policies import make_policy
from agent.runs.player import Player
from engine.adventure.loading.loader import load
from engine.adventure.play.game import Adventure
from engine.catalog import open_game
from engine.game import Decision
from engine.session import Session

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
SMALL_MODEL = "smollm2-135m"


def cases(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


def house_data():
    return json.loads((ROOT / "worlds" / "house.json").read_text())


def adventure(world):
    text = world if isinstance(world, str) else json.dumps(world)
    return Adventure(load(text.encode(), "test.yaml"), "test")


def new_player(game="house", seed=0, **options):
    return Player(Session(open_game(game) if isinstance(game, str) else game, seed), **options)


def live_game(game, model=None):
    """A session of the page, and the registry that it is in."""
    from ui.sessions.registry import Registry  # It loads slowly, and few tests need it.

    registry = Registry(model or ModelSettings("none"))
    return registry.open(
        lambda: Session(open_game(game) if isinstance(game, str) else game)
    ), registry


def by_hand(player, *commands):
    return [player.session.play(Decision(c, decided_by="person")).observation for c in commands][-1]


def play_out(player, agent="planner", model=None, steps=40, seed=0):
    asker = Asker(model) if model else None
    policy = make_policy(agent, seed, asker, player.inquiry)
    while player.session.steps < steps and not player.session.over:
        player.step(policy, asker)
    return player.session.turns[-1].observation.outcome


class Scripted:
    """A model whose reply is a function of the request."""

    name = "scripted"

    def __init__(self, reply):
        self.reply = reply if callable(reply) else lambda _: reply
        self.requests = []

    def complete(self, request):
        self.requests.append(request)
        text = self.reply(request)
        if request.on_text:
            for end in range(1, len(text) + 1):
                request.on_text(text[:end])
        return Completion(text, len(request.text) // 4, 3)


def free_port():
    """A port below those that the system hands out, so nothing takes it while an app starts."""
    while True:
        port = 12000 + secrets.randbelow(20000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def eventually(check, seconds=60):
    end = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.05)
    return value


def answers(url):
    try:
        return httpx.get(url, trust_env=False, verify=False).status_code < 500
    except httpx.TransportError:
        return False


@contextmanager
def process(command, url=None, env=None, **options):
    child = subprocess.Popen(command, env=os.environ | (env or {}), **options)
    try:
        if url:
            eventually(lambda: child.poll() is not None or answers(url))
            assert child.poll() is None
        yield child
    finally:
        child.terminate()
        child.wait(30)


LAMPLIGHT = [sys.executable, "-m", "ui.cli"]


def cli(*arguments, stdin="", env=None):
    return subprocess.run(
        [*LAMPLIGHT, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        text=True,
        env=os.environ | (env or {}),
        timeout=240,
    )


@contextmanager
def served(*flags, port=None, env=None):
    port = port or free_port()
    url = f"http://127.0.0.1:{port}"
    with process([*LAMPLIGHT, "serve", "--port", str(port), *flags], f"{url}/game", env):
        yield url


@contextmanager
def fake_server(respond, port=0):
    """An HTTP server for faults. `respond(handler, body)` gives a status and a body."""

    class Handler(BaseHTTPRequestHandler):
        content_type = None

        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            status, reply = respond(self, json.loads(body or "{}"))
            if isinstance(reply, dict):
                reply = json.dumps(reply)
            try:
                self.send_response(status)
                if self.content_type:
                    self.send_header("content-type", self.content_type)
                self.end_headers()
                for part in [reply] if isinstance(reply, str | bytes) else reply:
                    self.wfile.write(part if isinstance(part, bytes) else part.encode())
            except OSError:
                pass

        do_POST = do_GET

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}"
    finally:
        server.shutdown()
        server.server_close()


def fake_ollama(generate, port=0):
    """`generate(body)` gives the reply to a chat. `body["prompt"]` is the text of its messages."""

    def respond(handler, body):
        if handler.path == "/api/tags":
            return 200, {"models": [{"model": "fake:latest"}]}
        if handler.path != "/api/chat":
            return 200, {"response": "", "done": True, "model_info": {}}
        body["prompt"] = "\n\n".join(message["content"] for message in body["messages"])
        return 200, {"message": {"role": "assistant", "content": generate(body)}, "done": True}

    return fake_server(respond, port)


def refused(answer, status, words):
    return answer.status_code == status and words in answer.json()["error"]


def case(name):
    """One of the worlds in which authors first tried the format."""
    return open_game(next((DATA / "worlds").glob(f"{name}.*")))


def typed(game, *lines):
    return [game.step(line) for line in lines][-1]
