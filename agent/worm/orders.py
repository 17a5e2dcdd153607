"""Plain orders, which need no model. Anything that doesn't match in full is left to one."""

import re
from typing import Any

from engine.tools import Call

_NUMBER = r"(-?\d+(?:\.\d+)?)"
_FILLER = re.compile(r"\b(?:please|now|ok|okay|just|first|the|worm|game)\b|[!.]+(?!\d)")
_MODES = {
    "eat": r"eat(?: and grow| food| pellets?)?|eating|grow|feed|(?:find|get) food",
    "hunt": r"hunt(?:ing)?|attack(?:ing)?|chase|chasing|kill",
    "avoid": r"avoid(?:ing)?|flee|run away|keep away|dodge",
    "survive": r"survive|stay alive|stay safe|be careful|play safe",
}
_AMOUNT = rf"(?: (?:by |for )?{_NUMBER} ?(?:degrees?|°|seconds?|s)?)?"
_OBJECT = r"(?: (?:nearest|closest))?(?: (?:one|them|food|(?:rival|pellet)s?(?: \d+)?))?"
_CLEARANCE = (
    r"(?: (?:with|keeping) (?:a )?(?:clearance (?:of )?\d+|\d+ (?:px |pixels )?clearance))?"
)
_FIXED = {
    r"start|restart|new|start over|start again|play again": Call("Start"),
    r"pause|stop|wait|freeze": Call("Pause"),
    r"resume|continue|unpause|go|go on|carry on": Call("Resume"),
    r"status|report|score": Call("Status"),
    r"turn around|u-?turn": Call("Turn", {"direction": "left", "degrees": 180}),
}
_SWITCHES = {"auto ?pilot": "SetAutopilot", "music": "EnableMusic"}


def clauses(message: str, mode: str) -> list[str]:
    """The parts of a sequence. A comma or "and" only divides where both sides are plain orders."""
    text = " ".join(message.lower().replace("’", "'").split())
    found = []
    for part in filter(None, re.split(r",?\s*\b(?:and then|then|after that)\b,?\s*|;\s*", text)):
        pieces = re.split(r",\s*(?:and )?| and ", part)
        plain = plain_order(part, mode) is None and all(plain_order(x, mode) for x in pieces)
        found += pieces if plain else [part]
    return found


def plain_order(clause: str, mode: str) -> Call | str | None:
    """A call, or words to answer with. `mode` is the present intent."""
    text = " ".join(_FILLER.sub(" ", clause).split())
    for pattern, call in _FIXED.items():
        if re.fullmatch(pattern, text):
            return call
    if re.fullmatch(rf"(?:turn|steer|hold){_AMOUNT}", text):
        return "Left or right?"
    if turn := re.fullmatch(
        rf"(turn |go |steer |hard |hold |keep turning )?(?:to )?(left|right){_AMOUNT}", text
    ):
        held = turn[1] in ("hold ", "keep turning ") or re.search(r"\d ?s(?:econds?)?$", text)
        return with_details(Call("HoldTurn" if held else "Turn", {"direction": turn[2]}), text)
    for thing, tool in _SWITCHES.items():
        if re.fullmatch(
            rf"(?:turn |switch )?(?:{thing} on|on {thing})|(?:enable |play |start )?{thing}", text
        ):
            return Call(tool, {"enabled": True})
        if re.fullmatch(
            rf"(?:turn |switch )?(?:{thing} off|off {thing})|(?:disable|stop|no) {thing}", text
        ):
            return Call(tool, {"enabled": False})
    for name, words in _MODES.items():
        if re.fullmatch(rf"(?:don't|dont|do not|stop|no|never|no more) (?:{words}){_OBJECT}", text):
            instead = "survive" if name == "eat" else "eat"
            return (
                Call("ExecuteIntent", {"intent": instead})
                if name == mode
                else f"Agreed: I won't {name}."
            )
        if re.fullmatch(rf"(?:go )?(?:{words}){_OBJECT}{_CLEARANCE}", text):
            return with_details(Call("ExecuteIntent", {"intent": name}), text)
    return None


def with_details(call: Call, text: str) -> Call:
    """Numbers and targets are read from the order itself, where a model can't miscopy them."""
    args: dict[str, Any] = dict(call.args)
    number = re.search(_NUMBER, text)
    if call.name in ("Turn", "HoldTurn") and number:
        args["degrees" if call.name == "Turn" else "seconds"] = float(number[1])
    if call.name == "ExecuteIntent":
        if named := re.search(r"\b(rival|pellet) (\d{1,9})", text):
            args |= {"target": named[1], "target_id": int(named[2])}
        elif bearing := re.search(rf"bearing (?:of )?{_NUMBER}", text):
            args |= {"target": "bearing", "bearing": float(bearing[1])}
        elif re.search(r"nearest|closest", text):
            args["target"] = "nearest_food" if args["intent"] == "eat" else "rival"
        if gap := re.search(r"clearance (?:of )?(\d+)|(\d+) (?:px|pixels|clearance)", text):
            args["min_clearance"] = float(gap[1] or gap[2])
    return Call(call.name, args)
