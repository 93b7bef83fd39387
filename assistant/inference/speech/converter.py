"""A worker that turns Whisper's published safetensors into an 8-bit CTranslate2 model, with no torch."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors.numpy import load_file

from assistant.base.parent import Parent

Weights = dict[str, np.ndarray[Any, Any]]


def main(parent: Parent) -> None:
    """Converts the files that the parent names, and says when the result is written."""
    job = parent.receive()
    files = job["files"]
    spec = _empty_network(_read_json(files["config.json"]))
    weights = load_file(files["model.safetensors"])
    _fill_encoder(spec.encoder, _under(weights, "model.encoder"))
    _fill_decoder(spec.decoder, _under(weights, "model.decoder"))
    _describe_generation(spec.config, _read_json(files["generation_config.json"]))
    spec.register_vocabulary(_vocabulary(_read_json(files["tokenizer.json"])))
    for name in ("tokenizer.json", "preprocessor_config.json"):
        spec.register_file(files[name], name)
    spec.validate()
    spec.optimize(quantization="int8")
    output = Path(job["output"])
    output.mkdir(exist_ok=True)
    spec.save(str(output))
    parent.send({})


def _read_json(file: str) -> Any:
    return json.loads(Path(file).read_bytes())


def _empty_network(config: dict[str, Any]) -> Any:
    return WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )


def _describe_generation(config: Any, generation: dict[str, Any]) -> None:
    config.suppress_ids = generation["suppress_tokens"]
    config.suppress_ids_begin = generation["begin_suppress_tokens"]
    config.lang_ids = sorted(generation["lang_to_id"].values())
    config.alignment_heads = generation["alignment_heads"]


def _vocabulary(tokenizer: dict[str, Any]) -> list[str]:
    """Lists all tokens in the order of their ids."""
    added = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    ids = tokenizer["model"]["vocab"] | added
    return sorted(ids, key=ids.__getitem__)


def _under(weights: Weights, path: str) -> Weights:
    """Picks the weights of one part of the network, with their names relative to it."""
    prefix = f"{path}."
    return {name.removeprefix(prefix): tensor for name, tensor in weights.items() if name.startswith(prefix)}


def _fill_encoder(spec: Any, weights: Weights) -> None:
    _linear(spec.conv1, weights, "conv1")
    _linear(spec.conv2, weights, "conv2")
    _fill_stack(spec, weights)


def _fill_decoder(spec: Any, weights: Weights) -> None:
    embeddings = weights["embed_tokens.weight"]
    spec.embeddings.weight = embeddings
    spec.projection.weight = embeddings
    _fill_stack(spec, weights)
    for number, layer in enumerate(spec.layer):
        of_layer = _under(weights, f"layers.{number}")
        cross = layer.attention
        _norm(cross.layer_norm, of_layer, "encoder_attn_layer_norm")
        _linear(cross.linear[0], of_layer, "encoder_attn.q_proj")
        _linear(cross.linear[1], of_layer, "encoder_attn.k_proj", "encoder_attn.v_proj")
        _linear(cross.linear[2], of_layer, "encoder_attn.out_proj")


def _fill_stack(spec: Any, weights: Weights) -> None:
    """Fills what the encoder and the decoder have alike: positions, self-attention and feed-forward."""
    spec.position_encodings.encodings = weights["embed_positions.weight"]
    _norm(spec.layer_norm, weights, "layer_norm")
    for number, layer in enumerate(spec.layer):
        of_layer = _under(weights, f"layers.{number}")
        attention = layer.self_attention
        _norm(attention.layer_norm, of_layer, "self_attn_layer_norm")
        _linear(attention.linear[0], of_layer, "self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj")
        _linear(attention.linear[1], of_layer, "self_attn.out_proj")
        _norm(layer.ffn.layer_norm, of_layer, "final_layer_norm")
        _linear(layer.ffn.linear_0, of_layer, "fc1")
        _linear(layer.ffn.linear_1, of_layer, "fc2")


def _norm(spec: Any, weights: Weights, name: str) -> None:
    spec.gamma = weights[f"{name}.weight"]
    spec.beta = weights[f"{name}.bias"]


def _linear(spec: Any, weights: Weights, *names: str) -> None:
    """Fills a linear layer, into which several projections may be fused. Those of the keys have no bias."""
    matrices = [weights[f"{name}.weight"] for name in names]
    no_bias = np.zeros(len(matrices[0]), np.float32)
    spec.weight = np.concatenate(matrices)
    spec.bias = np.concatenate([weights.get(f"{name}.bias", no_bias) for name in names])
