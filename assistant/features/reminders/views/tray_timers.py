"""The running timers, at the top of the tray's menu."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QAction

from assistant.base.events import Changed, Topic
from assistant.base.text import one_line
from assistant.features.reminders.events import REMINDERS_TOPIC
from assistant.features.reminders.service import Reminders
from assistant.features.reminders.tables import Reminder
from assistant.features.reminders.timers import running_first
from assistant.features.reminders.wording import state_of
from assistant.ui.bridge import RepeatedRequest
from assistant.ui.shell import Shell

MOST = 8
TICK_MS = 1000
LONGEST_NAME = 40


class TrayTimers(QObject):
    """Their time counts down while the menu is open. A click leads to the Reminders page."""

    def __init__(self, shell: Shell, reminders: Reminders) -> None:
        super().__init__(shell)
        self._shell = shell
        self._reminders = reminders
        self._reading = RepeatedRequest(shell.bridge)
        self._menu = shell.tray.menu
        self._separator = self._menu.insertSeparator(self._menu.actions()[0])
        self._items: dict[QAction, Reminder] = {}
        ticking = QTimer(self, interval=TICK_MS)
        ticking.timeout.connect(self._tell_times)
        self._menu.aboutToShow.connect(self._tell_times)
        self._menu.aboutToShow.connect(ticking.start)
        self._menu.aboutToHide.connect(ticking.stop)
        shell.bridge.announced.connect(self._on_event)
        self._read()

    def _on_event(self, event: object) -> None:
        if event in (Changed(REMINDERS_TOPIC), Changed(Topic.DATA)):
            self._read()

    def _read(self) -> None:
        self._reading.run(self._reminders.active(), self._list, lambda _: None)  # the page tells a failure

    def _list(self, active: list[Reminder]) -> None:
        for item in self._items:
            self._menu.removeAction(item)
            item.deleteLater()
        timers = running_first(active)[:MOST]
        self._items = {QAction(self): timer for timer in timers}
        for item in self._items:
            item.triggered.connect(lambda: self._shell.open_page("reminders"))
            self._menu.insertAction(self._separator, item)
        self._separator.setVisible(bool(timers))
        self._tell_times()

    def _tell_times(self) -> None:
        for item, timer in self._items.items():
            name = one_line(timer.text, LONGEST_NAME).replace("&", "&&") or "Timer"
            item.setText(f"{name}: {state_of(timer)}")
