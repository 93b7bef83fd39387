"""The bottom line of the window over a selection: the model, and the keys that work at the moment."""

from collections.abc import Callable

from msgspec import Struct
from PySide6.QtWidgets import QFrame

from assistant.ui.chat.model_status import ModelStatus
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, KeyHint
from assistant.ui.widgets.layout import STRETCH, row


class FooterActions(Struct, frozen=True):
    """What each key does."""

    edit: Callable[[], object]
    retry: Callable[[], object]
    copy: Callable[[], object]
    put: Callable[[], object]
    accept: Callable[[], object]
    back: Callable[[], object]


class ActionFooter(QFrame):
    """Shows one set of keys at a time."""

    def __init__(self, shell: Shell, actions: FooterActions) -> None:
        super().__init__()
        self._edit = KeyHint("Edit", actions.edit, "Ctrl+E")
        self._retry = KeyHint("Retry", actions.retry, "Ctrl+R")
        self._copy = Button("Copy", actions.copy, "quiet", "copy", "Ctrl+Shift+C")
        self._put = KeyHint("Replace", actions.put, "Ctrl+Return", "link")
        self._enter = KeyHint("", actions.accept, "Enter", "link")
        self._escape = KeyHint("", actions.back, "Esc")
        self._optional = (self._edit, self._retry, self._copy, self._put, self._enter)
        keys = row(ModelStatus(shell), STRETCH, *self._optional, self._escape, gap=4, margins=(12, 6, 8, 6))
        self.setLayout(keys)

    def for_menu(self) -> None:
        self._show(escape="Close")

    def for_waiting(self) -> None:
        self._show(escape="Stop")

    def for_no_result(self) -> None:
        self._show(self._retry)

    def for_result(self, *, replaces: bool, is_refining: bool) -> None:
        self._enter.relabel("Refine" if is_refining else _taking(replaces))
        self._show(self._edit, self._retry, self._enter, *([self._copy] if replaces else []))

    def for_editor(self, *, replaces: bool) -> None:
        self._put.relabel(_taking(replaces))
        self._show(self._put)

    def _show(self, *shown: KeyHint | Button, escape: str = "Back") -> None:
        self._escape.relabel(escape)
        for key in self._optional:
            key.setVisible(key in shown)


def _taking(replaces: bool) -> str:
    return "Replace" if replaces else "Copy"
