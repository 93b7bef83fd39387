"""Keeps a quit from losing an entry that was typed but not yet saved."""

from collections.abc import Callable
from concurrent.futures import wait
from datetime import date

from PySide6.QtCore import QObject

from assistant.base.errors import InvalidInput
from assistant.features.journal.entries import Entries
from assistant.ui.chat.composer import Composer
from assistant.ui.shell import Shell


class UnsentSaver(QObject):
    """At a quit, what stands in the box becomes an entry. Privacy mode saves only what it is asked to."""

    def __init__(
        self, box: Composer, shell: Shell, entries: Entries, day: Callable[[], date | None] = lambda: None
    ) -> None:
        """`day` gives the earlier day that the box writes to, if any."""
        super().__init__(box)  # it lives as long as the box
        self._box = box
        self._shell = shell
        self._entries = entries
        self._day = day
        self._was_typed_in_private = False
        box.textChanged.connect(self._note_privacy)
        shell.closing.connect(self._save)

    def _note_privacy(self) -> None:
        if self._box.document().isEmpty():
            self._was_typed_in_private = False
        elif self._shell.is_private:
            self._was_typed_in_private = True

    def _save(self) -> None:
        text = self._box.text()
        if self._was_typed_in_private or self._shell.is_private or not text.strip():
            return
        saving = self._add(text, self._day())
        self._box.reset()
        wait([self._shell.bridge.run(saving)])

    async def _add(self, text: str, day: date | None) -> None:
        try:
            await self._entries.add(text, day=day)
        except InvalidInput:  # that day is past the journal's retention, and nobody can be asked any more
            await self._entries.add(text)
