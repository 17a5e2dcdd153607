"""Choosing the model that reads a guide's orders.

A guide may come from anyone, so it can choose only a model that a visitor could.
"""

from collections.abc import Callable

from agent.models.settings import ModelSettings, Status
from agent.worm.guide_file import GuideFile
from engine.words import clip


def model_for(
    file: GuideFile,
    usual: ModelSettings,
    status_of: Callable[[ModelSettings], Status] = ModelSettings.status,
) -> tuple[ModelSettings, str]:
    """Return the guide's own model if it may be used, or else `usual` and the reason why."""
    if not file.model.name:
        return usual, ""
    own = usual.for_visitors().called(file.model.name)
    status = status_of(own)
    if status.ready:
        return own.as_listed(status), ""
    return usual, (
        f"The guide's model, {clip(file.model.name, 60)}, isn't used: "
        "a guide can name only a model that is installed on this machine."
    )
