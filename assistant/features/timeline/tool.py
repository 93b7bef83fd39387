from datetime import datetime, timedelta
from typing import Annotated

from assistant.base.categories import Category
from assistant.base.clock import clock_text, moment_text, now
from assistant.base.errors import InvalidInput
from assistant.base.text import count_text, one_line
from assistant.core.tools.tool import Done, Traits, about, tool
from assistant.features.timeline.recorder import Recorder
from assistant.features.timeline.settings import ENABLED
from assistant.features.timeline.summary import length_text, summarise
from assistant.store.settings import SettingsManager

APPS_LISTED, TITLES_LISTED = 6, 4
Moment = Annotated[str, about("A local date and time in ISO 8601", max_length=40)]


class Timeline:
    def __init__(self, recorder: Recorder, settings: SettingsManager) -> None:
        self._recorder, self._settings = recorder, settings

    @tool(
        Traits(
            "Look at the timeline",
            "chart",
            outside_text=True,
            gives=Category.SCREEN,
            needs_clock=True,
            cues="timeline worked spent",
        ),
        lambda _, given: f"Timeline · {_period_text(*_period(given.start, given.end))}",
    )
    async def show_activity(
        self,
        start: Moment,
        end: Moment,
        only: Annotated[str, about("Words of an application's name or a title", max_length=100)] = "",
    ) -> Done:
        """Tell which applications and windows the user worked in between two past times, and for how long."""
        spans = await self._recorder.between(*_period(start, end))
        summary = summarise([it for it in spans if only.casefold() in f"{it.app}\n{it.title}".casefold()])
        if spans and not summary.apps:
            return Done(f"No application or title of that time has “{only}” in it.")
        if not summary.apps:
            off = " The timeline is off. Switch it on in Settings, under Senses (timeline.enabled)."
            return Done(f"Nothing is recorded for that time.{'' if self._settings.get(ENABLED) else off}")
        lines = []
        for app, length in summary.apps[:APPS_LISTED]:
            lines.append(f"{app}: {length_text(length)}")
            titles = summary.titles_in(app)[:TITLES_LISTED]
            lines += [f"    {one_line(title, 80)} ({length_text(spent)})" for title, spent in titles]
        if others := summary.apps[APPS_LISTED:]:
            rest = sum((length for _, length in others), timedelta())
            lines.append(f"{count_text(len(others), 'other')}: {length_text(rest)}")
        first, titles = summary.apps[0][0], summary.titles_in(summary.apps[0][0])
        what = f", on “{one_line(titles[0][0], 80)}”" if titles else ""
        return Done(f"Mostly in {first}{what}. {length_text(summary.total)} in all.", "\n".join(lines))


def _period(start: str, end: str) -> tuple[datetime, datetime]:
    try:
        first, last = (datetime.fromisoformat(each).astimezone() for each in (start, end))
        last += timedelta(days=len(end) <= len("2000-01-01"))  # a date alone means all of it
    except (ValueError, OverflowError, OSError):
        raise InvalidInput("The start and the end must be times in ISO 8601.") from None
    if last <= first:
        raise InvalidInput("The end must come after the start.")
    if first > now():
        raise InvalidInput("That time is still to come.")
    return first, last


def _period_text(start: datetime, end: datetime) -> str:
    last = end - timedelta(seconds=1)
    first_day, last_day = (moment_text(each).rpartition(" at ")[0] for each in (start, last))
    if start.time() == end.time() == datetime.min.time():
        return first_day if first_day == last_day else f"{first_day} to {last_day}"
    until = clock_text(end) if first_day == last_day else moment_text(end)
    return f"{first_day}, {clock_text(start)} to {until}"
