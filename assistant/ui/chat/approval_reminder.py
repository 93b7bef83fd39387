"""A tool's question that comes up while its chat is out of sight must not wait unnoticed."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from assistant.base.text import one_line
from assistant.core.chats.snapshot import ChatHandle, ChatSnapshot, ChatUpdated
from assistant.core.tools.step import Approval, Step
from assistant.ui.chat.panel import ChatPanel
from assistant.ui.shell import Shell

MAX_ACTION = 120


class ApprovalReminder(QObject):
    """Shows a popup for each approval that the user cannot see, until it is answered."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell
        self._awaited: dict[ChatHandle, Approval] = {}
        self._with_popup: set[ChatHandle] = set()
        shell.bridge.announced.connect(self._on_event)

    def _on_event(self, event: object) -> None:
        if not isinstance(event, ChatUpdated):
            return
        chat = event.chat
        known = self._awaited.pop(chat.handle, None)
        step = _asking_step(chat)
        if step is None or step.approval is None:
            self._withdraw(chat.handle)
            return
        self._awaited[chat.handle] = step.approval
        if step.approval is not known and not _is_in_sight(chat.handle):
            self._remind(chat, step)

    def _remind(self, chat: ChatSnapshot, step: Step) -> None:
        self._with_popup.add(chat.handle)
        review = ("Review", partial(self._shell.open_page, "chats", chat))
        text = one_line(step.action, MAX_ACTION)
        self._shell.unasked_popups.add(
            _key(chat.handle), "shield", "A tool needs your approval", text, [review]
        )

    def _withdraw(self, handle: ChatHandle) -> None:
        if handle in self._with_popup:
            self._with_popup.remove(handle)
            self._shell.unasked_popups.withdraw(_key(handle))


def _key(handle: ChatHandle) -> str:
    return f"approval {id(handle)}"


def _asking_step(chat: ChatSnapshot) -> Step | None:
    steps = chat.last_turn.steps if chat.last_turn else ()
    return next((step for step in steps if step.approval), None)


def _is_in_sight(handle: ChatHandle) -> bool:
    window = QApplication.activeWindow()
    panels = window.findChildren(ChatPanel) if window else []
    return any(panel.chat.handle is handle and panel.composer.isVisible() for panel in panels)
