"""The library's settings, and the knob by which self-tuning changes the order of Today's cards."""

from collections.abc import Iterator, Sequence
from itertools import product

from assistant.base.setting import Address, Number, Section, Switch
from assistant.core.extension.knobs import Knob, Observation, Values

USE_MODEL = Switch(
    "library.use_model",
    True,
    "Let the model sum up meetings, wiki pages and briefs",
    "It also looks for contradictions and angles. The starter model is never used for it.",
    section=Section.MODEL,
)
ADDRESSES = {
    title.lower(): Address(
        f"library.{title.lower()}_address",
        "",
        f"A stand-in for {title}'s server",
        "Empty for the service itself. It is read when the service is connected.",
    )
    for title in ("Notion", "Granola", "Fathom")
}
WEIGHT_STEPS = (-10, 0, 20)
# When each brief was answered or opened, whether it was taken up, and the three signals of its score.
_ANSWERED_BRIEFS = """
    SELECT coalesce(decided_at, opened_at), status != 'DISMISSED', signals ->> 0, signals ->> 1, signals ->> 2
    FROM briefs WHERE signals IS NOT NULL AND (status != 'DRAFT' OR opened_at IS NOT NULL)
"""


def _weight(name: str, label: str) -> Number:
    about = "In the order of Today's cards, in hundredths of a perfect fit."
    return Number(f"library.{name}_weight", 10, label, about, minimum=0, maximum=60, is_tunable=True)


def _nearby_weights(weights: Values) -> Iterator[Values]:
    voices_weight, freshness_weight = weights
    for voices_step, freshness_step in product(WEIGHT_STEPS, repeat=2):
        yield voices_weight + voices_step, freshness_weight + freshness_step


def _upper_half(weights: Values, briefs: Sequence[Observation]) -> list[bool]:
    """For each brief, whether these weights would have put it in the better half."""
    voices_weight, freshness_weight = weights
    scores = []
    for brief in briefs:
        fit, voices, freshness = brief.facts
        scores.append(fit + (voices_weight * voices + freshness_weight * freshness) / 100)
    median = sorted(scores)[len(scores) // 2]
    return [score >= median for score in scores]


VOICES_WEIGHT = _weight("voices", "The weight of many voices")
FRESHNESS_WEIGHT = _weight("freshness", "The weight of freshness")
RANKING = Knob(
    "ranking",
    "The order of Today's cards",
    "brief",
    (VOICES_WEIGHT, FRESHNESS_WEIGHT),
    _ANSWERED_BRIEFS,
    steps=_nearby_weights,
    picks=_upper_half,
)
