"""Train the journal's classifier of emotions, and write resources/emotions.npz.

Usage: .venv/bin/python -m scripts.train_emotions FOLDER

FOLDER has train.tsv and labels.txt of GoEmotions. A fifth of train.tsv is kept out of a first fit, to set
each group's threshold and to give the printed score; the weights are then fitted on all of it. The dev
split is never read here. It needs `assistant models install minilm`.
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np

from assistant.base.paths import Paths
from assistant.features.journal.classifier import WEIGHTS, EmotionClassifier, features_of, key_of
from assistant.features.journal.emotions import GROUP_OF, GROUPS, LABELS
from assistant.inference.catalogue import MINILM
from assistant.inference.minilm import MiniLM
from scripts.training.emotions import fit

CACHE = Path(__file__).resolve().parent.parent / ".cache" / "emotion-embeddings.npy"
KEPT_OUT = 5
LEAST_COUNTS = (2, 8)  # of a word, and of a pair


def read(folder: Path) -> tuple[list[str], np.ndarray]:
    names, columns = (folder / "labels.txt").read_text().split(), [*LABELS, *(f"group {it}" for it in GROUPS)]
    rows = [
        line.split("\t") for line in (folder / "train.tsv").read_text(encoding="utf-8").split("\n") if line
    ]
    targets = np.zeros((len(rows), len(columns)), np.float32)
    for target, (_, numbers, _) in zip(targets, rows, strict=True):
        for label in (names[int(each)] for each in numbers.split(",")):
            target[[columns.index(label), columns.index(f"group {GROUP_OF[label]}")]] = 1
    return [row[0] for row in rows], targets


def best_threshold(scores: np.ndarray, truth: np.ndarray) -> tuple[float, float]:
    """With its F1."""
    steps = np.arange(-3, 1, 0.1)
    f1 = [2 * ((scores >= at) * truth).sum() / ((scores >= at).sum() + truth.sum()) for at in steps]
    best = int(np.argmax(np.convolve(f1, np.ones(5), "same")))  # smoothed: the rare groups are noisy
    return steps[best], f1[best]


def main(folder: Path) -> None:
    texts, targets = read(folder)
    if not CACHE.exists():
        model = MiniLM(Paths.from_environment().models / MINILM.installed_as)
        np.save(CACHE, np.stack([model.embed(each) for each in texts]))
    embeddings, is_kept_out = np.load(CACHE), np.arange(len(texts)) % KEPT_OUT == 0

    def trained(rows: np.ndarray) -> dict:
        features = [features_of(texts[row]) for row in rows]
        counts = Counter(each for own in features for each in own)
        keys = sorted({key_of(it) for it, count in counts.items() if count >= LEAST_COUNTS[" " in it]})
        slots = {key: slot for slot, key in enumerate(keys)}
        words = [
            np.array(sorted(slots[it] for it in slots.keys() & map(key_of, own)), int) for own in features
        ]
        weights = fit(embeddings[rows], words, targets[rows], len(keys)) | {"keys": np.array(keys, np.uint32)}
        scale = np.abs(weights["words"]).max() / 127
        return weights | {"words": np.round(weights["words"] / scale).astype(np.int8), "word_scale": scale}

    classifier, weights = (
        EmotionClassifier(trained((~is_kept_out).nonzero()[0])),
        trained(np.arange(len(texts))),
    )
    scores = np.array([classifier.scores(texts[row], embeddings[row]) for row in is_kept_out.nonzero()[0]])
    found = {}
    for column, group in enumerate(GROUPS, len(LABELS)):
        threshold, found[group] = best_threshold(scores[:, column], targets[is_kept_out, column])
        weights["output_bias"][column] -= threshold
    print({group: round(float(f1), 2) for group, f1 in found.items()}, f"{np.mean([*found.values()]):.3f}")
    np.savez_compressed(WEIGHTS, **weights)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
