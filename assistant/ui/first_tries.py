"""The last step of the first run: doing one thing by hotkey, and one by voice."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from assistant.base.values import Result, Trigger
from assistant.core.chats.snapshot import ChatUpdated
from assistant.core.control.actions import ASK, PUSH_TO_TALK
from assistant.core.launcher.own_rows import THINGS_TO_TRY
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Icon
from assistant.ui.widgets.layout import column, label, row

TO_TYPE, _ = THINGS_TO_TRY[0]  # the overlay covers this window, and shows it again
TO_SAY = "What time is it in Tokyo?"


class _Try(QWidget):
    """One thing to try, which gets a tick once it has worked."""

    def __init__(self) -> None:
        super().__init__()
        self.is_done = False
        self._icon = Icon("circle", "muted", 24)
        self._how = label(kind="heading")
        self._what = label(kind="muted")
        words = column(self._how, self._what, gap=2)
        self.setLayout(row(self._icon, words, gap=12, grow=words))

    def explain(self, how: str, what: str) -> None:
        self._how.setText(how)
        if not self.is_done:
            self._what.setText(what)

    def tick(self, what_now: str) -> None:
        self.is_done = True
        self._icon.change("check", "accent")
        self._what.setText(what_now)


class FirstTries(QWidget):
    """Watches the chats for a turn that has worked."""

    ticked = Signal()

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self._by_hotkey = _Try()
        self._by_voice = _Try()
        self.setLayout(column(self._by_hotkey, self._by_voice, gap=24, margins=(0, 8, 0, 0)))
        shell.bridge.announced.connect(self._on_event)

    @property
    def has_used_the_overlay(self) -> bool:
        return self._by_hotkey.is_done

    def showEvent(self, event: QShowEvent) -> None:
        asking = self._shell.keys_for(ASK)
        talking = self._shell.keys_for(PUSH_TO_TALK)
        how = f"Press {asking}" if asking else "Choose Ask in the tray icon's menu"
        self._by_hotkey.explain(how, f"Type “{TO_TYPE}”, and press Enter.")
        self._by_voice.explain(
            f"If you like, hold {talking}", f"Say “{TO_SAY}” The first time, that downloads a speech model."
        )
        self._by_voice.setVisible(bool(talking))

    def _on_event(self, event: object) -> None:
        turn = event.chat.last_turn if isinstance(event, ChatUpdated) else None
        if turn is None or turn.result is not Result.SUCCESS or not self.isVisible():
            return
        if turn.trigger is Trigger.VOICE:
            self._by_voice.tick("That worked. Hold the key whenever you would rather speak.")
        else:
            self._by_hotkey.tick(
                "That worked. The same box opens applications, works out sums and answers you."
            )
        self.ticked.emit()
