"""The words of a review. They count and quote, and neither advise nor judge a day."""

from collections import defaultdict
from collections.abc import Container, Sequence
from datetime import date
from typing import Self

from msgspec import Struct, field

from assistant.base.clock import WEEKDAYS
from assistant.base.text import as_markdown_text, count_text, listed, one_line
from assistant.features.journal.tables import ReviewSignal, SignalType

QUOTE_LENGTH = 200
CLEAR_MOOD = 0.25  # from there on, a day is bright or heavy
MOST_RECURRING = 4
MOST_TENSIONS = 2
NEED_STATES = {"unmet": "lacking", "activated": "wanted", "fulfilled": "met"}
DAY_SECTIONS = {
    "Tensions": (SignalType.TENSION,),
    "How it felt": (SignalType.EMOTION, SignalType.NEED),
    "What you did": (SignalType.BEHAVIOR,),
    "Themes": (SignalType.THEME,),
    "Possible patterns": (SignalType.PATTERN,),
}
WEEK_SECTIONS = {
    "What kept coming up": (SignalType.THEME, SignalType.PATTERN),
    "How it felt": (SignalType.EMOTION, SignalType.NEED),
    "What you did": (SignalType.BEHAVIOR,),
}


class SignalSummary(Struct, frozen=True):
    """One signal of a day. Its fields are stored in a weekly review's `inputs_snapshot`."""

    type: SignalType
    label: str
    status: str | None
    valence: str | None
    strength: float
    confidence: float
    evidence: str

    @classmethod
    def of(cls, signal: ReviewSignal) -> Self:
        return cls(
            signal.signal_type,
            signal.label,
            signal.status,
            signal.valence,
            signal.strength,
            signal.confidence,
            signal.evidence,
        )

    @property
    def name(self) -> str:
        return signal_name(self.label, self.status)

    @property
    def is_own_plan(self) -> bool:
        """Whether a point for tomorrow is the writer's own sentence, which then begins its label."""
        return self.evidence.split()[:3] == self.label.split()[:3]


class DaySummary(Struct, frozen=True):
    """All that a review tells of one day. Its fields are stored in a weekly review's `inputs_snapshot`."""

    day: date = field(name="date")
    entries: int
    mood: float | None
    openings: list[str]  # how its first entries begin
    signals: list[SignalSummary]

    @property
    def weekday(self) -> str:
        return WEEKDAYS[self.day.weekday()]

    def signals_of(self, *types: SignalType) -> list[SignalSummary]:
        return [signal for signal in self.signals if signal.type in types]


def mood_text(mood: float) -> str:
    """A word for a mood from -1 to 1."""
    if mood >= CLEAR_MOOD:
        return "bright"
    if mood <= -CLEAR_MOOD:
        return "heavy"
    return "even or mixed"


def signal_name(label: str, status: str | None) -> str:
    """A signal's label, and for a need its state, as in "rest (lacking)"."""
    return f"{label} ({NEED_STATES[status]})" if status in NEED_STATES else label


def daily_text(day: DaySummary) -> str:
    """The Markdown of a day's review, in which no words are quoted twice."""
    points = day.signals_of(SignalType.TOMORROW_ATTENTION)
    quoted = {point.evidence for point in points if point.is_own_plan}
    blocks = [_opening(day)]
    for title, types in DAY_SECTIONS.items():
        # The opening has named the themes, so one is listed only for words that are new.
        signals = [
            signal
            for signal in day.signals_of(*types)
            if signal.type is not SignalType.THEME or signal.evidence not in quoted
        ]
        blocks += _section(title, _lines_by_quote(signals, quoted))
        quoted.update(signal.evidence for signal in signals)
    if not quoted:
        blocks += _section("In your words", [_quote(opening) for opening in day.openings])
    blocks += _section("For tomorrow", [_point_line(point, quoted) for point in points])
    return "\n\n".join(blocks)


def weekly_text(days: Sequence[DaySummary]) -> str:
    """The Markdown of a week's review, from those of its days that have entries."""
    entry_count = sum(day.entries for day in days)
    recurring = []
    for title, types in WEEK_SECTIONS.items():
        recurring += _section(title, _recurring_lines(days, types))
    left_open = [_point_line(point) for point in days[-1].signals_of(SignalType.TOMORROW_ATTENTION)]
    blocks = [f"{count_text(entry_count, 'entry')} on {len(days)} days."]
    blocks += recurring or _section("Day by day", _day_by_day_lines(days))
    blocks += _section("High and low", _high_and_low_lines(days))
    blocks += _section("Tensions", _tension_lines(days))
    blocks += _section(f"Left open on {days[-1].weekday}", left_open)
    return "\n\n".join(blocks)


def _opening(day: DaySummary) -> str:
    entries = count_text(day.entries, "entry")
    themes = [as_markdown_text(theme.label) for theme in day.signals_of(SignalType.THEME)]
    return f"{entries}, about {listed(themes)}." if themes else f"{entries}."


def _lines_by_quote(signals: Sequence[SignalSummary], quoted: Container[str]) -> list[str]:
    """Signals that rest on the same words share a line, as do all whose words are `quoted` already."""
    names_by_quote: dict[str, list[str]] = defaultdict(list)
    for signal in signals:
        quote = "" if signal.evidence in quoted else signal.evidence
        names_by_quote[quote].append(signal.name)
    lines = []
    for quote, names in names_by_quote.items():
        lead = _bold(listed(names))
        lines.append(f"{lead}: {_quote(quote)}" if quote else lead)
    return lines


def _point_line(point: SignalSummary, quoted: Container[str] = ()) -> str:
    if point.is_own_plan:
        return _quote(point.evidence)
    left_open = f"{_bold(point.label)} was left open"
    return left_open if point.evidence in quoted else f"{left_open}: {_quote(point.evidence)}"


def _recurring_lines(days: Sequence[DaySummary], types: Sequence[SignalType]) -> list[str]:
    by_name: dict[str, dict[str, SignalSummary]] = defaultdict(dict)  # and then by weekday
    for day in days:
        for signal in day.signals_of(*types):
            by_name[signal.name].setdefault(day.weekday, signal)
    recurring = [by_weekday for by_weekday in by_name.values() if len(by_weekday) > 1]
    recurring.sort(key=len, reverse=True)
    return [_recurring_line(by_weekday) for by_weekday in recurring[:MOST_RECURRING]]


def _recurring_line(by_weekday: dict[str, SignalSummary]) -> str:
    weekday = max(by_weekday, key=lambda weekday: by_weekday[weekday].confidence)
    surest = by_weekday[weekday]
    return f"{_bold(surest.name)}, on {len(by_weekday)} days: {_quote(surest.evidence)} ({weekday})"


def _day_by_day_lines(days: Sequence[DaySummary]) -> list[str]:
    return [f"{_bold(day.weekday)}: {_quote(day.openings[0])}" for day in days if day.openings]


def _high_and_low_lines(days: Sequence[DaySummary]) -> list[str]:
    def mood_of(day: DaySummary) -> float:
        return day.mood or 0

    by_mood = sorted(days, key=mood_of)
    lines = []
    if mood_of(by_mood[-1]) >= CLEAR_MOOD:
        lines.append(_extreme_line("A high", by_mood[-1], "positive"))
    if mood_of(by_mood[0]) <= -CLEAR_MOOD:
        lines.append(_extreme_line("A low", by_mood[0], "negative"))
    return lines


def _extreme_line(name: str, day: DaySummary, valence: str) -> str:
    """Quotes the words of such an emotion, or else how the day's first entry begins."""
    felt = [emotion.evidence for emotion in day.signals_of(SignalType.EMOTION) if emotion.valence == valence]
    words = next(iter(felt or day.openings), "")
    return f"{_bold(name)}: {_quote(words)} ({day.weekday})"


def _tension_lines(days: Sequence[DaySummary]) -> list[str]:
    tensions = [(tension, day.weekday) for day in days for tension in day.signals_of(SignalType.TENSION)]
    tensions.sort(key=lambda pair: pair[0].strength, reverse=True)
    return [f"{_quote(tension.evidence)} ({weekday})" for tension, weekday in tensions[:MOST_TENSIONS]]


def _section(title: str, lines: Sequence[str]) -> list[str]:
    """The blocks of a heading and its list. There are none where there are no lines."""
    if not lines:
        return []
    return [f"#### {title}", "\n".join(f"- {line}" for line in lines)]


def _quote(text: str) -> str:
    return f"“{as_markdown_text(one_line(text, QUOTE_LENGTH))}”"


def _bold(text: str) -> str:
    return f"**{as_markdown_text(text[0].upper() + text[1:])}**"
