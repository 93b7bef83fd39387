"""When the engine speaks, and when it does not."""

from collections import Counter
from datetime import datetime, timedelta
from functools import partial
from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.base.categories import Category
from assistant.base.values import Breakpoint, EmotionState, NudgeOutcome
from assistant.core.extension.briefing import BriefingItem
from assistant.core.nudges.calls import looks_like_call
from assistant.core.nudges.recent import Recent
from assistant.core.nudges.replay import replay
from assistant.core.nudges.trigger import NudgeTrigger, Offer, Proposal, Words
from assistant.core.senses.activity import Sample
from assistant.features.wellbeing.error_watch import last_error
from tests.support import traces
from tests.support.traces import BROWSER, EDITOR, Trace, nudges_of, plans, when
from tests.support.workweek import is_breakpoint, is_forbidden, work_weeks


async def test_a_break_that_is_due_waits_for_a_pause():
    trace = Trace().type(150)
    assert await nudges_of(trace) == []
    assert await nudges_of(trace.pause(6).type(1)) == []
    [nudge] = await nudges_of(trace.pause(10))
    assert (when([nudge]), nudge.breakpoint) == ([("15:31", "long_stretch")], Breakpoint.LULL)
    assert nudge.words.why == "You have had no break of five minutes since 13:00, 2 h 31 min ago."


@pytest.mark.parametrize(
    ("emotion", "due"), [(None, "14:30"), (EmotionState.STRESSED, "14:00"), (EmotionState.FOCUSED, "14:45")]
)
async def test_stress_brings_the_break_forward_and_focus_puts_it_off(emotion, due):
    [nudge] = await nudges_of(Trace().work(110, emotion=emotion))
    assert when([nudge]) == [(due, "long_stretch")]
    assert ("seemed" in nudge.words.why, "seemed" in nudge.as_row().why) == (bool(emotion), False)


async def test_a_moment_of_stress_changes_nothing():
    assert await nudges_of(Trace().work(70).work(5, emotion=EmotionState.STRESSED).work(10)) == []


async def test_five_minutes_away_are_a_break_and_three_are_not():
    assert await nudges_of(Trace().work(80).away(6).work(80)) == []
    assert when(await nudges_of(Trace().work(80).away(3).work(10))) == [("14:30", "long_stretch")]


async def test_leaving_an_application_is_a_breakpoint_and_a_glance_is_not():
    assert await nudges_of(Trace().type(95).type(0.2, BROWSER).pause(4).type(0.5, EDITOR).pause(4)) == []
    [nudge] = await nudges_of(Trace().type(95).type(0.6, BROWSER).pause(4))
    assert nudge.breakpoint is Breakpoint.LEFT_APP
    hopping = Trace().type(80).type(15, BROWSER).type(0.6, EDITOR).pause(4)
    assert await nudges_of(hopping) == []


@pytest.mark.parametrize("state", [{"fullscreen": True}, {"in_call": True}])
async def test_full_screen_and_calls_hold_it_back_and_are_no_break(state):
    trace = Trace().work(60).work(40, **state).pause(1200, **state)
    assert await nudges_of(trace) == []
    assert when(await nudges_of(trace.work(2))) == [("15:00", "long_stretch")]


@pytest.mark.parametrize(
    "values",
    [
        {"enabled": False},
        {"mode": True},
        {"do_not_disturb": True},
        {"daily_limit": 0},
        {"long_stretch": False},
        {"quiet_from": "14:00", "quiet_until": "15:00"},
        {"quiet_from": "14:00", "quiet_until": "02:00"},
    ],
)
async def test_each_setting_silences_it(values):
    assert await nudges_of(Trace(step=10).work(100), **values) == []


async def test_time_that_could_not_be_seen_is_neither_work_nor_a_break():
    excluded = Trace().work(60).type(40, (None, ""), is_blind=True).work(20, EDITOR)
    private = Trace().work(60).type(1 / 30, (None, ""), is_blind=True).jump(minutes=40).work(20, EDITOR)
    assert await nudges_of(excluded) == await nudges_of(private) == []


async def test_welcome_back_names_the_work_but_does_not_store_it():
    trace = Trace().work(30).work(2, BROWSER).away(40).type(0.2).pause(4)
    [nudge] = await nudges_of(trace)
    assert (nudge.breakpoint, nudge.words.text) == (
        Breakpoint.RETURN,
        "You were working on “report.md” in Code.",
    )
    assert nudge.words.why.startswith("You were away for 40 min")
    row = nudge.as_row()
    assert "report" not in str(vars(row)) and "Code" not in str(vars(row))


async def test_a_welcome_expires_while_the_user_types_on():
    assert await nudges_of(Trace().work(30).away(40).type(6).work(10)) == []


async def test_a_trace_too_coarse_to_show_a_stillness_has_its_nudge_at_the_return():
    trace = Trace(step=60).type(30).away(40).type(10)
    assert when(await nudges_of(trace, coarse=True)) == [("14:10", "welcome_back")]


async def test_bouncing_between_the_same_windows_looks_stuck_and_roaming_does_not():
    [nudge] = await nudges_of(Trace().bounce(8, EDITOR, BROWSER).pause())
    assert (nudge.trigger.name, nudge.words.text) == (
        "stuck",
        "You keep going back and forth between Code and Firefox.",
    )
    assert "23 times in 8 min" in nudge.words.why and "Firefox" not in str(vars(nudge.as_row()))
    assert await nudges_of(Trace().bounce(8, *(("Firefox", f"Page {n}") for n in range(9))).pause()) == []
    assert await nudges_of(Trace().bounce(8, EDITOR, BROWSER).type(4).pause()) == []
    assert await nudges_of(Trace().bounce(8, ("Code", "● report.md"), EDITOR).pause()) == []


@pytest.mark.parametrize(
    ("line", "is_error"),
    [
        ("KeyError: 'total' is not there", True),
        ("KeyError: 'total'", True),
        ("sqlite3.OperationalError: no such table: plums", True),
        ("main.c:3:1: error: expected a semicolon", True),
        ("error[E0382]: use of moved value", True),
        ("bash: plum: command not found", True),
        ("except ValueError: return the default", False),
        ('raise ValueError("error: that is not right")', False),
        ("error: str | None = None", False),
        ("We found no error in the figures", False),
    ],
)
def test_an_error_is_told_from_code_and_prose(line, is_error):
    assert last_error(f"$ run\n  {line}\n$") == line * is_error


async def test_working_late_is_said_once_and_not_to_someone_who_just_sat_down():
    evening = Trace("2030-03-04T20:00+01:00", step=10).work(200)
    assert when(await nudges_of(evening, long_stretch=False)) == [("21:00", "working_late")]
    assert await nudges_of(Trace("2030-03-04T21:30+01:00", step=10).work(45)) == []
    night = Trace("2030-03-04T23:30+01:00", step=10).work(120)
    shown = await nudges_of(night, long_stretch=False, late_from="01:00", quiet_from="07:00")
    assert when(shown) == [("01:00", "working_late")]
    assert shown[0].proposal.offer.calls[1].args == {"day": "2030-03-05"}


async def test_the_briefing_comes_once_a_morning_and_only_with_something_to_say():
    async def busy_day(start, end):
        item = partial(BriefingItem, category=Category.PROFILE)
        timed = [item(f"Task {hour}", at=start.replace(hour=hour, minute=0)) for hour in (16, 11, 14)]
        return [*timed, item("Taxes", priority=1), item("The report", priority=2)]

    trace = Trace("2030-03-04T06:30+01:00", step=10).work(60).away(10).work(60).next_day_at(13).work(10)
    assert await nudges_of(trace) == []
    [nudge] = await nudges_of(trace, briefing=busy_day)
    assert when([nudge]) == [("07:00", "morning_briefing")]
    assert nudge.words.text == "11:00 Task 11\nand 2 more\nPriority: The report"


async def test_minor_nudges_leave_room_for_a_break():
    trace = Trace("2030-03-04T07:00+01:00", step=10)
    for number in range(6):
        trace.bounce(8, EDITOR, ("Firefox", f"Page {number}")).work(30).away(90)
    shown = await nudges_of(trace.work(95))
    assert [each.trigger.is_minor for each in shown] == [True, True, True, False]


async def test_a_night_asleep_and_a_clock_that_jumps_cause_no_burst():
    trace = Trace(step=10).work(89).next_day_at(9).work(25)
    assert when(await nudges_of(trace, briefing=plans)) == [("09:00", "morning_briefing")]
    for hours in (-3, 3, 24, -24 * 400):
        trace = Trace(step=10).work(91).jump(hours=hours).work(5).jump(hours=hours).work(4)
        assert when(await nudges_of(trace, briefing=plans)) == [("14:30", "long_stretch")]


@pytest.mark.parametrize(
    ("app", "title", "is_call"),
    [
        ("zoom", "", True),
        ("us.zoom.xos", "", True),
        ("ms-teams", "Standup", True),
        ("Firefox", "Meet - abc-defg-hij", True),
        ("Slack", "Huddle in design", True),
        ("Code", "meeting-notes.md", False),
        ("Gimp", "Zoom levels", False),
        ("steam", "Library", False),
        ("ms-teams", "Chat | Microsoft Teams", False),
        ("Code", "huddle.md", False),
        ("Firefox", "Meet: the new phone", False),
    ],
)
def test_a_call_is_told_by_its_window(app, title, is_call):
    assert looks_like_call(app, title) is is_call


async def test_a_simulated_week_is_disturbed_only_at_breakpoints_and_thinning_keeps_its_nudges():
    moments = work_weeks(1)
    at = {each.sample.time: each for each in moments}
    shown = await nudges_of(each.sample for each in moments)
    assert len(shown) >= 10 and not any(is_forbidden(at[each.time]) for each in shown)
    assert all(is_breakpoint(at[each.time]) or at[each.time].doing == "away" for each in shown)
    recent = Recent()
    day = [each.sample for each in moments if each.sample.time.day == shown[0].time.day]
    for sample in day:
        recent.observe(sample)
    thinned = recent.between(day[0].time, day[-1].time)
    whole = await nudges_of(day)
    previewed = await nudges_of(thinned, coarse=True)
    assert len(thinned) < len(day) / 5
    assert [each.trigger.name for each in previewed] == [each.trigger.name for each in whole]


def eager(number):
    """It proposes at every chance."""

    async def propose(situation):
        return Proposal(Words("", "", ""), Offer("", ""), situation.time, f"{situation.time.minute % 3}")

    return NudgeTrigger(
        f"eager{number}", "", "", "", propose, cooldown=timedelta(hours=number), outlasts_snooze=True
    )


runs = st.tuples(
    st.sampled_from([0, 0, 0, 0, 400, 3000, 40_000, 90_000, -30, -4000, -90_000]),  # a jump before it
    st.integers(1, 40),
    st.sampled_from([2, 30, 240]),
    st.sampled_from([EDITOR, BROWSER, (None, "")]),
    st.sampled_from([0, 1, 3, 10, 10, 10, 80, 200, 400]),
    st.sampled_from([{}, {}, {}, {}, {"fullscreen": True}, {"in_call": True}, {"is_blind": True}]),
)


@given(
    st.lists(runs, min_size=5, max_size=40),
    st.lists(st.sampled_from([None, *NudgeOutcome]), min_size=1),
    st.sampled_from([0, 60, 1800, 7200]),
    st.integers(0, 6),
)
@settings(max_examples=200)
async def test_the_limits_hold_for_any_trace_and_any_answers(trace, answers, cooldown, limit):
    time = datetime.fromisoformat("2030-03-04T09:00+01:00")
    samples = []
    for jump, count, step, window, idle, state in trace:
        time += timedelta(seconds=jump)
        for _ in range(count):
            samples.append(Sample(time, *window, idle, **state))
            time += timedelta(seconds=step)
    seen = []
    given_answers = []

    def follow():
        for sample in samples:
            seen.append(sample)
            yield sample

    def answer(nudge):
        sample = seen[-1]
        assert 2 <= sample.idle_seconds <= 90 and 7 <= sample.time.hour < 23
        assert not (sample.fullscreen or sample.in_call or sample.is_blind)
        given_answers.append(answers[len(given_answers) % len(answers)])
        return given_answers[-1]

    get = traces.settings(cooldown_seconds=cooldown, daily_limit=limit)
    shown = await replay(follow(), [eager(0), eager(2)], get, answer=answer)
    assert max(Counter(each.time.date() for each in shown).values(), default=0) <= limit
    assert all(
        abs(one.time - other.time).total_seconds() >= cooldown for one, other in combinations(shown, 2)
    )
    own = [each for each in zip(shown, given_answers, strict=True) if each[0].trigger.name == "eager2"]
    for (one, outcome), (later, _) in pairwise(own):
        if one.proposal.fingerprint == later.proposal.fingerprint and outcome is not NudgeOutcome.SNOOZED:
            assert abs(later.time - one.time) >= timedelta(hours=2)
    seen_questions = Counter(
        (each.trigger.name, each.proposal.fingerprint)
        for each, outcome in zip(shown, given_answers, strict=True)
        if each.is_question and outcome is not NudgeOutcome.UNSEEN
    )
    assert max(seen_questions.values(), default=0) <= 1
