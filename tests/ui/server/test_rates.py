from fastapi.testclient import TestClient
from helpers import refused

from ui.server import rates


def test_the_request_rate_is_counted_for_each_address(app, monkeypatch):
    monkeypatch.setattr(rates, "REQUESTS_A_MINUTE", 2)
    limited = rates.RequestLimits(app)
    one, two = (TestClient(limited, client=(name, 1)) for name in ("one", "two"))
    answers = [one.post("/api/reset", json={}) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert refused(answers[2], 429, "2 requests a minute") and answers[2].headers["Retry-After"]
    assert two.post("/api/reset", json={}).status_code == 200


def test_an_upload_is_limited_whether_or_not_it_states_its_length(app, monkeypatch):
    monkeypatch.setattr(rates, "MAX_BYTES", 10**6)
    http, body = TestClient(rates.RequestLimits(app)), b" " * (10**6 + 1)
    assert refused(http.post("/api/load", content=body), 413, "at most 1 MB")
    assert http.post("/api/load", content=iter([body])).status_code == 413
