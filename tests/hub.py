"""A stand-in for the Hugging Face hub, which sends parts of files and can break off."""

import hashlib
import re
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

READY_MADE = "ggml-org/SmolLM3-3B-GGUF/resolve/main/SmolLM3-Q4_K_M.gguf"


@dataclass
class Hub:
    files: dict
    """Each file's bytes, by its path. Any other path is refused."""
    url: str = ""
    stops_at: int | None = None
    """No byte of a file from this one on is sent. The connection is closed instead."""
    stalls: bool = False
    """It waits at `stops_at` for `go_on`, and then sends the rest."""
    go_on: threading.Event = field(default_factory=threading.Event)
    damages: bool = False
    requests: int = 0
    starts: list = field(default_factory=list)
    """The first byte that each read asked for."""

    @property
    def env(self):
        return {"HF_ENDPOINT": self.url, "HF_HUB_OFFLINE": "0"}


@contextmanager
def hub_with(files):
    hub = Hub(files)
    digests = {path: hashlib.sha256(data).hexdigest() for path, data in files.items()}

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            hub.requests += 1
            path = self.path.lstrip("/")
            if path not in files:
                return self._answer(403, {"content-length": 0})
            # As on the real hub, the file lies elsewhere, and the redirection has its digest.
            linked = {"x-linked-etag": f'"{digests[path]}"', "x-linked-size": len(files[path])}
            return self._answer(302, {"location": f"/store?{path}", "content-length": 0} | linked)

        def do_GET(self):
            data = files[self.path.partition("?")[2]]
            first, last = map(int, re.findall(r"\d+", self.headers["range"]))
            hub.starts.append(first)
            self._answer(206, {"content-length": last + 1 - first})
            cut = last + 1 if hub.stops_at is None else max(first, min(last + 1, hub.stops_at))
            with suppress(OSError):
                self.wfile.write(bytes(cut - first) if hub.damages else data[first:cut])
                if cut <= last and hub.stalls and hub.go_on.wait(60):
                    self.wfile.write(data[cut : last + 1])

        def _answer(self, status, headers):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, str(value))
            self.end_headers()

        def log_message(self, *_):
            pass

    class Redirecting(Handler):
        def do_HEAD(self):
            if self.path.startswith("/store?"):
                return self._answer(200, {"etag": '"of-the-store"'})
            return super().do_HEAD()

        def do_GET(self):
            return super().do_GET() if self.path.startswith("/store?") else self.do_HEAD()

    server = ThreadingHTTPServer(("127.0.0.1", 0), Redirecting)
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    hub.url = f"http://127.0.0.1:{server.server_port}"
    try:
        yield hub
    finally:
        hub.go_on.set()
        server.shutdown()
        server.server_close()
