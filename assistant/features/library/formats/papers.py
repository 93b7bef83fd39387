"""PDF and Word."""

import io
import re
import zipfile

from assistant.base.errors import InvalidInput
from assistant.features.library.documents import Document, Genre, Passage
from assistant.features.library.formats.pages import paragraphs
from assistant.features.library.formats.passages import packed, require_length, short, title_of

MAX_UNPACKED = 200 * 10**6  # of a Word file's text


def pdf(name: str, data: bytes) -> Document:
    from assistant.core.files.pdf import opened

    with opened(data, "It") as document:
        about = document.get_metadata_dict()
        texts = (re.sub("[\x02\ufffe]\\s*", "", page.get_textpage().get_text_range()) for page in document)
        # A long line was only wrapped.
        passages = packed(
            Passage(re.sub(r"(?<=[^\n]{45}[^.!?:\r\n])\r?\n", " ", text), f"page {number}")
            for number, text in enumerate(texts, 1)
        )
    stated = short(about.get("Title"))
    is_real = " " in stated and not re.search(r"(?i)^(?:microsoft|untitled)|\.\w{3,4}$", stated)
    return Document(Genre.DOCUMENT, stated if is_real else title_of(name), passages)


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
    page = mammoth.convert_to_html(
        io.BytesIO(data), convert_image=lambda _: [], include_embedded_style_map=False
    )
    if not (passages := packed(paragraphs(page.value))):
        raise InvalidInput("It has no text, or only pictures.")
    return Document(Genre.DOCUMENT, title_of(name), passages)


def _characters_in(archive: zipfile.ZipFile) -> int:
    """Roughly, and in a fraction of the time that converting takes."""
    body = archive.read("word/document.xml") if "word/document.xml" in archive.namelist() else b""
    return sum(len(each[1].decode(errors="ignore")) for each in re.finditer(rb">([^<>]+)</w:t>", body))
