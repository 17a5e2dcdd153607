"""Memory in words, for MCP clients. Every report has a bounded length."""

from itertools import islice

from agent.memory import Attempt, Memory
from agent.memory.routes import routes
from agent.perception.command import INVENTORY
from agent.planning.selector import Selector
from engine.game import Observation
from engine.words import clip

MOST_PLACES = 60


def tally(seen: Observation, moves: int) -> str:
    return f"[Score: {'unknown' if seen.score is None else seen.score} | Moves: {moves}]"


def after_move(seen: Observation, moves: int) -> str:
    verdict = "the story has ended" if seen.outcome == "ended" else f"you have {seen.outcome}"
    ending = "" if seen.outcome == "playing" else f"\nGAME OVER: {verdict}."
    return f"{seen.text}\n\n{tally(seen, moves)}{ending}"


def _outcome(attempt: Attempt) -> str:
    failed = " (failed)" if attempt.refusal else ""
    return f"- {clip(str(attempt.command), 60)}{failed}: {clip(attempt.text, 70)}"


def situation(memory: Memory) -> str:
    """Report the goal, place, score, last five actions and current text."""
    seen, here = memory.latest, memory.here
    lines = [f"Goal: {seen.goal}"] if seen.goal else []
    lines += [f"Place: {here.key}", f"Visits: {here.visits}"]
    lines.append(f"Score: {'unknown' if seen.score is None else seen.score}")
    recent = [_outcome(attempt) for attempt in memory.recent][-5:]
    lines += ["Recent actions:", *(recent or ["- none"])]
    return "\n".join([*lines, "Current text:", seen.text[-4000:]])


def inventory(memory: Memory) -> str:
    carried = f"Carrying: {', '.join(memory.inventory) or 'nothing'}."
    if not memory.here.reported and INVENTORY not in memory.handled:
        return (
            f'{carried} That is only what was seen to be taken; the action "inventory" lists all.'
        )
    return carried


def known_map(memory: Memory) -> str:
    """Report the nearest places, each with its links and untried exits."""
    near = [route.place for route in islice(routes(memory), MOST_PLACES)]
    rest = (place for place in memory.places.values() if place not in near)
    lines = []
    for place in [*near, *islice(rest, MOST_PLACES - len(near))]:
        links = [f"{way} -> {exit.to}" for way, exit in place.exits.items() if exit.to]
        untried = ", ".join(place.unexplored()) or "none"
        mark = " (you are here)" if place is memory.here else ""
        lines.append(
            f"{place.key}{mark}: {', '.join(links) or 'no known links'}; untried: {untried}"
        )
    if len(memory.places) > len(lines):
        lines.append(f"and {len(memory.places) - len(lines)} places further off")
    return "\n".join(lines)


def location_log(memory: Memory) -> str:
    """Report what has been tried in the present place, and what the skills would try next."""
    here = memory.here
    tried = sorted(here.attempts(), key=lambda attempt: attempt.step)
    moves = [_outcome(attempt) for attempt in tried if attempt.command.way][-12:]
    others = [_outcome(attempt) for attempt in tried if not attempt.command.way][-20:]
    leads = map(str, Selector(0).commands_here(memory)[:6])
    return "\n".join(
        [
            f"Place: {here.key}",
            f"Untried exits: {', '.join(here.unexplored()) or 'none'}",
            f"Promising leads: {', '.join(leads) or 'none'}",
            "Moves tried:",
            *(moves or ["- none"]),
            "Other actions tried:",
            *(others or ["- none"]),
        ]
    )
