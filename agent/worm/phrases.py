"""The plain grammar of one call. A phrase matches from end to end, or not at all."""

import re
from typing import Any

from agent.worm.steps import Step
from engine.tools import Call

NUMBER = r"-?\d{1,9}(?:\.\d{1,3})?"
"""A number's pattern. Its digits are limited, so that it is always a finite float."""

_GAME = r"(?: (?:game|round|run|match|worm|it|everything|playing))?"
_FIXED = {
    r"(?:start|begin) (?:playing|moving) again": Call("Resume"),
    rf"(?:restart|reset){_GAME}|(?:start|play|begin){_GAME} (?:over|again)"
    r"|(?:start |play )?new (?:game|round|run|match)": Call("Start"),
    rf"(?:pause|stop|freeze|halt){_GAME}|wait|hold on|hang on": Call("Pause"),
    rf"(?:resume|continue|unpause){_GAME}|go|go on|carry on|keep going|play": Call("Resume"),
    r"(?:(?:what is|what's|show|show me|tell me|give me|let me know) )?(?:my |our )?"
    r"(?:status|score|report|status report)": Call("Status"),
    r"turn (?:around|round|back)|(?:do |make )?u[- ]?turn": Call(
        "Turn", {"direction": "left", "degrees": 180}
    ),
}
_SWITCHES = {"auto[- ]?pilot": "SetAutopilot", "music": "EnableMusic"}
_ON = "enable|play|start|restart|reset|resume|unpause|unmute|engage|use"
_OFF = "disable|stop|pause|mute|kill|disengage|no|no more|don't play|don't use"

_ANGLE = rf"(?:by )?({NUMBER}) ?(?:degrees?|deg|°)?"
_TURNING = "turn|go|steer|veer|bear|move|take|hard|turn hard"
_HOLDING = "hold|keep turning|keep going|circle|spin"
_SIDE = r"(?:to )?(left|right)(?: turn)?"

# For each intent: its verbs, and their forms in -ing.
_INTENTS = {
    "eat": ("eat and grow|eat|grow|feed|(?:find|get) (?:some )?food", "eating|feeding|growing"),
    "hunt": ("hunt|attack|chase|kill|fight", "hunting|attacking|chasing|killing|fighting"),
    "avoid": (
        "avoid|flee|dodge|(?:run|keep|stay|get) away",
        "avoiding|fleeing|dodging|(?:running|keeping|staying) away",
    ),
    "survive": (
        "survive|stay alive|stay safe|be careful|play safe",
        "surviving|being careful|playing safe",
    ),
}
_FOOD = r"(?:some )?(?:one|food|pellets?|dots)|pellet (?P<id>\d{1,9})"
_RIVALS = (
    r"(?:other )?(?:one|them|everyone|others|rivals?|worms?|enemy|enemies)|rival (?P<id>\d{1,9})"
)
_BEARING = rf"(?: (?:on |at )?bearing (?:of )?(?P<bearing>{NUMBER})(?: degrees)?)?"
_CLEARANCE = (
    r"(?: (?:with|keeping) (?=.*clearance)(?:clearance (?:of )?)?"
    r"(?P<gap>\d{1,9}) ?(?:px|pixels)?(?: clearance)?)?"
)


def read_phrase(text: str) -> Step | None:
    """Read one phrase, such as "turn left 90", or return None.

    `text` must be in lower case, with no articles and its numbers in digits.
    """
    call = next((call for words, call in _FIXED.items() if re.fullmatch(words, text)), None)
    if call := call or _switch(text) or _turn(text):
        return Step(call)
    return _intent(text)


def read_reversal(text: str, before: Call) -> Step | None:
    """Read "start it again" as the reverse of the call before it, if that stopped something."""
    if not re.fullmatch(r"(?:start|play|begin)(?: it| playing)?(?: again)?|restart it", text):
        return None
    if before.name == "Pause":
        return Step(Call("Resume"))
    if before.name in _SWITCHES.values() and not before.args["enabled"]:
        return Step(Call(before.name, {"enabled": True}))
    return None


def lacks_a_side(text: str) -> bool:
    return bool(re.fullmatch(rf"(?:turn|steer|hold|keep turning)(?: {_ANGLE})?", text))


def _switch(text: str) -> Call | None:
    for thing, tool in _SWITCHES.items():
        for state, verbs in (("on", _ON), ("off", _OFF)):
            flip = rf"(?:turn |switch |put )?(?:{thing} (?:back )?{state}|{state} {thing})"
            if re.fullmatch(rf"{flip}|(?:{verbs}) (?:some )?{thing}|{thing}", text):
                return Call(tool, {"enabled": state == "on"})
    return None


def _turn(text: str) -> Call | None:
    if held := re.fullmatch(rf"(?:{_HOLDING}) {_SIDE}(?: ({NUMBER}))?", text):
        time = {"seconds": float(held[2])} if held[2] else {}
        return Call("HoldTurn", {"direction": held[1], **time})
    turn = re.fullmatch(rf"(?:(?:{_TURNING}) )?(?:{_ANGLE} )?{_SIDE}(?: {_ANGLE})?", text)
    if turn is None or (turn[1] and turn[3]):
        return None
    angle = turn[1] or turn[3]
    return Call("Turn", {"direction": turn[2], **({"degrees": float(angle)} if angle else {})})


def _intent(text: str) -> Step | None:
    for intent, (verbs, doing) in _INTENTS.items():
        things = _FOOD if intent == "eat" else _RIVALS
        whom = rf"(?: from)?(?P<nearest> nearest| closest)?(?: (?:{things}))?"
        denied = rf"(?:don't|dont|do not|not|never|stop|quit|no|no more) (?:{verbs}|{doing})"
        # To spare one rival is not to give up the hunt.
        if (found := re.fullmatch(denied + whom, text)) and not (found["id"] or found["nearest"]):
            instead = "survive" if intent == "eat" else "eat"
            return Step(Call("ExecuteIntent", {"intent": instead}), quits=intent)
        # A bare "-ing" is no order: it may be the end of "stop hunting and running away".
        wanted = rf"(?:(?:go )?(?:{verbs})|(?:start|keep|go|resume|(?:go )?back to) (?:{doing}))"
        if found := re.fullmatch(wanted + whom + _BEARING + _CLEARANCE, text):
            return Step(Call("ExecuteIntent", _aim(intent, found)))
    return None


def _aim(intent: str, found: re.Match[str]) -> dict[str, Any]:
    args: dict[str, Any] = {"intent": intent}
    if found["id"]:
        args |= {"target": "pellet" if intent == "eat" else "rival", "target_id": int(found["id"])}
    elif found["bearing"]:
        args |= {"target": "bearing", "bearing": float(found["bearing"])}
    elif found["nearest"]:
        args["target"] = "nearest_food" if intent == "eat" else "rival"
    if found["gap"]:
        args["min_clearance"] = float(found["gap"])
    return args
