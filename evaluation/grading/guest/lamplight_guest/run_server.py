"""Runs a submission's mcp_server.py as a script, with what it prints kept out of the protocol."""

import os
import runpy
import signal
import sys
import threading
import time
from functools import partial
from types import ModuleType

import anyio

from . import imports, verdict


def end_with_the_agent(agent: int) -> None:
    while os.getppid() == agent:
        time.sleep(0.5)
    os.killpg(0, signal.SIGKILL)


def main() -> None:
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        # The MCP client gave it a process group of its own, which the agent's end would miss.
        threading.Thread(target=end_with_the_agent, args=[os.getppid()], daemon=True).start()
    protocol = anyio.wrap_file(os.fdopen(os.dup(1), "w", encoding="utf-8", newline="\n"))
    os.dup2(2, 1)

    def answer_there(module: ModuleType) -> None:
        vars(module)["stdio_server"] = partial(module.stdio_server, stdout=protocol)

    imports.AFTER_IMPORT["mcp.server.stdio"] = answer_there
    verdict.enter_folder()
    try:
        runpy.run_path(str(verdict.FOLDER / "mcp_server.py"), run_name="__main__")
    except BaseException as error:
        verdict.write("server", verdict.fault(error))
    else:
        verdict.write("server", {"error": "its mcp_server.py ended without serving"})
    os._exit(1)


if __name__ == "__main__":
    main()
