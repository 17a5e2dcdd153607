from fastapi.testclient import TestClient
from helpers import refused

from ui.server import password


def test_guessing_the_password_locks_out_only_the_guesser(app):
    locked = password.Password(app, "wick")
    guesser, guest = (TestClient(locked, client=(name, 1)) for name in ("one", "two"))
    for _ in range(password.GUESSES_A_MINUTE):
        assert guesser.post("/login", data={"password": "x"}).status_code == 401
    assert refused(guesser.post("/api/reset", json={}, auth=("", "wick")), 429, "Too many wrong")
    assert guest.post("/api/reset", json={}, auth=("", "wick")).status_code == 200


def test_a_browser_stays_in_after_a_restart_but_not_after_a_new_password(app):
    first = TestClient(password.Password(app, "wick"), follow_redirects=False)
    first.post("/login", data={"password": "wick"})
    for word, status in (("wick", 200), ("oil", 401)):
        later = TestClient(password.Password(app, word), cookies=first.cookies)
        assert later.post("/api/reset", json={}).status_code == status


def test_a_cookie_ends_when_it_is_old_or_changed(app, monkeypatch):
    http = TestClient(password.Password(app, "wick"), follow_redirects=False)
    cookie = http.post("/login", data={"password": "wick"}).cookies[password.COOKIE]
    forged = TestClient(http.app, cookies={password.COOKIE: f"x{cookie}"})
    assert [x.post("/api/reset", json={}).status_code for x in (http, forged)] == [200, 401]
    monkeypatch.setattr(password, "MAX_AGE", -1)
    assert http.post("/api/reset", json={}).status_code == 401
