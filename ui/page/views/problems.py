"""The open problems, with what the model made of each."""

from collections.abc import Sequence
from html import escape

from agent.memory import Memory
from agent.memory.notebook import Problem
from agent.planning.proposals import Proposal
from engine.words import clip

MOST_PROBLEMS = 12
_WANTS = {
    "need": "wants something",
    "way": "is refused",
    "word": "asks for a word",
    "choice": "is a choice",
    "order": "go in an order",
    "pair": "needs two things joined",
    "scene": "calls for ideas",
}
_VERDICTS = {"unusable": "nothing to try"}


def problems(memory: Memory, proposals: Sequence[Proposal]) -> str:
    """Draw a tile for each problem: the one last asked about first, and then the newest."""
    asked = [proposal.problem for proposal in reversed(proposals)]
    shown = list(dict.fromkeys([*asked[:1], *reversed(memory.notebook.unsolved()), *asked]))
    tiles = []
    for problem in shown[:MOST_PROBLEMS]:
        own = [proposal for proposal in proposals if proposal.problem is problem]
        tiles.append(_tile(problem, own))
    return "".join(tiles)


def _tile(problem: Problem, proposals: list[Proposal]) -> str:
    """Draw one problem, with the model's latest proposal for it."""
    last = proposals[-1] if proposals else None
    state: str = last.verdict if last else "open"
    if problem.solved_at and not (last and last.attempts):
        state = "closed"
    wants = "can be tried once" if problem.is_final else _WANTS[problem.kind]
    lines = [f'<p class="said">{escape(clip(problem.notes[0].text, 170))}</p>']
    if last:
        lines += [
            f'<p class="note"><b>{escape(note.subject)}</b> {escape(clip(note.text, 120))}</p>'
            for note in last.question.notes
        ]
        lines.append(f'<p class="idea">{escape(last.reason)} <b>→ {escape(last.answer)}</b></p>')
        if wrong := last.question.wrong:
            lines.append(f'<p class="said">Before that: <s>{escape(", ".join(wrong))}</s></p>')
    return (
        f'<li class="problem {state}" data-key="{escape(problem.place + problem.things[0])}">'
        f'<header><b>{escape(clip(problem.title, 60))}</b><span class="said">{wants}</span>'
        f'<span class="by">{_VERDICTS.get(state, state)}</span></header>{"".join(lines)}</li>'
    )
