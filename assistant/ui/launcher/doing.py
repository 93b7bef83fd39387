"""Carries out the action that the user has chosen on a row."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from assistant.base.values import Trigger
from assistant.core.control.actions import Actions
from assistant.core.launcher.ordering import WEB
from assistant.core.launcher.rows import AskFirst, Attach, Copy, Fill, Row, RowAction, Send, SetOff, Show
from assistant.core.launcher.service import Launcher
from assistant.core.tools.step import Call, Step
from assistant.ui.chat.panel import ChatPanel
from assistant.ui.shell import Shell
from assistant.ui.summoning.window import SummonedWindow
from assistant.ui.widgets.controls import Button

COPIED = "copied"
COPIED_SHOWN_MS = 2500


class RowDoer:
    """Most actions close the overlay. One that changes a row leaves it open, and offers Undo."""

    def __init__(
        self,
        window: SummonedWindow,
        shell: Shell,
        launcher: Launcher,
        actions: Actions,
        panel: ChatPanel,
        look_again: Callable[[], object],
    ) -> None:
        self._window = window
        self._shell = shell
        self._bridge = shell.bridge
        self._launcher = launcher
        self._actions = actions
        self._panel = panel
        self._look_again = look_again
        self._copied_timer = QTimer(window, singleShot=True, interval=COPIED_SHOWN_MS)
        self._copied_timer.timeout.connect(lambda: shell.popups.withdraw(COPIED))

    def do(self, row: Row, action: RowAction) -> None:
        panel = self._panel
        text = panel.composer.text()
        self._bridge.run(self._launcher.learn(row, text))
        match action.deed:
            case Send(to_model):
                panel.submit(to_model=to_model)
            case AskFirst(call):
                panel.carry_out(call, f"{action.label}: {text if row.kind == WEB else row.title}")
            case Call() as call if action.stays_open:
                self._bridge.run(self._launcher.run(call), self._tell, panel.notice.fail)
            case Call() as call:
                self._close()
                self._bridge.run(self._launcher.run(call), None, self._tell_failure)
            case Copy() as copy:
                self._copy(copy, text)
            case Attach(path):
                panel.composer.reset()
                panel.attacher.attach_files([path])
            case Fill(example):
                panel.composer.insert_text(example)
            case Show(open_window):
                panel.composer.reset()
                self._window.leave()
                open_window(self._shell)
            case SetOff(name):
                self._close()
                self._bridge.run(self._actions.run(name, Trigger.UI_CLICK))

    def _close(self) -> None:
        self._panel.composer.reset()
        self._window.dismiss()

    def _copy(self, copy: Copy, typed: str) -> None:
        QApplication.clipboard().setText(copy.text)
        self._close()
        if copy.result_of:
            self._bridge.run(self._launcher.keep_in_history(typed, copy.result_of, self._panel.trigger))
            if self._shell.unasked_popups is self._shell.popups:  # a quick Enter has not seen the result
                self._shell.popups.add(COPIED, "copy", copy.text, "Copied", ())
                self._copied_timer.start()

    def _tell(self, step: Step) -> None:
        undo = [Button("Undo", lambda: self._undo(step), "link", "undo")] if step.can_undo else []
        self._look_again()
        self._panel.notice.inform(step.text, *undo)

    def _undo(self, step: Step) -> None:
        self._panel.notice.dismiss()
        undoing = self._shell.chat_services.chats.undo(step)
        self._bridge.run(undoing, lambda _: self._look_again(), self._panel.notice.fail)

    def _tell_failure(self, message: str) -> None:
        self._shell.unasked_popups.add("failed row", "alert", "That did not work", message, ())
