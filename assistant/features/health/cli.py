"""The command `health`."""

import asyncio
import getpass
import sys
import threading
from argparse import Namespace
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from assistant.base.clock import local_time
from assistant.base.errors import AssistantError, InvalidInput, Unavailable
from assistant.core.extension.terminal import Commands
from assistant.features.health.connections import CAVEAT
from assistant.features.health.days import HealthDay
from assistant.features.health.habits import Habit
from assistant.features.health.labs.markers import by_system, marker_of
from assistant.features.health.labs.tables import LabReport, LabResult
from assistant.features.health.labs.wording import DISCLAIMER, line_of, title_of
from assistant.features.health.outcomes import tallies
from assistant.features.health.patterns import TOO_FEW_DAYS
from assistant.features.health.service import Health
from assistant.features.health.sync.accounts import APIS, status_line
from assistant.features.health.sync.consent import Consent
from assistant.features.health.tables import Recommendation, RecommendationOutcome
from assistant.features.health.tools import NO_DATA
from assistant.features.health.wording import day_text, plan_lines
from assistant.terminal import output
from assistant.terminal.imports import print_imported

LONGEST_INPUT_LINE = 10_000  # bytes
_DIGITS = {  # the figures of a day that are printed, each with its decimal places
    "recovery": 0,
    "hrv_ms": 1,
    "sleep_minutes": 0,
    "strain": 1,
    "weight_kg": 2,
    "nap_minutes": 0,
    "resting_heart_rate": 0,
    "pulse": 0,
    "systolic": 0,
    "diastolic": 0,
}
_FOLLOWED = {True: "followed", False: "not followed", None: "not scored"}


class HealthCommands:
    """Lists the health data and the advice, and connects and syncs accounts."""

    def __init__(self, health: Health) -> None:
        self._health = health

    def declare(self, commands: Commands) -> None:
        health = commands.add_family("health", self.plan, "sleep, recovery, weight and lab results")
        health.add("days", self.days, "list every day with any data")
        health.add("plan", self.plan, "say how recovered you are, and what to do about it")
        health.add("outcomes", self.outcomes, "list past advice, and what came of it")
        health.add("connections", self.connections, "say what your habits, sleep, mood and focus go with")
        health.add("labs", self.labs, "list the lab results")
        health.add("accounts", self.accounts, "list the connected accounts")
        health.add("sync", self.sync, "fetch what is new in the connected accounts")
        connect = health.add("connect", self.connect, "connect an account; the secret is read from input")
        connect.add_argument("--client-id", metavar="ID", help="of your own app; default: the last one")
        connect.add_argument("--redirect", metavar="URL", help="the redirect address that your app names")
        disconnect = health.add("disconnect", self.disconnect, "forget an account's keys")
        for parser in (connect, disconnect):
            parser.add_argument("service", choices=tuple(APIS), type=str.lower)

    async def days(self, arguments: Namespace) -> None:
        units = await self._health.coach.units()
        days = await self._health.coach.days()
        for day in days.values():
            output.result(arguments, _day_record(day), f"{day.date}  {day_text(day, 'all', units)}")
        if not days:
            output.note(NO_DATA)

    async def plan(self, arguments: Namespace) -> None:
        if not await self._health.has_data():
            raise Unavailable(NO_DATA)
        plan = (await self._health.coach.standing()).plan
        await self._health.coach.mark_shown(plan)
        record = {
            "date": str(plan.date),
            "zone": plan.zone,
            "headline": plan.headline,
            "notes": plan.notes,
            "goals": plan.goal_lines,
            "stale_since": str(plan.stale_since) if plan.stale_since else None,
            "actions": [asdict(advice) for advice in plan.actions],
        }
        output.result(arguments, record, "\n".join(plan_lines(plan)))

    async def outcomes(self, arguments: Namespace) -> None:
        history = await self._health.coach.history()
        for advice, outcome in history:
            record = _outcome_record(advice, outcome)
            line = f"{advice.date}  {advice.text}: {_FOLLOWED[record['followed']]}"
            if not advice.shown_at:
                line += ", never shown"
            output.result(arguments, record, line)
        for tally in tallies(history):
            output.note(f"{tally.title}: followed {tally.followed} of {tally.scored}. {tally.result}")
        if not history:
            output.note("There has been no advice yet.")

    async def connections(self, arguments: Namespace) -> None:
        patterns = await self._health.coach.patterns()
        for habit in patterns.habits:
            output.result(arguments, _habit_record(habit), habit.sentence)
        for connection in patterns.connections if arguments.json else patterns.tried_connections:
            record = {
                "pair": [connection.first, connection.second],
                "days": connection.days,
                "clear": connection.is_clear,
                "interval": connection.interval,
                "correlation": connection.strength if connection.interval else None,
            }
            output.result(arguments, record, connection.sentence if connection.interval else "")
        output.note(CAVEAT if patterns.habits or patterns.tried_connections else TOO_FEW_DAYS)

    async def labs(self, arguments: Namespace) -> None:
        reports = await self._health.reports.all()
        for report in reports:
            for system, results in by_system(report.results).items():
                for result in results:
                    line = f"{title_of(report.taken_on)} · {system} · {line_of(result)}"
                    output.result(arguments, _lab_record(report, system, result), line)
        output.note(DISCLAIMER if reports else "There is no lab report yet.")

    async def accounts(self, arguments: Namespace) -> None:
        accounts = await self._health.accounts.all()
        for account in accounts:
            record = {
                "service": account.service,
                "paused": not account.next_sync_at,
                "synced_at": local_time(account.synced_at).isoformat() if account.synced_at else None,
                "problem": account.problem,
            }
            output.result(arguments, record, status_line(account))
        if not accounts:
            output.note("No account is connected.")

    async def sync(self, arguments: Namespace) -> int:
        accounts = await self._health.accounts.all()
        if not accounts:
            raise Unavailable("No account is connected. See `assistant health connect --help`.")
        statuses = [await self._sync_account(arguments, account.service) for account in accounts]
        return max(statuses)

    async def connect(self, arguments: Namespace) -> int:
        accounts = self._health.accounts
        client_id = arguments.client_id or ""
        secret = await _read_secret() if client_id else ""
        async with accounts.consent(
            arguments.service, client_id, secret, arguments.redirect or ""
        ) as consent:
            output.note(f"Sign in at this address:\n{consent.address}")
            output.note("If the browser ends on a page that does not load, paste that page's address here.")
            if output.has_terminal():
                with suppress(Unavailable):
                    await accounts.open_browser(consent)
            loop = asyncio.get_running_loop()
            threading.Thread(target=_read_pasted_addresses, args=(consent, loop), daemon=True).start()
            await accounts.complete(consent)
        output.note("Connected. Fetching…")
        return await self._sync_account(arguments, arguments.service)

    async def disconnect(self, arguments: Namespace) -> None:
        await self._health.accounts.disconnect(arguments.service)
        output.result(arguments, {"service": arguments.service}, "Disconnected. What was fetched stays.")

    async def _sync_account(self, arguments: Namespace, name: str) -> int:
        """Returns the exit status. A failure is told rather than raised, so that other accounts go on."""
        try:
            imported = await self._health.accounts.sync(name)
        except AssistantError as error:
            output.note(str(error))
            return 1
        print_imported(arguments, imported, {"service": name}, imported.kind)
        return 0


def _rounded(value: float | None, digits: int) -> float | None:
    if value is None:
        return None
    return round(value, digits) if digits else round(value)


def _habit_record(habit: Habit) -> dict[str, object]:
    return {
        "pair": [habit.name, "recovery"],
        "days": habit.days,
        "clear": habit.is_clear,
        "interval": [habit.as_correlation(end) for end in habit.interval],
        "correlation": habit.as_correlation(habit.difference),
        "difference": habit.difference,
        "difference_interval": habit.interval,
        "with": habit.with_it._asdict(),
        "without": habit.without._asdict(),
    }


def _day_record(day: HealthDay) -> dict[str, Any]:
    figures = {name: _rounded(getattr(day, name), digits) for name, digits in _DIGITS.items()}
    workouts = [
        {"name": workout.name, "minutes": round(workout.minutes), "strain": _rounded(workout.strain, 1)}
        for workout in day.workouts
    ]
    return {"date": str(day.date), **figures, "workouts": workouts}


def _outcome_record(advice: Recommendation, outcome: RecommendationOutcome | None) -> dict[str, Any]:
    outcome = outcome or RecommendationOutcome()  # whose figures are all unknown
    return {
        "date": str(advice.date),
        "kind": advice.kind,
        "text": advice.text,
        "target": advice.target,
        "shown": bool(advice.shown_at),
        "actual": outcome.actual,
        "followed": outcome.followed,
        "recovery_before": outcome.recovery_before,
        "recovery_after": outcome.recovery_after,
    }


def _lab_record(report: LabReport, system: str, result: LabResult) -> dict[str, Any]:
    marker = marker_of(result.name)
    return {
        "date": str(report.taken_on) if report.taken_on else None,
        "system": system,
        "note": marker.note if marker else None,
        "name": result.name,
        "value": result.value,
        "unit": result.unit,
        "reference_range": result.reference_range,
        "number": result.number,
        "comparator": result.comparator,
        "range_low": result.range_low,
        "range_high": result.range_high,
    }


async def _read_secret() -> str:
    if output.has_terminal():
        return getpass.getpass("Client secret: ")
    return await asyncio.to_thread(_read_line)


def _read_pasted_addresses(consent: Consent, loop: asyncio.AbstractEventLoop) -> None:
    """On a thread of its own, hands each line of input to the sign-in that waits."""

    def take(address: str) -> None:
        try:
            consent.finish_with(address)
        except InvalidInput as error:
            output.note(str(error))

    with suppress(RuntimeError):  # the command has ended
        while line := _read_line():
            loop.call_soon_threadsafe(take, line)


def _read_line() -> str:
    """Reads input unbuffered, since a thread that waits inside Python's buffer would abort the exit."""
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as raw:
        return raw.readline(LONGEST_INPUT_LINE).decode(errors="replace")
