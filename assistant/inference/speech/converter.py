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
    job = parent.receive()
    files, output = job["files"], Path(job["output"])
    config, generation, tokenizer = (
        json.loads(Path(files[name]).read_bytes())
        for name in ("config.json", "generation_config.json", "tokenizer.json")
    )
    spec = WhisperSpec(
        *(
            config[f"{side}_{count}"]
            for side in ("encoder", "decoder")
            for count in ("layers", "attention_heads")
        )
    )
    weights = load_file(files["model.safetensors"])
    _fill_encoder(spec.encoder, _under(weights, "model.encoder"))
    _fill_decoder(spec.decoder, _under(weights, "model.decoder"))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.config.alignment_heads = generation["alignment_heads"]
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    spec.register_vocabulary(sorted(ids, key=ids.__getitem__))
    for name in ("tokenizer.json", "preprocessor_config.json"):
        spec.register_file(files[name], name)
    spec.validate()
    spec.optimize(quantization="int8")
    output.mkdir(exist_ok=True)
    spec.save(str(output))
    parent.send({})


def _under(weights: Weights, prefix: str) -> Weights:
    return {
        name.removeprefix(f"{prefix}."): each
        for name, each in weights.items()
        if name.startswith(f"{prefix}.")
    }


def _fill_encoder(spec: Any, weights: Weights) -> None:
    _linear(spec.conv1, weights, "conv1")
    _linear(spec.conv2, weights, "conv2")
    _fill_stack(spec, weights)


def _fill_decoder(spec: Any, weights: Weights) -> None:
    spec.embeddings.weight = spec.projection.weight = weights["embed_tokens.weight"]
    _fill_stack(spec, weights)
    for number, layer in enumerate(spec.layer):
        own, cross = _under(weights, f"layers.{number}"), layer.attention
        _norm(cross.layer_norm, own, "encoder_attn_layer_norm")
        _linear(cross.linear[0], own, "encoder_attn.q_proj")
        _linear(cross.linear[1], own, "encoder_attn.k_proj", "encoder_attn.v_proj")
        _linear(cross.linear[2], own, "encoder_attn.out_proj")


def _fill_stack(spec: Any, weights: Weights) -> None:
    spec.position_encodings.encodings = weights["embed_positions.weight"]
    _norm(spec.layer_norm, weights, "layer_norm")
    for number, layer in enumerate(spec.layer):
        own, attention = _under(weights, f"layers.{number}"), layer.self_attention
        _norm(attention.layer_norm, own, "self_attn_layer_norm")
        _linear(attention.linear[0], own, "self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj")
        _linear(attention.linear[1], own, "self_attn.out_proj")
        _norm(layer.ffn.layer_norm, own, "final_layer_norm")
        _linear(layer.ffn.linear_0, own, "fc1")
        _linear(layer.ffn.linear_1, own, "fc2")


def _norm(spec: Any, weights: Weights, name: str) -> None:
    spec.gamma, spec.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]


def _linear(spec: Any, weights: Weights, *names: str) -> None:
    """Several projections are fused into one. Those of the keys have no bias."""
    matrices = [weights[f"{name}.weight"] for name in names]
    no_bias = np.zeros(len(matrices[0]), np.float32)
    spec.weight = np.concatenate(matrices)
    spec.bias = np.concatenate([weights.get(f"{name}.bias", no_bias) for name in names])
