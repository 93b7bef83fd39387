from collections.abc import Sequence
from itertools import product

from assistant.base.setting import Number, Section, Switch
from assistant.core.extension.knobs import Knob, Observation, Values

USE_MODEL = Switch(
    "library.use_model",
    True,
    "Let the model sum up wiki pages",
    "It also looks for contradictions. The starter model is never used for it.",
    section=Section.MODEL,
)


def _weight(name: str, label: str) -> Number:
    about = "In the order of Today's cards, in hundredths of a perfect fit."
    return Number(f"library.{name}_weight", 10, label, about, minimum=0, maximum=60, is_tunable=True)


def _upper_half(weights: Values, seen: Sequence[Observation]) -> list[bool]:
    scores = [
        rest + (weights[0] * voices + weights[1] * fresh) / 100
        for rest, voices, fresh in (it.facts for it in seen)
    ]
    middle = sorted(scores)[len(scores) // 2]
    return [each >= middle for each in scores]


WEIGHTS = _weight("voices", "The weight of many voices"), _weight("freshness", "The weight of freshness")
RANKING = Knob(
    "ranking",
    "The order of Today's cards",
    "brief",
    WEIGHTS,
    "SELECT coalesce(decided_at, opened_at), status != 'DISMISSED', signals ->> 0, signals ->> 1, "
    "signals ->> 2 "
    "FROM briefs WHERE signals IS NOT NULL AND (status != 'DRAFT' OR opened_at IS NOT NULL)",
    steps=lambda now: ((now[0] + one, now[1] + other) for one, other in product((-10, 0, 20), repeat=2)),
    picks=_upper_half,
)
