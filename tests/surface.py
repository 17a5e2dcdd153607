"""What a program can be written against, as flat lists of names. Its argument is a file to fill."""

import asyncio
import inspect
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx
import typer
from fastmcp import Client
from helpers import LAMPLIGHT, served

import agent
import engine
from ui.cli import app


def keys(value, path):
    """Every path through a JSON value."""
    yield path
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from keys(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from keys(inner, f"{path}[]")


def flags(command=None, name="lamplight"):
    command = command or typer.main.get_command(app)
    for parameter in command.params:
        yield from (f"{name} {flag}" for flag in (*parameter.opts, *parameter.secondary_opts))
    for word, inner in getattr(command, "commands", {}).items():
        yield from flags(inner, f"{name} {word}")


def python_names():
    for package in (engine, agent):
        for name in package.__all__:
            value, path = getattr(package, name), f"{package.__name__}.{name}"
            yield path
            members = vars(value) if inspect.isclass(value) else {}
            yield from (f"{path}.{member}" for member in members if not member.startswith("_"))
            if inspect.isfunction(value) or "__dataclass_fields__" in members:
                for index, x in enumerate(inspect.signature(value).parameters.values()):
                    place = "" if x.kind is x.KEYWORD_ONLY else f"{index}: "
                    yield f"{path}({place}{x.name}{'' if x.default is x.empty else '=...'})"


def json_output():
    quiet = ("--model", "none", "--json")
    with tempfile.TemporaryDirectory() as scratch:
        for words in (
            ("play", *quiet),
            ("run", "-a", "planner", "--trace", f"{scratch}/trace", *quiet),
            ("check", "house", "--json"),
            ("worm", "--seconds", "1", "--json"),
            ("eval", "-g", "house", "-a", "planner", "-t", "1", "-o", f"{scratch}/out", *quiet),
        ):
            output = subprocess.check_output([*LAMPLIGHT, *words], input="east\n", text=True)
            yield from keys(json.loads(output), words[0])
        step = Path(scratch, "trace").read_text().splitlines()[0]
        yield from (f"trace.{key}" for key in json.loads(step))


def routes(url):
    with httpx.Client(base_url=url, trust_env=False) as client:
        for api in ("/api/openapi.json", "/api/worm/openapi.json"):
            for path, methods in client.get(api).json()["paths"].items():
                for method, route in methods.items():
                    yield f"{method} {path}"
                    yield from (f"{method} {path}?{x['name']}" for x in route.get("parameters", ()))
        session = client.post("/api/reset", json={"game": "house", "seed": 1}).json()["session"]
        moved = client.post("/api/action", json={"session": session, "command": "east"})
        yield from keys(moved.json(), "/api/action")


async def mcp_tools(url):
    names = []
    for path in ("/mcp", "/mcp/worm"):
        async with Client(url + path) as client:
            for tool in await client.list_tools():
                arguments = tool.model_dump(by_alias=True)["inputSchema"].get("properties", ())
                names += [f"{path} {tool.name}({x})" for x in ("", *arguments)]
    return names


def surface():
    with served("--model", "none") as url:
        web = {"routes": set(routes(url)), "mcp": asyncio.run(mcp_tools(url))}
    parts = {"flags": flags(), "python": python_names(), "json": json_output()} | web
    return {part: sorted(set(names)) for part, names in parts.items()}


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(json.dumps(surface(), indent=0) + "\n")
