"""Learning when to keep quiet."""

from datetime import timedelta
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.base.values import NudgeOutcome as Outcome
from tests.support.traces import Trace, nudges_of, plans, when


def days(count, hours=(13,), at_work=lambda day: True):
    """Each has a stretch that calls for one break, from each of the hours."""
    trace = Trace("2030-03-04T00:00+01:00", step=240)
    first = trace.time
    for day in filter(at_work, range(count)):
        for hour in hours:
            trace.time = first + timedelta(days=day, hours=hour)
            trace.type(92)
            trace.step = 10
            trace.pause(10)
            trace.step = 240
    return trace


async def days_shown(trace, answer):
    shown = await nudges_of(trace, answer, welcome_back=False, working_late=False)
    first = trace.samples[0].time.date()
    return [f"{(each.time.date() - first).days}{'?' * each.is_question}" for each in shown]


def in_turn(*outcomes):
    """The last one stays."""
    left = list(outcomes)
    return lambda _: left.pop(0) if len(left) > 1 else left[0]


async def test_one_that_is_taken_up_or_not_seen_keeps_coming():
    for outcome in (Outcome.ACCEPTED, Outcome.HEEDED, Outcome.UNSEEN):
        assert await days_shown(days(5), in_turn(outcome)) == list("01234")


async def test_dismissals_make_it_rarer_and_one_acceptance_brings_it_back():
    assert await days_shown(days(30), in_turn(Outcome.DISMISSED)) == ["0", "1", "3", "11", "19", "27"]
    answers = in_turn(*[Outcome.DISMISSED] * 3, Outcome.ACCEPTED)
    assert await days_shown(days(14), answers) == ["0", "1", "3", "11", "12", "13"]


@given(st.sets(st.integers(0, 40), min_size=3), st.sets(st.sampled_from([8, 13, 19]), min_size=1))
@settings(max_examples=40)
async def test_two_weeks_after_the_first_dismissal_it_is_at_most_weekly(workdays, hours):
    trace = days(41, sorted(hours), workdays.__contains__)
    shown = await nudges_of(trace, in_turn(Outcome.DISMISSED), welcome_back=False, working_late=False)
    later = [each.time for each in shown if each.time >= shown[0].time + timedelta(weeks=2)]
    assert all(following - one > timedelta(weeks=1) for one, following in pairwise(later))


async def test_it_learns_the_time_of_day():
    def answer(nudge):
        return Outcome.DISMISSED if nudge.time.hour < 12 else Outcome.ACCEPTED

    shown = await nudges_of(days(10, (8, 13)), answer, welcome_back=False)
    assert [each.time.day - 4 for each in shown if each.time.hour < 12] == [0, 1, 3]
    assert sum(each.time.hour >= 12 for each in shown) == 10


@pytest.mark.parametrize("to_the_question", [Outcome.IGNORED, Outcome.DISMISSED])
async def test_an_ignored_one_asks_once_what_is_in_the_way_and_goes_quiet(to_the_question):
    answers = in_turn(Outcome.IGNORED, Outcome.IGNORED, to_the_question)
    assert await days_shown(days(60), answers) == ["0", "1", "3?"]


async def test_a_question_that_nobody_saw_is_put_again_but_not_for_ever():
    answers = in_turn(Outcome.IGNORED, Outcome.IGNORED, Outcome.UNSEEN)
    assert await days_shown(days(30), answers) == ["0", "1", "3?", "4?", "5?"]


async def test_bad_timing_rests_only_that_part_of_the_day():
    answers = in_turn(Outcome.IGNORED, Outcome.IGNORED, Outcome.BAD_TIME, Outcome.ACCEPTED)
    shown = await nudges_of(days(6, (8, 13)), answers, welcome_back=False)
    assert [(each.time.day - 4, each.time.hour) for each in shown[2:]] == [(3, 9), (4, 14), (5, 14)]


async def test_an_ignored_briefing_escalates_whatever_it_says():
    shown = await nudges_of(days(20, (8,)), in_turn(Outcome.IGNORED), briefing=plans, long_stretch=False)
    assert [each.is_question for each in shown] == [False, False, True]


async def test_a_break_that_was_accepted_ends_the_stretch_though_its_timer_began_first():
    trace = Trace().work(91).type(0.1).pause(280).work(70)
    assert len(await nudges_of(trace, in_turn(Outcome.ACCEPTED))) == 1
    assert len(await nudges_of(trace, in_turn(Outcome.DISMISSED))) == 2


async def test_snoozing_again_and_again_does_not_use_up_the_day():
    trace = Trace("2030-03-04T08:00+01:00", step=10).work(230)
    assert len(await nudges_of(trace, in_turn(Outcome.SNOOZED), briefing=plans, long_stretch=False)) == 2


async def test_the_question_is_timed_from_the_first_that_was_ignored():
    answers = in_turn(Outcome.SNOOZED, Outcome.UNSEEN, Outcome.IGNORED)
    assert await days_shown(days(20), answers) == ["0", "1", "2", "3", "5?"]


async def test_one_that_is_often_welcome_may_be_ignored_more_often():
    answers = in_turn(Outcome.ACCEPTED, Outcome.ACCEPTED, Outcome.IGNORED)
    assert await days_shown(days(20), answers) == [*"012345", "6?"]


async def test_after_an_answer_it_comes_rarely_and_never_asks_again():
    answers = in_turn(Outcome.IGNORED, Outcome.IGNORED, Outcome.TOO_OFTEN, Outcome.IGNORED)
    assert await days_shown(days(60), answers) == ["0", "1", "3?", "11", "19"]


async def test_a_snoozed_break_comes_back_unless_it_was_taken():
    answers = in_turn(Outcome.SNOOZED, Outcome.ACCEPTED)
    shown = await nudges_of(Trace(step=10).work(130), answers, cooldown_seconds=0)
    assert when(shown) == [("14:30", "long_stretch"), ("15:00", "long_stretch")]
    rested = Trace(step=10).work(95).away(10).work(60)
    assert len(await nudges_of(rested, in_turn(Outcome.SNOOZED))) == 1


async def test_a_snoozed_welcome_comes_back_as_it_was():
    trace = Trace(step=10).work(30).away(30).work(60)
    first, again = await nudges_of(trace, in_turn(Outcome.SNOOZED, Outcome.ACCEPTED))
    assert (again.words, again.time - first.time) == (first.words, timedelta(minutes=30))
