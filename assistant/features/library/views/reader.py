"""A cited passage, marked in the text of its document."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTextBrowser

from assistant.base.clock import date_text
from assistant.base.events import Changed, Topic
from assistant.base.text import one_line
from assistant.features.library.originals import AROUND, Reading, open_file, open_link
from assistant.features.library.service import Library
from assistant.privacy.addresses import host_of
from assistant.ui.live import words
from assistant.ui.shell import Shell
from assistant.ui.theme import theme
from assistant.ui.widgets.controls import Button, Notice
from assistant.ui.widgets.layout import STRETCH, column, fit_on_screen, row

HEADING, PARAGRAPH = "font-weight: 600; margin-bottom: 0", "line-height: 135%; margin-top: 4px"


def _html(reading: Reading) -> str:
    colours, parts, last = theme().colors, [], ""
    for each in reading.passages:
        if (place := " · ".join(filter(None, (each.speaker, each.place)))) != last:
            parts.append(f'<p style="color: {colours["muted"]}; {HEADING}">{escape(last := place)}</p>')
        text = escape(each.text).replace("\n", "<br>")
        marked = f'<span style="background: {colours["accent_soft"]}"><a name="cited">{text}</a></span>'
        parts.append(f'<p style="{PARAGRAPH}">{marked if each is reading.quote.passage else text}</p>')
    return "".join(parts)


class Reader(QDialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self._reading: Reading | None = None
        self._title, self._about, self._notice = words("", "title"), words("", "muted"), Notice()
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
            self._reading = None
            for each in (self._title, self._about, self._text):
                each.clear()

    def display(self, reading: Reading) -> None:
        self._reading, document, source = reading, reading.quote.document, reading.quote.source
        about = (
            document.author,
            source.title,
            date_text(document.dated_at.astimezone().date()),
            source.weighting.label,
        )
        self.setWindowTitle(one_line(document.title, 80))
        self._title.setText(document.title)
        self._about.setText(" · ".join(dict.fromkeys(filter(None, about))))
        self._notice.inform("This is the part around the passage." * (len(reading.passages) > AROUND))
        self._file.setVisible(bool(reading.file))
        self._link.setVisible(bool(reading.url))
        self._link.relabel(f"Open at {one_line(host_of(reading.url), 40)}")
        self._text.setHtml(_html(reading))
        self._shell.present(self)
        if reading.quote.passage is not reading.passages[0]:
            self._text.scrollToAnchor("cited")
            bar = self._text.verticalScrollBar()
            bar.setValue(bar.value() - 96 * (bar.value() < bar.maximum()))
        self._text.setFocus()

    def _open_file(self) -> None:
        if self._reading and self._reading.file:
            self._shell.bridge.run(open_file(self._reading.file), failed=self._notice.fail)

    def _open_link(self) -> None:
        if self._reading:
            self._shell.bridge.run(open_link(self._shell.core, self._reading), failed=self._notice.fail)


def open_passage(shell: Shell, passage_id: int) -> None:
    found = shell.core.service(Library).reading(passage_id)
    shell.bridge.run(found, shell.window("reader", lambda: Reader(shell)).display)
