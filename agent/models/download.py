"""One download of a model, which runs in the background and can be watched and cancelled."""

import threading

from agent.models.base import Cancelled, ModelError, Pullable
from agent.models.builtin import files
from agent.models.settings import ModelSettings


class Download:
    def __init__(self, model: ModelSettings) -> None:
        """Begin to download it."""
        self.title = files.TITLE if model.is_file else model.name
        self.to_models_folder = model.is_file
        self.stage, self.done, self.total = "starting", 0, 0
        """`done` and `total` are bytes, and both 0 at a stage that isn't counted."""
        self.cancelled = False
        self.fault = ""
        """Why it failed, as a sentence."""
        self._cancel = threading.Event()
        self._thread = threading.Thread(target=self._run, args=[model], daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    @property
    def progress(self) -> str:
        """How far it has come, such as "25% of 1.9 GB"."""
        if not self.total:
            return self.stage
        size = f"{self.total / 1e9:.1f} GB" if self.total >= 1e9 else f"{self.total / 1e6:.0f} MB"
        amount = f"{self.done * 100 // self.total}% of {size}"
        return f"{amount}, {self.stage}" if self.stage == files.CONVERTING else amount

    def cancel(self) -> None:
        """Stop it. What has arrived is kept, and the next download goes on from there."""
        self._cancel.set()

    def wait(self, seconds: float | None = None) -> str:
        """Wait for its end, and give `fault`."""
        self._thread.join(seconds)
        return self.fault

    def _run(self, model: ModelSettings) -> None:
        def note(stage: str, done: int, total: int) -> None:
            self.stage, self.done, self.total = stage, done, total

        source = model.connect()
        assert isinstance(source, Pullable)
        try:
            source.pull(note, self._cancel)
        except Cancelled:
            self.cancelled = True
        except ModelError as error:
            self.fault = f"{self.title} could not be downloaded: {str(error).rstrip('.')}."


def fetch_if_named(model: ModelSettings) -> Download | None:
    """Begin to download the built-in model, if that is the one that was named and it is missing."""
    wanted = model.is_file and model.name == files.BUILTIN
    return Download(model) if wanted and not files.builtin_file().exists() else None
