"""What Lamplight's processes share: how they are tuned, and what a child's end says."""

import gc
import signal

_SENT_BY_OTHERS = ("SIGKILL", "SIGTERM", "SIGHUP", "SIGINT")


def ended_from_outside(exit_code: int | None) -> bool:
    """Whether a person or the system ended it. A crash of its own comes with another signal."""
    return any(exit_code == -sent for sent in signal.Signals if sent.name in _SENT_BY_OTHERS)


def collect_less_often() -> None:
    """Call this once a process has imported its code, which the collector then leaves alone.

    Python's own pace, a collection for every 700 new objects, slows imports and searches. Full
    collections stay fairly frequent, since only they free a game that has been played for long.
    """
    gc.freeze()
    gc.set_threshold(20_000, 3, 3)
