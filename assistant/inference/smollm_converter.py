"""A worker that turns SmolLM2's published safetensors into the 8-bit GGUF that llama.cpp loads."""

import json
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  (teaches numpy the weights' bfloat16)
import numpy as np
from safetensors import safe_open

from assistant.base.parent import Parent

Weights = np.ndarray[Any, np.dtype[np.float32]]


def main(parent: Parent) -> None:
    """Converts the files that the parent names, and says when the result is written."""
    job = parent.receive()
    files = job["files"]
    config = _read_json(files["config.json"])
    tokenizer = _read_json(files["tokenizer.json"])
    tokenizer_config = _read_json(files["tokenizer_config.json"])
    writer = gguf.GGUFWriter(job["output"], "llama")
    _describe_network(writer, config)
    _describe_tokenizer(writer, config, tokenizer)
    writer.add_chat_template(tokenizer_config["chat_template"])
    _add_weights(writer, config, files["model.safetensors"])
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    parent.send({})


def _read_json(file: str) -> Any:
    return json.loads(Path(file).read_bytes())


def _describe_network(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_name("SmolLM2 135M Instruct")
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def _describe_tokenizer(writer: gguf.GGUFWriter, config: dict[str, Any], tokenizer: dict[str, Any]) -> None:
    vocabulary: dict[str, int] = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    tokens = sorted(vocabulary, key=vocabulary.__getitem__)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens]
    )
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)


def _add_weights(writer: gguf.GGUFWriter, config: dict[str, Any], file: str) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    rotary_heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    q8 = gguf.GGMLQuantizationType.Q8_0
    with safe_open(file, framework="numpy") as tensors:
        for name in tensors.keys():  # noqa: SIM118  (not a dict)
            weights: Weights = tensors.get_tensor(name).astype(np.float32)
            layer_kind = name.split(".")[-2]  # as in "model.layers.0.self_attn.q_proj.weight"
            if layer_kind in rotary_heads:
                weights = _interleave_halves(weights, rotary_heads[layer_kind])
            target = names.get_name(name, try_suffixes=(".weight",))
            assert target, name
            if weights.ndim == 1:
                writer.add_tensor(target, weights)
            else:
                writer.add_tensor(target, gguf.quantize(weights, q8), raw_dtype=q8)


def _interleave_halves(weights: Weights, heads: int) -> Weights:
    """Reorders rows: the published weights rotate a head's two halves, and llama.cpp neighbouring pairs."""
    rows, columns = weights.shape
    return weights.reshape(heads, 2, -1, columns).swapaxes(1, 2).reshape(rows, columns)
