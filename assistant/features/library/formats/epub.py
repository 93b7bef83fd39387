"""Reads an EPUB book: its chapters, in the order of its spine."""

import io
import posixpath
import re
import zipfile
from typing import Any
from urllib.parse import unquote

import lxml.etree

from assistant.base.errors import InvalidInput
from assistant.core.files.text import decoded
from assistant.features.library.documents import PROPERTIES, Document, Genre, Passage
from assistant.features.library.formats.pages import paragraphs, text_of
from assistant.features.library.formats.passages import packed, require_length, short, title_of

MAX_UNPACKED = 100 * 10**6  # of its text
_TEXTS = (".xhtml", ".html", ".htm", ".xml", ".opf")
_DESCRIBED_BY = ("publisher", "date", "subject", "description")
# XHTML closes any element so, where HTML would take all the rest for its content.
_SELF_CLOSED = re.compile(r"<(title|script|style|a|svg|h\d)\b([^<>]*)/>")


def book(name: str, data: bytes) -> Document:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        text_bytes = sum(file.file_size for file in archive.infolist() if file.filename.endswith(_TEXTS))
        if text_bytes > MAX_UNPACKED:
            raise InvalidInput("Its text unpacks to more than 100 MB, which is the limit.")
        package_name = _xml(archive, "META-INF/container.xml").find(".//{*}rootfile").get("full-path")
        package = _xml(archive, package_name)
        chapters = _chapters(package, posixpath.dirname(package_name))
        if _encrypted_files(archive) & set(chapters):
            raise InvalidInput("It is locked against copying (DRM).")
        present = set(archive.namelist())
        text = _paragraphs_of(archive, [chapter for chapter in chapters if chapter in present])
    if not text:
        raise InvalidInput("It has no text, or only pictures.")
    missing = [chapter for chapter in chapters if chapter not in present]
    return Document(
        Genre.DOCUMENT,
        short(_stated(package, "title")) or title_of(name),
        packed([Passage(_description(package), PROPERTIES), *text]),
        author=short(_stated(package, "creator")),
        left_out=[(f"chapter {chapter}", "Its file is not in the book.") for chapter in missing],
    )


def _paragraphs_of(archive: zipfile.ZipFile, chapters: list[str]) -> list[Passage]:
    text = []
    length = 0
    for chapter in chapters:
        markup = _SELF_CLOSED.sub(r"<\1\2></\1>", decoded(_read(archive, chapter)))
        of_chapter = paragraphs(markup, is_typeset=True)
        length += sum(len(paragraph.text) for paragraph in of_chapter)
        require_length(length)
        text += of_chapter
    return text


def _read(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as file:
        return file.read(MAX_UNPACKED)


def _xml(archive: zipfile.ZipFile, name: str) -> Any:
    parser = lxml.etree.XMLParser(resolve_entities=False, recover=True)
    return lxml.etree.fromstring(_read(archive, name), parser)


def _chapters(package: Any, folder: str) -> list[str]:
    """The files of the spine, and then other pages, such as notes, but not the table of contents."""
    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    spine_ids = [reference.get("idref") for reference in package.iterfind("{*}spine/{*}itemref")]
    spine = [items[item_id] for item_id in spine_ids if item_id in items]
    pages = [
        item
        for item in items.values()
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "")
    ]
    names = [unquote(item.get("href", "")) for item in (*spine, *pages)]
    return list(dict.fromkeys(posixpath.normpath(posixpath.join(folder, name)) for name in names))


def _encrypted_files(archive: zipfile.ZipFile) -> set[str]:
    """A book with no lock may still have its fonts encrypted."""
    if "META-INF/encryption.xml" not in archive.namelist():
        return set()
    references = _xml(archive, "META-INF/encryption.xml").iterfind(".//{*}CipherReference")
    return {unquote(reference.get("URI", "")) for reference in references}


def _description(package: Any) -> str:
    lines = []
    for field in _DESCRIBED_BY:
        if markup := _stated(package, field):
            lines.append(f"{field.capitalize()}: {text_of(markup)}")
    return "\n".join(lines)


def _stated(package: Any, field: str) -> str:
    """What the book's metadata says under this field."""
    elements = package.iterfind(f"{{*}}metadata//{{*}}{field}")
    return ", ".join(element.text.strip() for element in elements if element.text)
