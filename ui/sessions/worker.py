"""The child process that does heavy work: it reads pickled calls, and answers each with a pickle.

Only its parent writes to it, and a visitor's text is only ever an argument.
"""

import faulthandler
import io
import os
import pickle
import signal
import sys
import threading
import time
from contextlib import suppress
from typing import cast


def _limit_memory(most_bytes: int) -> None:
    """Limit this process's memory where possible: Windows can't, and macOS may refuse."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    most_bytes, most_seconds = int(sys.argv[1]), float(sys.argv[2])
    _limit_memory(most_bytes)
    threading.Thread(target=_end_with, args=(os.getppid(),), daemon=True).start()
    calls = cast(io.BufferedReader, sys.stdin.buffer)
    while calls.peek(1):
        # With the parent killed, only this ends work that is stuck in native code.
        faulthandler.dump_traceback_later(most_seconds, exit=True)
        try:
            reply = pickle.dumps((pickle.load(calls)(), None))
        except Exception as error:
            # The frames go first, since they may hold all the memory that there is.
            reply = pickle.dumps((None, error.with_traceback(None)))
        faulthandler.cancel_dump_traceback_later()
        sys.stdout.buffer.write(reply)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
