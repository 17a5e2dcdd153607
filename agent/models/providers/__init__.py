"""The kinds of model server, by name. A new kind is one file here and one entry in the table."""

from pkgutil import resolve_name

from agent.models.base import Model

# By import path, so that a run pays for no client but its own.
PROVIDERS = {
    "ollama": "agent.models.providers.ollama:OllamaModel",
    "openai": "agent.models.providers.openai:OpenAIModel",
}


def connect(provider: str, name: str, url: str | None, key: str) -> Model:
    model: Model = resolve_name(PROVIDERS[provider])(name, url, key)
    return model
