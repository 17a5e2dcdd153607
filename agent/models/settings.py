"""Which model to use, whether it is there, and how to get it if not."""

import ipaddress
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from agent.models import providers
from agent.models.asker import EMPTY, Asker, Options
from agent.models.base import LanguageModel, Listed, ModelError, Pullable, Request
from agent.models.builtin import files
from agent.models.builtin.files import BUILTIN
from agent.models.habits import Habits, complete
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
    download: str = ""
    """The name of a model that is missing, and that can be downloaded."""

    @property
    def installed(self) -> list[str]:
        return [model.name for model in self.listed]

    @property
    def advice(self) -> str:
        return "\n    ".join([self.message, *self.commands])


@dataclass(frozen=True)
class ModelSettings:
    name: str = DEFAULT_MODEL
    deadline: float | None = None
    """Seconds for one call. With none, a call may go on while the server is at work."""
    base_url: str | None = None
    """A server in place of the local Ollama."""
    key: str = field(default="", repr=False)
    options: Options = field(default_factory=Options)
    provider: str | None = None
    """The server's kind. Without it: OpenAI-compatible at `base_url`, and else Ollama."""
    named: bool = True
    """False if nobody chose `name`, so that another model at hand will do."""
    digest: str = ""
    host_files: tuple[Path, ...] = ()
    """GGUF files that the host named, which may lie outside the models folder."""
    hosts_choice: "ModelSettings | None" = field(default=None, repr=False)
    """Set when the name may be someone else's. Only this model may then leave the machine."""

    @property
    def wanted(self) -> bool:
        return self.name.casefold() != NO_MODEL

    @property
    def is_file(self) -> bool:
        """Whether Lamplight runs this model itself."""
        return self._runs_files and files.names_a_file(self.name)

    @property
    def _runs_files(self) -> bool:
        """Where a server was named, every name is one of that server's."""
        return not (self.base_url or self.provider)

    def called(self, name: str) -> "ModelSettings":
        """Another model of those on offer. The name may be a visitor's, and is never a path."""
        if self._runs_files and name.casefold() == BUILTIN:
            name = BUILTIN
        return replace(self, name=name, named=True, digest="")

    def for_visitors(self) -> "ModelSettings":
        """Limit later names to this model and the local ones: no other cloud or endpoint model."""
        return replace(self, hosts_choice=self.hosts_choice or self)

    def named_by_host(self, name: str) -> "ModelSettings":
        """As `called`, for the host's own words, which may be the path of a GGUF file."""
        model = self.called(name)
        if not model.is_file or model.name == BUILTIN:
            return model
        file = files.find_file(name)
        if file == files.builtin_file().absolute():
            return self.called(BUILTIN)
        return replace(self.called(file.name), host_files=(file,))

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

    def connect(self) -> LanguageModel:
        if self.is_file:
            missing = files.builtin_file() if self.name == BUILTIN else Path(os.devnull)
            file = files.model_files(self.host_files).get(self.name, missing)
            return providers.open_file(self.name, file)
        return self._on_server()

    def _on_server(self) -> LanguageModel:
        provider = self.provider or ("openai" if self.base_url else "ollama")
        return providers.connect(provider, self.name, self.base_url, self.key)

    def asker(
        self,
        seed: int | None = None,
        queue: Queue | None = None,
        habits: Habits | None = None,
        **more: Any,
    ) -> Asker:
        """An Asker for this model. `more` are its keyword arguments."""
        return Asker(self.connect(), self.deadline, seed, queue, self.options, habits, **more)

    def status(self) -> Status:
        """Which models there are, and which one plays. `check` finds whether it answers."""
        # A server with no list of its own claims whichever name it is asked by.
        server, fault = (self.hosts_choice or self)._on_server(), ""
        try:
            listed = server.installed()
        except ModelError as error:
            listed, fault = [], str(error)
        if self._runs_files:
            on_disk = files.model_files(self.host_files).items()
            listed += [files.listed(name, file) for name, file in on_disk]
        offered = self.hosts_choice._shared(listed) if self.hosts_choice else listed
        status = Status(False, "", tuple(offered), reachable=not fault)
        if fault and self.base_url:
            return replace(status, message=f"{fault}. Check the endpoint and its key.")
        if not self.wanted:
            return replace(status, message="No model is chosen. Pick one to use it.")
        found = _find(self.name, listed)
        if not (found or fault or self.is_file) and isinstance(server, Pullable):
            status = replace(status, download=self.name)
        found = found or self._stand_in(listed)
        if found and found in offered:
            return replace(status, ready=True, message=self._readiness(found), model=found)
        if found:
            return replace(status, message=f"Only the host can choose {found.name}.")
        if listed and not offered and self.base_url and not status.download:
            return replace(status, message="The host has chosen none of the endpoint's models.")
        return self._missing(status, fault)

    def _shared(self, listed: Sequence[Listed]) -> list[Listed]:
        """List the models that a host who chose this one lets others use."""
        own = _find(self.name, listed) or self._stand_in(listed)
        return [model for model in listed if model == own or not (model.cloud or self.base_url)]

    def _readiness(self, model: Listed) -> str:
        """Say that a model is ready, and where its prompts go if that isn't this machine."""
        if model.is_file and model.name == BUILTIN:
            return f"{files.TITLE}, the built-in model, is ready."
        ready, leaves = f"{model.name} is ready.", "what it is asked leaves this machine"
        if model.cloud:
            return f"{ready} It is a cloud model: {leaves}."
        server = "" if model.is_file else self.base_url or os.environ.get("OLLAMA_HOST", "")
        if machine := _other_machine(server):
            return f"{ready} It runs at {machine}: {leaves}."
        if self.base_url and self.hosts_choice:
            return f"{ready} What it is asked goes to the host's endpoint."
        return ready

    def _stand_in(self, listed: Sequence[Listed]) -> Listed | None:
        """If none was named: one in Ollama, another server's only one, or the built-in one."""
        if self.named:
            return None
        # What is typed leaves the machine for a cloud model, so one is never taken unasked.
        local = [model for model in listed if not (model.cloud or model.is_file)]
        if self.base_url:
            return local[0] if len(local) == 1 else None
        return local[0] if local else _find(BUILTIN, listed)

    def _missing(self, status: Status, fault: str) -> Status:
        """Say how to get the model. `fault` is why Ollama didn't answer, if it didn't."""
        pull = f"ollama pull {self.name}"
        commands = ("ollama serve", pull) if fault else (pull,)
        fetch = f"--model {BUILTIN} downloads {files.TITLE} ({files.GIGABYTES} GB)"
        if self.is_file and self.name == BUILTIN:
            return replace(status, message=f"{files.TITLE} isn't downloaded.", download=BUILTIN)
        if self.is_file:
            return replace(status, message=f"The host has no model file {self.name}.")
        if self._runs_files and not self.named:
            ollama = "install Ollama from ollama.com, then run" if fault else "run"
            message = f"There is no model yet. {fetch}. Or {ollama}:"
            return replace(status, message=message, commands=commands, download=BUILTIN)
        if fault:
            message = f"{fault}. Install it from ollama.com, then run:"
            return replace(status, message=message, commands=commands)
        if status.download:
            guess = closest(self.name, status.installed) if self.named else None
            advice = f"Did you mean {guess}? If not, run:" if guess else "Run:"
            message = f"{self.name} isn't installed. {advice}"
            return replace(status, message=message, commands=commands)
        some = listing(status.installed[:8], "or") or "it lists none"
        return replace(status, message=f"The server has no model {self.name}. Pick one: {some}.")

    def check(self) -> str:
        """Make one real call. Returns why it failed, or nothing."""
        prompt = self.options.prompts["check"]
        request = Request(
            prompt.messages({}),
            prompt.max_tokens,
            temperature=prompt.temperature,
            deadline=self.deadline,
        )
        try:
            reply = complete(self.connect(), Habits(), request)
        except ModelError as error:
            return str(error)
        return "" if reply.text.strip() or reply.thinking or reply.cut_off else EMPTY

    def failing(self, fault: str) -> str:
        return f"{self.name} is failing: {fault.rstrip('.')}."


def _other_machine(address: str) -> str:
    """Return the host in a server's address, or nothing if it is this machine."""
    try:
        host = urlsplit(address if "://" in address else f"//{address.strip()}").hostname or ""
    except ValueError:
        return address
    try:
        ip = ipaddress.ip_address(host)
    except ValueError:
        return "" if host == "localhost" else host
    return "" if ip.is_loopback or ip.is_unspecified else host


def _find(name: str, listed: Sequence[Listed]) -> Listed | None:
    """As Ollama matches: letter case doesn't count, and the tag `latest` goes without saying."""

    def key(name: str) -> str:
        return _IMPLIED.sub("", name.strip().casefold())

    alike = [model for model in listed if key(model.name) == key(name)]
    return next((model for model in alike if model.name == name), alike[0] if alike else None)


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
