"""Set up all that the tests need, then run the linters and the tests. Flags go to pytest."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from ctypes.util import find_library

from start import BIN, ROOT, install

TOOLS = ROOT / ".tools"
DEBIAN = {
    "chromium": ["chromium"],
    "chromium-headless-shell": ["chromium-headless-shell"],
    "espeak-ng": ["espeak-ng"],
    "inform6": ["inform6-compiler", "inform6-library"],
}
"""Each program that the tests run, and the Debian packages that bring it."""


def run(*command: str) -> None:
    print("$", *command, flush=True)
    if status := subprocess.run(command, cwd=ROOT, check=False).returncode:
        sys.exit(status)


def install_programs() -> None:
    missing = [
        name for program, names in DEBIAN.items() if not shutil.which(program) for name in names
    ]
    if not find_library("seccomp"):  # For the sandbox.
        missing.append("libseccomp2")
    if missing and not shutil.which("apt-get"):
        sys.exit(f"Install these, then run this again: {', '.join(missing)}.")
    if missing:
        apt = [*(["sudo"] if os.geteuid() else []), "apt-get", "-qq"]
        run(*apt, "update")
        run(*apt, "install", "-y", *missing)
    if not shutil.which("ollama"):
        if not shutil.which("micromamba"):
            sys.exit("Install Ollama from ollama.com (or micromamba), then run this again.")
        run(
            "micromamba", "create", "-qy", "-p", str(TOOLS), "-c", "conda-forge", "ollama=0.24=cpu*"
        )


def check_the_rest() -> None:
    """Check the types and run the tests that aren't live, at a lower priority if possible."""
    gently = ["nice", "-n", "5"] if shutil.which("nice") else []
    run(*gently, "mypy")
    run(*gently, "pytest", "-m", "not live", "--numprocesses", "2", "--dist", "loadfile")


def main() -> None:
    os.environ["PATH"] = os.pathsep.join([str(BIN), os.environ["PATH"], str(TOOLS / "bin")])
    # Containers often set this, and each run of pytest would then compile every test again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with ThreadPoolExecutor() as pool:
        programs = pool.submit(install_programs)
        install("[all,dev]")
        programs.result()
    run("python", "-m", "compileall", "-q", "agent", "engine", "evaluation", "ui")
    run("ruff", "check", ".")
    run("ruff", "format", "--check", ".")
    run("lint-imports", "--no-cache")
    if sys.argv[1:]:
        run("mypy")
        run("pytest", *sys.argv[1:])
        return
    # A model slows tenfold beside other work, so its own tests have the machine to themselves.
    run("pytest", "-m", "live", "tests/agent")
    # Tests in a browser wait for much of their time, so the rest run beside them.
    with ThreadPoolExecutor() as pool:
        rest = pool.submit(check_the_rest)
        run("pytest", "-m", "live", "--ignore", "tests/agent")
        rest.result()


if __name__ == "__main__":
    main()
