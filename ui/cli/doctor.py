"""`lamplight doctor` and `lamplight prompts`."""

import sys
import time
from importlib.util import find_spec

from agent.models.prompts import BUILT_IN
from agent.models.settings import ModelSettings
from ui.cli.common import say
from ui.cli.downloads import fetched
from ui.cli.model_options import uses_model

EXTRAS: dict[str, tuple[str, str]] = {
    "stories": ("jericho", "Z-machine stories"),
    "grading": ("libcst" if sys.version_info < (3, 12) else "dotenv", "grading submissions"),
    "gym": ("gymnasium", "engine.make_env"),
    "voice": ("pocketsphinx", "spoken orders"),
    "cluster": ("distributed", "eval --scheduler"),
}
"""Each optional extra: the module that it brings, and what it is for."""


@uses_model(without=("think", "temperature", "history"))
def doctor(settings: ModelSettings) -> None:
    """Check the model server, the model and the extras, and say how to mend each."""
    status = fetched(settings).status()
    if status.reachable:
        names = ", ".join(model.label for model in status.listed if not model.is_file)
        _line("ok", f"The model server answers. It has: {names or 'nothing'}.")
    if on_disk := [model.name for model in status.listed if model.is_file]:
        _line("ok", f"Model files at hand: {', '.join(on_disk)}.")
    if status.ready:
        model = settings.as_listed(status)
        model.asker().wait_until_loaded()
        started = time.perf_counter()
        if fault := model.check():
            _line("failing", model.failing(fault))
        else:
            _line("ok", f"{status.message} It answered in {time.perf_counter() - started:.2f} s.")
    else:
        _line("missing", "\n             ".join([status.message, *status.commands]))
    for extra, (module, purpose) in EXTRAS.items():
        present = find_spec(module) is not None
        advice = "" if present else f' In Lamplight\'s folder, run: pip install ".[{extra}]"'
        _line("ok" if present else "missing", f"The extra {extra}, for {purpose}.{advice}")


def prompts() -> None:
    """Print every prompt, as a file to edit and pass to --prompts."""
    say(BUILT_IN.read_text("utf-8").rstrip())


def _line(verdict: str, text: str) -> None:
    say(f"{verdict:9}{text}")
