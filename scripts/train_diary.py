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
from assistant.core.commands.classifier import softmax
from assistant.core.commands.tagger import token_features
from assistant.core.language.tokens import tokens_of
from assistant.features.journal.sentence_model import OTHER, PERSON, PLACE, VALENCES, WEIGHTS, WORD_KINDS
from assistant.inference.catalogue import MINILM
from assistant.inference.minilm import MiniLM
from scripts.training.descent import Adam

SENTENCES = Path(__file__).parent / "training" / "diary_sentences.txt"
KEPT_OUT = 5  # one line in so many
STEPS = 500
CHANCE_OF_A_MAIN_EVENT = {"0": 0.0, "1": 0.35, "2": 1.0}
# For each head: by what its features are multiplied, and what a large weight costs.
FITTING = {"matters": (20, 400), "valence": (20, 200), "names": (1, 3)}
_MARKED = re.compile(r"\{(?P<person>[^}]*)\}|\[(?P<place>[^]]*)\]|(?P<other>[^{[]+)")


def examples_of(line: str, encoder: MiniLM) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """For each head, the line's rows of features and of targets."""
    sentence = ""
    kinds = []  # of each character
    for part in _MARKED.finditer(line[3:]):
        kind = next(kind for kind in (PERSON, PLACE, OTHER) if part[kind] is not None)
        sentence += part[kind]
        kinds += [WORD_KINDS.index(kind)] * len(part[kind])
    encoded = encoder.read(sentence)
    embedding = encoded.embedding[np.newaxis]
    tokens = tokens_of(sentence)
    features = token_features(tokens, encoder.pieces_of(encoded), encoded.vectors)
    chance = CHANCE_OF_A_MAIN_EVENT[line[0]]
    return {
        "matters": (embedding, np.array([[1 - chance, chance]])),
        "valence": (embedding, np.eye(len(VALENCES))[[VALENCES.index(line[1])]]),
        "names": (features, np.eye(len(WORD_KINDS))[[kinds[token.start] for token in tokens]]),
    }


def stacked(examples: list[dict], head: str) -> tuple[np.ndarray, np.ndarray]:
    features, targets = zip(*(example[head] for example in examples), strict=True)
    return np.vstack(features).astype(np.float32), np.vstack(targets).astype(np.float32)


def fit(examples: list[dict], head: str) -> np.ndarray:
    """A logistic regression. The last row of its weights is the bias."""
    scale, penalty = FITTING[head]
    features, targets = stacked(examples, head)
    inputs = np.hstack([features * scale, np.ones((len(features), 1), np.float32)])
    weights = np.zeros((inputs.shape[1], targets.shape[1]), np.float32)
    optimiser = Adam({head: weights}, rate=0.02, decay=0, steps=STEPS)
    for _ in range(STEPS):
        slope = inputs.T @ (softmax(inputs @ weights) - targets)
        slope[:-1] += penalty * weights[:-1]
        optimiser.step({head: slope / len(inputs)})
    weights[:-1] *= scale
    return weights


def print_score(examples: list[dict], head: str, weights: np.ndarray) -> None:
    features, targets = stacked(examples, head)
    found = (features @ weights[:-1] + weights[-1]).argmax(axis=1)
    wanted = targets.argmax(axis=1)
    recalls = [f"{(found[wanted == index] == index).mean():.2f}" for index in range(targets.shape[1])]
    print(f"{head}: {(found == wanted).mean():.1%} right; of each class {', '.join(recalls)}")


def main() -> None:
    encoder = MiniLM(Paths.from_environment().models / MINILM.installed_as)
    examples = [examples_of(line, encoder) for line in SENTENCES.read_text(encoding="utf-8").splitlines()]
    learnt = [example for index, example in enumerate(examples) if index % KEPT_OUT]
    for head in FITTING:
        print_score(examples[::KEPT_OUT], head, fit(learnt, head))
    np.savez_compressed(WEIGHTS, **{head: fit(examples, head).astype(np.float16) for head in FITTING})


if __name__ == "__main__":
    main()
