from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.base.clock import now
from assistant.base.values import ToolOutcome
from assistant.core.commands.sentence import Sentence
from assistant.core.senses import activity
from assistant.core.senses.activity import Sample
from assistant.features.timeline.commands import COMMANDS
from assistant.features.timeline.service import TimelineRecorder
from assistant.features.timeline.spans import Span, SpanMaker
from assistant.features.timeline.summary import summarise
from assistant.features.timeline.tables import ActivitySpan

START = datetime(2026, 3, 2, 9, tzinfo=UTC)
MINUTE = timedelta(minutes=1)


def spans_of(samples):
    maker = SpanMaker()
    ended = [maker.observe(each) for each in samples]
    return list(filter(None, [*ended, maker.open]))


def in_seconds(spans):
    return [(it.app, it.title, (it.start - START).seconds, (it.end - START).seconds) for it in spans]


def every_two_seconds(*seen):
    return [Sample(START + timedelta(seconds=2 * index), *each) for index, each in enumerate(seen)]


def test_spans_merge_over_flashes_and_changing_marks():
    seen = [("Code", "a.py"), ("Code", "● a.py"), ("Mail", "x"), ("Code", "a.py"), ("Mail", "(3) Inbox")]
    seen += [
        ("Mail", "(4) Inbox"),
        ("Mail", "Inbox"),
        (None,),
        ("Clock", "1"),
        ("Clock", "2"),
        ("Clock", "3"),
    ]
    assert in_seconds(spans_of(every_two_seconds(*seen))) == [
        ("Code", "a.py", 0, 8),
        ("Mail", "Inbox", 8, 14),
        ("Clock", "2", 16, 20),
    ]


def test_time_away_and_asleep_is_not_counted_but_a_film_is():
    for fullscreen, end in ((False, 20), (True, 398)):
        samples = every_two_seconds(*(("Player", "", max(2 * n - 20, 0), fullscreen) for n in range(200)))
        woken = Sample(START + timedelta(hours=8), "Player")
        assert in_seconds(spans_of([*samples, woken])) == [("Player", "", 0, end)]


@given(
    st.lists(
        st.tuples(
            st.sampled_from([2, 2, 2, 600]),
            st.sampled_from(["a", "b", None]),
            st.sampled_from("xy"),
            st.sampled_from([0, 0, 400]),
        )
    )
)
def test_spans_never_overlap_nor_cross_a_sleep(steps):
    time, samples = START, []
    for seconds, *seen in steps:
        samples.append(Sample(time := time + timedelta(seconds=seconds), *seen))
    spans = spans_of(samples)
    assert all(timedelta() <= span.length < timedelta(seconds=600) for span in spans)
    assert all(one.end <= following.start for one, following in pairwise(spans))


def test_focus_survives_a_glance_and_a_gap_is_a_break():
    day = [("Code", 0, 12), ("Mail", 12, 12.5), ("Code", 12.5, 25), ("Mail", 25, 30), ("Code", 40, 55)]
    summary = summarise([Span(app, "", START + a * MINUTE, START + b * MINUTE) for app, a, b in day])
    assert summary.apps == [("Code", 39.5 * MINUTE), ("Mail", 5.5 * MINUTE)]
    assert in_seconds(summary.stretches + summary.breaks) == [("Code", "", 0, 1500), ("", "", 1800, 2400)]


@pytest.mark.parametrize(
    ("question", "period"),
    [
        ("What was I working on yesterday afternoon?", "29T12:00+02 29T18:00+02"),
        ("what did I do yesterday", "29T00:00+01 30T00:00+02"),  # the clocks went forward
        ("what was I working on", "30T00:00+02 31T00:00+02"),
        ("what have I been doing this morning", "30T05:00+02 30T12:00+02"),
        ("What was I doing last night?", "29T18:00+02 30T05:00+02"),
        ("what was I doing on Friday at 3", "27T14:45+01 27T15:15+01"),
        ("what did I work on last Monday between 11 and 1", "23T11:00+01 23T13:00+01"),
        ("what was I doing an hour ago", "30T14:45+02 30T15:15+02"),
        ("which apps did I use in the last 2 hours", "30T14:00+02 30T16:00+02"),
        ("how did I spend my time last week?", "23T00:00+01 30T00:00+02"),
        ("what was I up to two days ago", "28T00:00+01 29T00:00+01"),
        ("what was I doing yesterday from 8 to 10pm", "29T20:00+02 29T22:00+02"),
        ("what was I doing last night at 1", "30T00:45+02 30T01:15+02"),
        ("what was I doing last night at 11", "29T22:45+02 29T23:15+02"),
        ("what was I doing at 6:30", "30T06:15+02 30T06:45+02"),
        ("what have I worked on since Friday", "27T00:00+01 30T16:00+02"),
        ("what did I do on March 20th", "20T00:00+01 21T00:00+01"),
        ("what did I do on the 3rd of March", "03T00:00+01 04T00:00+01"),
        ("what did I do on Tuesday last week", "24T00:00+01 25T00:00+01"),
        ("what did I do last weekend", "28T00:00+01 30T00:00+02"),
        ("what did I do this month", "01T00:00+01 01T00:00+02"),
        ("how did I spend my morning", "30T05:00+02 30T12:00+02"),
        ("how did I spend my week", "30T00:00+02 06T00:00+02"),
        ("what did I do on February 31", None),
        ("how long was I in hospital", None),
        ("what did I do wrong", None),
        ("what did I do?", None),
        ("what was I doing in Paris in 2019", None),
    ],
)
def test_a_question_names_its_period(zone, question, period):
    zone("Europe/Oslo")
    reading = COMMANDS[0].read(Sentence(question, datetime.fromisoformat("2026-03-30T16:00+02:00")))
    assert (reading and " ".join(it[8:16] + it[19:22] for it in reading.args.values())) == period


async def store(core, *spans):
    rows = [ActivitySpan(app=app, title=title, started_at=a, ended_at=b) for app, title, a, b in spans]
    await core.database.write(lambda db: db.add_all(rows))


async def test_yesterday_afternoon_is_answered_with_no_model(commands, served, core, say, call):
    assert "The timeline is off" in (await say("What was I working on yesterday afternoon?")).answer
    noon = (now().astimezone() - timedelta(days=1)).replace(hour=12, minute=0, second=0, microsecond=0)
    await store(
        core,
        ("Mail", "Inbox", noon - 90 * MINUTE, noon + 10 * MINUTE),
        ("Code", "orders.py", noon + 10 * MINUTE, noon + 100 * MINUTE),
    )
    answer = (await say("What was I working on yesterday afternoon?")).answer
    assert "Mostly in Code, on “orders.py”. 1 h 40 min in all." in answer and "Inbox (10 min)" in answer
    answer = (await say("How long was I in mail yesterday?")).answer
    assert "Mostly in Mail" in answer and "orders" not in answer and served.requests == []
    assert (await call("show_activity", start="soon", end="later")).outcome is ToolOutcome.FAILED


async def test_an_answer_from_the_timeline_expires_with_it(profile, commands, core, say):
    await store(core, ("Code", "old-marker", now() - 9 * MINUTE, now() - MINUTE))
    assert "old-marker" in (await say("What was I working on in the last hour?")).answer
    await core.data.do_upkeep()
    for file in (profile.paths.database, *profile.paths.backups.glob("*.db")):
        profile.sql("UPDATE tool_executions SET executed_at = '2020-01-01 00:00:00'", file=file)
        profile.sql("UPDATE activity_spans SET ended_at = '2020-01-01 00:00:00'", file=file)
    await core.data.do_upkeep()
    assert profile.holds("What was I working on") and not profile.holds("old-marker")
    assert await core.retention.expire() == 0


async def test_forgetting_cuts_a_span_and_retention_removes_old_ones(profile, core):
    moment = now()
    await store(
        core,
        ("Code", "old-marker", moment - timedelta(days=32), moment - timedelta(days=31)),
        ("Code", "long", moment - 60 * MINUTE, moment - 5 * MINUTE),
        ("Mail", "new-marker", moment - 5 * MINUTE, moment),
    )
    await core.data.forget(moment - 15 * MINUTE)
    await core.data.do_upkeep()
    (span,) = await TimelineRecorder(core.database, core.events).between(moment - timedelta(days=40), moment)
    assert span.length == 45 * MINUTE and not profile.holds("-marker")


async def test_real_windows_are_recorded_only_while_it_is_on(
    profile, core, change, terminals, eventually, monkeypatch
):
    monkeypatch.setattr(activity, "SAMPLE_SECONDS", 0.02)
    samples = []
    core.activity.followers.append(activity.Follower(samples.append, lambda: True))
    core.start_watching()

    async def look_at(title, app="XTerm"):
        terminals.open(title, "text", app)
        wanted = len(samples) + 4
        await eventually(lambda: len(samples) >= wanted)
        await core.service(TimelineRecorder).flush()

    await look_at("before")
    await look_at("vault", "Bitwarden")
    await change(timeline__enabled=True)
    await look_at("orders")
    await look_at("vault again", "Bitwarden")
    await change(timeline__titles=False)
    await look_at("untitled")
    assert profile.sql("SELECT app, title FROM activity_spans") == [("XTerm", "orders"), ("XTerm", "")]
