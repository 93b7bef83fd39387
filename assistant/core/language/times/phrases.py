"""Finds the phrases of a text that name a time, each with the words that it uses and all that it may mean."""

from collections.abc import Sequence
from datetime import datetime
from difflib import get_close_matches
from functools import cache
from typing import Any, NamedTuple

from assistant.base import wordings
from assistant.base.clock import MONTHS, WEEKDAYS
from assistant.core.language.grammar import IMPOSSIBLE, Chart, Grammar, Span
from assistant.core.language.times import clocks, days, joining, lengths, numbers, repeats
from assistant.core.language.times.values import Present, When
from assistant.core.language.tokens import Token, tokens_of

WORDINGS = "times"
MOST_TOKENS = 400  # times are not looked for beyond these
MISSPELT = 0.84  # how like a day's name a word must be, to be taken for a slip
SHORTENED = 0.8  # the same, after a word such as "on"
_NAMES_OF_DAYS = [name.lower() for name in (*WEEKDAYS, *MONTHS, "tomorrow", "tonight")]
_JOINING_MARKS = frozenset("-/:.$€£#+")


class Phrase(NamedTuple):
    """The tokens from `start` up to `end`, with each thing that they may mean, the likeliest first."""

    start: int
    end: int
    readings: tuple[Any, ...]  # empty where it is impossible, as 30 February is

    @property
    def positions(self) -> range:
        return range(self.start, self.end)


@cache
def _grammar() -> Grammar:
    return Grammar(WORDINGS, (numbers, lengths, days, clocks, repeats, joining))


class TimesIn:
    """The times in one text. The region's holidays are slow to load, so they have to be asked for."""

    def __init__(
        self, text: str, now: datetime, *, looks_back: bool = False, with_holidays: bool = False
    ) -> None:
        self.text = text
        self.tokens = tokens_of(text)
        tokens = self.tokens[:MOST_TOKENS]
        given = {}
        if with_holidays:
            from assistant.core.language.times.holidays import holidays_in

            given["holiday"] = holidays_in(tokens, now.year)
        self._chart = Chart(_grammar(), tokens, Present(now, looks_back), given)

    def phrases(self, kind: str = "phrase", within: range | None = None) -> list[Phrase]:
        """The longest phrases of a kind that do not overlap, from left to right. A "phrase" means `When`s."""
        within = range(len(self.tokens)) if within is None else within
        spans = [span for span in self._chart.spans(kind) if self._stands_alone(span, within)]
        by_place: dict[tuple[int, int], list[Any]] = {}
        for span in sorted(spans, key=lambda span: span.start - span.end):
            by_place.setdefault((span.start, span.end), []).append(span.value)
        chosen: list[Phrase] = []
        for (start, end), values in by_place.items():
            if all(end <= other.start or start >= other.end for other in chosen):
                chosen.append(Phrase(start, end, _plainest(values)))
        return sorted(chosen, key=lambda phrase: phrase.start)

    def whole(self, kind: str = "answer", within: range | None = None) -> Phrase | None:
        """The one phrase that all the words make. An "answer" may also be a bare "5", or "March"."""
        within = range(len(self.tokens)) if within is None else within
        for phrase in self.phrases(kind, within):
            if all(self.tokens[at].is_mark for at in within if at not in phrase.positions):
                return phrase
        return None

    def words_of(self, positions: range) -> str:
        """Those tokens, as they were written."""
        if not positions:
            return ""
        return self.text[self.tokens[positions.start].start : self.tokens[positions.stop - 1].end]

    def without(self, phrases: Sequence[Phrase]) -> str:
        """The text that is left once these phrases are taken out."""
        pieces = []
        position = 0
        for phrase in phrases:
            pieces.append(self.text[position : self.tokens[phrase.start].start])
            position = self.tokens[phrase.end - 1].end
        return " ".join(" ".join([*pieces, self.text[position:]]).split())

    def _stands_alone(self, span: Span, within: range) -> bool:
        """Whether it lies within, and is no part of a longer word or number, as in "B12" and "3-day"."""
        if span.start not in within or span.end - 1 not in within:
            return False
        before = self.tokens[max(span.start - 2, 0) : span.start + 1]
        after = self.tokens[span.end : span.end + 2]
        return not _is_glued_on(before) and not _goes_on(self.tokens[span.end - 1], after)


def _plainest(values: Sequence[Any]) -> tuple[Any, ...]:
    """The possible meanings. One that takes a bare number for an hour gives way to the others."""
    possible = [value for value in values if value is not IMPOSSIBLE]
    firm = [value for value in possible if not (isinstance(value, When) and value.is_loose)]
    return tuple(firm or possible)


def _is_glued_on(up_to_first: Sequence[Token]) -> bool:
    *earlier, first = up_to_first
    if not first.is_glued or first.is_mark:
        return False
    previous = earlier[-1]
    if not previous.is_mark or previous.word in "$€£#":
        return True
    return previous.word in _JOINING_MARKS and previous.is_glued and earlier[0].word.isdecimal()


def _goes_on(last: Token, after: Sequence[Token]) -> bool:
    if not after or not after[0].is_glued or last.is_mark:
        return False
    if not after[0].is_mark or after[0].word == "%":
        return True
    is_joined = after[0].word in _JOINING_MARKS and len(after) > 1 and after[1].is_glued
    return is_joined and last.word.isdecimal() and after[1].word.isdecimal()


def joined(phrases: Sequence[Phrase]) -> list[When]:
    """What several phrases mean together, as "tomorrow … at 5" do. Empty where they do not go together."""
    endings_last = sorted(phrases, key=lambda phrase: all(when.is_only_an_ending for when in phrase.readings))
    whens = list(endings_last[0].readings)
    for phrase in endings_last[1:]:
        pairs = [(when, more) for when in whens for more in phrase.readings]
        whens = [both for both in (_joined(when, more) for when, more in pairs) if both]
    return list(dict.fromkeys(whens))


def _joined(when: When, more: When) -> When | None:
    return joining.with_ending(when, more) if more.is_only_an_ending else joining.merged(when, more)


def speaks_of_time(token: Token) -> bool:
    """Whether a word that the grammar left beside a time may still be a part of it."""
    if token.word.isdecimal() or token.word in wordings.words(WORDINGS, "telling_words"):
        return True
    like = _NAMES_OF_DAYS if len(token.word) > 5 else ["every", "next"]
    return bool(get_close_matches(token.word, like, 1, MISSPELT))


def may_name_a_day(token: Token) -> bool:
    """Whether a word that the grammar does not know may be a day, as "payday" and "Frdy" may."""
    if token.word.endswith(("day", "days")) or token.word in wordings.words(WORDINGS, "occasion_words"):
        return True
    return bool(get_close_matches(token.word, _NAMES_OF_DAYS[: len(WEEKDAYS)], 1, SHORTENED))
