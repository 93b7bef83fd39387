"""A profile with its features set up, and a year of invented data."""

from datetime import timedelta

from assistant.base.clock import now
from tests.support.bodies import lively, write_exports
from tests.support.journals import DAYS, as_jrnl
from tests.support.reading import MEETING, NOTES, write_notes

JOURNAL_REPEATS = 26


def fill(profile):
    """Gives the profile a journal, health data, notes, a draft and more, through the real commands."""
    folder = profile.paths.home
    today = now().astimezone().date()
    vault = write_notes(folder / "vault", NOTES | {"Standup.vtt": MEETING})
    days = DAYS * JOURNAL_REPEATS
    journal = folder / "journal.txt"
    journal.write_text(as_jrnl(today - timedelta(days=len(days)), days))
    profile.run("import", journal, write_exports(folder / "exports", lively(today, 365)))
    profile.run("sources", "add", vault)
    profile.run("guardrails", "add", "phrase", "delve", "--action", "warn")
    profile.run("drafts", "new", stdin="# Tides\n\nA first line.")
    for said in ("remember that I bake sourdough", "remind me to water the plants every day at 9"):
        profile.run("ask", said)
    profile.configure({"timeline.enabled": True, "emotion.rhythm": True})
    profile.run("jobs", "run")
