"""The card that marks the end of a game, and suggests what to watch next."""

from html import escape

from agent.runs.player import Player
from engine.adventure.solver.search import Verdict
from ui.sessions import gallery, state


def ending(player: Player, par: Verdict | None) -> str:
    """Draw the card for a game that is over."""
    seen = player.session.game.observe()
    outcome, steps = seen.outcome, state.steps_against_par(player.session, seen)
    decisions = [entry.turn.decision for entry in player.log if entry.turn.decision]
    by_model = sum(decision.decided_by == "model" for decision in decisions)
    share = (
        "every command"
        if by_model == len(decisions)
        else f"{by_model} of {len(decisions)} commands"
    )
    facts = [f"The model decided {share}."] if by_model else []
    if par and par.shortest and par.solution is not None and outcome == "won":
        facts.append(f"The shortest win is {len(par.solution)}.")
    after = gallery.after(player.session.game.name)
    return (
        f'<div class="{outcome}" data-key="{outcome}">'
        f"<h2>{outcome.capitalize()} in {steps} {'step' if steps == 1 else 'steps'}</h2>"
        f"<p>{' '.join(facts)}</p>"
        f'<button type="button" class="game" data-game="{escape(after.name)}" data-then-play>'
        f"<b>Watch next: {escape(after.title)}</b><span>{escape(after.shows)}</span></button></div>"
    )
