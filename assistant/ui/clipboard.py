from PySide6.QtGui import QGuiApplication

from assistant.base.errors import Refused
from assistant.ui.bridge import Bridge

# How password managers mark what they copy.
_CONCEALED = ("x-kde-passwordManagerHint", "ExcludeClipboardContentFromMonitorProcessing", "ConcealedType")


class QtClipboard:
    """For the core, which calls it on its own thread."""

    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge

    async def read(self) -> str:
        return await self._bridge.on_qt_thread(_text)

    async def write(self, text: str) -> None:
        await self._bridge.on_qt_thread(lambda: QGuiApplication.clipboard().setText(text))


def _text() -> str:
    clipboard = QGuiApplication.clipboard()
    kinds = data.formats() if (data := clipboard.mimeData()) else []
    if any(mark in kind for kind in kinds for mark in _CONCEALED):
        raise Refused("The clipboard holds a password, so it was not read.")
    return clipboard.text()
