"""The Drafts page of the main window."""

import asyncio
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent, QTextCursor
from PySide6.QtWidgets import QLayout, QLineEdit, QMenu, QStackedWidget, QWidget

from assistant.base.clock import moment_text
from assistant.base.events import Changed, Topic
from assistant.base.text import count_text
from assistant.features.writing.drafts import MAX_TITLE, DraftListing, OpenedDraft
from assistant.features.writing.events import DRAFTS_TOPIC
from assistant.features.writing.service import Writing
from assistant.features.writing.tables import DraftVersion
from assistant.features.writing.views.diff_view import DiffView
from assistant.features.writing.views.draft_editor import DraftEditor
from assistant.features.writing.views.draft_list import DraftList
from assistant.features.writing.views.margin import COMMENTS, HISTORY, Margin
from assistant.ui.bridge import RepeatedRequest
from assistant.ui.chat.text_views import MarkdownView
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, empty_state
from assistant.ui.widgets.dialogs import ask_before
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row, scrolling, shortcut, styled

INVITATION = (
    "A quiet place to write, with history and comments. Select any part to fix it, shorten it, or put it "
    "in your voice."
)
MEASURE_MS = 600
MOST_PREVIEWED = 200_000  # characters


class DraftsPage(QWidget):
    """Shows the list of drafts beside the open one, with its tools, its preview and its margin."""

    def __init__(self, shell: Shell, writing: Writing) -> None:
        super().__init__()
        self._shell = shell
        self._bridge = shell.bridge
        self._writing = writing
        self._drafts = writing.drafts
        self._is_opening = False  # a draft is on its way, so the list must not open another
        self._listing = RepeatedRequest(shell.bridge)
        self._measuring = RepeatedRequest(shell.bridge)
        self.editor = DraftEditor(self, shell, writing)
        self._list = DraftList(shell.bridge, self._drafts, self._pick, self._new)
        self._margin = Margin(shell, self._drafts, self.editor, self._compare)
        self._build()
        self.setFocusProxy(self.editor.box)
        self._measure_soon = QTimer(self, singleShot=True, interval=MEASURE_MS)
        self._measure_soon.timeout.connect(self._measure)
        self.editor.changed.connect(self._refresh)
        self.editor.box.modificationChanged.connect(self._show_state)
        shortcut("Ctrl+N", self, self._new)
        shell.bridge.announced.connect(self._on_event)

    def _build(self) -> None:
        first_draft = Button("New draft", self._new, "primary", keys="Ctrl+N")
        self._invitation = empty_state("pencil", "Your drafts", label(INVITATION, "muted"), first_draft)
        self._sheet = frame()  # all that belongs to the open draft
        head = self._build_head()
        body = self._build_body()
        self._sheet.setLayout(column(head, frame(kind="rule"), body, gap=0, grow=body))
        shortcut("F2", self._sheet, self._title.setFocus)
        shortcut("Ctrl+S", self._sheet, self.editor.save)
        shortcut("Escape", self._sheet, self._back_to_writing)
        self._content = QStackedWidget()
        self._content.addWidget(self._invitation)
        self._content.addWidget(self._sheet)
        self.setLayout(row(self._list, self._content, gap=0, grow=self._content))

    def _build_head(self) -> QLayout:
        self._title = styled(QLineEdit(maxLength=MAX_TITLE), "heading")
        self._title.setAccessibleName("Title")
        self._title.editingFinished.connect(self._save_title)
        self._title.returnPressed.connect(self.editor.box.setFocus)
        self._more = self._tool("More", self._show_more, "down", "Ctrl+.")
        return row(
            self._title,
            self._tool("Actions", self.editor.offer_actions, "spark", "Ctrl+E"),
            self._tool("Comment", self._comment, "chat", "Ctrl+M"),
            self._tool("Preview", self._toggle_preview, "eye", "Ctrl+P"),
            self._tool("History", partial(self._toggle_margin, HISTORY), "clock", "Ctrl+Shift+H"),
            self._more,
            gap=2,
            margins=(12, 16, 12, 8),
            grow=self._title,
        )

    def _tool(self, name: str, action: Callable[[], object], icon: str, keys: str) -> Button:
        button = Button(name, action, "icon", icon, keys)
        shortcut(keys, self._sheet, button.click)
        return button

    def _build_body(self) -> QLayout:
        self._rendered = MarkdownView()
        self._diff = DiffView()
        self._preview = scrolling(column(self._rendered, STRETCH, margins=24))
        self._comparison = scrolling(column(self._diff, STRETCH, margins=24))
        self._views = QStackedWidget()
        for view in (self.editor.box, self._preview, self._comparison):
            self._views.addWidget(view)
        self._side = frame(column(scrolling(column(self._margin, margins=12))), "margin")
        self._side.setFixedWidth(240)
        self._side.hide()
        self._figures = label(kind="small")
        self._comments = Button("", partial(self._toggle_margin, COMMENTS), "link", "chat")
        self._state = label(kind="small", wrap=False)
        notice = row(self.editor.notice, margins=(16, 0, 16, 0))
        foot = row(self._figures, self._comments, self._state, margins=(20, 4, 16, 8), grow=self._figures)
        left = column(notice, self._views, foot, gap=4, margins=(0, 8, 0, 0), grow=self._views)
        return row(left, self._side, gap=0, grow=left)

    def show_item(self, item: int | tuple[str, str]) -> None:
        """Opens the draft with this id, or begins one with this title and text."""
        self._is_opening = True
        if isinstance(item, int):
            self._pick(item)
        else:
            self.editor.save(partial(self._create, *item))

    def _pick(self, draft_id: int) -> None:
        self._save_title()
        self.editor.save(lambda: self._bridge.run(self._drafts.open(draft_id), self._show))

    def _new(self) -> None:
        self._save_title()
        self.show_item(("", ""))

    def _create(self, title: str, text: str) -> None:
        def created(opened: OpenedDraft) -> None:
            self._show(opened)
            self.editor.box.moveCursor(QTextCursor.MoveOperation.End)
            self.editor.box.setFocus()

        self._bridge.run(self._drafts.create(title, text, self._list.workspace), created)

    def _show(self, opened: OpenedDraft | None) -> None:
        """Shows a draft, or none, once what was typed meanwhile is saved."""

        def show() -> None:
            self.editor.show(opened)
            self._views.setCurrentWidget(self.editor.box)
            self._load_list()
            if is_first and opened and self.isVisible():
                self.editor.box.setFocus()

        self._is_opening = False
        is_first = self.editor.draft is None
        self.editor.save(show)

    def showEvent(self, event: QShowEvent) -> None:
        self._load_list()

    def hideEvent(self, event: QHideEvent) -> None:
        self._save_title()
        self.editor.save(self.editor.note_edits)

    def _on_event(self, event: object) -> None:
        draft = self.editor.draft
        if event == Changed(DRAFTS_TOPIC) and (self.isVisible() or draft):
            self._load_list()
        elif event == Changed(Topic.DATA) and draft and self.editor.is_saved:
            # After a restore its revision may be lower, which `_follow` takes for a late answer.
            self._is_opening = True
            self.editor.forget()
            self._bridge.run(self._drafts.open(draft.id), self._show, lambda _: self._show(None))

    def _load_list(self) -> None:
        self._listing.run(self._drafts.listed(), self._show_list)

    def _show_list(self, listing: DraftListing) -> None:
        """The open draft follows what another process has done to it, unless it is being typed in."""
        draft = self.editor.draft
        self._list.display(listing, draft.id if draft else None)
        self._list.setVisible(bool(listing.drafts or listing.workspaces))
        if self._is_opening or not self.editor.is_saved:
            return
        if draft and any(listed.id == draft.id for listed in listing.drafts):
            # If it has just been deleted, the next list deals with that.
            self._bridge.run(self._drafts.open(draft.id), self._follow, lambda _: None)
        elif listing.drafts:
            self.editor.show(None)
            self._pick(listing.drafts[0].id)
        elif draft:
            self.editor.show(None)

    def _follow(self, opened: OpenedDraft) -> None:
        """Shows the open draft as it is stored, if that is no older and differs."""
        shown = self.editor.draft
        stored = opened.draft
        if shown is None or shown.id != stored.id or not self.editor.is_saved:
            return
        if stored.revision < shown.revision:  # this answer was overtaken by a save
            return
        has_other_comments = len(opened.comments) != len(self.editor.comments)
        if stored.text != shown.text or stored.title != shown.title or has_other_comments:
            self.editor.show(opened)

    def _refresh(self) -> None:
        draft = self.editor.draft
        self._content.setCurrentWidget(self._sheet if draft else self._invitation)
        title = draft.title if draft else ""
        if not self._title.isModified() and self._title.text() != title:
            self._title.setText(title)
            self._title.setCursorPosition(0)
        self._title.setPlaceholderText(draft.name if draft else "")
        unresolved = [comment for comment in self.editor.comments if not comment.is_resolved]
        self._comments.relabel(count_text(len(unresolved), "comment"))
        self._comments.setVisible(bool(self.editor.comments))
        self._show_state()
        self._measure_soon.start()

    def _show_state(self) -> None:
        self._state.setText("Saved" if self.editor.is_saved else "Not saved yet")

    def _measure(self) -> None:
        self._measuring.run(self._figures_of(self.editor.text), self._figures.setText)

    async def _figures_of(self, text: str) -> str:
        portrait = await self._writing.portraits.current()
        nearness = await asyncio.to_thread(portrait.nearness, text)
        length = count_text(len(text.split()), "word")
        return f"{length} · {nearness}" if nearness else length

    def _save_title(self) -> None:
        draft = self.editor.draft
        if draft and self._title.isModified():
            self._title.setModified(False)
            draft.title = self._title.text().strip()
            self._bridge.run(self._drafts.rename(draft.id, draft.title))

    def _comment(self) -> None:
        self._side.show()
        self._margin.turn_to(COMMENTS)
        self.editor.add_comment()

    def _toggle_margin(self, shows: str) -> None:
        self._side.setVisible(self._side.isHidden() or self._margin.shows != shows)
        self._margin.turn_to(shows)

    def _back_to_writing(self) -> None:
        self._views.setCurrentWidget(self.editor.box)
        self.editor.notice.dismiss()
        self.editor.box.setFocus()

    def _toggle_preview(self) -> None:
        if self._views.currentWidget() is self._preview:
            self._back_to_writing()
            return
        text = self.editor.text
        self._rendered.show_markdown(text[:MOST_PREVIEWED])
        self._views.setCurrentWidget(self._preview)
        if len(text) > MOST_PREVIEWED:
            self.editor.notice.inform("The preview shows only the beginning.")
        else:
            self.editor.notice.dismiss()

    def _compare(self, version_id: int) -> None:
        self._bridge.run(self._drafts.version(version_id), self._show_comparison, self.editor.notice.fail)

    def _show_comparison(self, version: DraftVersion) -> None:
        self._diff.display(self.editor.text, version.text, folded=True)
        self._views.setCurrentWidget(self._comparison)
        self.editor.notice.inform(
            f"Going back to {moment_text(version.created_at)} would change this.",
            Button("Restore", partial(self._restore, version.id), "primary"),
            Button("Back", self._back_to_writing, keys="Esc"),
        )

    def _restore(self, version_id: int) -> None:
        self._back_to_writing()
        self.editor.save(lambda: self._bridge.run(self._drafts.restore(version_id), self._show))

    def _show_more(self) -> None:
        draft = self.editor.draft
        if draft is None:
            return
        menu = QMenu(self)
        menu.addAction("File in the wiki", partial(self.editor.save, partial(self._file, draft.id)))
        if self._list.workspaces:
            menu.addAction("Take out of its workspace", partial(self._move, draft.id, ""))
        for name in self._list.workspaces.values():
            menu.addAction(f"Move to {name.replace('&', '&&')}", partial(self._move, draft.id, name))
        menu.addAction("Delete…", partial(self._ask_to_delete, draft.id, draft.name))
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(self._more.mapToGlobal(self._more.rect().bottomLeft()))

    def _move(self, draft_id: int, workspace: str) -> None:
        self._bridge.run(self._drafts.move(draft_id, workspace))

    def _file(self, draft_id: int) -> None:
        def filed(page_id: int) -> None:
            open_page = Button("Open", partial(self._shell.open_page, "library", page_id))
            self.editor.notice.inform("Filed in the wiki.", open_page)

        self._bridge.run(self._drafts.file(draft_id), filed, self.editor.notice.fail)

    def _ask_to_delete(self, draft_id: int, name: str) -> None:
        def delete() -> None:
            self.editor.show(None)
            self._is_opening = True
            self._bridge.run(self._drafts.delete(draft_id), lambda _: self._show(None))

        text = f"“{name}” will be removed from this machine, with its history. This cannot be undone."
        ask_before(self, "Delete this draft?", text, "Delete", delete)
