"""The chips of what will go with the next question."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from assistant.base.categories import Category
from assistant.base.events import Changed, Forgetting, Topic
from assistant.base.text import listed
from assistant.base.values import EmotionState
from assistant.core.chats.chat import Chat
from assistant.core.emotion.store import EmotionChanged
from assistant.core.senses.attachments import Attachment, AttachmentChanged
from assistant.core.senses.context import Context
from assistant.ui.chat.chips import Chips, chip
from assistant.ui.widgets.controls import Button, Notice
from assistant.ui.widgets.layout import column

if TYPE_CHECKING:
    from assistant.ui.bridge import Bridge

READ_AFTER_MS = 100  # the window is drawn before a worker starts


class ContextBar(QWidget):
    changed = Signal()

    def __init__(self, bridge: "Bridge", chat: Callable[[], Chat]) -> None:
        super().__init__()
        self._bridge, self._core, self._chat = bridge, bridge.core, chat
        self.context = Context()
        self._layout = column()
        self.setLayout(self._layout)
        self.hide()
        bridge.announced.connect(self._on_event)

    @cached_property
    def _parts(self) -> tuple[Chips, Notice]:
        parts = Chips(self.remove), Notice()
        for each in parts:
            self._layout.addWidget(each)
        return parts

    @cached_property
    def _emotion_card(self) -> QWidget:
        from assistant.ui.emotion import EmotionCard

        self._layout.addWidget(card := EmotionCard(self._bridge))
        card.hide()
        return card

    def show_context(self, context: Context) -> None:
        gone = tuple(each for each in self.context.attachments if each not in context.attachments)
        if gone:
            self._bridge.call(self._core.context.leave_unread, Context(attachments=gone))
        if any(each.is_pending for each in context.attachments):
            QTimer.singleShot(READ_AFTER_MS, self, self._read)
        self.context = context
        self.refresh()

    def _read(self) -> None:
        self._bridge.call(self._core.context.start_reading, self.context)

    def keep(self, is_kept: Callable[[Attachment], bool]) -> None:
        if (kept := tuple(filter(is_kept, self.context.attachments))) != self.context.attachments:
            self.show_context(replace(self.context, attachments=kept))

    def remove(self, attachment: Attachment) -> None:
        self.keep(lambda each: each is not attachment)

    def remove_last(self) -> None:
        for each in self.context.attachments[-1:]:
            self.remove(each)

    def refresh(self) -> None:
        attachments, emotion = self.context.attachments, self.context.emotion
        refused = self._core.discloser.withheld_in(self._chat()) if attachments or emotion else frozenset()
        sets_tone = emotion and emotion.state is not EmotionState.NEUTRAL and Category.EMOTION not in refused
        if attachments or sets_tone or not self.isHidden():
            self._parts[0].display(
                attachments, (emotion.state, self._emotion_chip) if emotion and sets_tone else None
            )
            self._warn(refused & {each.category for each in attachments if not each.problem})
            if not sets_tone and "_emotion_card" in self.__dict__:
                self._emotion_card.hide()
            self.setVisible(bool(attachments or sets_tone))
        self.changed.emit()

    def _emotion_chip(self) -> QWidget:
        from assistant.ui.emotion import SEEMS

        def flip() -> None:
            self._emotion_card.setVisible(self._emotion_card.isHidden())

        def remove() -> None:
            self.show_context(replace(self.context, emotion=None))

        assert self.context.emotion
        return chip("Emotion signal", SEEMS[self.context.emotion.state], "pulse", flip, remove)

    def _warn(self, refused: frozenset[Category]) -> None:
        notice = self._parts[1]
        if not refused:
            notice.dismiss()
            return
        chat = self._chat()

        async def allow() -> None:
            self._core.discloser.allow(chat, refused)

        kinds = listed([f"“{each.label}”" for each in sorted(refused)])
        notice.inform(
            f"{self._core.llm.remote_host} is another machine, and will not get {kinds}.",
            Button("Allow in this chat", lambda: self._bridge.run(allow(), lambda _: self.refresh())),
        )

    def _on_event(self, event: object) -> None:
        if isinstance(event, AttachmentChanged) and event.attachment in self.context.attachments:
            self.refresh()
        elif event == EmotionChanged() and self.context.emotion:
            self.show_context(replace(self.context, emotion=self._core.emotions.reading))
        elif event == Forgetting():
            self.show_context(Context())
        elif event == Changed(Topic.SETTINGS):
            self.show_context(self.context.unsensed() if self._core.privacy.is_on else self.context)
