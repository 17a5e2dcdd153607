"""Which model to use, whether it is there, and how to get it if not."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit

from agent.models import providers
from agent.models.asker import DEADLINE, EMPTY, Asker, Options
from agent.models.base import Listed, Model, ModelError, Pullable, Request
from agent.models.queue import Queue
from engine.errors import BadInput
from engine.words import closest, listing

DEFAULT_MODEL = "llama3.2:3b"
NO_MODEL = "none"
_IMPLIED = re.compile(r"^(?:registry\.ollama\.ai/)?library/|:latest$")


@dataclass(frozen=True)
class Status:
    ready: bool
    message: str
    listed: tuple[Listed, ...] = ()
    commands: tuple[str, ...] = ()
    """What to run to mend it."""
    reachable: bool = True
    model: Listed | None = None
    """The server's entry for the model. With one, a model that isn't ready is failing."""
    can_pull: bool = False

    @property
    def installed(self) -> list[str]:
        return [x.name for x in self.listed]

    @property
    def advice(self) -> str:
        return "\n    ".join([self.message, *self.commands])


@dataclass(frozen=True)
class ModelSettings:
    name: str = DEFAULT_MODEL
    deadline: float = DEADLINE
    base_url: str | None = None
    """A server in place of the local Ollama."""
    key: str = field(default="", repr=False)
    options: Options = field(default_factory=Options)
    provider: str | None = None
    """The server's kind. Without it: OpenAI-compatible at `base_url`, and else Ollama."""
    named: bool = True
    """False if nobody chose `name`, so that a server's only model will do."""
    digest: str = ""

    @property
    def wanted(self) -> bool:
        return self.name.casefold() != NO_MODEL

    def called(self, name: str) -> "ModelSettings":
        """Another model on the same server."""
        return replace(self, name=name, named=True, digest="")

    def with_host_key(self) -> "ModelSettings":
        """For an endpoint that the host named on the command line: the only kind to get its key."""
        key = os.environ.get("LAMPLIGHT_API_KEY", "").strip() if self.base_url else ""
        return replace(self, key=key)

    def as_listed(self, status: Status) -> "ModelSettings":
        """With the server's own spelling of the name, and the model's digest."""
        if status.model is None:
            return self
        same = self.name.removesuffix(":latest") == status.model.name
        name = self.name if same else status.model.name
        return replace(self, name=name, named=True, digest=status.model.digest)

    def connect(self) -> Model:
        provider = self.provider or ("openai" if self.base_url else "ollama")
        return providers.connect(provider, self.name, self.base_url, self.key)

    def asker(self, seed: int | None = None, queue: Queue | None = None) -> Asker:
        return Asker(self.connect(), self.deadline, seed, queue, self.options)

    def status(self) -> Status:
        """What the server's list says. Whether a listed model answers is for `check` to find."""
        model = self.connect()
        pull = f"ollama pull {self.name if self.wanted else DEFAULT_MODEL}"
        try:
            listed = tuple(model.installed())
        except ModelError as error:
            if self.base_url:
                return Status(False, f"{error}. Check the endpoint and its key.", reachable=False)
            advice = "Install it from ollama.com, then run:"
            return Status(False, f"{error}. {advice}", (), ("ollama serve", pull), reachable=False)
        if not self.wanted:
            return Status(False, "No model is chosen. Pick one to use it.", listed)
        found = _find(self.name, listed)
        missing = Status(False, "", listed, can_pull=found is None and isinstance(model, Pullable))
        # What is typed leaves the machine for a cloud model, so one is never taken unasked.
        local = [x for x in listed if not x.cloud]
        if found := found or (local[0] if len(local) == 1 and not self.named else None):
            cloud = " It is a cloud model: what it is asked leaves this machine." * found.cloud
            return replace(
                missing, ready=True, message=f"{found.name} is ready.{cloud}", model=found
            )
        if missing.can_pull:
            guess = closest(self.name, missing.installed) if self.named else None
            advice = f"Did you mean {guess}? If not, run:" if guess else "Run:"
            return replace(
                missing, message=f"{self.name} isn't installed. {advice}", commands=(pull,)
            )
        some = listing(missing.installed[:8], "or") or "it lists none"
        return replace(missing, message=f"The server has no model {self.name}. Pick one: {some}.")

    def check(self, deadline: float | None = None) -> str:
        """Make one real call. Returns why it failed, or nothing."""
        prompt = self.options.prompts["check"]
        request = Request(prompt.messages({}), prompt.max_tokens, temperature=prompt.temperature)
        try:
            reply = self.connect().complete(replace(request, deadline=deadline or self.deadline))
        except ModelError as error:
            return str(error)
        return "" if reply.text.strip() or reply.thinking or reply.cut_off else EMPTY

    def failing(self, fault: str) -> str:
        return f"{self.name} is failing: {fault.rstrip('.')}."


def _find(name: str, listed: Sequence[Listed]) -> Listed | None:
    """As Ollama matches: letter case doesn't count, and the tag `latest` goes without saying."""

    def key(name: str) -> str:
        return _IMPLIED.sub("", name.strip().casefold())

    alike = [x for x in listed if key(x.name) == key(name)]
    return next((x for x in alike if x.name == name), alike[0] if alike else None)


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
