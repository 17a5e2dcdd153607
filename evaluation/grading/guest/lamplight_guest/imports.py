"""What a submission gets when it imports the course's game or a client for a hosted model."""

import inspect
import sys
from collections.abc import Callable, Sequence
from functools import wraps
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from . import walkthroughs
from .episode import URL

MODEL_URL = f"{URL}/v1"
Change = Callable[[ModuleType], None]


def _redirect_inference(module: ModuleType) -> None:
    """Make Hugging Face's client send its requests to the episode's model.

    The real client still does the work, so its arguments, answers and errors are unchanged.
    """

    def redirected(method: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(method)
        def call(client: Any, *arguments: Any, model: str | None = None, **options: Any) -> Any:
            # Its timeout was chosen for a hosted model. The relay has a deadline of its own.
            client.model, client.provider, client.timeout = MODEL_URL, None, None
            return method(client, *arguments, **options)

        return call

    kind = getattr(module, "AsyncInferenceClient", None) or module.InferenceClient
    kind.chat_completion = redirected(kind.chat_completion)
    kind.text_generation = redirected(kind.text_generation)


def _redirect_openai(module: ModuleType) -> None:
    """Point OpenAI's clients at the episode's model. Students use them for Hugging Face too."""

    def redirected(start: Callable[..., None]) -> Callable[..., None]:
        ours = {"base_url": MODEL_URL, "timeout": None}
        return lambda client, **options: start(client, **options | ours)

    for kind in (module.OpenAI, module.AsyncOpenAI):
        kind.__init__ = redirected(kind.__init__)


def _accept_old_settings(module: ModuleType) -> None:
    """Make FastMCP ignore settings that the course's version 2 took, such as `log_level`."""
    start = module.FastMCP.__init__
    known = inspect.signature(start).parameters

    @wraps(start)
    def lenient(*arguments: Any, **options: Any) -> None:
        start(*arguments, **{name: value for name, value in options.items() if name in known})

    module.FastMCP.__init__ = lenient


AFTER_IMPORT: dict[str, Change] = {
    "huggingface_hub.inference._client": _redirect_inference,
    "huggingface_hub.inference._generated._async_client": _redirect_inference,
    "openai": _redirect_openai,
    "jericho": walkthroughs.withhold,
    "fastmcp.server.server": _accept_old_settings,
}
"""The patch for each module, applied only if it is imported, since each is slow to load.

The two of huggingface_hub are private, so pyproject.toml pins its major versions.
"""


class _Changed(Loader):
    def __init__(self, loader: Loader, change: Change) -> None:
        self._loader, self._change = loader, change

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ is not None
        module.__loader__ = module.__spec__.loader = self._loader  # It finds the package's files.
        self._loader.exec_module(module)
        self._change(module)


class _StandIn(Loader):
    def __init__(self, source: str) -> None:
        self._source = source

    def exec_module(self, module: ModuleType) -> None:
        source = import_module(self._source, __package__)
        vars(module).update({name: getattr(source, name) for name in source.__all__})


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.rpartition(".")[2] == "zork_env":
            return ModuleSpec(name, _StandIn(".course_env"))
        if name == "mcp.server.fastmcp":  # The first FastMCP, which the MCP SDK has since dropped.
            return ModuleSpec(name, _StandIn("fastmcp"))
        if name != "games" and name not in AFTER_IMPORT:
            return None
        found = PathFinder.find_spec(name, path)
        if name == "games" and not (found and found.origin):
            package = ModuleSpec(name, _StandIn(".course_env"), is_package=True)
            package.submodule_search_locations = found.submodule_search_locations if found else []
            return package
        if found and found.loader and name in AFTER_IMPORT:
            found.loader = _Changed(found.loader, AFTER_IMPORT[name])
        return found


def install() -> None:
    sys.meta_path.insert(0, _Finder())
