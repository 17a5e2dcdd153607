"""The README's first command, on a project with nothing to download."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

# A build backend that hands pip an empty wheel.
BACKEND = """
import zipfile

def build_editable(folder, config_settings=None, metadata_directory=None):
    name, info = "tiny-1-py3-none-any.whl", "tiny-1.dist-info"
    with zipfile.ZipFile(f"{folder}/{name}", "w") as wheel:
        wheel.writestr(f"{info}/METADATA", "Metadata-Version: 2.1\\nName: tiny\\nVersion: 1")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr(f"{info}/RECORD", "")
    return name
"""
PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'


@pytest.fixture
def project(tmp_path):
    (tmp_path / "scripts").mkdir()
    shutil.copy(Path(__file__).parent.parent / "scripts" / "start.py", tmp_path / "scripts")
    (tmp_path / "backend.py").write_text(BACKEND)
    (tmp_path / "pyproject.toml").write_text(PYPROJECT)
    return tmp_path


def installs(project, extras="", python=sys.executable):
    command = [python, "-c", f"import start; start.install({extras!r})"]
    return "Installing" in subprocess.check_output(command, cwd=project / "scripts", text=True)


def test_it_installs_only_what_is_new_even_from_inside_its_own_environment(project):
    assert installs(project, "[all]")
    assert not installs(project, "[all]")
    assert not installs(project)
    (project / "pyproject.toml").write_text(PYPROJECT + "# changed\n")
    assert installs(project, python=project / ".venv" / "bin" / "python")
    assert not installs(project)
    assert installs(project, "[all]")
