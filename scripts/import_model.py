"""Import a SmolLM2 model from Hugging Face into the Ollama server at OLLAMA_HOST.

python scripts/import_model.py smollm2-135m     the test suite's model
python scripts/import_model.py smollm2-1.7b     the benchmarks' model
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

from huggingface_hub import snapshot_download

MODELS = {
    "smollm2-135m": ("HuggingFaceTB/SmolLM2-135M-Instruct", []),
    "smollm2-1.7b": ("HuggingFaceTB/SmolLM2-1.7B-Instruct", ["-q", "q4_K_M"]),
}
CHATML = (
    "{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}"
    "<|im_start|>assistant\n"
)


def main() -> None:
    parser = argparse.ArgumentParser(description="Import a SmolLM2 model into Ollama.")
    parser.add_argument("name", choices=MODELS)
    name = parser.parse_args().name
    if subprocess.run(["ollama", "show", name], capture_output=True, check=False).returncode == 0:
        return
    repository, flags = MODELS[name]
    with tempfile.TemporaryDirectory() as scratch:
        # Ollama refuses the symbolic links of the hub's cache, so the files go to a plain folder.
        weights = Path(scratch, "weights")
        snapshot_download(
            repository,
            local_dir=weights,
            allow_patterns=["config.json", "*token*.json", "model.safetensors"],
        )
        modelfile = Path(scratch, "Modelfile")
        modelfile.write_text(
            f'FROM {weights}\nTEMPLATE """{CHATML}"""\nPARAMETER stop <|im_end|>\n', "utf-8"
        )
        subprocess.run(["ollama", "create", name, "-f", str(modelfile), *flags], check=True)


if __name__ == "__main__":
    main()
