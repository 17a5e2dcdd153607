"""`lamplight serve`."""

from typing import Annotated

import typer

from agent.models.settings import DEADLINE, DEFAULT_MODEL, ModelSettings
from ui.cli.common import BaseUrlOption, DeadlineOption, ModelOption


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, envvar="GRADIO_SERVER_PORT")] = 7860,
    lan: Annotated[bool, typer.Option("--lan", help="Let the local network in.")] = False,
    https: Annotated[bool, typer.Option("--https", help="Use a self-signed certificate.")] = False,
    browser: Annotated[bool, typer.Option("--open", help="Open the page in a browser.")] = False,
    model: ModelOption = DEFAULT_MODEL,
    base_url: BaseUrlOption = None,
    deadline: DeadlineOption = DEADLINE,
) -> None:
    """Serve the page and the API."""
    from ui import server
    from ui.lobby import Lobby

    server.serve(
        Lobby(ModelSettings.of_host(model, deadline, base_url)),
        port,
        lan=lan,
        https=https,
        browser=browser,
    )
