"""Putting a result into another application, and taking it back out."""

from functools import partial

from msgspec import Struct
from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication

from assistant.base.errors import Unavailable
from assistant.base.events import Changed, Topic
from assistant.base.text import one_line
from assistant.features.writing.replacements import Replacements
from assistant.ui.popups import Choices
from assistant.ui.shell import Shell

UNDO_SHOWN_MS = 12_000
POPUP = "replaced"


class Swap(Struct, frozen=True):
    """A result that takes the place of a selected text in another application's window."""

    window: int
    original: str
    result: str


class OtherApps(QObject):
    """Pastes a result over the selection, and offers for a while to restore the original."""

    def __init__(self, shell: Shell, replacements: Replacements) -> None:
        super().__init__(shell)
        self._shell = shell
        self._bridge = shell.bridge
        self._paster = shell.paster
        self._replacements = replacements
        self.last: Swap | None = None
        self._closing = QTimer(self, singleShot=True, interval=UNDO_SHOWN_MS)
        self._closing.timeout.connect(self._withdraw)
        shell.bridge.announced.connect(self._on_event)

    def _on_event(self, event: object) -> None:
        if self.last and (self._shell.is_private or event == Changed(Topic.DATA)):
            self.last = None
            self._withdraw()

    def _withdraw(self) -> None:
        self._shell.popups.withdraw(POPUP)

    async def _replace(self, swap: Swap) -> None:
        await self._replacements.add(swap.original, swap.result)
        await self._paster.enter(swap.window)
        if not await self._paster.selection_is(swap.original):
            raise Unavailable("The text is no longer selected.")
        await self._paster.paste(swap.result, swap.window)

    async def _restore(self, swap: Swap, *, is_selected: bool) -> None:
        await self._paster.enter(swap.window)
        await self._paster.paste_over(swap.result, swap.original, swap.window, is_selected=is_selected)

    def replace(self, window: int, original: str, result: str) -> None:
        """Pastes the result over the original, if that is still selected. Or else it offers the result."""
        if result == original:
            return
        swap = Swap(window, original, result)
        failed = partial(self._offer, "The result is here", result)
        self._bridge.run(self._replace(swap), lambda _: self._offer_to_restore(swap), failed)

    def _offer_to_restore(self, swap: Swap) -> None:
        self.last = swap
        choices: Choices = [
            ("Restore", self.restore),
            ("Copy the original", partial(self._copy, swap.original)),
        ]
        self._shell.popups.add(
            POPUP, "check", "Replaced", f"It was: “{one_line(swap.original, 100)}”", choices
        )
        self._closing.start()

    def restore(self, *, is_selected: bool = False) -> None:
        """Puts the last original back. `is_selected` says that the user has selected its result."""
        swap = self.last
        self.last = None
        self._withdraw()
        if swap:
            failed = partial(self._offer, "The original is here", swap.original)
            self._bridge.run(self._restore(swap, is_selected=is_selected), None, failed)

    def _offer(self, title: str, text: str, why: str) -> None:
        self._shell.popups.offer_text("selection", title, text, why)

    def _copy(self, text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        self._withdraw()
