"""Thought, tool call, observation, through a real MCP client."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from fastmcp import Client

from agent.mcp.reports import after_move
from agent.mcp.tools import make_server
from agent.memory import Memory
from agent.models.base import Cancelled
from agent.models.replies import find_command, find_json, read_command
from agent.perception.command import parse
from agent.policies.base import TurnPolicy
from agent.policies.planner import Planner
from agent.policies.turn import TurnContext
from engine.errors import BadInput
from engine.game import MAX_COMMAND, Decision
from engine.words import clip

LOOKUPS = ("memory", "inventory", "get_map", "location_log")
PATIENCE = 3
"""Turns in one place before it is pushed on, and visits before it is shown the untried exits."""
_IDEAS_SCHEMA = {"type": "array", "items": {"type": "string", "maxLength": 28}, "maxItems": 3}


class React(TurnPolicy):
    """Plays through an MCP server of its own, whose tools are its `play` and `read`.

    The tools run in the player's thread, which holds the session's lock.
    """

    _turn: TurnContext
    _decision: Decision
    """With `_turn`, what the tools work on while a turn is being taken."""

    def __init__(self, seed: int) -> None:
        self._fallback = Planner(seed)
        self._server = make_server(lambda _: self, threads=False)
        self._ideas: dict[str, list[str]] = {}
        self._texts: set[int] = set()
        self._fault: Exception | None = None

    def take_turn(self, turn: TurnContext) -> None:
        """Choose a command, and play it by calling the tool."""
        self._turn, self._fault = turn, None
        self._decision = self.choose(turn)
        self._call("play_action", action=self._decision.command)
        if self._fault:
            raise self._fault

    def play(self, action: str) -> str:
        try:
            seen = self._turn.play(self._decision)
        except (BadInput, Cancelled) as fault:  # Raised from here, it would become a tool's error.
            self._fault = fault
            return str(fault)
        return after_move(seen, seen.turn)

    def read(self, report: Callable[[Memory], str]) -> str:
        return report(self._turn.memory)

    def choose(self, turn: TurnContext) -> Decision:
        """Offer the model the place's leads and its own ideas. It may consult one tool first."""
        memory = turn.memory
        here, log = memory.here, self._call("location_log")
        self._draw_ideas(turn, log)
        exits = self._exits_if_pushed(memory)
        leads = log.partition("Promising leads: ")[2].partition("\n")[0].split(", ")
        ideas = [idea for idea in self._ideas.get(here.key, []) if parse(idea) not in here.tried][
            :3
        ]
        options = exits or [lead for lead in dict.fromkeys([*ideas, *leads]) if lead != "none"]
        state, notes = self._state(memory, options, pushed=bool(exits)), list[str]()
        for tools in (("play_action", *(() if exits else LOOKUPS)), ("play_action",)):
            exchange = turn.ask("react", {"state": state}, schema=_schema(tools, options))
            data = find_json(exchange.reply)
            data = data if isinstance(data, dict) else {}
            tool, command = data.get("tool") or data.get("name"), read_command(exchange.reply)
            notes.append(f"Thought: {clip(str(data.get('thought') or '(none)'), 160)}")
            if tool in LOOKUPS and tool in tools:
                notes.append(f"Tool: {tool}()")
                state += f"\n{tool} says: {clip(self._call(tool), 400)}"
                continue
            if not command or len(command) > MAX_COMMAND:
                break
            tried = here.tried.get(parse(find_command(command) or command))
            if tried and tried.refusal and tried.count > 1:
                exchange = replace(exchange, fault=f'"{command}" has failed here twice')
                break
            return Decision(command, "\n".join([*notes, f"Tool: play_action({command})"]), "model")
        planned = self._fallback.choose(turn)
        fault = exchange.fault or "the reply holds no action"
        return Decision(
            planned.command, f"No move from the model ({fault}). {planned.reason}", "fallback"
        )

    def _call(self, tool: str, **arguments: str) -> str:
        async def call() -> str:
            async with Client(self._server) as client:
                result = await client.call_tool(tool, arguments)
            return "".join(getattr(part, "text", "") for part in result.content)

        return asyncio.run(call())

    def _draw_ideas(self, turn: TurnContext, log: str) -> None:
        """Ask the model for commands worth trying here, if there is new text to draw on."""
        memory, seen = turn.memory, turn.memory.latest
        if seen.correction or len(seen.text) < 60 or hash(seen.text) in self._texts:
            return
        self._texts.add(hash(seen.text))
        recent = ", ".join(clip(str(attempt.command), 30) for attempt in list(memory.recent)[-3:])
        tried = clip(log.partition("Other actions tried:")[2], 160)
        values = {"recent": recent or "none", "tried": tried, "text": _tail(seen.text)}
        ideas = find_json(turn.ask("react_ideas", values, schema=_IDEAS_SCHEMA).reply)
        ideas = ideas if isinstance(ideas, list) else []
        commands = [find_command(idea) or "" for idea in ideas if isinstance(idea, str)]
        text = seen.text.lower()
        found = [command for command in commands if " " in command and command.split()[-1] in text]
        known = self._ideas.get(memory.here.key, [])
        self._ideas[memory.here.key] = list(dict.fromkeys([*found, *known]))[:6]

    def _exits_if_pushed(self, memory: Memory) -> list[str]:
        here, recent = memory.here, list(memory.recent)[-PATIENCE:]
        if len(recent) < PATIENCE or any(attempt.place != here.key for attempt in recent):
            return []
        guesses = ("north", "south", "east", "west") if here.more_ways else ()
        ways = here.unexplored() or [
            way for way in (*here.exits, *guesses) if not here.barrier(way)
        ]
        return [str(here.command_for(way)) for way in dict.fromkeys(ways)][:12]

    def _state(self, memory: Memory, options: list[str], *, pushed: bool) -> str:
        """Describe the moment for the prompt. Each line is clipped, so its size never grows."""
        here = memory.here
        lines = [f"goal: {clip(memory.latest.goal, 120)}"] if memory.latest.goal else []
        lines += [
            f"place: {clip(here.key, 40)}",
            f"done here: {clip(', '.join(map(str, reversed(here.tried))), 120) or 'nothing'}",
            f"text: {_tail(memory.latest.text)}",
        ]
        if here.visits >= PATIENCE and here.unexplored():
            lines.append(
                f"You keep coming back. Untried exits: {clip(', '.join(here.unexplored()), 100)}"
            )
        if pushed:
            lines.append(
                f"You have stayed here too long. Move now: {clip(', '.join(options), 120)}"
            )
        else:
            lines.append(f"promising: {clip(', '.join(options), 160)}")
        return "\n".join(lines)


def _tail(text: str) -> str:
    return " ".join(text.split())[-420:]


def _schema(tools: tuple[str, ...], options: list[str]) -> dict[str, Any]:
    action = {"enum": options} if options else {"maxLength": 40}
    return {
        "type": "object",
        "properties": {
            "thought": {"type": "string", "maxLength": 90},
            "tool": {"type": "string", "enum": list(tools)},
            "action": {"type": "string", **action},
        },
        "required": ["thought", "tool", "action"],
    }
