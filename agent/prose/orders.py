"""Reading a task that is given step by step: "First, go north. Then, take the key."."""

import re

_TASK = re.compile(r"\b(?:first|then|next|after that|objective|task|please|need you to)\b")
_WALK = re.compile(
    r"\b(?:go|head|walk|run|venture|travel|move|proceed|trip)(?: to| through)?(?: the)? "
    r"((?:north|south)?(?:east|west)|north|south|up|down)$"
)
_WHERE = r"(?: (?:from|in|inside|within|on|off|that's in) the .*)?"
_TOOL = r"(?: (?:with|using) the (?P<tool>.+))?"
_STEPS = (
    ("unlock", r"insert the (?P<tool>.+) into the (?P<thing>.+?)(?:'s lock)? to unlock it"),
    ("unlock", rf"unlock the (?P<thing>.+?){_WHERE}{_TOOL}"),
    ("unlock", rf"that the (?P<thing>.+?){_WHERE} is unlocked{_TOOL}"),
    ("open", rf"open the (?P<thing>.+?){_WHERE}"),
    ("open", rf"that the (?P<thing>.+?){_WHERE} is (?:wide )?(?:open|opened|ajar)"),
    ("take", rf"(?:take|retrieve|recover|fetch|pick[- ]up|lift|grab) the (?P<thing>.+?){_WHERE}"),
)
_PATTERNS = [(verb, re.compile(rf"\b{pattern}$")) for verb, pattern in _STEPS]


def _step(sentence: str) -> str | None:
    if walk := _WALK.search(sentence):
        return f"go {walk[1]}"
    for verb, pattern in _PATTERNS:
        if (match := pattern.search(sentence)) and match["thing"].count(" ") < 6:
            tool = re.search(r" (?:with|using) the (.+)", sentence) if verb == "unlock" else None
            key = match.groupdict().get("tool") or (tool and tool[1])
            return f"{verb} {match['thing']}" + (f" with {key}" if key else "")
    return None


def orders_in(text: str) -> list[str]:
    """The commands of the paragraph that is most nearly all orders. Narrative gives none."""
    best: list[str] = []
    for paragraph in text.lower().split("\n"):
        sentences = [x.strip() for x in re.split(r"[.!?]", paragraph) if x.strip()]
        steps = [step for sentence in sentences if (step := _step(sentence))]
        if len(best) < len(steps) >= len(sentences) - 6 and _TASK.search(paragraph):
            best = steps
    return best
