"""One open draft: its text, saved as it is typed, with its comments and the actions on a selection."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication, QTextEdit, QWidget

from assistant.base.categories import Category
from assistant.base.errors import AssistantError
from assistant.base.text import one_line
from assistant.features.writing.actions import TextAction
from assistant.features.writing.drafts import OpenedDraft
from assistant.features.writing.service import Writing
from assistant.features.writing.tables import Comment, Draft, Reason
from assistant.features.writing.views.action_target import ActionTarget
from assistant.features.writing.views.markdown_box import MarkdownBox
from assistant.features.writing.views.positions import cursor_over, selected, span_of, text_of, units_in
from assistant.features.writing.views.summoning import action_window
from assistant.ui.shell import Shell
from assistant.ui.theme import color
from assistant.ui.widgets.controls import Button, Notice
from assistant.ui.widgets.dialogs import ask_for_text

SAVE_MS = 250
RETRY_MS = 3000
COMMENT_ALPHA = 64


class _Inserted(NamedTuple):
    """An action's result in the draft. What the user makes of it teaches the portrait."""

    action: str
    result: str
    cursor: QTextCursor  # selects what stands in its place now


class DraftEditor(QObject):
    """Keeps the `box` and the stored draft in step. Its host lays out that box and the `notice`."""

    changed = Signal()  # it was opened or saved

    def __init__(self, host: QWidget, shell: Shell, writing: Writing) -> None:
        super().__init__(host)
        self._shell = shell
        self._bridge = shell.bridge
        self._writing = writing
        self._drafts = writing.drafts
        self.box = MarkdownBox(self.offer_actions)
        self.notice = Notice()
        self.draft: Draft | None = None  # as it was last stored
        self.comments: Sequence[Comment] = ()
        self._is_saving = False
        self._has_failed = False
        self._after_saving: list[Callable[[], object]] = []
        self._next_reason: Reason | None = None  # why the next save is to keep a version
        self._inserted: _Inserted | None = None
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self.save)
        self.box.textChanged.connect(self._save_soon)
        shell.closing.connect(self._save_at_exit)

    @property
    def text(self) -> str:
        return text_of(self.box.document())

    @property
    def is_saved(self) -> bool:
        return not (self._is_saving or self.box.document().isModified())

    def show(self, opened: OpenedDraft | None) -> None:
        """Puts a draft into the box, or with None empties that. Call it only once the open one is saved."""
        if opened and self.draft and opened.draft.id == self.draft.id:
            self._change_text(opened.draft.text)
        else:
            self.note_edits()
            self.box.setPlainText(opened.draft.text if opened else "")
            self.notice.dismiss()
        self.box.document().setModified(False)
        self._adopt(opened)

    def forget(self) -> None:
        """Closes the draft, and learns nothing from its last edit."""
        self._inserted = None
        self.show(None)

    def _change_text(self, text: str) -> None:
        """Replaces all the text in one step, which the user can undo."""
        if text != self.text:
            document = self.box.document()
            cursor_over(document, 0, document.characterCount()).insertText(text)

    def _adopt(self, opened: OpenedDraft | None) -> None:
        """Takes over what is stored, and leaves the box's text as it is."""
        self.draft = opened.draft if opened else None
        self.comments = opened.comments if opened else ()
        if not self.box.document().isModified():  # or the marks have moved on already
            marks = [self._mark(comment) for comment in self.comments if not comment.is_resolved]
            self.box.setExtraSelections(marks)
        self.changed.emit()

    def _save_soon(self) -> None:
        if not self._soon.isActive():  # it is not put off, so that steady typing is saved too
            self._soon.start(SAVE_MS)

    def save(self, then: Callable[[], object] | None = None) -> None:
        """Stores what is typed. `then` runs once all of that is stored, which may take another try."""
        if then:
            self._after_saving.append(then)
        if self._is_saving:
            return
        if self.draft and self.box.document().isModified():
            self._begin_saving(self.draft)
            return
        waiting = self._after_saving
        self._after_saving = []
        for go_on in waiting:
            go_on()

    def _begin_saving(self, draft: Draft) -> None:
        reason = self._next_reason
        self._next_reason = None
        self._is_saving = True
        self.box.document().setModified(False)
        saving = self._drafts.save(draft.id, self.text, draft.revision, reason)
        self._bridge.run(saving, self._saved, self._not_saved)

    def _saved(self, opened: OpenedDraft) -> None:
        if self._has_failed:
            self.notice.dismiss()
        self._is_saving = False
        self._has_failed = False
        self._adopt(opened)
        if self._after_saving:
            self.save()
        elif not self.is_saved:
            self._save_soon()

    def _not_saved(self, message: str) -> None:
        self._is_saving = False
        self._has_failed = True
        self.box.document().setModified(True)
        copy = Button("Copy it", lambda: QApplication.clipboard().setText(self.text))
        self.notice.fail(f"Not saved. {message}", Button("Save as new", self._save_as_new), copy)
        self._soon.start(RETRY_MS)
        self.changed.emit()

    def _save_as_new(self) -> None:
        title = self.draft.title if self.draft else ""
        self._bridge.run(self._drafts.create(title, self.text), self._saved, self._not_saved)

    def _save_at_exit(self) -> None:
        """Waits for the save, since the core closes next."""
        if self.draft is None or self.is_saved:
            return
        try:
            self._bridge.run(self._drafts.save(self.draft.id, self.text, self.draft.revision)).result()
        except AssistantError:  # it may have been deleted elsewhere
            with suppress(AssistantError):
                self._bridge.run(self._drafts.create(self.draft.title, self.text)).result()
        self.box.document().setModified(False)

    def add_comment(self) -> None:
        """Asks for a comment on the selection, or else on the word at the caret."""

        def add(text: str) -> None:
            if self.draft:
                adding = self._drafts.comment(self.draft.id, span_of(cursor), text)
                self._bridge.run(adding, self._adopt, self.notice.fail)

        cursor = self.box.textCursor()
        if not cursor.hasSelection():
            cursor.select(QTextCursor.SelectionType.WordUnderCursor)
        words = selected(cursor)
        if not words.strip():
            self.notice.inform("Select the words to comment on.")
            return
        about = f"On “{one_line(words, 80)}”"
        ask_for_text(self.box.window(), "Comment", about, "Add", lambda text: self.save(partial(add, text)))

    def resolve(self, comment: Comment) -> None:
        """Resolves an open comment, or reopens a resolved one."""

        def resolve() -> None:
            self._bridge.run(self._drafts.resolve(comment.id, not comment.is_resolved), self._adopt)

        self.save(resolve)

    def select_words_of(self, comment: Comment) -> None:
        self.box.setTextCursor(self._cursor_of(comment))
        self.box.setFocus()

    def _cursor_of(self, comment: Comment) -> QTextCursor:
        text = self.draft.text if self.draft else ""
        start = units_in(text[: comment.anchor_from])
        end = units_in(text[: comment.anchor_to])
        return cursor_over(self.box.document(), start, end)

    def _mark(self, comment: Comment) -> QTextEdit.ExtraSelection:
        shade = color("yellow")
        shade.setAlpha(COMMENT_ALPHA)
        mark = QTextEdit.ExtraSelection()
        mark.cursor = self._cursor_of(comment)
        mark.format.setBackground(shade)
        return mark

    def offer_actions(self, action: TextAction | None = None) -> None:
        """Brings up the window of actions on the selection, or else on the paragraph at the caret."""

        def put_once_saved(result: str, done: TextAction) -> None:
            self.save(partial(self._put, cursor, original, draft_id, result, done))

        cursor = self.box.textCursor()
        if not cursor.hasSelection():
            cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock)
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            self.box.setTextCursor(cursor)
        original = selected(cursor)
        draft_id = self.draft.id if self.draft else None
        target = ActionTarget(original, Category.WRITING, put_once_saved)
        action_window(self._shell, self._writing).summon(target, action)

    def _put(
        self, cursor: QTextCursor, original: str, draft_id: int | None, result: str, action: TextAction
    ) -> None:
        """Puts an action's result in place of the original, if the cursor still selects that."""
        self._shell.present(self.box.window())
        self.box.setFocus()
        if not self.draft or self.draft.id != draft_id or selected(cursor) != original:
            copy = Button("Copy the result", lambda: QApplication.clipboard().setText(result))
            self.notice.inform("The text has changed since, so it was not replaced.", copy)
            return
        self.note_edits()
        self._next_reason = Reason.ACTION
        start = cursor.selectionStart()
        cursor.insertText(result)
        if not action.translates:
            over_result = cursor_over(self.box.document(), start, cursor.position())
            over_result.setKeepPositionOnInsert(True)
            self._inserted = _Inserted(action.name, result, over_result)
        self.save()

    def note_edits(self) -> None:
        """Teaches the portrait what has become of the last result."""
        inserted = self._inserted
        if inserted is None:
            return
        self._inserted = None
        as_edited = selected(inserted.cursor)
        self._bridge.run(self._writing.portraits.note_edit(inserted.action, inserted.result, as_edited))
