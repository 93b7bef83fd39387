"""Joins meetings to the tray, the indicator and the main window."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog
from shiboken6 import isValid

from assistant.core.control.actions import DICTATE
from assistant.features.meetings.events import ConsentRequested, MeetingRequested, Taking, TakingChanged
from assistant.features.meetings.service import Meetings
from assistant.features.meetings.settings import OTHERS_MAY_HAVE_TO_AGREE
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.dialogs import lay_out

if TYPE_CHECKING:
    from assistant.features.meetings.views.indicator import MeetingIndicator

START = "Take meeting notes"
STOP = "Stop the meeting notes"


class MeetingWindows(QObject):
    """Shows that notes are being taken, for as long as they are."""

    def __init__(self, shell: Shell, meetings: Meetings) -> None:
        super().__init__(shell)
        self._shell = shell
        self._meetings = meetings
        self._consent: QDialog | None = None
        self._item = QAction(START, shell.tray.menu)
        self._item.triggered.connect(self._start_or_stop)
        shell.tray.insert_after(DICTATE, self._item)
        shell.bridge.announced.connect(self._on_event)

    def _start_or_stop(self) -> None:
        self._shell.bridge.run(self._meetings.stop() if self._meetings.taking else self._meetings.set_off())

    def _on_event(self, event: object) -> None:
        if isinstance(event, TakingChanged):
            self._show(event.taking)
        elif isinstance(event, MeetingRequested):
            self._shell.open_page("meetings", event.meeting_id)
        elif isinstance(event, ConsentRequested):
            self._ask_for_consent()

    def _show(self, taking: Taking | None) -> None:
        self._shell.tray.set_listening(self, is_listening=bool(taking and taking.is_listening))
        self._item.setText(STOP if taking else START)
        self._shell.window("meeting indicator", self._build_indicator).show_taking(taking)

    def _build_indicator(self) -> "MeetingIndicator":
        from assistant.features.meetings.views.indicator import MeetingIndicator

        return MeetingIndicator(self._shell, self._meetings)

    def _ask_for_consent(self) -> None:
        if not (self._consent and isValid(self._consent) and self._consent.isVisible()):
            self._consent = self._consent_dialog()
        self._shell.present(self._consent)

    def _consent_dialog(self) -> QDialog:
        dialog = QDialog()
        refuse = Button("Not now", dialog.reject)
        agree = Button("Take notes", dialog.accept, "primary")
        lay_out(dialog, "Take notes of this meeting?", OTHERS_MAY_HAVE_TO_AGREE, refuse, agree)
        dialog.accepted.connect(lambda: self._shell.bridge.run(self._meetings.start_and_show()))
        refuse.setFocus()
        return dialog
