"""Turning a SmolLM model's original weights into a quantized GGUF file, piece by piece.

Each piece is quantized as it arrives, so the original weights never touch the disk.
"""

import json
import math
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Quantization

from agent.models.base import ModelError
from agent.models.builtin.blueprint import PIECE_BYTES, Blueprint, Piece
from agent.models.builtin.chat_template import CHATML, CHATML_WITH_THINKING
from agent.models.builtin.hub import Hub, HubFile, Refused

Config = dict[str, Any]
_FAMILIES = {
    "smollm3": (gguf.MODEL_ARCH.SMOLLM3, "smaug-bpe"),
    "llama": (gguf.MODEL_ARCH.LLAMA, "smollm"),
}
"""For each `model_type`: llama.cpp's architecture, and its name for the way text is split."""
_BYTES_A_WEIGHT = 2


@dataclass(frozen=True)
class _Tensor:
    """One tensor of a safetensors file, in bfloat16."""

    name: str
    shape: tuple[int, ...]
    source: HubFile
    start: int

    @property
    def quantization(self) -> Quantization:
        if len(self.shape) == 1:
            return Quantization.F32
        # The embeddings are also the output layer, where four bits would cost most.
        return Quantization.Q8_0 if "embed_tokens" in self.name else Quantization.Q4_0

    def written_size(self, weights: int) -> int:
        block, block_bytes = gguf.GGML_QUANT_SIZES[self.quantization]
        return weights // block * block_bytes


async def conversion_of(hub: Hub, repository: str) -> Blueprint:
    """Read a repository's small files and the lists of its tensors, and plan the GGUF file."""
    try:
        config = json.loads(await hub.read_whole(repository, "config.json"))
        tokenizer = json.loads(await hub.read_whole(repository, "tokenizer.json"))
        tensors = []
        for name in await _weight_files(hub, repository):
            tensors += await _tensors_in(hub, await hub.find(repository, name))
        head_size = config["hidden_size"] // config["num_attention_heads"]
        pieces = [piece for tensor in tensors for piece in _pieces(tensor, head_size)]
        return Blueprint(_header(repository, config, tokenizer, tensors), pieces)
    except (ValueError, LookupError, TypeError) as error:
        raise ModelError(f"{repository} doesn't hold the model that was expected") from error


async def _weight_files(hub: Hub, repository: str) -> list[str]:
    try:
        index = json.loads(await hub.read_whole(repository, "model.safetensors.index.json"))
    except Refused:
        return ["model.safetensors"]  # A small model is one file, and has no index.
    return sorted(set(index["weight_map"].values()))


async def _tensors_in(hub: Hub, file: HubFile) -> list[_Tensor]:
    """A safetensors file is the length of a JSON list of its tensors, that list, and their data."""
    length = int.from_bytes(await hub.read(file, 0, 8), "little")
    if length > PIECE_BYTES:
        raise ValueError("not a safetensors file")
    entries = json.loads(await hub.read(file, 8, length))
    entries.pop("__metadata__", None)
    if any(entry["dtype"] != "BF16" for entry in entries.values()):
        raise ValueError("not bfloat16")
    return [
        _Tensor(name, tuple(entry["shape"]), file, 8 + length + entry["data_offsets"][0])
        for name, entry in entries.items()
    ]


def _pieces(tensor: _Tensor, head_size: int) -> Iterator[Piece]:
    """Whole attention heads at a time, since the rows within a head may have to be reordered."""
    weights, width = math.prod(tensor.shape), tensor.shape[-1]
    head = head_size * width
    step = max(1, PIECE_BYTES // (head * _BYTES_A_WEIGHT)) * head
    for first in range(0, weights, step):
        count = min(step, weights - first)
        size = tensor.written_size(count)
        padding = -tensor.written_size(weights) % gguf.GGUF_DEFAULT_ALIGNMENT
        if first + count < weights:
            padding = 0
        yield Piece(
            tensor.source,
            tensor.start + first * _BYTES_A_WEIGHT,
            count * _BYTES_A_WEIGHT,
            size + padding,
            partial(_quantized, tensor, head_size, padding),
        )


def _quantized(tensor: _Tensor, head_size: int, padding: int, data: bytes) -> bytes:
    width = tensor.shape[-1]
    # NumPy has no bfloat16, which is the upper half of a float32.
    rows = (np.frombuffer(data, "<u2").astype(np.uint32) << 16).view(np.float32).reshape(-1, width)
    if tensor.name.endswith(("q_proj.weight", "k_proj.weight")):
        # llama.cpp pairs neighbouring rotary dimensions; the original pairs a head's two halves.
        rows = rows.reshape(-1, 2, head_size // 2, width).swapaxes(1, 2).reshape(-1, width)
    return gguf.quants.quantize(rows, tensor.quantization).tobytes() + bytes(padding)


def _header(repository: str, config: Config, tokenizer: Config, tensors: list[_Tensor]) -> bytes:
    """All of the GGUF file that comes before the first tensor's data."""
    architecture, splitting = _FAMILIES[config["model_type"]]
    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "header")
        writer = gguf.GGUFWriter(file, gguf.MODEL_ARCH_NAMES[architecture])
        writer.add_name(repository.partition("/")[2])
        _add_dimensions(writer, config)
        _add_tokenizer(writer, tokenizer, splitting, config)
        for tensor in tensors:
            name = names[tensor.name.removesuffix(".weight")] + ".weight"
            size = tensor.written_size(math.prod(tensor.shape))
            writer.add_tensor_info(
                name, tensor.shape, np.dtype(np.float32), size, tensor.quantization
            )
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        writer.close()
        header = file.read_bytes()
    return header + bytes(-len(header) % gguf.GGUF_DEFAULT_ALIGNMENT)


def _add_dimensions(writer: gguf.GGUFWriter, config: Config) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q4_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_vocab_size(config["vocab_size"])


def _add_tokenizer(
    writer: gguf.GGUFWriter, tokenizer: Config, splitting: str, config: Config
) -> None:
    tokens = {id: (text, gguf.TokenType.NORMAL) for text, id in tokenizer["model"]["vocab"].items()}
    for added in tokenizer["added_tokens"]:
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        tokens[added["id"]] = added["content"], kind
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(splitting)
    writer.add_token_list([tokens[id][0] for id in range(len(tokens))])
    writer.add_token_types([tokens[id][1] for id in range(len(tokens))])
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    can_think = any(text == "<think>" for text, _ in tokens.values())
    writer.add_chat_template(CHATML_WITH_THINKING if can_think else CHATML)
