"""Plain orders, which need no model: phrases in sequence, with their times and repeats.

An order is read whole or not at all, so that no part of it is lost.
"""

import re
from collections.abc import Mapping
from dataclasses import replace

from agent.worm.phrases import NUMBER, lacks_a_side, read_phrase, read_reversal
from agent.worm.steps import Step
from engine.tools import Call
from engine.words import fold

MOST_STEPS = 20
MOST_SECONDS = 600
TOO_MANY = f"That is more than {MOST_STEPS} steps at once. Give me fewer."

Phrases = Mapping[str, list[Step]]
"""A guide's own words for steps, each as `normal` gives it."""

_COUNTING = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_VALUES = {word: n for n, word in enumerate(_COUNTING, 1)} | {
    word: n * 10 for n, word in enumerate(_TENS, 2)
}
_UNIT = r"(?:seconds?|secs?|s|minutes?|mins?)"
_SPELLED = re.compile(
    rf"\b(?:(?:{'|'.join(_TENS)})[ -])?(?:{'|'.join(_VALUES)})(?= (?:{_UNIT}|times?|degrees?)\b)"
)
_REWRITES = {
    r"\btwice\b": "2 times",
    r"\bthrice\b": "3 times",
    rf"\b(?:a )?couple (?:of )?(?={_UNIT}\b|times)": "2 ",
    rf"\b(?:a few|several) (?={_UNIT}\b|times)": "3 ",
    r"\bonce\b": "1 times",
    r"(?<!\w)[x×] ?(\d+)\b|\b(\d+) ?[x×](?!\w)": r"\1\2 times",
    r"\bhalf a (second|minute)\b": r"0.5 \1",
    # Someone who walks off "for a minute" doesn't want the game to go on without them.
    r"\b(?:pause|wait|hold on|hang on)(?: for)? a (?:second|sec|minute|moment)\W*$": "pause",
    r"\ba (second|minute)\b": r"1 \1",
    r"(?<![\w.])\.(?=\d)": "0.",
    r"\beat and grow\b": "eat",
    r"\b(?:the|an?|please|pls|right now)\b|[\"“”]": " ",
}
_THEN = r"\b(?:then|after that|afterwards)\b|;|->|→"
_BETWEEN = re.compile(rf"{_THEN}|\band\b|[!?&]|[.,](?!\d)")
_COURTESY = re.compile(
    r"^(?:(?:ok|okay|now|just|first|next|finally|also|hey|quick|quickly|let's|(?:can|could|would"
    r"|will) you|i want you to)(?: |$))+|(?:^| )(?:now|first|thanks|thank you)$"
)
TIME = rf"({NUMBER}) ?({_UNIT})\b"
_TIMES = r"(\d{1,9}) times?"
_INTERJECTIONS = ("wait", "stop", "hold on", "hang on")


class Unclear(Exception):
    """An order was understood, but can't be carried out as given. The message is for the player."""


def _in_digits(number: re.Match[str]) -> str:
    """Turn a number such as "twenty-five" into "25"."""
    return str(sum(_VALUES[word] for word in re.split("[ -]", number[0])))


def normal(text: str) -> str:
    """Rewrite an order in lower case, with numbers in digits and no articles."""
    text = fold(re.sub(r"\s*\n\s*", "; ", text.strip()))
    text = _SPELLED.sub(_in_digits, text)
    for pattern, words in _REWRITES.items():
        text = re.sub(pattern, words, text)
    return " ".join(text.split())


def clauses(order: str) -> list[str]:
    """Split an order at "then", "and" and punctuation, and drop courtesies such as "okay"."""
    parts = (_COURTESY.sub("", part.strip()) for part in _BETWEEN.split(normal(order)))
    return [part for part in parts if part]


def is_bare_restart(order: str) -> bool:
    """Whether the order is "restart" or "new game" and nothing else, courtesies aside."""
    return "?" not in order and clauses(order) in (["restart"], ["new game"])


def stages(order: str) -> int:
    """Count the things that the order asks for, at least.

    "Then" always starts another. "And" does so only if a plain order stands beside it.
    """
    count = 0
    for stage in filter(clauses, re.split(_THEN, normal(order))):
        parts = stage.split(" and ")
        plain = any(read_phrase(clause) for part in parts for clause in clauses(part))
        count += len(parts) if plain else 1
    return count


def read_order(order: str, own: Phrases) -> list[Step] | None:
    """Turn an order such as "left, then hunt for 5 seconds" into steps.

    `own` has the guide's own phrases. Returns None unless every word is understood. Raises Unclear.
    """
    parts = clauses(order)
    # In "wait, go left" the first word asks for attention, and may not ask for a pause.
    if not parts or any(part in _INTERJECTIONS for part in parts[:-1]):
        return None
    steps: list[Step] = []
    for part in parts:
        again = re.fullmatch(rf"(?:(?:do|repeat) (?:that |this |it )?)?{_TIMES}", part)
        calls = [step.call for step in steps if step.call]
        if again and steps:
            steps = _repeated(steps, again[1])
        elif calls and (reversal := read_reversal(part, calls[-1])):
            steps.append(reversal)
        elif found := _clause(part, own):
            steps += found
        else:
            return None
    # "Turn left, in 3 seconds" and "turn left, wait 3 seconds" differ, and only one ends so.
    if re.fullmatch(rf"(?:in|after) {TIME}", parts[-1]):
        return None
    return steps


def _clause(text: str, own: Phrases) -> list[Step] | None:
    """Read one clause, with any delay such as "in 3 seconds"."""
    if text in own:
        return own[text]
    if wait := re.fullmatch(rf"(?:wait(?: for)?|in|after) {TIME}", text):
        return [Step(seconds=_seconds(wait))]
    for pattern in (rf"^(?:in|after) {TIME} ", rf" (?:in|after) {TIME}$"):
        if delay := re.search(pattern, text):
            later = _repeatable(re.sub(pattern, "", text), own)
            return later and [Step(seconds=_seconds(delay)), *later]
    return _repeatable(text, own)


def _repeatable(text: str, own: Phrases) -> list[Step] | None:
    """Read a phrase with any repeat, such as "every 2 seconds 3 times"."""
    every = re.search(rf"\bevery {TIME}", text)
    text = " ".join(text.replace(every[0], "", 1).split()) if every else text
    times = re.search(rf" {_TIMES}$", text)
    steps = _lasting(text.removesuffix(times[0]) if times else text, own)
    if steps is None or not (times or every):
        return steps
    if times is None:
        raise Unclear("How many times? Say it again with a count, such as “3 times”.")
    if every is None:
        return _repeated(steps, times[1])
    return _repeated([*steps, Step(seconds=_seconds(every))], times[1])[:-1]


def _lasting(text: str, own: Phrases) -> list[Step] | None:
    """Read a phrase with any duration, such as "for 10 seconds"."""
    time = re.search(rf"^for {TIME} ", text) or re.search(rf" (?:for )?{TIME}$", text)
    text = text.replace(time[0], "") if time else text
    if lacks_a_side(text):
        raise Unclear("Left or right? Say it again with the side.")
    step = read_phrase(text)
    steps = own.get(text) or (step and [step])
    if not (steps and time):
        return steps or None
    step, seconds = steps[-1], _seconds(time)
    if step.call is None or step.tool in ("Start", "Status"):
        return None
    if step.tool not in ("Turn", "HoldTurn"):
        return [*steps[:-1], replace(step, seconds=seconds)]
    # A turn by an angle has no time to choose.
    held = Call("HoldTurn", {**step.call.args, "seconds": seconds})
    return [*steps[:-1], Step(held)] if len(step.call.args) == 1 else None


def _seconds(time: re.Match[str]) -> float:
    seconds = float(time[1]) * (60 if time[2].startswith("m") else 1)
    if not 0 < seconds <= MOST_SECONDS:
        raise Unclear(f"A time must be more than 0 and at most {MOST_SECONDS} seconds.")
    return seconds


def _repeated(steps: list[Step], times: str) -> list[Step]:
    if not 0 < len(steps) * int(times) <= MOST_STEPS:
        raise Unclear(TOO_MANY if int(times) else "No times at all is nothing to do.")
    return steps * int(times)
