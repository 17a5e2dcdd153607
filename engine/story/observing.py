"""Builds an observation from the interpreter's report and from questions asked aside."""

from dataclasses import dataclass, replace
from typing import Any

from engine.game import Observation, Outcome
from engine.story import endings
from engine.story.process import Interpreter
from engine.story.scores import read_score, score_in_passing, score_in_status
from engine.story.text import readable, status_line


@dataclass(frozen=True)
class StoryView:
    """Where a story stands after a line: the observation, and what the next one builds on."""

    seen: Observation
    awaits_key: bool = False
    passage: str = ""
    """All the text since the story last asked for a line: an ending may take several pages."""


def observe(
    report: dict[str, Any],
    before: StoryView,
    interpreter: Interpreter,
    turn: int,
    *,
    protocol: bool,
) -> StoryView:
    """Turn the interpreter's report on one line into the story's next view.

    Under a benchmark's `protocol` a death is the end, and nothing is asked for the page.
    """
    text, known = readable(report["text"]), "score" in report
    passage = f"{before.passage[-4000:]}\n\n{text}" if before.awaits_key else text
    listening = not (report["key"] or report["quit"])
    questions = [] if protocol else ["look", "inventory"]
    if not known:
        questions.append("score")
    asked = interpreter.ask(questions) if questions and listening else {}
    answers = dict(zip(questions, map(readable, asked.get("answers", ())), strict=False))
    status = status_line(report["status"] or asked.get("status", ""))

    def is_stuck() -> bool:
        return listening and len(set(interpreter.ask(["look", "inventory"])["answers"])) == 1

    over = report["quit"] or (turn > 0 and endings.is_over(passage, is_stuck))
    if not over and not known and turn > 0:
        over = _is_last_question(text, interpreter)
    if known:
        score, most = report["score"], report["max_score"]
    else:
        stated = [
            read_score(passage if over else ""),
            read_score(answers.get("score", ""), asked=True),
            score_in_status(status),
            score_in_passing(text),
            (before.seen.score, before.seen.max_score),
        ]
        score = next((points for points, _ in stated if points is not None), None)
        most = next((maximum for _, maximum in stated if maximum), None)
    outcome = _outcome(report, passage, over=over, full_score=bool(most) and score == most)
    if outcome and not over and not report.get("won"):
        # A story may go on after a death, and one that keeps its status line may only feign a win.
        feigned = outcome == "won" and not known and status and listening and not is_stuck()
        outcome = None if feigned or (outcome == "lost" and not protocol) else outcome
    if not text and report["quit"]:
        text = "The story has stopped."
    seen = Observation(
        text=text,
        score=score,
        max_score=most,
        outcome=outcome or "playing",
        turn=turn,
        place_id=report["place"] or None,
    )
    look, listing = answers.get("look"), answers.get("inventory")
    if look != listing and seen.outcome == "playing":  # Else it has a question of its own.
        seen = replace(seen, look_text=look, inventory_text=listing, status_line=status or None)
    return StoryView(seen, report["key"], passage)


def _is_last_question(text: str, interpreter: Interpreter) -> bool:
    """Whether the story asks something, in any words, and quits or restarts on either answer."""
    if "?" not in text[-80:]:
        return False
    return all(interpreter.ask([answer])["finishes"][0] for answer in ("y", "n"))


def _outcome(
    report: dict[str, Any], passage: str, *, over: bool, full_score: bool
) -> Outcome | None:
    """The outcome by Jericho's flags where it has them, or else by the story's words."""
    # Jericho takes some winning endings for deaths, so a full score counts as a win too.
    if report.get("won") or (report.get("lost") and full_score):
        return "won"
    if over:
        return endings.verdict(passage, full_score=full_score)
    if "lost" in report:
        return "lost" if report["lost"] else None
    return endings.announced(passage)
