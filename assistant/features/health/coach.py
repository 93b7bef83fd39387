"""Where the rules meet the stored days, the journal and the timeline."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from sqlalchemy.orm import Session

from assistant.base.categories import Category
from assistant.base.clock import now, weighs_in_pounds
from assistant.base.events import Changed, Events
from assistant.core.extension.briefing import WeekNote
from assistant.core.importing.importer import Saving
from assistant.core.nudges.situation import workday_of
from assistant.features.health import connections, outcomes
from assistant.features.health.constraints import constraint_on
from assistant.features.health.data import HEALTH_DATA
from assistant.features.health.days import EVER, Days, HealthDay, latest_day, load_days, unit_of_export
from assistant.features.health.events import HEALTH_TOPIC
from assistant.features.health.intake import RecordIntake
from assistant.features.health.plan import LOOKS_BACK, HealthPlan, plan_for, under_constraint
from assistant.features.health.records import Batch
from assistant.features.health.settings import UNITS
from assistant.features.health.tables import Recommendation, RecommendationOutcome
from assistant.features.health.units import Units
from assistant.features.journal.data import JOURNAL_DATA
from assistant.features.memory.events import MEMORIES_TOPIC
from assistant.features.timeline.service import TimelineRecorder
from assistant.features.timeline.summary import summarise
from assistant.store.announced import AnnouncedWrite
from assistant.store.database import Database
from assistant.store.settings import SettingsManager

Moods = Callable[[date, date], Awaitable[Mapping[date, float | None]]]
LEAST_AT_THE_MACHINE = timedelta(hours=1)  # with less, a day says nothing of focus
_DAY = timedelta(days=1)
_SOURCES = {
    "sleep": HEALTH_DATA,
    "recovery": HEALTH_DATA,
    "mood": JOURNAL_DATA,
    "focus": Category.SCREEN,
}


@dataclass(frozen=True)
class HealthStanding:
    plan: HealthPlan
    days: Days  # the last 90
    latest: HealthDay | None  # with any data

    @property
    def today(self) -> HealthDay:
        return self.days.get(self.plan.date) or HealthDay(self.plan.date)


def _standing(db: Session, calendar_day: date, workday: date) -> HealthStanding:
    """In the small hours it is still yesterday, until a night has ended."""
    days = load_days(db, calendar_day - LOOKS_BACK * _DAY, calendar_day)
    today = calendar_day if calendar_day in days and days[calendar_day].woke else workday
    scored = [each for each in days.values() if each.recovery is not None and each.date <= today]
    plan = plan_for(days, today, scored[-1] if scored else latest_day(db, "recovery", today))
    if constraint := constraint_on(db, today):
        plan = under_constraint(plan, constraint.in_words)
    return HealthStanding(plan, days, days[max(days)] if days else latest_day(db, "", today))


def _catch_up(db: Session) -> None:
    """After new data: today's advice, and the scores of earlier days'."""
    at = now().astimezone()
    outcomes.score(db, EVER[0])
    outcomes.keep(db, _standing(db, at.date(), workday_of(at)).plan, is_shown=False)


class Coach:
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
        self._standings: dict[tuple[date, date], HealthStanding] = {}  # nudges ask every few seconds
        self._focus: dict[date, float | None] = {}  # of days that are over
        events.subscribe(self._on_event)

    def _on_event(self, event: object) -> None:
        if event == Changed(HEALTH_TOPIC):
            self._standings, self._focus = {}, {}
        elif event == Changed(MEMORIES_TOPIC):
            self._standings = {}

    async def standing(self, at: datetime | None = None) -> HealthStanding:
        at, known = at or now().astimezone(), self._standings
        if (key := (at.date(), workday_of(at))) not in known:
            standing = await self._database.read(lambda db: _standing(db, *key))
            known.clear()
            known[key] = standing
        return known[key]

    async def mark_shown(self, plan: HealthPlan) -> None:
        if plan.has_advice and plan == (await self.standing()).plan:
            await self._database.write(lambda db: outcomes.keep(db, plan, is_shown=True))

    async def days(self, first: date = EVER[0], last: date = EVER[1]) -> Days:
        return await self._database.read(lambda db: load_days(db, first, last))

    async def latest(self, name: str) -> HealthDay | None:
        return await self._database.read(lambda db: latest_day(db, name, now().astimezone().date()))

    async def units(self) -> Units:
        if (chosen := self._settings.get(UNITS)) != "auto":
            return Units(chosen == "imperial")
        exported = await self._database.read(unit_of_export)
        return Units(exported == "lb" if exported else weighs_in_pounds())

    async def take(self, batches: Sequence[Batch], saving: Saving) -> None:
        try:
            await RecordIntake(saving).take(batches)
            await saving.write(_catch_up, [Recommendation, RecommendationOutcome])
        finally:
            self._write.announce()

    async def catch_up(self) -> None:
        await self._write(_catch_up)

    async def history(self, since: date = EVER[0]) -> Sequence[outcomes.Scored]:
        return await self._database.read(lambda db: outcomes.history(db, since))

    async def _focus_minutes(self, day: date) -> float | None:
        if day not in (known := self._focus):
            start, end = (datetime.combine(each, time()).astimezone() for each in (day, day + _DAY))
            summary = summarise(await self._timeline.between(start, end))
            minutes = sum((each.length for each in summary.stretches), timedelta()) / timedelta(minutes=1)
            known[day] = minutes if summary.total >= LEAST_AT_THE_MACHINE else None
        return known[day]

    async def connections(self, last: date | None = None) -> list[connections.Connection]:
        """Over the 90 days up to `last`. Today is left out, since it is not over."""
        last = min(last or EVER[1], now().astimezone().date() - _DAY)
        dates = [last - back * _DAY for back in range(connections.LOOKS_BACK)]
        days = (await self.days(dates[-1], last)).values()
        series = {
            "sleep": {each.date: each.sleep_minutes for each in days},
            "recovery": {each.date: each.recovery for each in days},
            "mood": await self._moods(dates[-1], last),
            "focus": {each: await self._focus_minutes(each) for each in dates},
        }
        known = {
            name: {day: it for day, it in values.items() if it is not None} for name, values in series.items()
        }
        return connections.connections(known)

    async def week_notes(self, monday: date) -> list[WeekNote]:
        if not (clear := [each for each in await self.connections(monday + 6 * _DAY) if each.is_clear]):
            return []
        lines = (*(f"{each.finding} ({each.figures})." for each in clear), connections.CAVEAT)
        used = frozenset(_SOURCES[name] for each in clear for name in (each.first, each.second))
        return [WeekNote("What went together, over 90 days", lines, used)]
