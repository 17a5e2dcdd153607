"""The dashboard's panels, read from the live session."""

from html import escape

from agent.runs.player import Player
from engine.adventure.solver.search import Verdict
from engine.session import Session
from engine.story import process
from ui.page.views import calls, cards, chains, costs, log, maps, meddle, solving, thinking
from ui.sessions import state
from ui.sessions.live_game import LiveGame


def play_panels(player: Player, par: Verdict | None = None) -> dict[str, str]:
    """Draw the panels that a live game and a recorded one share, as HTML by panel name."""
    memory, seen = player.memory, state.sight(player)
    rooms, here, inventory = state.lists(player)
    verbs = dict.fromkeys(seen.objects or (), "take")
    verbs |= dict.fromkeys((*seen.fixtures, *seen.people), "examine")
    verbs |= dict.fromkeys(seen.closed, "open")
    # Par is in a world's own turns, which `help`, nonsense and a line after the end don't cost.
    steps = seen.turn if player.session.capabilities.world else player.session.steps
    return {
        "goal": cards.goal(seen, steps, par),
        "room": cards.room(seen.room or "", seen.description or ""),
        "objects": cards.things(verbs, "Nothing here"),
        "exits": cards.exits(seen.exits or (), memory),
        "inventory": cards.things(dict.fromkeys(seen.inventory or (), "drop"), "Empty hands"),
        "map": maps.known_map(memory),
        "log": log.reasoning(player.log),
        "puzzles": thinking.thinking(memory, player.inquiry),
        "rooms": chains.room_chain(rooms.head, here),
        "items": chains.item_chain(inventory.head),
        "inspector": calls.inspector(player.log),
        "costs": costs.costs(player.log),
    }


def board(live: LiveGame) -> dict[str, str]:
    """Draw every panel of a live game.

    While a character speaks the session is locked, so only the activity panels are drawn.
    """
    session = live.session
    while not session.lock.acquire(timeout=0.05):
        if live.speaking:
            return _news(live)
    try:
        par = live.par.verdict if live.par else None
        return play_panels(live.player, par) | {
            "par-wanted": live.par.world if live.par and not par else "",
            "session": f'{cards.session(live.id)} <a href="api/trace?session={live.id}" download>'
            "Download trace</a>",
            "game": escape(session.game.name),
            "answer": log.answer(live.player.log),
            "stories": "" if process.available() else escape(process.INSTALL),
            "solver": solving.card(live.solving, session.game.name, len(session.turns)),
            **meddle.choices(session.capabilities.world),
            **_news(live),
        }
    finally:
        session.lock.release()


def _news(live: LiveGame) -> dict[str, str]:
    activity = live.activity()
    # benchmarks/bench_crowd.py times each step of a run from `data-due` to its arrival.
    due = live.run.due if live.run else 0
    busy = f'<span class="busy" data-due="{due}">{escape(activity)}</span>'
    return {
        "activity": busy if activity else _prompt(live.session),
        "notice": escape(live.notice),
        "exchange": calls.exchange(live.player.log, live.agents_call()),
        "thought": escape(live.thought()),
    }


def _prompt(session: Session) -> str:
    """Say what input the game waits for. `data-enter` lets the command box send an empty line."""
    game = session.capabilities
    if session.over:
        typed = "Type undo, restore or restart, or pick another world"
        return cards.quiet(typed if game.turns_back else "Press Reset, or pick another world")
    hint = ""
    if game.awaits_key:
        hint += cards.quiet("Waiting for a key: type it, or just press Enter")
    if game.takes_empty_line:
        hint += '<span data-key="enter" data-enter hidden></span>'
    return hint
