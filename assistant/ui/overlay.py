"""The window that the hotkey opens. It is built at start, so that opening it is only showing it."""

import time
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout

from assistant.base.events import Events
from assistant.base.text import one_line
from assistant.base.values import AttachmentKind, Trigger
from assistant.core.chats.snapshot import ChatSnapshot
from assistant.core.control.actions import PUSH_TO_TALK, Actions, OverlayDismissed, OverlayRequested
from assistant.core.launcher.rows import Keys, RowAction, Send
from assistant.core.launcher.service import Launcher
from assistant.native.session import Session, current_session
from assistant.ui.chat.model_status import ModelStatus
from assistant.ui.chat.panel import ChatPanel
from assistant.ui.chat_services import ChatServices
from assistant.ui.launcher.action_hints import ActionHints
from assistant.ui.launcher.choosing import RowChooser
from assistant.ui.launcher.doing import RowDoer
from assistant.ui.shell import Shell
from assistant.ui.summoning.window import SummonedWindow
from assistant.ui.widgets.controls import Button, Icon, KeyHint
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row, shortcut

WIDTH = 720
BORDERS = 2
RULE = 1
MAX_APP_NAME = 18
RESUME_SECONDS = 600  # a chat that was only clicked away is still there within this time
WAITING = RowAction("One moment…", Send())
SENSED_ANEW = (AttachmentKind.TITLE, AttachmentKind.SELECTION, AttachmentKind.WINDOW)


class _OverlayLook(NamedTuple):
    """All that decides which of the overlay's controls show, and what they say."""

    has_turns: bool
    has_text: bool
    actions: tuple[RowAction, ...]  # of the chosen row
    rows_height: int
    is_busy: bool
    is_private: bool
    app: str
    hint: str


class Overlay(SummonedWindow):
    """A box over any application, with rows for what is typed. It grows with the answer."""

    def __init__(
        self, shell: Shell, services: ChatServices, launcher: Launcher, actions: Actions, events: Events
    ) -> None:
        super().__init__("Ask Assistant", shell.summoner)
        self._shell = shell
        self._bridge = shell.bridge
        self._chats = services.chats
        self._actions = actions
        self._events = events
        self._left_at = 0.0
        self._look: _OverlayLook | None = None
        self._room = QRect(0, 0, WIDTH, 600)  # where it may grow
        self._place = QRect()
        self.panel = ChatPanel(self, shell, services, composer_kind="large", margin=16)
        self.rows = RowChooser(self, shell.bridge, launcher, self.panel)
        self._doer = RowDoer(self, shell, launcher, actions, self.panel, self.rows.look_again)
        self._build()
        self._connect()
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
        self._row_actions = ActionHints(self.rows.press)
        self._new = KeyHint("New", self._new_chat, "Ctrl+N")
        self._open = KeyHint("Open", self._open_in_window, "Ctrl+O")
        self._escape = KeyHint("", self._stop_or_close, "Esc")
        self._talk = Button("Talk", self._start_or_stop_talking, "icon", "microphone", "Ctrl+M")
        box = row(self._mark, 8, panel.composer, 8, panel.attacher.button, self._talk, gap=2)
        self._top = frame(column(box, panel.chips, panel.notice, gap=12, margins=16))
        self._rule = frame(kind="rule")
        hints = (self._last, self._row_actions, self._new, self._open, self._escape)
        self._of_a_question = frame(row(ModelStatus(self._shell), panel.tone, self._app, gap=4))
        last_line = row(self._of_a_question, self._private, STRETCH, *hints, gap=4, margins=(12, 6, 8, 6))
        self._footer = frame(column(frame(kind="rule"), last_line, gap=0))
        parts = (self._top, self.rows.list, self._rule, panel.transcript, self._footer)
        body = column(*parts, gap=0, grow=panel.transcript)
        panel.transcript.setMinimumHeight(1)
        layout = column(frame(body, "overlay"))
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)

    def _connect(self) -> None:
        panel = self.panel
        panel.changed.connect(self._refresh)
        panel.composer.textChanged.connect(self._refresh)
        self.rows.changed.connect(self._refresh)
        self.rows.taken.connect(self._doer.do)
        panel.composer.up_in_empty_box.connect(self._resume_latest)
        panel.transcript.content_resized.connect(self._fit)
        if current_session() is not Session.WAYLAND:  # where no window knows its place
            panel.attacher.origin = lambda: self._place.topLeft()  # Qt's own idea of it can be old
        panel.attacher.needs_focus.connect(lambda: self.come_back(panel.composer))
        shortcut("Ctrl+N", self, self._new_chat)
        shortcut("Ctrl+O", self, self._open_in_window)
        shortcut("Ctrl+M", self, self._start_or_stop_talking)
        shortcut("Ctrl+,", self, self._shell.open_settings)

    def summon(self, request: OverlayRequested) -> None:
        """Come up, with the request's chat if it has one. A bare hotkey inside the overlay closes it."""
        if request.chat and request.chat.handle is not self.panel.chat.handle:
            self.panel.show_chat(request.chat)
        if self.hotkey_finds_in_use(request.focus_was):
            if not request.chat:
                self.dismiss()
            return
        if not request.chat and self._chat_is_stale():
            self.panel.start_new_chat()
        self._take_context(request)
        self._room = self.room(WIDTH)
        self._place = QRect()
        self._refresh()
        self._fit()
        self.come_up_over(request.focus_was, self.panel.composer)
        self.rows.look_again()

    def _chat_is_stale(self) -> bool:
        was_left_long_ago = time.monotonic() - self._left_at > RESUME_SECONDS
        return was_left_long_ago and bool(self.panel.chat.turns) and not self.panel.busy

    def _take_context(self, request: OverlayRequested) -> None:
        """What the user attached stays, like what they typed."""
        panel = self.panel
        sensed = request.context
        attached = [kept for kept in panel.context.attachments if kept.kind not in SENSED_ANEW]
        panel.trigger = request.trigger
        panel.context = replace(sensed, attachments=(*sensed.attachments, *attached))
        if sensed.needs_consent:
            panel.attacher.offer_window()

    def dismiss(self) -> None:
        """Close, and give the focus back. What is typed stays for next time; so does a running answer."""
        super().dismiss()
        self._bridge.call(self._events.publish, OverlayDismissed())
        if not self.panel.busy and self.panel.composer.document().isEmpty():
            self.panel.chips.keep(lambda _: False)
            self.panel.start_new_chat()

    def leave(self) -> None:
        self._left_at = time.monotonic()
        self.hide()
        self.rows.rest()
        self.panel.chips.keep(lambda attachment: attachment.kind not in SENSED_ANEW)

    def _stop_or_close(self) -> None:
        if not self.panel.stop():
            self.dismiss()

    def _new_chat(self) -> None:
        self.panel.start_new_chat()
        self.panel.composer.setFocus()
        self.rows.look_again()

    def _resume_latest(self) -> None:
        def show(chat: ChatSnapshot | None) -> None:
            if chat:
                self.panel.show_chat(chat)
            else:
                self.panel.notice.inform("There is no earlier chat yet.")

        if not self.panel.chat.turns:
            self._bridge.run(self._chats.latest(), show)

    def _open_in_window(self) -> None:
        chat = self.panel.chat
        has_begun = bool(chat.turns) or self.panel.busy
        self.leave()
        self._new_chat()
        self._shell.open_page("chats", chat if has_begun else None)

    def _start_or_stop_talking(self) -> None:
        self._bridge.run(self._actions.run(PUSH_TO_TALK, Trigger.UI_CLICK))

    def _drop_app(self) -> None:
        self.panel.context = replace(self.panel.context, active_app=None)

    def _refresh(self) -> None:
        panel = self.panel
        chosen = self.rows.list.chosen
        actions = chosen.actions if chosen else ()
        look = _OverlayLook(
            has_turns=bool(panel.chat.turns),
            has_text=not panel.composer.document().isEmpty(),
            actions=(WAITING,) if self.rows.is_waiting else actions,
            rows_height=self.rows.list.content_height,
            is_busy=panel.busy,
            is_private=self._shell.is_private,
            app=panel.context.active_app or "",
            hint=panel.hint,
        )
        if look != self._look:
            self._look = look
            self._draw(look)
            self._fit()

    def _draw(self, look: _OverlayLook) -> None:
        self.panel.composer.setPlaceholderText(look.hint)
        self._mark.change("shield" if look.is_private else "spark", "accent")
        self._app.relabel(one_line(look.app, MAX_APP_NAME))
        actions = look.actions or ((RowAction("Ask", Send()),) if look.has_text else ())
        self._row_actions.show_actions(actions)
        self._of_a_question.setVisible(all(action.keys is Keys.MAIN for action in actions))
        self._escape.relabel("Stop" if look.is_busy else "Close")
        self.panel.transcript.setVisible(look.has_turns)
        self._rule.setVisible(look.has_turns)
        self._private.setVisible(look.is_private)
        self._talk.setVisible(not look.has_text and not look.is_private)
        self._app.setVisible(bool(look.app))
        self._last.setVisible(not (look.has_turns or actions))
        self._new.setVisible(look.has_turns and not look.has_text)
        self._open.setVisible(look.has_turns)

    def _wanted_height(self) -> int:
        top = self._top.heightForWidth(self._room.width() - BORDERS)
        if top <= 0:  # nothing in it wraps
            top = self._top.sizeHint().height()
        height = top + self.rows.list.content_height + self._footer.sizeHint().height() + BORDERS
        if self.panel.chat.turns:
            height += self.panel.transcript.content_height() + RULE
        return height

    def _fit(self) -> None:
        height = self._wanted_height()
        is_full = height > self._room.height()
        bar = Qt.ScrollBarPolicy.ScrollBarAsNeeded if is_full else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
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
        elif event.text() and event.text().isprintable():  # typed after a click in the answer
            self.panel.composer.setFocus()
            self.panel.composer.insert_text(event.text())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit()
        return super().event(event)
