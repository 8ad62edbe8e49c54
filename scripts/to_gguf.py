"""Fetch a SmolLM2 model by name and write it as GGUF: to_gguf.py NAME Q4_0|Q8_0 OUT.gguf.

scripts/local-model runs this. llama.cpp's own converter needs torch.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from huggingface_hub import snapshot_download

# The tokenizer that llama.cpp calls "smollm".
PRE_TOKENIZERS = ["Digits", "ByteLevel"]


def fetch(name: str, *patterns: str) -> Path:
    try:
        return Path(snapshot_download(name, allow_patterns=list(patterns)))
    except Exception as error:  # the hub's errors have no common base
        sys.exit(f"local-model: cannot fetch {name}: {error}")


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


def tensors(path: Path) -> Iterator[tuple[str, Any]]:
    """Yield float32 arrays. The safetensors package cannot give numpy a bfloat16."""
    data = np.memmap(path, dtype=np.uint8, mode="r")
    start = 8 + int.from_bytes(data[:8].tobytes(), "little")
    header = json.loads(data[8:start].tobytes())
    header.pop("__metadata__", None)
    for name, info in header.items():
        raw = np.asarray(data[start + info["data_offsets"][0] : start + info["data_offsets"][1]])
        if info["dtype"] == "BF16":
            values = (raw.view("<u2").astype("<u4") << 16).view("<f4")
        else:
            values = raw.view({"F16": "<f2", "F32": "<f4"}[info["dtype"]]).astype("<f4")
        yield name, values.reshape(info["shape"])


def interleave(weights: Any, heads: int) -> Any:
    """Transformers rotates a head's two halves; llama.cpp rotates neighbouring rows."""
    halves = weights.reshape(heads, 2, -1, weights.shape[1])
    return halves.swapaxes(1, 2).reshape(weights.shape)


def add_shape(writer: Any, config: dict[str, Any]) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_vocab_size(config["vocab_size"])


def add_tokenizer(writer: Any, folder: Path, tokenizer: dict[str, Any]) -> None:
    vocabulary = tokenizer["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    kinds = [gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(kinds)
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)


def convert(name: str, quantisation: str, out: str) -> None:
    folder = fetch(name, "config.json", "tokenizer.json", "tokenizer_config.json")
    config, tokenizer = read_json(folder / "config.json"), read_json(folder / "tokenizer.json")
    steps = (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers", [])
    if config.get("model_type") != "llama" or [s["type"] for s in steps] != PRE_TOKENIZERS:
        sys.exit(f"local-model: {name} is not a SmolLM2 model; for others give --model FILE.gguf")
    writer = gguf.GGUFWriter(out, "llama")
    writer.add_name(name)
    writer.add_file_type(gguf.LlamaFileType[f"MOSTLY_{quantisation}"])
    add_shape(writer, config)
    add_tokenizer(writer, folder, tokenizer)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for path in sorted(fetch(name, "model*.safetensors").glob("model*.safetensors")):
        for key, values in tensors(path):
            if key.endswith("q_proj.weight"):
                values = interleave(values, config["num_attention_heads"])
            elif key.endswith("k_proj.weight"):
                values = interleave(values, config["num_key_value_heads"])
            # The embeddings also score the output, where four bits would cost the most.
            kind = "F32" if values.ndim == 1 else quantisation if "layers" in key else "Q8_0"
            stored = gguf.GGMLQuantizationType[kind]
            target = names.get_name(key, try_suffixes=(".weight",))
            writer.add_tensor(target, gguf.quantize(values, stored), raw_dtype=stored)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    convert(*sys.argv[1:])
