"""Thought, tool call, observation, through a real MCP client."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from fastmcp import Client

from agent.mcp.reports import after_move
from agent.mcp.tools import make_server
from agent.memory import Memory
from agent.models.asker import Asker
from agent.models.replies import find_command, find_json, read_command
from agent.perception.command import parse
from agent.policies.planner import Planner
from engine.game import MAX_COMMAND, Decision, Observation
from engine.words import clip

LOOKUPS = ("memory", "inventory", "get_map", "location_log")
PATIENCE = 3
"""Turns in one place before it is pushed on, and visits before it is shown the untried exits."""
_IDEAS_SCHEMA = {"type": "array", "items": {"type": "string", "maxLength": 28}, "maxItems": 3}


class React:
    """It serves its own game: the tools run in the player's thread, which holds the lock."""

    def __init__(self, seed: int, asker: Asker) -> None:
        self._asker = asker
        self._fallback = Planner(seed)
        self._server = make_server(lambda _: self, threads=False)
        self._memory = Memory()
        self._play: Callable[[], Observation] | None = None
        self._ideas: dict[str, list[str]] = {}
        self._texts: set[int] = set()

    def play(self, action: str) -> str:
        assert self._play is not None
        seen = self._play()
        return after_move(seen, seen.turn)

    def read(self, report: Callable[[Memory], str]) -> str:
        return report(self._memory)

    def deliver(self, command: str, play: Callable[[], Observation]) -> None:
        self._play = play
        self._call("play_action", action=command)

    def decide(self, observation: Observation, memory: Memory) -> Decision:
        self._memory = memory
        here, log = memory.here, self._call("location_log")
        self._draw_ideas(memory, log)
        exits = self._exits_if_pushed(memory)
        leads = log.partition("Promising leads: ")[2].partition("\n")[0].split(", ")
        ideas = [x for x in self._ideas.get(here.key, []) if parse(x) not in here.tried][:3]
        options = exits or [x for x in dict.fromkeys([*ideas, *leads]) if x != "none"]
        state, notes = self._state(memory, options, pushed=bool(exits)), list[str]()
        for tools in (("play_action", *(() if exits else LOOKUPS)), ("play_action",)):
            exchange = self._asker.ask("react", {"state": state}, schema=_schema(tools, options))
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
        planned = self._fallback.decide(observation, memory)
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

    def _draw_ideas(self, memory: Memory, log: str) -> None:
        """A second, short call, made only when there is new text to draw on."""
        seen = memory.latest
        if seen.correction or len(seen.text) < 60 or hash(seen.text) in self._texts:
            return
        self._texts.add(hash(seen.text))
        recent = ", ".join(clip(str(attempt.command), 30) for attempt in list(memory.recent)[-3:])
        tried = clip(log.partition("Other actions tried:")[2], 160)
        values = {"recent": recent or "none", "tried": tried, "text": _tail(seen.text)}
        ideas = find_json(self._asker.ask("react_ideas", values, schema=_IDEAS_SCHEMA).reply)
        found = (
            [find_command(x) for x in ideas if isinstance(x, str)]
            if isinstance(ideas, list)
            else []
        )
        found = [x for x in found if x and " " in x and x.split()[-1] in seen.text.lower()]
        known = self._ideas.get(memory.here.key, [])
        self._ideas[memory.here.key] = list(dict.fromkeys([*filter(None, found), *known]))[:6]

    def _exits_if_pushed(self, memory: Memory) -> list[str]:
        here, recent = memory.here, list(memory.recent)[-PATIENCE:]
        if len(recent) < PATIENCE or any(attempt.place != here.key for attempt in recent):
            return []
        guesses = ("north", "south", "east", "west") if here.more_ways else ()
        ways = here.unexplored() or [x for x in (*here.exits, *guesses) if not here.barrier(x)]
        return [str(here.command_for(way)) for way in dict.fromkeys(ways)][:12]

    def _state(self, memory: Memory, options: list[str], *, pushed: bool) -> str:
        """Each line is clipped, so the prompt has the same budget however long the game."""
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
