"""One meeting: the user's notes and the summary, beside the transcript."""

from concurrent.futures import Future, wait
from html import escape

from PySide6.QtCore import QSignalBlocker, QTimer, QUrl
from PySide6.QtWidgets import QPlainTextEdit, QTextBrowser, QWidget

from assistant.base.clock import elapsed_text, length_text, moment_text
from assistant.base.events import Changed, Topic
from assistant.features.meetings.note import ME, Kind, Note
from assistant.features.meetings.service import Meetings
from assistant.ui.bridge import RepeatedRequest
from assistant.ui.live import words
from assistant.ui.shell import Shell
from assistant.ui.theme import theme
from assistant.ui.widgets.controls import Button, CopyButton, Notice
from assistant.ui.widgets.dialogs import ask_before, ask_for_text
from assistant.ui.widgets.layout import column, label, row, show_text

SAVE_EVERY_MS = 1000
NOTES_HEIGHT = 96  # once there is a summary below
HEADING_STYLE = "font-weight: 600; margin-top: 12px; margin-bottom: 0"
PARAGRAPH_STYLE = "line-height: 130%; margin-top: 4px; margin-bottom: 0"
UNLIMITED = 2**24 - 1


class NoteView(QWidget):
    """What is typed is saved within a second."""

    def __init__(self, shell: Shell, meetings: Meetings) -> None:
        super().__init__()
        self._shell = shell
        self._meetings = meetings
        self._meeting_id: int | None = None
        self._note: Note | None = None
        self._marked: float | None = None  # the second of the turn that a point has led to
        self._is_unsaved = False
        self._reading = RepeatedRequest(shell.bridge)
        self._saving = QTimer(self, singleShot=True, interval=SAVE_EVERY_MS)
        self._saving.timeout.connect(self._save)
        shell.bridge.announced.connect(self._on_event)
        shell.closing.connect(self._save_at_exit)
        self._build()

    def _build(self) -> None:
        self._title = words("", "heading")
        self._about = words("", "small")
        self._notice = Notice()
        self._own_notes = QPlainTextEdit(placeholderText="Your own notes", tabChangesFocus=True)
        self._own_notes.setAccessibleName("Your notes")
        self._own_notes.textChanged.connect(self._save_soon)
        self._progress = label(kind="small")
        self._points = _Text("The note")
        self._points.anchorClicked.connect(self._go_to)
        self._transcript = _Text("The transcript")
        self._again = Button("Sum up again", self._sum_up_again, "icon", "retry")
        buttons = (
            CopyButton(lambda: self._note.as_text() if self._note else ""),
            Button("Rename", self._ask_for_title, "icon", "pencil"),
            self._again,
            Button("Delete", self._ask_to_delete, "icon", "trash"),
        )
        heading = column(self._title, self._about, gap=2)
        written = column(self._own_notes, self._progress, self._points)
        body = row(written, self._transcript, gap=24)
        body.setStretch(0, 1)
        body.setStretch(1, 1)
        self.setLayout(
            column(row(heading, *buttons, gap=4, grow=heading), self._notice, body, gap=12, grow=body)
        )
        self.setFocusProxy(self._own_notes)

    def open(self, meeting_id: int | None) -> None:
        """Shows a meeting, or brings the one that shows up to date."""
        if meeting_id != self._meeting_id:
            self._save()
            self._meeting_id = meeting_id
            self._note = None
            self._marked = None
            self._notice.dismiss()
            self._own_notes.setReadOnly(True)  # until it holds this meeting's notes
        if meeting_id is not None:
            self._reading.run(self._read(meeting_id), self._draw, self._notice.fail)

    async def _read(self, meeting_id: int) -> tuple[Note, bool]:
        return await self._meetings.book.note(meeting_id), self._meetings.summariser.has_a_model

    def _draw(self, found: tuple[Note, bool]) -> None:
        note, has_a_model = found
        meeting = note.meeting
        if meeting.id != self._meeting_id:
            return
        is_new = self._note is None
        is_running = meeting.ended_at is None
        self._note = note
        if is_new:
            with QSignalBlocker(self._own_notes):
                self._own_notes.setPlainText(meeting.notes)
            self._own_notes.setReadOnly(False)
        self._title.setText(meeting.title)
        self._about.setText(_about(note))
        self._again.setVisible(has_a_model and meeting.is_summed_up)
        show_text(self._progress, "" if is_running else _progress(note, has_a_model=has_a_model))
        has_points = bool(note.points) and not is_running
        self._own_notes.setMaximumHeight(NOTES_HEIGHT if has_points else UNLIMITED)
        self._points.setVisible(has_points)
        self._points.show_html(_points_html(note), is_new=is_new)
        self._transcript.show_html(_transcript_html(note, self._marked), is_new=is_new, follows=is_running)

    def _go_to(self, link: QUrl) -> None:
        if self._note:
            self._marked = float(link.fragment())
            self._transcript.show_html(_transcript_html(self._note, self._marked))
            self._transcript.scrollToAnchor("marked")

    def _on_event(self, event: object) -> None:
        if event == Changed(Topic.DATA) and not self._is_unsaved:  # after a restore, the id may be another's
            self._note = None

    def _save_soon(self) -> None:
        self._is_unsaved = True
        if not self._saving.isActive():
            self._saving.start()

    def _save(self) -> Future[None] | None:
        def failed(why: str) -> None:
            self._is_unsaved = meeting_id == self._meeting_id  # the next key, or the exit, tries again
            self._notice.fail(why)

        if not (self._note and self._is_unsaved):
            return None
        self._is_unsaved = False
        meeting_id = self._note.meeting.id
        saving = self._meetings.book.set_notes(meeting_id, self._own_notes.toPlainText())
        return self._shell.bridge.run(saving, failed=failed)

    def _save_at_exit(self) -> None:
        if saving := self._save():
            wait([saving])

    def _sum_up_again(self) -> None:
        if self._note:
            self._save()
            self._shell.bridge.run(self._meetings.book.sum_up_again(self._note.meeting.id))

    def _ask_for_title(self) -> None:
        if self._note is None:
            return
        meeting = self._note.meeting

        def rename(title: str) -> None:
            self._shell.bridge.run(self._meetings.book.rename(meeting.id, title))

        ask_for_text(self.window(), "The meeting's title", "", "Rename", rename, meeting.title)

    def _ask_to_delete(self) -> None:
        if self._note is None:
            return
        meeting = self._note.meeting

        def delete() -> None:
            self._shell.bridge.run(self._meetings.book.delete(meeting.id))

        text = "Its transcript and your notes are erased, from the backups too."
        ask_before(self.window(), f"Delete “{meeting.title}”?", text, "Delete", delete)


class _Text(QTextBrowser):
    """A text that keeps the reader's place when it is drawn again."""

    def __init__(self, name: str) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(name)
        self.document().setDocumentMargin(0)
        self._html = ""

    def show_html(self, html: str, *, is_new: bool = False, follows: bool = False) -> None:
        """If it `follows`, it stays at its end, unless the reader has scrolled up."""
        if html == self._html:
            return
        bar = self.verticalScrollBar()
        position = 0 if is_new else bar.value()
        is_at_the_end = is_new or position == bar.maximum()
        self._html = html
        self.setHtml(html)
        self.document().size()  # which lays all of it out, so that the bar has its range
        bar.setValue(bar.maximum() if follows and is_at_the_end else position)


def _about(note: Note) -> str:
    meeting = note.meeting
    length = length_text(meeting.ended_at - meeting.started_at) if meeting.ended_at else ""
    return " · ".join(filter(None, (moment_text(meeting.started_at), length, ", ".join(meeting.attendees))))


def _progress(note: Note, *, has_a_model: bool) -> str:
    if note.meeting.is_summed_up or not note.turns:
        return ""
    if not has_a_model:
        return "With a capable model, there is a summary too."
    return f"The model is summing it up: {note.meeting.turns_read / len(note.turns):.0%} read."


def _points_html(note: Note) -> str:
    link_style = f"color: {theme().colors['accent']}; text-decoration: none"
    parts = []
    for kind in Kind:
        if points := note.of_kind(kind):
            parts.append(f'<p style="{HEADING_STYLE}">{kind}</p>')
        for point in points:
            moment = f'<a href="#{point.seconds}" style="{link_style}">{elapsed_text(point.seconds)}</a>'
            parts.append(f'<p style="{PARAGRAPH_STYLE}">{escape(point.words)} {moment}</p>')
    return "".join(parts)


def _transcript_html(note: Note, marked: float | None) -> str:
    colors = theme().colors
    parts = []
    for turn in note.turns_and_remarks():
        tint = colors["accent" if turn.speaker == ME else "muted"]
        heading = " · ".join(filter(None, (turn.speaker, elapsed_text(turn.seconds))))
        text = escape(turn.text)
        if turn.seconds == marked:
            heading = f'<a name="marked">{heading}</a>'
            text = f'<span style="background: {colors["accent_soft"]}">{text}</span>'
        parts.append(f'<p style="color: {tint}; {HEADING_STYLE}">{heading}</p>')
        parts.append(f'<p style="{PARAGRAPH_STYLE}">{text}</p>')
    nothing = "Nothing was said." if note.meeting.ended_at else "The words appear here as they are said."
    return "".join(parts) or f'<p style="color: {colors["muted"]}">{nothing}</p>'
