"""Calendars, written as the services write them."""

import asyncio
import os
from datetime import datetime, timedelta

import pytest

from assistant.base.clock import date_text, now
from assistant.base.errors import AssistantError
from assistant.core.chats.chat import Chat
from assistant.core.commands.sentence import Sentence
from assistant.core.popups import Popup
from assistant.features.calendar.commands import COMMANDS
from assistant.features.calendar.expanding import expand
from assistant.features.calendar.service import Calendars
from tests.support.profile import until
from tests.support.server import Reply, refuses

SECRET = "private-4f9a1c"
WEDNESDAY = datetime(2026, 3, 18, 10).astimezone()


def ics(*events, head=""):
    blocks = [f"BEGIN:VEVENT\n{event.replace(' | ', chr(10))}\nEND:VEVENT\n" for event in events]
    return f"BEGIN:VCALENDAR\nVERSION:2.0\n{head}{''.join(blocks)}END:VCALENDAR\n".replace("\n", "\r\n")


def at(start, minutes, title, more="STATUS:CONFIRMED"):
    return f"UID:{title} | SUMMARY:{title} | DTSTART:{start:%Y%m%dT%H%M%S} | DURATION:PT{minutes}M | {more}"


def tomorrow(hour):
    return datetime.combine(now().astimezone().date() + timedelta(days=1), datetime.min.time()) + timedelta(
        hours=hour
    )


def in_march(*events):
    found = expand(ics(*events), "2026-03-01T00:00+00:00", "2026-04-05T00:00+00:00")
    return sorted((each["starts_at"], each["title"]) for each in found["events"]), found["skipped"]


@pytest.fixture
def calendars(core):
    return core.service(Calendars)


@pytest.fixture
def add(calendars, tmp_path):
    def add_file(*events):
        (file := tmp_path / "Work.ics").write_text(ics(*events))
        return calendars.add(str(file))

    return add_file


def test_a_repeat_keeps_its_zone_and_its_exceptions(zone):
    zone("UTC")
    weekly = "UID:a | SUMMARY:Sync | DTSTART;TZID=Europe/Berlin:20260303T090000 | RRULE:FREQ=WEEKLY"
    exception = "UID:a | RECURRENCE-ID;TZID=Europe/Berlin:202603{0}T090000 | DURATION:PT1H | "
    assert in_march(
        f"{weekly} | EXDATE;TZID=Europe/Berlin:20260310T090000",
        exception.format(17) + "SUMMARY:Moved | DTSTART;TZID=Europe/Berlin:20260318T140000",
        exception.format(24) + "DTSTART;TZID=Europe/Berlin:20260324T090000 | STATUS:CANCELLED",
        "UID:b | SUMMARY:Outlook | DTSTART;TZID=Pacific Standard Time:20260320T090000 | DURATION:PT1H",
    ) == (
        [
            ("2026-03-03T08:00:00+00:00", "Sync"),
            ("2026-03-18T13:00:00+00:00", "Moved"),
            ("2026-03-20T16:00:00+00:00", "Outlook"),
            ("2026-03-31T07:00:00+00:00", "Sync"),
        ],
        [],
    )


@pytest.mark.parametrize(
    "fault",
    [
        "DTSTART:2026-March",
        "DTSTART;TZID=Middle Earth:20260303T090000",
        "DTSTART:20260303T090000Z | RRULE:FREQ=SOMETIMES",
        "DTSTART:20260303T090000Z | RRULE:FREQ=SECONDLY",
        "DTSTART:20260303T090000Z | DTEND:20260302T090000Z",
        "LOCATION:No start",
    ],
)
def test_a_bad_event_is_skipped_and_named(fault):
    events, skipped = in_march(f"UID:bad | SUMMARY:Bad | {fault}", at(WEDNESDAY, 30, "Good"))
    assert [title for _, title in events] == ["Good"] and [title for title, _ in skipped] == ["Bad"]


@pytest.mark.parametrize(
    ("line", "link"),
    [
        (
            "DESCRIPTION:Join at https://us02web.zoom.us/j/123?pwd=x.\\nThanks",
            "https://us02web.zoom.us/j/123?pwd=x",
        ),
        ("X-GOOGLE-CONFERENCE:https://meet.google.com/a-b-c", "https://meet.google.com/a-b-c"),
        ("DESCRIPTION:See https://zoom.us.example.org/j/1 and https://example.org/agenda", ""),
    ],
)
def test_only_a_calls_link_is_one_to_join(line, link):
    text = ics(at(WEDNESDAY, 30, "Call", line))
    assert expand(text, "2026-03-01T00:00+00:00", "2026-04-01T00:00+00:00")["events"][0]["link"] == link


def test_events_of_any_days_are_listed_and_a_whole_day_ends_at_its_midnight(profile, tmp_path):
    yearly = (
        "UID:a | SUMMARY:Fête | DTSTART;VALUE=DATE:20190714 | DTEND;VALUE=DATE:20190715 | RRULE:FREQ=YEARLY"
    )
    (file := tmp_path / "Days.ICS").write_text("\ufeff" + ics(yearly))
    profile.run("calendar", "add", file)
    profile.run("calendar", "add", file)
    assert len(profile.json("calendar", "list")) == 1
    [event] = profile.json("calendar", "events", "--from", "2020-07-14", "--to", "2020-07-14")
    assert (event["title"], event["start"][:16], event["all_day"]) == ("Fête", "2020-07-14T00:00", True)
    assert profile.json("calendar", "events", "--from", "2020-07-15", "--to", "2021-07-13") == []


@pytest.mark.parametrize("text", ["<html>Sign in</html>", ics(at(tomorrow(9), 30, "A"))[:-20], ""])
async def test_what_is_no_whole_calendar_is_refused(calendars, tmp_path, text):
    (file := tmp_path / "a.ics").write_text(text)
    with pytest.raises(AssistantError, match="calendar"):
        await calendars.add(str(file))
    assert await calendars.all() == []


async def test_an_address_stays_secret_and_a_failed_poll_keeps_the_last_copy(
    core, profile, calendars, proxy, call, change
):
    address = f"http://calendar.lan/{SECRET}/basic.ics"
    proxy.will(Reply([ics(at(tomorrow(9), 30, "Dentist"), head="X-WR-CALNAME:Home\n")]), refuses(500))
    calendar = await calendars.add(address)
    await calendars.refresh(calendar.id)
    said = (await call("show_calendar", when="tomorrow")).text
    assert "Dentist" in said and "“Home” as it was today at" in said and "500" in said
    await asyncio.to_thread(
        until, lambda: profile.column("SELECT 1 FROM error_logs WHERE component = 'Calendar'")
    )
    await core.outbound.flush()
    requests = await core.outbound.newest()
    assert len(requests) == 2 and not any(SECRET in core.outbound.content_of(each) for each in requests)
    assert not profile.holds(SECRET) and await core.secrets.read(calendar.secret_name) == address
    await change(privacy__mode=True)
    await calendars.refresh(calendar.id)
    assert len(proxy.requests) == 2
    await calendars.remove(calendar.id)
    assert await core.secrets.read(calendar.secret_name) is None and not profile.holds("BEGIN:VEVENT")


async def test_erasing_takes_the_address_from_the_keyring(core, profile, calendars, server):
    server.will(Reply([ics()]))
    calendar = await calendars.add(f"{server.origin}/{SECRET}")
    profile.run("erase", "--yes")
    assert await core.secrets.read(calendar.secret_name) is None


async def test_a_day_is_told_from_events_and_reminders_and_follows_the_file(
    commands, add, call, say, tmp_path
):
    await add(
        at(tomorrow(10), 60, "Review"),
        at(tomorrow(10.5), 60, "Overlap"),
        at(tomorrow(15), 60, "Talk", "TRANSP:TRANSPARENT"),
    )
    await call("add_reminder", text="post the letter", at=tomorrow(12).isoformat())
    assert (await say("What's on tomorrow?")).answer.splitlines() == [
        "Tomorrow:",
        "• 10:00–11:00 · Review",
        "• 10:30–11:30 · Overlap",
        "• 12:00 · post the letter",
        "• 15:00–16:00 · Talk",
    ]
    assert (await say("When am I free tomorrow?")).answer == (
        "Tomorrow, you are free from 09:00 to 10:00 and from 11:30 to 18:00. "
        "There is also “post the letter” (12:00)."
    )
    assert "taken: Review" in (await say("Am I free tomorrow at 10am?")).answer
    assert "you are free" in (await say("Am I free tomorrow at 11:30?")).answer
    assert "10:00–11:00 · Review" in (await say("briefing for tomorrow")).answer
    (tmp_path / "Work.ics").write_text(ics(at(tomorrow(8), 60, "Swim")))
    assert "Swim" in (await say("What's on tomorrow?")).answer


@pytest.mark.parametrize(
    ("question", "asked"),
    [
        ("what do I have on Friday", "03-20T00 03-21T00"),
        ("anything on this afternoon?", "03-18T12 03-18T18"),
        ("when am I free on Friday?", "03-20T00 03-21T00 free"),
        ("when is my next meeting", "next"),
        ("show my calendar", ""),
        ("what's on Netflix tonight", None),
        ("what is a calendar", None),
        ("what's on my shopping list", None),
        ("am I free to quit my job", None),
        ("when is my meeting with the bank", None),
    ],
)
def test_a_question_is_read_whole_or_not_at_all(question, asked):
    reading = COMMANDS[0].read(Sentence(question, WEDNESDAY))
    assert (reading and " ".join(value[5:13] or value for value in reading.args.values())) == asked


async def test_a_change_of_the_calendar_is_refused_with_the_reason(commands, say):
    assert "only read calendars" in (await say("add lunch with Bo to my calendar on Friday")).problem


async def test_a_call_is_offered_once_and_a_busy_event_holds_nudges_back(core, add, eventually):
    popups = []
    core.events.subscribe(lambda event: isinstance(event, Popup) and popups.append(event))
    present = now().astimezone()
    link = "https://meet.google.com/a-b-c"
    await add(
        at(present + timedelta(minutes=1), 30, "Soon", f"LOCATION:{link}"),
        at(present + timedelta(hours=1), 30, "Later", f"LOCATION:{link} | TRANSP:TRANSPARENT"),
    )
    [feature] = [each for each in core.features if isinstance(each.service, Calendars)]
    watching = asyncio.create_task(feature.watch())
    await eventually(lambda: popups)
    watching.cancel()
    assert [(popup.title, popup.choices[0][1].args) for popup in popups] == [("Soon", {"url": link})]
    [hold] = core.added.holds
    assert [bool(hold.why(present + timedelta(minutes=minutes))) for minutes in (0, 5, 65)] == [
        False,
        True,
        False,
    ]


def test_today_is_the_first_page_with_the_day_and_its_to_dos(profile, user, tmp_path):
    today = datetime.combine(now().astimezone().date(), datetime.min.time())
    (file := tmp_path / "Work.ics").write_text(
        ics(at(today, 30, "<b>Early</b>"), at(tomorrow(9), 30, "Dentist"))
    )
    user.do(user.core.service(Calendars).add(str(file)))
    user.shell.open_page()
    user.enter(user.shell.main_window)
    user.sees("<b>Early</b>")
    user.press("Ctrl+N")
    user.type("sweep\n")
    user.click("Tick off sweep")
    user.wait(lambda: profile.column("SELECT completed_at IS NOT NULL FROM list_items") == [1])
    user.press("Ctrl+PgDown")
    user.sees("Dentist")
    assert "At the machine" not in user.text_on_screen()
    user.type("floss\n")
    user.find("Tick off floss")
    assert profile.column("SELECT due_on FROM list_items")[-1] == f"{tomorrow(0):%Y-%m-%d}"


async def test_an_event_is_asked_for_by_name_and_a_busy_day_is_taken(commands, core, add, say, change):
    await change(llm__provider="none")
    day = f"{tomorrow(0):%Y%m%d}"
    await add(
        at(tomorrow(15), 30, "Dentist", "LOCATION:Mill Lane | RRULE:FREQ=WEEKLY"),
        f"UID:a | SUMMARY:Away | DTSTART;VALUE=DATE:{day} | TRANSP:OPAQUE",
        f"UID:b | SUMMARY:Name day | DTSTART;VALUE=DATE:{day}",
    )
    await core.jobs.run_due()
    turn = await say("When is my dentist appointment?")
    assert f"Dentist is on {date_text(tomorrow(0).date())} at 15:00, at Mill Lane." in turn.answer
    assert [each.kind for each in turn.cited] == ["event"]
    assert (await say("Am I free tomorrow at 10am?", chat := Chat())).answer == (
        "Tomorrow, that time is taken: Away (all day). There is also “Name day” (all day)."
    )
    assert "you are free" in (await say("and the day after?", chat)).answer


def test_importing_a_calendar_says_where_it_is_added(profile, tmp_path):
    (tmp_path / "Work.ics").write_text(ics(at(tomorrow(8), 60, "Swim")))
    assert "assistant calendar add" in profile.attempt("import", tmp_path / "Work.ics").stderr


async def test_a_file_that_is_dated_ahead_is_read_once_for_each_change(calendars, add, tmp_path):
    calendar = await add(at(tomorrow(10), 60, "Review"))
    ahead = tomorrow(23).timestamp()
    os.utime(tmp_path / "Work.ics", (ahead, ahead))
    assert await calendars.due(9) == [str(calendar.id)]
    await calendars.refresh(calendar.id)
    assert await calendars.due(9) == []


async def test_an_event_is_found_by_who_attends(commands, core, add, say, change):
    await change(llm__provider="none")
    await add(at(tomorrow(11), 60, "Budget review", "ATTENDEE;CN=Priya Rao:mailto:priya@example.org"))
    await core.jobs.run_due()
    assert "Budget review is on" in (await say("When is my next meeting with Priya?")).answer
