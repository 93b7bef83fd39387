"""The grammar of time: what it reads, and that it reads all that the app prints."""

from datetime import UTC, date, datetime, timedelta

import pytest
import time_machine
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from assistant.base.clock import date_text, duration_text, moment_text
from assistant.base.errors import InvalidInput
from assistant.core.language.times.given import repeat_of, whens_of
from assistant.core.language.times.options import options_for
from assistant.core.language.times.phrases import TimesIn
from assistant.core.language.times.repeat import END_OF_DAY, LAST, Repeat

NOW = datetime(2026, 3, 4, 10, tzinfo=UTC)  # a Wednesday
with_fixtures = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture(autouse=True)
def in_london(zone, monkeypatch):
    zone("UTC")
    monkeypatch.setenv("LC_ALL", "en_GB.UTF-8")


def meanings(words, now=NOW):
    options = options_for(whens_of(words, now), now)
    written = [
        " + ".join(f"{each.at:%m-%d %H:%M} {each.repeat or ''}".strip() for each in meaning)
        for meaning in options.meanings
    ]
    return " or ".join(written) + ("" if options.is_exact else " ?")


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("in 24 hours", "03-05 10:00"),
        ("in three quarters of an hour", "03-04 10:45"),
        ("on the 20th of next month", "04-20 09:00"),
        ("at a quarter past noon", "03-04 12:15"),
        ("at ten to five", "03-04 16:50"),
        ("on 15 Oct", "10-15 09:00"),
        ("19h30", "03-04 19:30"),
        ("1930 hours", "03-04 19:30"),
        ("sat 10am", "03-07 10:00"),
        ("late tomorrow evening", "03-05 20:00"),
        ("Friday week", "03-13 09:00"),
        ("two Fridays from now", "03-13 09:00"),
        ("this time next week", "03-11 10:00"),
        ("the last Friday of 2026", "12-25 09:00"),
        ("Black Friday", "11-27 09:00"),
        ("Diwali", "11-08 09:00"),
        ("tonight at 5", "03-04 17:00"),
        ("tonight at 1", "03-05 01:00"),
        ("tomorrow at 12:30 in the morning", "03-05 00:30"),
        ("9am Tokyo time", "03-05 00:00"),
        ("the last Friday of March", "03-27 09:00"),
        ("three days after next Monday", "03-12 09:00"),
        ("the day before Good Friday", "04-02 09:00"),
        ("on the Spring Bank Holiday", "05-25 09:00"),
        ("on Monday and Friday at 8", "03-06 08:00 + 03-09 08:00"),
        ("Tue Thu at 8", "03-05 08:00 every Tuesday and Thursday or 03-05 08:00 + 03-10 08:00"),
        ("every morning and evening", "03-05 09:00 every day + 03-04 18:00 every day"),
        ("Friday (13 March)", "03-13 09:00"),
        ("tomorrow (6 March)", "03-05 09:00 or 03-06 09:00"),
        ("next week's Friday", "03-13 09:00"),
        ("Sunday of next weekend", "03-15 09:00"),
        ("month end", "03-31 09:00"),
        ("the second-to-last Friday of March", "03-20 09:00"),
        ("the first day of next quarter", "04-01 09:00"),
        ("the end of Q3", "09-30 09:00"),
        ("2 working days after tomorrow", "03-09 09:00"),
        ("the night before Christmas", "12-24 20:00"),
        ("at half past", "03-04 10:30"),
        ("at the top of the hour", "03-04 11:00"),
        ("Monday the 13th", "03-13 09:00 or 03-16 09:00 or 04-13 09:00"),
        ("the 100th day of the year", "04-10 09:00"),
        ("tonight about 7", "03-04 19:00"),
        ("13th 4pm", "03-13 16:00"),
        ("every Monday through Friday", "03-05 09:00 every weekday"),
        ("every Monday, Tuesday and Friday night", "03-06 20:00 every Monday, Tuesday and Friday"),
        ("every day until June", "03-05 09:00 every day until 31 May 2026"),
        ("every hour and a half, ten times", "03-04 11:30 every 90 minutes, 10 times"),
        ("every day next week at 7", "03-09 07:00 every day until 15 March 2026"),
        ("every year on the second Sunday of May", "05-10 09:00 every year on the second Sunday of May"),
        ("on Wednesday at 3", "03-11 15:00 or 03-04 15:00"),
        ("on Monday 10 March", "03-10 09:00 or 03-09 09:00"),
        ("this weekend", "03-07 09:00 or 03-08 09:00 ?"),
        ("before 5", "03-04 17:00 ?"),
        ("today", ""),
    ],
)
def test_a_time_has_these_meanings(words, expected):
    assert meanings(words) == expected


def test_after_midnight_tonight_is_the_night_that_is_under_way():
    assert meanings("tonight at 2", NOW.replace(hour=0, minute=30)) == "03-04 02:00"


@pytest.mark.parametrize("words", ["30 February", "at 25:70", "13 am", "the fifth Monday of February 2027"])
def test_an_impossible_time_is_refused(words):
    with pytest.raises(InvalidInput, match="no such date"):
        whens_of(words, NOW)


@pytest.mark.parametrize("text", ["vitamin B12", "take 1/2", "open 24/7", "pay $5", "May I?", "a 3-day pass"])
def test_these_hold_no_moment(text):
    whens = [when for phrase in TimesIn(text, NOW).phrases() for when in phrase.readings]
    assert not options_for(whens, NOW).meanings


@with_fixtures
@given(st.integers(1, 3 * 366 * 24 * 60), st.sampled_from(["en_GB.UTF-8", "en_US.UTF-8", "C"]))
def test_a_printed_moment_reads_back(monkeypatch, minutes, language):
    monkeypatch.setenv("LC_ALL", language)
    moment = NOW + timedelta(minutes=minutes)
    with time_machine.travel(NOW.timestamp(), tick=False):
        printed = moment_text(moment)
    for words in (printed, moment.isoformat(timespec="minutes")[:16]):
        options = options_for(whens_of(words, NOW), NOW)
        assert options.is_settled and options.meanings[0][0].at == moment, words


@with_fixtures
@given(st.dates(date(1990, 1, 1), date(2150, 1, 1)), st.integers(1, 7 * 86_400))
def test_a_printed_day_and_a_printed_length_read_back(day, seconds):
    assert [when.days for when in whens_of(date_text(day), NOW)] == [(day,)]
    assert TimesIn(duration_text(seconds), NOW).whole("length").readings[0].in_seconds == seconds


steps = st.integers(1, 12)
one_day = st.integers(0, 6).map(lambda day: frozenset({day}))
places = st.sampled_from([1, 2, 3, 4, LAST])
patterns = st.one_of(
    st.tuples(st.sampled_from(["minute", "hour", "day", "week", "month", "year"]), steps),
    st.tuples(st.just("week"), steps, st.frozensets(st.integers(0, 6), min_size=1)),
    st.tuples(st.just("month"), steps, one_day, places),
    st.tuples(st.just("year"), steps, one_day, places, st.integers(1, 12)),
)
last_days = st.dates(date(2027, 1, 1), date(2040, 1, 1)).map(lambda day: datetime.combine(day, END_OF_DAY))
ends = (
    st.just({})
    | st.fixed_dictionaries({"count": st.integers(2, 99)})
    | st.fixed_dictionaries({"until": last_days})
)


@with_fixtures
@given(patterns, ends)
def test_a_printed_repeat_reads_back(pattern, end):
    repeat = Repeat(*pattern, **end)
    assert repeat_of(str(repeat), NOW) == repeat


@with_fixtures
@given(patterns, st.integers(0, 4000))
def test_a_repeat_that_jumps_ahead_misses_no_time(pattern, days):
    repeat = Repeat(*pattern)
    if repeat.interval:
        repeat = Repeat("day", repeat.every)
    first = repeat.first_from(datetime.fromisoformat("2026-01-31T09:00"))
    near = first + timedelta(days=days)
    by_jumping, by_walking = (
        next(at for at in repeat.times(first, start) if at > near) for start in (near, first)
    )
    assert by_jumping == by_walking
