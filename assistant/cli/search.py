"""The command `search`."""

from argparse import Namespace
from datetime import date, timedelta

from assistant.base.errors import AssistantError
from assistant.core.extension.terminal import Commands
from assistant.core.search.filters import Filters
from assistant.core.search.items import Hit
from assistant.core.search.service import Search
from assistant.core.tools.times_in_words import past_period_in
from assistant.inference.catalogue import MINILM
from assistant.terminal import output
from assistant.terminal.downloads import Downloads


class SearchCommand:
    """Searches all that is saved, for one query or for each line of input."""

    def __init__(
        self,
        search: Search,
        downloads: Downloads,
    ) -> None:
        self._search = search
        self._downloads = downloads

    def declare(self, commands: Commands) -> None:
        search = commands.add("search", self.search, "search all that you have saved")
        search.add_argument(
            "query", metavar="QUERY", nargs="+", help="or - for one a line from standard input"
        )
        search.add_argument("--limit", metavar="N", type=int, default=10, help="the most hits (default: 10)")
        kinds = list(self._search.sources)
        search.add_argument(
            "--kind", metavar="KIND", action="append", choices=kinds, type=str.lower, help=", ".join(kinds)
        )
        search.add_argument("--when", metavar="TIME", help="only items of then, such as “last March”")
        search.add_argument("--tag", default="", help="only entries and notes with this tag")

    async def search(self, arguments: Namespace) -> None:
        filters = Filters(tuple(arguments.kind or ()), _days_in(arguments.when), arguments.tag)
        await self._prepare()
        from_input = arguments.query == ["-"]
        queries = output.input_lines() if from_input else [" ".join(arguments.query)]
        for query in queries:
            hits = await self._search.find(query, arguments.limit, filters)
            lines = [_line(hit) for hit in hits]
            if from_input:
                lines.insert(0, f"# {query}")
            if lines or arguments.json:
                record = {"query": query, "hits": [_record(hit) for hit in hits]}
                output.result(arguments, record, "\n".join(lines))
            else:
                output.note("Nothing fits.")

    async def _prepare(self) -> None:
        """Without the model, or before the index has caught up, a search still goes by keyword."""
        if await self._search.lacks_model():
            try:
                await self._downloads.install(MINILM)
            except AssistantError as error:
                output.note(f"Searching by keyword only. {error}")
        if await self._search.is_behind():
            output.note(
                "Some items are found only by keyword so far. `assistant jobs run` indexes their meaning."
            )


def _days_in(words: str | None) -> tuple[date, date] | None:
    if words is None:
        return None
    start, end = past_period_in(words)
    return start.date(), (end - timedelta(seconds=1)).date()


def _record(hit: Hit) -> dict[str, object]:
    return {
        "kind": hit.source.kind,
        "text": f"{hit.item.title}\n{hit.item.text}".strip(),
        "time": hit.item.time.isoformat(),
        "id": hit.ref_id,
    }


def _line(hit: Hit) -> str:
    return f"{hit.item.time:%Y-%m-%d %H:%M}  {hit.item.label or hit.source.label}: {hit.excerpt}"
