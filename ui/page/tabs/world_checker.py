"""The Worlds tab's report, and the checks that fill it."""

import hashlib
import threading
from collections.abc import AsyncIterator
from functools import partial
from typing import Any

import gradio as gr
from cachetools import LRUCache
from gradio.events import Dependency

from agent.models.base import Cancelled
from engine.errors import BadInput
from ui.page import checking
from ui.page.jobs import ends_soon, started
from ui.page.parts import LIVE, live_view, panels, sent
from ui.page.views import world_report
from ui.sessions.workers import Job, OverBudget, Workers

DRAFT = "Your world"
"""What a problem calls the editor's text, in place of a file's name."""
REPORTS_KEPT = 8_000_000
"""Characters of reports to cache, since the tab checks its draft each time that it is opened."""
_ATTACH = 'lamplight.report.attach(frame, watch, (data) => trigger("check", data));'
_ASK = "() => lamplight.report.ask()"
_WAIT_AND_ASK = '() => (lamplight.report.wait("Checking the world"), lamplight.report.ask())'


class WorldChecker:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._reports, self._lock = LRUCache[bytes, str](REPORTS_KEPT, len), threading.Lock()
        self.view = live_view(world_report.FRAME, "world-report", _ATTACH)

    def follow(self, editor: gr.Code, button: gr.Button, opened: Dependency) -> None:
        """Check the editor's text once the tab has `opened`, after a change, and at a click."""
        for trigger, js in (
            (opened.then, _ASK),
            (self.view.check, _ASK),
            (button.click, _WAIT_AND_ASK),
        ):
            checked = trigger(self._check, editor, self.view, js=js, **LIVE)
            checked.failure(None, js="() => lamplight.report.unanswered()")
        self.view.submit(self._stop, None, self.view, **LIVE)

    async def _check(
        self, text: str, event: gr.EventData, request: gr.Request
    ) -> AsyncIterator[Any]:
        """Stop any check of an older draft, and check this text.

        Yields the job's place in the line, and at last the report.
        """
        job = Job(str(request.session_hash))
        self._workers.stop(job.visitor)
        work = partial(self._report_on, job, text, sent(event, "file") or DRAFT)
        try:
            with started(job, work) as task:
                while not (await ends_soon(task) or job.cancel.is_set()):
                    yield panels({"job": world_report.progress(self._workers.ahead_of(job))})
                report = await task
        except Cancelled:
            yield gr.skip()  # Whatever stopped it has the report now.
            return
        except OverBudget as error:
            advice = BadInput(f"{error} The command lamplight check has no such limit.")
            report = checking.refusal(advice, "The check was given up")
        except BadInput as error:
            report = checking.refusal(error)
        yield panels({"job": "", "report": world_report.about(text, report)})

    def _report_on(self, job: Job, text: str, file: str) -> str:
        key = hashlib.sha256(f"{file}\0{text}".encode(errors="replace")).digest()
        with self._lock:
            report = self._reports.get(key)
        if report is None:
            report = self._workers.run(job, partial(checking.check, text, file))
            if len(report) <= REPORTS_KEPT:
                with self._lock:
                    self._reports[key] = report
        return report

    def _stop(self, request: gr.Request) -> Any:
        stopped = self._workers.stop(str(request.session_hash))
        return panels({"job": world_report.STOPPED}) if stopped else gr.skip()
