"""The portrait of the user's style: measured in their own writing, moved by their edits, or set by hand."""

from collections.abc import Sequence
from statistics import fmean

from msgspec import Struct

from assistant.features.library.lab_results import holds_lab_results
from assistant.features.writing import style
from assistant.features.writing.dimensions import BY_KEY, DIMENSIONS, Dimension
from assistant.features.writing.style import LEAST_WORDS, Habits, Style

MAX_SAMPLE = 100_000  # characters
USUAL_SHARE = 0.4  # of a dimension's range: where edits start from while nothing is measured
LEAST_SHIFT_SHOWN = 0.05
MOST_DIFFERENCES = 3

# In spreads.
EDIT_STEP = 0.15  # the most that one edit moves a dimension
FURTHEST_SHIFT = 2  # and all of them together
HINTED_GAP = 1.5

# An exemplar is a sentence of the user's that is typical of one dimension.
SHORTEST_EXEMPLAR = 30  # characters
LONGEST_EXEMPLAR = 300
MOST_CANDIDATES = 300
WORDS_IN_A_SENTENCE = 20
OWN_DIMENSION_WEIGHT = 4


class MeasuredWriter(Struct, frozen=True):
    """What was counted in the user's own writing. All is empty where there is too little of that."""

    style: Style = {}
    words: int = 0
    exemplars: dict[str, str] = {}  # by the key of their dimension
    habits: Habits = {}


class Trait(Struct, frozen=True):
    """Where the user stands in one dimension, and why."""

    dimension: Dimension
    measured: float | None
    shift: float  # by edits
    by_hand: float | None
    exemplar: str

    @property
    def value(self) -> float | None:
        """What was set by hand. Without that, what was measured, or else is usual, moved by the edits."""
        if self.by_hand is not None:
            return self.by_hand
        if self.measured is None and not self.shift:
            return None
        low = self.dimension.low
        high = self.dimension.high
        start = low + USUAL_SHARE * (high - low) if self.measured is None else self.measured
        # Edits lead neither out of the range, nor further out than what was measured.
        return _within(start + self.shift, min(low, start), max(high, start))

    @property
    def in_words(self) -> str:
        if self.value is None:
            return "Not known yet"
        figure = f"{self.value:.1f} {self.dimension.unit}"
        if self.by_hand is not None:
            return f"{figure} · set by hand"
        if abs(self.shift) >= LEAST_SHIFT_SHOWN:
            return f"{figure} · your edits moved it by {self.shift:+.1f}"
        return figure


class Nearness(Struct, frozen=True):
    """How much a text is like the user's style, from 0 to 1, and where it differs.

    Only the differences are shown, since a share would sound more exact than it is.
    """

    share: float
    hint: str

    def __str__(self) -> str:
        return f"Beside your style: {self.hint}" if self.hint else "No measure is far from your style"


class Portrait(Struct, frozen=True):
    """The user's style, with the numbers of words, edits and samples that it rests on."""

    traits: Sequence[Trait]
    words: int
    edits: int
    samples: int
    habits: Habits

    @property
    def values(self) -> Style:
        """The value of each dimension that is known."""
        return {trait.dimension.key: trait.value for trait in self.traits if trait.value is not None}

    def instructions(self) -> str:
        """Tells a model how to write in this style."""
        asks = [BY_KEY[key].instruction_for(value) for key, value in self.values.items()]
        return "Write as the user does. " + " ".join(ask for ask in asks if ask)

    def exemplars(self) -> str:
        """Shows a model some of the user's sentences to follow. It is empty where there are none."""
        sentences = [trait.exemplar for trait in self.traits if trait.exemplar]
        items = [f"- {sentence}" for sentence in sentences if not holds_lab_results(sentence)]
        heading = "These are the user's own sentences. Take their manner, and none of their matter:"
        return "\n".join([heading, *items]) if items else ""

    def nearness(self, text: str) -> Nearness | None:
        """Compares a text with this style. Returns None where either gives too little to tell."""
        sentences = style.prose_sentences(text[:MAX_SAMPLE])
        found, words = style.measure(sentences)
        if words < LEAST_WORDS or not self.values:
            return None
        gaps = style.gaps(found, self.values, words)
        squared_gaps = [fmean(gap**2 for gap in gaps.values())]
        differences = _differences(gaps)
        if self.habits:
            strangeness = style.strangeness(style.habits_in(sentences), self.habits, words, self.words)
            squared_gaps.append(strangeness)
            if not differences and strangeness > HINTED_GAP**2:
                differences = ["other small words, such as “but” and “which”"]
        return Nearness(style.nearness(squared_gaps), "; ".join(differences))


def measure_writer(texts: Sequence[str]) -> MeasuredWriter:
    """Measures the user's own texts. Jottings with no full stop are no prose, and do not count."""
    sentences: list[str] = []
    for text in texts:
        sentences += filter(_is_whole_sentence, style.prose_sentences(text))
    found, words = style.measure(sentences)
    if words < LEAST_WORDS:
        return MeasuredWriter()
    return MeasuredWriter(found, words, _exemplars(sentences, found), style.habits_in(sentences))


def portrait_of(writer: MeasuredWriter, edits: Sequence[Style], by_hand: Style, samples: int) -> Portrait:
    """Puts the portrait together. Each of the `edits` is how far it changed a text in each dimension."""
    traits = [
        Trait(
            dimension,
            measured=writer.style.get(dimension.key),
            shift=_shift(dimension, edits),
            by_hand=by_hand.get(dimension.key),
            exemplar=writer.exemplars.get(dimension.key, ""),
        )
        for dimension in DIMENSIONS
    ]
    return Portrait(traits, writer.words, len(edits), samples, writer.habits)


def _is_whole_sentence(sentence: str) -> bool:
    return sentence.rstrip("\"'”’)")[-1] in ".!?…"


def _exemplars(sentences: Sequence[str], whole: Style) -> dict[str, str]:
    """Picks another sentence for each dimension: one that is near the whole style, above all in that."""
    fitting = list(filter(_may_be_an_exemplar, dict.fromkeys(sentences)))
    stride = len(fitting) // MOST_CANDIDATES + 1
    candidates = {
        sentence: style.gaps(style.measure([sentence]).style, whole, WORDS_IN_A_SENTENCE)
        for sentence in fitting[::stride]
    }
    exemplars = {}
    for key in whole:
        if not candidates:
            break
        exemplars[key] = _most_typical(candidates, key)
        del candidates[exemplars[key]]
    return exemplars


def _may_be_an_exemplar(sentence: str) -> bool:
    return SHORTEST_EXEMPLAR <= len(sentence) <= LONGEST_EXEMPLAR and "[masked]" not in sentence


def _most_typical(gaps_by_sentence: dict[str, dict[str, float]], key: str) -> str:
    def distance(sentence: str) -> float:
        gaps = gaps_by_sentence[sentence]
        return OWN_DIMENSION_WEIGHT * abs(gaps[key]) + sum(map(abs, gaps.values()))

    return min(gaps_by_sentence, key=distance)


def _shift(dimension: Dimension, edits: Sequence[Style]) -> float:
    """How far the edits have moved a dimension, in its own unit."""
    pulls = [_within(edit.get(dimension.key, 0) / dimension.spread, -1, 1) for edit in edits]
    return _within(EDIT_STEP * sum(pulls), -FURTHEST_SHIFT, FURTHEST_SHIFT) * dimension.spread


def _differences(gaps: dict[str, float]) -> list[str]:
    """Names the dimensions in which a text is far from the style, the furthest first."""
    far = [key for key, gap in gaps.items() if abs(gap) > HINTED_GAP]
    far.sort(key=lambda key: -abs(gaps[key]))
    differences = []
    for key in far[:MOST_DIFFERENCES]:
        dimension = BY_KEY[key]
        direction = dimension.higher if gaps[key] > 0 else dimension.lower
        differences.append(f"{dimension.title.lower()} {direction}")
    return differences


def _within(value: float, least: float, most: float) -> float:
    return min(max(value, least), most)
