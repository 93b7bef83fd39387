"""Has a correction take the place of its slip, as in "on Tuesday, no wait, Wednesday".

Only a cue makes one possible. Weights then choose where the slip begins, or that there is none.
scripts/train_corrections.py makes them.
"""

import json
import math
from collections.abc import Mapping, Sequence
from functools import cache

from assistant.base import wordings
from assistant.base.paths import RESOURCES
from assistant.features.voice.tidying.cues import Cue, next_cue
from assistant.features.voice.tidying.signs import Signs
from assistant.features.voice.tidying.words import (
    WORDINGS,
    Word,
    begins_a_sentence,
    small_kind_of,
    start_of_clause,
    without,
)

WEIGHTS = RESOURCES / "corrections.json"
SURE = 0.88  # the chance that a start must have. Below it, every word stays.
Weights = Mapping[str, float]


@cache
def _trained() -> Weights:
    weights: Weights = json.loads(WEIGHTS.read_bytes())
    return weights


def corrected(words: Sequence[Word], weights: Weights | None = None) -> list[Word]:
    kept = list(words)
    place = 0
    while cue := next_cue(kept, place):
        start = _start_of_slip(kept, cue, weights or _trained())
        if start is None:
            place = cue.stop
        else:
            was_a_question = kept[cue.start - 1].after == "?" and not begins_a_sentence(kept, start)
            kept = without(kept, start, cue.stop)
            kept = _as_a_question(kept, start) if was_a_question else kept
            place = start
    return kept


def _as_a_question(words: list[Word], start: int) -> list[Word]:
    """The question mark went with the slip of "Can we meet on Monday? No wait, Tuesday."."""
    end = next((place for place in range(start, len(words)) if words[place].ends_a_sentence), len(words) - 1)
    if end < start or words[end].after not in ("", "."):
        return words
    return [*words[:end], words[end]._replace(after="?"), *words[end + 1 :]]


def _start_of_slip(words: Sequence[Word], cue: Cue, weights: Weights) -> int | None:
    if cue.start == 0 or words[cue.start].before or _is_a_verb(words, cue) or _is_an_apology(words, cue):
        return None
    start = _likeliest_start(Signs(words, cue), weights) if cue.stop < len(words) else None
    if start is not None and (
        _would_join_two_clauses(words, start, cue) or _only_qualifies(words, start, cue)
    ):
        return None
    if start is None and _takes_a_sentence_back(words, cue):
        return next(place for place in reversed(range(cue.start)) if begins_a_sentence(words, place))
    return start


def _is_a_verb(words: Sequence[Word], cue: Cue) -> bool:
    """As in "please scratch that off" and "let's make that call"."""
    previous = words[cue.start - 1]
    has_no_pause = not (previous.after or words[cue.stop - 1].after)
    return has_no_pause and cue.phrases[0].endswith(" that") and previous.is_among("before_a_verb")


def _is_an_apology(words: Sequence[Word], cue: Cue) -> bool:
    """As in "thanks, sorry for the delay": the word runs on into what follows it."""
    if cue.phrases != ("sorry",) or cue.stop == len(words) or words[cue.start].after:
        return False
    return bool(words[cue.start - 1].after) or words[cue.stop].is_among("after_an_apology")


def _would_join_two_clauses(words: Sequence[Word], start: int, cue: Cue) -> bool:
    """As in "I can't on Monday, sorry, Tuesday is free": what follows the cue has a verb of its own."""
    kept = words[start_of_clause(words, start) : start]
    if not (words[cue.start - 1].after and any(map(_marks_a_clause, kept))):
        return False
    if any(map(_marks_a_clause, words[start : cue.start])):
        return False
    following = _up_to_a_joint(words[cue.stop :])
    if any(map(_marks_a_clause, following)):
        return True
    beyond_the_slip = following[cue.start - start :]
    goes_on_by_itself = bool(beyond_the_slip) and not small_kind_of(beyond_the_slip[0])
    return goes_on_by_itself and begins_a_sentence(words, cue.start) and beyond_the_slip[0].text.islower()


def _only_qualifies(words: Sequence[Word], start: int, cue: Cue) -> bool:
    """As in "I like tea, or rather I used to": so mild a cue takes no whole statement back."""
    is_mild = set(cue.phrases) <= set(wordings.lines(WORDINGS, "mild_cues"))
    is_a_statement = words[start].is_among("subjects") and bool(words[cue.start - 1].after)
    return is_mild and is_a_statement


def _marks_a_clause(word: Word) -> bool:
    return small_kind_of(word) == "auxiliary" or word.is_among("subjects")


def _up_to_a_joint(words: Sequence[Word]) -> Sequence[Word]:
    """Up to a mark, or to a word that begins another clause."""
    for place, word in enumerate(words):
        if word.is_among("opening_a_clause") or small_kind_of(word) == "conjunction":
            return words[:place]
        if word.after:
            return words[: place + 1]
    return words


def _likeliest_start(signs: Signs, weights: Weights) -> int | None:
    choices = {None: signs.of_no_slip()} | {start: signs.of_a_slip_from(start) for start in signs.starts}
    odds = {start: math.exp(sum(weights.get(sign, 0) for sign in each)) for start, each in choices.items()}
    likeliest = max(odds, key=odds.__getitem__)
    return likeliest if odds[likeliest] >= SURE * sum(odds.values()) else None


def _takes_a_sentence_back(words: Sequence[Word], cue: Cue) -> bool:
    """As "Scratch that." does at the end, or as a sentence of its own."""
    stands_alone = bool(words[cue.start - 1].after) and (
        cue.stop == len(words) or (begins_a_sentence(words, cue.start) and begins_a_sentence(words, cue.stop))
    )
    return stands_alone and cue.phrases[-1] in wordings.lines(WORDINGS, "taking_all_back")
