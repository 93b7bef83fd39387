"""One open draft: its text, saved as it is typed, with its comments and the actions on a selection."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication, QTextEdit, QWidget

from assistant.base.categories import Category
from assistant.base.errors import AssistantError
from assistant.base.text import one_line
from assistant.features.writing.actions import TextAction
from assistant.features.writing.drafts import Opened
from assistant.features.writing.service import Writing
from assistant.features.writing.tables import Comment, Draft, Reason
from assistant.features.writing.views.action_window import Target
from assistant.features.writing.views.markdown_box import MarkdownBox
from assistant.features.writing.views.positions import cursor_over, selected, span_of, text_of, units_in
from assistant.features.writing.views.targets import action_window
from assistant.ui.shell import Shell
from assistant.ui.theme import color
from assistant.ui.widgets.controls import Button, Notice
from assistant.ui.widgets.dialogs import ask_for_text

SAVE_MS, RETRY_MS = 250, 3000


class DraftEditor(QObject):
    """Its host lays out the box and the notice."""

    changed = Signal()  # it was opened or saved

    def __init__(self, host: QWidget, shell: Shell, writing: Writing) -> None:
        super().__init__(host)
        self._shell, self._bridge, self._writing, self._drafts = shell, shell.bridge, writing, writing.drafts
        self.box, self.notice = MarkdownBox(self.offer_actions), Notice()
        self.draft: Draft | None = None
        self.comments: Sequence[Comment] = ()
        self._is_saving = self._has_failed = False
        self._after_saving: list[Callable[[], object]] = []
        self._reason: Reason | None = None
        self._inserted: tuple[QTextCursor, str, str] | None = None  # the last result, its text and its action
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self.save)
        self.box.textChanged.connect(self._typed)
        shell.closing.connect(self._save_at_exit)

    @property
    def text(self) -> str:
        return text_of(self.box.document())

    @property
    def is_saved(self) -> bool:
        return not (self._is_saving or self.box.document().isModified())

    def _typed(self) -> None:
        if not self._soon.isActive():  # so that steady typing is saved too
            self._soon.start(SAVE_MS)

    def show(self, opened: Opened | None) -> None:
        """Call it only once the open one is saved. A change of the same draft can be undone."""
        is_same = bool(opened and self.draft and opened.draft.id == self.draft.id)
        if not is_same:
            self.note_edits()
            self.box.setPlainText(opened.draft.text if opened else "")
            self.notice.dismiss()
        elif opened and opened.draft.text != self.text:
            cursor_over(self.box.document(), 0, 2**30).insertText(opened.draft.text)
        self.box.document().setModified(False)
        self._adopt(opened)

    def _adopt(self, opened: Opened | None) -> None:
        self.draft, self.comments = (opened.draft, opened.comments) if opened else (None, ())
        if not self.box.document().isModified():  # or the marks have moved on already
            self.box.setExtraSelections([self._mark(it) for it in self.comments if not it.is_resolved])
        self.changed.emit()

    def cursor_of(self, comment: Comment) -> QTextCursor:
        text = self.draft.text if self.draft else ""
        return cursor_over(
            self.box.document(), *(units_in(text[:it]) for it in (comment.anchor_from, comment.anchor_to))
        )

    def _mark(self, comment: Comment) -> QTextEdit.ExtraSelection:
        mark, shade = QTextEdit.ExtraSelection(), color("yellow")
        shade.setAlpha(64)
        mark.cursor = self.cursor_of(comment)
        mark.format.setBackground(shade)
        return mark

    def save(self, then: Callable[[], object] | None = None) -> None:
        """`then` runs once all that is typed is stored, which may take another try."""
        self._after_saving += filter(None, [then])
        if self._is_saving:
            return
        if self.draft and self.box.document().isModified():
            self._is_saving, reason, self._reason = True, self._reason, None
            self.box.document().setModified(False)
            work = self._drafts.save(self.draft.id, self.text, self.draft.revision, reason)
            self._bridge.run(work, self._saved, self._not_saved)
            return
        waiting, self._after_saving = self._after_saving, []
        for each in waiting:
            each()

    def _saved(self, opened: Opened) -> None:
        if self._has_failed:
            self.notice.dismiss()
        self._is_saving = self._has_failed = False
        self._adopt(opened)
        if self._after_saving:
            self.save()
        elif not self.is_saved:
            self._typed()

    def _not_saved(self, message: str) -> None:
        def keep_as_new() -> None:
            self._bridge.run(
                self._drafts.create(self.draft.title if self.draft else "", self.text),
                self._saved,
                self._not_saved,
            )

        self._is_saving, self._has_failed = False, True
        self.box.document().setModified(True)
        copy = Button("Copy it", lambda: QApplication.clipboard().setText(self.text))
        self.notice.fail(f"Not saved. {message}", Button("Save as new", keep_as_new), copy)
        self._soon.start(RETRY_MS)
        self.changed.emit()

    def _save_at_exit(self) -> None:
        if self.draft and not self.is_saved:
            try:
                self._bridge.run(self._drafts.save(self.draft.id, self.text, self.draft.revision)).result()
            except AssistantError:  # it may have been deleted elsewhere
                with suppress(AssistantError):
                    self._bridge.run(self._drafts.create(self.draft.title, self.text)).result()
            self.box.document().setModified(False)

    def forget(self) -> None:
        """Closes it, and learns nothing from its last edit."""
        self._inserted = None
        self.show(None)

    def add_comment(self) -> None:
        def add(text: str) -> None:
            if self.draft:
                self._bridge.run(
                    self._drafts.comment(self.draft.id, span_of(cursor), text), self._adopt, self.notice.fail
                )

        if not (cursor := self.box.textCursor()).hasSelection():
            cursor.select(QTextCursor.SelectionType.WordUnderCursor)
        if not (words := selected(cursor)).strip():
            self.notice.inform("Select the words to comment on.")
            return
        ask_for_text(
            self.box.window(),
            "Comment",
            f"On “{one_line(words, 80)}”",
            "Add",
            lambda it: self.save(partial(add, it)),
        )

    def resolve(self, comment: Comment) -> None:
        self.save(
            lambda: self._bridge.run(self._drafts.resolve(comment.id, not comment.is_resolved), self._adopt)
        )

    def offer_actions(self, action: TextAction | None = None) -> None:
        """On the selection, or else on the paragraph."""
        if not (cursor := self.box.textCursor()).hasSelection():
            cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock)
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            self.box.setTextCursor(cursor)
        put = partial(self._put, cursor, selected(cursor), self.draft.id if self.draft else None)
        target = Target(selected(cursor), Category.WRITING, lambda *given: self.save(partial(put, *given)))
        action_window(self._shell, self._writing).summon(target, action)

    def _put(
        self, cursor: QTextCursor, original: str, draft_id: int | None, result: str, action: TextAction
    ) -> None:
        self._shell.present(self.box.window())
        self.box.setFocus()
        if not self.draft or self.draft.id != draft_id or selected(cursor) != original:
            copy = Button("Copy the result", lambda: QApplication.clipboard().setText(result))
            self.notice.inform("The text has changed since, so it was not replaced.", copy)
            return
        self.note_edits()
        start, self._reason = cursor.selectionStart(), Reason.ACTION
        cursor.insertText(result)
        span = cursor_over(self.box.document(), start, cursor.position())
        span.setKeepPositionOnInsert(True)
        self._inserted = (span, result, action.name) if action.name != "translate" else None
        self.save()

    def note_edits(self) -> None:
        """What has become of the last result teaches the portrait."""
        inserted, self._inserted = self._inserted, None
        if inserted:
            self._bridge.run(
                self._writing.portraits.note_edit(inserted[2], inserted[1], selected(inserted[0]))
            )
