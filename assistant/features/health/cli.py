import asyncio
import getpass
import sys
import threading
from argparse import Namespace
from contextlib import suppress
from dataclasses import asdict
from functools import partial

from assistant.base.errors import AssistantError, InvalidInput, Unavailable
from assistant.core.core import Core
from assistant.core.extension.terminal import Commands
from assistant.features.health.connections import CAVEAT
from assistant.features.health.labs.markers import by_system, marker_of
from assistant.features.health.labs.reports import DISCLAIMER, line_of, title_of
from assistant.features.health.outcomes import tallies
from assistant.features.health.service import Health
from assistant.features.health.sync.accounts import SERVICES, status_text
from assistant.features.health.sync.consent import Consent
from assistant.features.health.tools import NO_DATA
from assistant.features.health.wording import day_text, plan_lines
from assistant.terminal import output
from assistant.terminal.imports import print_imported

_DIGITS = {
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


def _rounded(value: float | None, digits: int) -> float | None:
    return None if value is None else round(value, digits or None)


async def days(core: Core, arguments: Namespace) -> None:
    coach = core.service(Health).coach
    units, found = await coach.units(), await coach.days()
    for day in found.values():
        record = {"date": str(day.date)} | {
            name: _rounded(getattr(day, name), it) for name, it in _DIGITS.items()
        }
        workouts = [
            {"name": it.name, "minutes": round(it.minutes), "strain": _rounded(it.strain, 1)}
            for it in day.workouts
        ]
        output.result(
            arguments, record | {"workouts": workouts}, f"{day.date}  {day_text(day, 'all', units)}"
        )
    if not found:
        output.note(NO_DATA)


async def plan(core: Core, arguments: Namespace) -> None:
    health = core.service(Health)
    if not await health.has_data():
        raise Unavailable(NO_DATA)
    found = (await health.coach.standing()).plan
    await health.coach.mark_shown(found)
    record = {"date": str(found.date), "zone": found.zone, "headline": found.headline, "notes": found.notes}
    stale = {"stale_since": found.stale_since and str(found.stale_since)}
    output.result(
        arguments,
        record | stale | {"actions": list(map(asdict, found.actions))},
        "\n".join(plan_lines(found)),
    )


async def outcomes(core: Core, arguments: Namespace) -> None:
    history = await core.service(Health).coach.history()
    for advice, outcome in history:
        scores = {
            name: getattr(outcome, name, None)
            for name in ("actual", "followed", "recovery_before", "recovery_after")
        }
        record = {"date": str(advice.date), "kind": advice.kind, "text": advice.text, "target": advice.target}
        state = {True: "followed", False: "not followed", None: "not scored"}[scores["followed"]]
        line = f"{advice.date}  {advice.text}: {state}{'' if advice.shown_at else ', never shown'}"
        output.result(arguments, record | {"shown": bool(advice.shown_at)} | scores, line)
    for each in tallies(history):
        output.note(f"{each.title}: followed {each.followed} of {each.scored}. {each.result}")
    if not history:
        output.note("There has been no advice yet.")


async def connections(core: Core, arguments: Namespace) -> None:
    for each in await core.service(Health).coach.connections():
        record = {
            "pair": [each.first, each.second],
            "days": each.days,
            "clear": each.is_clear,
            "interval": each.interval,
        }
        strength = {"correlation": each.interval and each.strength}
        output.result(arguments, record | strength, f"{each.finding} ({each.figures}).")
    output.note(
        f"{CAVEAT} New journal entries count once `assistant jobs run` or the tray app has read them."
    )


async def labs(core: Core, arguments: Namespace) -> None:
    for report in (reports := await core.service(Health).reports.all()):
        for system, each in ((system, it) for system, own in by_system(report.results).items() for it in own):
            names, marker = (
                (
                    "name",
                    "value",
                    "unit",
                    "reference_range",
                    "number",
                    "comparator",
                    "range_low",
                    "range_high",
                ),
                marker_of(each.name),
            )
            record = {
                "date": report.taken_on and str(report.taken_on),
                "system": system,
                "note": marker and marker.note,
            }
            line = f"{title_of(report.taken_on)} · {system} · {line_of(each)}"
            output.result(arguments, record | {name: getattr(each, name) for name in names}, line)
    output.note(DISCLAIMER if reports else "There is no lab report yet.")


async def accounts(core: Core, arguments: Namespace) -> None:
    for each in (found := await core.service(Health).accounts.all()):
        synced = each.synced_at and each.synced_at.astimezone().isoformat()
        record = {
            "service": each.service,
            "paused": not each.next_sync_at,
            "synced_at": synced,
            "problem": each.problem,
        }
        output.result(arguments, record, f"{SERVICES[each.service].title}: {status_text(each)}")
    if not found:
        output.note("No account is connected.")


async def _sync(core: Core, arguments: Namespace, name: str) -> int:
    try:
        done = await core.service(Health).accounts.sync(name)
    except AssistantError as error:
        output.note(str(error))
        return 1
    print_imported(arguments, done, {"service": name}, done.kind)
    return 0


async def sync(core: Core, arguments: Namespace) -> int:
    if not (connected := await core.service(Health).accounts.all()):
        raise Unavailable("No account is connected. See `assistant health connect --help`.")
    return max([await _sync(core, arguments, each.service) for each in connected])


def _read_pasted(consent: Consent, loop: asyncio.AbstractEventLoop) -> None:
    def take(line: str) -> None:
        try:
            consent.finish_with(line)
        except InvalidInput as error:
            output.note(str(error))

    with suppress(RuntimeError):  # the command has ended
        while line := _line():
            loop.call_soon_threadsafe(take, line)


def _line() -> str:
    """Unbuffered: a thread that waits inside Python's buffer would abort the exit."""
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as raw:
        return raw.readline(10_000).decode(errors="replace")


async def connect(core: Core, arguments: Namespace) -> int:
    accounts, secret = core.service(Health).accounts, ""
    if arguments.client_id:
        secret = (
            getpass.getpass("Client secret: ") if output.has_terminal() else await asyncio.to_thread(_line)
        )
    async with accounts.consent(
        arguments.service, arguments.client_id or "", secret, arguments.redirect or ""
    ) as consent:
        output.note(f"Sign in at this address:\n{consent.address}")
        output.note("If the browser ends on a page that does not load, paste that page's address here.")
        if output.has_terminal():
            with suppress(Unavailable):
                await accounts.open_browser(consent)
        threading.Thread(target=_read_pasted, args=(consent, asyncio.get_running_loop()), daemon=True).start()
        await accounts.complete(consent)
    output.note("Connected. Fetching…")
    return await _sync(core, arguments, arguments.service)


async def disconnect(core: Core, arguments: Namespace) -> None:
    await core.service(Health).accounts.disconnect(arguments.service)
    output.result(arguments, {"service": arguments.service}, "Disconnected. What was fetched stays.")


def declare(core: Core, commands: Commands) -> None:
    group = commands.add_family("health", partial(plan, core), "sleep, recovery, weight and lab results")
    for name, run, about in (
        ("days", days, "list every day with any data"),
        ("plan", plan, "say how recovered you are, and what to do about it"),
        ("outcomes", outcomes, "list past advice, and what came of it"),
        ("connections", connections, "say how sleep, recovery, mood and focus go together"),
        ("labs", labs, "list the lab results"),
        ("accounts", accounts, "list the connected accounts"),
        ("sync", sync, "fetch what is new in the connected accounts"),
    ):
        group.add(name, partial(run, core), about)
    connecting = group.add(
        "connect", partial(connect, core), "connect an account; the secret is read from input"
    )
    connecting.add_argument("--client-id", metavar="ID", help="of your own app; default: the last one")
    connecting.add_argument("--redirect", metavar="URL", help="the redirect address that your app names")
    for each in (connecting, group.add("disconnect", partial(disconnect, core), "forget an account's keys")):
        each.add_argument("service", choices=("whoop", "withings"), type=str.lower)
