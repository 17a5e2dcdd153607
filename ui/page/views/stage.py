"""The stage: what the model was asked, what it answered, and what the game made of it."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from agent.characters import voice
from agent.models.asker import CallInHand, Exchange
from agent.planning.questions import FOR_ODDS
from agent.runs.player import Entry, Player
from ui.page.views import log, thinking
from ui.page.views.cards import quiet
from ui.page.views.costs import in_words

LOOK_BACK = 200
"""How many steps back the stage looks for a call to show."""
_BY_HAND = ("person", "client")


class Shown(NamedTuple):
    """A call that has ended."""

    call: Exchange
    asked_at: int


def stage(player: Player, in_hand: CallInHand | None = None) -> dict[str, str]:
    """Draw the call in hand, or else the latest one that mattered, over the latest step.

    Each part keeps its place and its size, except that a move made by hand gets the whole stage.
    """
    entry = player.log[-1]
    decision = entry.turn.decision
    if in_hand:
        parts, mode = writing(in_hand), "asking"
    else:
        shown = _latest_call(player)
        parts = _ended(shown, player) if shown else _unasked(player.log)
        is_by_hand = decision and decision.decided_by in _BY_HAND and not _shown_calls(entry)
        mode = "by-hand" if is_by_hand and not player.calls_of_this_step else "told"
    return parts | {"outcome": f'<div class="{mode}" data-key="outcome">{_outcome(entry)}</div>'}


def writing(call: CallInHand) -> dict[str, str]:
    """Draw the question and the reply of a call that hasn't ended."""
    return {
        "question": _question(call.request.messages[-1].content),
        "reply": f'<p class="words writing">{escape(call.words)}</p>',
        "call-cost": "",
    }


def _latest_call(player: Player) -> Shown | None:
    if ended := player.calls_of_this_step:
        return Shown(ended[-1], player.log[-1].step + 1)
    for entry in reversed(player.log[-LOOK_BACK:]):
        if entry.basis:
            return Shown(entry.basis.call, entry.basis.asked_at)
        if calls := _shown_calls(entry):
            return Shown(calls[-1], entry.step)
    return None


def _shown_calls(entry: Entry) -> list[Exchange]:
    """A character's calls are left out, since a player may see only their checked words."""
    return [call for call in entry.calls if call.name != voice.PROMPT]


def _ended(shown: Shown, player: Player) -> dict[str, str]:
    call = shown.call
    answers = reversed(player.inquiry.answers)
    answer = next((answer for answer in answers if answer.asked == call.question), None)
    if call.fault:
        reply = f'<p class="fault">No reply: {escape(call.fault)}</p>'
    elif answer and answer.question.kind in FOR_ODDS:
        reply = thinking.odds(answer, player.memory, player.inquiry)
    else:
        reply = f'<p class="words">{escape(call.reply) or quiet("(nothing)")}</p>'
    cost = f"step {shown.asked_at} · {in_words([call])}"
    return {"question": _question(call.question), "reply": reply, "call-cost": cost}


def _unasked(entries: Sequence[Entry]) -> dict[str, str]:
    if entries[-1].step:
        question = quiet("Nothing so far. Each step says who decided it.")
    else:
        question = (
            '<span class="quiet" data-key="welcome"><b class="if-live">Press Auto-play.</b> '
            "Each question that the agent puts to the model shows here.</span>"
        )
    reply = quiet("Its reply shows here, as it is written.")
    return {"question": question, "reply": reply, "call-cost": ""}


def _question(text: str) -> str:
    return f'<span data-key="question">{escape(text)}</span>'


def _outcome(entry: Entry) -> str:
    """Draw a step's command, who chose it and why, and the game's answer."""
    decision = entry.turn.decision
    if decision is None:
        return log.heading(entry) + log.consequences(entry)
    # A reason that only quotes the reply, which is just above, is left out.
    is_quote = any(f'answered "{call.reply}"' in decision.reason for call in entry.calls)
    reason = "" if is_quote else log.line("reason", decision.reason)
    answer = log.consequences(entry, in_full=decision.decided_by in _BY_HAND)
    return log.heading(entry) + reason + answer
