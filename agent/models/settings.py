"""Which model to use, whether it is there, and how to get it if not."""

import os
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from agent.models import providers
from agent.models.asker import DEADLINE as DEADLINE
from agent.models.asker import Asker, Options
from agent.models.base import Model, ModelError
from agent.models.queue import Queue
from engine.errors import BadInput

DEFAULT_MODEL = "llama3.2:3b"
NO_MODEL = "none"


@dataclass(frozen=True)
class Status:
    ready: bool
    message: str
    installed: tuple[str, ...] = ()
    commands: tuple[str, ...] = ()
    """What to run to mend it."""
    reachable: bool = True


@dataclass(frozen=True)
class ModelSettings:
    name: str = DEFAULT_MODEL
    deadline: float = DEADLINE
    base_url: str | None = None
    """An OpenAI-compatible server, in place of Ollama."""
    key: str = field(default="", repr=False)
    options: Options = field(default_factory=Options)

    @classmethod
    def of_host(
        cls, name: str, deadline: float = DEADLINE, url: str | None = None
    ) -> "ModelSettings":
        """For an endpoint that the host named on the command line: the only kind to get its key."""
        if not url:
            return cls(name, deadline)
        return cls(name, deadline, endpoint(url), os.environ.get("LAMPLIGHT_API_KEY", "").strip())

    @property
    def wanted(self) -> bool:
        return self.name.casefold() != NO_MODEL

    def connect(self) -> Model:
        provider = "openai" if self.base_url else "ollama"
        return providers.connect(provider, self.name, self.base_url, self.key)

    def asker(self, seed: int | None = None, queue: Queue | None = None) -> Asker:
        return Asker(self.connect(), self.deadline, seed, queue, self.options)

    def status(self) -> Status:
        pull = f"ollama pull {self.name if self.wanted else DEFAULT_MODEL}"
        try:
            installed = tuple(x.name for x in self.connect().installed())
        except ModelError as error:
            if self.base_url:
                return Status(False, f"{error}. Check the endpoint and its key.", reachable=False)
            advice = "Install it from ollama.com, then run:"
            return Status(False, f"{error}. {advice}", (), ("ollama serve", pull), reachable=False)
        if not self.wanted:
            return Status(False, "No model is chosen. Pick one to use it.", installed)
        if self.name.removesuffix(":latest") not in installed:
            if self.base_url:
                return Status(
                    False, f"The server has no model {self.name}. Pick one that it has.", installed
                )
            return Status(False, f"{self.name} isn't installed. Run:", installed, (pull,))
        return Status(True, f"{self.name} is ready.", installed)


def endpoint(url: str) -> str:
    """The base of an OpenAI-compatible API, from any of the ways that people write it."""
    try:
        parts = urlsplit(url if "://" in url else f"http://{url}")
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or parts.username or parts.query:
        raise BadInput("An endpoint looks like http://localhost:8080/v1, with no key inside it.")
    path = parts.path.rstrip("/").removesuffix("/chat/completions")
    return f"{parts.scheme}://{parts.netloc}{path or '/v1'}"
