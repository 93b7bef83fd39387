"""A worker that turns the re-ranker's published safetensors into an 8-bit CTranslate2 model."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import Activation, TransformerEncoderModelSpec, TransformerEncoderSpec
from ctranslate2.specs.common_spec import EmbeddingsMerge
from safetensors.numpy import load_file

from assistant.base.parent import Parent
from assistant.inference.ctranslate_specs import Weights, fill_linear, fill_norm, under
from assistant.inference.reranker import HEAD


def main(parent: Parent) -> None:
    """Converts the files that the parent names, and says when the result is written."""
    job = parent.receive()
    files = job["files"]
    weights = load_file(files["model.safetensors"])
    spec = _empty_network(json.loads(Path(files["config.json"]).read_bytes()))
    _fill(spec, under(weights, "bert"))
    ids = json.loads(Path(files["tokenizer.json"]).read_bytes())["model"]["vocab"]
    spec.register_vocabulary(sorted(ids, key=ids.__getitem__))
    spec.validate()
    spec.optimize(quantization="int8")
    output = Path(job["output"])
    output.mkdir(exist_ok=True)
    spec.save(str(output))
    shutil.copyfile(files["tokenizer.json"], output / "tokenizer.json")
    np.save(output / HEAD, np.append(weights["classifier.weight"], weights["classifier.bias"]))
    parent.send({})


def _empty_network(config: dict[str, Any]) -> Any:
    encoder = TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,  # a piece, and whether it is of the question or of the text
        embeddings_merge=EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    spec = TransformerEncoderModelSpec(encoder, pooling_layer=True, pooling_activation=Activation.Tanh)
    spec.config.unk_token = "[UNK]"
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    return spec


def _fill(spec: Any, weights: Weights) -> None:
    encoder = spec.encoder
    embeddings = under(weights, "embeddings")
    encoder.embeddings[0].weight = embeddings["word_embeddings.weight"]
    encoder.embeddings[1].weight = embeddings["token_type_embeddings.weight"]
    encoder.position_encodings.encodings = embeddings["position_embeddings.weight"]
    fill_norm(encoder.layernorm_embedding, embeddings, "LayerNorm")
    fill_linear(spec.pooler_dense, weights, "pooler.dense")
    for number, layer in enumerate(encoder.layer):
        of_layer = under(weights, f"encoder.layer.{number}")
        of_attention = under(of_layer, "attention")
        attention = layer.self_attention
        fill_linear(attention.linear[0], of_attention, "self.query", "self.key", "self.value")
        fill_linear(attention.linear[1], of_attention, "output.dense")
        fill_norm(attention.layer_norm, of_attention, "output.LayerNorm")
        fill_linear(layer.ffn.linear_0, of_layer, "intermediate.dense")
        fill_linear(layer.ffn.linear_1, of_layer, "output.dense")
        fill_norm(layer.ffn.layer_norm, of_layer, "output.LayerNorm")
