"""Keeps account of a sentence's words while a reader takes them, so that none is dropped unnoticed."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache
from itertools import groupby, takewhile

from assistant.base import wordings
from assistant.base.text import listed, one_line
from assistant.core.commands.command import Reading
from assistant.core.commands.sentence import Sentence
from assistant.core.commands.wording import opening_courtesy
from assistant.core.language.grammar import Chart, Grammar, Span
from assistant.core.language.times.phrases import Phrase
from assistant.core.language.tokens import tokens_of

_EDGE_MARKS = frozenset(",.;:!?-")
LONGEST_QUOTED = 40


@cache
def _grammar(file: str) -> Grammar:
    return Grammar(file, ())


@lru_cache(16)
def _chart(file: str, text: str) -> Chart:
    return Chart(_grammar(file), tokens_of(text), None, {})


class Words:
    """The tokens of a sentence, each open until it is used.

    `file` is a grammar, in the format of `core/language/grammar.py`, that says which wordings are of which
    kind. It needs the kinds "closing", for thanks, and "small", for words that change nothing.
    """

    def __init__(self, sentence: Sentence, file: str) -> None:
        self.sentence = sentence
        self.times = sentence.times
        self._file = file
        self._tokens = sentence.tokens
        self._chart = _chart(file, sentence.text)
        courtesy = opening_courtesy(sentence.text)
        start = sum(token.end <= courtesy for token in self._tokens)
        self.all = range(start, max(start, self._end_before_thanks()))
        self._open = set(self.all)

    def word(self, position: int) -> str:
        """The token there, or nothing beyond either end."""
        return self._tokens[position].word if position in self.all else ""

    def is_among(self, position: int, section: str) -> bool:
        return self.word(position) in wordings.words(self._file, section)

    def is_open(self, position: int) -> bool:
        return position in self._open

    def spans(self, kind: str, within: range | None = None) -> list[Span]:
        """The open wordings of a kind, from left to right, and at each place the longest first."""
        within = self.all if within is None else within
        spans = [span for span in self._chart.spans(kind) if self._is_free(span.positions, within)]
        return sorted(spans, key=lambda span: (span.start, -span.end))

    def find(self, kind: str, within: range | None = None) -> Span | None:
        return next(iter(self.spans(kind, within)), None)

    def starting(self, kind: str, within: range) -> Span | None:
        """The longest wording with which these tokens begin."""
        first = self.find(kind, within)
        return first if first and first.start == within.start else None

    def ending(self, kind: str, within: range) -> Span | None:
        """The longest wording with which these tokens end."""
        return next((span for span in self.spans(kind, within) if span.end == within.stop), None)

    def take(self, kind: str, within: range | None = None) -> Span | None:
        """Uses the first wording of a kind."""
        if span := self.find(kind, within):
            self.use(span.positions)
        return span

    def take_all(self, kind: str, within: range | None = None) -> None:
        for span in self.spans(kind, within):
            self.use(span.positions)

    def use(self, positions: Iterable[int]) -> None:
        self._open.difference_update(positions)

    def phrases(self, kind: str = "phrase", within: range | None = None) -> list[Phrase]:
        """The times, or things of another kind of their grammar, among the open words."""
        return [phrase for run in self.runs(within) for phrase in self.times.phrases(kind, run)]

    def runs(self, within: range | None = None) -> list[range]:
        """Each stretch of open tokens that holds a word, without the marks at its ends."""
        runs = []
        for is_open, group in groupby(self.all if within is None else within, self.is_open):
            positions = list(group)
            run = self.trimmed(range(positions[0], positions[-1] + 1))
            if is_open and self.text(run).strip("\"'()"):
                runs.append(run)
        return runs

    def trimmed(self, run: range, first: str = "", last: str = "") -> range:
        """The tokens without marks at their ends, nor wordings of these kinds at the start and the end."""
        while run:
            if self.word(run.start) in _EDGE_MARKS and not self._begins_a_number(run.start):
                run = run[1:]
            elif self.word(run[-1]) in _EDGE_MARKS:
                run = run[:-1]
            elif first and (span := self.starting(first, run)):
                run = range(span.end, run.stop)
            elif last and (span := self.ending(last, run)):
                run = range(run.start, span.start)
            else:
                break
        return run

    def has_only(self, kind: str, within: range) -> bool:
        """Whether all the open words there are wordings of this kind."""
        covered = {position for span in self.spans(kind, within) for position in span.positions}
        return all(at in covered or self._tokens[at].is_mark for at in within if self.is_open(at))

    def text(self, run: range) -> str:
        """The tokens as they were written, but for quotes around them all."""
        text = self.times.words_of(run)
        is_quoted = len(text) > 2 and text[0] == text[-1] and text.count(text[0]) == 2 and text[0] in "\"'"
        return text[1:-1].strip() if is_quoted else text

    def settle(self, reading: Reading, wording: str = "small") -> Reading:
        """The reading as it is if only `wording` is left open. Otherwise it names what is, and asks."""
        unread = [
            self.trimmed(run, wording, wording) for run in self.runs() if not self.has_only(wording, run)
        ]
        if not unread:
            return reading
        if any(map(self.may_reverse, unread)):
            return Reading(reading.tool, for_model=True)
        if reading.missing and not reading.doubt:  # it asks anyway
            return replace(reading, sure=False)
        return replace(reading, sure=False, doubt=not_understood([self.text(run) for run in unread]))

    def may_reverse(self, run: range) -> bool:
        """Whether the tokens hold a word such as "except"."""
        return any(self.word(at) in wordings.words("commands", "reversing_words") for at in run)

    def use_remark(self, remark: range) -> None:
        """Uses a remark such as "because I am done", but not an "except …" that follows it."""
        exceptions = wordings.words("commands", "excepting_words")
        self.use(takewhile(lambda at: self.word(at) not in exceptions, remark))

    def _is_free(self, positions: range, within: range) -> bool:
        return all(position in within and position in self._open for position in positions)

    def _begins_a_number(self, position: int) -> bool:
        follows = self._tokens[position + 1] if position + 1 in self.all else None
        is_glued = follows is not None and follows.is_glued and follows.word.isdecimal()
        return is_glued and self.word(position) in "-." and not self._tokens[position].is_glued

    def _end_before_thanks(self) -> int:
        """In "remind me to say thank you" the thanks are text. After a comma or a time, they are not."""
        end = len(self._tokens)
        while end:
            closing = next((span for span in self._chart.spans("closing") if span.end == end), None)
            if self._tokens[end - 1].word in _EDGE_MARKS:
                end -= 1
            elif closing and closing.start and self._is_courtesy(closing):
                end = closing.start
            else:
                break
        return end

    def _is_courtesy(self, closing: Span) -> bool:
        before = self._tokens[closing.start - 1]
        if closing.value == "please":
            return before.word != "say"
        return before.is_mark or any(phrase.end == closing.start for phrase in self.times.phrases())


def not_understood(parts: Iterable[str]) -> str:
    """The question for a reading that leaves these words aside."""
    quoted = listed([f"“{one_line(part, LONGEST_QUOTED)}”" for part in parts])
    return f"I am not sure about {quoted}. Do you mean this?"
