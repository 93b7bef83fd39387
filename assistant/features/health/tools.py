from datetime import date, timedelta
from typing import Annotated, Literal

from assistant.base.clock import date_text, now
from assistant.base.errors import InvalidInput
from assistant.base.events import Events
from assistant.core.tools.tool import Done, Traits, about, tool
from assistant.features.health.data import HEALTH_DATA, LAB_DATA
from assistant.features.health.events import AccountsRequested
from assistant.features.health.service import Health

NO_DATA = (
    "There is no health data yet. Import an export of WHOOP or Withings on "
    "the Health page, or connect an account."
)
Topic = Literal[
    "all", "sleep", "recovery", "hrv", "resting_heart_rate", "strain", "workouts", "weight", "blood_pressure"
]
When = Annotated[date | None, about("A day in ISO 8601. With none, the latest that has data")]
REPORTS_LISTED = 12


def _action(topic: str, start: date | None, end: date | None) -> str:
    name = {"all": "Health", "hrv": "HRV"}.get(topic) or topic.replace("_", " ").capitalize()
    days = dict.fromkeys(date_text(each, with_year=each.year != now().year) for each in (start, end) if each)
    return " · ".join(filter(None, (name, " to ".join(days))))


class HealthTools:
    def __init__(self, health: Health, events: Events) -> None:
        self._health, self._events = health, events

    @tool(
        Traits(
            "Look at health data",
            "heart",
            outside_text=True,
            gives=HEALTH_DATA,
            result_expires=True,
            needs_clock=True,
            cues="sleep slept recovery hrv strain workout weight weigh pressure whoop withings",
        ),
        lambda _, given: _action(given.topic, given.start, given.end),
    )
    async def show_health(self, topic: Topic = "all", start: When = None, end: When = None) -> Done:
        """Tell the user's measured sleep, recovery, HRV, strain, workouts, weight or blood pressure."""
        from assistant.features.health.days import EVER
        from assistant.features.health.plan import staleness
        from assistant.features.health.wording import TOPICS, day_text, period_text

        coach, today, (field, noun) = self._health.coach, now().astimezone().date(), TOPICS[topic]
        if not await self._health.has_data():
            return Done(NO_DATA)
        units = await coach.units()
        if first := start or end:
            if (last := end or today) < first:
                raise InvalidInput("The end must not come before the start.")
            days = await coach.days(*(min(max(each, EVER[0]), EVER[1]) for each in (first, last)))
            summary, details = period_text(list(days.values()), topic, units)
            if summary:
                known = max(day for day, each in days.items() if day_text(each, topic, units))
                is_stale = last >= today > known + timedelta(days=1) and topic not in (
                    "workouts",
                    "weight",
                    "blood_pressure",
                )
                return Done(
                    summary + (f" The latest is {staleness(known, today)}." if is_stale else ""), details
                )
        if (latest := await coach.latest(field)) is None:
            return Done(f"No {noun} is on record.")
        missing = f"No {noun} is on record for that time. " if first else ""
        when = "from today" if latest.date == today else staleness(latest.date, today)
        return Done(f"{missing}The latest is {when}: {day_text(latest, topic, units)}.")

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
        """Tell how recovered the user is today, with today's advice on training and sleep."""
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
        lambda _, given: f"Lab results{f' · {given.marker}' if given.marker else ''}",
    )
    async def show_lab_results(
        self,
        marker: Annotated[
            str, about("One marker, over all reports. With none, the latest report", max_length=100)
        ] = "",
    ) -> Done:
        """Show the user's blood test results. Repeat them only: give no verdict, diagnosis or treatment."""
        from assistant.core.files.sheets import folded
        from assistant.features.health.labs.markers import marker_of
        from assistant.features.health.labs.reports import DISCLAIMER, as_lines, line_of, title_of

        if not (reports := await self._health.reports.all()):
            return Done("There is no lab report yet. Import one on the Health page.")
        if not marker.strip():
            lines = as_lines(reports[0].results, with_notes=True)
            return Done(f"Lab report, {title_of(reports[0].taken_on)}. {DISCLAIMER}", "\n".join(lines))
        known, wanted = marker_of(marker), folded(marker)
        lines = [
            f"{title_of(report.taken_on)}: {line_of(each)}"
            for report in reports[:REPORTS_LISTED]
            for each in report.results
            if (known and marker_of(each.name) is known)
            or (wanted in folded(each.name) and not (known and len(wanted) < 5))
        ]
        if not lines:
            return Done(f"No report has a result for “{marker}”.")
        return Done(f"{f'{known.names[0]}: {known.note} ' if known else ''}{DISCLAIMER}", "\n".join(lines))

    @tool(Traits("Health accounts", "plug", gives=HEALTH_DATA, internal=True))
    async def show_health_accounts(self) -> Done:
        self._events.publish(AccountsRequested())
        return Done("Opened the accounts.")
