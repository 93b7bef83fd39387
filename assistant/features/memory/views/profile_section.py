"""One section of the profile on the Memory page."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from assistant.features.memory.profile import ProfilePart
from assistant.features.memory.service import Memories
from assistant.features.memory.views.changes import MemoryChanges
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.dialogs import ask_before
from assistant.ui.widgets.editing import Editable
from assistant.ui.widgets.layout import STRETCH, column, label, row


class ProfileSection(QFrame):
    """Shows a part of the profile, which the user can reword, delete or have composed again."""

    edit_ended = Signal()

    def __init__(self, memories: Memories, changes: MemoryChanges, part: ProfilePart) -> None:
        super().__init__()
        self._memories = memories
        self._changes = changes
        self._part = part
        name = part.section
        text = Editable(name, part.text, self._save, "Deleted." if part.is_own else "Nothing yet.")
        text.ended.connect(self.edit_ended)
        top = row(label(name, "strong", wrap=False), STRETCH, gap=0)
        if part.is_own:
            top.addWidget(Button(f"Compose {name} again", partial(self._replace, None), "icon", "retry"))
        top.addWidget(Button(f"Edit {name}", text.edit, "icon", "pencil"))
        if part.text:
            top.addWidget(Button(f"Delete {name}", partial(self._replace, ""), "icon", "trash"))
        self.setLayout(column(top, text, gap=0))

    def _save(self, text: str | None, saved: Callable[[], object] | None = None) -> Future[Any]:
        return self._changes.make(self._memories.rewrite(self._part.section, text), saved)

    def _replace(self, text: str | None) -> None:
        """Asks first where the user's own words would be lost."""
        if self._part.is_own and self._part.text:
            save = partial(self._save, text)
            ask_before(self.window(), "Delete your own wording?", "This cannot be undone.", "Delete", save)
        else:
            self._save(text)
