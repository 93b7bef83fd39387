"""A worker that turns the published safetensors of SmolLM2 or SmolLM3 into the GGUF that llama.cpp loads.

It holds one tensor at a time, and of a large one only some rows, so it needs far less memory than the model.
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import gguf
import ml_dtypes  # noqa: F401  (teaches numpy the weights' bfloat16)
import numpy as np
from safetensors import safe_open

from assistant.base.parent import Parent

Weights = np.ndarray[Any, np.dtype[Any]]
Precision = gguf.GGMLQuantizationType
ROWS_AT_ONCE = 2048  # a whole number of attention heads
# In a 4-bit model, these keep 8 bits: they are small, or suffer most from rounding.
FINE_LAYERS = ("embed_tokens", "k_proj", "v_proj")
# SmolLM3's template prints neither a reply's calls nor the tags around their results. llama.cpp reads from
# a template whether a model calls tools, and how.
_END_OF_REPLY = '{{- content.lstrip("\\n") + "<|im_end|>\\n" -}}'
_END_OF_REPLY_WITH_CALLS = r"""{{- content.lstrip("\n") -}}
{%- for call in message.tool_calls or [] -%}
{{- "\n" if content or not loop.first else "" -}}
{{- '<tool_call>\n{"name": "' + call.function.name + '", "arguments": ' -}}
{{- call.function.arguments | tojson -}}{{- "}\n</tool_call>" -}}
{%- endfor -%}
{{- "<|im_end|>\n" -}}"""
_RESULT = '    {{ "<|im_start|>" + "user\\n"  + content + "<|im_end|>\\n" }}'
_TAGGED_RESULT = r'{{- "<|im_start|>user\n<tool_response>\n" + content + "\n</tool_response><|im_end|>\n" -}}'


class _Family(NamedTuple):
    """What sets one generation of the model apart."""

    pre_tokenizer: str
    precision: Precision
    file_type: gguf.LlamaFileType


class _Tensor(NamedTuple):
    """One tensor of the published files."""

    file: str
    name: str
    shape: tuple[int, ...]
    precision: Precision  # that it is to get


_FAMILIES = {
    "llama": _Family("smollm", Precision.Q8_0, gguf.LlamaFileType.MOSTLY_Q8_0),
    "smollm3": _Family("smaug-bpe", Precision.Q4_0, gguf.LlamaFileType.MOSTLY_Q4_0),
}


def main(parent: Parent) -> None:
    """Converts the files that the parent names. It reports each share that is done, and then the end."""
    job = parent.receive()
    files = job["files"]
    config = _read_json(files["config.json"])
    family = _FAMILIES[config["model_type"]]
    writer = gguf.GGUFWriter(job["output"], config["model_type"])
    writer.add_file_type(family.file_type)
    _describe_network(writer, config)
    _describe_tokenizer(writer, config, _read_json(files["tokenizer.json"]), family)
    writer.add_chat_template(_template(files))
    weight_files = [path for name, path in files.items() if name.endswith(".safetensors")]
    tensors = [tensor for file in weight_files for tensor in _tensors_in(file, family)]
    _write(writer, config, tensors, lambda share: parent.send({"share": share}))
    parent.send({})


def _read_json(file: str) -> Any:
    return json.loads(Path(file).read_bytes())


def _template(files: dict[str, str]) -> str:
    if "chat_template.jinja" not in files:
        return str(_read_json(files["tokenizer_config.json"])["chat_template"])
    published = Path(files["chat_template.jinja"]).read_text(encoding="utf-8")
    assert _END_OF_REPLY in published and _RESULT in published  # its checksum is pinned
    return published.replace(_END_OF_REPLY, _END_OF_REPLY_WITH_CALLS).replace(_RESULT, _TAGGED_RESULT)


def _describe_network(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def _describe_tokenizer(
    writer: gguf.GGUFWriter, config: dict[str, Any], tokenizer: dict[str, Any], family: _Family
) -> None:
    added = {token["content"]: token for token in tokenizer["added_tokens"]}
    vocabulary: dict[str, int] = tokenizer["model"]["vocab"] | {text: added[text]["id"] for text in added}
    tokens = sorted(vocabulary, key=vocabulary.__getitem__)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(family.pre_tokenizer)
    writer.add_token_list(tokens)
    writer.add_token_types([_kind_of(added.get(token)) for token in tokens])
    merges = tokenizer["model"]["merges"]
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)


def _kind_of(added_token: dict[str, Any] | None) -> gguf.TokenType:
    if added_token is None:
        return gguf.TokenType.NORMAL
    return gguf.TokenType.CONTROL if added_token["special"] else gguf.TokenType.USER_DEFINED


def _tensors_in(file: str, family: _Family) -> list[_Tensor]:
    with safe_open(file, framework="numpy") as opened:
        shapes = {name: tuple(opened.get_slice(name).get_shape()) for name in opened.keys()}  # noqa: SIM118
    return [_Tensor(file, name, shape, _precision_of(name, shape, family)) for name, shape in shapes.items()]


def _layer_of(name: str) -> str:
    """As "q_proj" is in "model.layers.0.self_attn.q_proj.weight"."""
    return name.split(".")[-2]


def _precision_of(name: str, shape: tuple[int, ...], family: _Family) -> Precision:
    if len(shape) == 1:
        return Precision.F32
    return Precision.Q8_0 if _layer_of(name) in FINE_LAYERS else family.precision


def _write(
    writer: gguf.GGUFWriter, config: dict[str, Any], tensors: list[_Tensor], report: Callable[[float], None]
) -> None:
    """A GGUF file lists all of its tensors before the first one's data."""
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    sizes = []
    for tensor in tensors:
        in_bytes = gguf.quant_shape_to_byte_shape(tensor.shape, tensor.precision)
        sizes.append(int(np.prod(in_bytes)))
        name = names.get_name(tensor.name, try_suffixes=(".weight",))
        assert name, tensor.name
        writer.add_tensor_info(name, in_bytes, np.dtype(np.uint8), sizes[-1], raw_dtype=tensor.precision)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    head_size = config["hidden_size"] // config["num_attention_heads"]
    for count, tensor in enumerate(tensors, 1):
        starts = range(0, tensor.shape[0], ROWS_AT_ONCE)
        writer.write_tensor_data(np.concatenate([_rows_of(tensor, start, head_size) for start in starts]))
        report(sum(sizes[:count]) / sum(sizes))
    writer.close()


def _rows_of(tensor: _Tensor, start: int, head_size: int) -> Weights:
    """The file is opened each time: what was read of an open one stays in memory."""
    with safe_open(tensor.file, framework="numpy") as opened:
        rows = opened.get_slice(tensor.name)[start : min(start + ROWS_AT_ONCE, tensor.shape[0])]
    weights = rows.astype(np.float32)
    if _layer_of(tensor.name) in ("q_proj", "k_proj"):
        weights = _interleave_halves(weights, head_size)
    return gguf.quantize(weights, tensor.precision)


def _interleave_halves(weights: Weights, head_size: int) -> Weights:
    """Reorders rows: the published weights rotate a head's two halves, and llama.cpp neighbouring pairs."""
    rows, columns = weights.shape
    return weights.reshape(-1, 2, head_size // 2, columns).swapaxes(1, 2).reshape(rows, columns)
