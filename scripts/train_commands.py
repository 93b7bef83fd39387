"""Train the classifier and the tagger of instant commands, and write resources/commands.npz and slots.npz.

Usage: .venv/bin/python -m scripts.train_commands FOLDER [--hold-out 0..4]

FOLDER has three public sets, as tab-separated lines with no header:

- clinc-train.tsv, from the repository clinc/oos-eval: intent, sentence;
- slurp-dev.tsv, from pswietojanski/slurp: intent, sentence;
- top-train.tsv, from google-research-datasets/Hinglish-TOP-Dataset: domain, English sentence, its parse.

With --hold-out, nothing is written: a fifth of
CLINC and of TOPv2 is kept out of training, and the mistakes on it are listed. Tune on those, never on a dev
split. It needs `assistant models install minilm`.
"""

import argparse
import shelve
from datetime import datetime
from pathlib import Path

import numpy as np

from assistant.base.errors import InvalidInput
from assistant.base.paths import Paths
from assistant.core.commands.classifier import WEIGHTS, Classifier, normalised, word_slots
from assistant.core.commands.heads import Heads
from assistant.core.commands.recogniser import Recogniser, commands_in
from assistant.core.commands.sentence import Sentence
from assistant.core.commands.tagger import TAGGER_WEIGHTS, Tagger
from assistant.inference.catalogue import MINILM
from assistant.inference.minilm import MiniLM
from scripts.declared import declared_core
from scripts.training import clinc, corpus, network, slots, top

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
    all_requests = top.read(arguments.folder / "top-train.tsv")
    requests = [each for number, each in enumerate(all_requests) if number % FOLDS != arguments.hold_out]
    sentences = [
        *corpus.from_clinc(training),
        *corpus.from_top(requests),
        *corpus.from_slurp(arguments.folder / "slurp-dev.tsv"),
        *corpus.written(),
    ]
    labels = {label for label, _ in sentences}
    taught = [command for command in commands if command.name in labels]
    for command in taught:
        sentences += [(command.name, text) for text in command.examples]
    intents = train(sentences, [command.name for command in taught], model)

    tagged = [[(f"{word} ", tag) for word, tag in each.tagged()] for each in requests if each.scope]
    tagged += corpus.written_with_slots([command.name for command in commands if command.family])
    tags = slots.fit(*slots.examples_of(tagged, MiniLM(model)))

    if arguments.hold_out is None:
        np.savez_compressed(WEIGHTS, **intents)
        np.savez_compressed(TAGGER_WEIGHTS, **tags)
        print(f"Trained on {len(sentences):,} sentences, and the tagger on {len(tagged):,}.")
    else:
        recogniser = Recogniser(commands, Heads(model, Classifier(intents), Tagger(tags)))
        show_mistakes(recogniser, held_out, all_requests[arguments.hold_out :: FOLDS])


def show_mistakes(
    recogniser: Recogniser, sentences: list[clinc.Labelled], requests: list[top.Request]
) -> None:
    def tool_for(text: str) -> str | None:
        try:
            recognised = recogniser.recognise(Sentence(text, datetime.now().astimezone()))
        except InvalidInput:
            return None
        return recognised.reading.tool if recognised else None

    def show(intent: str, text: str, tool: str | None) -> None:
        chances = recogniser.chances(text)
        best = max(chances, key=chances.get)
        print(f"{intent}\t{tool}\t{best} {chances[best]:.2f}\t{text}")

    score = clinc.score(sentences, [tool_for(text) for _, text in sentences])
    ours = [request for request in requests if request.scope]
    missed = [request for request in ours if not request.is_right(tool_for(request.text))]
    for row in (*score.missed, *score.fired):
        show(*row)
    for request in missed:
        show(request.intent, request.text, tool_for(request.text))
    print(f"CLINC: {score.right:.1%} right, {score.false_firing:.2%} false firing")
    print(f"TOPv2: {1 - len(missed) / len(ours):.1%} right")


if __name__ == "__main__":
    main()
