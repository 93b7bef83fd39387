"""Days before 1970, for which Windows has no local time, are read and shown like any other."""

import random
from datetime import UTC, datetime, timedelta

from assistant.base import early_years
from assistant.base.clock import instant_of, local_time
from assistant.base.local_zone import LocalZone

DINNERS = """BEGIN:VCALENDAR
VERSION:2.0
PRODID:test
BEGIN:VEVENT
UID:1
DTSTART:19680105T180000
DTEND:19680105T190000
RRULE:FREQ=YEARLY
SUMMARY:Anniversary dinner
END:VEVENT
END:VCALENDAR
"""


def test_an_entry_and_a_note_keep_their_days(profile, tmp_path):
    diary = tmp_path / "diary.txt"
    diary.write_text("[1965-03-02 09:00] Saw a walrus.\n\n[2020-03-02 09:00] Stayed in.\n")
    notes = tmp_path / "notes"
    notes.mkdir()
    (notes / "Seal.md").write_text("---\ndate: 1962-04-01\n---\nA seal came ashore.\n")
    profile.run("import", diary)
    profile.run("sources", "add", notes)

    assert {entry["time"][:16] for entry in profile.json("journal", "list")} == {
        "1965-03-02T09:00",
        "2020-03-02T09:00",
    }
    [found] = profile.json("search", "seal in 1962")
    assert [hit["time"][:10] for hit in found["hits"]] == ["1962-04-01"]


def test_a_yearly_event_that_began_then_keeps_its_time(profile, tmp_path):
    day = "2031-01-05"
    file = tmp_path / "dinners.ics"
    file.write_text(DINNERS)
    profile.run("calendar", "add", file)
    [event] = profile.json("calendar", "events", "--from", day, "--to", day)
    assert event["start"].startswith(f"{day}T18:00")


def test_borrowed_years_give_each_clock_time_its_instant_and_todays_rules(zone, monkeypatch):
    zone("Europe/Berlin")
    monkeypatch.setattr(early_years, "LAST_YEAR_OUT_OF_REACH", 1970)
    dice = random.Random(1)
    for _ in range(200):
        month, hours_ahead = dice.choice([(1, 1), (7, 2)])
        on_clock = datetime(dice.randint(1700, 1970), month, dice.randint(1, 31), dice.randint(0, 23))  # noqa: DTZ001
        instant = on_clock.replace(tzinfo=UTC) - timedelta(hours=hours_ahead)
        assert instant_of(on_clock) == instant
        assert local_time(on_clock) == instant
        assert local_time(instant).replace(tzinfo=None) == on_clock
        assert instant.astimezone(LocalZone()).replace(tzinfo=None) == on_clock
