"""One llama.cpp process, seen from the app: starting it, reaching it, and why it ended."""

import json
import os
import secrets
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

import httpx
import loky

from agent.models.base import tls
from agent.models.builtin.chat_template import CHATML_WITH_THINKING
from agent.models.builtin.files import builtin_file
from engine.words import clip

CHILD = Path(__file__).with_name("child.py")
SPINS = "10000"
"""How long a thread spins for the others before it sleeps. With OpenMP's own 300,000, one other
busy program makes a call many times slower; with none, a call takes a tenth longer."""
_ENDED_BY = {
    "SIGKILL": "the system ended it, which usually means too little memory",
    "SIGILL": "this processor lacks instructions that it needs, such as AVX2",
}


class ModelProcess:
    """It listens on a socket in a private folder, and wants a key that only this object has.

    Windows has no such sockets, so there it takes a free port on loopback.
    """

    def __init__(self, file: Path, context: int) -> None:
        self.file, self.context = file, context
        self._key = secrets.token_hex(16)
        self._scratch = tempfile.TemporaryDirectory(prefix="lamplight-", ignore_cleanup_errors=True)
        self._log = Path(self._scratch.name, "log")
        self._address = ""
        socket = str(Path(self._scratch.name, "model.sock"))
        settings = {
            "file": str(file),
            "template": CHATML_WITH_THINKING if file == builtin_file() else "",
            "context": context,
            # A container, such as a Space's, may see many more cores than it is allowed to use.
            "threads": min(loky.cpu_count(), loky.cpu_count(only_physical_cores=True)),
            "listen": "127.0.0.1" if os.name == "nt" else socket,
            "key": self._key,
            "scratch": self._scratch.name,
        }
        with self._log.open("wb") as log:
            self._child = subprocess.Popen(
                [sys.executable, "-P", CHILD],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                bufsize=0,
                env={"GOMP_SPINCOUNT": SPINS, **os.environ},
                start_new_session=True,  # Ctrl-C is for the app, which then ends this process.
            )
        threading.Thread(target=self._greet, args=[settings], daemon=True).start()

    @property
    def pid(self) -> int:
        return self._child.pid

    @property
    def running(self) -> bool:
        return self._child.poll() is None

    @property
    def loaded(self) -> bool:
        return bool(self._address)

    def client(self) -> httpx.AsyncClient:
        """A connection to its server, once it is loaded."""
        scheme, _, socket = self._address.partition("://")
        by_socket = scheme == "unix"
        return httpx.AsyncClient(
            base_url="http://model" if by_socket else self._address,
            transport=httpx.AsyncHTTPTransport(uds=socket if by_socket else None, verify=tls()),
            headers={"authorization": f"Bearer {self._key}"},
            timeout=None,
            trust_env=False,
        )

    def last_words(self) -> str:
        """Why it has ended."""
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(2)
        status = self._child.returncode or 0
        if status < 0:
            name = signal.Signals(-status).name
            return _ENDED_BY.get(name, f"it crashed ({name})")
        said = self._log.read_text("utf-8", errors="replace").splitlines()
        # llama.cpp's first error is the cause. Python's traceback ends with it.
        errors = [line.partition(" E ")[2] for line in said if " E " in line] or said[-1:]
        return (
            clip(errors[0].replace(str(self.file), self.file.name), 200) if errors else "it ended"
        )

    def end(self) -> None:
        self._child.kill()
        with self._child:
            pass  # Leaving the block closes the pipes and reaps the child.
        self._scratch.cleanup()

    def _greet(self, settings: object) -> None:
        """Hand over the settings by pipe, where no other program can read the key."""
        assert self._child.stdin is not None and self._child.stdout is not None
        with suppress(OSError, ValueError):
            self._child.stdin.write(json.dumps(settings).encode() + b"\n")
            for line in self._child.stdout:
                if line.startswith((b"unix://", b"http://")):
                    self._address = line.decode().strip()
