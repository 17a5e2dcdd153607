"""Install Lamplight and its extras into .venv, and open it. Flags go to `lamplight serve`."""

import glob
import hashlib
import os
import shutil
import subprocess
import sys
import venv
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BIN = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
EXTRAS = {
    "stories": "Jericho needs a C compiler and make, and has no Windows build.",
    "voice": "PocketSphinx needs a C compiler where it has no ready build.",
    "grading": "LibCST needs a Rust compiler where it has no ready build.",
}
"""What a newcomer gets too, each with the usual cause of its failing to install."""


def install(extras: str = "") -> None:
    """Does nothing, and so needs no network, once this pyproject.toml is installed."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is run by whatever Python is there
        sys.exit("Lamplight needs Python 3.11 or later.")
    if _has(f"installed{extras}", prefix=not extras):
        return  # Any extras bring the core.
    print("Installing Lamplight into .venv", flush=True)
    if not shutil.which("pip", path=BIN):  # Its Python can't be replaced while a program runs it.
        venv.create(BIN.parent, with_pip=True)
    if subprocess.run(_pip(extras), cwd=ROOT, check=False).returncode:
        sys.exit("pip could not install Lamplight. Its message is above.")
    (BIN.parent / f"installed{extras}").write_text(_digest())


def offer(extra: str) -> None:
    """Install an extra, or say why not. A failure is noted, so as not to slow every start."""
    note = BIN.parent / f"without-{extra}"
    if _has(f"installed[{extra}]") or _has("installed[all", prefix=True):
        return
    if not _has(note.name):
        print(f"Adding {extra}. This can take a few minutes, once.", flush=True)
        pip = subprocess.run(
            _pip(f"[{extra}]"), cwd=ROOT, check=False, capture_output=True, errors="replace"
        )
        if not pip.returncode:
            (BIN.parent / f"installed[{extra}]").write_text(_digest())
            note.unlink(missing_ok=True)
            return
        said = [line.strip() for line in pip.stderr.splitlines() if line.strip()]
        errors = [line for line in said if "error" in line.lower()] or said
        note.write_text("\n  ".join([_digest(), *errors[-4:]]), "utf-8")
    cause = note.read_text("utf-8").removeprefix(_digest())
    print(f"Starting without {extra}: pip could not install it.{cause}")
    print(f"{EXTRAS[extra]} To try again, delete {note.relative_to(ROOT)}.", flush=True)


def _pip(extras: str) -> "list[str]":
    return [str(BIN / "python"), "-m", "pip", "install", "--quiet", "--editable", f".{extras}"]


def _digest() -> str:
    return hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()


def _has(stamp: str, *, prefix: bool = False) -> bool:
    """Whether such a stamp was left for the present pyproject.toml."""
    files = BIN.parent.glob(glob.escape(stamp) + "*" * prefix)
    return any(file.read_text("utf-8").startswith(_digest()) for file in files)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        install()
        for name in EXTRAS:
            offer(name)
        command = [str(BIN / "lamplight"), "serve", "--open", *sys.argv[1:]]
        sys.exit(subprocess.run(command, check=False).returncode)
