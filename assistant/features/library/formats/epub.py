"""An EPUB book: its chapters, in the order of its spine."""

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
        if (
            sum(each.file_size for each in archive.infolist() if each.filename.endswith(_TEXTS))
            > MAX_UNPACKED
        ):
            raise InvalidInput("Its text unpacks to more than 100 MB, which is the limit.")
        package_name = _xml(archive, "META-INF/container.xml").find(".//{*}rootfile").get("full-path")
        package = _xml(archive, package_name)
        chapters = _chapters(package, posixpath.dirname(package_name))
        if _encrypted_files(archive) & set(chapters):
            raise InvalidInput("It is locked against copying (DRM).")
        present = set(archive.namelist())
        text = []
        length = 0
        for chapter in (each for each in chapters if each in present):
            found = paragraphs(
                _SELF_CLOSED.sub(r"<\1\2></\1>", decoded(_read(archive, chapter))), is_typeset=True
            )
            length += sum(len(each.text) for each in found)
            require_length(length)
            text += found
    if not text:
        raise InvalidInput("It has no text, or only pictures.")
    about = [
        f"{it.capitalize()}: {text_of(words)}" for it in _DESCRIBED_BY if (words := _stated(package, it))
    ]
    return Document(
        Genre.DOCUMENT,
        short(_stated(package, "title")) or title_of(name),
        packed([Passage("\n".join(about), PROPERTIES), *text]),
        author=short(_stated(package, "creator")),
        left_out=[(f"chapter {it}", "Its file is not in the book.") for it in chapters if it not in present],
    )


def _read(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as file:
        return file.read(MAX_UNPACKED)


def _xml(archive: zipfile.ZipFile, name: str) -> Any:
    parser = lxml.etree.XMLParser(resolve_entities=False, recover=True)
    return lxml.etree.fromstring(_read(archive, name), parser)


def _chapters(package: Any, folder: str) -> list[str]:
    """Then the pages that are not in the spine, such as notes, but not the table of contents."""
    items = {each.get("id"): each for each in package.iterfind("{*}manifest/{*}item")}
    spine = [
        items[key] for each in package.iterfind("{*}spine/{*}itemref") if (key := each.get("idref")) in items
    ]
    others = [
        it
        for it in items.values()
        if "html" in it.get("media-type", "") and "nav" not in it.get("properties", "")
    ]
    names = (unquote(each.get("href", "")) for each in (*spine, *others))
    return list(dict.fromkeys(posixpath.normpath(posixpath.join(folder, each)) for each in names))


def _encrypted_files(archive: zipfile.ZipFile) -> set[str]:
    """A book with no lock may still have its fonts encrypted."""
    if "META-INF/encryption.xml" not in archive.namelist():
        return set()
    listed = _xml(archive, "META-INF/encryption.xml").iterfind(".//{*}CipherReference")
    return {unquote(each.get("URI", "")) for each in listed}


def _stated(package: Any, field: str) -> str:
    return ", ".join(
        each.text.strip() for each in package.iterfind(f"{{*}}metadata//{{*}}{field}") if each.text
    )
