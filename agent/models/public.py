"""The chosen model, as a policy of the user's own sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import TypeAdapter

from agent.models.asker import Asker
from agent.models.base import Message

_MESSAGES = TypeAdapter(list[Message])


class Model:
    """The model in `--model`, as it is given to a policy whose constructor names `model`.

    Its calls are seeded, counted and traced, and obey --deadline, --think and --temperature.

    >>> class Advised:
    ...     def __init__(self, model):
    ...         self.model = model
    ...     def decide(self, observation, memory):
    ...         return Decision(self.model.ask(f"{observation.text} What now?"), "", "model")
    """

    def __init__(self, asker: Asker) -> None:
        self.name = asker.model.name
        self._asker = asker

    def ask(
        self,
        prompt: str | Sequence[Mapping[str, str]],
        *,
        max_tokens: int = 100,
        temperature: float = 0.2,
        stop: str | Sequence[str] = (),
        schema: Mapping[str, Any] | None = None,
    ) -> str:
        """Ask the model, and give its reply, which is empty if the call failed.

        Args:
            prompt: A text, or messages that each have a `role` and a `content`.
            max_tokens: The longest reply.
            temperature: From 0 to 2, how freely the reply is drawn.
            stop: Text that ends the reply.
            schema: A JSON schema that the reply must follow.
        """
        messages = [{"role": "user", "content": prompt}] if isinstance(prompt, str) else prompt
        return self._asker.chat(
            _MESSAGES.validate_python(messages),
            max_tokens=max_tokens,
            temperature=temperature,
            stop=(stop,) if isinstance(stop, str) else tuple(stop),
            schema=schema,
        ).reply
