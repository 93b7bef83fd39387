"""Parses RSS, Atom and OPML, and finds the feeds that a page names. Nothing here makes a request."""

import base64
import codecs
import io
import re
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

import feedparser
import lxml.html
import msgspec

from assistant.base.errors import InvalidInput
from assistant.core.files.bundles import member_of
from assistant.core.files.dates import YEARS
from assistant.core.files.text import decoded
from assistant.features.library.documents import (
    LONGEST_ADDRESS,
    Document,
    Genre,
    ParsedResponse,
    Passage,
    digest_of,
)
from assistant.features.library.formats import pages
from assistant.features.library.formats.notes import text_paragraphs
from assistant.features.library.formats.passages import packed, short

MAX_ITEMS = 2000
MAX_ITEM_CHARACTERS = 200_000
MAX_OPML_BYTES = 20 * 10**6
WHAT_IS_KEPT = "Of a feed's item, the title, author, link, date and fullest text are kept."
_CDATA_OR_BARE_AMPERSAND = re.compile(rb"(?s)(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!#?\w+;)")
_TRACKING = re.compile(r"utm_|(?:fbclid|gclid|mc_cid|mc_eid|ref|source)$")
_WEEKDAY = re.compile(r"^\D+, *")
_FEED_LINKS = "//link[@href][contains(@type, 'rss+xml') or contains(@type, 'atom+xml')]"


def read_response(body: str, url: str, content_type: str) -> object:
    """The worker's entry for what a server has sent. Gives a `ParsedResponse`."""
    data = base64.b64decode(body)
    feed = parse(data, url, content_type)
    if feed is None:
        return msgspec.to_builtins(ParsedResponse(is_feed=False, named_feeds=_named_feeds(data, url)))
    title, items = feed
    return msgspec.to_builtins(ParsedResponse(is_feed=True, title=title, items=items))


def read_page(body: str, url: str) -> object:
    """The worker's entry for an article or a PDF that is to be saved. Gives a `Document`."""
    from assistant.features.library.formats.papers import pdf

    data = base64.b64decode(body)
    name = urlsplit(url).path.rstrip("/") or f"{urlsplit(url).hostname}.html"
    page = pdf(name, data) if data.startswith(b"%PDF-") else pages.article(name, decoded(data))
    is_binary = page.genre is Genre.ARTICLE and b"\0" in data[:1000]
    if not page.passages or is_binary:
        raise InvalidInput("That page has no text that can be read without running its scripts.")
    page.url = url
    page.identity = f"saved {_canonical(url)}"
    page.key = "page"
    return msgspec.to_builtins(page)


def subscriptions(path: str) -> list[tuple[str, str]]:
    """The worker's entry for an OPML file. Gives the address and the title of each feed."""
    import listparser

    data = member_of(Path(path)).whole(MAX_OPML_BYTES).removeprefix(codecs.BOM_UTF8).lstrip()
    feeds = listparser.parse(_well_formed(data))["feeds"]
    return [(short(feed["url"], LONGEST_ADDRESS), short(feed.get("title"))) for feed in feeds]


def parse(data: bytes, url: str = "", content_type: str = "") -> tuple[str, list[Document]] | None:
    """A feed's title and its items. None where the data is no feed."""
    headers = {"content-location": url, "content-type": content_type or "application/xml"}
    parsed = feedparser.parse(io.BytesIO(_well_formed(data)), response_headers=headers, sanitize_html=False)
    is_wrecked = parsed.get("bozo") and not parsed.entries and not parsed.feed.get("title")
    if not parsed.get("version") or is_wrecked:
        return None
    base = url or _web_address(parsed.feed.get("link", ""), "")
    read = [_item(dict(entry), base) for entry in parsed.entries[:MAX_ITEMS]]
    items = [item for item in read if item.title]
    missing = len(parsed.entries) - len(items)
    if items and missing:
        why = f"They have no title and no text, or come after the first {MAX_ITEMS:,}."
        items[-1].left_out.append((f"{missing:,} of its items", why))
    _tell_apart(items)
    return short(pages.text_of(parsed.feed.get("title", ""))), items


def _tell_apart(items: list[Document]) -> None:
    """Gives each item its identity and a key of its own. Some feeds give all items one link, or one id."""
    link_counts = Counter(_canonical(item.url) for item in items)
    key_counts = Counter(item.key for item in items)
    for item in items:
        link = _canonical(item.url)
        _, _, path = link.partition("/")
        if path and link_counts[link] == 1:
            item.identity = f"web {link}"
        else:
            item.identity = f"item {digest_of([item.title, item.passages])}"
        if key_counts[item.key] > 1:
            item.key = digest_of([item.key, item.url, item.title])


def _item(entry: dict[str, Any], base: str) -> Document:
    summary = entry.get("summary_detail") or {"value": entry.get("summary", "")}
    fullest = max([*entry.get("content", ()), summary], key=_length_of)
    passages = packed(_paragraphs(fullest))
    title = short(" ".join(paragraph.text for paragraph in _paragraphs(entry.get("title_detail") or {})))
    if not title and passages:
        title = short(passages[0].text, 80)
    url = _web_address(entry.get("link", ""), base)
    item = Document(
        Genre.FEED_ITEM,
        title,
        passages or [Passage(title)],
        author=short(entry.get("author_detail", {}).get("name") or entry.get("author")),
        url=url,
        time=_time_of(entry),
        key=digest_of(short(entry.get("id"), LONGEST_ADDRESS) or [url, title]),
        notes=[WHAT_IS_KEPT],
    )
    if _length_of(fullest) > MAX_ITEM_CHARACTERS:
        item.left_out.append((f"“{title}”", f"Only its first {MAX_ITEM_CHARACTERS:,} characters are kept."))
    return item


def _length_of(detail: dict[str, Any]) -> int:
    return len(detail.get("value", ""))


def _paragraphs(detail: dict[str, Any]) -> list[Passage]:
    """A `detail` is feedparser's form of a text with its type."""
    text = detail.get("value", "")[:MAX_ITEM_CHARACTERS]
    if "html" in detail.get("type", ""):
        return pages.paragraphs(text)
    return text_paragraphs(text)


def _time_of(entry: dict[str, Any]) -> datetime | None:
    """When the item came out, and never later than now."""
    try:
        time = _stated_time(entry)
    except (ValueError, OverflowError):
        return None
    if time is None or time.year not in YEARS:
        return None
    return min(time, datetime.now(UTC))


def _stated_time(entry: dict[str, Any]) -> datetime | None:
    if parsed := entry.get("published_parsed") or entry.get("updated_parsed"):
        return datetime(*parsed[:6]).replace(tzinfo=UTC)  # noqa: DTZ001
    written = entry.get("published") or entry.get("updated")
    if not written:
        return None
    import dateparser  # for the publisher's language

    options: Any = {"RETURN_AS_TIMEZONE_AWARE": True, "STRICT_PARSING": True}
    time: datetime | None = dateparser.parse(_WEEKDAY.sub("", written[:80]), settings=options)
    return time


def _well_formed(data: bytes) -> bytes:
    """Many real files have a bare "&", at which a parser's recovery would change or cut the text."""
    is_utf_16 = b"\0" in data[:100]
    if is_utf_16:
        return data
    return _CDATA_OR_BARE_AMPERSAND.sub(lambda match: match[1] or b"&amp;", data)


def _web_address(link: str, base: str) -> str:
    """The link as a whole address. Empty where it leads to no web page."""
    if not link:
        return ""
    with suppress(ValueError):
        address = urljoin(base, link.strip())
        if urlsplit(address).scheme in ("http", "https"):
            return short(address, LONGEST_ADDRESS)
    return ""


def _canonical(url: str) -> str:
    """A form of an article's address that is the same whichever feed links to it."""
    parts = urlsplit(url)
    parameters = parse_qsl(parts.query, keep_blank_values=True)
    query = urlencode([(name, value) for name, value in parameters if not _TRACKING.match(name)])
    return f"{parts.netloc.lower().removeprefix('www.')}{parts.path.rstrip('/')}?{query}"


def _named_feeds(data: bytes, url: str) -> list[str]:
    """The addresses of the feeds that a page names, with those of its comments last."""
    page = lxml.html.document_fromstring(data + b"<p>")  # lxml refuses an empty page
    links = sorted(page.xpath(_FEED_LINKS), key=_is_of_comments)
    addresses = [_web_address(link.get("href"), url) for link in links]
    return [address for address in addresses if address]


def _is_of_comments(link: Any) -> bool:
    return "comment" in f"{link.get('title')} {link.get('href')}".lower()
