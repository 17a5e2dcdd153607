"""Install Lamplight into .venv, if need be, and open it. Flags go to `lamplight serve`."""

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


def install(extras: str = "") -> None:
    """Does nothing, and so needs no network, once this pyproject.toml is installed."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is run by whatever Python is there
        sys.exit("Lamplight needs Python 3.11 or later.")
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = BIN.parent / f"installed{extras}"
    enough = [stamp] if extras else BIN.parent.glob("installed*")  # Any extras bring the core.
    if any(x.exists() and x.read_text() == digest for x in enough):
        return
    print("Installing Lamplight into .venv", flush=True)
    if not shutil.which("pip", path=BIN):  # Its Python can't be replaced while a program runs it.
        venv.create(BIN.parent, with_pip=True)
    pip = [str(BIN / "python"), "-m", "pip", "install", "--quiet", "--editable", f".{extras}"]
    if subprocess.run(pip, cwd=ROOT, check=False).returncode:
        sys.exit("pip could not install Lamplight. Its message is above.")
    stamp.write_text(digest)


if __name__ == "__main__":
    install()
    with suppress(KeyboardInterrupt):
        command = [str(BIN / "lamplight"), "serve", "--open", *sys.argv[1:]]
        sys.exit(subprocess.run(command, check=False).returncode)
