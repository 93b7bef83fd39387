"""The page “Your data”: encryption, backups, export, retention and erasure."""

from collections.abc import Coroutine
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QWidget
from shiboken6 import isValid

from assistant.base.categories import retention_settings
from assistant.base.clock import moment_text, now
from assistant.base.events import Changed, Topic
from assistant.core.data.export import export
from assistant.core.data.keeper import DAILY_BACKUPS, DataKeeper
from assistant.core.data.rescue import key_of
from assistant.privacy.retention import SPANS, THE_BEGINNING, Retention
from assistant.store.database import Database
from assistant.store.database_file import KeyNeeded, kept_copies
from assistant.ui.bridge import RepeatedRequest
from assistant.ui.settings.encryption_row import EncryptionRow
from assistant.ui.settings.fields import FormRow
from assistant.ui.settings.retention_row import RetentionRow
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, Toggle
from assistant.ui.widgets.dialogs import (
    ask_before,
    ask_for_text,
    choose_file,
    choose_folder,
    choose_new_file,
    lay_out,
)
from assistant.ui.widgets.layout import column, frame, label, row

SPAN_NAMES = {"15m": "15 minutes", "1h": "Hour", "1d": "Day"}
SAVES_TOO = "What I saved, too"
SAVED_THINGS = (
    "Reminders, lists, the journal, memories, health data, the library, drafts and your writing style."
)


class DataPage(QWidget):
    """Encrypts, backs up, restores, exports and erases the user's data, and sets how long it is kept."""

    def __init__(self, shell: Shell, data: DataKeeper, retention: Retention, database: Database) -> None:
        super().__init__()
        self._bridge = shell.bridge
        self._paths = shell.paths
        self._data = data
        self._retention = retention
        self._database = database
        self._backups = FormRow(
            "Backup", "–", Button("Back up…", self._back_up), Button("Restore…", self._restore)
        )
        self._export = FormRow(
            "Export", "Everything, as JSON and Markdown.", Button("Export…", self._choose_export), width=128
        )
        spans = (Button(name, partial(self._forget, SPANS[span])) for span, name in SPAN_NAMES.items())
        self._recent = FormRow("Forget the last", "You see what goes first.", *spans)
        erase = Button("Erase…", partial(self._forget, None), "destructive")
        self._everything = FormRow("Erase everything", "Your settings and models stay.", erase, width=128)
        self.setLayout(
            column(
                EncryptionRow(shell.bridge, data, database),
                self._backups,
                RetentionRow(shell, data, DAILY_BACKUPS, "backup"),
                self._export,
                label("Forgetting", "heading"),
                self._recent,
                self._everything,
                label("How long things are kept", "heading"),
                *(RetentionRow(shell, data, days) for days in retention_settings().values()),
                gap=16,
            )
        )
        shell.bridge.announced.connect(self._on_event)

    def showEvent(self, event: QShowEvent) -> None:
        self._show_last_backup()

    def _on_event(self, event: object) -> None:
        if event == Changed(Topic.BACKUPS):
            self._show_last_backup()

    def _show_last_backup(self) -> None:
        copies = kept_copies(self._paths)
        if copies:
            made = datetime.fromtimestamp(copies[0].stat().st_mtime, UTC)
            self._backups.explanation.setText(f"The last is from {moment_text(made)}.")
        else:
            self._backups.explanation.setText("There is none yet.")

    def _run(self, place: FormRow, work: Coroutine[Any, Any, object], done: str) -> None:
        place.say("Working…", "small")
        self._bridge.run(work, lambda _: place.say(done, "small"), place.say)

    def _back_up(self) -> None:
        def write(file: Path) -> None:
            self._run(self._backups, self._data.back_up(file, overwrite=True), f"Wrote {file}.")

        suggested = Path.home() / f"assistant-{now().astimezone():%Y-%m-%d}.db"
        choose_new_file(self, "Back up", write, suggested)

    def _choose_export(self) -> None:
        def write(parent: Path) -> None:
            folder = parent / f"assistant-export-{now().astimezone():%Y-%m-%d-%H%M%S}"
            self._run(self._export, export(self._database, folder), f"Wrote {folder}. It is not encrypted.")

        choose_folder(self, "Export into", write, Path.home())

    def _restore(self) -> None:
        choose_file(self, "Restore", self.offer_restore, self._paths.backups)

    def offer_restore(self, file: Path, typed: str | None = None) -> None:
        """Ask before restoring a backup, and first for its recovery key if the keyring does not have it."""

        async def find_key() -> str | KeyNeeded | None:
            try:
                return await key_of(self._paths, file, typed)
            except KeyNeeded as refusal:
                return refusal

        def ask(key: str | KeyNeeded | None) -> None:
            if isinstance(key, KeyNeeded):
                ask_for_text(self, "Recovery key", str(key), "Go on", partial(self.offer_restore, file))
                return
            text = "Your present data is set aside among the backups first, so this can be reversed."
            ask_before(
                self,
                f"Restore {file.name}?",
                text,
                "Restore",
                lambda: self._run(self._backups, self._data.restore(file, key), "Restored."),
            )

        self._bridge.run(find_key(), ask, self._backups.say)

    def _forget(self, span: timedelta | None) -> None:
        """Ask before erasing the last span of time, or everything, and show what would go."""
        since = now() - span if span else None
        place = self._recent if since else self._everything
        dialog = QDialog(self)
        saves = Toggle(SAVES_TOO)
        saves.setChecked(since is None)
        preview = label()
        counting = RepeatedRequest(self._bridge)

        def show_count(lines: list[str]) -> None:
            if isValid(dialog):
                preview.setText("\n".join(lines) or "Nothing is stored from that time.")
                dialog.setFixedHeight(dialog.heightForWidth(dialog.width()))

        def count() -> None:
            work = self._retention.preview(since or THE_BEGINNING, saves_too=saves.isChecked())
            counting.run(work, show_count, place.say)

        def erase() -> None:
            self._run(place, self._data.forget(since, saves_too=saves.isChecked()), "Erased.")

        content: list[QWidget] = [frame(row(preview, margins=12), "surface")]
        if since:
            content.append(FormRow(SAVES_TOO, SAVED_THINGS, saves))
        title = f"Forget all since {moment_text(since)}?" if since else "Erase everything?"
        text = "It goes from the daily backups too, and cannot be brought back."
        cancel = Button("Cancel", dialog.reject)
        lay_out(dialog, title, text, cancel, Button("Erase", dialog.accept, "destructive"), content=content)
        saves.clicked.connect(count)
        dialog.accepted.connect(erase)
        count()
        dialog.open()
        cancel.setFocus()
