"""The model's calls in a step: what it was sent, what it thought and what it replied."""

from collections.abc import Sequence
from html import escape

from agent.models.asker import Exchange
from agent.runs.player import Entry


def inspector(log: Sequence[Entry]) -> str:
    """Draw the model calls of the latest step that had any."""
    entry = next((entry for entry in reversed(log) if entry.calls), None)
    return "".join(_call(entry.step, call) for call in entry.calls) if entry else ""


def _call(step: int, call: Exchange) -> str:
    messages = "\n\n".join(
        f"<b>{message.role}</b>\n{escape(message.content)}" for message in call.messages
    )
    characters = sum(len(message.content) for message in call.messages)
    thinking = ""
    if call.thinking:
        thinking = f"<h3>Thinking</h3>{_text('thinking', escape(call.thinking))}"
    reply = f"(no reply: {call.fault})" if call.fault else call.reply
    dropped = f", without its {call.dropped_turns} oldest turns" if call.dropped_turns else ""
    return (
        f"<h3>Step {step}, prompt {escape(call.name)}: {characters} characters, "
        f"{call.prompt_tokens} tokens{dropped}</h3>{_text('prompt', messages)}{thinking}"
        f"<h3>Reply: {call.output_tokens} tokens, {call.seconds:.2f} s</h3>"
        f"{_text('reply', escape(reply))}"
    )


def _text(style: str, html: str) -> str:
    return f'<pre class="{style}" tabindex="0">{html}</pre>'
