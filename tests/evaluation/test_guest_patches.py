"""The private names of huggingface_hub that a submission's process patches are still there."""

import os
import subprocess
import sys

from evaluation.grading.sandbox import GUEST

CHECK = """
import inspect

import huggingface_hub
from lamplight_guest import imports

for client_class in (huggingface_hub.InferenceClient, huggingface_hub.AsyncInferenceClient):
    assert client_class.__module__ in imports.AFTER_IMPORT, client_class.__module__
    for method in (client_class.chat_completion, client_class.text_generation):
        assert method.__code__.co_filename == imports.__file__, f"{method} is not patched"
        assert "model" in inspect.signature(method).parameters, method
    assert {"model", "provider", "timeout"} <= vars(client_class()).keys(), client_class
"""


def test_both_inference_clients_are_patched(tmp_path):
    variables = {
        "PYTHONPATH": str(GUEST),
        "LAMPLIGHT_EPISODE": "http://127.0.0.1:0/unused",
        "LAMPLIGHT_SCRATCH": str(tmp_path),
        "GAME": "house",
        "HF_HOME": str(tmp_path),
    }
    checked = subprocess.run(
        [sys.executable, "-c", CHECK], env=os.environ | variables, capture_output=True, text=True
    )
    assert checked.returncode == 0, checked.stderr
