import hashlib
from contextlib import closing

from helpers import cli, fake_server
from model_server import lamplight

from engine import open_game
from engine.story import library


def blorb(kind, data):
    chunks = b"IFRSRIdx\0\0\0\1x\0" + kind + len(data).to_bytes(4) + data
    return b"FORM" + len(chunks).to_bytes(4) + chunks


def test_a_blorb_plays(story, tmp_path):
    (tmp_path / "b.zblorb").write_bytes(blorb(b"ZCOD", story.read_bytes()))
    with closing(open_game(tmp_path / "b.zblorb")) as game:
        assert "Wet grass" in game.reset().text


def test_bad_files_get_a_clear_error(story, tmp_path):
    code = story.read_bytes()
    for data, words in [
        (b"", "is empty"),
        (b"Dear reader, " * 20, "not a Z-machine story"),
        (code[:5000], "cut short"),
        (blorb(b"GLUL", b"Glul" + bytes(99)), "Glulx"),
        (code[:64] + bytes(len(code) - 64), "damaged"),
    ]:
        (tmp_path / "bad.z5").write_bytes(data)
        status, _, errors = lamplight("play", "-g", tmp_path / "bad.z5")
        assert status == 2 and words in errors


def test_games_get_checks_what_it_downloads(story, tmp_path, monkeypatch):
    with fake_server(lambda *_: (200, story.read_bytes())) as url:
        env = {"LAMPLIGHT_COLLECTION": url, "LAMPLIGHT_GAMES": str(tmp_path)}
        done = cli("games", "get", "lostpig", env=env)
        assert done.returncode == 2 and "wrong checksum" in done.stderr
        assert "belong to their authors" in done.stdout and not list(tmp_path.iterdir())
        for name, value in env.items():
            monkeypatch.setenv(name, value)
        digest, progress = hashlib.sha256(story.read_bytes()).hexdigest(), []
        monkeypatch.setattr(library, "checksums", lambda: {"lostpig.z8": digest})
        library.download("lostpig.z8", lambda done, _: progress.append(done))
    assert progress[-1] == story.stat().st_size and "lostpig.z8" in lamplight("games")[1]
