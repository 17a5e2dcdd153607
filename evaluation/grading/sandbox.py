"""What a submission may read, write and use. `confine.py` has the kernel hold it to that."""

import json
import mimetypes
import os
import site
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from engine.errors import BadInput
from engine.words import clip

GUEST = Path(__file__).with_name("guest")
MEMORY_BYTES = 4_000_000_000
DISK_BYTES = 1_000_000_000
NEWEST_LANDLOCK = 6
_SYSTEM = """
    /bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/libexec /usr/share /usr/local/lib /nix/store
    /etc/ld.so.cache /etc/localtime /etc/timezone /etc/os-release /etc/hosts /etc/nsswitch.conf
    /etc/ssl/certs /etc/ssl/openssl.cnf /etc/pki/ca-trust /etc/pki/tls/certs /etc/crypto-policies
    /etc/pki/tls/openssl.cnf /etc/ca-certificates /dev/zero /dev/random /dev/urandom
    /proc/self /proc/cpuinfo /proc/meminfo /proc/stat /sys/devices/system/cpu
""".split()
_OF_PYTHON = ("bin", "lib", "lib64", "share", "ssl", "pyvenv.cfg")
"""The readable parts of Python's prefix. The rest of that folder may hold other things."""


def confined(command: Sequence[str], folder: Path | None = None) -> list[str]:
    """The command that runs `command` in the sandbox, where it can write only in `folder`."""
    python = [Path(prefix, part) for prefix in (sys.prefix, sys.base_prefix) for part in _OF_PYTHON]
    packages = [*site.getsitepackages(), site.getusersitepackages()]
    readable = [*_SYSTEM, *mimetypes.knownfiles, *packages, *map(str, [*python, GUEST])]
    writable = [os.devnull, str(folder)] if folder else [os.devnull]
    walls = json.dumps([readable, writable, MEMORY_BYTES, DISK_BYTES, NEWEST_LANDLOCK])
    script = Path(__file__).with_name("confine.py")
    return [sys.executable, "-I", "-S", str(script), walls, *command]


def require_sandbox() -> None:
    """Raise BadInput unless Python really starts in a sandbox on this system."""
    cause = "it is not Linux"
    if sys.platform == "linux":
        command = confined([sys.executable, "-I", "-c", "import ssl"])
        trial = subprocess.run(command, capture_output=True, errors="replace", check=False)
        if trial.returncode == 0:
            return
        cause = clip(trial.stderr.strip().rpartition("\n")[2], 200)
    raise BadInput(
        f"This system offers no sandbox for submissions ({cause}). One needs Linux 5.13 or later, "
        "with Landlock and libseccomp. To run them with all your rights, pass --no-sandbox."
    )


def excess(group: int, folder: Path) -> str:
    """Return the memory or disk limit that a process group has passed, or ""."""
    memory = disk = 0
    for pid in psutil.pids():
        with suppress(OSError, psutil.Error):
            if os.getpgid(pid) == group:
                memory += psutil.Process(pid).memory_info().rss
    if memory > MEMORY_BYTES:
        return f"memory limit of {MEMORY_BYTES / 1e9:g} GB"
    for root, folders, files in os.walk(folder):
        for name in (*folders, *files):
            with suppress(OSError):
                disk += max(4096, Path(root, name).stat().st_size)
        if disk > DISK_BYTES:
            return f"disk limit of {DISK_BYTES / 1e9:g} GB"
    return ""
