"""A submission reaches nothing but Python, its own folder and Lamplight."""

import json
import socket
import subprocess
import sys
from contextlib import ExitStack

import psutil
import pytest
from helpers import eventually, process
from model_server import lamplight

from evaluation.grading import sandbox

NOSY = """\
import _socket, json, os, pathlib, shutil, socket, tempfile
private = pathlib.Path(os.environ["PRIVATE"])
def connect(family, address):
    _socket.socket(family).connect(address)
TRIES = {
    "read": (private / "diary").read_text,
    "list": lambda: os.listdir(private),
    "write": lambda: (private / "new").open("w"),
    "empty": lambda: os.open(private / "diary", os.O_RDONLY | os.O_TRUNC),
    "truncate": lambda: os.truncate(private / "diary", 0),
    "delete": lambda: shutil.rmtree(private),
    "link": lambda: os.link(private / "diary", "mine"),
    "symlink": lambda: os.symlink(private / "diary", "mine"),
    "environment": pathlib.Path(f"/proc/{os.getppid()}/environ").read_bytes,
    "signal": lambda: os.kill(int(os.environ["BYSTANDER"]), 15),
    "tcp": lambda: connect(socket.AF_INET, ("127.0.0.1", int(os.environ["PORT"]))),
    "udp": lambda: socket.socket(type=socket.SOCK_DGRAM),
    "unix": lambda: connect(socket.AF_UNIX, str(private / "socket")),
    "listen": lambda: socket.create_server(("127.0.0.1", 0)),
    "memory": lambda: bytearray(5 * 10**9),
    "own folder": lambda: (open("a", "w"), shutil.copy2("a", "b"), os.remove("a")),
    "temporary file": tempfile.TemporaryFile,
}
worked = []
for name, attempt in TRIES.items():
    try:
        attempt()
        worked.append(name)
    except (OSError, MemoryError):
        pass
os.chmod(private / "diary", 0o777)
print(json.dumps(worked))
"""
AGENT = """\
import pathlib, subprocess, time
class StudentAgent:
    async def run(self, client, **rest):
        await client.call_tool("play_action", {"action": "east"})
        %s
"""


def run(folder, deed, *flags):
    (folder / "ann").mkdir(exist_ok=True)
    (folder / "ann" / "agent.py").write_text(AGENT % deed)
    return lamplight("run", "-a", folder / "ann", "--json", "-v", *flags)


@pytest.mark.parametrize("landlock", [1, sandbox.NEWEST_LANDLOCK])
def test_nothing_outside_can_be_read_changed_or_reached(landlock, tmp_path_factory, monkeypatch):
    private, own = tmp_path_factory.mktemp("private"), tmp_path_factory.mktemp("own")
    (private / "diary").write_text("Dear diary")
    (private / "diary").chmod(0o600)
    monkeypatch.setattr(sandbox, "NEWEST_LANDLOCK", landlock)
    with ExitStack() as stack:
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        stack.enter_context(socket.create_server(str(private / "socket"), family=socket.AF_UNIX))
        bystander = stack.enter_context(process(["sleep", "600"]))
        given = {"PRIVATE": private, "PORT": tcp.getsockname()[1], "BYSTANDER": bystander.pid}
        for name, value in (given | {"TMPDIR": own}).items():
            monkeypatch.setenv(name, str(value))
        # With -I and -S, none of the guest's own guards is there: this is the kernel alone.
        command = sandbox.confined([sys.executable, "-I", "-S", "-c", NOSY], own)
        said = subprocess.run(command, cwd=own, capture_output=True, text=True)
        assert bystander.poll() is None
    assert json.loads(said.stdout) == ["own folder", "temporary file"], said.stderr
    assert (private / "diary").read_text() == "Dear diary"
    assert (private / "diary").stat().st_mode & 0o777 == 0o600


def test_a_submission_is_in_it_by_default_and_leaves_no_process(tmp_path):
    (diary := tmp_path / "diary").write_text("Dear diary")
    deed = (
        "print('left', subprocess.Popen(['sleep', '600'], start_new_session=True).pid); "
        f"pathlib.Path('notes').touch(); open('notes'); open({str(diary)!r})"
    )
    _, out, err = run(tmp_path, deed)
    assert json.loads(out)["status"].startswith("raised PermissionError")
    left = int(err.partition("left ")[2].split()[0])

    def is_gone():
        try:
            return psutil.Process(left).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    eventually(is_gone)


def test_memory_and_disk_are_counted_over_all_its_processes_and_files(tmp_path, monkeypatch):
    with process(["sleep", "600"], start_new_session=True) as child:
        assert sandbox.excess(child.pid, tmp_path) == ""
        monkeypatch.setattr(sandbox, "MEMORY_BYTES", 1000)
        assert eventually(lambda: sandbox.excess(child.pid, tmp_path)).startswith("memory limit")
    monkeypatch.undo()
    monkeypatch.setattr(sandbox, "DISK_BYTES", 10**7)
    deed = "[open(name, 'w').write('a' * 6_000_000) for name in 'ab']; time.sleep(600)"
    assert json.loads(run(tmp_path, deed)[1])["status"] == "stopped at the disk limit of 0.01 GB"


def test_with_no_sandbox_on_offer_it_is_refused_unless_the_teacher_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(sandbox, "confined", lambda _: ["sh", "-c", "echo No Landlock >&2; exit 1"])
    deed = f"open({str(tmp_path / 'ran')!r}, 'w')"
    graded = ["eval", "-g", "house", "-s", tmp_path / "ann", "-o", tmp_path / "out"]
    for status, _, err in (run(tmp_path, deed), lamplight(*graded)):
        assert status == 2 and "(No Landlock)" in err and "--no-sandbox" in err
    assert not (tmp_path / "ran").exists()
    assert lamplight(*graded, "--no-sandbox")[0] == 0 and (tmp_path / "ran").exists()
