"""What the model has been asked about, with its odds or its reason, and how each guess fared."""

from html import escape

from agent.memory import Memory
from agent.planning.ideas import Verdict
from agent.planning.inquiry import Inquiry
from agent.planning.questions import FOR_ODDS, Answer, Guess, Kind
from engine.words import clip

MOST_TILES = 12
MOST_GUESSES = 4
_ASKED: dict[Kind, str] = {
    "matters": "What matters here?",
    "deed": "What to do?",
    "partner": "What goes with it?",
    "riddle": "What is the answer?",
    "word": "Which word or number?",
    "choice": "Which one?",
    "pair": "Which two make it?",
    "need": "What is wanted?",
    "topic": "What to ask about?",
    "scene": "What next?",
}
_MARKS = {"worked": "✓", "failed": "✗", "untried": ""}


def thinking(memory: Memory, inquiry: Inquiry) -> str:
    """Draw a tile for each of the latest answers, the newest first."""
    numbered = list(enumerate(inquiry.answers))[-MOST_TILES:]
    return "".join(_tile(number, answer, memory, inquiry) for number, answer in numbered[::-1])


def odds(answer: Answer, memory: Memory, inquiry: Inquiry) -> str:
    """Draw the likeliest guesses of an answer as bars, each marked with how it has fared."""
    return _bars(answer, _verdicts(answer, memory, inquiry))


def _verdicts(answer: Answer, memory: Memory, inquiry: Inquiry) -> dict[Guess, Verdict]:
    return {idea.guess: idea.verdict(memory) for idea in inquiry.ideas if idea.answer is answer}


def _bars(answer: Answer, verdicts: dict[Guess, Verdict]) -> str:
    shown = answer.guesses[:MOST_GUESSES]
    bars = "".join(_bar(guess, verdicts.get(guess, "untried")) for guess in shown)
    return bars or '<p class="said">Nothing that is there.</p>'


def _tile(number: int, answer: Answer, memory: Memory, inquiry: Inquiry) -> str:
    question, verdicts = answer.question, _verdicts(answer, memory, inquiry)
    lines = [f'<p class="said">{escape(clip(question.evidence, 130))}</p>']
    if question.kind in FOR_ODDS:
        lines.append(_bars(answer, verdicts))
    else:
        lines += [f'<p class="note">{escape(clip(note, 120))}</p>' for note in question.notes]
        said = "; ".join(
            f"{guess.words} {_MARKS[verdicts.get(guess, 'untried')]}".strip()
            for guess in answer.guesses
        )
        lines.append(
            f'<p class="idea">{escape(answer.reason)} <b>→ {escape(said or "none")}</b></p>'
        )
        if question.wrong:
            wrong = escape(", ".join(question.wrong))
            lines.append(f'<p class="said">Before that: <s>{wrong}</s></p>')
    style = "asked worked" if "worked" in verdicts.values() else "asked"
    return (
        f'<li class="{style}" data-key="{number}">'
        f"<header><b>{escape(clip(question.subject, 40))}</b>"
        f'<span class="said">{_ASKED[question.kind]}</span></header>{"".join(lines)}</li>'
    )


def _bar(guess: Guess, verdict: str) -> str:
    """Draw one guess as a row that is filled as far as its odds."""
    words = clip(guess.words, 30)
    mark = f' <span role="img" aria-label="{verdict}">{_MARKS[verdict]}</span>'
    return (
        f'<p class="odds {verdict}" style="--odds: {guess.odds:.0%}">'
        f"<span>{escape(words)}{mark if _MARKS[verdict] else ''}</span><b>{guess.odds:.0%}</b></p>"
    )
