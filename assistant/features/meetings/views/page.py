"""The Meetings page: a list of them, beside the one that is open."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QListWidget, QWidget

from assistant.base.clock import moment_text
from assistant.base.events import Changed, Topic
from assistant.base.text import one_line
from assistant.features.library.events import LIBRARY_TOPIC
from assistant.features.meetings.events import MEETINGS_TOPIC, TakingChanged
from assistant.features.meetings.service import Meetings
from assistant.features.meetings.tables import Meeting
from assistant.features.meetings.views.mute import MuteButton
from assistant.features.meetings.views.note import NoteView
from assistant.ui.bridge import RepeatedRequest
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, empty_state
from assistant.ui.widgets.dialogs import choose_files
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row, shortcut, styled

LIST_WIDTH = 192
INVITATION = (
    "It writes down who said what, and finds the decisions and the action items. No bot joins the call, "
    "and no sound is stored or leaves this machine."
)
SHOWN_TOPICS = (MEETINGS_TOPIC, LIBRARY_TOPIC, Topic.DATA, Topic.SETTINGS, Topic.MODELS)


class MeetingsPage(QWidget):
    """Lists the latest first."""

    def __init__(self, shell: Shell, meetings: Meetings) -> None:
        super().__init__()
        self._shell = shell
        self._meetings = meetings
        self._ids: list[int] = []
        self._rows: list[str] = []
        self._open_id: int | None = None
        self._reading = RepeatedRequest(shell.bridge)
        self._list = styled(QListWidget(), "list")
        self._list.setAccessibleName("Meetings")
        self._list.setFixedWidth(LIST_WIDTH)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentRowChanged.connect(self._open_row)
        self._note = NoteView(shell, meetings)
        self._body = frame(row(self._list, self._note, gap=24, grow=self._note))
        self._empty = empty_state("microphone", "Notes of your calls", label(INVITATION, "muted"))
        self._start = Button("Take notes", self._take_notes, "primary", "microphone", "Ctrl+N")
        self._stop = Button("Stop", self._stop_notes, "destructive", "stop", "Ctrl+.")
        self._mute = MuteButton(shell, meetings, keys="Ctrl+M")
        add = Button("Add a recording…", self._choose_recording, "", "file", "Ctrl+I")
        top = row(label("Meetings", "title", wrap=False), STRETCH, add, self._start, self._mute, self._stop)
        below = column(self._empty, self._body)
        self.setLayout(column(top, below, gap=16, margins=(32, 24, 32, 24), grow=below))
        for part in (self._empty, self._body):
            part.hide()
        shortcut("Ctrl+N", self, self._take_notes)
        shortcut("Ctrl+.", self, self._stop_notes)
        shortcut("Ctrl+M", self, self._mute.click)
        shortcut("Ctrl+I", self, self._choose_recording)
        self.setFocusProxy(self._note)
        shell.bridge.announced.connect(self._on_event)

    def show_item(self, meeting_id: int) -> None:
        self._open_id = meeting_id
        self._body.show()  # so that its box for notes can take the focus
        self._note.open(meeting_id)
        self._load()

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def _on_event(self, event: object) -> None:
        is_a_change = isinstance(event, Changed) and event.topic in SHOWN_TOPICS
        if self.isVisible() and (is_a_change or isinstance(event, TakingChanged)):
            self._load()

    def _load(self) -> None:
        taking = self._meetings.taking
        self._start.setVisible(taking is None)
        for button in (self._mute, self._stop):
            button.setVisible(taking is not None)
        self._mute.show_taking(taking)
        self._reading.run(self._meetings.book.all(), self._fill)

    def _fill(self, meetings: Sequence[Meeting]) -> None:
        self._empty.setVisible(not meetings)
        self._body.setVisible(bool(meetings))
        self._ids = [meeting.id for meeting in meetings]
        rows = [f"{one_line(each.title, 80)}\n{moment_text(each.started_at)}" for each in meetings]
        open_row = self._ids.index(self._open_id) if self._open_id in self._ids else 0
        with QSignalBlocker(self._list):
            if rows != self._rows:
                self._rows = rows
                self._list.clear()
                self._list.addItems(rows)
            self._list.setCurrentRow(open_row)
        self._open_row(open_row)

    def _open_row(self, index: int) -> None:
        self._open_id = self._ids[index] if 0 <= index < len(self._ids) else None
        self._note.open(self._open_id)

    def _take_notes(self) -> None:
        self._shell.bridge.run(self._meetings.set_off())

    def _stop_notes(self) -> None:
        if self._meetings.taking:
            self._shell.bridge.run(self._meetings.stop())

    def _choose_recording(self) -> None:
        choose_files(self.window(), "Add a recording", self._shell.importing.take)
