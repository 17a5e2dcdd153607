"""The small cards of the dashboard."""

from collections.abc import Mapping, Sequence
from html import escape

from agent.memory import Memory
from agent.policies import DESCRIPTIONS
from engine.adventure.solver.search import Verdict
from engine.game import Observation
from ui.sessions.gallery import Listing
from ui.sessions.model_roles import Outage

MOST_BUTTONS = 30


def button(label: str, command: str, style: str = "") -> str:
    return (
        f'<button type="button" class="chip {style}" data-key="{escape(command)}" '
        f'data-command="{escape(command)}" aria-label="{escape(command)}" '
        f'title="{escape(command)}">{escape(label)}</button>'
    )


def quiet(text: str) -> str:
    return f'<span class="quiet" data-key="quiet">{escape(text)}</span>'


def things(commands: Mapping[str, str], empty: str) -> str:
    """Draw a button for each thing in `commands`, which maps its name to the verb to play."""
    names = list(commands)
    chips = "".join(
        button(name, f"{commands[name]} {name}", commands[name]) for name in names[:MOST_BUTTONS]
    )
    more = quiet(f"and {len(names) - MOST_BUTTONS} more") if len(names) > MOST_BUTTONS else ""
    return chips + more or quiet(empty)


def exits(ways: Sequence[str], memory: Memory) -> str:
    place, unexplored = memory.here, memory.here.unexplored()
    walks = {way: memory.wording.spell(place.command_for(way)) for way in ways[:MOST_BUTTONS]}
    chips = []
    for way, walk in walks.items():
        if place.barrier(way):
            chips.append(button(f"{way} ✕", walk, "shut"))
        elif way in unexplored:
            chips.append(button(f"{way} ★", walk, "frontier"))
        else:
            chips.append(button(way, walk))
    return "".join(chips) or quiet("None")


def room(name: str, description: str) -> str:
    return (
        f'<div data-key="{escape(name)}"><h2>{escape(name)}</h2><p>{escape(description)}</p></div>'
    )


def goal(seen: Observation, steps: int, par: Verdict | None) -> str:
    score = "unknown" if seen.score is None else str(seen.score)
    score += f" of {seen.max_score}" if seen.max_score and seen.score is not None else ""
    facts = [f"Score <b>{score}</b>", f"Steps <b>{steps}</b>"]
    if par and par.solution is not None:
        length = f"{'' if par.shortest else '≤ '}{len(par.solution)}"
        gloss = "the shortest win" if par.shortest else "the best win found"
        facts.append(f'Par <b>{length}</b> <span class="gloss">({gloss})</span>')
    if seen.turns_left is not None:
        facts.append(f"Turns left <b>{seen.turns_left}</b>")
    aim = escape(seen.goal or "Score points")
    verdict = {"won": "Won", "lost": "Lost", "ended": "Ended"}.get(seen.outcome)
    badge = f'<b class="verdict {seen.outcome}" data-key="end">{verdict}</b>' if verdict else ""
    return (
        f'{badge}<h3 data-key="label">Goal</h3>'
        f'<span class="aim" data-key="aim" title="{aim}">{aim}</span>'
        + "".join(f'<span class="fact">{fact}</span>' for fact in facts)
    )


def agent_options() -> str:
    return "".join(
        f'<option value="{name}">{name}: {escape(description)}</option>'
        for name, description in DESCRIPTIONS.items()
    )


def game_title(game: Listing) -> str:
    """Draw the title of the game in hand. The page sets its controls from the attributes."""
    return (
        f'<span data-name="{escape(game.name)}" data-agent="{game.agent}" '
        f'data-steps="{game.steps}">{escape(game.title)}</span>'
    )


def notice(text: str) -> str:
    """The page hides the news of an outage once its header shows that the outage is over."""
    if isinstance(text, Outage):
        return f'<span class="outage">{escape(text)}</span>'
    return escape(text)


def session(id: str, element_id: str = "session-id") -> str:
    return f'Session <code id="{element_id}" data-session="{id}">{id}</code>'


def share(link: str, code: str) -> str:
    return (
        '<details class="menu" name="menu"><summary class="chip">Share</summary>'
        '<div class="card share">'
        f'{code}<code>{escape(link)}</code><p class="quiet">Scan it on the same network.</p>'
        "</div></details>"
    )
