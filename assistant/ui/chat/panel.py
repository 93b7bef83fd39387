from collections.abc import Coroutine
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from assistant.base.errors import InvalidInput
from assistant.base.values import Trigger
from assistant.core.chat import Chat, ChatUpdated
from assistant.core.context import Context
from assistant.core.orchestrator import check_question
from assistant.ui.chat.composer import Composer
from assistant.ui.chat.transcript import Transcript
from assistant.ui.chat.turn_view import TurnActions
from assistant.ui.widgets.controls import Notice
from assistant.ui.widgets.layout import shortcut

if TYPE_CHECKING:
    from assistant.ui.shell import Shell

# Drawing would hold up the core, so it gets a head start in which to send the question off.
HEAD_START_MS = 25
SPARE_TURN_MS = 100  # the first letters are drawn before


class ChatPanel(QObject):
    """Joins a composer, a transcript and a notice to the core. Its host lays the three out."""

    changed = Signal()

    def __init__(self, host: QWidget, shell: "Shell", *, composer_kind: str = "", margin: int = 24) -> None:
        super().__init__(host)
        self._bridge, self._orchestrator = shell.bridge, shell.core.orchestrator
        self.chat, self.trigger, self.context = Chat(), Trigger.UI_CLICK, Context()
        self._sending: set[Chat] = set()
        self.composer, self.notice = Composer(composer_kind), Notice()
        actions = TurnActions(self.retry, shell.apply_remedy, shell.upgrade_model, shell.core.models.is_weak)
        self.transcript = Transcript(self.chat, actions, margin)
        self._head_start = QTimer(self, singleShot=True, interval=HEAD_START_MS)
        self._head_start.timeout.connect(self._show_progress)
        self.composer.submitted.connect(self.submit)
        self.composer.textChanged.connect(self._typed)
        self._bridge.announced.connect(self._on_event)
        shortcut("Ctrl+R", host, self.retry)
        shortcut("Ctrl+Shift+C", host, self.transcript.copy_last_answer)
        shortcut("PgUp", host, lambda: self.transcript.scroll_page(-1))
        shortcut("PgDown", host, lambda: self.transcript.scroll_page(1))

    @property
    def busy(self) -> bool:
        return self.chat.busy or self.chat in self._sending

    def show_chat(self, chat: Chat) -> None:
        """What is typed in the box stays there."""
        self.chat = chat
        self.transcript.show_chat(chat)
        self.notice.dismiss()
        self.changed.emit()

    def _typed(self) -> None:
        if not self.notice.isHidden():
            self.notice.dismiss()
        self._bridge.call(self._orchestrator.prepare, self.chat, self.composer.text(), self.context)
        if not self.busy:
            QTimer.singleShot(SPARE_TURN_MS, self, self.transcript.expect_turn)

    def submit(self) -> None:
        text = self.composer.text()
        if not text.strip():
            return
        if self.busy:
            self.notice.inform("The last answer is still coming. Escape stops it.")
            return
        try:
            check_question(text)
        except InvalidInput as error:
            self.notice.fail(str(error))
            return
        self._send(self._orchestrator.ask(text, self.chat, self.trigger, self.context), text)
        self.composer.reset()

    def retry(self) -> None:
        if self.chat.turns and not self.busy:
            self._send(self._orchestrator.retry(self.chat, Trigger.UI_CLICK, self.context), "")
            self.composer.setFocus()

    def _send(self, asking: Coroutine[Any, Any, object], typed: str) -> None:
        chat = self.chat

        def ended(_: object = None) -> None:
            self._sending.discard(chat)
            self.changed.emit()

        def not_saved(message: str) -> None:
            self.composer.insert_text(typed)
            self.notice.fail(message)
            ended()

        self._sending.add(chat)
        self._head_start.start()
        self._bridge.run(asking, ended, not_saved)
        self.transcript.follow()

    def stop(self) -> bool:
        """Returns whether there was something to stop."""
        if self.busy:
            self._bridge.run(self._orchestrator.stop(self.chat))
        return self.busy

    def _on_event(self, event: object) -> None:
        if event == ChatUpdated(self.chat) and not (self._head_start.isActive() and self.chat.busy):
            self._show_progress()

    def _show_progress(self) -> None:
        self.transcript.refresh()
        self.changed.emit()
