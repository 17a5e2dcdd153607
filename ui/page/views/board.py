"""The dashboard's panels, read from the live session."""

from html import escape

from agent.models.asker import CallInHand
from agent.runs.player import Player
from engine.adventure.solver.search import Verdict
from engine.session import Session
from ui.page.views import (
    calls,
    cards,
    chains,
    costs,
    ending,
    log,
    maps,
    meddle,
    solving,
    stage,
    thinking,
)
from ui.sessions import gallery, state
from ui.sessions.live_game import LiveGame


def play_panels(
    player: Player, par: Verdict | None = None, in_hand: CallInHand | None = None
) -> dict[str, str]:
    """Draw the panels that a live game and a recorded one share, as HTML by panel name."""
    memory, seen = player.memory, state.sight(player)
    rooms, here, inventory = state.lists(player)
    verbs = dict.fromkeys(seen.objects or (), "take")
    verbs |= dict.fromkeys((*seen.fixtures, *seen.people), "examine")
    verbs |= dict.fromkeys(seen.closed, "open")
    return {
        **stage.stage(player, in_hand),
        "goal": cards.goal(seen, state.steps_against_par(player.session, seen), par),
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

    While a typed line waits for the model the session is locked, so only the news is drawn.
    """
    session = live.session
    while not session.lock.acquire(timeout=0.05):
        if live.speaking:
            call = live.call_in_hand()
            return _news(live) | (stage.writing(call) if call else {})
    try:
        par = live.par.verdict if live.par else None
        world = session.capabilities.world
        game = gallery.listing_of(session.game.name, world.spec.title if world else "")
        return play_panels(live.player, par, _call_to_show(live)) | {
            "par-wanted": live.par.world if live.par and not par else "",
            "session": f'{cards.session(live.id)} <a href="api/trace?session={live.id}" download>'
            "Download trace</a>",
            "game": cards.game_title(game),
            "ending": ending.ending(live.player, par) if session.over else "",
            "answer": log.answer(live.player.log),
            "solver": solving.card(live.tasks.solving, session.game.name, len(session.turns)),
            **meddle.choices(world),
            **_news(live),
        }
    finally:
        session.lock.release()


def _call_to_show(live: LiveGame) -> CallInHand | None:
    """The call in hand, unless the stage is better left with the answer before it.

    In Auto-play the next question follows an answer at once, and a model spends most of a call on
    reading. So an answer stays until the next has begun, or nobody could read it.
    """
    call, player = live.call_in_hand(), live.player
    if call is None or call.words or call.thought:
        return call
    follows_an_answer = live.tasks.is_running and player.log[-1].calls
    return None if player.calls_of_this_step or follows_an_answer else call


def _news(live: LiveGame) -> dict[str, str]:
    activity = live.activity()
    # benchmarks/bench_crowd.py times each step of a run from `data-due` to its arrival.
    due = live.tasks.run.due if live.tasks.run else 0
    busy = f'<span class="busy" data-due="{due}">{escape(activity)}</span>'
    return {
        "activity": busy if activity else _prompt(live.session),
        "notice": cards.notice(live.notice),
        "thought": escape(live.thought()),
    }


def _prompt(session: Session) -> str:
    """Say what input the game waits for. `data-enter` lets the command box send an empty line."""
    game = session.capabilities
    if session.over:
        typed = "Type undo, restore or restart"
        return cards.quiet(typed if game.turns_back else "Press Reset to play again")
    hint = ""
    if game.awaits_key:
        hint += cards.quiet("Waiting for a key: type it, or just press Enter")
    if game.takes_empty_line:
        hint += '<span data-key="enter" data-enter hidden></span>'
    return hint
