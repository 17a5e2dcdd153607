"""A benchmark's name, and the line that says how far it has come."""

import time
from html import escape

from engine.words import clip
from ui.sessions.benchmark import Benchmark

EMPTY = (
    '<p class="empty" data-key="empty">Pick games and agents, then press Run. '
    "The verdict will appear here.</p>"
)


def describe(benchmark: Benchmark) -> str:
    choices = benchmark.choices
    agents, games, models = (
        clip(", ".join(names), 60) for names in (choices.agents, choices.game_names, choices.models)
    )
    when = time.strftime("%b %d, %H:%M:%S", time.localtime(benchmark.started))
    how = f"{choices.trials} x {choices.steps} steps"
    if choices.text_only:
        how += ", text only"
    who = f"{agents} with {models}" if models else agents
    return f"{when} · {who} on {games} · {how}"


def running(benchmark: Benchmark) -> str:
    done, total = benchmark.done, benchmark.total
    return (
        '<div class="card running" data-key="running"><h2>Playing</h2>'
        f'<progress max="{total}" value="{done}" aria-label="Episodes done"></progress> '
        f"<span>{done} of {total} episodes</span> {_button('Cancel')}"
        '<p class="quiet">It goes on if you leave this page.</p></div>'
    )


def at_rest(benchmark: Benchmark, *, has_results: bool) -> str:
    parts = [f"<span>{benchmark.done} of {benchmark.total} episodes</span>"]
    if benchmark.partial:
        parts.append(_button("Resume"))
    if has_results:
        link = "Download partial results" if benchmark.partial else "Download results"
        parts.append(f'<a href="api/benchmark?id={escape(benchmark.id)}" download>{link}</a>')
        parts.append('<button class="chip" data-to-replay>Replay an episode</button>')
    return f'<div class="ended" data-key="ended">{" ".join(parts)}</div>'


def _button(label: str) -> str:
    return f'<button class="chip" data-command="{label.lower()}">{label}</button>'
