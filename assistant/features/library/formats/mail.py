"""Reads newsletters and other letters, and pages that a browser saved as one file."""

import codecs
import email.policy
import re
from collections.abc import Iterator
from datetime import datetime
from email.message import EmailMessage
from email.utils import parseaddr
from typing import IO, Any

from assistant.base.errors import InvalidInput
from assistant.core.files.dates import YEARS, localised
from assistant.core.files.text import decoded
from assistant.features.library.documents import LONGEST_ADDRESS, PROPERTIES, Document, Genre, Passage
from assistant.features.library.formats import notes, pages
from assistant.features.library.formats.passages import packed, short, title_of

MAX_MESSAGE = 100 * 10**6
LONGEST_LINE = 10**6
LONGEST_FOOTER = 300
ATTACHMENT = "Attachments are not read. Save it, and import that."
WITHOUT_FOOTERS = "The lines of newsletters that are about subscribing are left out."
_FOOTER = re.compile(
    r"(?i)\bunsubscribe\b|view (?:this \w+ )?in (?:your |a )?browser|you(?:'re| are) receiving this"
)
_SEPARATOR = re.compile(rb"(?:\xef\xbb\xbf)?From \S+ .*\d{4}")


def messages_in(mailbox: IO[bytes]) -> Iterator[bytes]:
    """The messages of an mbox. Python's reader would open it for writing, and cannot read one in a zip."""
    message = bytearray()
    while line := mailbox.readline(LONGEST_LINE):
        if _SEPARATOR.match(line):
            if message.strip():
                yield bytes(message)
            message.clear()
        elif len(message) <= MAX_MESSAGE:
            is_escaped = line.startswith(b">From ")
            message += line[1:] if is_escaped else line
    if message.strip():
        yield bytes(message)


def letter(name: str, data: bytes) -> Document:
    """One message, or the page in an MHTML file."""
    if len(data) > MAX_MESSAGE:
        raise InvalidInput("It is over 100 MB, which is the limit.")
    message = email.message_from_bytes(data.removeprefix(codecs.BOM_UTF8), policy=email.policy.default)
    if message.get_content_subtype() in ("encrypted", "pkcs7-mime", "x-pkcs7-mime"):
        raise InvalidInput("It is encrypted.")
    bodies = list(_bodies(message))
    if not bodies:
        raise InvalidInput("It has no text, or only pictures.")
    if address := message["Snapshot-Content-Location"]:
        page = pages.article(name, _text_of(bodies[0]))
        page.url = short(address, LONGEST_ADDRESS)
        return page
    return _letter_from(name, message, bodies)


def _letter_from(name: str, message: Any, bodies: list[Any]) -> Document:
    paragraphs = [paragraph for body in bodies for paragraph in _paragraphs(body)]
    kept = paragraphs
    # A plain letter is somebody's own words, and has no footer.
    if message["List-Unsubscribe"] or bodies[0].get_content_subtype() == "html":
        kept = [paragraph for paragraph in paragraphs if not _is_footer(paragraph.text)]
    recipients = "\n".join(f"{field}: {message[field]}" for field in ("To", "Cc", "Bcc") if message[field])
    file_names = [short(part.get_filename()) for part in message.walk()]
    sender_name, sender_address = parseaddr(str(message["From"] or ""))
    return Document(
        Genre.LETTER,
        short(message["Subject"]) or title_of(name),
        packed([*kept, Passage(recipients, PROPERTIES)]),
        author=short(sender_name or sender_address),
        time=_time_sent(message),
        identity=f"mail {short(message['Message-ID'])}" if message["Message-ID"] else "",
        left_out=[(f"attachment {file_name}", ATTACHMENT) for file_name in file_names if file_name],
        notes=[WITHOUT_FOOTERS] if len(kept) < len(paragraphs) else [],
    )


def _is_footer(text: str) -> bool:
    return len(text) <= LONGEST_FOOTER and bool(_FOOTER.search(text))


def _time_sent(message: Any) -> datetime | None:
    sent = getattr(message["Date"], "datetime", None)
    return localised(sent) if sent and sent.year in YEARS else None


def _bodies(part: Any) -> Iterator[Any]:
    """The parts with the letter's text. A picture cuts that in two, and a forwarded letter is one more."""
    content_type = part.get_content_type()
    if content_type == "multipart/alternative":
        yield from _bodies(max(part.iter_parts(), key=_is_rich, default=EmailMessage()))
    elif content_type == "multipart/related":
        if body := part.get_body(("html", "plain")):
            yield body
    elif part.is_attachment():
        return
    elif part.is_multipart():
        for inner in part.get_payload():
            yield from _bodies(inner)
    elif content_type in ("text/html", "text/plain") and part.get_payload():
        yield part


def _is_rich(part: Any) -> bool:
    return bool(part.is_multipart() or part.get_content_subtype() == "html")


def _text_of(body: Any) -> str:
    if body.get_content_charset():
        return str(body.get_content())
    return decoded(body.get_payload(decode=True))


def _paragraphs(body: Any) -> list[Passage]:
    if body.get_content_subtype() == "html":
        return pages.paragraphs(_text_of(body))
    return notes.text_paragraphs(_text_of(body))
