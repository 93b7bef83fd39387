"""The commands `sources` and `feeds`."""

from argparse import Namespace
from datetime import datetime

from assistant.base.errors import InvalidInput
from assistant.base.text import count_text
from assistant.base.values import Trigger
from assistant.core.core import Core
from assistant.features.library.feeds import health_of
from assistant.features.library.runs import state_of
from assistant.features.library.service import Library
from assistant.features.library.sources import Listed
from assistant.features.library.tables import Weighting
from assistant.terminal import output
from assistant.terminal.imports import print_imported, take_each

RUNS_LISTED = 50


def _time(moment: datetime | None) -> str | None:
    return moment.astimezone().isoformat() if moment else None


def _record(listed: Listed) -> dict[str, object]:
    source = listed.source
    trail = [
        {"time": _time(it.created_at), "from": it.before.lower(), "to": it.after.lower()}
        for it in listed.trail
    ]
    about = {
        "id": source.id,
        "title": source.title,
        "location": source.location,
        "documents": listed.documents,
    }
    return about | {"weighting": source.weighting.lower(), "trail": trail}


async def list_sources(core: Core, arguments: Namespace) -> None:
    for each in (found := [it for it in await core.service(Library).sources.all() if not it.feed]):
        source, skipped = each.source, [{"where": where, "why": why} for where, why in each.skipped]
        lines = [
            f"{source.id}  {source.location}: {each.state} · {source.weighting.label}",
            *(f"  {where}: {why}" for where, why in each.skipped),
        ]
        record = {"kind": source.kind.lower(), "problem": source.problem, "skipped": skipped}
        output.result(arguments, _record(each) | record, "\n".join(lines))
    if not found:
        output.note("There is no source yet. `assistant sources add FOLDER` watches one.")


async def add(core: Core, arguments: Namespace) -> int:
    return await take_each(
        core.imports, arguments, arguments.places, [core.service(Library).importer(is_chosen=True)]
    )


async def _remove(core: Core, arguments: Namespace) -> None:
    sources = core.service(Library).sources
    source = await sources.get(arguments.id)
    documents = next(each.documents for each in await sources.all() if each.source.id == source.id)
    output.note(
        f"This erases {count_text(documents, 'document')} of {source.location}, from the backups too."
    )
    output.require_consent(arguments, "Remove it? This cannot be undone.")
    await sources.remove(source.id)
    output.result(arguments, {"id": source.id, "documents": documents}, f"Removed {source.location}.")


remove = _remove


async def unfollow(core: Core, arguments: Namespace) -> None:
    if not any(it.feed and it.source.id == arguments.id for it in await core.service(Library).sources.all()):
        raise InvalidInput(f"There is no feed {arguments.id}.")
    await _remove(core, arguments)


async def weigh(core: Core, arguments: Namespace) -> None:
    await core.service(Library).sources.weigh(
        arguments.id, weighting := Weighting(arguments.weighting.upper())
    )
    output.result(arguments, {"id": arguments.id, "weighting": arguments.weighting}, f"{weighting.label}.")


async def actions(core: Core, arguments: Namespace) -> None:
    for each in (offers := await core.service(Library).actions.waiting()):
        record = {"id": each.item.id, "text": each.item.text, "owner": each.item.owner, "due": each.item.due}
        output.result(
            arguments,
            record | {"document": each.document.title},
            f"{each.item.id}  {each.words} ({each.document.title})",
        )
    if not offers:
        output.note("No action item waits. New transcripts are gone through by `assistant jobs run`.")


async def remind(core: Core, arguments: Namespace) -> None:
    offer = await (items := core.service(Library).actions).find(arguments.id)
    reply = await items.remind(offer, " ".join(arguments.when) or offer.when, Trigger.COMMAND_LINE)
    output.result(arguments, {"reply": reply}, reply)


async def dismiss(core: Core, arguments: Namespace) -> None:
    await (items := core.service(Library).actions).answer([await items.find(arguments.id)])
    output.result(arguments, {"id": arguments.id}, "Dismissed.")


async def activity(core: Core, arguments: Namespace) -> None:
    for run, title in await core.service(Library).runs.newest(RUNS_LISTED):
        status, text = state_of(run)
        record = {"time": _time(run.started_at), "kind": run.kind, "status": status.lower(), "summary": text}
        progress = {"done": run.done, "total": run.total, "cursor": run.cursor}
        output.result(
            arguments, record | progress, f"{run.started_at.astimezone():%Y-%m-%d %H:%M}  {title}: {text}"
        )


async def list_feeds(core: Core, arguments: Namespace) -> None:
    for each, feed in (
        found := [(it, it.feed) for it in await core.service(Library).sources.all() if it.feed]
    ):
        times = {
            name: _time(getattr(feed, name))
            for name in ("last_success_at", "last_failure_at", "next_poll_at")
        }
        record = _record(each) | times | {"problem": feed.problem, "failures": feed.failures}
        output.result(
            arguments,
            record,
            f"{each.source.id}  {each.source.title} ({each.documents:,}): {health_of(feed)}\n"
            f"   {each.source.location}",
        )
    if not found:
        output.note("You follow no feed. `assistant feeds add ADDRESS` adds one.")


async def follow(core: Core, arguments: Namespace) -> None:
    source, result = await core.service(Library).feeds.add(arguments.address)
    print_imported(arguments, result, {"path": source.location}, f"Following {source.title}")


async def poll(core: Core, arguments: Namespace) -> int:
    library, status = core.service(Library), 0
    for source in (
        each.source for each in await library.sources.all() if each.feed and each.feed.next_poll_at
    ):
        print_imported(
            arguments, result := await library.feeds.poll(source.id), {"path": source.location}, source.title
        )
        status |= bool(result.skipped)
    return status
