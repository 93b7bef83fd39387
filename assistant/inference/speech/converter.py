"""A worker that turns Whisper's published safetensors into an 8-bit CTranslate2 model, with no torch."""

import json
from pathlib import Path
from typing import Any

from ctranslate2.specs import WhisperSpec
from safetensors.numpy import load_file

from assistant.base.parent import Parent
from assistant.inference.ctranslate_specs import Weights, fill_linear, fill_norm, under


def main(parent: Parent) -> None:
    """Converts the files that the parent names, and says when the result is written."""
    job = parent.receive()
    files = job["files"]
    spec = _empty_network(_read_json(files["config.json"]))
    weights = load_file(files["model.safetensors"])
    _fill_encoder(spec.encoder, under(weights, "model.encoder"))
    _fill_decoder(spec.decoder, under(weights, "model.decoder"))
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


def _fill_encoder(spec: Any, weights: Weights) -> None:
    fill_linear(spec.conv1, weights, "conv1")
    fill_linear(spec.conv2, weights, "conv2")
    _fill_stack(spec, weights)


def _fill_decoder(spec: Any, weights: Weights) -> None:
    embeddings = weights["embed_tokens.weight"]
    spec.embeddings.weight = embeddings
    spec.projection.weight = embeddings
    _fill_stack(spec, weights)
    for number, layer in enumerate(spec.layer):
        of_layer = under(weights, f"layers.{number}")
        cross = layer.attention
        fill_norm(cross.layer_norm, of_layer, "encoder_attn_layer_norm")
        fill_linear(cross.linear[0], of_layer, "encoder_attn.q_proj")
        fill_linear(cross.linear[1], of_layer, "encoder_attn.k_proj", "encoder_attn.v_proj")
        fill_linear(cross.linear[2], of_layer, "encoder_attn.out_proj")


def _fill_stack(spec: Any, weights: Weights) -> None:
    """Fills what the encoder and the decoder have alike: positions, self-attention and feed-forward."""
    spec.position_encodings.encodings = weights["embed_positions.weight"]
    fill_norm(spec.layer_norm, weights, "layer_norm")
    for number, layer in enumerate(spec.layer):
        of_layer = under(weights, f"layers.{number}")
        attention = layer.self_attention
        fill_norm(attention.layer_norm, of_layer, "self_attn_layer_norm")
        fill_linear(attention.linear[0], of_layer, "self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj")
        fill_linear(attention.linear[1], of_layer, "self_attn.out_proj")
        fill_norm(layer.ffn.layer_norm, of_layer, "final_layer_norm")
        fill_linear(layer.ffn.linear_0, of_layer, "fc1")
        fill_linear(layer.ffn.linear_1, of_layer, "fc2")
