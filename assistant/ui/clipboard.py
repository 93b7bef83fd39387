"""Qt's clipboard. What a password manager has copied is never read."""

from PySide6.QtGui import QClipboard, QGuiApplication

from assistant.base.errors import Refused
from assistant.ui.bridge import Bridge

# How password managers mark what they copy.
_CONCEALED = ("x-kde-passwordManagerHint", "ExcludeClipboardContentFromMonitorProcessing", "ConcealedType")


class QtClipboard:
    """Lets the core read and write the clipboard from its own thread."""

    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge

    async def read(self) -> str:
        return await self._bridge.on_qt_thread(_text)

    async def write(self, text: str) -> None:
        await self._bridge.on_qt_thread(lambda: QGuiApplication.clipboard().setText(text))


def marks_a_secret(kind: str) -> bool:
    """Whether a format on the clipboard is a password manager's mark."""
    return any(mark in kind for mark in _CONCEALED)


def _holds_a_secret(mode: QClipboard.Mode) -> bool:
    data = QGuiApplication.clipboard().mimeData(mode)
    return data is not None and any(marks_a_secret(kind) for kind in data.formats())


def selected_text() -> str:
    """Return the desktop's primary selection, or nothing if it is a password."""
    mode = QClipboard.Mode.Selection
    return "" if _holds_a_secret(mode) else QGuiApplication.clipboard().text(mode)


def _text() -> str:
    if _holds_a_secret(QClipboard.Mode.Clipboard):
        raise Refused("The clipboard holds a password, so it was not read.")
    return QGuiApplication.clipboard().text()
