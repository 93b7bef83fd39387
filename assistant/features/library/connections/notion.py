"""Notion's API: search by the last edit, and each page as Markdown."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Annotated, Any

import msgspec

from assistant.base.clock import now
from assistant.base.errors import InvalidInput, NetworkError
from assistant.features.library.connections.remote import (
    READERS,
    Gone,
    Id,
    Listed,
    Moment,
    Remote,
    unreadable,
)

VERSION = "2026-03-11"
PAGE_SIZE = 100
# The time of an edit is rounded down to the minute, so a page may change again and keep its time.
SETTLED_AFTER = timedelta(minutes=2)
MOST_PARTS = 200  # of a page that is too long for one answer


class _Page(msgspec.Struct):
    """A page or a database's row, without its text."""

    id: Annotated[str, msgspec.Meta(pattern=r"^(?:[0-9a-f]-?){32}\Z")]
    last_edited_time: Moment
    url: str = ""
    in_trash: bool = False
    properties: dict[str, Any] = {}


class _Results(msgspec.Struct):
    """One page of a search."""

    results: list[Any]
    has_more: bool
    next_cursor: str | None = None


class _Text(msgspec.Struct):
    """A page's or a block's Markdown, and the blocks that are missing from it."""

    markdown: str
    unknown_block_ids: list[Id] = []


class Notion(Remote):
    """Mirrors the pages that are shared with an integration. A database's rows are pages too."""

    title = "Notion"
    address = "https://api.notion.com"
    where_the_key_is = (
        "Make an internal integration that may read content, in Notion's settings under Connections. "
        "Give it the pages and databases that you want here, and paste its token."
    )
    pace = (170, 60)
    reader = f"{READERS}:read_page"
    is_mirrored = True

    def headers(self) -> Mapping[str, str]:
        return {"Authorization": f"Bearer {self._login.key}", "Notion-Version": VERSION}

    async def check(self) -> None:
        await self._search(None, 1)

    async def listed(self, since: datetime | None, folder_ids: Sequence[str]) -> AsyncIterator[Listed]:
        async for entry in self._pages(self._search):
            try:
                page = msgspec.convert(entry, _Page)
            except msgspec.ValidationError:
                yield unreadable(entry, "id")
                continue
            if since and page.last_edited_time < since:
                return
            if not page.in_trash:
                yield _listed(page)

    async def _search(self, cursor: str | None, size: int = PAGE_SIZE) -> tuple[list[Any], str | None]:
        body: dict[str, object] = {
            "filter": {"property": "object", "value": "page"},
            "sort": {"timestamp": "last_edited_time", "direction": "descending"},
            "page_size": size,
        }
        if cursor:
            body["start_cursor"] = cursor
        found = await self._ask("POST", "/v1/search", _Results, body)
        return found.results, self._next_cursor(found.next_cursor, has_more=found.has_more)

    async def look_up(self, key: str) -> Listed:
        """Notion does not promise that its search finds every page."""
        page = await self._get(f"/v1/pages/{key}", _Page)
        if page.in_trash:
            raise Gone("It is in Notion's trash.")
        return _listed(page)

    async def fetch(self, item: Listed) -> object:
        page: _Page = item.record
        try:
            text = await self._text_of(page.id)
        except Gone:
            await self.look_up(page.id)
            raise NetworkError("Notion does not give its text. May the integration read content?") from None
        return {
            "id": page.id.replace("-", ""),
            "title": item.title,
            "url": page.url,
            "edited_at": page.last_edited_time,
            "properties": page.properties,
            "markdown": text,
        }

    async def _text_of(self, page_id: str) -> str:
        """What did not fit the first answer follows at the end."""
        first = await self._markdown(page_id)
        parts = [first.markdown]
        missing = list(first.unknown_block_ids)
        for block_id in missing:
            if len(missing) > MOST_PARTS:
                raise InvalidInput(f"It comes in more than {MOST_PARTS} parts, which is the limit.")
            with suppress(InvalidInput):  # it is not shared, or has no text
                part = await self._markdown(block_id)
                parts.append(part.markdown)
                missing.extend(each for each in part.unknown_block_ids if each not in missing)
        return "\n".join(parts)

    async def _markdown(self, block_id: str) -> _Text:
        return await self._get(f"/v1/pages/{block_id}/markdown", _Text, include_transcript="true")


def _listed(page: _Page) -> Listed:
    is_settled = now() - page.last_edited_time > SETTLED_AFTER
    version = page.last_edited_time.isoformat() if is_settled else ""
    return Listed(page.id, _title_of(page), page.last_edited_time, version, page)


def _title_of(page: _Page) -> str:
    for value in page.properties.values():
        match value:
            case {"type": "title", "title": [_, *_] as parts}:
                return "".join(str(part.get("plain_text", "")) for part in parts if isinstance(part, dict))
    return "Untitled"
