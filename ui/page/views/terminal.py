"""The terminal's transcript and status bar, in the Lighthouse tab and on a player's page."""

from collections.abc import Collection, Sequence
from html import escape

from engine.events import Event
from engine.session import Turn
from ui.page.views import cards
from ui.sessions.live_game import LiveGame, PendingLine
from ui.sessions.state import place_of

MOST_TURNS = 120
_SOURCES = {
    "gift": "Author's words for a gift or a refusal",
    "doubt": "Author's words for a claim that the world knows nothing of",
    "picked": "Author's line, picked by the model",
    "script": "Author's line, chosen by the script",
    "own": "Model's own words",
}


def draw(live: LiveGame, *, debug: bool) -> dict[str, str]:
    """Draw a terminal's panels. Without `debug` they have only what the game tells its player.

    They are drawn from the transcript without the lock, which is held while a character speaks.
    """
    session = live.session
    pending = live.speaking  # Read before the turns, so that a line is always in one of the two.
    turns, speakers = list(session.turns), session.capabilities.characters
    first = max(0, len(turns) - MOST_TURNS)
    parts = [_turn(index, turns[index], speakers, debug) for index in range(first, len(turns))]
    if pending and pending.turn == len(turns):
        # A model thinks aloud about all that its character knows.
        doing = [live.activity(), live.thought() if debug else ""]
        parts.append(_pending(pending, ": ".join(filter(None, doing))))
    ended = "The game is over. Press New game to play again." if session.over else ""
    notice = cards.notice(live.notice or ended)
    return {"bar": _bar(live), "transcript": "".join(parts), "notice": notice}


def _bar(live: LiveGame) -> str:
    """`data-enter` lets the command box send an empty line, and `data-over` shows New game."""
    seen, game = live.session.turns[-1].observation, live.session.capabilities
    parts = [f"<b>{escape(place_of(live.player))}</b>"]
    if seen.score is not None:
        most = f" of {seen.max_score}" if seen.max_score else ""
        parts.append(f"<span>Score: {seen.score}{most}</span>")
    if seen.turns_left is not None:
        urgent = ' class="urgent"' if seen.turns_left <= 10 else ""
        parts.append(f"<span{urgent}>Turns left: {seen.turns_left}</span>")
    if seen.inventory is not None:
        parts.append(f"<span>Carrying: {escape(', '.join(seen.inventory) or 'nothing')}</span>")
    if game.awaits_key:
        parts.append("<span>Waiting for a key: type it, or just press Enter</span>")
    if game.takes_empty_line:
        parts.append("<span data-enter hidden></span>")
    if live.session.over:
        parts.append("<span data-over hidden></span>")
    return "".join(parts)


def _pending(line: PendingLine, activity: str) -> str:
    return (
        f'<div data-key="{line.turn}"><p class="typed">{escape(line.command)}</p>'
        f'<p class="speech busy">{escape(line.words or activity)}</p></div>'
    )


def _turn(index: int, turn: Turn, speakers: Collection[str], debug: bool) -> str:
    lines = [f'<p class="typed">{escape(turn.typed or "")}</p>'] if turn.decision else []
    for line in filter(None, turn.observation.text.splitlines()):
        style = "speech" if any(line.startswith(f"{name}: “") for name in speakers) else ""
        style = "title" if line == turn.observation.room or line.startswith("***") else style
        lines.append(f'<p class="{style}">{escape(line)}</p>')
    if debug:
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
