"""`lamplight games` and `lamplight mcp`."""

from contextlib import closing
from typing import Annotated

import typer

from engine.catalog import bundled_worlds, games_in
from engine.story import library, process
from ui.cli.common import SeedOption, TextOnlyOption, say

games = typer.Typer(rich_markup_mode=None)


@games.callback(invoke_without_command=True)
def list_games(context: typer.Context) -> None:
    """List the games folder, or download stories into it."""
    if context.invoked_subcommand:
        return
    say(f"Bundled: {', '.join(bundled_worlds())}")
    found = games_in(library.folder())
    say(f"In {library.folder()}:")
    for name, path in found.items():
        say(f"  {name:20} {path.name}")
    if not found:
        say("  nothing yet. Try: lamplight games get lostpig")
    if not process.available():
        say(process.INSTALL)


@games.command()
def get(names: Annotated[list[str], typer.Argument(help="Stories' names, or all.")]) -> None:
    """Download stories from the public collection."""
    from rich.progress import Progress

    files = (
        list(library.checksums())
        if names == ["all"]
        else [library.file_for(name) for name in names]
    )
    say(library.COPYRIGHT)
    with Progress() as progress:
        for file in files:
            task = progress.add_task(file)

            def advance(done: int, total: int | None, task: int = task) -> None:
                progress.update(progress.task_ids[task], completed=done, total=total)

            library.download(file, advance)
            advance(1, 1)
    say(f"Saved in {library.folder()}")


def mcp(
    game: Annotated[str, typer.Option("--game", "-g", envvar="GAME")] = "house",
    seed: SeedOption = 0,
    text_only: TextOnlyOption = False,
) -> None:
    """Serve an MCP client over standard input and output, starting with one game."""
    from agent.mcp.tools import make_server
    from agent.mcp_server import OneClient

    with closing(OneClient(game, seed, text_only=text_only)) as games:
        games.find()  # A game that can't be opened is refused now, and not at the first call.
        # The banner would also look for a newer FastMCP on the internet.
        make_server(games.find, games).run(show_banner=False, log_level="WARNING")
