"""The options that choose a model and say how to ask it, written once for every command."""

import inspect
import math
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from agent.models.asker import HISTORY, Options
from agent.models.prompts import built_in
from agent.models.prompts_file import read_prompts
from agent.models.providers import PROVIDERS
from agent.models.settings import DEFAULT_MODEL, ModelSettings, Status, endpoint
from agent.models.waiting import LONGEST_CALL
from engine.errors import BadInput
from engine.words import clip, listing
from ui.cli.common import say

Command = Callable[..., None]
MODEL_HELP = "A server's model, builtin (downloaded once), a FILE.gguf, or none."


def _settings(
    *,
    model: Annotated[
        str | None,
        typer.Option(
            "--model",
            help=f"{MODEL_HELP} [default: {DEFAULT_MODEL}, another in Ollama, or builtin]",
        ),
    ] = None,
    base_url: Annotated[
        str | None,
        typer.Option(help="An OpenAI-compatible server. Its key is read from LAMPLIGHT_API_KEY."),
    ] = None,
    provider: Annotated[
        str | None,
        typer.Option(help=f"The kind of server at --base-url: {listing(list(PROVIDERS), 'or')}."),
    ] = None,
    deadline: Annotated[
        float | None,
        typer.Option(
            min=0.01,
            help="Seconds that a model call may take. [default: while the server is at work, "
            f"up to {LONGEST_CALL:g}]",
        ),
    ] = None,
    think: Annotated[bool, typer.Option("--think", help="Let the model think first.")] = False,
    temperature: Annotated[
        float | None, typer.Option(min=0, max=2, help="In place of each prompt's own.")
    ] = None,
    prompts: Annotated[
        Path | None, typer.Option(help="Replaces any of those that `lamplight prompts` prints.")
    ] = None,
    history: Annotated[
        int, typer.Option(min=0, help="The most earlier turns that chat is shown.")
    ] = HISTORY,
) -> ModelSettings:
    """Turn the model options into settings. `uses_model` gives its parameters to each command."""
    if any(number is not None and math.isnan(number) for number in (deadline, temperature)):
        raise BadInput("--deadline and --temperature take a number.")
    if provider and provider not in PROVIDERS:
        choices = listing(list(PROVIDERS), "or")
        raise BadInput(f'There is no provider "{clip(provider, 40)}". Choose {choices}.')
    if provider not in (None, "ollama") and not base_url:
        raise BadInput(f"--provider {provider} needs --base-url.")
    options = Options(
        prompts=read_prompts(prompts) if prompts else built_in(),
        think=think,
        temperature=temperature,
        history=history,
    )
    url = endpoint(base_url) if base_url else None
    usual = ModelSettings(
        DEFAULT_MODEL, deadline, url, options=options, provider=provider, named=False
    )
    return (usual.named_by_host(model) if model else usual).with_host_key()


def uses_model(*, without: tuple[str, ...] = ()) -> Callable[[Command], Command]:
    """Give a command these options. It gets them as one ModelSettings, named `settings`."""
    added = [
        option
        for option in inspect.signature(_settings).parameters.values()
        if option.name not in without
    ]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**arguments: Any) -> None:
            settings = _settings(**{option.name: arguments.pop(option.name) for option in added})
            command(settings=settings, **arguments)

        own = [
            option
            for option in inspect.signature(command).parameters.values()
            if option.name != "settings"
        ]
        # Typer reads a command's options from these two.
        run.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
        run.__annotations__ = {option.name: option.annotation for option in (*own, *added)}
        return run

    return decorate


def as_found(settings: ModelSettings, status: Status) -> ModelSettings:
    """Return the model that will play, and tell the user if it is a substitute or in the cloud."""
    model = settings.as_listed(status)
    if status.model and (status.model.cloud or model.name != settings.name):
        say(status.message, aside=True)
    return model
