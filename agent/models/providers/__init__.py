"""The kinds of model server, by name. A new kind is one file here and one entry in the table."""

from pathlib import Path
from pkgutil import resolve_name

from agent.models.base import LanguageModel

# By import path, so that a run pays for no client but its own.
PROVIDERS = {
    "ollama": "agent.models.providers.ollama:OllamaModel",
    "openai": "agent.models.providers.openai:OpenAIModel",
}


def connect(provider: str, name: str, url: str | None, key: str) -> LanguageModel:
    """The model of this name on a server of that kind."""
    model: LanguageModel = resolve_name(PROVIDERS[provider])(name, url, key)
    return model


def open_file(name: str, file: Path) -> LanguageModel:
    """A model in a GGUF file, which needs no server."""
    model: LanguageModel = resolve_name("agent.models.providers.builtin:BuiltinModel")(name, file)
    return model
