"""PDF and Word."""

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
    numbered = dict(enumerate(pdf_text.with_words_whole(pages), 1))
    passages = packed(Passage(text, f"page {number}") for number, text in numbered.items())
    unread = [(f"page {number}", NO_TEXT) for number, text in numbered.items() if not text.strip()]
    stated = short(about.get("Title"))
    is_real = " " in stated and not re.search(r"(?i)^(?:microsoft|untitled)|\.\w{3,4}$", stated)
    return Document(Genre.DOCUMENT, stated if is_real else title_of(name), passages, left_out=unread)


def docx(name: str, data: bytes) -> Document:
    import mammoth

    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InvalidInput("It is locked with a password, or in Word's old format. Save a plain .docx.")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if (
            sum(each.file_size for each in archive.infolist() if each.filename.endswith(".xml"))
            > MAX_UNPACKED
        ):
            raise InvalidInput("It unpacks to more than 200 MB, which is the limit.")
        require_length(_characters_in(archive))
        has_margins = any(b"</w:t>" in archive.read(it) for it in archive.namelist() if _MARGIN.fullmatch(it))
    page = mammoth.convert_to_html(
        io.BytesIO(data),
        style_map=_WITH_COMMENTS,
        convert_image=lambda _: [],
        include_embedded_style_map=False,
    )
    if not (passages := packed(paragraphs(page.value, is_typeset=True))):
        raise InvalidInput("It has no text, or only pictures.")
    notes = ["The headers and footers of a Word document's pages are left out."] if has_margins else []
    return Document(Genre.DOCUMENT, title_of(name), passages, notes=notes)


def _characters_in(archive: zipfile.ZipFile) -> int:
    """Roughly, and in a fraction of the time that converting takes."""
    body = archive.read("word/document.xml") if "word/document.xml" in archive.namelist() else b""
    return sum(len(each[1].decode(errors="ignore")) for each in re.finditer(rb">([^<>]+)</w:t>", body))
