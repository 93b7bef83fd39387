import asyncio
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QStackedWidget, QWidget

from assistant.base.clock import moment_text
from assistant.base.events import Changed, Topic
from assistant.base.text import count_text
from assistant.features.writing.drafts import MAX_TITLE, Listed, Opened
from assistant.features.writing.events import DRAFTS_TOPIC
from assistant.features.writing.service import Writing
from assistant.features.writing.tables import Version
from assistant.features.writing.views.diff_view import DiffView
from assistant.features.writing.views.draft_editor import DraftEditor
from assistant.features.writing.views.draft_list import DraftList
from assistant.features.writing.views.margin import COMMENTS, HISTORY, Margin
from assistant.ui.chat.text_views import MarkdownView
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, empty_state
from assistant.ui.widgets.dialogs import ask_before
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row, scrolling, shortcut, styled

INVITATION = (
    "A quiet place to write, with history and comments. Select any part to fix it, shorten it, or put it "
    "in your voice."
)
WRITING, PREVIEW, COMPARING = range(3)
MEASURE_MS, MOST_PREVIEWED = 600, 200_000


class DraftsPage(QWidget):
    def __init__(self, shell: Shell, writing: Writing) -> None:
        super().__init__()
        self._shell, self._bridge, self._writing, self._drafts = shell, shell.bridge, writing, writing.drafts
        self.editor = editor = DraftEditor(self, shell, writing)
        self._list, self._margin = (
            DraftList(shell, writing, self._pick, self._new),
            Margin(shell, writing, editor, self._compare),
        )
        self._content, self._is_expecting = QStackedWidget(), False
        self._content.addWidget(
            empty_state(
                "pencil",
                "Your drafts",
                label(INVITATION, "muted"),
                Button("New draft", self._new, "primary", keys="Ctrl+N"),
            )
        )
        self._content.addWidget(self._build())
        self.setLayout(row(self._list, self._content, gap=0, grow=self._content))
        self.setFocusProxy(editor.box)
        self._measuring = QTimer(self, singleShot=True, interval=MEASURE_MS)
        self._measuring.timeout.connect(self._measure)
        editor.changed.connect(self._refresh)
        editor.box.modificationChanged.connect(self._show_state)
        shortcut("Ctrl+N", self, self._new)
        shell.bridge.announced.connect(self._on_event)

    def _build(self) -> QWidget:
        editor, page = self.editor, frame()
        self._title = styled(QLineEdit(maxLength=MAX_TITLE), "heading")
        self._title.setAccessibleName("Title")
        self._title.editingFinished.connect(self._rename)
        self._title.returnPressed.connect(editor.box.setFocus)
        tools = (
            ("Actions", editor.offer_actions, "spark", "Ctrl+E"),
            ("Comment", self._comment, "chat", "Ctrl+M"),
            ("Preview", self._preview, "eye", "Ctrl+P"),
            ("History", partial(self._turn_margin, HISTORY), "clock", "Ctrl+Shift+H"),
            ("More", self._more, "down", "Ctrl+."),
        )
        self._buttons = {
            name: Button(name, action, "icon", picture, keys) for name, action, picture, keys in tools
        }
        for name, _, _, keys in tools:
            shortcut(keys, page, self._buttons[name].click)
        shortcut("F2", page, self._title.setFocus)
        shortcut("Ctrl+S", page, editor.save)
        shortcut("Escape", page, self._write)
        self._pages, self._rendered, self._diff = QStackedWidget(), MarkdownView(), DiffView()
        self._pages.addWidget(editor.box)
        for each in (self._rendered, self._diff):
            self._pages.addWidget(scrolling(column(each, STRETCH, margins=24)))
        self._side = frame(column(scrolling(column(self._margin, margins=12))), "margin")
        self._side.setFixedWidth(240)
        self._side.hide()
        self._state, self._figures = label(kind="small", wrap=False), label(kind="small")
        self._remarks = Button("", partial(self._turn_margin, COMMENTS), "link", "chat")
        head = row(self._title, *self._buttons.values(), gap=2, margins=(12, 16, 12, 8), grow=self._title)
        foot = row(self._figures, self._remarks, self._state, margins=(20, 4, 16, 8), grow=self._figures)
        left = column(
            row(editor.notice, margins=(16, 0, 16, 0)),
            self._pages,
            foot,
            gap=4,
            margins=(0, 8, 0, 0),
            grow=self._pages,
        )
        body = row(left, self._side, gap=0, grow=left)
        page.setLayout(column(head, frame(kind="rule"), body, gap=0, grow=body))
        return page

    def show_item(self, item: int | tuple[str, str]) -> None:
        """A draft, or the title and the text of a new one."""
        self._is_expecting = True
        if isinstance(item, int):
            self._pick(item)
        else:
            self.editor.save(
                lambda: self._bridge.run(self._drafts.create(*item, self._list.workspace), self._begin)
            )

    def _pick(self, draft_id: int) -> None:
        self._rename()
        self.editor.save(lambda: self._bridge.run(self._drafts.open(draft_id), self._show))

    def _show(self, opened: Opened | None) -> None:
        def show() -> None:
            self.editor.show(opened)
            self._pages.setCurrentIndex(WRITING)
            self._load_list()
            if is_first and opened and self.isVisible():
                self.editor.box.setFocus()

        self._is_expecting, is_first = False, self.editor.draft is None
        self.editor.save(show)

    def _new(self) -> None:
        self._rename()
        self.show_item(("", ""))

    def _begin(self, opened: Opened) -> None:
        self._show(opened)
        self.editor.box.moveCursor(self.editor.box.textCursor().MoveOperation.End)
        self.editor.box.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._load_list()

    def hideEvent(self, event: QHideEvent) -> None:
        self._rename()
        self.editor.save(self.editor.note_edits)

    def _on_event(self, event: object) -> None:
        if event == Changed(DRAFTS_TOPIC) and (self.isVisible() or self.editor.draft):
            self._load_list()
        elif event == Changed(Topic.DATA) and (draft := self.editor.draft) and self.editor.is_saved:
            # After a restore its revision may be lower, which `_follow` takes for a late answer.
            self._is_expecting = True
            self.editor.forget()
            self._bridge.run(self._drafts.open(draft.id), self._show, lambda _: self._show(None))

    def _load_list(self) -> None:
        self._bridge.run(self._drafts.listed(), self._show_list)

    def _show_list(self, found: tuple[list[Listed], dict[int, str]]) -> None:
        """The open draft follows what another process has done to it, unless it is being typed in."""
        draft, editor = self.editor.draft, self.editor
        self._list.display(*found, draft.id if draft else 0)
        self._list.setVisible(any(found))
        own = next((each for each in found[0] if draft and each.id == draft.id), None)
        if self._is_expecting or not editor.is_saved:
            return
        if own is None and (draft or found[0]):
            editor.show(None)
            if found[0]:
                self._pick(found[0][0].id)
        elif own and draft:
            self._bridge.run(self._drafts.open(own.id), self._follow, lambda _: None)

    def _follow(self, opened: Opened) -> None:
        draft, stored = self.editor.draft, opened.draft
        if not (
            draft and draft.id == stored.id and stored.revision >= draft.revision and self.editor.is_saved
        ):
            return
        if (draft.text, draft.title, len(self.editor.comments)) != (
            stored.text,
            stored.title,
            len(opened.comments),
        ):
            self.editor.show(opened)

    def _refresh(self) -> None:
        draft = self.editor.draft
        self._content.setCurrentIndex(draft is not None)
        if not self._title.isModified() and self._title.text() != (title := draft.title if draft else ""):
            self._title.setText(title)
            self._title.setCursorPosition(0)
        self._title.setPlaceholderText(draft.name if draft else "")
        self._remarks.relabel(count_text(sum(not it.is_resolved for it in self.editor.comments), "comment"))
        self._remarks.setVisible(bool(self.editor.comments))
        self._show_state()
        self._measuring.start()

    def _show_state(self) -> None:
        self._state.setText("Saved" if self.editor.is_saved else "Not saved yet")

    def _measure(self) -> None:
        async def figures(text: str) -> str:
            nearness = await asyncio.to_thread((await self._writing.portraits.current()).nearness, text)
            return " · ".join(filter(None, (count_text(len(text.split()), "word"), str(nearness or ""))))

        self._bridge.run(figures(self.editor.text), self._figures.setText)

    def _rename(self) -> None:
        if self._title.isModified() and (draft := self.editor.draft):
            self._title.setModified(False)
            draft.title = self._title.text().strip()
            self._bridge.run(self._drafts.arrange(draft.id, title=draft.title))

    def _comment(self) -> None:
        self._margin.shows = COMMENTS
        self._side.show()
        self._margin.load()
        self.editor.add_comment()

    def _turn_margin(self, shows: str) -> None:
        self._side.setVisible(self._side.isHidden() or self._margin.shows != shows)
        self._margin.shows = shows
        self._margin.load()

    def _write(self) -> None:
        self._pages.setCurrentIndex(WRITING)
        self.editor.notice.dismiss()
        self.editor.box.setFocus()

    def _preview(self) -> None:
        if self._pages.currentIndex() == PREVIEW:
            self._write()
            return
        self._rendered.show_markdown(self.editor.text[:MOST_PREVIEWED])
        self._pages.setCurrentIndex(PREVIEW)
        self.editor.notice.inform(
            "The preview shows only the beginning." * (len(self.editor.text) > MOST_PREVIEWED)
        )

    def _compare(self, version_id: int) -> None:
        def restore() -> None:
            self._write()
            self.editor.save(lambda: self._bridge.run(self._drafts.restore(version_id), self._show))

        def show(version: Version) -> None:
            self._diff.display(self.editor.text, version.text, folded=True)
            self._pages.setCurrentIndex(COMPARING)
            buttons = Button("Restore", restore, "primary"), Button("Back", self._write, keys="Esc")
            self.editor.notice.inform(
                f"Going back to {moment_text(version.created_at)} would change this.", *buttons
            )

        self._bridge.run(self._drafts.version(version_id), show, self.editor.notice.fail)

    def _more(self) -> None:
        if (draft := self.editor.draft) is None:
            return
        menu, button = QMenu(self), self._buttons["More"]
        menu.addAction("File in the wiki", partial(self.editor.save, partial(self._file, draft.id)))
        for name in ("", *self._list.workspaces.values()) if self._list.workspaces else ():
            words = f"Move to {name.replace('&', '&&')}" if name else "Take out of its workspace"
            menu.addAction(words, partial(self._move, draft.id, name))
        menu.addAction("Delete…", partial(self._ask_to_delete, draft.id, draft.name))
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

    def _move(self, draft_id: int, workspace: str) -> None:
        self._bridge.run(self._drafts.arrange(draft_id, workspace=workspace))

    def _file(self, draft_id: int) -> None:
        def filed(page_id: int) -> None:
            self.editor.notice.inform(
                "Filed in the wiki.", Button("Open", partial(self._shell.open_page, "library", page_id))
            )

        self._bridge.run(self._drafts.file(draft_id), filed, self.editor.notice.fail)

    def _ask_to_delete(self, draft_id: int, name: str) -> None:
        def delete() -> None:
            self.editor.show(None)
            self._is_expecting = True
            self._bridge.run(self._drafts.delete(draft_id), lambda _: self._show(None))

        text = f"“{name}” will be removed from this machine, with its history. This cannot be undone."
        ask_before(self, "Delete this draft?", text, "Delete", delete)
