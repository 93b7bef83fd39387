"""The words of a review. They count and quote, and neither advise nor judge a day."""

from collections import defaultdict
from collections.abc import Container, Sequence
from datetime import date
from typing import Any

from assistant.base.clock import WEEKDAYS
from assistant.base.text import as_markdown_text, count_text, listed, one_line
from assistant.features.journal.tables import SignalType

Part = dict[str, Any]  # a signal, or a day, as `inputs_snapshot` has it
QUOTE_LENGTH, CLEAR_MOOD = 200, 0.25
DAY_SECTIONS = {
    "Tensions": (SignalType.TENSION,),
    "How it felt": (SignalType.EMOTION, SignalType.NEED),
    "What you did": (SignalType.BEHAVIOR,),
    "Themes": (SignalType.THEME,),
    "Possible patterns": (SignalType.PATTERN,),
}


def mood_text(mood: float | None) -> str:
    if mood is None:
        return ""
    return "bright" if mood >= CLEAR_MOOD else "heavy" if mood <= -CLEAR_MOOD else "even or mixed"


def signal_name(signal: Part) -> str:
    status = {"unmet": "lacking", "activated": "wanted", "fulfilled": "met"}.get(signal["status"])
    return f"{signal['label']} ({status})" if status else str(signal["label"])


def _quote(text: str) -> str:
    return f"“{as_markdown_text(one_line(text, QUOTE_LENGTH))}”"


def _name(text: str) -> str:
    return f"**{as_markdown_text(text[0].upper() + text[1:])}**"


def _section(title: str, lines: Sequence[str]) -> list[str]:
    return [f"#### {title}", "\n".join(f"- {each}" for each in lines)] if lines else []


def _of(signals: Sequence[Part], *kinds: SignalType) -> list[Part]:
    return [each for each in signals if each["type"] in kinds]


def _by_quote(signals: Sequence[Part], quoted: set[str]) -> list[str]:
    """Those that rest on the same words share a line, and no words are quoted twice."""
    names: dict[str, list[str]] = defaultdict(list)
    for each in signals:
        names["" if each["evidence"] in quoted else each["evidence"]].append(signal_name(each))
    quoted.update(names)
    return [f"{_name(listed(labels))}{quote and f': {_quote(quote)}'}" for quote, labels in names.items()]


def daily_text(day: Part) -> str:
    signals = day["signals"]
    themes = listed([as_markdown_text(each["label"]) for each in _of(signals, SignalType.THEME)])
    opening = f"{count_text(day['entries'], 'entry')}{f', about {themes}' if themes else ''}."
    points = _of(signals, SignalType.TOMORROW_ATTENTION)
    quoted = {each["evidence"] for each in points if _is_own_plan(each)}
    parts = [opening]
    for title, kinds in DAY_SECTIONS.items():
        # The opening has named the themes, so one is listed only for words that are new.
        chosen = [
            it
            for it in _of(signals, *kinds)
            if it["type"] != SignalType.THEME or it["evidence"] not in quoted
        ]
        parts += _section(title, _by_quote(chosen, quoted))
    if not quoted:
        parts += _section("In your words", [_quote(each) for each in day["openings"]])
    return "\n\n".join(parts + _section("For tomorrow", [_point(each, quoted) for each in points]))


def _is_own_plan(signal: Part) -> bool:
    return bool(signal["evidence"].split()[:3] == signal["label"].split()[:3])


def _point(signal: Part, quoted: Container[str] = ()) -> str:
    if _is_own_plan(signal):
        return _quote(signal["evidence"])
    words = "" if signal["evidence"] in quoted else f": {_quote(signal['evidence'])}"
    return f"{_name(signal['label'])} was left open{words}"


def _weekday(day: Part) -> str:
    return WEEKDAYS[date.fromisoformat(day["date"]).weekday()]


def _recurring(days: Sequence[Part], *kinds: SignalType) -> list[str]:
    seen: dict[str, dict[str, Part]] = defaultdict(dict)
    for day in days:
        for each in _of(day["signals"], *kinds):
            seen[signal_name(each)].setdefault(_weekday(day), each)
    lines = []
    for name, on in sorted(seen.items(), key=lambda each: -len(each[1]))[:4]:
        weekday, best = max(on.items(), key=lambda each: each[1]["confidence"])
        lines += [f"{_name(name)}, on {len(on)} days: {_quote(best['evidence'])} ({weekday})"] * (len(on) > 1)
    return lines


def _telling_words(day: Part, valence: str) -> str:
    felt = [
        each["evidence"] for each in _of(day["signals"], SignalType.EMOTION) if each["valence"] == valence
    ]
    return _quote([*felt, *day["openings"], ""][0])


def weekly_text(days: Sequence[Part]) -> str:
    parts = [f"{count_text(sum(each['entries'] for each in days), 'entry')} on {len(days)} days."]
    parts += _section("What kept coming up", _recurring(days, SignalType.THEME, SignalType.PATTERN))
    parts += _section("How it felt", _recurring(days, SignalType.EMOTION, SignalType.NEED))
    parts += _section("What you did", _recurring(days, SignalType.BEHAVIOR))
    if len(parts) == 1:
        lines = [f"{_name(_weekday(day))}: {_quote(day['openings'][0])}" for day in days if day["openings"]]
        parts += _section("Day by day", lines)
    moods = sorted((each for each in days if each["mood"] is not None), key=lambda each: each["mood"])
    ends = [(moods[-1], 1, "A high", "positive"), (moods[0], -1, "A low", "negative")] if moods else []
    parts += _section(
        "High and low",
        [
            f"{_name(word)}: {_telling_words(day, valence)} ({_weekday(day)})"
            for day, sign, word, valence in ends
            if day["mood"] * sign >= CLEAR_MOOD
        ],
    )
    torn = [(day, each) for day in days for each in _of(day["signals"], SignalType.TENSION)]
    torn = sorted(torn, key=lambda each: -each[1]["strength"])[:2]
    parts += _section("Tensions", [f"{_quote(each['evidence'])} ({_weekday(day)})" for day, each in torn])
    last = _of(days[-1]["signals"], SignalType.TOMORROW_ATTENTION)
    return "\n\n".join(parts + _section(f"Left open on {_weekday(days[-1])}", [*map(_point, last)]))
