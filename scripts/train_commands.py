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
FOLDS = 5


def split(file: Path, fold: int | None) -> tuple[list[clinc.Labelled], list[clinc.Labelled]]:
    """Returns CLINC's sentences to train on, and those of the fold that is held out."""
    training = []
    held_out = []
    for number, sentence in enumerate(clinc.read(file)):
        # Neighbouring sentences are one writer's paraphrases, so a whole run of them is held out.
        if number % PER_INTENT * FOLDS // PER_INTENT == fold:
            held_out.append(sentence)
        else:
            training.append(sentence)
    return training, held_out


def embeddings_of(texts: list[str], model: Path) -> np.ndarray:
    minilm = MiniLM(model)
    CACHE.mkdir(exist_ok=True)
    with shelve.open(CACHE / "embeddings") as cache:
        cache.update((text, minilm.embed(text)) for text in set(texts) if text not in cache)
        return np.array([cache[text] for text in texts])


def train(sentences: list[clinc.Labelled], command_names: list[str], model: Path) -> dict[str, np.ndarray]:
    """Fits the weights. A label that is no command's name is a topic for the language model."""
    topics = {label for label, _ in sentences} - set(command_names)
    classes = [*command_names, *sorted(topics)]
    texts = [normalised(text) for _, text in sentences]
    labels = np.array([classes.index(label) for label, _ in sentences])
    words = [word_slots(text) for text in texts]
    weights = network.fit(embeddings_of(texts, model), words, labels, len(command_names))
    return weights | {"commands": np.array(command_names)}


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--hold-out", type=int, choices=range(FOLDS))
    arguments = parser.parse_args()
    model = Paths.from_environment().models / MINILM.installed_as
    commands = commands_in(declared_core().router.modules)

    training, held_out = split(arguments.folder / "clinc-train.tsv", arguments.hold_out)
    sentences = [
        *corpus.from_clinc(training),
        *corpus.from_slurp(arguments.folder / "slurp-dev.tsv"),
        *corpus.written(),
    ]
    labels = {label for label, _ in sentences}
    taught = [command for command in commands if command.name in labels]
    for command in taught:
        sentences += [(command.name, text) for text in command.examples]

    weights = train(sentences, [command.name for command in taught], model)
    if arguments.hold_out is None:
        np.savez_compressed(WEIGHTS, **weights)
        print(f"Trained on {len(sentences):,} sentences.")
    else:
        show_mistakes(Recogniser(commands, model, Classifier(weights)), held_out)


def show_mistakes(recogniser: Recogniser, sentences: list[clinc.Labelled]) -> None:
    def tool_for(text: str) -> str | None:
        try:
            recognised = recogniser.recognise(text, datetime.now().astimezone())
        except InvalidInput:
            return None
        return recognised.reading.tool if recognised else None

    score = clinc.score(sentences, [tool_for(text) for _, text in sentences])
    for intent, text, tool in (*score.missed, *score.fired):
        chances = recogniser.chances(text)
        best = max(chances, key=chances.get)
        print(f"{intent}\t{tool}\t{best} {chances[best]:.2f}\t{text}")
    print(f"{score.right:.1%} right, {score.false_firing:.2%} false firing")


if __name__ == "__main__":
    main()
