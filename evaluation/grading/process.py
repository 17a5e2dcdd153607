"""A submission's process: its copy of the files, its variables, its output and its end."""

import json
import os
import re
import signal
import site
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from pydantic import BaseModel, Field, ValidationError

from evaluation.grading import sandbox
from evaluation.grading.door import open_door
from evaluation.grading.submission import Submission

MEASURE_SECONDS = 0.2
VERDICT_BYTES = 1_000_000
KEPT_BYTES = 500_000
"""How much is kept of the start of a submission's output, and as much of its end."""
DUMMY_TOKEN = "hf_lamplight_offline"
_WITHHELD = re.compile(
    r"TOKEN|KEY|SECRET|PASSW|CREDENTIAL|_PROXY$"
    r"|^(HF_(?!MODEL)|HUGGING|OPENAI|OLLAMA|LAMPLIGHT|XDG_)",
    re.IGNORECASE,
)


class ExitReport(BaseModel):
    """What the agent's process says as it ends."""

    claimed: float | None = Field(default=None, gt=-1e12, lt=1e12)
    error: str = ""
    where: str = ""
    traceback: str | None = None
    missing: str | None = None
    """The module that it could not import."""


class Process:
    """A running submission, started on a copy of its files."""

    def __init__(
        self, submission: Submission, scratch: Path, url: str, call: Mapping[str, Any]
    ) -> None:
        """Start it. `call` has the arguments of the agent's `run`; `verbose` shows its output."""
        self._scratch = scratch
        self._root = scratch.resolve() / "files"
        for name, data in submission.files.items():
            (self._root / name).parent.mkdir(parents=True, exist_ok=True)
            (self._root / name).write_bytes(data)
        task = json.dumps({"call": call, "own_server": submission.own_server})
        command = [sys.executable, "-P", "-m", "lamplight_guest.run_agent", task]
        variables = _variables(scratch, url) | {"GAME": call["game"]}
        if submission.terms.walkthrough:
            variables["LAMPLIGHT_WALKTHROUGH"] = "allowed"
        self._sandboxed, self._measured = submission.terms.sandbox, 0.0
        with ExitStack() as stack:
            handed = []
            if self._sandboxed:
                handed = [stack.enter_context(open_door(urlsplit(url).port or 0)).fileno()]
                command = sandbox.confined(command, scratch)
                variables = _for_the_sandbox(variables, scratch, handed[0])
            self._child = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                bufsize=0,
                cwd=self._root / submission.folder,
                env=variables,
                start_new_session=True,
                pass_fds=handed,
            )
        self._output, self._left_out = bytearray(), 0
        self._reader = threading.Thread(target=self._read, args=[call["verbose"]], daemon=True)
        self._reader.start()

    @property
    def exit_code(self) -> int | None:
        return self._child.poll()

    @property
    def playing(self) -> bool:
        """Whether it has loaded, and its `run` has been called."""
        return (self._scratch / "playing").exists()

    def excess(self) -> str:
        """Return the sandbox limit that it has passed, or "".

        It measures every `MEASURE_SECONDS`.
        """
        if not self._sandboxed or time.monotonic() < self._measured + MEASURE_SECONDS:
            return ""
        self._measured = time.monotonic()
        return sandbox.excess(self._child.pid, self._scratch)

    def end(self) -> None:
        """End the process and whatever it started. If it is still running, it prints its stack."""
        child = self._child
        child.terminate()
        with suppress(subprocess.TimeoutExpired):
            child.wait(1)
        child.kill()
        with suppress(OSError, AttributeError):
            os.killpg(child.pid, signal.SIGKILL)
        self._reader.join(2)
        with child:
            pass  # Leaving the block closes the pipes and reaps the child.

    def output(self) -> str:
        head, tail = self._output[:KEPT_BYTES], self._output[KEPT_BYTES:]
        gap = f"\n[{self._left_out:,} bytes are left out]\n".encode() if self._left_out else b""
        return self._relative((head + gap + tail).decode(errors="replace"))

    def verdict(self) -> ExitReport | None:
        try:
            with (self._scratch / "agent.json").open("rb") as file:
                verdict = ExitReport.model_validate_json(file.read(VERDICT_BYTES))
        except (OSError, ValidationError):
            return None
        verdict.error = self._relative(verdict.error)
        verdict.traceback = verdict.traceback and self._relative(verdict.traceback)
        return verdict

    def _relative(self, text: str) -> str:
        return text.replace(f"{self._root}{os.sep}", "")

    def _read(self, shown: bool) -> None:
        assert self._child.stdout is not None
        with suppress(OSError, ValueError):
            while data := self._child.stdout.read(2**16):
                self._output += data
                extra = max(0, len(self._output) - 2 * KEPT_BYTES)
                del self._output[KEPT_BYTES : KEPT_BYTES + extra]
                self._left_out += extra
                if shown:
                    print(data.decode(errors="replace"), end="", file=sys.stderr, flush=True)


def _variables(scratch: Path, url: str) -> dict[str, str]:
    """Build its environment: the teacher's, without secrets or a way to any model but ours."""
    kept = {name: value for name, value in os.environ.items() if not _WITHHELD.search(name)}
    tokens = ("HF_TOKEN", "HUGGING_FACE_HUB_TOKEN", "HUGGINGFACEHUB_API_TOKEN", "OPENAI_API_KEY")
    # The guest's guard holds for Python. Other programs are sent to a proxy that can't exist.
    proxies = ("http_proxy", "https_proxy", "all_proxy")
    return {
        **kept,
        **dict.fromkeys(tokens, DUMMY_TOKEN),
        **dict.fromkeys(proxies, "http://127.0.0.1:0"),
        "no_proxy": "127.0.0.1",
        "HF_HOME": str(scratch / "huggingface"),
        "HF_HUB_DISABLE_TELEMETRY": "1",
        "FASTMCP_CHECK_FOR_UPDATES": "off",
        "FASTMCP_SHOW_SERVER_BANNER": "false",
        "FASTMCP_ENABLE_RICH_LOGGING": "false",
        "FASTMCP_LOG_LEVEL": "WARNING",
        "LAMPLIGHT_EPISODE": url,
        "LAMPLIGHT_SCRATCH": str(scratch),
        "PYTHONPATH": os.pathsep.join(filter(None, [str(sandbox.GUEST), kept.get("PYTHONPATH")])),
        "PYTHONHASHSEED": "0",
        "PYTHONUNBUFFERED": "1",
        "PYTHONUTF8": "1",
    }


def _for_the_sandbox(variables: Mapping[str, str], scratch: Path, door: int) -> dict[str, str]:
    """Adapt the environment to the sandbox: a writable home, and no path that it can't read."""
    (home := scratch / "home").mkdir()
    unreadable = ("SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "PYTHONPYCACHEPREFIX")
    return {
        **{name: value for name, value in variables.items() if name not in unreadable},
        "HOME": str(home),
        "TMPDIR": str(home),
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONPATH": str(sandbox.GUEST),
        "LAMPLIGHT_DOOR": str(door),
        # Each thread of NumPy's reserves memory, and a large machine would start very many.
        "OPENBLAS_NUM_THREADS": "1",
    }
