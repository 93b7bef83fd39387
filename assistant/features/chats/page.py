from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from assistant.base.events import Changed, Topic
from assistant.core.chats.chat import Chat
from assistant.core.chats.service import MAX_TITLE, ChatSummary
from assistant.core.control.actions import ASK
from assistant.features.chats.chat_list import ChatList
from assistant.ui.chat.model_status import ModelStatus
from assistant.ui.chat.panel import ChatPanel
from assistant.ui.shell import Shell
from assistant.ui.theme import icon
from assistant.ui.widgets.controls import Button, empty_state
from assistant.ui.widgets.dialogs import ask_before
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row, shortcut, show_text, styled

CHATS_AT_ONCE = 100
SEARCH_DELAY_MS = 120


class ChatsPage(QWidget):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell, self._bridge, self._core = shell, shell.bridge, shell.core
        self._limit = CHATS_AT_ONCE
        self._open_newest = True
        self._listed_query = ""
        self._entered_query: str | None = None  # Enter came before its chats
        self._look: object = None
        self.panel = ChatPanel(self, shell)
        conversation = self._build_conversation()
        self.setLayout(row(self._build_list(), conversation, gap=0, grow=conversation))
        self.setFocusProxy(self.panel.composer)
        self.panel.changed.connect(self._refresh)
        self.panel.attacher.needs_focus.connect(lambda: shell.open_page("chats"))
        self._bridge.announced.connect(self._on_event)
        shortcut("Ctrl+N", self, self._new_chat)
        shortcut("Ctrl+F", self, self._focus_search)
        shortcut("F2", self, self._begin_rename)
        shortcut("Escape", self, self._escape)
        shortcut("Ctrl+Shift+Backspace", self, self._ask_to_delete)
        shortcut("Delete", self._list, self._ask_to_delete).setContext(Qt.ShortcutContext.WidgetShortcut)
        shortcut("Down", self._search, self._enter_list).setContext(Qt.ShortcutContext.WidgetShortcut)
        self._refresh()

    def _build_list(self) -> QWidget:
        self._search = styled(QLineEdit(placeholderText="Search chats", maxLength=500), "search")
        self._search.setAccessibleName("Search chats")
        self._search.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        delay = QTimer(self, singleShot=True, interval=SEARCH_DELAY_MS)
        delay.timeout.connect(self._load_list)
        self._search.textChanged.connect(lambda: delay.start())
        self._search.returnPressed.connect(self._enter_list)
        self._list, self._nothing = ChatList(), label(kind="muted")
        self._nothing.setContentsMargins(8, 8, 8, 8)
        self._list.picked.connect(self._open)
        self._list.end_reached.connect(self._load_more)
        self._list.itemActivated.connect(lambda: self.panel.composer.setFocus())
        top = row(self._search, Button("New chat", self._new_chat, "icon", "plus", "Ctrl+N"), gap=4)
        side = frame(column(top, self._nothing, self._list, margins=(8, 16, 8, 0), grow=self._list), "column")
        side.setFixedWidth(272)
        return side

    def _build_conversation(self) -> QWidget:
        panel = self.panel
        self._title = styled(QLineEdit(maxLength=MAX_TITLE), "heading")
        self._title.setAccessibleName("Chat name")
        self._title.editingFinished.connect(self._rename)
        self._title.returnPressed.connect(panel.composer.setFocus)
        rename = Button("Rename", self._begin_rename, "icon", "pencil", "F2")
        delete = Button("Delete", self._ask_to_delete, "icon", "trash", "Ctrl+Shift+Backspace")
        self._header = frame(
            column(
                row(self._title, rename, delete, gap=4, margins=(16, 16, 16, 8)), frame(kind="rule"), gap=0
            )
        )
        self._hint = label(kind="muted")
        self._content = QStackedWidget()
        self._content.addWidget(empty_state("spark", "Ask anything", self._hint))
        self._content.addWidget(panel.transcript)
        self._send = Button("Send", self._send_or_stop, "icon", "send")
        self._private = label("Private: not saved", "badge", wrap=False)
        box = frame(
            row(panel.composer, panel.attacher.button, self._send, gap=2, margins=(12, 6, 6, 6)), "card"
        )
        status = row(ModelStatus(self._shell), panel.tone, STRETCH, self._private)
        bottom = column(panel.notice, panel.chips, panel.preview, box, status, gap=4, margins=(24, 8, 24, 8))
        conversation = frame(column(self._header, self._content, bottom, gap=0, grow=self._content))
        conversation.setMinimumWidth(440)
        return conversation

    def show_item(self, chat: Chat) -> None:
        self._open_newest = False
        self._rename()
        self.panel.show_chat(chat)

    def _open(self, chat_id: int) -> None:
        self._bridge.run(self._core.chats.open(chat_id), lambda chat: self.show_item(chat or Chat()))

    def _send_or_stop(self) -> None:
        if not self.panel.stop():
            self.panel.submit()

    def _new_chat(self) -> None:
        self.show_item(Chat())
        self.panel.composer.setFocus()

    def _focus_search(self) -> None:
        self._search.setFocus()
        self._search.selectAll()

    def _enter_list(self) -> None:
        if self._search.text() != self._listed_query:
            self._entered_query = self._search.text()
        elif self._list.count():
            self._list.setCurrentRow(0)
            self._list.setFocus()

    def _escape(self) -> None:
        if self._title.hasFocus():
            self._title.setText(self.panel.chat.title)
        elif not self.panel.stop():
            self._search.clear()
        self.panel.composer.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._load_list()

    def _on_event(self, event: object) -> None:
        if event == Changed(Topic.CHATS) and self.isVisible():
            self._load_list()
        elif isinstance(event, Changed):
            self._refresh()

    def _load_more(self) -> None:
        if self._list.count() >= self._limit:
            self._limit += CHATS_AT_ONCE
            self._load_list()

    def _load_list(self) -> None:
        query = self._search.text()
        self._bridge.run(self._core.chats.search(query, self._limit), partial(self._show_list, query))

    def _show_list(self, query: str, chats: list[ChatSummary]) -> None:
        if query != self._search.text():
            return
        self._list.show_chats(chats, self.panel.chat.id)
        nothing = "No chat has all of these words." if query.strip() else "Your chats will be kept here."
        show_text(self._nothing, "" if chats else nothing)
        if self._open_newest and chats and not self.panel.chat.turns:
            self._open(chats[0].id)
        self._open_newest = False
        entered, self._entered_query, self._listed_query = self._entered_query, None, query
        if entered == query and self._search.hasFocus():
            self._enter_list()

    def _refresh(self) -> None:
        chat, keys, private = self.panel.chat, self._shell.keys_for(ASK), self._core.privacy.is_on
        chat_id, title, has_turns = chat.id, chat.title, bool(chat.turns)
        busy, hint = self.panel.busy, self.panel.hint
        if self._look == (look := (chat_id, title, has_turns, busy, keys, private, hint)):
            return
        self._look = look
        self._header.setVisible(chat_id is not None)
        if not self._title.isModified():
            self._title.setText(title)
            self._title.setCursorPosition(0)
        self._content.setCurrentIndex(has_turns)
        self._hint.setText(
            f"Type below, or press {keys} in any application." if keys else "Type your question below."
        )
        self._send.relabel(*(("Stop", "stop") if busy else ("Send", "send")))
        self._private.setVisible(private)
        self.panel.composer.setPlaceholderText(hint)
        self._list.mark(chat_id)

    def _begin_rename(self) -> None:
        if self.panel.chat.id is not None:
            self._title.setFocus()
            self._title.selectAll()

    def _rename(self) -> None:
        chat = self.panel.chat
        if self._title.isModified() and (chat_id := chat.id) is not None:
            self._title.setModified(False)
            if self._title.text().strip():
                self._bridge.run(self._core.chats.rename(chat_id, self._title.text()))
            else:
                self._title.setText(chat.title)

    def _ask_to_delete(self) -> None:
        chat, chat_id = self.panel.chat, self.panel.chat.id
        if chat_id is None:
            return

        async def delete() -> None:
            await self._core.orchestrator.stop(chat)
            await self._core.chats.delete(chat_id)

        text = f"“{chat.title}” will be removed from this machine. This cannot be undone."
        ask_before(self, "Delete this chat?", text, "Delete", lambda: self._bridge.run(delete()))
