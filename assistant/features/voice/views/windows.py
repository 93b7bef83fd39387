"""Joins the talk keys to the windows."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QGuiApplication

from assistant.base.events import Changed
from assistant.features.voice.desktop_keyboard import DesktopKeyboard
from assistant.features.voice.dictation import Dictation
from assistant.features.voice.events import DICTATIONS_TOPIC, NotDelivered, Phase, TalkEnded, Talking
from assistant.features.voice.history import History
from assistant.features.voice.questions import SpokenQuestions
from assistant.native.wayland.abilities import confines_applications

if TYPE_CHECKING:
    from assistant.features.voice.views.indicator import Indicator
    from assistant.ui.shell import Shell


class VoiceWindows(QObject):
    """Shows what the talk keys announce, and pastes what was dictated."""

    def __init__(
        self,
        shell: "Shell",
        dictation: Dictation,
        history: History,
        questions: SpokenQuestions,
        keyboard: DesktopKeyboard,
        build_indicator: Callable[[], "Indicator"],
    ) -> None:
        super().__init__(shell)
        self._shell = shell
        self._keyboard = keyboard
        self._build_indicator = build_indicator
        self._history = history
        self._menu_item: QAction | None = None
        dictation.paste = self._paste
        dictation.paste_over = shell.paster.paste_over
        questions.in_overlay = partial(shell.bridge.on_qt_thread, shell.in_overlay)
        shell.bridge.announced.connect(self._on_event)

    @cached_property
    def indicator(self) -> "Indicator":
        """It is built at the first press of a talk key."""
        indicator = self._build_indicator()
        self.destroyed.connect(indicator.deleteLater)
        return indicator

    async def _paste(self, text: str, window: int | None) -> None:
        from assistant.features.voice.views import desktop_paste

        bridge = self._shell.bridge
        if confines_applications():
            indicator = await bridge.on_qt_thread(lambda: self.indicator)
            await desktop_paste.paste(bridge, self._shell.paster, self._keyboard, indicator, text)
        else:
            await self._shell.paster.paste(text, window)

    def _offer_for_copying(self, words: NotDelivered) -> None:
        from assistant.ui.wording import REMEDY_LABELS

        fixes = []
        if words.remedy:
            fixes.append((REMEDY_LABELS[words.remedy], partial(self._shell.apply_remedy, words.remedy)))
        self._shell.popups.offer_text("microphone", "Your words are here", words.text, words.why, fixes)

    def _offer_the_last(self) -> None:
        """In the tray's menu, since a paste can fail without a sign."""
        if self._menu_item is None:
            self._menu_item = self._add_menu_item()
        self._menu_item.setVisible(self._history.last is not None)

    def _copy_the_last(self) -> None:
        if last := self._history.last:
            QGuiApplication.clipboard().setText(last.pasted or last.heard)

    def _add_menu_item(self) -> QAction:
        menu = self._shell.tray.menu
        item = QAction("Copy the last dictation", menu)
        item.triggered.connect(self._copy_the_last)
        first_separator = next(action for action in menu.actions() if action.isSeparator())
        menu.insertAction(first_separator, item)
        return item

    def _on_event(self, event: object) -> None:
        if isinstance(event, Talking):
            self._shell.tray.set_listening(self, is_listening=event.phase is Phase.LISTENING)
            self.indicator.show_status(event)
        elif isinstance(event, TalkEnded):
            self._shell.tray.set_listening(self, is_listening=False)
            self.indicator.show_outcome(event)
        elif isinstance(event, NotDelivered):
            self._offer_for_copying(event)
        elif event == Changed(DICTATIONS_TOPIC):
            self._offer_the_last()
