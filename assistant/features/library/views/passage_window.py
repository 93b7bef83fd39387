"""The window that shows a cited passage, marked in the text of its document."""

from functools import partial
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTextBrowser

from assistant.base.clock import date_text
from assistant.base.events import Changed, Topic
from assistant.base.text import one_line
from assistant.features.library.originals import PASSAGES_AROUND, Originals, PassageInContext, open_file
from assistant.features.library.quotes import Quote
from assistant.privacy.addresses import host_of
from assistant.ui.live import words
from assistant.ui.shell import Shell
from assistant.ui.theme import theme
from assistant.ui.widgets.controls import Button, Notice
from assistant.ui.widgets.layout import STRETCH, column, fit_on_screen, row

HEADING_STYLE = "font-weight: 600; margin-bottom: 0"
PARAGRAPH_STYLE = "line-height: 135%; margin-top: 4px"
PIXELS_ABOVE = 96  # of the text before the passage, which stay in sight


def open_passage(shell: Shell, originals: Originals, passage_id: int) -> None:
    window = shell.window("reader", partial(PassageWindow, shell, originals))
    shell.bridge.run(originals.in_context(passage_id), window.display)


class PassageWindow(QDialog):
    """Shows one document at a time, with buttons that open its file or its web page."""

    def __init__(self, shell: Shell, originals: Originals) -> None:
        super().__init__()
        self._shell = shell
        self._originals = originals
        self._cited: PassageInContext | None = None
        self._title = words("", "title")
        self._about = words("", "muted")
        self._notice = Notice()
        self._text = QTextBrowser(openLinks=False)
        self._text.setAccessibleName("The document")
        self._text.document().setDocumentMargin(0)
        self._file = Button("Open the file", self._open_file, "", "file")
        self._link = Button("Open the page", self._open_link, "", "globe")
        buttons = row(self._file, self._link, STRETCH, Button("Close", self.accept, "primary", keys="Esc"))
        top = column(self._title, self._about, gap=4)
        self.setLayout(column(top, self._notice, self._text, buttons, gap=16, margins=24, grow=self._text))
        self.setWindowFlag(Qt.WindowType.Window)
        fit_on_screen(self, 720, 640)
        shell.bridge.announced.connect(self._on_event)

    def _on_event(self, event: object) -> None:
        if event == Changed(Topic.DATA):  # the document may have been erased
            self.hide()
            self._cited = None
            self._title.clear()
            self._about.clear()
            self._text.clear()

    def display(self, cited: PassageInContext) -> None:
        """Brings the window up with this passage in sight."""
        self._cited = cited
        title = cited.quote.document.title
        self.setWindowTitle(one_line(title, 80))
        self._title.setText(title)
        self._about.setText(_about(cited.quote))
        is_excerpt = len(cited.passages) > PASSAGES_AROUND
        self._notice.inform("This is the part around the passage." if is_excerpt else "")
        self._file.setVisible(bool(cited.file))
        self._link.setVisible(bool(cited.url))
        self._link.relabel(f"Open at {one_line(host_of(cited.url), 40)}")
        self._text.setHtml(_html(cited))
        self._shell.present(self)
        if cited.quote.passage is not cited.passages[0]:
            self._scroll_to_passage()
        self._text.setFocus()

    def _scroll_to_passage(self) -> None:
        self._text.scrollToAnchor("cited")
        bar = self._text.verticalScrollBar()
        if bar.value() < bar.maximum():
            bar.setValue(bar.value() - PIXELS_ABOVE)

    def _open_file(self) -> None:
        if self._cited and self._cited.file:
            self._shell.bridge.run(open_file(self._cited.file), failed=self._notice.fail)

    def _open_link(self) -> None:
        if self._cited:
            self._shell.bridge.run(self._originals.open_link(self._cited), failed=self._notice.fail)


def _about(quote: Quote) -> str:
    day = date_text(quote.document.dated_at.astimezone().date())
    facts = (quote.document.author, quote.source.title, day, quote.source.weighting.label)
    return " · ".join(fact for fact in dict.fromkeys(facts) if fact)


def _html(cited: PassageInContext) -> str:
    colors = theme().colors
    parts = []
    last_heading = ""
    for passage in cited.passages:
        heading = " · ".join(part for part in (passage.speaker, passage.place) if part)
        if heading != last_heading:
            parts.append(f'<p style="color: {colors["muted"]}; {HEADING_STYLE}">{escape(heading)}</p>')
            last_heading = heading
        text = escape(passage.text).replace("\n", "<br>")
        if passage is cited.quote.passage:
            text = f'<span style="background: {colors["accent_soft"]}"><a name="cited">{text}</a></span>'
        parts.append(f'<p style="{PARAGRAPH_STYLE}">{text}</p>')
    return "".join(parts)
