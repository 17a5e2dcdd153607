"""Under a benchmark's results: step through one of its episodes, or an uploaded trace."""

from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any

import gradio as gr

from agent.models.settings import NO_MODEL
from agent.runs.player import Player
from agent.runs.trace import read_trace
from engine.errors import BadInput
from engine.recording import Recording
from engine.session import Session, Turn
from evaluation.episodes import Record
from ui.page.parts import LIVE, asset, live_view, panels, take_upload
from ui.page.views.board import play_panels
from ui.sessions.benchmarks import Benchmarks

_NOTICE = """<p class="notice" data-panel="trace-notice" role="alert"></p>
<i data-panel="opened" hidden></i>"""
_INTRO = """<header class="bench-intro"><h2>Replay</h2>
<p>Step through a benchmark's episode, or a trace from a file.</p></header>"""
_UPLOADED = "uploaded"
# The box's list lives in the page. Gradio would check against its own, which may be gone.
RAW: dict[str, Any] = LIVE | {"preprocess": False}


@dataclass
class Shelf:
    """The episodes that one page's Episode box offers, and the one that is open."""

    episodes: dict[str, str] = field(default_factory=dict)
    """Each episode's label, by the key "BENCHMARK_ID/EPISODE_ID"."""
    upload_name: str = ""
    upload: list[Turn] = field(default_factory=list)
    key: str | None = None
    label: str = ""
    turns: list[Turn] = field(default_factory=list)

    def offer(self, benchmark: str, records: list[Record]) -> None:
        self.episodes = {f"{benchmark}/{record['id']}": _label(record) for record in records}

    def labels(self) -> dict[str, str]:
        """Return the box's labels by key.

        The open episode is there whichever benchmark is shown.
        """
        uploaded = {_UPLOADED: self.upload_name} if self.upload else {}
        return uploaded | self.episodes | ({self.key: self.label} if self.key else {})

    def box(self) -> Any:
        choices = [(label, key) for key, label in self.labels().items()]
        return gr.update(choices=choices, value=self.key, visible=bool(choices))


def _label(record: Record) -> str:
    model = "" if record["model"] == NO_MODEL else f" with {record['model']}"
    score = "no score" if record["best_score"] is None else f"score {record['best_score']}"
    if record["best_score"] is not None and record["max_score"]:
        score += f" of {record['max_score']}"
    return f"{record['game']}, {record['agent']}{model}, seed {record['seed']}: {score}"


class Replay:
    """The Episode box appears once there is an episode, and the rest once one is open."""

    def __init__(self, benchmarks: Benchmarks) -> None:
        self._benchmarks = benchmarks
        self.shelf = gr.State(Shelf())
        gr.HTML(_INTRO, apply_default_css=False, elem_id="replay-intro")
        with gr.Row(elem_id="replay-bar", elem_classes="toolbar"):
            self.episode = gr.Dropdown(
                [],
                label="Episode",
                elem_id="episode",
                interactive=True,
                scale=3,
                filterable=False,
                visible=False,
            )
            with gr.Row(elem_id="stepper", elem_classes="toolbar", visible=False) as stepper:
                back = gr.Button("Previous", min_width=90, scale=0, interactive=False)
                scrub = gr.Slider(
                    0, 1, 0, step=1, label="Moment", buttons=[], elem_id="moment", min_width=120
                )
                onward = gr.Button("Next", min_width=90, scale=0)
            upload = gr.UploadButton("Open a trace", min_width=140, scale=0)
        notice = live_view(_NOTICE, "trace-notice", "lamplight.benchmark.attachReplay(frame);")
        board = live_view(asset("board.html"), "replay")

        opened = [self.episode, stepper, scrub, board, notice]
        self.episode.input(self._pick, [self.shelf, self.episode], opened, **RAW)
        upload.upload(self._upload, [self.shelf, upload], opened, **LIVE)
        latest_only: dict[str, Any] = RAW | {"trigger_mode": "always_last"}
        scrub.change(self._moment, [self.shelf, scrub], board, **latest_only)
        scrub.change(None, scrub, [back, onward], js="(at) => lamplight.benchmark.ends(at)")
        for button, by in ((back, -1), (onward, 1)):
            button.click(None, scrub, scrub, js=f"(at) => lamplight.benchmark.step(at, {by})")

    def _pick(self, shelf: Shelf, picked: object) -> Any:
        # Gradio reports an input each time that the focus leaves the box, too.
        if (key := str(picked)) == shelf.key or key not in shelf.labels():
            return gr.skip()
        if key == _UPLOADED:
            return self._open(shelf, key, shelf.upload_name, lambda: shelf.upload)
        benchmark, _, episode = key.partition("/")

        def read() -> list[Turn]:
            return read_trace(self._benchmarks.find(benchmark).trace(episode))

        return self._open(shelf, key, shelf.labels()[key], read)

    def _upload(self, shelf: Shelf, path: str) -> Any:
        name = Path(path).name

        def read() -> list[Turn]:
            shelf.upload, shelf.upload_name = read_trace(take_upload(path)), name
            return shelf.upload

        return self._open(shelf, _UPLOADED, name, read)

    def _open(self, shelf: Shelf, key: str, label: str, read: Callable[[], list[Turn]]) -> Any:
        try:
            shelf.turns, shelf.key, shelf.label = read(), key, label
        except BadInput as error:
            notice = panels({"trace-notice": escape(f"Can't open {label}. {error}")})
            return shelf.box(), gr.skip(), gr.skip(), gr.skip(), notice
        slider = gr.update(maximum=max(1, len(shelf.turns) - 1), value=0)
        notice = panels({"trace-notice": "", "opened": escape(f"{key} {label}")})
        return shelf.box(), gr.update(visible=True), slider, self._moment(shelf, 0), notice

    def _moment(self, shelf: Shelf, moment: object) -> Any:
        if not (shelf.turns and isinstance(moment, int | float)):
            return gr.skip()
        so_far = shelf.turns[: max(0, int(moment)) + 1]
        return panels(play_panels(Player(Session(Recording(so_far[-1].observation), turns=so_far))))
