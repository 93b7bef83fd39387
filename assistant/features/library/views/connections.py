"""The page of Settings on which Notion and the notetakers are connected."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from assistant.base.text import listed
from assistant.core.importing.report import Imported
from assistant.features.library.connections.service import REMOTES
from assistant.features.library.service import Library
from assistant.features.library.tables import Connection
from assistant.features.library.views.live import LibraryPart
from assistant.ui.live import words
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, Icon
from assistant.ui.widgets.dialogs import ask_before, lay_out
from assistant.ui.widgets.layout import column, frame, label, row

ABOUT = (
    "Your pages and calls are fetched every quarter of an hour, straight into the library. "
    "They are only read, and the keys stay in the system keyring."
)


class ConnectionsPage(LibraryPart[Sequence[Connection]]):
    """Shows a card for each service."""

    def __init__(self, shell: Shell, library: Library) -> None:
        super().__init__(shell, library)
        self.above.insertWidget(0, label(ABOUT, "muted"))

    async def read(self) -> Sequence[Connection]:
        return await self.library.connections.all()

    def parts(self, found: Sequence[Connection]) -> Iterable[QWidget]:
        by_service = {connection.service: connection for connection in found}
        return (self._card(name, by_service.get(name)) for name in REMOTES)

    def _card(self, name: str, connection: Connection | None) -> QWidget:
        title = REMOTES[name].title
        if connection is None:
            text = column(label(title, "strong"), label("Not connected.", "small"), gap=2)
            connect = Button("Connect", partial(_ask_for_key, self, name))
            connect.setAccessibleName(f"Connect {title}")
            return frame(row(Icon("plug", "muted", 24), 4, text, connect, margins=12, grow=text), "card")
        status = words(connection.status, "error" if connection.problem else "small")
        text = column(label(title, "strong"), status, gap=2)
        if connection.folders:
            text.addWidget(words(f"Only {listed(list(connection.folders.values()))}.", "small"))
        disconnect = Button(f"Disconnect {title}", partial(self._ask_to_disconnect, name), "icon", "trash")
        buttons = (sync_button(self, connection), disconnect)
        return frame(row(Icon("plug", "accent", 24), 4, text, *buttons, margins=12, grow=text), "card")

    def _ask_to_disconnect(self, name: str) -> None:
        def disconnect() -> None:
            self.notice.dismiss()
            self.act(self.library.connections.disconnect(name))

        text = "Its key leaves the keyring. What was fetched stays, until you remove it under Sources."
        ask_before(self.window(), f"Disconnect {REMOTES[name].title}?", text, "Disconnect", disconnect)


def sync_button(part: LibraryPart[Any], connection: Connection) -> Button:
    """It asks for a new key where the connection is paused."""
    name = connection.service
    title = REMOTES[name].title
    if connection.next_sync_at:
        return Button(f"Sync {title} now", partial(_sync, part, name), "icon", "retry")
    reconnect = Button("Reconnect", partial(_ask_for_key, part, name, list(connection.folders.values())))
    reconnect.setAccessibleName(f"Reconnect {title}")
    return reconnect


def _sync(part: LibraryPart[Any], name: str) -> None:
    def show(report: Imported) -> None:
        part.notice.confirm(" ".join([f"{report.kind}: {report.summary}", *report.notes]))

    def stop() -> None:
        syncing.cancel()
        part.notice.dismiss()

    syncing = part.act(part.library.connections.sync(name), show)
    text = f"Fetching from {REMOTES[name].title}. The first time can take minutes."
    part.notice.inform(text, Button("Stop", stop))


def _ask_for_key(part: LibraryPart[Any], name: str, folders: Sequence[str] = ()) -> None:
    def connect(key: str, folder_names: list[str]) -> None:
        part.notice.inform("Trying the key…")
        part.act(part.library.connections.connect(name, key, folder_names), lambda _: _sync(part, name))

    _KeyDialog(part.window(), name, folders, connect).open()


class _KeyDialog(QDialog):
    """Asks for a service's key, and for its folders where it has any."""

    def __init__(
        self, parent: QWidget, name: str, folders: Sequence[str], connect: Callable[[str, list[str]], None]
    ) -> None:
        super().__init__(parent)
        remote = REMOTES[name]
        self._key = QLineEdit(placeholderText="Paste the key", echoMode=QLineEdit.EchoMode.Password)
        self._key.setAccessibleName("Key")
        self._folders = QLineEdit(
            "; ".join(folders), placeholderText="Only these folders, as in: Sales; Team"
        )
        self._folders.setAccessibleName("Folders")
        boxes = [self._key, self._folders] if remote.has_folders else [self._key]
        buttons = (Button("Cancel", self.reject), Button("Connect", self.accept, "primary"))
        lay_out(self, f"Connect {remote.title}", remote.where_the_key_is, *buttons, content=boxes)
        for box in boxes:
            box.returnPressed.connect(self.accept)
        self.accepted.connect(lambda: connect(self._key.text(), self._folder_names()))
        self._key.setFocus()

    def _folder_names(self) -> list[str]:
        return [name.strip() for name in self._folders.text().split(";") if name.strip()]
