"""Follow TextWorld's tasks, given step by step: "First, go north. Then, take the key."."""

import re
from functools import lru_cache

from agent.memory import Memory
from agent.perception.command import Command
from agent.skills.base import URGENT, Bidder, Offer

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


def follow_task(memory: Memory) -> Bidder | None:
    """Offer the next step of the task that the game's opening gave."""
    orders, done = orders_in(memory.instructions.opening), 0
    if not orders:
        return None
    for attempt in memory.lives.attempts:
        order = orders[done] if done < len(orders) else None
        if order and attempt.command.words[: len(order.words)] == order.words:
            # An order that the game refuses was misread, and so may the rest have been.
            done = len(orders) if attempt.refusal else done + 1
    if done == len(orders):
        return None
    order = orders[done]
    if order.verb == "unlock" and not order.second and memory.inventory:
        order = Command("unlock", order.thing, "with", memory.inventory[-1])
    reason = f"It is step {done + 1} of the {len(orders)} that the game gave"
    offer = Offer(order, URGENT * 10, reason, again=True)
    return lambda place: [offer] if place is memory.here else []


def _step(sentence: str) -> Command | None:
    if walk := _WALK.search(sentence):
        return Command("go", walk[1])
    for verb, pattern in _PATTERNS:
        if (match := pattern.search(sentence)) and match["thing"].count(" ") < 6:
            tool = re.search(r" (?:with|using) the (.+)", sentence) if verb == "unlock" else None
            key = match.groupdict().get("tool") or (tool[1] if tool else "")
            return Command(verb, match["thing"], "with" if key else "", key)
    return None


@lru_cache(maxsize=64)
def orders_in(text: str) -> list[Command]:
    """The commands of the paragraph that is most nearly all orders. Narrative gives none."""
    best: list[Command] = []
    for paragraph in text.lower().split("\n"):
        sentences = [part.strip() for part in re.split(r"[.!?]", paragraph) if part.strip()]
        steps = [step for sentence in sentences if (step := _step(sentence))]
        mostly_orders = len(steps) >= len(sentences) - 6
        if len(steps) > len(best) and mostly_orders and _TASK.search(paragraph):
            best = steps
    return best
