import json

import pytest
from helpers import SMALL_MODEL, cli, fake_server

from agent.models.base import Message, ModelError, Request
from agent.models.providers.openai import OpenAIModel
from agent.models.settings import endpoint
from engine import BadInput

HELLO = (Message("user", "hello"),)
KEY = "sk-very-secret"
WHOLE = {"choices": [{"message": {"content": "north"}}], "usage": {"prompt_tokens": 7}}


def test_it_does_without_the_fields_that_a_server_refuses_and_waits_while_it_loads():
    bodies = []

    def respond(_, body):
        bodies.append(body)
        refused = [field for field in ("max_tokens", "response_format") if field in body]
        if len(bodies) == 1:
            return 503, "loading"
        return (400, f"unsupported: {refused[0]}") if refused else (200, WHOLE)

    with fake_server(respond) as url:
        model = OpenAIModel("m", url)
        for _ in range(2):
            reply = model.complete(Request(HELLO, schema={"type": "string"}))
    assert (reply.text, reply.prompt_tokens, len(bodies)) == ("north", 7, 5)
    assert bodies[-1]["max_completion_tokens"] == 20


@pytest.mark.parametrize("status", [200, 401, 500])
def test_the_key_reaches_the_server_and_nothing_else(tmp_path, status):
    def echo(handler, _):
        said = handler.headers["Authorization"]
        return status, {"choices": [{"message": {"content": said}}], "data": [{"id": said}]}

    with fake_server(echo) as url:
        flags = ["-a", "direct", "-n", 1, "-v", "--base-url", url, "--trace", tmp_path / "t"]
        done = cli("run", *flags, env={"LAMPLIGHT_API_KEY": KEY})
    shown = done.stdout + done.stderr + (tmp_path / "t").read_text()
    assert KEY not in shown and ("refused the API key" if status == 401 else "[key]") in shown


def test_a_refusal_that_no_field_caused_is_reported_and_costs_no_field():
    bodies = []

    def respond(_, body):
        bodies.append(body)
        too_long = {"error": {"message": "The context is full."}}
        return (400, too_long) if body["max_tokens"] == 1 else (200, WHOLE)

    with fake_server(respond) as url:
        model = OpenAIModel("m", url)
        with pytest.raises(ModelError, match="answered 400: The context is full"):
            model.complete(Request(HELLO, 1, {"type": "string"}))
        model.complete(Request(HELLO, 2, {"type": "string"}))
    assert bodies[-1].keys() == bodies[0].keys() and "response_format" in bodies[-1]


def test_the_users_openai_account_is_not_sent_to_another_server(monkeypatch):
    heard = []
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Token: {KEY}")
    with fake_server(lambda x, _: heard.append(x.headers) or (200, WHOLE | {"data": []})) as url:
        OpenAIModel("m", url).installed()
        OpenAIModel("m", url).complete(Request(HELLO))
    assert [(KEY in str(x), x["Authorization"]) for x in heard] == [(False, None)] * 2


def test_a_page_that_is_no_api_is_named():
    with fake_server(lambda *_: (200, "<html>")) as url, pytest.raises(ModelError, match="isn't"):
        OpenAIModel("m", url).complete(Request(HELLO))


def test_endpoints_as_people_write_them():
    for url in ("localhost:80", "http://localhost:80/v1/", "localhost:80/v1/chat/completions"):
        assert endpoint(url) == "http://localhost:80/v1"
    for url in ("ftp://localhost", "http://me:key@localhost", "http://[", "localhost:x"):
        with pytest.raises(BadInput):
            endpoint(url)


def test_direct_plays_through_a_real_openai_compatible_server(ollama):
    done = cli(
        "run",
        "-a",
        "direct",
        "-n",
        2,
        "--model",
        SMALL_MODEL,
        "--base-url",
        ollama["OLLAMA_HOST"],
        "--json",
    )
    result = json.loads(done.stdout)
    assert result["model_calls"] == 2 and result["prompt_tokens"] > 100
