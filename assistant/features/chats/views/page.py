"""The Chats page: the list of saved chats, beside the one that is open."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from assistant.base.events import Changed, Topic
from assistant.core.chats.service import MAX_TITLE
from assistant.core.chats.snapshot import ChatSnapshot
from assistant.core.chats.stored import ChatSummary
from assistant.core.control.actions import ASK
from assistant.features.chats.views.chat_list import ChatList
from assistant.ui.bridge import RepeatedRequest
from assistant.ui.chat.model_status import ModelStatus
from assistant.ui.chat.panel import ChatPanel
from assistant.ui.chat.preview import CommandPreview
from assistant.ui.chat_services import ChatServices
from assistant.ui.shell import Shell
from assistant.ui.theme import scaled
from assistant.ui.widgets.controls import Button, empty_state
from assistant.ui.widgets.dialogs import ask_before
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row, shortcut, show_text, styled
from assistant.ui.widgets.search_box import SearchBox
from assistant.ui.widgets.tabs import Tabs

CHATS_AT_ONCE = 100
COMMANDS = "Commands"


class _ChatsPageLook(NamedTuple):
    """All that decides what the page shows around the transcript."""

    chat_id: int | None
    title: str
    is_pinned: bool
    has_turns: bool
    is_busy: bool
    is_private: bool
    ask_keys: str
    hint: str


class ChatsPage(QWidget):
    """Finds, continues, renames and deletes chats."""

    def __init__(self, shell: Shell, services: ChatServices) -> None:
        super().__init__()
        self._shell = shell
        self._bridge = shell.bridge
        self._chats = services.chats
        self._limit = CHATS_AT_ONCE
        self._open_newest = True  # with the first list, unless a chat has been chosen by then
        self._opening = RepeatedRequest(shell.bridge)
        self._look: _ChatsPageLook | None = None
        self.panel = ChatPanel(self, shell, services)
        conversation = self._build_conversation()
        self.setLayout(row(self._build_list(), conversation, gap=0, grow=conversation))
        self.setFocusProxy(self.panel.composer)
        self.panel.changed.connect(self._refresh)
        self.panel.attacher.needs_focus.connect(lambda: shell.open_page("chats"))
        self._bridge.announced.connect(self._on_event)
        shortcut("Ctrl+N", self, self._new_chat)
        shortcut("Ctrl+F", self, self._search.take_focus)
        shortcut("Ctrl+P", self, self._flip_pin)
        shortcut("F2", self, self._begin_rename)
        shortcut("Escape", self, self._escape)
        shortcut("Ctrl+Shift+Backspace", self, self._ask_to_delete)
        shortcut("Delete", self._list, self._ask_to_delete).setContext(Qt.ShortcutContext.WidgetShortcut)
        self._refresh()

    def _build_list(self) -> QWidget:
        self._search = SearchBox(
            self._bridge,
            "Search chats",
            lambda query: self._chats.search(query, self._limit, of_commands=self._tabs.chosen == COMMANDS),
            self._show_list,
        )
        styled(self._search, "search")
        self._search.entered.connect(self._enter_list)
        self._search.stepped_down.connect(self._enter_list)
        self._list = ChatList()
        self._nothing = label(kind="muted")
        self._nothing.setContentsMargins(8, 8, 8, 8)
        self._list.picked.connect(self._open)
        self._list.end_reached.connect(self._load_more)
        self._list.itemActivated.connect(lambda: self.panel.composer.setFocus())
        top = row(self._search, Button("New chat", self._new_chat, "icon", "plus", "Ctrl+N"), gap=4)
        self._tabs = Tabs(("Chats", COMMANDS), self._search.search, small=True)
        self._tabs.turn_with_keys(self)
        side = frame(
            column(
                top,
                row(self._tabs, STRETCH),
                self._nothing,
                self._list,
                margins=(8, 16, 8, 0),
                grow=self._list,
            ),
            "column",
        )
        side.setFixedWidth(scaled(272))
        return side

    def _build_conversation(self) -> QWidget:
        panel = self.panel
        self._title = styled(QLineEdit(maxLength=MAX_TITLE), "heading")
        self._title.setAccessibleName("Chat name")
        self._title.editingFinished.connect(self._rename)
        self._title.returnPressed.connect(panel.composer.setFocus)
        rename = Button("Rename", self._begin_rename, "icon", "pencil", "F2")
        delete = Button("Delete", self._ask_to_delete, "icon", "trash", "Ctrl+Shift+Backspace")
        self._pin = Button("Pin", self._flip_pin, "icon", "pin", "Ctrl+P")
        self._pin.setCheckable(True)
        title_row = row(self._title, self._pin, rename, delete, gap=4, margins=(16, 16, 16, 8))
        self._header = frame(column(title_row, frame(kind="rule"), gap=0))
        self._hint = label(kind="muted")
        self._content = QStackedWidget()
        self._empty = empty_state("spark", "Ask anything", self._hint)
        self._content.addWidget(self._empty)
        self._content.addWidget(panel.transcript)
        self._send = Button("Send", self._send_or_stop, "icon", "send")
        self._private = label("Private: not saved", "badge", wrap=False)
        box = frame(
            row(panel.composer, panel.attacher.button, self._send, gap=2, margins=(12, 6, 6, 6)), "card"
        )
        status = row(ModelStatus(self._shell), panel.tone, STRETCH, self._private)
        preview = CommandPreview(panel.ask_model)
        panel.previewed.connect(preview.display)
        bottom = column(panel.notice, panel.chips, preview, box, status, gap=4, margins=(24, 8, 24, 8))
        conversation = frame(column(self._header, self._content, bottom, gap=0, grow=self._content))
        conversation.setMinimumWidth(440)
        return conversation

    def show_item(self, chat: ChatSnapshot) -> None:
        self._open_newest = False
        self._opening.drop()
        self._rename()
        self.panel.show_chat(chat)

    def _open(self, chat_id: int) -> None:
        self._opening.run(self._chats.open(chat_id), lambda chat: self.show_item(chat or self._chats.new()))

    def _send_or_stop(self) -> None:
        if not self.panel.stop():
            self.panel.submit()

    def _new_chat(self) -> None:
        self.show_item(self._chats.new())
        self.panel.composer.setFocus()

    def _enter_list(self) -> None:
        if self._list.count():
            self._list.setCurrentRow(0)
            self._list.setFocus()

    def _escape(self) -> None:
        if self._title.hasFocus():
            self._title.setText(self.panel.chat.title)
        elif not self.panel.stop():
            self._search.clear()
        self.panel.composer.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._search.search()

    def _on_event(self, event: object) -> None:
        if event == Changed(Topic.CHATS) and self.isVisible():
            self._search.search()
        elif isinstance(event, Changed):
            self._refresh()

    def _load_more(self) -> None:
        if self._list.count() >= self._limit:
            self._limit += CHATS_AT_ONCE
            self._search.search()

    def _show_list(self, chats: list[ChatSummary]) -> None:
        self._list.show_chats(chats, self.panel.chat.id)
        if chats:
            show_text(self._nothing, "")
        elif self._search.text().strip():
            show_text(self._nothing, "No chat has all of these words.")
        else:
            show_text(self._nothing, f"Your {self._tabs.chosen.lower()} will be kept here.")
        if self._open_newest and chats and not self.panel.chat.turns:
            self._open(chats[0].id)
        self._open_newest = False

    def _refresh(self) -> None:
        chat = self.panel.chat
        look = _ChatsPageLook(
            chat_id=chat.id,
            title=chat.title,
            is_pinned=chat.is_pinned,
            has_turns=bool(chat.turns),
            is_busy=self.panel.busy,
            is_private=self._shell.is_private,
            ask_keys=self._shell.keys_for(ASK),
            hint=self.panel.hint,
        )
        if look != self._look:
            self._look = look
            self._draw(look)

    def _draw(self, look: _ChatsPageLook) -> None:
        self._header.setVisible(look.chat_id is not None)
        self._pin.setChecked(look.is_pinned)
        self._pin.relabel("Unpin" if look.is_pinned else "Pin")
        if not self._title.isModified():
            self._title.setText(look.title)
            self._title.setCursorPosition(0)
        self._content.setCurrentWidget(self.panel.transcript if look.has_turns else self._empty)
        if look.ask_keys:
            self._hint.setText(f"Type below, or press {look.ask_keys} in any application.")
        else:
            self._hint.setText("Type your question below.")
        if look.is_busy:
            self._send.relabel("Stop", "stop")
        else:
            self._send.relabel("Send", "send")
        self._private.setVisible(look.is_private)
        self.panel.composer.setPlaceholderText(look.hint)
        self._list.mark(look.chat_id)

    def _flip_pin(self) -> None:
        chat = self.panel.chat
        if chat.id is not None:
            self._bridge.run(self._chats.pin(chat.handle, not chat.is_pinned))

    def _begin_rename(self) -> None:
        if self.panel.chat.id is not None:
            self._title.setFocus()
            self._title.selectAll()

    def _rename(self) -> None:
        chat = self.panel.chat
        if chat.id is None or not self._title.isModified():
            return
        self._title.setModified(False)
        if self._title.text().strip():
            self._bridge.run(self._chats.rename(chat.id, self._title.text()))
        else:
            self._title.setText(chat.title)

    def _ask_to_delete(self) -> None:
        chat = self.panel.chat
        if chat.id is None:
            return
        text = f"“{chat.title}” will be removed from this machine. This cannot be undone."
        ask_before(
            self, "Delete this chat?", text, "Delete", lambda: self._bridge.run(self._chats.delete(chat))
        )
