"""Getting the built-in model's file."""

import errno
import json
import os
import random
from contextlib import ExitStack
from types import SimpleNamespace

import gguf
import numpy as np
import pytest
from helpers import eventually, free_port
from hub import READY_MADE, hub_with
from huggingface_hub import constants
from model_server import lamplight, model_server

from agent.models.base import ModelError
from agent.models.builtin import blueprint, conversion, fetching, hub, memory
from agent.models.builtin.fetching import BUILTIN_SOURCE, fetch
from agent.models.builtin.files import builtin_file, models_folder
from agent.models.download import Download
from agent.models.settings import ModelSettings
from ui.sessions.models import Models

DATA = b"GGUF" + random.Random(0).randbytes(9996)
WEIGHTS = f"{BUILTIN_SOURCE.weights}/resolve/main"


@pytest.fixture
def serve(monkeypatch, tmp_path):
    monkeypatch.setenv("LAMPLIGHT_MODELS", str(tmp_path / "models"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(hub, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(blueprint, "PIECE_BYTES", 1000)
    monkeypatch.setattr(conversion, "PIECE_BYTES", 5000)
    with ExitStack() as stack:

        def start(files):
            server = stack.enter_context(hub_with(files))
            point_at(monkeypatch, server.url)
            return server

        yield start


def point_at(monkeypatch, url):
    template = url + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)


def get():
    heard = []
    fetch(BUILTIN_SOURCE, builtin_file(), lambda *news: heard.append(news))
    return heard


def test_the_ready_made_file_comes_whole_and_is_not_fetched_twice(serve):
    server = serve({READY_MADE: DATA})
    assert ("downloading", 10_000, 10_000) in get()
    assert builtin_file().read_bytes() == DATA and not list(models_folder().glob("*.part"))
    server.requests = 0
    assert get() == [] and server.requests == 0


def test_a_cut_download_goes_on_from_where_it_was(serve):
    server = serve({READY_MADE: DATA})
    server.stops_at = 6500
    with pytest.raises(ModelError, match="keeps breaking"):
        get()
    assert not builtin_file().exists()
    server.stops_at, server.starts = None, []
    assert get()[0] == ("downloading", 6000, 10_000)
    assert min(server.starts) == 6000 and builtin_file().read_bytes() == DATA


def test_a_file_that_changed_meanwhile_is_begun_anew(serve):
    serve({READY_MADE: DATA}).stops_at = 6500
    with pytest.raises(ModelError):
        get()
    serve({READY_MADE: DATA[::-1]})
    get()
    assert builtin_file().read_bytes() == DATA[::-1] and not list(models_folder().glob("*.part"))


def test_a_damaged_file_is_not_kept(serve):
    server = serve({READY_MADE: DATA})
    server.damages = True
    with pytest.raises(ModelError, match="arrived damaged"):
        get()
    server.damages = False
    get()
    assert builtin_file().read_bytes() == DATA


def test_cancel_ends_a_stalled_download_and_a_second_app_waits_for_the_first(serve):
    server = serve({READY_MADE: DATA})
    server.stops_at, server.stalls = 2500, True
    first = Download(ModelSettings("builtin"))
    eventually(lambda: first.done == 2500)
    second = Download(ModelSettings("builtin"))
    eventually(lambda: "another Lamplight" in second.progress)
    first.cancel()
    assert first.wait() == "" and first.cancelled
    server.go_on.set()
    assert second.wait() == "" and builtin_file().read_bytes() == DATA


@pytest.mark.parametrize(
    ("trouble", "words"),
    [
        ("network", "127.0.0.1 can't be reached"),
        ("refused", "the hub refuses"),
        ("little room", "needs 0.1 GB on the disk"),
        ("full disk", "the disk is full"),
        ("memory", "needs about 2.6 GB of memory, and 1.0 GB is free"),
        ("proxy", "a proxy variable can't be used"),
    ],
)
def test_a_failure_gets_a_plain_message_and_the_game_goes_on(serve, monkeypatch, trouble, words):
    def fill_up(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    serve({} if trouble == "refused" else {READY_MADE: DATA})
    if trouble == "network":
        point_at(monkeypatch, f"http://127.0.0.1:{free_port()}")
    elif trouble == "little room":
        monkeypatch.setattr(fetching.shutil, "disk_usage", lambda _: SimpleNamespace(free=5000))
    elif trouble == "full disk":
        monkeypatch.setattr(os, "fsync", fill_up)
    elif trouble == "memory":
        small = SimpleNamespace(total=1e9, available=1e9, free=0)
        monkeypatch.setattr(memory.psutil, "virtual_memory", lambda: small)
        monkeypatch.setattr(memory.psutil, "swap_memory", lambda: small)
    elif trouble == "proxy":
        monkeypatch.setenv("ALL_PROXY", "socks4://127.0.0.1:1")
    status, out, err = lamplight("run", "--model", "builtin")
    assert status == 0 and "planner won house" in out and words in err
    assert not builtin_file().exists()


def test_only_serve_or_a_named_builtin_fetches(serve, monkeypatch):
    server = serve({READY_MADE: DATA})
    for command in (["run"], ["doctor"], ["run", "--model", "none"]):
        assert lamplight(*command)[0] == 0
    for name in ("none", "llama3.2:3b"):
        Models(ModelSettings(name)).fetch_builtin_if_needed()
    with model_server("mine", "other") as ollama, monkeypatch.context() as patch:
        patch.setenv("OLLAMA_HOST", ollama.url)
        (models := Models()).fetch_builtin_if_needed()
        assert models.download is None and server.requests == 0
        assert ModelSettings(named=False).status().model.name == "mine"

        ollama.models.clear()
        (models := Models()).fetch_builtin_if_needed()
        assert models.download.wait() == ""
        assert ModelSettings(named=False).status().model.name == "builtin"
        ollama.models += ["mine", "llama3.2:3b"]
        assert ModelSettings(named=False).status().model.name == "llama3.2:3b"
    assert ModelSettings(named=False).status().model.name == "builtin"


def original_weights():
    """A tiny model in two files, and its tensors as float32."""
    chance, files, tensors = np.random.default_rng(0), {}, {}
    shapes = [
        {"model.embed_tokens.weight": (131, 64), "model.norm.weight": (64,)},
        {"model.layers.0.self_attn.q_proj.weight": (64, 64)},
    ]
    for number, shard in enumerate(shapes):
        entries, data = {}, b""
        for name, shape in shard.items():
            bits = (chance.normal(size=shape).astype(np.float32).view(np.uint32) >> 16).astype(
                "<u2"
            )
            tensors[name] = (bits.astype(np.uint32) << 16).view(np.float32)
            offsets = [len(data), len(data) + bits.nbytes]
            entries[name] = {"dtype": "BF16", "shape": shape, "data_offsets": offsets}
            data += bits.tobytes()
        header = json.dumps(entries).encode()
        files[f"{number}.safetensors"] = len(header).to_bytes(8, "little") + header + data
    sizes = "num_hidden_layers num_key_value_heads vocab_size bos_token_id eos_token_id"
    config = dict.fromkeys([*sizes.split(), "max_position_embeddings", "intermediate_size"], 1)
    config |= {"model_type": "smollm3", "hidden_size": 64, "num_attention_heads": 2}
    texts = {
        "config.json": config | {"rope_theta": 1e4, "rms_norm_eps": 1e-6},
        "tokenizer.json": {"model": {"vocab": {"a": 0}, "merges": ["a a"]}, "added_tokens": []},
        "model.safetensors.index.json": {"weight_map": {name: name for name in files}},
    }
    files |= {name: json.dumps(value).encode() for name, value in texts.items()}
    return {f"{WEIGHTS}/{name}": data for name, data in files.items()}, tensors


def test_where_the_ready_made_file_is_refused_the_weights_are_converted_across_a_cut(serve):
    files, tensors = original_weights()
    server = serve(files)
    server.stops_at = 13_000
    with pytest.raises(ModelError, match="keeps breaking"):
        get()
    server.stops_at = None
    assert get()[0][1] > 0
    made = {
        tensor.name: gguf.quants.dequantize(tensor.data, tensor.tensor_type)
        for tensor in gguf.GGUFReader(builtin_file()).tensors
    }
    assert np.array_equal(made["output_norm.weight"], tensors["model.norm.weight"])
    assert np.allclose(made["token_embd.weight"], tensors["model.embed_tokens.weight"], atol=0.02)
    order = [head + row + half for head in (0, 32) for row in range(16) for half in (0, 16)]
    query = tensors["model.layers.0.self_attn.q_proj.weight"]
    assert np.abs(made["blk.0.attn_q.weight"] - query[order]).mean() < 0.1
