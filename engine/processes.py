"""What the end of a child process says about whose fault it was."""

import signal

_SENT_BY_OTHERS = ("SIGKILL", "SIGTERM", "SIGHUP", "SIGINT")


def ended_from_outside(exit_code: int | None) -> bool:
    """Whether a person or the system ended it. A crash of its own comes with another signal."""
    return any(exit_code == -sent for sent in signal.Signals if sent.name in _SENT_BY_OTHERS)
