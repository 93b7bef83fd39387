"""Fill a profile with invented data, for the manual's screenshots and examples.

Everything goes in through the `assistant` command, as a user's data would.
"""

import csv
import json
import random
import shutil
import subprocess
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

SAMPLE = Path(__file__).resolve().parent / "sample"
HEALTH_DAYS = 60
SETTINGS = {
    "setup.done": "true",
    "llm.model": "starter",
    "ui.theme": "light",
    "nudges.enabled": "false",
    "context.window_title": "true",
    "context.selected_text": "true",
}
REQUESTS = (
    "remember that I am vegetarian",
    "remember that my dog is called Rex",
    "remember that I work as a data analyst",
    "remember that I want to run a half marathon",
    "add oat milk, lentils and coffee to my shopping list",
    "add check the budget figures to my to-do list",
    "remind me to water the tomatoes today at 18:00",
    "remind me to take the bins out every Tuesday at 20:00",
    "wake me every weekday at 6:30",
    "todo: send the tax return by next Friday",
    "tea timer 45 min",
    "pause the tea timer",
)
# The minutes spent in each window, in order. With no application, nobody was at the machine.
MORNING = (
    (14, "Thunderbird", "Inbox"),
    (52, "Code", "report.md"),
    (9, "Firefox", "Library documentation"),
    (12, "", ""),
    (31, "LibreOffice Calc", "budget.ods"),
    (8, "Thunderbird", "Inbox"),
    (38, "Code", "report.md"),
)
# Each event's day from today, its start, its minutes, its title, and more of its lines.
EVENTS = (
    (0, time(9), 15, "Stand-up", "RRULE:FREQ=DAILY"),
    (0, time(11, 30), 45, "Budget review", "LOCATION:https://meet.google.com/aaa-bbbb-ccc"),
    (0, time(13), 60, "Lunch", "LOCATION:The Lebanese place"),
    (1, time(15), 30, "Dentist", "LOCATION:Mill Lane"),
)
WHOOP_COLUMNS = (
    "Cycle start time",
    "Cycle end time",
    "Cycle timezone",
    "Recovery score %",
    "Resting heart rate (bpm)",
    "Heart rate variability (ms)",
    "Day Strain",
    "Sleep onset",
    "Wake onset",
    "Asleep duration (min)",
)


def assistant(*arguments: str | Path, stdin: str = "") -> str:
    """Run a command of the app, and return what it printed. If it fails, the script ends."""
    done = subprocess.run(["assistant", *arguments], input=stdin, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"`assistant {arguments[0]}` failed: {done.stderr}")
    return done.stdout


def fill(folder: Path) -> None:
    """Write the files to import into `folder`, and bring them into the profile in ASSISTANT_HOME."""
    now = datetime.now().astimezone()
    for key, value in SETTINGS.items():
        assistant("config", "set", key, value)
    assistant("models", "install", "starter")
    assistant(
        "import",
        write_timeline(folder / "export", now),
        write_journal(folder / "journal.txt", now.date()),
        write_whoop_export(folder / "physiological_cycles.csv", now),
    )
    assistant("sources", "add", shutil.copytree(SAMPLE / "notes", folder / "Notes"))
    assistant("calendar", "add", write_calendar(folder / "Work.ics", now.date()))
    for request in REQUESTS:
        assistant("ask", "--no-context", request)
    assistant("drafts", "new", "A year of sourdough", stdin="I began with a jar of flour and water.")
    assistant("jobs", "run")


def write_journal(file: Path, today: date) -> Path:
    """Write the sample's entries in jrnl's format. Each begins with its age in days, and its time."""
    entries = []
    for line in (SAMPLE / "journal.txt").read_text(encoding="utf-8").splitlines():
        days_ago, clock, text = line.split(" ", 2)
        entries.append(f"[{today - timedelta(days=int(days_ago))} {clock}] {text}\n")
    file.write_text("\n".join(entries), encoding="utf-8")
    return file


def write_calendar(file: Path, today: date) -> Path:
    lines = ["BEGIN:VCALENDAR"]
    for days_ahead, clock, minutes, title, more in EVENTS:
        start = datetime.combine(today + timedelta(days=days_ahead), clock)
        times = [f"DTSTART:{start:%Y%m%dT%H%M%S}", f"DURATION:PT{minutes}M"]
        lines += ["BEGIN:VEVENT", f"UID:{title}", f"SUMMARY:{title}", *times, more, "END:VEVENT"]
    file.write_text("\n".join([*lines, "END:VCALENDAR"]), encoding="utf-8")
    return file


def write_whoop_export(file: Path, now: datetime) -> Path:
    """Write two months of nights, in which longer sleep tends to bring a better recovery."""
    chance = random.Random(4)
    zone = f"UTC{now.isoformat()[-6:]}"
    with file.open("w", newline="", encoding="utf-8") as stream:
        table = csv.writer(stream)
        table.writerow(WHOOP_COLUMNS)
        cycle_end = None  # today's cycle is still open
        for days_ago in range(HEALTH_DAYS):
            rest = chance.gauss(0, 1)
            minutes_asleep = round(430 + 35 * rest)
            recovery = min(round(chance.gauss(64 + 12 * rest, 10)), 99)
            hrv = round(chance.gauss(62 + 4 * rest, 4))
            pulse = round(56 - 2 * rest)
            strain = round(chance.uniform(5, 15), 1)
            woke = datetime.combine(now.date() - timedelta(days=days_ago), time(6, 30))
            dozed_off = woke - timedelta(minutes=minutes_asleep + 25)
            cycle = [dozed_off, cycle_end, zone, recovery, pulse, hrv, strain]
            table.writerow([*cycle, dozed_off, woke, minutes_asleep])
            cycle_end = dozed_off
    return file


def write_timeline(folder: Path, now: datetime) -> Path:
    """Add a morning that ends now to an export, since a timeline can be imported in no other way."""
    assistant("export", folder)
    start = now.astimezone(UTC) - timedelta(minutes=sum(minutes for minutes, _, _ in MORNING))
    spans = []
    for number, (minutes, app, title) in enumerate(MORNING, 1):
        end = start + timedelta(minutes=minutes)
        if app:
            times = {"started_at": start.isoformat(), "ended_at": end.isoformat()}
            spans.append({"span_id": number, "app": app, "title": title} | times)
        start = end
    (folder / "json" / "activity_spans.json").write_text(json.dumps(spans), encoding="utf-8")
    return folder
