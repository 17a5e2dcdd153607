"""Loading Gradio whatever the proxy variables say."""

import importlib
import os


def import_gradio() -> None:
    """Import Gradio with those variables out of its sight.

    As it loads it makes an HTTP client from them, and fails on any that it can't use. Lamplight
    never has it call out, so it needs none. The model's download does heed them.
    """
    names = [name for name in os.environ if name.lower().endswith("_proxy")]
    hidden = {name: os.environ.pop(name) for name in names}
    try:
        importlib.import_module("gradio")
    finally:
        os.environ.update(hidden)
