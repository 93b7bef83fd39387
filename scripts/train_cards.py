"""Train the classifiers of interests and of adverts, and write resources/cards.npz.

Usage: .venv/bin/python -m scripts.train_cards

It learns from the files of `EXAMPLES` in scripts/training, which a model wrote and labelled. A line has its
label and its texts, parted by tabs. It needs `assistant models install minilm`.
"""

from pathlib import Path

import numpy as np

from assistant.base.paths import Paths
from assistant.features.library.briefs.interests import WEIGHTS
from assistant.inference.catalogue import MINILM
from assistant.inference.minilm import MiniLM
from scripts.training.descent import Weights
from scripts.training.linear import trained_head

FOLDER = Path(__file__).parent / "training"
# By the label that each classifier looks for.
EXAMPLES = {
    "interest": "memories.txt",
    "dislike": "memories.txt",
    "subject": "page_titles.txt",
    "advert": "feed_items.txt",
    "pitch": "pitches.txt",
}


def trained(label: str, file: str, encoder: MiniLM) -> Weights:
    rows = [line.split("\t") for line in (FOLDER / file).read_text(encoding="utf-8").splitlines()]
    texts = ["\n".join(row[1:]) for row in rows]
    targets = np.eye(2)[[int(row[0] == label) for row in rows]]
    return trained_head(label, texts, np.stack([encoder.embed(text) for text in texts]), targets)


def main() -> None:
    encoder = MiniLM(Paths.from_environment().models / MINILM.installed_as)
    weights: Weights = {}
    for label, file in EXAMPLES.items():
        weights |= trained(label, file, encoder)
    np.savez_compressed(WEIGHTS, **weights)


if __name__ == "__main__":
    main()
