"""Inserting text into another application, by pasting it. The clipboard is only borrowed."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QMetaType, QMimeData
from PySide6.QtGui import QClipboard, QGuiApplication

from assistant.base.errors import Unavailable
from assistant.base.tasks import finish
from assistant.core.control.hotkeys import HotkeyManager
from assistant.native.keystrokes import (
    leave_selection,
    modifiers_are_down,
    press_copy,
    press_paste,
    require_keystrokes,
    select_backward,
)
from assistant.native.ping import focused_app_answers
from assistant.native.session import Session, current_session
from assistant.native.wayland import pasting
from assistant.privacy.sensors import Sensors
from assistant.ui.bridge import Bridge
from assistant.ui.clipboard import marks_a_secret

FOCUS_WITHIN_SECONDS = 2
KEYS_UP_SECONDS = 5
MOST_SELECTED = 5000  # characters, each of which takes a key press
TAKEN_WITHIN_SECONDS = 3
# An application may ask for the text more than once, and does not say when it is done.
RETURN_AFTER_SECONDS = 0.4
# Nothing announces another application's focus or the state of the keys, and not every system its copying.
POLL_SECONDS = 0.01
KEYS_POLL_SECONDS = 0.02
ANOTHER_WINDOW = "Another window came to the front."
# These keep it out of clipboard managers' histories, and them from seeming to be the paste.
_NOT_FOR_HISTORY = {
    "x-kde-passwordManagerHint": b"secret",
    'application/x-qt-windows-mime;value="ExcludeClipboardContentFromMonitorProcessing"': b"\0",
}


class TextToPaste(QMimeData):
    """Text for the clipboard that tells when it is fetched: the only sign that a paste took place."""

    def __init__(self, text: str, on_fetch: Callable[[], object]) -> None:
        super().__init__()
        self._on_fetch = on_fetch
        self.setText(text)
        for kind, value in _NOT_FOR_HISTORY.items():
            self.setData(kind, value)

    def retrieveData(self, kind: str, preferred: QMetaType | QMetaType.Type) -> Any:
        if kind.startswith("text/"):
            self._on_fetch()
        return super().retrieveData(kind, preferred)


def _copy_of(source: QMimeData | None) -> QMimeData | None:
    kinds = source.formats() if source else []
    if source is None or not kinds:
        return None
    # An owner offers a picture in a dozen formats, and would convert to each.
    pictures = [kind for kind in kinds if kind.startswith("image/")]
    pictures.sort(key=lambda kind: kind != "image/png")
    spare_pictures = pictures[1:]
    copy = QMimeData()
    for kind in kinds:
        if kind == "application/x-qt-image":
            if not pictures:
                copy.setImageData(source.imageData())
        elif kind.startswith("text/plain"):
            copy.setText(source.text())
        elif ("/" in kind or marks_a_secret(kind)) and kind not in spare_pictures:
            copy.setData(kind, source.data(kind))
    return copy


class _Loan:
    """Puts a text on the clipboard, and keeps what was there."""

    def __init__(self, mode: QClipboard.Mode, text: str, on_fetch: Callable[[], object]) -> None:
        clipboard = QGuiApplication.clipboard()
        self._mode = mode
        self._before = _copy_of(clipboard.mimeData(mode))
        clipboard.setMimeData(TextToPaste(text, on_fetch), mode)

    def give_back(self) -> None:
        if self._before is None:
            QGuiApplication.clipboard().clear(self._mode)
        else:
            QGuiApplication.clipboard().setMimeData(self._before, self._mode)

    def give_back_unless_copied_over(self) -> None:
        if isinstance(QGuiApplication.clipboard().mimeData(self._mode), TextToPaste):
            self.give_back()


async def until_fetched(fetched: asyncio.Event) -> None:
    """Wait for the sign that a `TextToPaste` was pasted, and raise if none comes."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(TAKEN_WITHIN_SECONDS):
            await fetched.wait()
    if not fetched.is_set():
        raise Unavailable("The application in front did not take the text.")


class Paster:
    """Copies from and pastes into other applications. It runs in the core, and raises where it cannot."""

    def __init__(self, bridge: Bridge, sensors: Sensors, hotkeys: HotkeyManager) -> None:
        self._bridge = bridge
        self._sensors = sensors
        self._hotkeys = hotkeys

    async def enter(self, window: int) -> None:
        """Bring another application's window to the front, and wait until keys can be sent to it."""
        deadline = time.monotonic() + FOCUS_WITHIN_SECONDS
        self._sensors.give_focus_to(window)
        while self._sensors.focused_handle() != window:
            if time.monotonic() > deadline:
                raise Unavailable("Its window has gone.")
            await asyncio.sleep(POLL_SECONDS)
        await self.until_ready_for_keys()
        self.require_in_front(window)

    def require_in_front(self, window: int | None) -> None:
        if self._sensors.focused_handle() != window:
            raise Unavailable(ANOTHER_WINDOW)

    async def until_keys_are_up(self, are_down: Callable[[], Awaitable[bool]]) -> None:
        """Wait until no modifier is down, with which the keys for pasting would mean something else."""
        deadline = time.monotonic() + KEYS_UP_SECONDS
        while self._hotkeys.held or await are_down():
            if self._hotkeys.held:  # the next words are being spoken
                deadline = time.monotonic() + KEYS_UP_SECONDS
            elif time.monotonic() > deadline:
                raise Unavailable("A key such as Alt or Super was still held down.")
            await asyncio.sleep(KEYS_POLL_SECONDS)

    async def until_ready_for_keys(self) -> None:
        require_keystrokes()
        await self.until_keys_are_up(partial(asyncio.to_thread, modifiers_are_down))
        # A frozen application would paste when it wakes, and by then the clipboard's own contents.
        if not await asyncio.to_thread(focused_app_answers, TAKEN_WITHIN_SECONDS):
            raise Unavailable("The application in front does not answer.")

    async def selection_is(self, text: str) -> bool:
        """Compare the selection by copying it, the only sure way to know. What was copied goes no further."""
        if current_session() is Session.WAYLAND:
            copied = await finish(asyncio.ensure_future(pasting.copied()))
        else:
            copied = await self._copy_selection()
        # With nothing selected, some editors copy the whole line, and its end.
        return copied.split() == text.split() and copied.endswith("\n") == text.endswith("\n")

    async def _copy_selection(self) -> str:
        on_qt_thread = self._bridge.on_qt_thread
        loan = await on_qt_thread(partial(_Loan, QClipboard.Mode.Clipboard, "", on_fetch=lambda: None))
        try:
            press_copy()
            deadline = time.monotonic() + TAKEN_WITHIN_SECONDS
            while True:
                copied = await on_qt_thread(lambda: QGuiApplication.clipboard().text())
                if copied or time.monotonic() >= deadline:
                    return copied
                await asyncio.sleep(POLL_SECONDS)
        finally:
            await finish(asyncio.ensure_future(on_qt_thread(loan.give_back)))

    async def paste(self, text: str, window: int | None) -> None:
        """Paste into `window`, which must still be in front once the user's keys are up."""
        await self.until_ready_for_keys()
        self.require_in_front(window)
        in_terminal = self._sensors.focus_is_terminal()
        insert = pasting.paste if current_session() is Session.WAYLAND else self._paste_through_qt
        await finish(asyncio.ensure_future(insert(text, in_terminal=in_terminal)))

    async def paste_over(self, old: str, new: str, window: int | None, *, is_selected: bool = False) -> None:
        """Select `old` back from the caret, and paste over it only if it is unchanged."""
        import regex

        length = len(regex.findall(r"\X", old))  # in characters as the caret steps over them
        if length > MOST_SELECTED and not is_selected:
            raise Unavailable("The text is too long to be found again. That application's Undo may do it.")
        await self.until_ready_for_keys()
        self.require_in_front(window)
        if not is_selected:
            await asyncio.to_thread(select_backward, length)
            await self.until_ready_for_keys()
            self.require_in_front(window)
        if not await self.selection_is(old):
            self.require_in_front(window)
            leave_selection()
            raise Unavailable("The text, or the caret, has changed since.")
        await self.paste(new, window)

    async def _paste_through_qt(self, text: str, *, in_terminal: bool) -> None:
        fetched = asyncio.Event()
        on_fetch = partial(self._bridge.call, fetched.set)
        loans: list[_Loan] = []

        def borrow() -> None:
            loans.append(_Loan(QClipboard.Mode.Clipboard, text, on_fetch))
            if in_terminal and QGuiApplication.clipboard().supportsSelection():  # only X11 has one
                loans.append(_Loan(QClipboard.Mode.Selection, text, on_fetch))

        def give_back() -> None:
            for loan in loans:
                loan.give_back_unless_copied_over()

        try:
            await self._bridge.on_qt_thread(borrow)
            fetched.clear()
            press_paste(in_terminal=in_terminal)
            await until_fetched(fetched)
            await asyncio.sleep(RETURN_AFTER_SECONDS)
        finally:
            self._bridge.post(give_back)
