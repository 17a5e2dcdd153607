"""Hugging Face's requests for a chat completion and for text generation, and their answers."""

import json
import secrets
import time
from typing import Any, Literal

from pydantic import BaseModel, Field

from agent.models.asker import Exchange
from agent.models.base import Message
from engine.tools import read_call

USUAL_TOKENS = 512
MOST_TOKENS = 4096
_ROLES: dict[str, Literal["system", "assistant"]] = {
    "system": "system",
    "developer": "system",
    "assistant": "assistant",
}
_TOOLS = 'To call one of these tools, answer only with {"name": ..., "arguments": {...}}.\n'


class _Function(BaseModel):
    name: str
    description: str | None = None
    parameters: dict[str, Any] | None = None
    arguments: Any = None


class _Tool(BaseModel):
    """A tool on offer, the choice of one, or a call of one."""

    function: _Function


class _Said(BaseModel):
    role: str
    content: str | list[dict[str, Any]] | None = None
    tool_calls: list[_Tool] | None = None

    def message(self) -> Message:
        parts = [{"text": self.content}] if isinstance(self.content, str) else self.content or []
        texts = [str(part["text"]) for part in parts if part.get("text")]
        texts += [
            call.function.model_dump_json(exclude_none=True) for call in self.tool_calls or ()
        ]
        return Message(_ROLES.get(self.role, "user"), "\n".join(texts))


class ChatRequest(BaseModel):
    """A request for a chat completion. The model that it names is ignored, as are other fields."""

    messages: list[_Said] = Field(min_length=1)
    model: str | None = None
    max_tokens: int | None = Field(default=None, ge=1)
    max_completion_tokens: int | None = Field(default=None, ge=1)
    temperature: float | None = Field(default=None, ge=0, le=2)
    stop: str | list[str] | None = None
    stream: bool | None = None
    response_format: dict[str, Any] | None = None
    tools: list[_Tool] | None = None
    tool_choice: str | _Tool | None = None

    def token_limit(self) -> int:
        return min(self.max_tokens or self.max_completion_tokens or USUAL_TOKENS, MOST_TOKENS)

    def conversation(self) -> tuple[Message, ...]:
        """Return the messages for the model, with any tools described in a system message.

        Not every local model has a way of its own to call tools.
        """
        messages = [said.message() for said in self.messages]
        if offered := [tool.model_dump_json(exclude_none=True) for tool in self._offered()]:
            messages.insert(0, Message("system", _TOOLS + "\n".join(offered)))
        return tuple(messages)

    def reply_schema(self) -> dict[str, Any] | None:
        """Return the JSON schema for the reply, if the request demands a tool call or JSON."""
        offered, shape = self._offered(), self.response_format or {}
        if offered and self.tool_choice not in (None, "auto"):
            name = {"enum": [tool.name for tool in offered]}
            arguments = {"anyOf": [tool.parameters or {"type": "object"} for tool in offered]}
            properties = {"name": name, "arguments": arguments}
            return {"type": "object", "properties": properties, "required": list(properties)}
        if not str(shape.get("type")).startswith("json"):
            return None
        schema = shape.get("value") or shape.get("json_schema", {}).get("schema")
        return schema if isinstance(schema, dict) else {"type": "object"}

    def answer(self, exchange: Exchange) -> dict[str, Any]:
        """Put the model's reply in the shape of a chat completion, or of one streamed chunk."""
        message: dict[str, Any] = {"role": "assistant", "content": exchange.reply}
        reason = "length" if exchange.cut_off else "stop"
        if function := self._called(exchange.reply):
            call = {"id": secrets.token_hex(4), "index": 0, "type": "function"}
            message |= {"content": None, "tool_calls": [call | {"function": function}]}
            reason = "tool_calls"
        choice = {"index": 0, "finish_reason": reason}
        return {
            "id": secrets.token_hex(8),
            "created": int(time.time()),
            "model": self.model,
            "system_fingerprint": "",
            "choices": [choice | {"delta" if self.stream else "message": message}],
            "usage": {
                "prompt_tokens": exchange.prompt_tokens,
                "completion_tokens": exchange.output_tokens,
                "total_tokens": exchange.prompt_tokens + exchange.output_tokens,
            },
        }

    def _offered(self) -> list[_Function]:
        offered, choice = [tool.function for tool in self.tools or ()], self.tool_choice
        if isinstance(choice, _Tool):
            return [tool for tool in offered if tool.name == choice.function.name]
        return [] if choice == "none" else offered

    def _called(self, reply: str) -> dict[str, str] | None:
        try:
            call = read_call(json.JSONDecoder().raw_decode(reply, max(0, reply.find("{")))[0])
        except (ValueError, RecursionError):
            return None
        offered = any(call.name == tool.name for tool in self._offered())
        return {"name": call.name, "arguments": json.dumps(call.args)} if offered else None


class _Parameters(BaseModel):
    max_new_tokens: int | None = Field(default=None, ge=1)
    temperature: float | None = Field(default=None, ge=0, le=2)
    stop: list[str] | None = None
    return_full_text: bool | None = None


class Generation(BaseModel):
    """A request for `text_generation`. Its prompt goes to the model as one message."""

    inputs: str
    parameters: _Parameters = _Parameters()
    stream: bool | None = None

    def as_chat(self) -> ChatRequest:
        return ChatRequest(
            messages=[_Said(role="user", content=self.inputs)],
            max_tokens=self.parameters.max_new_tokens,
            temperature=self.parameters.temperature or 0,
            stop=self.parameters.stop,
        )

    def answer(self, exchange: Exchange) -> dict[str, Any]:
        reason = "length" if exchange.cut_off else "eos_token"
        prompt = self.inputs if self.parameters.return_full_text else ""
        return {
            "generated_text": prompt + exchange.reply,
            "token": {"id": 0, "text": exchange.reply, "logprob": 0, "special": False},
            "details": {"finish_reason": reason, "generated_tokens": exchange.output_tokens},
        }
