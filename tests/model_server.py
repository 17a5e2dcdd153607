"""A stand-in for both kinds of model server. A model's name picks how it behaves."""

import io
import json
import re
import threading
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field

import pytest
from helpers import fake_server

from agent.models.asker import Options
from agent.models.providers import PROVIDERS
from agent.models.settings import ModelSettings, endpoint
from ui.cli import main

THOUGHT = "The way east is new."
THOUGHT_TOKENS = 300
FAULT = "out of memory <b>"
both_apis = pytest.mark.parametrize("provider", PROVIDERS)


def filled(schema):
    """The first value that a schema allows."""
    if "enum" in schema or "const" in schema:
        return schema.get("enum", [schema.get("const")])[0]
    if "anyOf" in schema:
        return filled(schema["anyOf"][0])
    if schema.get("type") == "object":
        return {key: filled(inner) for key, inner in schema.get("properties", {}).items()}
    return [] if schema.get("type") == "array" else "Foul night."


@dataclass
class Chat:
    """One call, the same for either API."""

    model: str
    messages: list
    tokens: int
    think: bool
    schema: dict | None
    stop: list
    temperature: float


@dataclass
class Server:
    models: list
    """Names, or whole entries of Ollama's list."""
    reply: object = None
    """Gives the answer to a Chat, in place of the usual one."""
    url: str = ""
    chats: list = field(default_factory=list)
    mended: bool = False
    """The models that fail stop doing so."""
    go_on: threading.Event = field(default_factory=threading.Event)
    """`hang`, `slowthinker` and a download wait for it."""

    def respond(self, handler, body):
        entries = [{"model": x, "digest": f"d-{x}"} if type(x) is str else x for x in self.models]
        match handler.path:
            case "/api/tags":
                return 200, {"models": entries}
            case "/v1/models":
                return 200, {"data": [{"id": x["model"]} for x in entries]}
            case "/api/show":
                able = "embedding" if re.search("vectors|embed", body["model"]) else "completion"
                return 200, {"capabilities": [able], "model_info": {}}
            case "/api/pull":
                return 200, self._pull(body["model"])
            case "/api/generate":
                return 200, {"done": True}
        ollama = handler.path == "/api/chat"
        chat = _from_ollama(body) if ollama else _from_openai(body)
        self.chats.append(chat)
        kind = "good" if self.mended else chat.model
        if kind == "error500":
            return 500, {"error": FAULT if ollama else {"message": FAULT}}
        handler.content_type = "application/x-ndjson" if ollama else "text/event-stream"
        return 200, (map(_to_ollama if ollama else _to_openai, self._parts(kind, chat)))

    def _parts(self, kind, chat):
        answer = json.dumps(filled(chat.schema)) if chat.schema else "go east"
        answer = self.reply(chat) if self.reply else answer
        if kind == "hang":
            self.go_on.wait(60)
        if kind == "streamerror":
            yield {"error": FAULT}
            return
        if kind in ("thinker", "inline") or (chat.think and kind in ("switch", "slowthinker")):
            yield {"content": f"<think>{THOUGHT}"} if kind == "inline" else {"thinking": THOUGHT}
            if chat.tokens < THOUGHT_TOKENS or "\n" in chat.stop:
                yield {"end": "stop" if chat.stop else "length"}
                return
            if kind == "slowthinker":
                self.go_on.wait(60)
            answer = f"</think>\n{answer}" if kind == "inline" else answer
        if kind != "empty":
            yield {"thinking" if kind == "sidechannel" else "content": answer}
        yield {"end": "stop"}

    def _pull(self, name):
        yield json.dumps({"status": "pulling", "completed": 500e6, "total": 2000e6}) + "\n"
        self.go_on.wait(60)
        self.models.append(name)
        yield json.dumps({"status": "success"}) + "\n"


def _from_ollama(body):
    options = body["options"]
    return Chat(
        body["model"],
        body["messages"],
        options["num_predict"],
        body.get("think", True),
        body.get("format"),
        options.get("stop", []),
        options["temperature"],
    )


def _from_openai(body):
    switches = (
        body.get("reasoning_effort") != "none",
        body["chat_template_kwargs"]["enable_thinking"],
    )
    return Chat(
        body["model"],
        body["messages"],
        body["max_tokens"],
        any(switches),
        body.get("response_format", {}).get("json_schema", {}).get("schema"),
        body.get("stop", []),
        body["temperature"],
    )


def _to_ollama(part):
    if "error" not in part:
        end = part.pop("end", None)
        part = {"message": {"role": "assistant", **part}, "done": bool(end), "done_reason": end}
    return json.dumps(part) + "\n"


def _to_openai(part):
    if "error" in part:
        part = {"error": {"message": part["error"]}}
    else:
        delta = {"content": part.get("content"), "reasoning_content": part.get("thinking")}
        part = {"choices": [{"delta": delta, "finish_reason": part.get("end")}]}
    return f"data: {json.dumps(part)}\n\n"


@contextmanager
def model_server(*models, reply=None):
    server = Server(list(models), reply)
    with fake_server(server.respond) as server.url:
        try:
            yield server
        finally:
            server.go_on.set()


def settings_for(server, provider, name, deadline=20, **options):
    url = endpoint(server.url)
    return ModelSettings(name, deadline, url, options=Options(**options), provider=provider)


def flags_for(server, provider):
    return ["--base-url", server.url, "--provider", provider]


def lamplight(*arguments):
    """The command, run in this process: its exit status, and what it printed on each stream."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        with pytest.raises(SystemExit) as ended:
            main([str(x) for x in arguments])
        return ended.value.code, out.getvalue(), err.getvalue()
