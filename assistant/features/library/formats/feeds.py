"""RSS, Atom and OPML, and the feeds that a page names. Nothing here makes a request."""

import base64
import io
import re
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

import feedparser
import lxml.html
import msgspec

from assistant.base.errors import InvalidInput
from assistant.core.files.dates import YEARS
from assistant.core.files.text import decoded
from assistant.features.library.documents import Document, Genre, ParsedResponse, Passage, digest_of
from assistant.features.library.formats import pages
from assistant.features.library.formats.notes import text_paragraphs
from assistant.features.library.formats.passages import packed, short

MAX_ITEMS = 2000
MAX_ITEM_CHARACTERS = 200_000
WHAT_IS_KEPT = "Of a feed's item, the title, author, link, date and fullest text are kept."
_CDATA_OR_BARE_AMPERSAND = re.compile(rb"(?s)(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!#?\w+;)")
_TRACKING = re.compile(r"utm_|(?:fbclid|gclid|mc_cid|mc_eid|ref|source)$")


def _well_formed(data: bytes) -> bytes:
    """Many real files have a bare "&", at which a parser's recovery would change or cut the text."""
    is_utf_16 = b"\0" in data[:100]
    return data if is_utf_16 else _CDATA_OR_BARE_AMPERSAND.sub(lambda found: found[1] or b"&amp;", data)


def _web_address(link: str, base: str) -> str:
    with suppress(ValueError):
        if link and urlsplit(whole := urljoin(base, link.strip())).scheme in ("http", "https"):
            return short(whole, 2000)
    return ""


def canonical(url: str) -> str:
    """The same for one article, whichever feed links to it."""
    parts = urlsplit(url)
    query = urlencode([each for each in parse_qsl(parts.query, True) if not _TRACKING.match(each[0])])
    return f"{parts.netloc.lower().removeprefix('www.')}{parts.path.rstrip('/')}?{query}"


def _time_of(entry: dict[str, Any]) -> datetime | None:
    time = None
    with suppress(ValueError, OverflowError):
        if parsed := entry.get("published_parsed") or entry.get("updated_parsed"):
            time = datetime(*parsed[:6]).replace(tzinfo=UTC)  # noqa: DTZ001
        elif written := (entry.get("published") or entry.get("updated") or "")[:80]:
            import dateparser  # for the publisher's language

            options: Any = {"RETURN_AS_TIMEZONE_AWARE": True, "STRICT_PARSING": True}
            time = dateparser.parse(re.sub(r"^\D+, *", "", written), settings=options)
    return min(time, datetime.now(UTC)) if time and time.year in YEARS else None


def _paragraphs(detail: dict[str, Any] | None) -> list[Passage]:
    text = (detail or {}).get("value", "")[:MAX_ITEM_CHARACTERS]
    return list(pages.paragraphs(text)) if "html" in (detail or {}).get("type", "") else text_paragraphs(text)


def _item(entry: dict[str, Any], base: str) -> Document:
    bodies = [*entry.get("content", ()), entry.get("summary_detail") or {"value": entry.get("summary", "")}]
    fullest = max(bodies, key=lambda it: len(it.get("value", "")))
    passages = packed(_paragraphs(fullest))
    title = short(" ".join(each.text for each in _paragraphs(entry.get("title_detail"))))
    title, url = (
        title or short(passages[0].text if passages else "", 80),
        _web_address(entry.get("link", ""), base),
    )
    author = short(entry.get("author_detail", {}).get("name") or entry.get("author"))
    item = Document(Genre.FEED_ITEM, title, passages or [Passage(title)], author, url, _time_of(entry))
    item.key = digest_of(short(entry.get("id"), 2000) or [url, title])
    item.notes = [WHAT_IS_KEPT]
    if len(fullest.get("value", "")) > MAX_ITEM_CHARACTERS:
        item.left_out = [(f"“{title}”", f"Only its first {MAX_ITEM_CHARACTERS:,} characters are kept.")]
    return item


def parse(data: bytes, url: str = "", content_type: str = "") -> tuple[str, list[Document]] | None:
    """Its title and its items; None where it is no feed."""
    headers = {"content-location": url, "content-type": content_type or "application/xml"}
    found = feedparser.parse(io.BytesIO(_well_formed(data)), response_headers=headers, sanitize_html=False)
    if not found.get("version") or (found.get("bozo") and not found.entries and not found.feed.get("title")):
        return None
    base = url or _web_address(found.feed.get("link", ""), "")
    items = [item for each in found.entries[:MAX_ITEMS] if (item := _item(dict(each), base)).title]
    if items and (missing := len(found.entries) - len(items)):
        why = f"They have no title and no text, or come after the first {MAX_ITEMS:,}."
        items[-1].left_out = [*items[-1].left_out, (f"{missing:,} of its items", why)]
    links, keys = Counter(canonical(each.url) for each in items), Counter(each.key for each in items)
    for each in items:  # some feeds give all their items one link, or one id
        is_own = each.url and links[canonical(each.url)] == 1 and canonical(each.url).partition("/")[2]
        words = [each.title, each.passages]
        each.identity = f"web {canonical(each.url)}" if is_own else f"item {digest_of(words)}"
        each.key = each.key if keys[each.key] == 1 else digest_of([each.key, each.url, each.title])
    return short(pages.text_of(found.feed.get("title", ""))), items


def _named_feeds(data: bytes, url: str) -> list[str]:
    page = lxml.html.document_fromstring(data + b"<p>")
    links = page.xpath("//link[@href][contains(@type, 'rss+xml') or contains(@type, 'atom+xml')]")
    links.sort(key=lambda it: "comment" in f"{it.get('title')} {it.get('href')}".lower())
    return list(filter(None, (_web_address(each.get("href"), url) for each in links)))


def read_response(body: str, url: str, content_type: str) -> object:
    """The worker's entry for what a server has sent. Gives a `ParsedResponse`."""
    data = base64.b64decode(body)
    feed = parse(data, url, content_type)
    if feed is None:
        return msgspec.to_builtins(ParsedResponse(is_feed=False, named_feeds=_named_feeds(data, url)))
    title, items = feed
    return msgspec.to_builtins(ParsedResponse(is_feed=True, title=title, items=items))


def read_page(body: str, url: str) -> object:
    """For the worker: an article or a PDF."""
    from assistant.features.library.formats.papers import pdf

    data, name = base64.b64decode(body), urlsplit(url).path.rstrip("/") or f"{urlsplit(url).hostname}.html"
    page = pdf(name, data) if data.startswith(b"%PDF-") else pages.article(name, decoded(data))
    if not page.passages or (page.genre is Genre.ARTICLE and b"\0" in data[:1000]):
        raise InvalidInput("That page has no text that can be read without running its scripts.")
    page.url, page.identity, page.key = url, f"saved {canonical(url)}", "page"
    return msgspec.to_builtins(page)


def subscriptions(path: str) -> list[tuple[str, str]]:
    """For the worker: the addresses and titles in an OPML file."""
    from pathlib import Path

    import listparser

    from assistant.core.files.bundles import member_of

    data = member_of(Path(path)).whole(20 * 10**6).removeprefix(b"\xef\xbb\xbf").lstrip()
    listed = listparser.parse(_well_formed(data))["feeds"]
    return [(short(each["url"], 2000), short(each.get("title"))) for each in listed]
