"""Train the journal's classifier of emotions, and write resources/emotions.npz.

Usage: .venv/bin/python -m scripts.train_emotions FOLDER

FOLDER has train.tsv and labels.txt of GoEmotions. A fifth of train.tsv is kept out of a first fit, to set
each group's threshold and to give the printed score; the weights are then fitted on all of it. The dev
split is never read here. It needs `assistant models install minilm`.
"""

import sys
from collections import Counter
from itertools import chain
from pathlib import Path

import numpy as np

from assistant.base.paths import Paths
from assistant.core.language.linear_heads import features_of, key_of
from assistant.features.journal.classifier import WEIGHTS, EmotionClassifier
from assistant.features.journal.emotions import GROUP_OF, GROUPS, LABELS
from assistant.inference.catalogue import MINILM
from assistant.inference.minilm import MiniLM
from scripts.training.emotions import fit

CACHE = Path(__file__).resolve().parent.parent / ".cache" / "emotion-embeddings.npy"
KEPT_OUT = 5  # one text in so many
LEAST_WORD_COUNT = 2
LEAST_PAIR_COUNT = 8
LARGEST_BYTE = 127


def read(folder: Path) -> tuple[list[str], np.ndarray]:
    """Returns the texts, and a row of targets for each: its labels, and then their groups."""
    names = (folder / "labels.txt").read_text().split()
    columns = [*LABELS, *(f"group {group}" for group in GROUPS)]
    lines = (folder / "train.tsv").read_text(encoding="utf-8").split("\n")
    rows = [line.split("\t") for line in lines if line]
    targets = np.zeros((len(rows), len(columns)), np.float32)
    for target, (_, numbers, _) in zip(targets, rows, strict=True):
        for number in numbers.split(","):
            label = names[int(number)]
            target[columns.index(label)] = 1
            target[columns.index(f"group {GROUP_OF[label]}")] = 1
    return [row[0] for row in rows], targets


def embeddings_of(texts: list[str]) -> np.ndarray:
    if not CACHE.exists():
        model = MiniLM(Paths.from_environment().models / MINILM.installed_as)
        np.save(CACHE, np.stack([model.embed(text) for text in texts]))
    return np.load(CACHE)


def is_common(feature: str, count: int) -> bool:
    is_pair = " " in feature
    return count >= (LEAST_PAIR_COUNT if is_pair else LEAST_WORD_COUNT)


def train(texts: list[str], embeddings: np.ndarray, targets: np.ndarray) -> dict:
    """Fits the weights, and packs those of the words into a byte each."""
    features = [features_of(text) for text in texts]
    counts = Counter(chain.from_iterable(features))
    keys = sorted({key_of(feature) for feature, count in counts.items() if is_common(feature, count)})
    slot_of = {key: slot for slot, key in enumerate(keys)}
    words = []
    for of_text in features:
        known = slot_of.keys() & map(key_of, of_text)
        words.append(np.array(sorted(slot_of[key] for key in known), int))
    weights = fit(embeddings, words, targets, len(keys))
    scale = np.abs(weights["words"]).max() / LARGEST_BYTE
    packed_words = np.round(weights["words"] / scale).astype(np.int8)
    return weights | {"keys": np.array(keys, np.uint32), "words": packed_words, "word_scale": scale}


def f1_of(guessed: np.ndarray, truth: np.ndarray) -> float:
    return 2 * truth[guessed].sum() / (guessed.sum() + truth.sum())


def best_threshold(scores: np.ndarray, truth: np.ndarray) -> tuple[float, float]:
    """Returns the threshold that has the best F1, and that F1."""
    thresholds = np.arange(-3, 1, 0.1)
    f1 = [f1_of(scores >= threshold, truth) for threshold in thresholds]
    best = int(np.argmax(np.convolve(f1, np.ones(5), "same")))  # smoothed: the rare groups are noisy
    return thresholds[best], f1[best]


def main(folder: Path) -> None:
    texts, targets = read(folder)
    embeddings = embeddings_of(texts)
    kept_out = list(range(0, len(texts), KEPT_OUT))
    kept_in = [row for row in range(len(texts)) if row % KEPT_OUT]
    first_fit = EmotionClassifier(
        train([texts[row] for row in kept_in], embeddings[kept_in], targets[kept_in])
    )
    scores = np.array([first_fit.scores(texts[row], embeddings[row]) for row in kept_out])

    weights = train(texts, embeddings, targets)
    f1_by_group = {}
    for column, group in enumerate(GROUPS, len(LABELS)):
        threshold, f1_by_group[group] = best_threshold(scores[:, column], targets[kept_out, column])
        weights["output_bias"][column] -= threshold
    rounded = {group: round(float(f1), 2) for group, f1 in f1_by_group.items()}
    print(rounded, f"{np.mean(list(f1_by_group.values())):.3f}")
    np.savez_compressed(WEIGHTS, **weights)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
