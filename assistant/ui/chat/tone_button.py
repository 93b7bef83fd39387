from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from assistant.base.values import Tone
from assistant.core.chats.chat import Chat
from assistant.ui.bridge import Bridge
from assistant.ui.widgets.controls import Button

TONE_KEYS = "Ctrl+T"


class ToneButton(Button):
    """Names the chat's tone, and offers the others. Hidden until there is one."""

    def __init__(self, bridge: Bridge, chat: Callable[[], Chat]) -> None:
        super().__init__("", self.offer, "quiet")
        self._bridge, self._chat = bridge, chat
        self.setToolTip(f"The tone of this chat. Click to choose another ({TONE_KEYS}).")
        self.hide()

    def refresh(self) -> None:
        tone = (chat := self._chat()).shown_tone
        if tone and (name := f"Tone: {tone.lower()}") != self.accessibleName():
            self.relabel(f"{tone.capitalize()} tone")
            self.setAccessibleName(name)
        self.setVisible(bool(tone and chat.turns))

    def offer(self) -> None:
        menu, chat = QMenu(self), self._chat()
        for tone in (None, *Tone):
            item = menu.addAction(tone.capitalize() if tone else "Automatic")
            item.setCheckable(True)
            item.setChecked(tone == (chat.tone if chat.tone_is_chosen else None))
            item.triggered.connect(partial(self._choose, chat, tone))
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _choose(self, chat: Chat, tone: Tone | None, *_: object) -> None:
        self._bridge.run(self._bridge.core.chats.choose_tone(chat, tone))
