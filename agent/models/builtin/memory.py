"""Whether this machine has the memory to run a model."""

import psutil

from agent.models.base import ModelError

WORKING_BYTES = 700 * 10**6
"""Beside the weights: the context, the prompts that are cached, and the arithmetic."""


def require_memory(file_size: int) -> None:
    """Raise ModelError if loading a model file of this size would bring the machine to a halt."""
    memory, needed = psutil.virtual_memory(), file_size + WORKING_BYTES
    # macOS makes room on demand, so what it calls available says little.
    free = memory.total if psutil.MACOS else memory.available + psutil.swap_memory().free
    if free < needed:
        raise ModelError(
            f"it needs about {needed / 1e9:.1f} GB of memory, and {free / 1e9:.1f} GB is free. "
            "Close other programs, or name a smaller model with --model FILE.gguf"
        )
