"""Train the classifier of instant commands, and write resources/commands.npz.

Usage: .venv/bin/python -m scripts.train_commands FOLDER [--hold-out 0..4]

FOLDER has clinc-train.tsv and slurp-dev.tsv. With --hold-out, nothing is written: a fifth of each CLINC
intent is kept out of training, and the mistakes on it are listed. Tune on those, never on the dev split.
It needs `assistant models install minilm`.
"""

import argparse
import shelve
from datetime import datetime
from pathlib import Path

import numpy as np

from assistant.base.errors import InvalidInput
from assistant.base.paths import Paths
from assistant.core.commands.classifier import WEIGHTS, Classifier, normalised, word_slots
from assistant.core.commands.recogniser import Recogniser, commands_in
from assistant.inference.catalogue import MINILM
from assistant.inference.minilm import MiniLM
from scripts.declared import declared_core
from scripts.training import clinc, corpus, network

CACHE = Path(__file__).resolve().parent.parent / ".cache"
PER_INTENT = 100


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--hold-out", type=int, choices=range(5))
    arguments = parser.parse_args()
    model = Paths.from_environment().models / MINILM.installed_as
    commands = commands_in(declared_core().router.modules)

    # Neighbouring sentences are one writer's paraphrases, so a whole run of them is held out.
    parts: dict[bool, list[clinc.Labelled]] = {True: [], False: []}
    for number, each in enumerate(clinc.read(arguments.folder / "clinc-train.tsv")):
        parts[number % PER_INTENT * 5 // PER_INTENT == arguments.hold_out].append(each)
    sentences = [
        *corpus.from_clinc(parts[False]),
        *corpus.from_slurp(arguments.folder / "slurp-dev.tsv"),
        *corpus.written(),
    ]
    taught = {label for label, _ in sentences}
    names = [command.name for command in commands if command.name in taught]
    sentences += [
        (command.name, text) for command in commands if command.name in taught for text in command.examples
    ]
    classes = [*names, *sorted(taught - set(names))]

    texts, minilm = [normalised(text) for _, text in sentences], MiniLM(model)
    CACHE.mkdir(exist_ok=True)
    with shelve.open(CACHE / "embeddings") as cache:
        cache.update((text, minilm.embed(text)) for text in set(texts) if text not in cache)
        embeddings = np.array([cache[text] for text in texts])
    labels = np.array([classes.index(label) for label, _ in sentences])
    weights = network.fit(embeddings, list(map(word_slots, texts)), labels, len(names)) | {
        "commands": np.array(names)
    }
    if arguments.hold_out is None:
        np.savez_compressed(WEIGHTS, **weights)
        print(f"Trained on {len(texts):,} sentences.")
    else:
        show_mistakes(Recogniser(commands, model, Classifier(weights)), parts[True])


def show_mistakes(recogniser: Recogniser, sentences: list[clinc.Labelled]) -> None:
    def tool_for(text: str) -> str | None:
        try:
            found = recogniser.recognise(text, datetime.now().astimezone())
        except InvalidInput:
            return None
        return found and found[1].tool

    score = clinc.score(sentences, [tool_for(text) for _, text in sentences])
    for intent, text, tool in (*score.missed, *score.fired):
        best = max(recogniser.chances(text).items(), key=lambda pair: pair[1])
        print(f"{intent}\t{tool}\t{best[0]} {best[1]:.2f}\t{text}")
    print(f"{score.right:.1%} right, {score.false_firing:.2%} false firing")


if __name__ == "__main__":
    main()
