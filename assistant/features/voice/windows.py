"""Joins the talk keys to the windows. The indicator is built at the first press."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QGuiApplication

from assistant.base.events import Changed, Topic
from assistant.features.voice.status import NotDelivered, Phase, TalkEnded, Talking
from assistant.features.voice.talk import Talk
from assistant.native.wayland.abilities import keeps_its_windows_to_itself
from assistant.privacy.manager import PRIVACY_MODE

if TYPE_CHECKING:
    from assistant.features.voice.indicator import Indicator
    from assistant.ui.shell import Shell


class VoiceWindows(QObject):
    def __init__(self, shell: "Shell", talk: Talk) -> None:
        super().__init__(shell)
        self._shell, self._talk = shell, talk
        self._last_dictation = ""
        self._menu_item: QAction | None = None
        talk.delivery.paste = self._paste
        talk.delivery.in_overlay = partial(shell.bridge.on_qt_thread, shell.in_overlay)
        shell.bridge.announced.connect(self._on_event)

    @cached_property
    def indicator(self) -> "Indicator":
        from assistant.features.voice.indicator import Indicator

        indicator = Indicator(self._shell, self._talk)
        self.destroyed.connect(indicator.deleteLater)
        return indicator

    async def _paste(self, text: str, window: int | None) -> None:
        from assistant.features.voice import desktop_paste

        bridge = self._shell.bridge
        bridge.post(partial(self._remember, text.strip()))
        if keeps_its_windows_to_itself():
            indicator = await bridge.on_qt_thread(lambda: self.indicator)
            await desktop_paste.paste(
                bridge, self._shell.paster, self._talk.delivery.keyboard, indicator, text
            )
        else:
            await self._shell.paster.paste(text, window)

    def _offer(self, words: NotDelivered) -> None:
        from assistant.ui.wording import REMEDY_LABELS

        remedies = filter(None, [words.remedy])
        fixes = [(REMEDY_LABELS[each], partial(self._shell.apply_remedy, each)) for each in remedies]
        self._shell.popups.offer_text("microphone", "Your words are here", words.text, words.why, fixes)

    def _remember(self, text: str) -> None:
        """In memory only: a paste can fail in ways that cannot be seen from here."""
        self._last_dictation = text
        if self._menu_item is None:
            menu = self._shell.tray.menu
            self._menu_item = QAction("Copy the last dictation", menu)
            self._menu_item.triggered.connect(
                lambda: QGuiApplication.clipboard().setText(self._last_dictation)
            )
            menu.insertAction(next(each for each in menu.actions() if each.isSeparator()), self._menu_item)
        self._menu_item.setVisible(bool(text))

    def _on_event(self, event: object) -> None:
        if isinstance(event, Talking):
            self._shell.tray.set_listening(event.phase is Phase.LISTENING)
            self.indicator.show_status(event)
        elif isinstance(event, TalkEnded):
            self._shell.tray.set_listening(False)
            self.indicator.show_outcome(event)
        elif isinstance(event, NotDelivered):
            self._offer(event)
        elif self._last_dictation and (
            self._shell.settings.get(PRIVACY_MODE) or event == Changed(Topic.DATA)
        ):
            self._remember("")
