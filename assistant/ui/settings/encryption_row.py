"""Switching the encryption of the database on and off."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from assistant.base.events import Changed, Topic
from assistant.core.data.keeper import DataKeeper
from assistant.store.database import Database
from assistant.store.keys import new_key, written_out
from assistant.ui.bridge import Bridge
from assistant.ui.settings.fields import FormRow
from assistant.ui.widgets.controls import Button, CopyButton, Toggle
from assistant.ui.widgets.dialogs import ask_before, lay_out
from assistant.ui.widgets.layout import frame, label, row

GROUPS_A_LINE = 4
KEEP_IT = (
    "It is shown only this once. Keep it away from this machine, such as in a password manager. If this "
    "machine's keyring is lost, nothing else opens your data or its backups."
)


class EncryptionRow(FormRow):
    """The switch for encryption. It shows the recovery key once, before it encrypts."""

    def __init__(self, bridge: Bridge, data: DataKeeper, database: Database) -> None:
        self._switch = Toggle("Encrypt your data")
        super().__init__(
            "Encrypt your data", "The database and its backups. The key stays in the keyring.", self._switch
        )
        self._bridge = bridge
        self._data = data
        self._database = database
        self._switch.clicked.connect(self._ask)
        bridge.announced.connect(self._on_event)
        self._refresh()

    def _on_event(self, event: object) -> None:
        if event == Changed(Topic.BACKUPS):
            self._refresh()

    def _refresh(self) -> None:
        self._switch.setChecked(bool(self._database.key))

    def _ask(self) -> None:
        self._refresh()  # the switch moves once it is done
        if self._switch.isChecked():
            text = "Your files can then be read as they are. Keep the recovery key for backups elsewhere."
            ask_before(self, "Stop encrypting?", text, "Decrypt", lambda: self._change(None))
        else:
            self._offer_new_key()

    def _offer_new_key(self) -> None:
        key = new_key()
        dialog = QDialog(self)
        groups = written_out(key).split("-")
        lines = ["-".join(groups[:GROUPS_A_LINE]), "-".join(groups[GROUPS_A_LINE:])]
        shown = label("\n".join(lines), "code", wrap=False)
        shown.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        shown.setAccessibleName("Recovery key")
        box = frame(
            row(shown, CopyButton(lambda: written_out(key)), margins=(12, 8, 8, 8), grow=shown), "surface"
        )
        buttons = Button("Cancel", dialog.reject), Button("I have kept it: encrypt", dialog.accept, "primary")
        lay_out(dialog, "Your recovery key", KEEP_IT, *buttons, content=[box])
        dialog.accepted.connect(lambda: self._change(key))
        dialog.open()

    def _change(self, key: str | None) -> None:
        def ended(failure: str | None) -> None:
            self.say(failure or "")
            self._switch.setEnabled(True)
            self._refresh()

        self.say("Encrypting…" if key else "Decrypting…", "small")
        self._switch.setEnabled(False)
        changing = self._data.encrypt(key) if key else self._data.decrypt()
        self._bridge.run(changing, ended, ended)
