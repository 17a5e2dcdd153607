"""The Worm tab's WebSocket: keys, pointer and speech in, frames out."""

import asyncio
import json
import math
import time
from contextlib import suppress
from typing import Any

from fastapi import WebSocket, WebSocketDisconnect
from pydantic_core import to_json

from agent.worm import voice
from engine.errors import BadInput
from engine.worm.bodies import TICKS
from ui.server.access import address
from ui.server.rates import Rate
from ui.sessions.live_worm import LiveWorm
from ui.sessions.registry import Registry

MESSAGES_A_SECOND = 1000
REFUSED, REPLACED = 4000, 4001
"""Codes of closing. The page tries again after the first, and waits for a tap after the second."""
_MALFORMED = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)


def _sendable(line: dict[str, str]) -> dict[str, str]:
    """Half of a surrogate pair can arrive in JSON, from a visitor, a guide or an outside agent."""
    return {key: text.encode(errors="replace").decode() for key, text in line.items()}


class WormSocket:
    """The clock runs only while the page is connected, so an abandoned worm costs nothing."""

    _worm: LiveWorm

    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._overlay = False

    async def serve(self, registry: Registry, session: str) -> None:
        await self._socket.accept()
        try:
            self._worm = worm = await asyncio.to_thread(registry.show_worm, session, self)
        except BadInput as error:
            await self._socket.close(REFUSED, str(error))
            return
        worm.visitor = address(self._socket.scope)
        tasks = [asyncio.create_task(self._clock()), asyncio.create_task(self._listen())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            with suppress(WebSocketDisconnect, RuntimeError):
                done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            if worm.viewer is self:
                worm.leave()

    async def _clock(self) -> None:
        worm, due, shown = self._worm, time.monotonic(), None
        while worm.viewer is self:
            worm.guide.tick()
            worm.announce()
            state = (
                worm.state(),
                worm.helm.running,
                worm.activity(),
                worm.countdowns(),
                self._overlay,
            )
            if worm.chat or state != shown:
                shown = state
                chat = [_sendable(worm.chat.popleft()) for _ in range(len(worm.chat))]
                frame = worm.frame(self._overlay) | {"chat": chat}
                await self._socket.send_text(to_json(frame).decode())
            due = max(due + 1 / TICKS, time.monotonic() - 0.1)
            await asyncio.sleep(due - time.monotonic())
        await self._socket.close(REPLACED, "This worm is open in another window. Tap to play here.")

    async def _listen(self) -> None:
        hearing: asyncio.Future[None] | None = None
        rate = Rate(MESSAGES_A_SECOND, 1)
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            if rate.spend():
                await self._socket.close(REFUSED, f"The limit is {rate.most:,} messages a second.")
                return
            if not message.get("bytes"):
                with self._worm.helm.lock, suppress(*_MALFORMED):
                    self._obey(json.loads(message["text"][:1000]))
            elif hearing is None or hearing.done():
                hearing = asyncio.ensure_future(asyncio.to_thread(self._hear, message["bytes"]))

    def _hear(self, audio: bytes) -> None:
        try:
            order = voice.recognise(audio, asked=bool(self._worm.guide.offering))
        except BadInput as error:
            self._worm.chat.append({"who": "Voice", "text": str(error)})
            return
        if order:
            self._worm.tell(order, spoken=True)
        else:
            self._worm.chat.append(
                {"who": "Voice", "text": "That was no order I know. Try “turn left”, or type it."}
            )

    def _obey(self, message: dict[str, Any]) -> None:
        helm, action = self._worm.helm, message["action"]
        if action == "key" and message["turn"] in (-1, 0, 1):
            helm.press(int(message["turn"]))
        elif action == "point" and math.isfinite(message["x"] + message["y"]):
            helm.point(message["x"], message["y"])
        elif action == "overlay":
            self._overlay = bool(message["on"])
        elif action == "music":
            helm.music = bool(message["on"])
        elif action == "autopilot":
            helm.autopilot = bool(message["on"])
            helm.override()
        elif action == "restart":
            helm.override()
            helm.restart()
        elif action in ("pause", "resume"):
            helm.override()
            helm.running = action == "resume"
