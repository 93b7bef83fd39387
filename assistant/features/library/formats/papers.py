"""Reads PDF and Word files."""

import io
import re
import zipfile

from assistant.base.errors import InvalidInput
from assistant.features.library.documents import Document, Genre, Passage
from assistant.features.library.formats import pdf_text
from assistant.features.library.formats.pages import paragraphs
from assistant.features.library.formats.passages import packed, require_length, short, title_of

MAX_UNPACKED = 200 * 10**6  # of a Word file's text
NO_TEXT = "It is blank, or has only pictures."
WITHOUT_MARGINS = "The headers and footers of a Word document's pages are left out."
_OLD_OFFICE_FILE = b"\xd0\xcf\x11\xe0"  # a locked .docx is wrapped in one too
_MADE_UP_TITLE = re.compile(r"(?i)^(?:microsoft|untitled)|\.\w{3,4}$")
_WITH_COMMENTS = "comment-reference => sup"
_MARGIN = re.compile(r"word/(?:header|footer)\d*\.xml")


def pdf(name: str, data: bytes) -> Document:
    from assistant.core.files.pdf import opened

    pages = []
    length = 0
    with opened(data) as document:
        about = document.get_metadata_dict()
        for page in document:
            pages.append(pdf_text.text_of(page))
            length += len(pages[-1])
            require_length(length)
    numbered = list(enumerate(pdf_text.with_words_whole(pages), 1))
    passages = packed(Passage(text, f"page {number}") for number, text in numbered)
    unread = [(f"page {number}", NO_TEXT) for number, text in numbered if not text.strip()]
    title = short(about.get("Title"))
    if " " not in title or _MADE_UP_TITLE.search(title):  # a program's, and not the writer's
        title = title_of(name)
    return Document(Genre.DOCUMENT, title, passages, left_out=unread)


def docx(name: str, data: bytes) -> Document:
    import mammoth

    if data.startswith(_OLD_OFFICE_FILE):
        raise InvalidInput("It is locked with a password, or in Word's old format. Save a plain .docx.")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        _require_size(archive)
        notes = [WITHOUT_MARGINS] if _has_text_in_margins(archive) else []
    page = mammoth.convert_to_html(
        io.BytesIO(data),
        style_map=_WITH_COMMENTS,
        convert_image=lambda _: [],
        include_embedded_style_map=False,
    )
    passages = packed(paragraphs(page.value, is_typeset=True))
    if not passages:
        raise InvalidInput("It has no text, or only pictures.")
    return Document(Genre.DOCUMENT, title_of(name), passages, notes=notes)


def _require_size(archive: zipfile.ZipFile) -> None:
    """Counts the text roughly, in a fraction of the time that converting takes."""
    xml_bytes = sum(file.file_size for file in archive.infolist() if file.filename.endswith(".xml"))
    if xml_bytes > MAX_UNPACKED:
        raise InvalidInput("It unpacks to more than 200 MB, which is the limit.")
    if "word/document.xml" in archive.namelist():
        runs = re.finditer(rb">([^<>]+)</w:t>", archive.read("word/document.xml"))
        require_length(sum(len(run[1].decode(errors="ignore")) for run in runs))


def _has_text_in_margins(archive: zipfile.ZipFile) -> bool:
    margins = [name for name in archive.namelist() if _MARGIN.fullmatch(name)]
    return any(b"</w:t>" in archive.read(name) for name in margins)
