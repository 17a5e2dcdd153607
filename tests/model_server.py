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
from agent.models.base import Message, Request
from agent.models.providers import PROVIDERS
from agent.models.settings import ModelSettings, endpoint
from ui.cli import main

THOUGHT = "The way east is new."
THOUGHT_TOKENS = 300
LONG_THOUGHT = "There are several things here, so I should weigh each in turn. " * 8
WRAPPINGS = {
    "closeonly": LONG_THOUGHT + "\n</think>\n\n{}",
    "brackets": f"[THINK]{LONG_THOUGHT}[/THINK]{{}}",
    "channels": f"<|channel|>analysis<|message|>{LONG_THOUGHT}<|end|>"
    "<|start|>assistant<|channel|>final<|message|>{}<|return|>",
    "gemma": f"<|channel>thought\n{LONG_THOUGHT}<channel|>{{}}<turn|>",
    "barechannel": "{}<channel|>",
    "imend": "{}<|im_end|>\n<|im_start|>user\nWhat next?",
    "eot": "{}<end_of_turn>",
}
"""Models whose servers pass on the tags of the template, four characters to a token."""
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
    context: int = 4096

    @property
    def size(self):
        return sum(len(message["content"]) for message in self.messages) // 4


@dataclass
class Server:
    models: list
    """Names, or whole entries of Ollama's list."""
    reply: object = None
    """Gives the answer to a Chat, in place of the usual one."""
    url: str = ""
    chats: list = field(default_factory=list)
    admits_to_ollama: bool = False
    """It answers at /api/version."""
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
            case "/api/version":
                return (200, {"version": "0.24.0"}) if self.admits_to_ollama else (404, "")
            case "/api/generate":
                return 200, {"done": True}
        ollama = handler.path == "/api/chat"
        chat = _from_ollama(body) if ollama else _from_openai(body)
        self.chats.append(chat)
        kind = "good" if self.mended else chat.model
        if refusal := _refusal(kind, chat):
            status = 500 if kind == "error500" else 400
            return status, {"error": refusal if ollama else {"message": refusal}}
        handler.content_type = "application/x-ndjson" if ollama else "text/event-stream"
        return 200, (map(_to_ollama if ollama else _to_openai, self._parts(kind, chat)))

    def _parts(self, kind, chat):
        answer = json.dumps(filled(chat.schema)) if chat.schema else "go east"
        answer = self.reply(chat) if self.reply else answer
        if kind in WRAPPINGS:
            whole = WRAPPINGS[kind].replace("{}", answer)
            for stop in chat.stop:
                whole = whole.partition(stop)[0]
            tokens = [whole[start : start + 4] for start in range(0, len(whole), 4)]
            yield from ({"content": token} for token in tokens[: chat.tokens])
            yield {"end": "length" if len(tokens) > chat.tokens else "stop"}
            return
        if kind == "truncates":
            read = chat.size if chat.size <= chat.context else chat.context // 2
            yield {"content": answer, "end": "stop", "read": read}
            return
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


def _refusal(kind, chat):
    roles = [message["role"] for message in chat.messages]
    if kind == "nosystem" and "system" in roles:
        return "System role not supported"
    if kind == "alternate" and roles != (["user", "assistant"] * len(roles))[: len(roles)]:
        return "Conversation roles must alternate user/assistant/user/assistant/..."
    if kind == "smallctx" and chat.size > chat.context:
        return f"request ({chat.size} tokens) exceeds the available context size"
    return FAULT if kind == "error500" else ""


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
        options.get("num_ctx", 4096),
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
        end, read = part.pop("end", None), part.pop("read", 0)
        part = {"message": {"role": "assistant", **part}, "done": bool(end), "done_reason": end}
        part["prompt_eval_count"] = read
    return json.dumps(part) + "\n"


def _to_openai(part):
    if "error" in part:
        part = {"error": {"message": part["error"]}}
    else:
        delta = {"content": part.get("content"), "reasoning_content": part.get("thinking")}
        usage = {"prompt_tokens": part.get("read", 0)}
        part = {"choices": [{"delta": delta, "finish_reason": part.get("end")}], "usage": usage}
    return f"data: {json.dumps(part)}\n\n"


@contextmanager
def model_server(*models, reply=None):
    server = Server(list(models), reply)
    with fake_server(server.respond) as server.url:
        try:
            yield server
        finally:
            server.go_on.set()


def settings_for(server, provider, name, deadline=None, **options):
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


def assert_gives_odds(model):
    """A real model gives probabilities for several words at each token, its own the likeliest."""
    question = (Message("user", "What is the capital of France?"),)
    reply = model.complete(Request(question, 2, temperature=0, alternatives=20))
    assert len(reply.tokens) == 2 and "".join(token.text for token in reply.tokens) == reply.text
    for token in reply.tokens:
        odds = dict(token.odds)
        assert len(odds) > 10 and 0.5 < sum(odds.values()) < 1.01
        assert max(odds, key=odds.get) == token.text
