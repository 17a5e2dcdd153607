"""SmolLM3's weights as one GGUF file. Ollama runs this architecture, but can't convert it."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray


def write_gguf(weights: Path, out: Path) -> None:
    config = json.loads((weights / "config.json").read_bytes())
    writer = gguf.GGUFWriter(out, "smollm3")
    _describe(writer, config)
    _add_tokenizer(writer, json.loads((weights / "tokenizer.json").read_bytes()), config)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.SMOLLM3, config["num_hidden_layers"])
    rotated = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, tensor in _tensors(weights):
        if heads := rotated.get(name.split(".")[-2]):
            # llama.cpp pairs neighbouring rotary dimensions; the original pairs the two halves.
            tensor = (
                tensor.reshape(heads, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
            )
        renamed = names.get_name(name, try_suffixes=(".weight",))
        if renamed is None:
            raise SystemExit(f"{name} is not one of SmolLM3's tensors.")
        if tensor.ndim == 1:  # Norms are kept as float32, of which bfloat16 is the upper half.
            writer.add_tensor(renamed, (tensor.astype(np.uint32) << 16).view(np.float32))
        else:
            writer.add_tensor(
                renamed, tensor.view(np.uint8), raw_dtype=gguf.GGMLQuantizationType.BF16
            )
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _describe(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_name("SmolLM3-3B")
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_BF16)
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
    writer: gguf.GGUFWriter, tokenizer: dict[str, Any], config: dict[str, Any]
) -> None:
    tokens = {id: (text, gguf.TokenType.NORMAL) for text, id in tokenizer["model"]["vocab"].items()}
    for added in tokenizer["added_tokens"]:
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        tokens[added["id"]] = added["content"], kind
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smaug-bpe")
    writer.add_token_list([tokens[id][0] for id in range(len(tokens))])
    writer.add_token_types([tokens[id][1] for id in range(len(tokens))])
    writer.add_token_merges([x if isinstance(x, str) else " ".join(x) for x in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)


def _tensors(weights: Path) -> Iterator[tuple[str, NDArray[np.uint16]]]:
    """Each tensor's bfloat16 bits, mapped from its file. NumPy has no such type to load them as."""
    for file in sorted(weights.glob("*.safetensors")):
        raw = np.memmap(file, np.uint8, "r")
        start = 8 + int.from_bytes(raw[:8].tobytes(), "little")
        for name, entry in json.loads(raw[8:start].tobytes()).items():
            if name != "__metadata__":
                first, last = entry["data_offsets"]
                yield (
                    name,
                    raw[start + first : start + last].view(np.uint16).reshape(entry["shape"]),
                )
