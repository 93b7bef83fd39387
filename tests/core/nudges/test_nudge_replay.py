"""`assistant nudges replay`, and the settings that it follows."""

import json

import pytest

from assistant.base.errors import InvalidInput
from assistant.core.nudges.settings import QUIET_FROM
from assistant.core.nudges.trace import open_trace, samples_of
from tests.support.traces import Trace

LINE = {"time": "2030-03-04T13:00:00+01:00", "app": "Code", "title": "a", "idle_seconds": 3}
LINE |= {"fullscreen": False, "emotion": "STRESSED"}


@pytest.fixture
def file(tmp_path):
    def write(lines):
        (path := tmp_path / "trace.jsonl").write_text("\n".join(lines), errors="surrogateescape")
        return path

    return write


@pytest.fixture
def read(core, file):
    def samples(*lines):
        with open_trace(file(lines)) as trace:
            return list(samples_of(trace, core.privacy))

    return samples


def test_it_prints_each_popup_follows_the_settings_and_stores_nothing(profile, file):
    profile.configure({})
    profile.sql(
        "INSERT INTO list_items (user_id, list_name, text, created_at) "
        "VALUES (1, 'to-do', 'Taxes', CURRENT_TIMESTAMP)"
    )
    trace = Trace("2030-03-04T09:00-05:00", step=10).work(100, ("Code", "pomegranate.md")).away(60).work(5)
    path = str(file(trace.lines()))
    shown = profile.json("nudges", "replay", path)
    assert [(each["time"], each["trigger"]) for each in shown] == [
        ("2030-03-04T09:00:40-05:00", "morning_briefing"),
        ("2030-03-04T10:30:40-05:00", "long_stretch"),
        ("2030-03-04T11:40:00-05:00", "welcome_back"),
    ]
    assert shown[0]["text"] == "Priority: Taxes" and "pomegranate.md" in shown[2]["why"]
    assert not profile.holds("pomegranate")
    assert (
        profile.sql("SELECT * FROM proactive_message_log")
        == profile.sql("SELECT * FROM interaction_sessions")
        == []
    )
    profile.configure({"nudges.daily_limit": 1})
    assert len(profile.run("nudges", "replay", path).splitlines()) == 1
    profile.configure({"nudges.enabled": False})
    done = profile.attempt("nudges", "replay", path)
    assert (done.returncode, done.stdout, done.stderr) == (
        0,
        "",
        "No nudge would show: nudges are switched off.\n",
    )


def test_a_bad_line_is_named_and_gives_no_half_result(profile, file):
    lines = Trace(step=10).work(100).lines()
    done = profile.attempt("nudges", "replay", str(file([*lines, "", '{"time": "noon", "idle_seconds": 0}'])))
    assert (done.returncode, done.stdout) == (2, "")
    assert "at line 602: the time “noon” is not like" in done.stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("time,app,title", "not one JSON object"),
        ("[1]", "not one JSON object"),
        ('{"a":' * 15_000, "not one JSON object"),
        (json.dumps(LINE)[:-9], "not one JSON object"),
        (json.dumps(LINE).replace("Code", "\udcff"), "not UTF-8"),
        (json.dumps(LINE | {"title": "x" * 200_000}), "longer than"),
        (json.dumps({"time": LINE["time"]}), "idle_seconds"),
        (json.dumps(LINE | {"idle_seconds": -1}), "idle_seconds"),
        (json.dumps(LINE | {"idle_seconds": "nan"}), "idle_seconds"),
        (json.dumps(LINE | {"fullscreen": "maybe"}), "fullscreen"),
        (json.dumps(LINE | {"emotion": "happy"}), "STRESSED, FOCUSED, NEUTRAL"),
        (json.dumps(LINE | {"time": "03/04/2030 13:00"}), "is not like"),
        (json.dumps(LINE | {"time": "0001-01-01T00:00+05:00"}), "is not like"),
    ],
    ids=lambda each: ascii(each[:30]),
)
async def test_each_kind_of_bad_line_has_its_cause(read, line, cause):
    with pytest.raises(InvalidInput, match=f"line 2: .*{cause}"):
        read(json.dumps(LINE), line)


async def test_a_trace_as_another_program_saves_it_reads_the_same(read, zone):
    zone("Europe/Berlin")
    loose = {
        "Time": "2030-03-04 13:00",
        "APP": "Code",
        "title": "a",
        "idle_seconds": "3.4",
        "emotion": "stressed",
    }
    assert read(f"\ufeff{json.dumps(loose | {'more': 1})}\r", "\r", " ") == read(json.dumps(LINE))


async def test_what_is_excluded_or_secret_is_so_in_a_trace_too(read):
    changes = ({"app": "KeePassXC"}, {"title": "Bank (Incognito)"}, {"title": "password=hunter22"})
    manager, private, secret = read(*(json.dumps(LINE | each) for each in changes))
    assert manager.is_blind and private.is_blind and not (manager.app or private.title)
    assert "hunter22" not in secret.title


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("22:30", "22:30"),
        ("7", "07:00"),
        ("10.15 PM", "22:15"),
        ("12am", "00:00"),
        ("24:00", "00:00"),
        ("0730", "07:30"),
    ],
)
def test_a_time_of_day_is_read_as_people_type_it(typed, kept):
    assert QUIET_FROM.check(typed) == kept


@pytest.mark.parametrize("typed", ["25:00", "7:60", "13 pm", "late", "", "24:30"])
def test_what_is_no_time_of_day_is_refused(typed):
    with pytest.raises(InvalidInput, match="such as 22:30"):
        QUIET_FROM.check(typed)
