"""The games that the page offers, and fetching a story from it."""

import hashlib

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from helpers import fake_server, refused

from agent.policies import AGENTS
from engine.catalog import bundled_worlds, load_file
from engine.story import library
from ui.server.api import explain_faults
from ui.server.gallery_routes import add_gallery_routes
from ui.sessions import gallery

GUEST = {"X-Forwarded-For": "192.0.2.7"}


@pytest.fixture
def client(tmp_path, monkeypatch):
    monkeypatch.setenv("LAMPLIGHT_GAMES", str(tmp_path))
    app = FastAPI()
    explain_faults(app)
    add_gallery_routes(app)
    return TestClient(app, "http://127.0.0.1", client=("127.0.0.1", 1))


def test_every_bundled_world_and_story_of_the_collection_is_described(client):
    worlds = {world.name: world for world in gallery.worlds()}
    assert worlds.keys() == bundled_worlds().keys()
    for name, path in bundled_worlds().items():
        world = worlds[name]
        assert world.title == load_file(path).title and world.agent in AGENTS
        assert world.about and world.shows
    stories = gallery.not_yet_fetched()
    assert len(stories) == len(library.checksums()) and all(story.about for story in stories)


def test_watch_next_goes_through_every_bundled_world():
    seen = [gallery.after("a visitor's own").name]
    while (name := gallery.after(seen[-1]).name) not in seen:
        seen.append(name)
    assert sorted(seen) == sorted(bundled_worlds())


def test_only_the_host_fetches_a_story_and_then_everyone_is_offered_it(client, monkeypatch):
    checksum = hashlib.sha256(b"a story").hexdigest()
    monkeypatch.setattr(library, "checksums", lambda: {"lostpig.z8": checksum})

    def fetch(name, **options):
        return client.post("/api/gallery/fetch", params={"name": name}, **options)

    with fake_server(lambda *_: (200, b"a story")) as collection:
        monkeypatch.setenv("LAMPLIGHT_COLLECTION", collection)
        assert client.get("/api/gallery", headers=GUEST).json()["to_fetch"] == []
        assert refused(fetch("lostpig", headers=GUEST), 403, "Only someone at the host")
        assert refused(fetch("../elsewhere"), 400, "The collection has no story")
        assert not any(library.folder().iterdir())
        assert fetch("lostpig").json()["to_fetch"] == []
    [story] = client.get("/api/gallery", headers=GUEST).json()["stories"]
    assert (story["name"], story["title"]) == ("lostpig", "Lost Pig")
