import json

import pytest
from model_server import both_apis, flags_for, lamplight, model_server, settings_for

CLOUD = {"model": "big:cloud", "remote_host": "https://example.com"}


@both_apis
@pytest.mark.parametrize(
    ("name", "listed"),
    [
        ("tiny:q4_k_m", "Tiny:q4_K_M"),
        ("BARE:latest", "bare"),
        ("library/bare", "bare"),
        ("tiny", None),
    ],
)
def test_names_match_as_the_server_matches_them(provider, name, listed):
    with model_server("Tiny:q4_K_M", "bare:latest") as server:
        settings = settings_for(server, provider, name)
        status = settings.status()
    assert (status.ready, settings.as_listed(status).name) == (bool(listed), listed or name)


@both_apis
def test_a_server_with_one_model_needs_no_name_but_a_name_is_never_replaced(provider, tmp_path):
    with model_server("/models/only.gguf", "nomic-embed-text", CLOUD) as server:
        flags = ["-g", "house", "-a", "direct", "-n", 1, "--json", *flags_for(server, provider)]
        assert json.loads(lamplight("run", *flags)[1])["model"] == "/models/only.gguf"
        (row,) = json.loads(lamplight("eval", *flags, "-o", tmp_path)[1])["summary"]
        assert (row["model"], row["model_share"]) == ("/models/only.gguf", 1)
        assert lamplight("eval", *flags, "--model", "llama3.2:3b", "-o", tmp_path / "b")[0] == 2
    assert {chat.model for chat in server.chats} == {"/models/only.gguf"}


@both_apis
def test_embedding_models_are_not_offered_and_a_cloud_model_is_marked(provider):
    embedder = "vectors" if provider == "ollama" else "text-embedding-small"
    with model_server("talker", embedder, CLOUD) as server:
        status = settings_for(server, provider, "big:cloud").status()
    assert [x.label for x in status.listed] == ["big:cloud (cloud: leaves this machine)", "talker"]
    assert status.ready and "leaves this machine" in status.message


@pytest.mark.parametrize(
    "flags",
    [("--provider", "nope"), ("--provider", "openai"), ("--temperature", "nan"), ("--history", -1)],
)
def test_a_bad_option_is_named(flags):
    status, _, err = lamplight("run", *flags)
    assert status == 2 and (flags[0] in err or flags[1] in err)
