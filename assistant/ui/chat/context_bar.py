"""The chips of what will go with the next question."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from assistant.base.categories import Category
from assistant.base.events import Changed, Forgetting, Topic
from assistant.base.text import listed
from assistant.base.values import EmotionState
from assistant.core.chats.snapshot import ChatSnapshot
from assistant.core.senses.attachments import Attachment, AttachmentChanged
from assistant.core.senses.context import Context
from assistant.core.senses.emotion.store import EmotionChanged
from assistant.ui.chat.chips import Chips, ExtraChip, chip
from assistant.ui.chat_services import ChatServices
from assistant.ui.drawing import after_drawing
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, Notice
from assistant.ui.widgets.layout import column


class ContextBar(QWidget):
    """Holds the next question's context, shows it as chips, and says what the model will not get."""

    changed = Signal()

    def __init__(self, shell: Shell, services: ChatServices, chat: Callable[[], ChatSnapshot]) -> None:
        super().__init__()
        self._shell = shell
        self._bridge = shell.bridge
        self._services = services
        self._chat = chat
        self.context = Context()
        self._has_unread = False
        self._emotion_card: QWidget | None = None
        self._layout = column()
        self.setLayout(self._layout)
        self.hide()
        shell.bridge.announced.connect(self._on_event)

    @cached_property
    def _chips(self) -> Chips:
        chips = Chips(self.remove)
        self._layout.insertWidget(0, chips)
        return chips

    @cached_property
    def _warning(self) -> Notice:
        notice = Notice()
        self._layout.insertWidget(1, notice)
        return notice

    def show_context(self, context: Context) -> None:
        gone = tuple(old for old in self.context.attachments if old not in context.attachments)
        if gone:
            self._bridge.call(self._services.collector.leave_unread, Context(attachments=gone))
        self.context = context
        if any(attachment.is_pending for attachment in context.attachments):
            self._has_unread = True
            self.update()
        self.refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Have pictures read only once the window is on screen, which starting a worker would delay."""
        if self._has_unread:
            self._has_unread = False
            after_drawing(self, self._start_reading)

    def _start_reading(self) -> None:
        self._bridge.call(self._services.collector.start_reading, self.context)

    def keep(self, is_kept: Callable[[Attachment], bool]) -> None:
        """Remove every attachment but these."""
        kept = tuple(attachment for attachment in self.context.attachments if is_kept(attachment))
        if kept != self.context.attachments:
            self.show_context(replace(self.context, attachments=kept))

    def remove(self, attachment: Attachment) -> None:
        self.keep(lambda other: other.handle is not attachment.handle)

    def remove_last(self) -> None:
        if self.context.attachments:
            self.remove(self.context.attachments[-1])

    def refresh(self) -> None:
        """Draw the chips again, as the present chat and model allow them."""
        if self.context.attachments or self.context.emotion or not self.isHidden():
            self._draw()
        self.changed.emit()

    def _draw(self) -> None:
        attachments = self.context.attachments
        chat = self._chat()
        host, withheld = self._services.chats.withheld_in(chat)
        emotion_chip = self._emotion_chip(withheld)
        self._chips.display(attachments, emotion_chip)
        attached = {
            attachment.category
            for attachment in attachments
            if not (attachment.problem or attachment.picture_allowed_for == host)
        }
        pictures = [each for each in attachments if each.picture and each.picture_allowed_for != host]
        if host and pictures and self._services.chats.model_may_see:
            self._ask_about(pictures[0], host)
        else:
            self._warn(chat, host, withheld & attached)
        if self._emotion_card and not emotion_chip:
            self._emotion_card.hide()
        self.setVisible(bool(attachments or emotion_chip))

    def _emotion_chip(self, withheld: frozenset[Category]) -> ExtraChip | None:
        """There is one only while the signal would set the answer's tone."""
        emotion = self.context.emotion
        if emotion is None or emotion.state is EmotionState.NEUTRAL or Category.EMOTION in withheld:
            return None
        return ExtraChip(emotion.state, self._build_emotion_chip)

    def _build_emotion_chip(self) -> QWidget:
        from assistant.ui.emotion import SEEMS

        assert self.context.emotion
        caption = SEEMS[self.context.emotion.state]
        return chip("Emotion signal", caption, "pulse", self._flip_emotion_card, self._remove_emotion)

    def _flip_emotion_card(self) -> None:
        from assistant.ui.emotion import EmotionCard

        if self._emotion_card is None:
            self._emotion_card = EmotionCard(self._shell, self._services.emotions, self._services.camera)
            self._layout.addWidget(self._emotion_card)
            self._emotion_card.hide()
        self._emotion_card.setVisible(self._emotion_card.isHidden())

    def _remove_emotion(self) -> None:
        self.show_context(replace(self.context, emotion=None))

    def _ask_about(self, picture: Attachment, host: str) -> None:
        def allow() -> None:
            self._take_newer(replace(picture, picture_allowed_for=host))

        text = f"{host} is another machine. Nothing in “{picture.name}” can be masked, so it needs your yes."
        self._warning.inform(text, Button("Send the picture", allow))

    def _warn(self, chat: ChatSnapshot, host: str, withheld: frozenset[Category]) -> None:
        if not withheld:
            self._warning.dismiss()
            return
        kinds = listed([f"“{category.label}”" for category in sorted(withheld)])
        allow = partial(self._bridge.call, self._services.chats.allow, chat.handle, withheld)
        text = f"{host} is another machine, and will not get {kinds}."
        self._warning.inform(text, Button("Allow in this chat", allow))

    def _take_newer(self, attachment: Attachment) -> None:
        context = self.context.with_newer(attachment)
        if context != self.context:
            self.context = context
            self.refresh()

    def _on_event(self, event: object) -> None:
        if isinstance(event, AttachmentChanged):
            self._take_newer(event.attachment)
        elif event == EmotionChanged() and self.context.emotion:
            self.show_context(replace(self.context, emotion=self._services.emotions.reading))
        elif event == Forgetting():
            self.show_context(Context())
        elif event == Changed(Topic.SETTINGS):
            self.show_context(self.context.unsensed() if self._shell.is_private else self.context)
