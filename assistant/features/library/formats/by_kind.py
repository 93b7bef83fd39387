"""Hands a file to the reader of its kind. A reader, with its library, loads only when a file needs it."""

import msgspec

from assistant.base.errors import InvalidInput
from assistant.core.files.bundles import Member
from assistant.features.library.documents import Document, Skipped
from assistant.features.library.formats.passages import require_length
from assistant.features.library.kinds import FileKind

MAX_TEXT_BYTES = 50 * 10**6
MAX_PAPER_BYTES = 200 * 10**6


def documents_in(member: Member, kind: FileKind, skipped: Skipped) -> list[Document]:
    """Reads the file. The rows or clippings that are left out of it are added to `skipped`."""
    if not member.size and kind is not FileKind.MARKDOWN:  # an empty note still has its title
        raise InvalidInput("It is empty.")
    match kind:
        case FileKind.PDF | FileKind.DOCX | FileKind.EPUB | FileKind.MAIL:
            return [_from_bytes(kind, member.name, member.whole(MAX_PAPER_BYTES))]
        case FileKind.FEED:
            return _feed_items(member)
        case FileKind.TABLE:
            from assistant.features.library.formats.tables import tables

            return tables(member, skipped)
        case FileKind.KINDLE:
            from assistant.features.library.formats.kindle import books

            return books(member.name, member.text(MAX_TEXT_BYTES), skipped)
        case _:
            return [_from_text(kind, member.name, member.text(MAX_TEXT_BYTES))]


def keyed_letter(name: str, data: bytes) -> Document:
    """One message, with a key that tells it from the others in its mailbox."""
    from assistant.features.library.formats.mail import letter

    document = letter(name, data)
    document.key = document.identity or document.digest
    return document


def _from_bytes(kind: FileKind, name: str, data: bytes) -> Document:
    if kind is FileKind.MAIL:
        return keyed_letter(name, data)
    if kind is FileKind.EPUB:
        from assistant.features.library.formats.epub import book

        return book(name, data)
    from assistant.features.library.formats.papers import docx, pdf

    return pdf(name, data) if kind is FileKind.PDF else docx(name, data)


def _from_text(kind: FileKind, name: str, text: str) -> Document:
    if kind is FileKind.HTML:  # most of it is not text, so its reader checks the length
        from assistant.features.library.formats.pages import article

        return article(name, text)
    require_length(len(text))
    if kind in (FileKind.SUBTITLES, FileKind.SPOKEN_TEXT):
        from assistant.features.library.formats.transcripts import spoken_text, subtitles

        return subtitles(name, text) if kind is FileKind.SUBTITLES else spoken_text(name, text)
    from assistant.features.library.formats.notes import markdown, plain_text

    return markdown(name, text) if kind is FileKind.MARKDOWN else plain_text(name, text)


def _feed_items(member: Member) -> list[Document]:
    from assistant.features.library.formats.feeds import parse

    title, items = parse(member.whole(MAX_TEXT_BYTES).lstrip()) or ("", [])
    if not items:
        raise InvalidInput("It is a feed with no item that can be read.")
    return [msgspec.structs.replace(item, author=item.author or title) for item in items]
