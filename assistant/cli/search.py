"""The command `search`."""

from argparse import Namespace

from assistant.base.errors import AssistantError
from assistant.core.extension.terminal import Commands
from assistant.core.search.items import Hit
from assistant.core.search.service import Search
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
        search = commands.add("search", self.search, "search chats, the journal, memories and sources")
        search.add_argument(
            "query", metavar="QUERY", nargs="+", help="or - for one a line from standard input"
        )
        search.add_argument("--limit", metavar="N", type=int, default=10, help="the most hits (default: 10)")

    async def search(self, arguments: Namespace) -> None:
        await self._prepare()
        from_input = arguments.query == ["-"]
        queries = output.input_lines() if from_input else [" ".join(arguments.query)]
        for query in queries:
            hits = await self._search.find(query, arguments.limit)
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


def _record(hit: Hit) -> dict[str, object]:
    return {
        "kind": hit.source.kind,
        "text": f"{hit.item.title}\n{hit.item.text}".strip(),
        "time": hit.item.time.isoformat(),
        "id": hit.ref_id,
    }


def _line(hit: Hit) -> str:
    return f"{hit.item.time:%Y-%m-%d %H:%M}  {hit.item.label or hit.source.label}: {hit.excerpt}"
