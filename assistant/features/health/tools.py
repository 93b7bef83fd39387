"""The tools that show measurements, the plan and lab results. What they say is put together on first use."""

from dataclasses import replace
from datetime import date, timedelta
from typing import Annotated, Any, Literal

from assistant.base.clock import now, period_name
from assistant.base.events import Events
from assistant.core.tools.step import Subject
from assistant.core.tools.times_in_words import A_PAST_TIME, past_period_in
from assistant.core.tools.tool import UNLISTED, Arguments, Done, InWords, Traits, about, tool
from assistant.features.health.data import HEALTH_DATA, LAB_DATA
from assistant.features.health.events import AccountsRequested
from assistant.features.health.service import Health

NO_DATA = (
    "There is no health data yet. Import an export of WHOOP or Withings on "
    "the Health page, or connect an account."
)
HealthSubject = Literal[
    "all",
    "sleep",
    "deep_sleep",
    "rem_sleep",
    "light_sleep",
    "awake",
    "in_bed",
    "naps",
    "sleep_need",
    "sleep_debt",
    "sleep_performance",
    "sleep_efficiency",
    "sleep_consistency",
    "respiratory_rate",
    "recovery",
    "hrv",
    "resting_heart_rate",
    "spo2",
    "skin_temperature",
    "strain",
    "calories",
    "heart_rate",
    "max_heart_rate",
    "workouts",
    "workout_time",
    "distance",
    "climb",
    "zone_1",
    "zone_2",
    "zone_3",
    "zone_4",
    "zone_5",
    "weight",
    "body_fat",
    "fat_mass",
    "muscle_mass",
    "bone_mass",
    "hydration",
    "blood_pressure",
    "pulse",
]
Aggregate = Literal[
    "", "latest", "mean", "total", "best", "worst", "highest", "lowest", "trend", "change", "why"
]
SportName = Annotated[str, about("For workouts of one sport, such as running", max_length=40)]
When = Annotated[date | None, about("A day in ISO 8601. With none, the latest that has data")]
_NAMES = {
    "all": "Health",
    "hrv": "HRV",
    "rem_sleep": "REM sleep",
    "spo2": "Blood oxygen",
}  # of the topics whose own name would not do


def _measurements_action(_: object, given: Any) -> str:
    name = _NAMES.get(given.topic) or given.topic.replace("_", " ").capitalize()
    days = [given.start] if given.start else []
    if given.end and given.end != given.start:
        days.append(given.end)
    if not days:
        return name
    return f"{name} · {period_name(days[0], days[-1], now().astimezone().date())}"


def _days_in(words: str) -> Arguments:
    start, end = past_period_in(words)
    last = (end - timedelta(seconds=1)).date()
    is_a_night = start.date() != last and end - start < timedelta(
        days=1
    )  # it counts for the day that it ends on
    return {"start": last if is_a_night else start.date(), "end": last}


def _labs_action(_: object, given: Any) -> str:
    return f"Lab results · {given.marker}" if given.marker else "Lab results"


class HealthTools:
    """Answers from the health data, for a command or a model."""

    def __init__(self, health: Health, events: Events) -> None:
        self._health = health
        self._events = events

    @tool(
        Traits(
            "Look at health data",
            "heart",
            outside_text=True,
            gives=HEALTH_DATA,
            result_expires=True,
            cues="sleep slept recovery hrv strain workout weight weigh pressure whoop withings",
        ),
        _measurements_action,
        in_words=[InWords("when", A_PAST_TIME, ("start", "end"), _days_in)],
    )
    async def show_health(
        self,
        topic: HealthSubject = "all",
        start: When = None,
        end: When = None,
        aggregate: Aggregate = "",
        sport: SportName = "",
        *,
        weekdays: Annotated[str, UNLISTED] = "",
        below: Annotated[float | None, UNLISTED] = None,
        above: Annotated[float | None, UNLISTED] = None,
        other_start: Annotated[date | None, UNLISTED] = None,
        other_end: Annotated[date | None, UNLISTED] = None,
    ) -> Done:
        """Tell the user's measured sleep, recovery, HRV, workouts, weight or other figures of their body."""
        from assistant.features.health.answers import HealthQuery, answer_to

        if not await self._health.has_data():
            return Done(NO_DATA, found_nothing=True)
        other = (other_start, other_end) if other_start and other_end else None
        query = HealthQuery(topic, start, end, aggregate, sport, weekdays, below, above, other)
        done = await answer_to(query, self._health.coach)
        return replace(done, subject=Subject("figure"))  # so that "and last week?" goes on from it

    @tool(
        Traits(
            "Today's health plan",
            "heart",
            outside_text=True,
            gives=HEALTH_DATA,
            result_expires=True,
            cues="recovered train training",
        )
    )
    async def show_health_plan(self) -> Done:
        """Tell how recovered the user is today and why, with advice on training and sleep."""
        from assistant.features.health.wording import plan_lines

        if not await self._health.has_data():
            return Done(NO_DATA)
        plan = (await self._health.coach.standing()).plan
        await self._health.coach.mark_shown(plan)
        return Done("\n".join(plan_lines(plan)), categories=plan.also_draws_on)

    @tool(
        Traits(
            "Look at lab results",
            "flask",
            outside_text=True,
            gives=LAB_DATA,
            result_expires=True,
            cues="lab labs cholesterol ferritin vitamin bloodwork biomarker",
        ),
        _labs_action,
    )
    async def show_lab_results(
        self,
        marker: Annotated[
            str, about("One marker, over all reports. With none, the latest report", max_length=100)
        ] = "",
    ) -> Done:
        """Show the user's blood test results. Repeat them only: give no verdict, diagnosis or treatment."""
        from assistant.features.health.labs.answers import lab_answer

        return lab_answer(await self._health.reports.all(), marker)

    @tool(Traits("Health accounts", "plug", gives=HEALTH_DATA, internal=True))
    async def show_health_accounts(self) -> Done:
        self._events.publish(AccountsRequested())
        return Done("Opened the accounts.")
