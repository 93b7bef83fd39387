"""The button for a chat's tone."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from assistant.base.values import Tone
from assistant.core.chats.snapshot import ChatHandle, ChatSnapshot
from assistant.core.turns.access import ChatAccess
from assistant.ui.bridge import Bridge
from assistant.ui.widgets.controls import Button

TONE_KEYS = "Ctrl+T"


class ToneButton(Button):
    """Names the chat's tone, and offers the others. Hidden until there is one."""

    def __init__(self, bridge: Bridge, chats: ChatAccess, chat: Callable[[], ChatSnapshot]) -> None:
        super().__init__("", self.offer, "quiet")
        self._bridge = bridge
        self._chats = chats
        self._chat = chat
        self.setToolTip(f"The tone of this chat. Click to choose another ({TONE_KEYS}).")
        self.hide()

    def refresh(self) -> None:
        chat = self._chat()
        tone = chat.shown_tone
        name = f"Tone: {tone}".capitalize()
        if tone and name != self.accessibleName():
            self.relabel(f"{tone.capitalize()} tone")
            self.setAccessibleName(name)
        self.setVisible(bool(tone and chat.turns))

    def offer(self) -> None:
        """Open the menu of tones."""
        chat = self._chat()
        chosen = chat.tone if chat.tone_is_chosen else None
        menu = QMenu(self)
        for tone in (None, *Tone):
            item = menu.addAction(tone.capitalize() if tone else "Automatic")
            item.setCheckable(True)
            item.setChecked(tone == chosen)
            item.triggered.connect(partial(self._choose, chat.handle, tone))
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _choose(self, handle: ChatHandle, tone: Tone | None, *_: object) -> None:
        self._bridge.run(self._chats.choose_tone(handle, tone))
