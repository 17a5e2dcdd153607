"""The steps of an order, and their wording as plain orders that the grammar can read back."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from engine.tools import Call
from engine.words import clip

_VERBS = {"Start": "restart", "Pause": "pause", "Resume": "resume", "Status": "report"}


@dataclass(frozen=True)
class Step:
    """One call, or one wait, in an order."""

    call: Call | None = None
    """The call to make, or None for a step that only waits."""
    seconds: float = 0.0
    """How long it lasts. What the call changed is put back afterwards."""
    quits: str | None = None
    """For "stop hunting": the intent that the worm must have for the call to be made."""

    @property
    def tool(self) -> str:
        return self.call.name if self.call else ""

    def __str__(self) -> str:
        if self.call is None:
            return f"wait {_time(self.seconds)}"
        action = f"not {self.quits}" if self.quits else _action(self.call)
        return f"{action} for {_time(self.seconds)}" if self.seconds else action


def in_words(steps: Sequence[Step]) -> str:
    runs = ((text, len(list(same))) for text, same in groupby(map(str, steps)))
    return ", then ".join(text if count == 1 else f"{text} {count} times" for text, count in runs)


def _time(seconds: float) -> str:
    return f"{seconds:g} second{'' if seconds == 1 else 's'}"


def _action(call: Call) -> str:
    """Put a call into words.

    It must have passed its tool's validation, or come from the grammar.
    """
    args = call.args
    match call.name:
        case "Turn":
            angle = f" {args['degrees']:g} degrees" if "degrees" in args else ""
            return f"turn {args['direction']}{angle}"
        case "HoldTurn":
            time = f" for {_time(args['seconds'])}" if "seconds" in args else ""
            return f"keep turning {args['direction']}{time}"
        case "SetAutopilot":
            return f"{'start' if args['enabled'] else 'stop'} the autopilot"
        case "EnableMusic":
            return f"{'play' if args['enabled'] else 'stop'} the music"
        case "ExecuteIntent":
            gap = f" with {args['min_clearance']:g} px clearance" if "min_clearance" in args else ""
            return clip(f"{args['intent']} {_target(call)}{gap}", 100)
    return _VERBS[call.name]


def _target(call: Call) -> str:
    target = call.args.get("target")
    if target == "bearing":
        return f"on bearing {call.args.get('bearing', 0):g}"
    if target and "target_id" in call.args:
        return f"{target} {call.args['target_id']}"
    return f"the nearest {'rival' if target == 'rival' else 'pellet'}" if target else ""
