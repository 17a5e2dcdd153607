"""The model's calls in a step: what it was sent, what it thought and what it replied."""

from collections.abc import Sequence
from html import escape

from agent.models.asker import CallInHand, Exchange
from agent.runs.player import Entry
from ui.page.views.cards import quiet


def inspector(log: Sequence[Entry]) -> str:
    """Draw the model calls of the latest step that had any."""
    entry = next((entry for entry in reversed(log) if entry.calls), None)
    if entry is None:
        return quiet("No model has been asked in this game. Try direct or chat with a model.")
    return "".join(_call(entry.step, call) for call in entry.calls)


def exchange(log: Sequence[Entry], in_hand: CallInHand | None) -> str:
    """The question and the reply of the call in hand, or else of the latest step's last call."""
    if in_hand:
        question, reply = in_hand.request.messages[-1].content, in_hand.words
    elif log and log[-1].calls:
        call = log[-1].calls[-1]
        question, reply = call.messages[-1].content, call.reply or "(no reply)"
    else:
        return ""
    state = "reply writing" if in_hand else "reply"
    return (
        f'<div class="question" tabindex="0" role="region" aria-label="Prompt">'
        f"<span>{escape(question)}</span></div>"
        f'<p class="{state}"><b>Model</b> <span>{escape(reply)}</span></p>'
    )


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
