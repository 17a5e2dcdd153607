"""The guide's tools for outside agents, by HTTP and MCP."""

import asyncio
from collections.abc import Callable
from typing import Any

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastmcp import FastMCP
from fastmcp.exceptions import ToolError
from fastmcp.server.dependencies import get_http_request
from fastmcp.tools import Tool, ToolResult
from pydantic import BaseModel

from agent.worm.guide import GuideLine
from agent.worm.helm import Helm
from agent.worm.tools import NAMES, WormTools
from engine.errors import BadInput
from engine.tools import Call, Ruling
from ui.server.access import refusal
from ui.server.api import explain_faults
from ui.sessions.live_worm import LiveWorm
from ui.sessions.registry import Registry

_TOOLS = WormTools(Helm())
_DECLARED = _TOOLS.box


def _outside_call(registry: Registry, session: str, call: Call) -> Ruling:
    """An outside agent has the guide's rank and the guide's allowed tools."""
    worm = registry.find(LiveWorm, session)
    with worm.helm.lock:
        ruling = worm.guide.tools.call(call)
        if call.name != "Status":
            text = f"I called {call.name}." if ruling.applied else ruling.note
            worm.show(GuideLine(text, "", (ruling,), worm.guide.tools.Status()), "Outside agent")
            if ruling.applied:
                worm.guide.abandon("An outside agent gave a new order")
    worm.announce()
    return ruling


def _malformed(request: Request, error: RequestValidationError) -> Response:
    """Say what the request should have held, in the words that the guide would use."""
    places = [fault["loc"] for fault in error.errors()]
    if ("query", "session") in places:
        return refusal("Add the session id of the Worm tab to the address, as ?session=ID.", 422)
    arguments = [place[-1] for place in places if len(place) > 1 and isinstance(place[-1], str)]
    advice = _TOOLS.advice(request.scope["route"].operation_id, arguments)
    return refusal(advice or "The body is a JSON object of arguments, or {} for none.", 422)


def tools_api(registry: Registry) -> FastAPI:
    api = FastAPI(title="Lamplight worm tools", docs_url=None, redoc_url=None)
    explain_faults(api)
    api.exception_handler(RequestValidationError)(_malformed)

    def endpoint(name: str) -> Callable[..., dict[str, str]]:
        def call(session: str, arguments: BaseModel) -> dict[str, str]:
            ruling = _outside_call(registry, session, Call(name, dict(arguments)))
            if not ruling.applied:
                raise HTTPException(409, ruling.note)
            return {"senses": ruling.note}

        call.__annotations__["arguments"] = _DECLARED.arguments(name)
        return call

    for name in NAMES:
        api.post(f"/{name}", operation_id=name, summary=_DECLARED.purpose(name))(endpoint(name))
    return api


def tools_mcp(registry: Registry) -> FastMCP:
    class WormTool(Tool):
        async def run(self, arguments: dict[str, Any]) -> ToolResult:
            session = get_http_request().query_params.get("session", "")
            try:
                call = Call(self.name, arguments)
                ruling = await asyncio.to_thread(_outside_call, registry, session, call)
            except BadInput as error:
                raise ToolError(f"{error} Add it to the address as ?session=ID.") from None
            if not ruling.applied:
                raise ToolError(ruling.note)
            return ToolResult(ruling.note)

    schemas = {name: _DECLARED.arguments(name).model_json_schema() for name in NAMES}
    tools = [
        WormTool(name=name, description=_DECLARED.purpose(name), parameters=schemas[name])
        for name in NAMES
    ]
    return FastMCP("Lamplight worm", tools=tools)
