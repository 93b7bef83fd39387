"""Train the journal's reader of sentences, and write resources/diary.npz.

Usage: .venv/bin/python -m scripts.train_diary

It learns from scripts/training/diary_sentences.txt, which a model wrote and labelled. A line has two marks
and a sentence. The first mark is 2 for a main event, 1 for something notable and 0 for routine, and the
second is +, - or =. People stand in braces, and places in brackets. A fifth of the lines is kept out of a
first fit, for the printed scores. It needs `assistant models install minilm`.
"""

import re
from pathlib import Path

import numpy as np

from assistant.base.paths import Paths
from assistant.core.commands.tagger import token_features
from assistant.core.language.tokens import tokens_of
from assistant.features.journal.sentence_model import OTHER, PERSON, PLACE, VALENCES, WEIGHTS, WORD_KINDS
from assistant.inference.catalogue import MINILM
from assistant.inference.minilm import MiniLM
from scripts.training.linear import fit, is_kept_out, print_score, trained_head

SENTENCES = Path(__file__).parent / "training" / "diary_sentences.txt"
CHANCE_OF_A_MAIN_EVENT = {"0": 0.0, "1": 0.3, "2": 1.0}
NAMES_PENALTY = 3
_MARKED = re.compile(r"\{(?P<person>[^}]*)\}|\[(?P<place>[^]]*)\]|(?P<other>[^{[]+)")


def unmarked(line: str) -> tuple[str, list[int]]:
    """The line's sentence, and the kind of each of its characters."""
    sentence = ""
    kinds = []
    for part in _MARKED.finditer(line[3:]):
        kind = next(kind for kind in (PERSON, PLACE, OTHER) if part[kind] is not None)
        sentence += part[kind]
        kinds += [WORD_KINDS.index(kind)] * len(part[kind])
    return sentence, kinds


def trained_names(lines: list[str], encoder: MiniLM) -> np.ndarray:
    rows = []
    kinds_of_tokens = []
    kept_out_tokens = []
    for line, is_out in zip(lines, is_kept_out(len(lines)), strict=True):
        sentence, kinds = unmarked(line)
        encoded = encoder.read(sentence)
        tokens = tokens_of(sentence)
        rows.append(token_features(tokens, encoder.pieces_of(encoded), encoded.vectors))
        kinds_of_tokens += [kinds[token.start] for token in tokens]
        kept_out_tokens += [is_out] * len(tokens)
    features = np.vstack(rows)
    targets = np.eye(len(WORD_KINDS))[kinds_of_tokens]
    kept_out = np.array(kept_out_tokens)
    weights = fit(features[~kept_out], targets[~kept_out], NAMES_PENALTY)
    print_score("names", features[kept_out] @ weights[:-1] + weights[-1], targets[kept_out])
    return fit(features, targets, NAMES_PENALTY).astype(np.float16)


def main() -> None:
    encoder = MiniLM(Paths.from_environment().models / MINILM.installed_as)
    lines = SENTENCES.read_text(encoding="utf-8").splitlines()
    sentences = [unmarked(line)[0] for line in lines]
    embeddings = np.stack([encoder.embed(sentence) for sentence in sentences])
    chances = np.array([CHANCE_OF_A_MAIN_EVENT[line[0]] for line in lines])
    valences = np.eye(len(VALENCES))[[VALENCES.index(line[1]) for line in lines]]
    np.savez_compressed(
        WEIGHTS,
        **trained_head("matters", sentences, embeddings, np.stack([1 - chances, chances], axis=1)),
        **trained_head("valence", sentences, embeddings, valences),
        names=trained_names(lines, encoder),
    )


if __name__ == "__main__":
    main()
