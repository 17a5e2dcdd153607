"""Lamplight away from its checkout: from a wheel, from a git URL, and as a Space runs it."""

import json
import os
import re
import shutil
import subprocess
import sys

import httpx
import pytest
import yaml
from helpers import ROOT, free_port, process

APART = {"PYTHONPATH": "", "PYTHONDONTWRITEBYTECODE": ""}


def run(*command, cwd):
    env = os.environ | APART
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    return done.stdout


def uv(*arguments, cwd):
    return run(sys.executable, "-m", "uv", "--quiet", *arguments, cwd=cwd)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A git repository of the files as they stand, committed or not."""
    folder = tmp_path_factory.mktemp("source") / "lamplight"
    ignored = [line.strip("/") for line in (ROOT / ".gitignore").read_text().splitlines()]
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".git", *ignored))
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@localhost"]
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        run(*git, *arguments, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A folder with an environment that has the oldest dependencies allowed, none compiled here."""
    folder = tmp_path_factory.mktemp("installed")
    uv("venv", "--python", sys.executable, cwd=folder)
    needs = ["--only-binary", ":all:", "--resolution", "lowest-direct"]
    needs += ["-r", ROOT / "pyproject.toml"]
    uv("pip", "install", "--python", ".venv", *needs, cwd=folder)
    return folder


def shows_the_page(url, **headers):
    with httpx.Client(base_url=url, headers=headers, trust_env=False) as http:
        page = http.get("/").raise_for_status().text
        for asset in ROOT.glob("assets/*.[cj]s*"):
            assert re.findall(r"[\w.-]{12,}", asset.read_text())[-1] in page, asset
        assert http.get(re.search(r"assets/[^\"]+\.js", page)[0]).status_code == 200
        assert http.get("/favicon.ico").content == (ROOT / "assets" / "lamp.svg").read_bytes()
        assert http.post("/api/reset", json={}).json()["state"]["room"] == "Hall"


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_copy_wins_the_house_and_serves_the_page(source, home, way):
    target = f"git+{source.as_uri()}"
    if way == "wheel":
        uv("build", "--python", sys.executable, "--out-dir", home / "dist", source, cwd=home)
        (target,) = home.glob("dist/*.whl")
    uv("pip", "install", "--python", ".venv", target, cwd=home)
    lamplight, port = home / ".venv" / "bin" / "lamplight", free_port()
    assert json.loads(run(lamplight, "run", "--json", cwd=home))["won"]
    url = f"http://127.0.0.1:{port}"
    with process([lamplight, "serve", "--port", str(port)], url, APART, cwd=home):
        shows_the_page(url)
    uv("pip", "uninstall", "--python", ".venv", "lamplight", cwd=home)


@pytest.mark.parametrize("system", ["windows", "macos"])
def test_the_core_has_wheels_for_other_systems(system, tmp_path):
    flags = ["--python-platform", system, "--python-version", "3.11", "--only-binary", ":all:"]
    uv("pip", "compile", *flags, "-o", "found.txt", ROOT / "pyproject.toml", cwd=tmp_path)
    assert "gradio==" in (tmp_path / "found.txt").read_text()


def test_it_runs_as_a_space_does(source, home):
    space = yaml.safe_load((source / "README.md").read_text().split("---\n")[1])
    assert (space["sdk"], space["python_version"]) == ("gradio", "3.11")
    added = f"gradio[oauth,mcp]=={space['sdk_version']}"
    uv("pip", "install", "--python", ".venv", "-r", source / "requirements.txt", added, cwd=home)
    port, host = free_port(), "someone-lamplight.hf.space"
    url, python = f"http://127.0.0.2:{port}", home / ".venv" / "bin" / "python"
    env = APART | {"GRADIO_SERVER_NAME": "127.0.0.2", "GRADIO_SERVER_PORT": str(port)}
    env |= {"SPACE_ID": "someone/lamplight", "SPACE_HOST": host, "SYSTEM": "spaces"}
    with process([python, space["app_file"]], url, env, cwd=source):
        shows_the_page(url, Host=host, Origin=f"https://{host}")
        policy = httpx.get(url, trust_env=False).headers["content-security-policy"]
        assert policy.endswith("https://huggingface.co")
        call = ["call", f"{url}/mcp", "play_action", "action=east", "--auth", "none"]
        assert "Kitchen" in run(sys.executable, "-m", "fastmcp.cli", *call, cwd=home)
