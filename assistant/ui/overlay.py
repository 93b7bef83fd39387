"""The window that the hotkey opens. It is built at start, so that opening it is only showing it."""

import time
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import (
    QKeyEvent,
)
from PySide6.QtWidgets import QLayout

from assistant.base.text import one_line
from assistant.base.values import AttachmentKind, Trigger
from assistant.core.chats.chat import Chat
from assistant.core.control.actions import PUSH_TO_TALK, OverlayDismissed, OverlayRequested
from assistant.native.session import Session, current_session
from assistant.ui.chat.model_status import ModelStatus
from assistant.ui.chat.panel import ChatPanel
from assistant.ui.summoning.window import SummonedWindow
from assistant.ui.widgets.controls import Button, Icon, KeyHint
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row, shortcut

if TYPE_CHECKING:
    from assistant.ui.shell import Shell

WIDTH = 720
RESUME_SECONDS = 600  # a chat that was only clicked away is still there within this time
SENSED_ANEW = (AttachmentKind.TITLE, AttachmentKind.SELECTION, AttachmentKind.WINDOW)


class Overlay(SummonedWindow):
    def __init__(self, shell: "Shell") -> None:
        super().__init__("Ask Assistant", shell.summoner)
        self._shell = shell
        self._bridge = shell.bridge
        self._core = shell.core
        self._left_at = 0.0
        self._look: object = None
        self._room = QRect(0, 0, WIDTH, 600)  # where it may grow
        self._place = QRect()
        self.panel = ChatPanel(self, shell, composer_kind="large", margin=16)
        self._build()
        self.panel.changed.connect(self._refresh)
        self.panel.composer.textChanged.connect(self._refresh)
        self.panel.composer.up_in_empty_box.connect(self._resume_latest)
        self.panel.transcript.content_resized.connect(self._fit)
        if current_session() is not Session.WAYLAND:  # where no window knows its place
            self.panel.attacher.origin = lambda: self._place.topLeft()  # Qt's own idea of it can be old
        self.panel.attacher.needs_focus.connect(lambda: self.come_back(self.panel.composer))
        shortcut("Ctrl+N", self, self._new_chat)
        shortcut("Ctrl+O", self, self._open_in_window)
        shortcut("Ctrl+M", self, self._start_or_stop_talking)
        shortcut("Ctrl+,", self, shell.open_settings)
        self._refresh()
        self.winId()
        self.grab()  # the first drawing loads fonts and icons

    def _build(self) -> None:
        panel = self.panel
        self._mark = Icon("spark", "accent", 24)
        self._private = label("Private: not saved", "badge", wrap=False)
        self._app = Button("", self._drop_app, "quiet", "window")
        self._app.setToolTip("The app you are in is kept with your question. Click to leave it out.")
        self._last = KeyHint("Last chat", self._resume_latest, "Up")
        self._send = KeyHint("Ask", panel.submit, "Enter", "link")
        self._new = KeyHint("New", self._new_chat, "Ctrl+N")
        self._open = KeyHint("Open", self._open_in_window, "Ctrl+O")
        self._escape = KeyHint("", self._stop_or_close, "Esc")
        self._talk = Button("Talk", self._start_or_stop_talking, "icon", "microphone", "Ctrl+M")
        self._top = frame(
            column(
                row(self._mark, 8, panel.composer, 8, panel.attacher.button, self._talk, gap=2),
                panel.chips,
                panel.preview,
                panel.notice,
                gap=12,
                margins=16,
            )
        )
        self._rule = frame(kind="rule")
        hints = (self._last, self._send, self._new, self._open, self._escape)
        status = (ModelStatus(self._shell), panel.tone, self._app, self._private)
        self._footer = frame(
            column(frame(kind="rule"), row(*status, STRETCH, *hints, gap=4, margins=(12, 6, 8, 6)), gap=0)
        )
        body = column(self._top, self._rule, panel.transcript, self._footer, gap=0, grow=panel.transcript)
        panel.transcript.setMinimumHeight(1)
        layout = column(frame(body, "overlay"))
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)

    def summon(self, request: OverlayRequested) -> None:
        if request.chat and request.chat is not self.panel.chat:
            self.panel.show_chat(request.chat)
        if self.hotkey_finds_in_use(request.focus_was):
            if not request.chat:
                self.dismiss()
            return
        if (
            not request.chat
            and not self.panel.busy
            and self.panel.chat.turns
            and time.monotonic() - self._left_at > RESUME_SECONDS
        ):
            self.panel.show_chat(Chat())
        self._take_context(request)
        self._room = self.room(WIDTH)
        self._place = QRect()
        self._refresh()
        self._fit()
        self.come_up_over(request.focus_was, self.panel.composer)

    def _take_context(self, request: OverlayRequested) -> None:
        """What the user attached stays, like what they typed."""
        panel, context = self.panel, request.context
        attached = [each for each in panel.context.attachments if each.kind not in SENSED_ANEW]
        panel.trigger, panel.context = (
            request.trigger,
            replace(context, attachments=(*context.attachments, *attached)),
        )
        if context.needs_consent:
            panel.attacher.offer_window()

    def dismiss(self) -> None:
        """Close, and give the focus back. What is typed stays for next time; so does a running answer."""
        super().dismiss()
        self._bridge.call(self._core.events.publish, OverlayDismissed())
        if not self.panel.busy and self.panel.composer.document().isEmpty():
            self.panel.chips.keep(lambda _: False)
            self.panel.show_chat(Chat())

    def leave(self) -> None:
        self._left_at = time.monotonic()
        self.hide()
        self.panel.chips.keep(lambda each: each.kind not in SENSED_ANEW)

    def _stop_or_close(self) -> None:
        if not self.panel.stop():
            self.dismiss()

    def _new_chat(self) -> None:
        self.panel.show_chat(Chat())
        self.panel.composer.setFocus()

    def _resume_latest(self) -> None:
        def show(chat: Chat | None) -> None:
            if chat:
                self.panel.show_chat(chat)
            else:
                self.panel.notice.inform("There is no earlier chat yet.")

        if not self.panel.chat.turns:
            self._bridge.run(self._core.chats.latest(), show)

    def _open_in_window(self) -> None:
        chat = self.panel.chat
        self.leave()
        self._new_chat()
        self._shell.open_page("chats", chat if chat.turns else None)

    def _start_or_stop_talking(self) -> None:
        self._bridge.run(self._core.actions.run(PUSH_TO_TALK, Trigger.UI_CLICK))

    def _drop_app(self) -> None:
        self.panel.context = replace(self.panel.context, active_app=None)

    def _refresh(self) -> None:
        panel, private = self.panel, self._core.privacy.is_on
        has_turns, has_text, app = (
            bool(panel.chat.turns),
            not panel.composer.document().isEmpty(),
            panel.context.active_app,
        )
        busy, hint = panel.busy, panel.hint
        if self._look == (look := (has_turns, has_text, app, busy, private, hint, panel.preview.isHidden())):
            return
        self._look = look
        panel.composer.setPlaceholderText(hint)
        self._mark.change("shield" if private else "spark", "accent")
        self._app.relabel(one_line(app or "", 18))
        self._send.relabel("Ask" if panel.preview.isHidden() else "Do it")
        self._escape.relabel("Stop" if busy else "Close")
        for widget, visible in (
            (panel.transcript, has_turns),
            (self._rule, has_turns),
            (self._private, private),
            (self._talk, not has_text and not private),
            (self._app, bool(app)),
            (self._last, not has_turns and not has_text),
            (self._send, has_text),
            (self._new, has_turns and not has_text),
            (self._open, has_turns),
        ):
            widget.setVisible(visible)
        self._fit()

    def _fit(self) -> None:
        top = self._top.heightForWidth(self._room.width() - 2)
        height = (top if top > 0 else self._top.sizeHint().height()) + self._footer.sizeHint().height() + 2
        if self.panel.chat.turns:
            height += self.panel.transcript.content_height() + 1
        full = height > self._room.height()
        bar = Qt.ScrollBarPolicy.ScrollBarAsNeeded if full else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        self.panel.transcript.setVerticalScrollBarPolicy(bar)
        # Always the whole rectangle: a window manager's late reply can leave Qt with an old position.
        place = QRect(self._room.x(), self._room.y(), self._room.width(), min(height, self._room.height()))
        if place != self._place:
            self._place = place
            self.put_at(place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            if not event.isAutoRepeat():
                self._stop_or_close()
        elif event.text().isprintable() and event.text():  # typed after a click in the answer
            self.panel.composer.setFocus()
            self.panel.composer.insert_text(event.text())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit()
        return super().event(event)
