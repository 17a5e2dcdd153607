"""The reasoning log, newest first."""

from collections.abc import Sequence
from html import escape

from agent.runs.player import Entry
from engine.game import Observation

MOST_ENTRIES = 40
_NOTABLE = {"room_unlocked": "Unlocked {room}", "goal_completed": "Goal completed"}


def reasoning(log: Sequence[Entry]) -> str:
    first = max(0, len(log) - MOST_ENTRIES)
    entries = (_entry(index, log[index]) for index in reversed(range(first, len(log))))
    return f'<ol class="log">{"".join(entries)}</ol>'


def answer(log: Sequence[Entry]) -> str:
    """Draw the latest command and the game's answer, for a screen with no room for the log."""
    turn = log[-1].turn
    if (decision := turn.decision) is None:
        return ""
    seen, by = turn.observation, decision.decided_by
    text = seen.text if by == "person" else _in_brief(seen)
    return (
        f'<div data-key="{len(log)}" data-by="{by}" tabindex="0"><header>'
        f'<b>{escape(seen.command or decision.command)}</b><span class="by {by}">{by}</span>'
        f"<span>{escape(decision.reason)}</span></header>"
        + "".join(_line("", block) for block in text.split("\n\n"))
        + "</div>"
    )


def _entry(index: int, entry: Entry) -> str:
    """Draw one turn: its command, reason, answer, notable events and any correction."""
    turn, decision = entry.turn, entry.turn.decision
    seen, cost = turn.observation, turn.cost
    if decision is None:
        parts = [f"<header><b>{'Start' if turn.opening else 'The world changed'}</b></header>"]
    else:
        tokens = cost.prompt_tokens + cost.output_tokens
        spent = f"{tokens} tokens · {cost.seconds * 1000:,.0f} ms" if cost.seconds else ""
        by = decision.decided_by
        parts = [
            f'<header><span class="number">{entry.step}</span>'
            f'<b>{escape(seen.command or decision.command)}</b><span class="by {by}">{by}</span>'
            f'<span class="spent">{spent}</span></header>',
            _line("reason", decision.reason),
        ]
    if not (entry.correction and entry.correction.startswith(seen.text)):
        parts.append(_line("said", _in_brief(seen)))
    parts += [
        _line("event", _NOTABLE[event.name].format(room=event.data.get("room")))
        for event in turn.events
        if event.name in _NOTABLE
    ]
    if entry.correction:
        parts.append(_line("correction", entry.correction, "Correction"))
    if entry.loop:
        parts.append(_line("loop", f'"{entry.loop}" has failed twice here.', "Loop hint"))
    return f'<li data-key="{index}">{"".join(parts)}</li>'


def _in_brief(seen: Observation) -> str:
    """Shorten the game's text by replacing the room's description, which the room card shows."""
    blocks = seen.text.split("\n\n")
    return "\n".join(
        f"→ {seen.room}" if block.startswith(f"{seen.room}\n") else block for block in blocks
    )


def _line(style: str, text: str, label: str = "") -> str:
    lead = f"<strong>{label}</strong> " if label else ""
    return f'<p class="{style}">{lead}{escape(text)}</p>' if text else ""
