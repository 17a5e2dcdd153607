import pytest
from fastapi import FastAPI

from agent.models.settings import ModelSettings
from ui.server.api import add_routes
from ui.sessions.registry import Registry
from ui.worm import websocket as worm_socket


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def registry(clock, tmp_path, monkeypatch):
    monkeypatch.setenv("LAMPLIGHT_HOME", str(tmp_path))
    opened = Registry(ModelSettings("none"), clock)
    yield opened
    opened.close()


@pytest.fixture
def app(registry):
    app = FastAPI()
    add_routes(app, registry)

    @app.websocket("/ws")
    async def worm(socket: worm_socket.WebSocket, session: str):
        await worm_socket.WormSocket(socket).serve(registry, session)

    return app
