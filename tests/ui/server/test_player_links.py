"""A link opens one game for each player, and only its author reads what they typed."""

import json
import re
import sqlite3
from contextlib import closing
from html import unescape

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from helpers import DATA, fake_server, refused

from agent.models.settings import ModelSettings
from ui.server import author_routes, player_routes, rates
from ui.server.access import PLAY
from ui.server.api import add_routes
from ui.server.password import Password
from ui.sessions import live_game
from ui.sessions import registry as registries
from ui.sessions.linked_game import player_id
from ui.sessions.live_game import LiveGame
from ui.sessions.registry import NoSuchSession, Registry
from ui.sessions.store import games

WORLD = """
title: The <Ferry>
start: Quay
goal: {at: Strongroom, text: Get rich.}
rooms:
  Quay: {description: Gulls., exits: {north: Shed}, items: [rope]}
  Shed: {description: Tar., exits: {south: Quay, north: Strongroom}}
  Strongroom: {description: Doubloons., exits: {south: Shed}}
"""
LAN = "http://192.0.2.7:7860"


def serve(registry):
    """The routes and their guards, with a password and without the page."""
    app = FastAPI()
    add_routes(app, registry)
    author_routes.add_author_routes(app, registry, f"{LAN}/?key=wick")
    app.mount(PLAY, player_routes.player_app(registry))
    return rates.RequestLimits(Password(app, "wick"))


@pytest.fixture
def site(registry):
    return serve(registry)


@pytest.fixture
def restart(registry):
    """Gives another server on the same store, with nothing in memory."""
    opened = []

    def start(model=None):
        opened.append(Registry(model or ModelSettings("none")))
        return serve(opened[-1])

    yield start
    for each in opened:
        each.close()


class Author:
    def __init__(self, site, cookies=None):
        headers = {"Authorization": "Bearer wick"}
        self.http = TestClient(site, "http://localhost", headers=headers, cookies=cookies)

    def link(self, game=None):
        """Make a link to one of the host's games, or else to WORLD. Gives its token."""
        if game:
            opened = self.http.post("/api/reset", json={"game": game})
        else:
            opened = self.http.post("/api/upload?name=ferry.yaml", content=WORLD)
        self.session = opened.json()["session"]
        return self.http.post(f"/api/links?session={self.session}").json()["links"][0]["token"]

    def table(self, token, name):
        """The text of each cell of one of the two tables."""
        part = self.http.get(f"/links/{token}").text.split(f'id="{name}"')[1]
        rows = re.findall("<tr>(.*?)</tr>", part.split('class="card"')[0])[1:]
        return [[text_of(cell) for cell in re.findall("<t[hd].*?</t[hd]>", row)] for row in rows]

    def sources(self, token):
        return re.findall('data-source="(/.*?)"', self.http.get(f"/links/{token}").text)


class Browser:
    """A player's. It keeps all that it was sent."""

    def __init__(self, site, token, cookies=None):
        self.http, self.path = TestClient(site, cookies=cookies), f"{PLAY}/{token}"
        self.page = self.http.get(self.path)
        self.received, self.panels = self.page.text, {}

    def post(self, route, **body):
        answer = self.http.post(f"{self.path}/{route}", json=body)
        self.received += answer.text
        for line in answer.text.splitlines() if answer.is_success else ():
            self.panels |= json.loads(line)["panels"]
        return answer

    def type(self, *lines):
        for line in lines:
            self.post("line", command=line).raise_for_status()
        return self.panels


def text_of(html):
    return unescape(re.sub("<.*?>", "", html))


def test_each_player_has_a_game_from_the_start_that_outlasts_the_authors_and_a_restart(
    site, restart
):
    author = Author(site)
    author.link()
    author.http.post("/api/action", json={"session": author.session, "command": "north"})
    token = author.http.post(f"/api/links?session={author.session}").json()["links"][0]["token"]
    own = author.http.get(f"/api/games?session={author.session}").json()["games"][0]["id"]
    author.http.post("/api/games/delete", json={"session": author.session, "id": own})

    one, two = Browser(site, token), Browser(site, token)
    assert "<h1>The &lt;Ferry&gt;</h1>" in one.page.text and "The author can read" in one.page.text
    assert "Shed" in one.type("take rope", "north")["bar"]
    assert "Quay" in two.type("look")["bar"] and "take rope" not in two.received
    assert (one.panels["player"][-2:], two.panels["player"][-2:]) == ("1.", "2.")

    again = Browser(restart(), token, one.http.cookies)
    again.post("arrive")
    assert again.panels["transcript"] == one.panels["transcript"]
    assert "The game is over" in again.type("north")["notice"]
    again.post("new")
    later = Browser(restart(), token, one.http.cookies)
    assert "Quay" in later.type("look")["bar"] and "north</p>" not in later.panels["transcript"]
    assert "Player 1, game 2" in author.http.get(f"/links/{token}").text


def test_the_address_is_the_lans_without_the_apps_key(site):
    author = Author(site)
    token = author.link()
    listed = author.http.get("/api/links").json()
    assert listed["links"][0]["address"] == f"{LAN}/play/{token}" and not listed["only_here"]
    code = author.http.get(f"/links/{token}/code").text
    assert f"{LAN}/play/{token}" in code and "wick" not in code
    proxied = author.http.get("/api/links", headers={"X-Forwarded-Host": "lab.example"}).json()
    assert proxied["links"][0]["address"] == f"http://lab.example/play/{token}"


def test_a_link_opens_nothing_else(site, registry):
    author = Author(site)
    token = author.link()
    player = Browser(site, token)
    player.post("arrive")
    player.type("help", "score", "xyzzy", "north")
    assert not re.search("Strongroom|Doubloons", player.received)
    assert set(player.panels) == {"bar", "transcript", "notice", "player"}
    for path in ("/", "/api/links", f"/links/{token}", f"/api/state?key={token}", "/playground"):
        assert (
            player.http.get(path, headers={"Authorization": f"Bearer {token}"}).status_code == 401
        )
    for path in ("openapi.json", "docs", f"{token}/api/state", "%2E%2E/api/state"):
        assert player.http.get(f"/play/{path}").status_code == 404

    # Nor does it help someone who has the password too.
    secret = player.http.cookies[player_routes.COOKIE]
    id = player_id(token, secret)
    for key in (token, secret, id, f"player-{id}", f"link-{token}"):
        with pytest.raises(NoSuchSession):  # HTTP, MCP and the page all find a game so.
            registry.find(LiveGame, key)
        assert author.http.get(f"/api/save?session={key}").status_code == 404
        taken = registry.resume(key, "house")
        assert taken.session.game.name == "house"
        for game in range(1, 5):
            answer = author.http.post("/api/games/resume", json={"session": taken.id, "id": game})
            assert refused(answer, 400, "no such game")
    assert "Shed" in player.type("look")["bar"]


def test_characters_speak_through_the_model_whose_thoughts_stay_hidden(restart):
    def respond(handler, body):
        if not body:
            return 200, {"data": [{"id": "mine"}]}
        handler.content_type = "text/event-stream"
        deltas = [{"reasoning": "SPOILER"}, {"content": '{"say": "Foul night.", "x": "SPOILER"}'}]
        return 200, [f"data: {json.dumps({'choices': [{'delta': x}]})}\n\n" for x in deltas]

    with fake_server(respond) as url:
        site = restart(ModelSettings("mine", base_url=f"{url}/v1"))
        player = Browser(site, Author(site).link("lighthouse"))
        transcript = player.type("n", "talk hello")["transcript"]
    assert "Keeper: “Foul night." in transcript
    assert "SPOILER" not in player.received and "debug" not in transcript


def test_the_author_reads_what_was_not_understood_first(site, monkeypatch):
    author = Author(site)
    token = author.link()
    Browser(site, token).post("arrive")
    assert "Nobody has typed" in author.http.get(f"/links/{token}").text
    Browser(site, token).type("<i>frob</i>", "Xyzzy!", "north", "xyzzy", "west", "take moon")
    Browser(site, token).type("XYZZY", "take rope")

    rows = author.table(token, "not-understood")
    assert [row[:3] for row in rows] == [
        ["xyzzy", "3", "2"],
        ["<i>frob</i>", "1", "1"],
        ["take moon", "1", "1"],
    ]
    assert re.match(r"Quay ×2: \w.*Shed ×1: \w", rows[0][3])
    assert [row[0] for row in author.table(token, "refused")] == ["west"]
    page = author.http.get(f"/links/{token}").text
    assert page.index("Not understood") < page.index("Player 1") and "<i>" not in page

    monkeypatch.setattr(author_routes, "LINES_AT_ONCE", 4)
    first = author.http.get(author.sources(token)[0]).text
    rest = author.http.get(re.search('data-source="(.*?)"', first)[1]).text
    typed = [text_of(x) for x in re.findall('"typed">(.*?)(?: <mark>|</p>)', first + rest)]
    assert typed == ["<i>frob</i>", "Xyzzy!", "north", "xyzzy", "west", "take moon"]
    assert "<p>Gulls.</p>" in first and "data-source" not in rest


def test_a_story_is_handed_out_too(site, restart, story):
    author = Author(site)
    token = author.link(story.stem)
    player = Browser(site, token)
    assert "data-enter" in player.type("frobnicate", "", "look")["bar"]
    again = Browser(restart(), token, player.http.cookies)
    assert "frobnicate" in again.type("Frobnicate")["transcript"]
    [row] = author.table(token, "not-understood")
    place = text_of(re.match("<b>.*?</b>", again.panels["bar"])[0])
    assert row[:3] == ["frobnicate", "2", "1"] and row[3].startswith(f"{place}: That's not a verb")


def test_only_the_author_reads_withdraws_and_deletes(site, tmp_path):
    author, other = Author(site), Author(site)
    token, others = author.link("house"), other.link("house")
    player = Browser(site, token)
    player.type("xyzzy")
    [source] = author.sources(token)
    for stranger in (other, Author(site)):
        for path in (f"/links/{token}", f"/links/{token}/code", source):
            assert stranger.http.get(path).status_code == 404
        for deed in ("withdraw", "delete"):
            assert stranger.http.post(f"/api/links/{token}/{deed}").status_code == 404
        assert token not in stranger.http.get(f"/api/links?session={author.session}").text
    assert other.http.get(source.replace(token, others)).text == ""

    assert author.http.post(f"/api/links/{token}/withdraw").json()["links"][0]["withdrawn"]
    assert refused(player.post("line", command="look"), 404, "withdrawn")
    assert Browser(site, token).page.status_code == 404
    assert "xyzzy" in author.http.get(source).text

    assert author.http.post(f"/api/links/{token}/delete").json()["links"] == []
    with closing(sqlite3.connect(tmp_path / "games.sqlite")) as store:
        tables = ("links", "games", "saves", "players", "sessions", "lines")
        counts = [store.execute(f"SELECT count(*) FROM {x}").fetchone()[0] for x in tables]
    assert counts == [1, 1, 1, 0, 0, 0]


def test_the_limits_bind_players_and_authors(site, registry, monkeypatch):
    author = Author(site)
    token = author.link()
    player, late = Browser(site, token), Browser(site, token)
    assert "at most 500 characters" in player.type("x" * 501)["notice"]
    assert player.post("line", command="x" * 30_000).status_code == 413
    assert refused(TestClient(site).post(f"{player.path}/arrive"), 400, "Allow cookies")
    assert (
        "look ?"
        in player.http.post(
            f"{player.path}/line",
            content='{"command": "look \\ud83d"}',
            headers={"content-type": "application/json"},
        ).text
    )
    with monkeypatch.context() as patch:
        patch.setattr(registries, "MOST_SESSIONS", 2)
        assert refused(late.post("arrive"), 429, "sessions are open")
    with monkeypatch.context() as patch:
        patch.setattr(games, "MOST_BYTES_EACH", 1)
        assert "no space left" in late.type("north")["notice"] and "Quay" in late.panels["bar"]
        assert refused(author.http.post(f"/api/links?session={author.session}"), 429, "the limit")
    monkeypatch.setattr(live_game, "MOST_TURNS", 1)
    assert "at most 1 steps" in Browser(site, token).type("look", "look")["notice"]
    monkeypatch.setattr(rates, "REQUESTS_A_MINUTE", 1)
    assert refused(Browser(serve(registry), token).post("arrive"), 429, "requests a minute")


def test_a_damaged_game_quotes_nothing_and_its_player_starts_again(site, restart, tmp_path):
    token = Author(site).link("house")
    player = Browser(site, token)
    player.type("east")

    def damage(game):
        with closing(sqlite3.connect(tmp_path / "games.sqlite")) as store, store:
            store.execute("UPDATE saves SET data = x'00' WHERE game = ?", [game])
        return Browser(restart(), token, player.http.cookies)

    again = damage(2)
    again.post("arrive")
    assert "could not be restored" in again.panels["notice"]
    assert "Kitchen" in again.type("east")["bar"]
    assert refused(Browser(damage(1).http.app, token).post("arrive"), 400, "can't be opened. Tell")


def load_sample(folder, name):
    with closing(sqlite3.connect(folder / "games.sqlite")) as store:
        store.executescript((DATA / "formats" / name).read_text())


def test_a_store_of_version_1_takes_links(site, tmp_path):
    load_sample(tmp_path, "store-1.sql")
    made = Author(site).http.post(f"/api/links?session={'a' * 16}").json()["links"][0]
    assert "Kitchen" in Browser(site, made["token"]).type("east")["bar"]


def test_the_sample_store_of_version_2_opens(site, tmp_path):
    load_sample(tmp_path, "store-2.sql")
    author = Author(site, {author_routes.COOKIE: "a" * 32})
    [link] = author.http.get("/api/links").json()["links"]
    assert [row[:3] for row in author.table(link["token"], "not-understood")] == [
        ["xyzzy", "1", "1"]
    ]
    player = TestClient(site, cookies={player_routes.COOKIE: "b" * 32})
    shown = player.post(f"{PLAY}/{link['token']}/line", json={"command": "inventory"}).text
    assert "Kitchen" in shown and "Carrying: Key" in shown
