import asyncio
import json
import os
import sys

import httpx
import pytest
from fastmcp import Client
from fastmcp.client.transports import StdioTransport
from fastmcp.exceptions import ToolError
from helpers import LAMPLIGHT, ROOT, SMALL_MODEL, Scripted, cli, new_player, play_out, served

TOOLS = {"play_action", "memory", "inventory", "get_map", "location_log"}
CHOOSERS = {"list_games", "start_game"}


async def call(client, tool, **arguments):
    return (await client.call_tool(tool, arguments)).content[0].text


async def win_the_boathouse(target):
    async with Client(target) as client:
        assert {tool.name for tool in await client.list_tools()} == TOOLS | CHOOSERS
        assert "Untried exits: north, east" in await call(client, "location_log")
        assert "[Score: 5 | Moves: 1]" in await call(client, "play_action", action="take key")
        await call(client, "play_action", action="west")
        log = await call(client, "location_log")
        assert "Moves tried:\n- go west (failed)" in log and "actions tried:\n- take key" in log
        assert "key" in await call(client, "inventory")
        assert "hung" in await call(client, "play_action", action="spin")
        for action in ("n", "n", "n", "open chest"):
            await call(client, "play_action", action=action)
        assert "Lawn: north -> Path; untried: east" in await call(client, "get_map")
        assert "Place: Boathouse\nVisits: 1" in await call(client, "memory")
        assert "[Score: 15 | Moves: 8]\nGAME OVER" in await call(
            client, "play_action", action="take pearl"
        )
        assert {"house", "boathouse"} < set((await call(client, "list_games")).split("\n"))
        with pytest.raises(ToolError, match="no game called"):
            await call(client, "start_game", game=str(ROOT / "worlds" / "house.json"))
        assert "Place: Boathouse" in await call(client, "memory")
        assert "Hall" in await call(client, "start_game", game="House")
        assert "Moves: 1]" in await call(client, "play_action", action="east")
        assert "Lawn" not in (found := await call(client, "get_map")) and "Kitchen" in found


FASTMCP = ["-m", "fastmcp.cli", "run", "--no-banner", str(ROOT / "agent" / "mcp_server.py")]


@pytest.mark.parametrize("arguments", [[*LAMPLIGHT[1:], "mcp"], FASTMCP], ids=["ours", "fastmcp"])
def test_a_story_over_stdio(story, arguments):
    env = os.environ | {"GAME": "boathouse"}
    asyncio.run(win_the_boathouse(StdioTransport(sys.executable, arguments, env, keep_alive=False)))


def test_a_story_over_http(story, site):
    asyncio.run(win_the_boathouse(f"{site}/mcp?game=boathouse"))


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_clients_have_their_own_games_unless_they_join_one(site, mode):
    session = httpx.post(f"{site}/api/reset", json={}, trust_env=False).json()["session"]

    async def play():
        async with (
            Client(f"{site}/mcp", mode=mode) as one,
            Client(f"{site}/mcp/", mode=mode) as two,
        ):
            await call(one, "play_action", action="east")
            assert "Place: Kitchen" in await call(one, "memory")
            assert "Place: Hall" in await call(two, "memory")
            await call(two, "play_action", action="south", session=session)
            with pytest.raises(ToolError, match="no such session"):
                await call(two, "memory", session="0" * 16)
        async with Client(f"{site}/mcp?session={session}", mode=mode) as three:
            await call(three, "play_action", action="east")

    asyncio.run(play())
    state = httpx.get(f"{site}/api/state?session={session}", trust_env=False).json()["state"]
    assert state["room"] == "Study"


def react(step):
    return Scripted(
        lambda request: '["open window"]' if request.schema["type"] == "array" else step(request)
    )


def move(action, tool="play_action"):
    return json.dumps({"thought": "Hmm.", "tool": tool, "action": action})


def test_react_consults_a_tool_then_plays():
    player = new_player()
    model = react(lambda r: move("east") if "get_map says" in r.text else move("", "get_map"))
    play_out(player, "react", model, steps=1)
    decision = player.session.turns[-1].decision
    assert (
        decision.reason == "Thought: Hmm.\nTool: get_map()\nThought: Hmm.\nTool: play_action(east)"
    )
    assert (
        "promising: open window" in model.requests[1].text and player.memory.here.name == "Kitchen"
    )


def test_react_is_pushed_on_and_its_prompt_does_not_grow():
    def step(request):
        return move(
            request.schema["properties"]["action"]["enum"][-1]
            if "too long" in request.text
            else "look"
        )

    model = react(step)
    play_out(new_player(), "react", model, steps=60)
    prompts = [request.text for request in model.requests if request.schema["type"] == "object"]
    assert ["stayed here too long" in prompt for prompt in prompts[:4]] == [False] * 3 + [True]
    assert any("You keep coming back. Untried exits:" in prompt for prompt in prompts)
    assert max(map(len, prompts)) < 1500


@pytest.mark.parametrize("reply", ["", '{"tool": []}', '{"action": 4', "[1]"])
def test_a_malformed_reply_never_ends_a_run(reply):
    player = new_player()
    play_out(player, "react", Scripted(reply), steps=3)
    assert [turn.decision.decided_by for turn in player.session.turns[1:]] == ["fallback"] * 3


def test_react_plays_a_story_through_real_ollama(story, ollama):
    flags = ["-a", "react", "-v", "-n", 3, "--model", SMALL_MODEL]
    assert "Tool: play_action(" in cli("run", "-g", "boathouse", *flags, env=ollama).stdout


def test_a_client_that_keeps_nothing_is_told_of_session_and_loses_no_move():
    def rpc(method, **params):
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        accept = {"accept": "application/json, text/event-stream"}
        answer = httpx.post(f"{url}/mcp", json=request, headers=accept, trust_env=False)
        return json.loads(answer.text.rpartition("data: ")[2])["result"]

    def use(name, **arguments):
        result = rpc("tools/call", name=name, arguments=arguments)
        return result["isError"], result["content"][0]["text"]

    with served("--model", "none") as url:
        assert all("`session`" in tool["description"] for tool in rpc("tools/list")["tools"])
        failed, text = use("play_action", action="east")
        assert failed and "Call start_game" in text
        session = use("start_game", game="house")[1].rpartition("Session: ")[2].strip("]")
        use("play_action", action="east", session=session)
        assert "Place: Kitchen" in use("memory", session=session)[1]
