"""Applies the rules to the stored days, the journal and the timeline."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from sqlalchemy.orm import Session

from assistant.base.categories import Category
from assistant.base.clock import now, weighs_in_pounds
from assistant.base.events import Changed, Events
from assistant.core.extension.briefing import WeekNote
from assistant.core.importing.importer import Saving
from assistant.core.nudges.situation import workday_of
from assistant.features.health import connections, outcomes
from assistant.features.health.baseline import BASELINE_DAYS, week_lines
from assistant.features.health.chance import Series
from assistant.features.health.constraints import constraint_on
from assistant.features.health.data import HEALTH_DATA
from assistant.features.health.day_queries import (
    ANY_FIGURE,
    latest_day,
    load_days,
    mornings_by_question,
    unit_of_export,
)
from assistant.features.health.days import DAY, EARLIEST, LATEST, Days, HealthDay
from assistant.features.health.events import HEALTH_TOPIC
from assistant.features.health.goal_advice import toward_goals
from assistant.features.health.goals import goals_in_memory
from assistant.features.health.intake import RecordIntake
from assistant.features.health.patterns import Patterns, patterns_in
from assistant.features.health.plan import LOOKS_BACK, HealthPlan, plan_for, under_constraint
from assistant.features.health.records import Batch
from assistant.features.health.settings import UNITS
from assistant.features.health.tables import Recommendation, RecommendationOutcome
from assistant.features.health.units import Units
from assistant.features.journal.data import JOURNAL_DATA
from assistant.features.memory.events import MEMORIES_TOPIC
from assistant.features.timeline.service import TimelineRecorder
from assistant.features.timeline.spans import total_length
from assistant.features.timeline.summary import summarise
from assistant.store.announced import AnnouncedWrite
from assistant.store.database import Database
from assistant.store.settings import SettingsManager

LEAST_AT_THE_MACHINE = timedelta(hours=1)  # with less, a day says nothing of focus
_CATEGORY_OF_SERIES = {
    "sleep": HEALTH_DATA,
    "recovery": HEALTH_DATA,
    "mood": JOURNAL_DATA,
    "focus": Category.SCREEN,
}
Moods = Callable[[date, date], Awaitable[Mapping[date, float | None]]]  # given the first day and the last


@dataclass(frozen=True)
class HealthStanding:
    """Where the user stands at one time: the day's plan, and the days that it was made from."""

    plan: HealthPlan
    days: Days  # the last 90
    latest: HealthDay | None  # with any data

    @property
    def today(self) -> HealthDay:
        return self.days.get(self.plan.date) or HealthDay(self.plan.date)


class Coach:
    """Takes measurements in, and gives days, plans and patterns to the tools, the nudges and the views."""

    def __init__(
        self,
        database: Database,
        events: Events,
        settings: SettingsManager,
        moods: Moods,
        timeline: TimelineRecorder,
    ) -> None:
        self._database = database
        self._settings = settings
        self._moods = moods
        self._timeline = timeline
        self._write = AnnouncedWrite(database, events, HEALTH_TOPIC)
        # A change replaces these caches, so that a read that was under way fills only the discarded one.
        self._standings: dict[tuple[date, date], HealthStanding] = {}  # nudges ask every few seconds
        self._focus: dict[date, float | None] = {}  # of days that are over
        events.subscribe(self._on_event)

    def _on_event(self, event: object) -> None:
        if event == Changed(HEALTH_TOPIC):
            self._standings = {}
            self._focus = {}
        elif event == Changed(MEMORIES_TOPIC):
            self._standings = {}

    async def standing(self, at: datetime | None = None) -> HealthStanding:
        """Where the user stands at a local time, which by default is now."""
        moment = at or now().astimezone()
        key = (moment.date(), workday_of(moment))
        cache = self._standings
        if key not in cache:
            standing = await self._database.read(lambda db: _standing_at(db, moment))
            cache.clear()
            cache[key] = standing
        return cache[key]

    async def mark_shown(self, plan: HealthPlan) -> None:
        """Notes that the user has seen the plan's advice, unless newer data has replaced it."""
        if plan.has_advice and plan == (await self.standing()).plan:
            await self._database.write(lambda db: outcomes.keep(db, plan, is_shown=True))

    async def days(self, first: date = EARLIEST, last: date = LATEST) -> Days:
        """The days from `first` to `last` that have any data."""
        return await self._database.read(lambda db: load_days(db, first, last))

    async def latest(self, figure: str) -> HealthDay | None:
        """The last day up to today that has the attribute named `figure`."""
        today = now().astimezone().date()
        return await self._database.read(lambda db: latest_day(db, figure, today))

    async def units(self) -> Units:
        """The units that the user chose; or else those of their export, or of their region."""
        chosen = self._settings.get(UNITS)
        if chosen != "auto":
            return Units(is_imperial=chosen == "imperial")
        if exported := await self._database.read(unit_of_export):
            return Units(is_imperial=exported == "lb")
        return Units(is_imperial=weighs_in_pounds())

    async def take(self, batches: Sequence[Batch], saving: Saving) -> None:
        """Stores an import's records, and brings the advice up to date within that import."""
        try:
            await RecordIntake(saving).take(batches)
            await saving.write(_catch_up, [Recommendation, RecommendationOutcome])
        finally:
            self._write.announce()

    async def catch_up(self) -> None:
        """Brings the advice up to date after a sync."""
        await self._write(_catch_up)

    async def history(self, since: date = EARLIEST) -> Sequence[outcomes.ScoredAdvice]:
        """Past advice, the oldest first, with what came of it."""
        return await self._database.read(lambda db: outcomes.history(db, since))

    async def patterns(self) -> Patterns:
        answers = await self._database.read(mornings_by_question)
        return await asyncio.to_thread(
            patterns_in, answers, await self.days(), await self._series_up_to(LATEST)
        )

    async def _series_up_to(self, last: date) -> dict[str, Series]:
        """Of 90 days. Today is left out, since it is not over."""
        last = min(last, now().astimezone().date() - DAY)
        dates = [last - back * DAY for back in range(connections.LOOKS_BACK)]
        first = dates[-1]
        days = await self.days(first, last)
        return {
            "sleep": _known({day.date: day.sleep_minutes for day in days.values()}),
            "recovery": _known({day.date: day.recovery for day in days.values()}),
            "mood": _known(await self._moods(first, last)),
            "focus": _known({day: await self._focus_minutes(day) for day in dates}),
        }

    async def week_notes(self, monday: date) -> list[WeekNote]:
        """The week's sleep and recovery, and the clear connections up to its Sunday, for its review."""
        days = await self.days(monday - BASELINE_DAYS * DAY, monday + 6 * DAY)
        notes = []
        if lines := week_lines(days, monday):
            notes.append(WeekNote("Sleep and recovery", tuple(lines), frozenset({HEALTH_DATA})))
        return notes + await self._connection_notes(monday)

    async def _connection_notes(self, monday: date) -> list[WeekNote]:
        found = connections.connections(await self._series_up_to(monday + 6 * DAY))
        clear = [connection for connection in found if connection.is_clear]
        if not clear:
            return []
        lines = [connection.sentence for connection in clear]
        names = {connection.first for connection in clear} | {connection.second for connection in clear}
        categories = frozenset(_CATEGORY_OF_SERIES[name] for name in names)
        return [WeekNote("What went together, over 90 days", (*lines, connections.CAVEAT), categories)]

    async def _focus_minutes(self, day: date) -> float | None:
        cache = self._focus
        if day not in cache:
            summary = summarise(await self._timeline.on_day(day))
            minutes = total_length(summary.stretches) / timedelta(minutes=1)
            cache[day] = minutes if summary.total >= LEAST_AT_THE_MACHINE else None
        return cache[day]


def _known(values: Mapping[date, float | None]) -> Series:
    return {day: value for day, value in values.items() if value is not None}


def _standing_at(db: Session, moment: datetime) -> HealthStanding:
    days = load_days(db, moment.date() - LOOKS_BACK * DAY, moment.date())
    today = _day_to_plan(days, moment)
    scored = [day for day in days.values() if day.recovery is not None and day.date <= today]
    last_scored = scored[-1] if scored else latest_day(db, "recovery", today)
    goals = goals_in_memory(db)
    plan = plan_for(days, today, last_scored, goals.sleep_minutes)
    if constraint := constraint_on(db, today):
        plan = under_constraint(plan, constraint.in_words)
    plan = toward_goals(plan, goals, days)
    latest = days[max(days)] if days else latest_day(db, ANY_FIGURE, today)
    return HealthStanding(plan, days, latest)


def _day_to_plan(days: Days, moment: datetime) -> date:
    """In the small hours it is still yesterday, until a night has ended."""
    calendar_day = days.get(moment.date())
    if calendar_day and calendar_day.woke:
        return calendar_day.date
    return workday_of(moment)


def _catch_up(db: Session) -> None:
    """Scores the advice of earlier days, and stores today's."""
    outcomes.score(db)
    plan = _standing_at(db, now().astimezone()).plan
    outcomes.keep(db, plan, is_shown=False)
