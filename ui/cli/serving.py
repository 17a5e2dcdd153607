"""`lamplight serve`."""

from typing import Annotated

import typer

from agent.models.settings import ModelSettings
from engine.errors import BadInput
from ui.cli import downloads
from ui.cli.model_options import uses_model
from ui.server.proxies import import_gradio


@uses_model()
def serve(
    settings: ModelSettings,
    port: Annotated[int, typer.Option(min=0, max=65535, envvar="GRADIO_SERVER_PORT")] = 7860,
    lan: Annotated[bool, typer.Option("--lan", help="Let the local network in.")] = False,
    https: Annotated[bool, typer.Option("--https", help="Use a self-signed certificate.")] = False,
    password: Annotated[
        str | None,
        typer.Option(
            envvar="LAMPLIGHT_PASSWORD", help="Ask for this on the page, the API and MCP."
        ),
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A domain name that leads here. Repeat it for more."),
    ] = None,
    browser: Annotated[bool, typer.Option("--open", help="Open the page in a browser.")] = False,
) -> None:
    """Serve the page, the API and MCP. With no model at hand, download the built-in one."""
    if password is not None and (not password or password != password.strip()):
        raise BadInput("A password can't be empty, or begin or end with a space.")
    import_gradio()
    from ui.server import listening
    from ui.sessions.registry import Registry

    registry = Registry(settings)
    registry.models.on_download = downloads.follow_in_background
    downloads.cancel_on_request(registry.models.cancel_download)
    listening.serve(
        registry,
        port,
        lan=lan,
        https=https,
        browser=browser,
        password=password,
        names=allow_host or (),
    )
