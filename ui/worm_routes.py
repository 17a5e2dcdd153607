"""The worm over the network: the page's WebSocket, and the guide's tools by HTTP and MCP."""

import asyncio
import json
import math
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from fastapi import FastAPI, HTTPException, WebSocket, WebSocketDisconnect
from fastmcp import FastMCP
from fastmcp.exceptions import ToolError
from fastmcp.server.dependencies import get_http_request
from fastmcp.tools import Tool, ToolResult
from pydantic import BaseModel

from agent.worm import voice
from agent.worm.helm import Helm
from agent.worm.tools import NAMES, WormTools
from engine.errors import BadInput
from engine.tools import Call, Ruling
from engine.worm.bodies import TICKS
from ui.worm_room import WormRoom, WormRooms

_DECLARED = WormTools(Helm()).box


def _outside_call(rooms: WormRooms, session: str, call: Call) -> Ruling:
    """An outside agent has the guide's rank and the guide's allowed tools."""
    room = rooms.find(session)
    if call.name not in room.guide.file.tools:
        return Ruling(call, False, f"This visitor's guide may not use {call.name}.")
    ruling = room.guide.tools.call(call)
    if call.name != "Status":
        room.chat.append({"who": "Outside agent", "text": ruling.note, "call": str(call)})
    return ruling


def tools_api(rooms: WormRooms) -> FastAPI:
    api = FastAPI(title="Lamplight worm tools", docs_url=None, redoc_url=None)

    def endpoint(name: str) -> Callable[..., dict[str, str]]:
        def call(session: str, arguments: BaseModel) -> dict[str, str]:
            try:
                ruling = _outside_call(rooms, session, Call(name, dict(arguments)))
            except BadInput as error:
                raise HTTPException(404, str(error)) from None
            if not ruling.applied:
                raise HTTPException(409, ruling.note)
            return {"senses": ruling.note}

        call.__annotations__["arguments"] = _DECLARED.arguments(name)
        return call

    for name in NAMES:
        api.post(f"/{name}", operation_id=name, summary=_DECLARED.purpose(name))(endpoint(name))
    return api


def tools_mcp(rooms: WormRooms) -> FastMCP:
    class WormTool(Tool):
        async def run(self, arguments: dict[str, Any]) -> ToolResult:
            session = get_http_request().query_params.get("session", "")
            try:
                ruling = _outside_call(rooms, session, Call(self.name, arguments))
            except BadInput as error:
                raise ToolError(f"{error} Add it to the address as ?session=ID.") from None
            if not ruling.applied:
                raise ToolError(ruling.note)
            return ToolResult(ruling.note)

    schemas = {name: _DECLARED.arguments(name).model_json_schema() for name in NAMES}
    tools = [
        WormTool(name=x, description=_DECLARED.purpose(x), parameters=schemas[x]) for x in NAMES
    ]
    return FastMCP("Lamplight worm", tools=tools)


class WormSocket:
    """The clock runs only while the page is connected, so an abandoned worm costs nothing."""

    def __init__(self, socket: WebSocket, room: WormRoom) -> None:
        self._socket, self._room = socket, room
        self._overlay = False

    async def serve(self) -> None:
        room = self._room
        await self._socket.accept()
        room.viewer = self
        tasks = [asyncio.create_task(self._clock()), asyncio.create_task(self._listen())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            with suppress(WebSocketDisconnect, RuntimeError):
                done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            if room.viewer is self:
                room.viewer, room.left_at, room.helm.running = None, time.monotonic(), False
                room.helm.press(0)

    async def _clock(self) -> None:
        room, due, shown = self._room, time.monotonic(), None
        while room.viewer is self:
            helm = room.helm
            helm.tick()
            state = (
                helm.arena,
                helm.arena.ticks,
                helm.running,
                helm.music,
                helm.autopilot,
                helm.intent,
            )
            if room.chat or (state, self._overlay) != shown:
                shown = state, self._overlay
                chat = [room.chat.popleft() for _ in range(len(room.chat))]
                await self._socket.send_json(room.frame(self._overlay) | {"chat": chat})
            due = max(due + 1 / TICKS, time.monotonic() - 0.1)
            await asyncio.sleep(due - time.monotonic())

    async def _listen(self) -> None:
        hearing: asyncio.Future[None] | None = None
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            if not message.get("bytes"):
                with suppress(ValueError, TypeError, KeyError, AttributeError):
                    self._obey(json.loads(message["text"]))
            elif hearing is None or hearing.done():
                hearing = asyncio.ensure_future(asyncio.to_thread(self._hear, message["bytes"]))

    def _hear(self, audio: bytes) -> None:
        try:
            order = voice.recognise(audio)
        except BadInput as error:
            self._room.chat.append({"who": "Voice", "text": str(error)})
            return
        if order:
            self._room.tell(order, who="Heard")
        else:
            self._room.chat.append({"who": "Voice", "text": "That was no order I know."})

    def _obey(self, message: dict[str, Any]) -> None:
        helm, action = self._room.helm, message["action"]
        if action == "key" and message["turn"] in (-1, 0, 1):
            helm.press(int(message["turn"]))
        elif action == "point" and math.isfinite(message["x"] + message["y"]):
            helm.point(message["x"], message["y"])
        elif action == "overlay":
            self._overlay = bool(message["on"])
        elif action == "music":
            helm.music = bool(message["on"])
        elif action in ("restart", "pause", "resume"):
            helm.override()
            helm.running = action == "resume"
            if action == "restart":
                helm.restart()
