"""Train the weights that find a slip before its correction, and write resources/corrections.json.

Usage: .venv/bin/python -m scripts.train_corrections DISFL_TRAIN FLUENT... [--hold-out]

DISFL_TRAIN is the training split of google-research-datasets/Disfl-QA, as tab-separated lines: as said, as
meant. Each FLUENT file has tab-separated lines whose first field with a space is a sentence: the training
splits of GoEmotions, CLINC150 and TOPv2.

With --hold-out, nothing is written: a tenth of each is kept out of training, and the figures and some of the
mistakes on it are listed. Tune on those, never on a dev split.
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from assistant.features.voice.tidying.corrections import WEIGHTS, corrected
from assistant.features.voice.tidying.cues import Cue, next_cue
from assistant.features.voice.tidying.signs import Signs
from assistant.features.voice.tidying.stumbles import without_fillers
from assistant.features.voice.tidying.words import Word, text_of, words_of
from scripts.training.descent import Adam
from scripts.training.slips import Pair, Slips

ROUNDS_OF_SLIPS = 3000
FLUENT_COUNTS = 2  # times: to lose a word is worse than to leave a slip
RAREST_SIGN = 4
STEPS = 400
RATE = 0.1
PENALTY = 0.5  # on the square of each weight
SMALLEST_KEPT = 0.03
MISTAKES_SHOWN = 25


class Example(NamedTuple):
    """The signs of each choice at one cue. The first choice is that there is no slip."""

    choices: list[list[str]]
    right: int


def _keys(words: Iterable[Word]) -> list[str]:
    return [word.key for word in words if word.key]


def _inner_cues(words: Sequence[Word]) -> Iterator[Cue]:
    place = 0
    while cue := next_cue(words, place):
        place = cue.stop
        if cue.start > 0 and cue.stop < len(words):
            yield cue


def examples_in(said: str, meant: str) -> Iterator[Example]:
    """None where one deletion at a cue does not give what was meant."""
    words = words_of(said)
    wanted = _keys(words_of(meant))
    for cue in _inner_cues(words):
        signs = Signs(words, cue)
        outcomes = [words, *(words[:start] + words[cue.stop :] for start in signs.starts)]
        right = next((place for place, each in enumerate(outcomes) if _keys(each) == wanted), None)
        if right is not None:
            yield Example([signs.of_no_slip(), *map(signs.of_a_slip_from, signs.starts)], right)


def fit(examples: Sequence[Example]) -> dict[str, float]:
    """Logistic regression among each cue's choices."""
    counts = Counter(sign for each in examples for sign in {sign for signs in each.choices for sign in signs})
    names = sorted(sign for sign, count in counts.items() if count >= RAREST_SIGN)
    numbers = {name: number for number, name in enumerate(names)}
    choices = [
        [numbers[sign] for sign in signs if sign in numbers] for each in examples for signs in each.choices
    ]
    signs = np.concatenate(choices)
    choice_of_sign = np.repeat(np.arange(len(choices)), list(map(len, choices)))
    sizes = [len(each.choices) for each in examples]
    example_of_choice = np.repeat(np.arange(len(examples)), sizes)
    right_choices = np.cumsum([0, *sizes[:-1]]) + [each.right for each in examples]

    weights = np.zeros(len(names))
    adam = Adam({"signs": weights}, RATE, 0, STEPS)
    for _ in range(STEPS):
        odds = np.exp(np.bincount(choice_of_sign, weights[signs], len(choices)))
        error = odds / np.bincount(example_of_choice, odds)[example_of_choice]
        error[right_choices] -= 1
        adam.step({"signs": np.bincount(signs, error[choice_of_sign], len(names)) + PENALTY * weights})
    rounded = zip(names, weights.round(2).tolist(), strict=True)
    return {name: weight for name, weight in rounded if abs(weight) >= SMALLEST_KEPT}


def _pairs_in(file: Path) -> list[Pair]:
    rows = (line.split("\t") for line in file.read_text(encoding="utf-8").splitlines())
    return [(said, meant) for said, meant, *_ in rows]


def _sentences_in(file: Path) -> list[str]:
    rows = (line.split("\t") for line in file.read_text(encoding="utf-8").splitlines())
    texts = (next((field for field in row if " " in field), "") for row in rows)
    return [re.sub(r" (?=[,.?!:])", "", text).replace("[NAME]", "Sam") for text in texts if text]


def _report(title: str, pairs: Sequence[Pair], weights: dict[str, float]) -> None:
    exact = 0
    losses = []
    for said, meant in pairs:
        result = without_fillers(corrected(words_of(said), weights))
        wanted = _keys(without_fillers(words_of(meant)))
        exact += _keys(result) == wanted
        if Counter(wanted) - Counter(_keys(result)) and not Counter(wanted) - Counter(_keys(words_of(said))):
            losses.append(f"  {said}\n    {text_of(result)}")
    print(f"{title}: {exact / len(pairs):.2%} exact, {len(losses) / len(pairs):.2%} lose a word")
    print("\n".join(losses[:MISTAKES_SHOWN]))


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("corrections", type=Path)
    parser.add_argument("fluent", type=Path, nargs="+")
    parser.add_argument("--hold-out", action="store_true")
    arguments = parser.parse_args()
    corrections = _pairs_in(arguments.corrections)
    fluent = [sentence for file in arguments.fluent for sentence in _sentences_in(file)]
    held_corrections = corrections[::10]
    held_fluent = fluent[::10]
    if arguments.hold_out:
        del corrections[::10], fluent[::10]

    plain = [sentence for sentence in fluent if not next_cue(words_of(sentence), 0)]
    pairs = [
        *corrections,
        *Slips(plain).pairs(ROUNDS_OF_SLIPS),
        *FLUENT_COUNTS * list(zip(fluent, fluent, strict=True)),
    ]
    weights = fit([example for said, meant in pairs for example in examples_in(said, meant)])
    if arguments.hold_out:
        _report("Corrections", held_corrections, weights)
        _report("Fluent", list(zip(held_fluent, held_fluent, strict=True)), weights)
    else:
        WEIGHTS.write_text(json.dumps(weights, indent=0) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
