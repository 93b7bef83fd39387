"""Newsletters, and pages that a browser saved as one file."""

import email.policy
import re
from collections.abc import Iterator
from email.utils import parseaddr
from typing import IO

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


def letter(name: str, data: bytes) -> Document:
    if len(data) > MAX_MESSAGE:
        raise InvalidInput("It is over 100 MB, which is the limit.")
    message = email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf"), policy=email.policy.default)
    if message.get_content_subtype() in ("encrypted", "pkcs7-mime", "x-pkcs7-mime"):
        raise InvalidInput("It is encrypted.")
    if (body := message.get_body(("html", "plain"))) is None:
        raise InvalidInput("It has no text, or only pictures.")
    raw = body.get_payload(decode=True)
    text = body.get_content() if body.get_content_charset() or not isinstance(raw, bytes) else decoded(raw)
    if message["Snapshot-Content-Location"]:
        page = pages.article(name, text)
        page.url = short(message["Snapshot-Content-Location"], 2000)
        return page
    blocks = pages.paragraphs(text) if body.get_content_subtype() == "html" else notes.text_paragraphs(text)
    sender, sent = parseaddr(str(message["From"] or "")), getattr(message["Date"], "datetime", None)
    kept = [each for each in blocks if len(each.text) > 300 or not _FOOTER.search(each.text)]
    if not (message["List-Unsubscribe"] or body.get_content_subtype() == "html"):  # somebody's own words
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
