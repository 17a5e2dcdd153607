"""`lamplight doctor`."""

from importlib.util import find_spec

from agent.models.settings import DEFAULT_MODEL, ModelSettings
from ui.cli.common import BaseUrlOption, ModelOption, say

EXTRAS: dict[str, tuple[str, str]] = {
    "stories": ("jericho", "Z-machine stories"),
    "voice": ("pocketsphinx", "spoken orders"),
    "cluster": ("distributed", "eval --scheduler"),
}
"""Each optional extra: the module that it brings, and what it is for."""


def doctor(model: ModelOption = DEFAULT_MODEL, base_url: BaseUrlOption = None) -> None:
    """Check the model server, the model and the extras, and say how to mend each."""
    status = ModelSettings.of_host(model, url=base_url).status()
    if status.reachable:
        _line(
            True, f"The model server answers. It has: {', '.join(status.installed) or 'nothing'}."
        )
    _line(status.ready, "\n             ".join([status.message, *status.commands]))
    for extra, (module, purpose) in EXTRAS.items():
        present = find_spec(module) is not None
        advice = "" if present else f' In Lamplight\'s folder, run: pip install ".[{extra}]"'
        _line(present, f"The extra {extra}, for {purpose}.{advice}")


def _line(good: bool, text: str) -> None:
    say(f"{'ok' if good else 'missing':9}{text}")
