"""What a start offers when the database does not open. No core runs yet."""

import asyncio
from datetime import UTC, datetime

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit

from assistant.base.clock import moment_text
from assistant.base.errors import AssistantError, StorageError
from assistant.base.paths import Paths
from assistant.core.data import rescue
from assistant.store.connection import DamagedDatabase
from assistant.store.keys import LockedDatabase
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.dialogs import lay_out

TITLE = "Assistant cannot start"


def offer_rescue(paths: Paths, error: StorageError) -> bool:
    """Explain the error, offer what may mend it, and return whether to try the start again."""
    failure = ""
    while True:
        try:
            if isinstance(error, LockedDatabase):
                return _unlock(paths, failure)
            if isinstance(error, DamagedDatabase) and not failure:
                return _restore(paths, error)
            return _ask(failure or str(error))
        except AssistantError as cause:
            failure = str(cause)


def _ask(text: str, verb: str = "", field: QLineEdit | None = None) -> bool:
    dialog = QDialog()
    buttons = [Button("Quit", dialog.reject)]
    if verb:
        buttons.append(Button(verb, dialog.accept, "primary"))
    lay_out(dialog, TITLE, text, *buttons, content=[field] if field else [])
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)  # its field is read afterwards
    if field:
        field.returnPressed.connect(dialog.accept)
        field.setFocus()
    is_accepted = bool(dialog.exec())
    if field:
        field.setParent(None)
    return is_accepted


def _unlock(paths: Paths, failure: str) -> bool:
    text = "Your data is encrypted, and the keyring does not give its key. "
    text += "Unlock the keyring, or enter your recovery key."
    field = QLineEdit(placeholderText="Recovery key")
    field.setAccessibleName("Recovery key")
    if not _ask(f"{failure} {text}".strip(), "Try again", field):
        return False
    if field.text().strip():
        asyncio.run(rescue.unlock(paths, field.text()))
    return True


def _restore(paths: Paths, damage: DamagedDatabase) -> bool:
    backup = asyncio.run(rescue.newest_backup(paths))
    if backup is None:
        return _ask(str(damage))
    made = moment_text(datetime.fromtimestamp(backup.stat().st_mtime, UTC))
    text = (
        f"Your data cannot be read ({damage.cause}). There is a backup from {made}, which lacks what came "
        f"since. The damaged file is kept in {paths.backups}."
    )
    if not _ask(text, "Restore the backup"):
        return False
    asyncio.run(rescue.restore_in_place(paths, backup))
    return True
