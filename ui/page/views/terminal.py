"""The Lighthouse tab's transcript and status bar."""

from collections.abc import Collection, Sequence
from html import escape

from engine.events import Event
from engine.game import Observation
from engine.session import Turn
from ui.sessions.live_game import PendingLine

MOST_TURNS = 120
_SOURCES = {
    "gift": "Author's words for a gift or a refusal",
    "doubt": "Author's words for a claim that the world knows nothing of",
    "picked": "Author's line, picked by the model",
    "script": "Author's line, chosen by the script",
    "own": "Model's own words",
}


def bar(seen: Observation) -> str:
    left = "no limit" if seen.turns_left is None else seen.turns_left
    urgent = ' class="urgent"' if seen.turns_left is not None and seen.turns_left <= 10 else ""
    return (
        f"<b>{escape(seen.room or '')}</b><span{urgent}>Turns left: {left}</span>"
        f"<span>Carrying: {escape(', '.join(seen.inventory or ()) or 'nothing')}</span>"
    )


def transcript(
    turns: Sequence[Turn], speakers: Collection[str], pending: PendingLine | None, activity: str
) -> str:
    """Draw the latest turns. `pending` follows them, until its own turn is among them."""
    first = max(0, len(turns) - MOST_TURNS)
    parts = [_turn(index, turns[index], speakers) for index in range(first, len(turns))]
    if pending and pending.turn == len(turns):
        parts.append(
            f'<div data-key="{len(turns)}"><p class="typed">{escape(pending.command)}</p>'
            f'<p class="speech busy">{escape(pending.words or activity)}</p></div>'
        )
    return "".join(parts)


def _turn(index: int, turn: Turn, speakers: Collection[str]) -> str:
    lines = [f'<p class="typed">{escape(turn.decision.command)}</p>'] if turn.decision else []
    for line in filter(None, turn.observation.text.splitlines()):
        style = "speech" if any(line.startswith(f"{name}: “") for name in speakers) else ""
        style = "title" if line == turn.observation.room or line.startswith("***") else style
        lines.append(f'<p class="{style}">{escape(line)}</p>')
    lines += [_debug(event) for event in turn.events if event.name == "character_spoke"]
    return f'<div data-key="{index}">{"".join(lines)}</div>'


def _debug(event: Event) -> str:
    """How an answer came about. An older save's event has no parts, facts or dropped words."""
    data = event.data
    lines = [f"Answered by the {data['by']}. {data['fault']}"]
    for ruling in data["rulings"]:
        if ruling["applied"]:
            lines.append(f"applied {ruling['call']}")
        else:
            lines.append(f"REJECTED {ruling['call']}: {ruling['note']}")
    if data["raw"]:
        lines.append(f"The model wrote: {data['raw']}")
    lines += [f"{_SOURCES[part['source']]}: {part['text']}" for part in data.get("parts", ())]
    lines += [f"DROPPED “{left['text']}” {left['why']}" for left in data.get("dropped", ())]
    text = escape("\n".join(lines))
    return f'<div class="debug"><pre>{text}</pre>{_facts(data.get("facts", ()))}</div>'


def _facts(facts: Sequence[str]) -> str:
    if not facts:
        return ""
    text = escape("\n".join(facts))
    title = f"Facts given to the model ({len(facts)})"
    return f"<details><summary>{title}</summary><pre>{text}</pre></details>"
