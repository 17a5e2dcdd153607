"""The reasoning log, newest first."""

from collections.abc import Sequence
from html import escape

from agent.models.asker import Exchange
from agent.runs.player import Entry
from engine.game import Observation
from ui.page.views.costs import charged_calls, in_words

MOST_ENTRIES = 40
_NOTABLE = {"room_unlocked": "Unlocked {room}", "goal_completed": "Goal completed"}


def reasoning(log: Sequence[Entry]) -> str:
    first = max(0, len(log) - MOST_ENTRIES)
    entries = map(_entry, range(first, len(log)), log[first:], charged_calls(log[first:]))
    return f'<ol class="log">{"".join(reversed(list(entries)))}</ol>'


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
        + "".join(line("", block) for block in text.split("\n\n"))
        + "</div>"
    )


def heading(entry: Entry, spent: str = "") -> str:
    """Draw a turn's number, its command and who decided it."""
    turn, decision = entry.turn, entry.turn.decision
    if decision is None:
        return f"<header><b>{'Start' if turn.opening else 'The world changed'}</b></header>"
    command, by = turn.observation.command or decision.command, decision.decided_by
    return (
        f'<header><span class="number">{entry.step}</span><b>{escape(command)}</b>'
        f'<span class="by {by}">{by}</span><span class="spent">{spent}</span></header>'
    )


def consequences(entry: Entry, *, in_full: bool = False) -> str:
    """Draw the game's answer, its notable events, and any belief that it proved wrong."""
    seen, parts = entry.turn.observation, []
    if not (entry.correction and entry.correction.startswith(seen.text)):
        parts.append(line("said", seen.text if in_full else _in_brief(seen)))
    parts += [
        line("event", _NOTABLE[event.name].format(room=event.data.get("room")))
        for event in entry.turn.events
        if event.name in _NOTABLE
    ]
    if entry.correction:
        parts.append(line("correction", entry.correction, "Correction"))
    if entry.loop:
        parts.append(line("loop", f'"{entry.loop}" has failed twice here.', "Loop hint"))
    return "".join(parts)


def line(style: str, text: str, label: str = "") -> str:
    lead = f"<strong>{label}</strong> " if label else ""
    return f'<p class="{style}">{lead}{escape(text)}</p>' if text else ""


def _entry(index: int, entry: Entry, charged: Sequence[Exchange]) -> str:
    """Draw one turn. Calls that were made on the way, and decided no step, get their own line."""
    decision = entry.turn.decision
    if entry.basis:
        deciding = [call for call in charged if call is entry.basis.call]
    elif decision and decision.decided_by == "planner":
        deciding = []
    else:
        deciding = list(charged)
    parts = [heading(entry, in_words(deciding) if deciding else "")]
    if decision:
        parts.append(line("reason", decision.reason))
    if others := [call for call in charged if call not in deciding]:
        questions = "1 question" if len(others) == 1 else f"{len(others)} questions"
        parts.append(line("aside", f"Asked on the way: {questions}, {in_words(others)}"))
    return f'<li data-key="{index}">{"".join(parts)}{consequences(entry)}</li>'


def _in_brief(seen: Observation) -> str:
    """Shorten the game's text by replacing the room's description, which the room card shows."""
    blocks = seen.text.split("\n\n")
    return "\n".join(
        f"→ {seen.room}" if block.startswith(f"{seen.room}\n") else block for block in blocks
    )
