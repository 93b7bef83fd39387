"""The small window that shows throughout a meeting's notes, whether or not there is a tray."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QMouseEvent, QMoveEvent

from assistant.base.clock import elapsed_text, now
from assistant.features.meetings.events import Taking
from assistant.features.meetings.service import Meetings
from assistant.features.meetings.views.mute import MuteButton
from assistant.ui.shell import Shell
from assistant.ui.theme import scaled
from assistant.ui.widgets.controls import Button, Icon
from assistant.ui.widgets.floating import FloatingWindow
from assistant.ui.widgets.layout import column, frame, label, row, show_text

WIDTH = 320
TOP_MARGIN = 8
REMARK_MS = 15_000


class MeetingIndicator(FloatingWindow):
    """It never takes the focus, and can be dragged out of the way."""

    def __init__(self, shell: Shell, meetings: Meetings) -> None:
        super().__init__("Assistant is taking notes")
        self.never_take_focus()
        self._shell = shell
        self._meetings = meetings
        self._taking: Taking | None = None
        # Its own record of its place: until the user moves it, Qt can take it to be at 0, 0.
        self._corner = QPoint()
        self._is_grabbed = False
        self._icon = Icon("record", "danger", 20)
        self._title = label(kind="strong", wrap=False)
        self._remark = label(kind="small")
        self._stop = Button("Stop the notes", self._stop_listening, "icon", "stop")
        self._mute = MuteButton(shell, meetings, "icon")
        top = row(
            self._icon,
            self._title,
            self._mute,
            Button("Open the notes", self._open, "icon", "pencil"),
            self._stop,
            grow=self._title,
        )
        self.setLayout(column(frame(column(top, self._remark, gap=4, margins=(12, 6, 8, 6)), "overlay")))
        self._clock = QTimer(self, interval=1000)
        self._clock.timeout.connect(self._show_time)
        self._fading = QTimer(self, singleShot=True, interval=REMARK_MS)
        self._fading.timeout.connect(self._show_remark)

    def show_taking(self, taking: Taking | None) -> None:
        before = self._taking
        self._taking = taking
        if taking is None:
            self._clock.stop()
            self.hide()
            return
        self._icon.change("record", "danger" if taking.is_listening else "muted")
        self._mute.show_taking(taking)
        self._stop.setEnabled(taking.is_listening)
        self._show_time()
        if before is None or taking.remarked_at != before.remarked_at or taking.remark != before.remark:
            self._fading.start()
        self._show_remark()
        self._clock.start()
        self.show()

    def _show_time(self) -> None:
        if self._taking and self._taking.is_listening:
            seconds = max((now() - self._taking.started_at).total_seconds(), 0)
            state = "Only the others" if self._taking.is_muted else "Taking notes"
            self._title.setText(f"{state}  {elapsed_text(seconds)}")
        else:
            self._title.setText("Writing the last words…")

    def _show_remark(self) -> None:
        """A remark fades, and a trouble stays."""
        if self._taking is None:
            return
        text = self._taking.trouble or (self._taking.remark if self._fading.isActive() else "")
        show_text(self._remark, text)
        self.ensurePolished()
        room = self.screen_to_show_on().availableGeometry()
        width = scaled(WIDTH)
        if not self.isVisible():
            self._is_grabbed = False
            self._corner = QPoint(room.center().x() - width // 2, room.top() + TOP_MARGIN)
        height = self.heightForWidth(width) if text else self.minimumSizeHint().height()
        self.put_at(QRect(self._corner, QSize(width, height)))

    def _open(self) -> None:
        if self._taking:
            self._shell.open_page("meetings", self._taking.meeting_id)

    def _stop_listening(self) -> None:
        if self._meetings.taking:
            self._shell.bridge.run(self._meetings.stop())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self._is_grabbed = True
            self.windowHandle().startSystemMove()

    def moveEvent(self, event: QMoveEvent) -> None:
        if self._is_grabbed:
            self._corner = event.pos()

    def closeEvent(self, event: QCloseEvent) -> None:
        """Nothing is heard while it does not show."""
        self._stop_listening()
