"""Pasting on GNOME and KDE. Only the window with the focus may set the clipboard, and that is the indicator.

So it offers the words, and steps aside for the window behind it. The clipboard cannot be put back.
"""

import asyncio
import time
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QClipboard, QGuiApplication

from assistant.base.errors import Unavailable
from assistant.features.voice.desktop_keyboard import DesktopKeyboard
from assistant.features.voice.views.indicator import Indicator
from assistant.ui.bridge import Bridge
from assistant.ui.paste import (
    ANOTHER_WINDOW,
    POLL_SECONDS,
    TAKEN_WITHIN_SECONDS,
    Paster,
    TextToPaste,
    until_fetched,
)

SETTLE_SECONDS = 0.15  # for the window behind to take the focus, and clipboard managers their copy


async def paste(
    bridge: Bridge, paster: Paster, keyboard: DesktopKeyboard, indicator: Indicator, text: str
) -> None:
    """Pastes the text into the window behind the indicator, and raises `Unavailable` if that takes none."""
    fetched = asyncio.Event()

    def offer_once_allowed() -> bool:
        """Puts the text on the clipboard, if the indicator has the focus and has had its key."""
        if indicator.last_key != Qt.Key.Key_Insert or not indicator.isActiveWindow():
            return False
        for mode in (QClipboard.Mode.Clipboard, QClipboard.Mode.Selection):  # a terminal pastes the second
            QGuiApplication.clipboard().setMimeData(TextToPaste(text, lambda: bridge.call(fetched.set)), mode)
        return True

    async def modifiers_are_down() -> bool:
        return await bridge.on_qt_thread(lambda: bool(QGuiApplication.queryKeyboardModifiers()))

    async with keyboard.borrowed():
        await paster.until_keys_are_up(modifiers_are_down)
        await _until(bridge, indicator.isActiveWindow)  # after the desktop's dialog, that takes a moment
        # A window that has had no key is silently denied the clipboard, and the old one would be pasted.
        indicator.last_key = 0
        await keyboard.press_insert(with_shift=False)
        await _until(bridge, offer_once_allowed)
        try:
            await bridge.on_qt_thread(indicator.step_aside)
            await asyncio.sleep(SETTLE_SECONDS)
            fetched.clear()
            await keyboard.press_insert(with_shift=True)
            await until_fetched(fetched)
        finally:
            bridge.post(indicator.step_back)


async def _until(bridge: Bridge, has_the_focus: Callable[[], bool]) -> None:
    """Asks on Qt's thread until the answer is yes. If it stays no, another window has the focus."""
    deadline = time.monotonic() + TAKEN_WITHIN_SECONDS
    while not await bridge.on_qt_thread(has_the_focus):
        if time.monotonic() > deadline:
            raise Unavailable(ANOTHER_WINDOW)
        await asyncio.sleep(POLL_SECONDS)
