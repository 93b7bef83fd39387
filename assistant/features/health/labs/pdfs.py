"""The lines of a PDF that may be a lab report. Only a worker runs this."""

import base64
from itertools import islice

from assistant.core.files import pdf
from assistant.features.health.labs.mentions import has_words_of_a_report

PAGES_GLANCED_AT = 3


def lines_in(content: str, is_named: bool) -> list[list[pdf.Cell]]:
    """The lines of a PDF, which is given in base64.

    Laying a page out is slow. So unless the user named the file itself, it must begin like a report.
    """
    data = base64.b64decode(content)
    if not is_named:
        with pdf.opened(data) as document:
            pages = islice(document, PAGES_GLANCED_AT)
            start = "\n".join(page.get_textpage().get_text_range() for page in pages)
        if not has_words_of_a_report(start):
            return []
    return pdf.lines_of(data)
