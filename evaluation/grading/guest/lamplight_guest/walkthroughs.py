"""Keeps Jericho's walkthroughs from a submission, unless the teacher allows them."""

import os
from types import ModuleType
from typing import NoReturn

ALLOWED = os.environ.get("LAMPLIGHT_WALKTHROUGH") == "allowed"


def refuse(*_: object) -> NoReturn:
    raise PermissionError("The walkthrough is refused without --allow-walkthrough")


def withhold(jericho: ModuleType) -> None:
    """Remove the walkthroughs from Jericho, so that a student's own interpreter has none either."""
    if ALLOWED:
        return
    jericho.FrotzEnv.get_walkthrough = refuse
    for game in vars(jericho.game_info).values():
        if isinstance(game, dict) and "walkthrough" in game:
            game["walkthrough"] = ""
