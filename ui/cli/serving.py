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
    lan: Annotated[
        bool, typer.Option("--lan", help="Let in whoever on the local network has the link.")
    ] = False,
    https: Annotated[bool, typer.Option("--https", help="Use a self-signed certificate.")] = False,
    password: Annotated[
        str | None,
        typer.Option(
            envvar="LAMPLIGHT_PASSWORD",
            help="Ask for this on the page, the API and MCP, in place of the link's key.",
        ),
    ] = None,
    no_password: Annotated[
        bool, typer.Option("--no-password", help="Let in anyone who can reach it, with no key.")
    ] = False,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A domain name that leads here. Repeat it for more."),
    ] = None,
    browser: Annotated[bool, typer.Option("--open", help="Open the page in a browser.")] = False,
) -> None:
    """Serve the page, the API and MCP. With no model at hand, download the built-in one."""
    if password is not None and (not password or password != password.strip()):
        raise BadInput("A password can't be empty, or begin or end with a space.")
    if password and no_password:
        raise BadInput("--no-password can't go with --password or LAMPLIGHT_PASSWORD.")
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
        open_to_all=no_password,
        names=allow_host or (),
    )
