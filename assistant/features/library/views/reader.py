"""Shows a document's text, with the ways to its file and its web page."""

from html import escape

from PySide6.QtWidgets import QTextBrowser, QWidget

from assistant.base.clock import date_text, local_time
from assistant.base.text import one_line
from assistant.features.library.documents import LINKS, PROPERTIES
from assistant.features.library.originals import Originals, PassageInContext, open_file
from assistant.features.library.quotes import Quote
from assistant.privacy.addresses import host_of
from assistant.ui.bridge import Bridge, RepeatedRequest
from assistant.ui.live import words
from assistant.ui.theme import theme
from assistant.ui.widgets.controls import Button, Notice
from assistant.ui.widgets.layout import STRETCH, column, row

HEADING_STYLE = "font-weight: 600; margin-top: 16px; margin-bottom: 0"
PARAGRAPH_STYLE = "line-height: 135%; margin-top: 6px; margin-bottom: 0"
PIXELS_ABOVE = 96  # of the text before the passage, which stay in sight


class Reader(QWidget):
    """Shows one document at a time, and of a long one the part around a passage."""

    def __init__(self, bridge: Bridge, originals: Originals, *last_buttons: Button) -> None:
        super().__init__()
        self._bridge = bridge
        self._originals = originals
        self._reading = RepeatedRequest(bridge)
        self._shown: PassageInContext | None = None
        self._title = words("", "title")
        self._about = words("", "muted")
        self._notice = Notice()
        self._text = QTextBrowser(openLinks=False)
        self._text.setAccessibleName("The document")
        self._text.document().setDocumentMargin(0)
        self._file = Button("Open the file", self._open_file, "", "file")
        self._link = Button("Open the page", self._open_link, "", "globe")
        self._earlier = Button("What comes before", lambda: self._turn_to(0), "link")
        self._later = Button("Read on", lambda: self._turn_to(-1), "link")
        buttons = row(self._file, self._link, self._earlier, self._later, STRETCH, *last_buttons)
        top = column(self._title, self._about, gap=4)
        self.setLayout(column(top, self._notice, self._text, buttons, gap=16, grow=self._text))
        self.setFocusProxy(self._text)
        self.clear()

    def clear(self) -> None:
        self._reading.drop()
        self._shown = None
        for part in (self._title, self._about, self._text):
            part.clear()
        for button in (self._file, self._link, self._earlier, self._later):
            button.hide()

    def open_at(self, passage_id: int) -> None:
        self._reading.run(self._originals.in_context(passage_id), self.display, self._notice.fail)

    def display(self, shown: PassageInContext, *, is_marked: bool = False) -> None:
        """Shows the document with this passage in sight."""
        self._shown = shown
        self._title.setText(shown.quote.document.title)
        self._about.setText(_about(shown.quote))
        self._notice.dismiss()
        self._file.setVisible(bool(shown.file))
        self._link.setVisible(bool(shown.url))
        self._link.relabel(f"Open at {one_line(host_of(shown.url), 40)}")
        self._earlier.setVisible(shown.has_earlier)
        self._later.setVisible(shown.has_later)
        self._text.setHtml(_html(shown, is_marked=is_marked))
        if shown.quote.passage is not shown.passages[0]:
            self._scroll_to_passage()

    def _turn_to(self, index: int) -> None:
        if self._shown:
            self.open_at(self._shown.passages[index].id)

    def _scroll_to_passage(self) -> None:
        self._text.scrollToAnchor("cited")
        bar = self._text.verticalScrollBar()
        if bar.value() < bar.maximum():
            bar.setValue(bar.value() - PIXELS_ABOVE)

    def _open_file(self) -> None:
        if self._shown and self._shown.file:
            self._bridge.run(open_file(self._shown.file), failed=self._notice.fail)

    def _open_link(self) -> None:
        if self._shown:
            self._bridge.run(self._originals.open_link(self._shown), failed=self._notice.fail)


def _about(quote: Quote) -> str:
    day = date_text(local_time(quote.document.dated_at).date())
    facts = (quote.document.author, quote.source.title, day, quote.source.weighting.label)
    return " · ".join(fact for fact in dict.fromkeys(facts) if fact)


def _html(shown: PassageInContext, *, is_marked: bool) -> str:
    colors = theme().colors
    parts = []
    last_heading = shown.quote.document.title  # which stands above the text already
    # A note's properties would push its text out of sight.
    for passage in sorted(shown.passages, key=lambda passage: passage.place == PROPERTIES):
        heading = " · ".join(part for part in (passage.speaker, passage.place) if part)
        if heading and heading != last_heading:
            parts.append(f'<p style="color: {colors["muted"]}; {HEADING_STYLE}">{escape(heading)}</p>')
        last_heading = heading
        is_aside = passage.place in (PROPERTIES, LINKS)
        lines = [escape(line) for line in passage.text.split("\n")]
        if is_aside:
            lines = [f'<span style="color: {colors["muted"]}">{"<br>".join(lines)}</span>']
        if passage is shown.quote.passage:
            mark = f"background: {colors['accent_soft']}" if is_marked else ""
            lines = [f'<span style="{mark}">{line}</span>' for line in lines]
            lines[0] = f'<a name="cited">{lines[0]}</a>'
        parts += [f'<p style="{PARAGRAPH_STYLE}">{line}</p>' for line in lines]
    return "".join(parts)
