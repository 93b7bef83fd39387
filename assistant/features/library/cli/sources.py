"""The commands `sources` and `feeds`."""

from argparse import ArgumentParser, Namespace
from datetime import datetime

from assistant.base.clock import local_time
from assistant.base.errors import InvalidInput
from assistant.base.text import count_text
from assistant.base.values import Trigger
from assistant.core.extension.terminal import Commands
from assistant.core.importing.service import Imports
from assistant.features.library.cli.connections import ConnectionCommands
from assistant.features.library.feeds import health_of
from assistant.features.library.listing import ListedSource
from assistant.features.library.runs import state_of
from assistant.features.library.service import Library
from assistant.features.library.tables import Feed, Weighting
from assistant.terminal import output
from assistant.terminal.imports import print_imported, take_each

RUNS_LISTED = 50


class SourceCommands:
    """Lists, adds, weights and removes sources, and answers their action items."""

    def __init__(self, library: Library, imports: Imports) -> None:
        self._library = library
        self._imports = imports

    def declare(self, commands: Commands) -> None:
        sources = commands.add_family("sources", self.list_sources, "the folders and files that are read")
        sources.add("list", self.list_sources, "list them, with what could not be read")
        add = sources.add("add", self.add, "watch a folder, or take in a file or an article")
        add.add_argument("places", metavar="PLACE", nargs="+", help="a path, or an article's address")
        _allow_yes(sources.add_with_id("remove", self.remove, "remove one; its files stay"))
        weigh = sources.add_with_id("weigh", self.weigh, "set a source's or a feed's weighting")
        weightings = [weighting.lower() for weighting in Weighting]
        weigh.add_argument("weighting", choices=weightings, type=str.lower)
        sources.add("actions", self.list_actions, "list the action items that wait")
        remind = sources.add_with_id("remind", self.remind, "make a reminder of an action item")
        remind.add_argument("when", metavar="WHEN", nargs="*", help="such as: friday at 10")
        sources.add_with_id("dismiss", self.dismiss, "dismiss an action item")
        sources.add("activity", self.list_runs, "list the background runs")
        ConnectionCommands(self._library).declare(sources)

    async def list_sources(self, arguments: Namespace) -> None:
        sources = [listed for listed in await self._library.sources.all() if not listed.feed]
        for listed in sources:
            source = listed.source
            record = _source_record(listed) | {
                "kind": source.kind.lower(),
                "problem": listed.problem,
                "skipped": [{"where": where, "why": why} for where, why in listed.skipped],
            }
            if listed.connection:
                record["synced_at"] = _iso_time(listed.connection.synced_at)
            lines = [f"{source.id}  {source.shown_as}: {listed.state} · {source.weighting.label}"]
            lines += [f"  {where}: {why}" for where, why in listed.skipped]
            output.result(arguments, record, "\n".join(lines))
        if not sources:
            output.note("There is no source yet. `assistant sources add FOLDER` watches one.")

    async def add(self, arguments: Namespace) -> int:
        importer = self._library.importer(is_chosen=True)
        return await take_each(self._imports, arguments, arguments.places, [importer])

    async def remove(self, arguments: Namespace) -> None:
        await _remove_with_consent(self._library, arguments)

    async def weigh(self, arguments: Namespace) -> None:
        weighting = Weighting(arguments.weighting.upper())
        await self._library.sources.weigh(arguments.id, weighting)
        record = {"id": arguments.id, "weighting": arguments.weighting}
        output.result(arguments, record, f"{weighting.label}.")

    async def list_actions(self, arguments: Namespace) -> None:
        offers = await self._library.actions.waiting()
        for offer in offers:
            item = offer.item
            record = {
                "id": item.id,
                "text": item.text,
                "owner": item.owner,
                "due": item.due,
                "document": offer.document.title,
            }
            output.result(arguments, record, f"{item.id}  {offer.words} ({offer.document.title})")
        if not offers:
            output.note("No action item waits. New transcripts are gone through by `assistant jobs run`.")

    async def remind(self, arguments: Namespace) -> None:
        offer = await self._library.actions.find(arguments.id)
        when = " ".join(arguments.when) or offer.when
        reply = await self._library.actions.remind(offer, when, Trigger.COMMAND_LINE)
        output.result(arguments, {"reply": reply}, reply)

    async def dismiss(self, arguments: Namespace) -> None:
        offer = await self._library.actions.find(arguments.id)
        await self._library.actions.answer([offer])
        output.result(arguments, {"id": arguments.id}, "Dismissed.")

    async def list_runs(self, arguments: Namespace) -> None:
        for run, title in await self._library.runs.newest(RUNS_LISTED):
            status, text = state_of(run)
            record = {
                "time": _iso_time(run.started_at),
                "kind": run.kind,
                "status": status.lower(),
                "summary": text,
                "done": run.done,
                "total": run.total,
                "cursor": run.cursor,
            }
            output.result(arguments, record, f"{local_time(run.started_at):%Y-%m-%d %H:%M}  {title}: {text}")


class FeedCommands:
    """Lists, follows, checks and removes feeds."""

    def __init__(self, library: Library) -> None:
        self._library = library

    def declare(self, commands: Commands) -> None:
        feeds = commands.add_family("feeds", self.list_feeds, "RSS and Atom feeds")
        feeds.add("list", self.list_feeds, "list them, with their health")
        add = feeds.add("add", self.follow, "follow a feed, or a site's")
        add.add_argument("address", metavar="ADDRESS")
        _allow_yes(feeds.add_with_id("remove", self.unfollow, "stop following one, and remove its items"))
        feeds.add("poll", self.poll, "check them all now")

    async def _feeds(self) -> list[tuple[ListedSource, Feed]]:
        return [(listed, listed.feed) for listed in await self._library.sources.all() if listed.feed]

    async def list_feeds(self, arguments: Namespace) -> None:
        feeds = await self._feeds()
        for listed, feed in feeds:
            source = listed.source
            record = _source_record(listed) | {
                "last_success_at": _iso_time(feed.last_success_at),
                "last_failure_at": _iso_time(feed.last_failure_at),
                "next_poll_at": _iso_time(feed.next_poll_at),
                "problem": feed.problem,
                "failures": feed.failures,
            }
            heading = f"{source.id}  {source.title} ({listed.documents:,}): {health_of(feed)}"
            output.result(arguments, record, f"{heading}\n   {source.location}")
        if not feeds:
            output.note("You follow no feed. `assistant feeds add ADDRESS` adds one.")

    async def follow(self, arguments: Namespace) -> None:
        source, report = await self._library.feeds.add(arguments.address)
        print_imported(arguments, report, {"path": source.location}, f"Following {source.title}")

    async def unfollow(self, arguments: Namespace) -> None:
        if not any(feed.source_id == arguments.id for _, feed in await self._feeds()):
            raise InvalidInput(f"There is no feed {arguments.id}.")
        await _remove_with_consent(self._library, arguments)

    async def poll(self, arguments: Namespace) -> int:
        status = 0
        for listed, feed in await self._feeds():
            if feed.next_poll_at is None:  # it is gone for good
                continue
            source = listed.source
            report = await self._library.feeds.poll(source.id)
            print_imported(arguments, report, {"path": source.location}, source.title)
            if report.skipped:
                status = 1
        return status


def _allow_yes(parser: ArgumentParser) -> None:
    parser.add_argument("--yes", action="store_true", help="do not ask first")


async def _remove_with_consent(library: Library, arguments: Namespace) -> None:
    source = await library.sources.get(arguments.id)
    counts = {listed.source.id: listed.documents for listed in await library.sources.all()}
    documents = counts[source.id]
    output.note(
        f"This erases {count_text(documents, 'document')} of {source.shown_as}, from the backups too."
    )
    output.require_consent(arguments, "Remove it? This cannot be undone.")
    await library.remove_source(source.id)
    output.result(arguments, {"id": source.id, "documents": documents}, f"Removed {source.shown_as}.")


def _iso_time(moment: datetime | None) -> str | None:
    return local_time(moment).isoformat() if moment else None


def _source_record(listed: ListedSource) -> dict[str, object]:
    source = listed.source
    return {
        "id": source.id,
        "title": source.title,
        "location": source.location,
        "documents": listed.documents,
        "weighting": source.weighting.lower(),
        "trail": [
            {"time": _iso_time(change.created_at), "from": change.before.lower(), "to": change.after.lower()}
            for change in listed.trail
        ],
    }
