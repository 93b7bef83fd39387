"""The tool that tells what the user was working on."""

from datetime import datetime, time, timedelta
from typing import Annotated, Any

from assistant.base.categories import Category
from assistant.base.clock import clock_text, length_text, local_time, moment_text, now
from assistant.base.errors import InvalidInput
from assistant.base.text import count_text, one_line
from assistant.core.tools.times_in_words import A_PAST_TIME, past_period_in
from assistant.core.tools.tool import Arguments, Done, InWords, Traits, about, tool
from assistant.features.timeline.service import TimelineRecorder
from assistant.features.timeline.settings import ENABLED
from assistant.features.timeline.summary import TimelineSummary, summarise
from assistant.store.settings import SettingsManager

APPS_LISTED = 6
TITLES_LISTED = 4
LONGEST_TITLE = 80  # characters
NOTHING_RECORDED = "Nothing is recorded for that time."
IS_OFF = "The timeline is off. Switch it on in Settings, under Senses (timeline.enabled)."
Moment = Annotated[str, about("A local date and time in ISO 8601", max_length=40)]


def _action_text(_: object, given: Any) -> str:
    start, end = _period(given.start, given.end)
    return f"Timeline · {_period_text(start, end)}"


def _times_in(words: str) -> Arguments:
    start, end = past_period_in(words)
    return {"start": start.isoformat(), "end": end.isoformat()}


class TimelineTools:
    """Answers from the timeline, for a command or a model."""

    def __init__(self, recorder: TimelineRecorder, settings: SettingsManager) -> None:
        self._recorder = recorder
        self._settings = settings

    @tool(
        Traits(
            "Look at the timeline",
            "chart",
            outside_text=True,
            gives=Category.SCREEN,
            cues="timeline worked spent",
        ),
        _action_text,
        in_words=[InWords("when", A_PAST_TIME, ("start", "end"), _times_in)],
    )
    async def show_activity(
        self,
        start: Moment,
        end: Moment,
        only: Annotated[str, about("Words of an application's name or a title", max_length=100)] = "",
    ) -> Done:
        """Tell which applications and windows the user worked in at a past time, and for how long."""
        spans = await self._recorder.between(*_period(start, end))
        if not spans:
            is_on = self._settings.get(ENABLED)
            return Done(NOTHING_RECORDED if is_on else f"{NOTHING_RECORDED} {IS_OFF}", found_nothing=True)
        wanted = [span for span in spans if only.casefold() in f"{span.app}\n{span.title}".casefold()]
        if not wanted:
            return Done(f"No application or title of that time has “{only}” in it.", found_nothing=True)
        summary = summarise(wanted)
        return Done(_headline(summary), _details(summary))


def _headline(summary: TimelineSummary) -> str:
    app, _ = summary.apps[0]
    text = f"Mostly in {app}"
    if titles := summary.titles_in(app):
        title, _ = titles[0]
        text += f", on “{one_line(title, LONGEST_TITLE)}”"
    return f"{text}. {length_text(summary.total)} in all."


def _details(summary: TimelineSummary) -> str:
    lines = []
    for app, length in summary.apps[:APPS_LISTED]:
        lines.append(f"{app}: {length_text(length)}")
        for title, spent in summary.titles_in(app)[:TITLES_LISTED]:
            lines.append(f"    {one_line(title, LONGEST_TITLE)} ({length_text(spent)})")
    if others := summary.apps[APPS_LISTED:]:
        rest = sum((length for _, length in others), timedelta())
        lines.append(f"{count_text(len(others), 'other')}: {length_text(rest)}")
    return "\n".join(lines)


def _period(start: str, end: str) -> tuple[datetime, datetime]:
    """Reads the tool's two times. Raises InvalidInput unless they are a period that has begun."""
    try:
        first = local_time(datetime.fromisoformat(start))
        last = local_time(datetime.fromisoformat(end))
        if len(end) <= len("2000-01-01"):  # a date alone means all of it
            last += timedelta(days=1)
    except (ValueError, OverflowError, OSError):
        raise InvalidInput("The start and the end must be times in ISO 8601.") from None
    if last <= first:
        raise InvalidInput("The end must come after the start.")
    if first > now():
        raise InvalidInput("That time is still to come.")
    return first, last


def _period_text(start: datetime, end: datetime) -> str:
    first_day = _day_text(start)
    last_day = _day_text(end - timedelta(seconds=1))
    is_whole_days = start.time() == end.time() == time.min
    if is_whole_days:
        return first_day if first_day == last_day else f"{first_day} to {last_day}"
    until = clock_text(end) if first_day == last_day else moment_text(end)
    return f"{first_day}, {clock_text(start)} to {until}"


def _day_text(moment: datetime) -> str:
    day, _, _ = moment_text(moment).rpartition(" at ")
    return day
