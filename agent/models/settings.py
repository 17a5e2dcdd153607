"""Which model to use, whether it is there, and how to get it if not."""

from dataclasses import dataclass

from agent.models.base import Model, ModelError

DEFAULT_MODEL = "llama3.2:3b"
NO_MODEL = "none"
DEADLINE = 20.0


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

    @property
    def wanted(self) -> bool:
        return self.name.casefold() != NO_MODEL

    def connect(self) -> Model:
        # Imported here so that a run without a model doesn't pay for the client.
        from agent.models.ollama import OllamaModel

        return OllamaModel(self.name)

    def status(self) -> Status:
        pull = f"ollama pull {self.name if self.wanted else DEFAULT_MODEL}"
        try:
            installed = tuple(self.connect().installed())
        except ModelError as error:
            advice = "Install it from ollama.com, then run:"
            return Status(False, f"{error}. {advice}", (), ("ollama serve", pull), reachable=False)
        if not self.wanted:
            return Status(False, "No model is chosen.", installed)
        if self.name.removesuffix(":latest") not in installed:
            return Status(False, f"{self.name} isn't installed. Run:", installed, (pull,))
        return Status(True, f"{self.name} is ready.", installed)
