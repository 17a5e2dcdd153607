"""The child process: llama.cpp's server, for as long as standard input stays open.

It reads one line of JSON with its settings, and writes its address once the model is loaded.
"""

import json
import os
import shutil
import sys
import threading
from typing import Any

import xllamacpp

BATCH = 128
"""Tokens read at a time. The server notices a dropped call only between two batches."""
CACHE_MEGABYTES = 512
"""For prompts that were read earlier, so that each tab's fixed part outlasts the others' calls."""


def parameters(settings: dict[str, Any]) -> Any:
    params = xllamacpp.CommonParams()
    params.model.path = settings["file"]
    params.model_alias = {"model"}
    params.chat_template = settings["template"]
    params.n_ctx = settings["context"]
    params.n_batch = params.n_ubatch = BATCH
    params.cache_ram_mib = CACHE_MEGABYTES
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = settings["threads"]
    params.hostnames = [settings["listen"]]
    params.api_keys = [settings["key"]]
    params.ui = params.endpoint_slots = False
    params.offline = True
    params.verbosity = 1  # Errors alone, so that no prompt is ever logged.
    return params


def end_with_parent(scratch: str) -> None:
    """The pipe closes however the parent ends, even by `kill -9`."""
    sys.stdin.read()
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)


def main() -> None:
    settings = json.loads(sys.stdin.readline())
    watcher = threading.Thread(target=end_with_parent, args=[settings["scratch"]], daemon=True)
    watcher.start()
    server = xllamacpp.Server(parameters(settings))
    print(server.listening_address, flush=True)
    watcher.join()


if __name__ == "__main__":
    main()
