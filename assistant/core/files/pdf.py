"""The text of a PDF. Only a worker runs this: a bad file can take long, or crash its reader."""

import io
import logging
from collections.abc import Iterator
from contextlib import contextmanager

import pypdfium2

from assistant.base.errors import InvalidInput

MAX_TABLE_PAGES = 60
Cell = tuple[float, float, str]  # its left and right edges, and its text


@contextmanager
def opened(content: bytes) -> Iterator[pypdfium2.PdfDocument]:
    try:
        document = pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as cause:
        is_locked = "password" in str(cause).lower()
        why = (
            "is locked with a password. Save a copy with none" if is_locked else "is no PDF that can be read"
        )
        raise InvalidInput(f"It {why}.") from None
    try:
        if not any(page.get_textpage().get_text_bounded().strip() for page in document):
            raise InvalidInput("It has only pictures and no text, as a scan does.")
        yield document
    finally:
        document.close()


def lines_of(content: bytes) -> list[list[Cell]]:
    """Each as its cells, which wide gaps part. Empty for a document too long to be a report."""
    import pdfplumber
    from pdfplumber.utils.clustering import cluster_objects
    from pdfplumber.utils.exceptions import PdfminerException

    logging.getLogger("pdfminer").setLevel(logging.CRITICAL)
    with opened(content) as document:
        if len(document) > MAX_TABLE_PAGES:
            return []
    lines: list[list[Cell]] = []
    try:
        with pdfplumber.open(io.BytesIO(content)) as pdf:
            for page in pdf.pages:
                words = [
                    each
                    for each in page.dedupe_chars().extract_words(x_tolerance_ratio=0.15)
                    if each["upright"]
                ]
                for line in cluster_objects(words, "bottom", 4):
                    lines.append(cells := list[Cell]())
                    for word in sorted(line, key=lambda it: it["x0"]):
                        if cells and word["x0"] - cells[-1][1] < 0.75 * word["height"]:
                            cells[-1] = cells[-1][0], word["x1"], f"{cells[-1][2]} {word['text']}"
                        else:
                            cells.append((word["x0"], word["x1"], word["text"]))
    except PdfminerException:
        raise InvalidInput("It is no PDF that can be read.") from None
    return lines
