"""Newsletters, and pages that a browser saved as one file."""

import email.policy
import re
from collections.abc import Iterator
from email.message import EmailMessage
from email.utils import parseaddr
from typing import IO, Any

from assistant.base.errors import InvalidInput
from assistant.core.files.dates import YEARS, localised
from assistant.core.files.text import decoded
from assistant.features.library.documents import PROPERTIES, Document, Genre, Passage
from assistant.features.library.formats import notes, pages
from assistant.features.library.formats.passages import packed, short, title_of

MAX_MESSAGE = 100 * 10**6
WITHOUT_FOOTERS = "The lines of newsletters that are about subscribing are left out."
_FOOTER = re.compile(
    r"(?i)\bunsubscribe\b|view (?:this \w+ )?in (?:your |a )?browser|you(?:'re| are) receiving this"
)
_SEPARATOR = re.compile(rb"(?:\xef\xbb\xbf)?From \S+ .*\d{4}")


def messages_in(mailbox: IO[bytes]) -> Iterator[bytes]:
    """Python's own reader would open the file for writing, and cannot read one in a zip."""
    message = bytearray()
    while line := mailbox.readline(10**6):
        if _SEPARATOR.match(line):
            yield from [bytes(message)] * bool(message.strip())
            message.clear()
        elif len(message) <= MAX_MESSAGE:
            message += line[1:] if line.startswith(b">From ") else line
    yield from [bytes(message)] * bool(message.strip())


def _bodies(part: Any) -> Iterator[Any]:
    """A picture in the middle of a letter cuts its text into parts, and a forwarded letter is one more."""
    if part.get_content_type() == "multipart/alternative":
        yield from _bodies(max(part.iter_parts(), key=_is_rich, default=EmailMessage()))
    elif part.get_content_type() == "multipart/related":
        yield from filter(None, [part.get_body(("html", "plain"))])
    elif part.is_attachment():
        return
    elif part.is_multipart():
        for each in part.get_payload():
            yield from _bodies(each)
    elif part.get_content_type() in ("text/html", "text/plain") and part.get_payload():
        yield part


def _is_rich(part: Any) -> bool:
    return bool(part.is_multipart() or part.get_content_subtype() == "html")


def _text_of(body: Any) -> str:
    return str(body.get_content()) if body.get_content_charset() else decoded(body.get_payload(decode=True))


def _paragraphs(body: Any) -> list[Passage]:
    read = pages.paragraphs if body.get_content_subtype() == "html" else notes.text_paragraphs
    return read(_text_of(body))


def letter(name: str, data: bytes) -> Document:
    if len(data) > MAX_MESSAGE:
        raise InvalidInput("It is over 100 MB, which is the limit.")
    message = email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf"), policy=email.policy.default)
    if message.get_content_subtype() in ("encrypted", "pkcs7-mime", "x-pkcs7-mime"):
        raise InvalidInput("It is encrypted.")
    if not (bodies := list(_bodies(message))):
        raise InvalidInput("It has no text, or only pictures.")
    if message["Snapshot-Content-Location"]:
        page = pages.article(name, _text_of(bodies[0]))
        page.url = short(message["Snapshot-Content-Location"], 2000)
        return page
    blocks = [block for body in bodies for block in _paragraphs(body)]
    sender, sent = parseaddr(str(message["From"] or "")), getattr(message["Date"], "datetime", None)
    kept = [each for each in blocks if len(each.text) > 300 or not _FOOTER.search(each.text)]
    if not (message["List-Unsubscribe"] or bodies[0].get_content_subtype() == "html"):  # somebody's own words
        kept = blocks
    recipients = "\n".join(f"{field}: {message[field]}" for field in ("To", "Cc", "Bcc") if message[field])
    attachments = (short(part.get_filename()) for part in message.walk())
    return Document(
        Genre.LETTER,
        short(message["Subject"]) or title_of(name),
        packed([*kept, Passage(recipients, PROPERTIES)]),
        left_out=[
            (f"attachment {it}", "Attachments are not read. Save it, and import that.")
            for it in attachments
            if it
        ],
        notes=[WITHOUT_FOOTERS] if len(kept) < len(blocks) else [],
        author=short(sender[0] or sender[1]),
        time=localised(sent) if sent and sent.year in YEARS else None,
        identity=f"mail {short(message['Message-ID'])}" if message["Message-ID"] else "",
    )
