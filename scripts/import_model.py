"""Import a SmolLM model from Hugging Face into the Ollama server at OLLAMA_HOST.

python scripts/import_model.py smollm3-3b       the built-in model, from the same file
python scripts/import_model.py smollm2-1.7b     a weaker one
python scripts/import_model.py smollm2-135m     the test suite's model
"""

import argparse
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import snapshot_download

from agent.models.builtin.files import BUILTIN, builtin_file
from agent.models.settings import ModelSettings
from ui.cli.downloads import fetched

CHATML = (
    "{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}"
    "<|im_start|>assistant\n"
)
# An answer that opens with an empty thought has thinking off. Ollama learns that the model can
# think, and by which tags, from the text around .Thinking. When a schema is set it asks twice,
# and the second time the last message is the thought, for the model to go on from.
CHATML_WITH_THINKING = """\
{{ if or .System .Think }}<|im_start|>system
{{ if .Think }}## Metadata

Reasoning Mode: /think

## Custom Instructions

{{ end }}{{ .System }}<|im_end|>
{{ end }}
{{- range $i, $_ := .Messages }}
{{- $last := eq (len (slice $.Messages $i)) 1 }}
{{- if eq .Role "assistant" }}<|im_start|>assistant
{{ if .Thinking }}<think>
{{ .Thinking }}
</think>
{{ else if not $.Think }}<think>

</think>
{{ end }}{{ .Content }}{{ if not $last }}<|im_end|>
{{ end }}
{{- else }}
{{- if ne .Role "system" }}<|im_start|>user
{{ .Content }}<|im_end|>
{{ end }}
{{- if $last }}<|im_start|>assistant
<think>
{{ if not $.Think }}
</think>
{{ end }}
{{- end }}
{{- end }}
{{- end }}"""


@dataclass(frozen=True)
class Recipe:
    repository: str | None
    """None for the built-in model, whose weights Ollama can't read itself."""
    template: str = CHATML
    flags: tuple[str, ...] = ()


MODELS = {
    "smollm2-135m": Recipe("HuggingFaceTB/SmolLM2-135M-Instruct"),
    "smollm2-1.7b": Recipe("HuggingFaceTB/SmolLM2-1.7B-Instruct", flags=("-q", "q4_K_M")),
    "smollm3-3b": Recipe(None, CHATML_WITH_THINKING),
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Import a SmolLM model into Ollama.")
    parser.add_argument("name", choices=MODELS)
    parser.add_argument("--weights", type=Path, help="a folder that already holds the download")
    parser.add_argument("--replace", action="store_true", help="import it even if it is installed")
    options = parser.parse_args()
    name, recipe = options.name, MODELS[options.name]
    if not shutil.which("ollama") or not succeeds("ollama", "list"):
        parser.error("Ollama isn't answering. Install it from ollama.com and run: ollama serve")
    if succeeds("ollama", "show", name) and not options.replace:
        print(f"{name} is already installed.")
        return
    if options.weights and not recipe.repository:
        parser.error(f"{name} is taken from the models folder, so --weights doesn't apply.")
    if options.weights and not any(options.weights.glob("*.safetensors")):
        parser.error(f"{options.weights} holds no .safetensors file.")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        if recipe.repository:
            source = (options.weights or download(recipe.repository, scratch / "weights")).resolve()
        else:
            fetched(ModelSettings(BUILTIN))
            if not (source := builtin_file().resolve()).exists():
                raise SystemExit(1)  # The download has said why.
        modelfile = scratch / "Modelfile"
        modelfile.write_text(
            f'FROM {source}\nTEMPLATE """{recipe.template}"""\nPARAMETER stop <|im_end|>\n', "utf-8"
        )
        subprocess.run(["ollama", "create", name, "-f", modelfile, *recipe.flags], check=True)


def succeeds(*command: str) -> bool:
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def download(repository: str, folder: Path) -> Path:
    # Ollama refuses the symbolic links of the hub's cache, so the files go to a plain folder.
    files = ["config.json", "*token*.json", "model*.safetensors"]
    snapshot_download(repository, local_dir=folder, allow_patterns=files)
    return folder


if __name__ == "__main__":
    main()
