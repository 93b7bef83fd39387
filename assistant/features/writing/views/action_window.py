"""The window over a selection: the menu, then the result as a difference, until Enter puts it in place."""

from enum import IntEnum
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QLayout, QLineEdit, QPlainTextEdit, QStackedWidget, QWidget

from assistant.base.events import Changed, Topic
from assistant.base.text import one_line
from assistant.features.writing.actions import TextAction, typed_action
from assistant.features.writing.events import StyleRequested
from assistant.features.writing.service import Writing
from assistant.features.writing.settings import SETTINGS_PAGE
from assistant.features.writing.views.action_footer import ActionFooter, FooterActions
from assistant.features.writing.views.action_menu import MAX_TYPED, ActionMenu
from assistant.features.writing.views.action_target import ActionTarget
from assistant.features.writing.views.diff_view import DiffView
from assistant.features.writing.views.positions import text_of
from assistant.privacy.manager import PRIVACY_MODE
from assistant.store.settings import SettingChanged
from assistant.ui.bridge import RepeatedRequest
from assistant.ui.shell import Shell
from assistant.ui.summoning.window import SummonedWindow
from assistant.ui.widgets.controls import Button, Icon, Notice
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row, scrolling, shortcut, show_text

if TYPE_CHECKING:
    from assistant.features.writing.suggesting import SuggestedText, WritingRequest

TITLE = "Selected text"
WIDTH = 680
MOST_HEIGHT = 360  # of what stands between the head and the footer
EDITOR_HEIGHT = 240
BORDERS_WIDTH = 2
BORDERS_HEIGHT = 11  # with the rule above the footer, and the margin above that
NO_SELECTION = "No text is selected. Select some in any application, and press the key again."
WOULD_LOSE = "That discards your edits. Press it again to go on."
APPROVING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier


class _Stage(IntEnum):
    """What the window shows. Each is the index of its page."""

    MENU = 0
    RESULT = 1
    EDITOR = 2


class ActionWindow(SummonedWindow):
    """Lets the user choose an action on a text, and then see, edit and take its result."""

    def __init__(self, shell: Shell, writing: Writing) -> None:
        super().__init__(TITLE, shell.summoner)
        self._shell = shell
        self._bridge = shell.bridge
        self._writing = writing
        self._target = ActionTarget()
        self._approved_for = ""  # the server that the user has let this text go to
        self._action: TextAction | None = None  # that was chosen. A refinement is a request of its own.
        self._request: WritingRequest | None = None
        self._before_refining: tuple[WritingRequest, SuggestedText, str] | None = None
        self._refining = ""  # the instruction, until its result has come
        self._suggesting = RepeatedRequest(shell.bridge)
        self._suggestion: SuggestedText | None = None
        self._result = ""  # the suggestion's text, with the user's edits
        self._room = QRect(0, 0, WIDTH, 0)
        self._build()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        shortcut("Ctrl+E", self, self._edit)
        shortcut("Ctrl+R", self, self._ask)
        shortcut("Ctrl+Shift+C", self, self._copy)
        shortcut("Ctrl+Return", self, self._put)
        shortcut("PgUp", self, partial(self._scroll, -1))
        shortcut("PgDown", self, partial(self._scroll, 1))
        shell.bridge.announced.connect(self._on_event)

    def _build(self) -> None:
        self._pages = self._build_pages()
        self._head = self._build_head()
        keys = FooterActions(self._edit, self._ask, self._copy, self._put, self._accept, self._back)
        self._footer = ActionFooter(self._shell, keys)
        self._refinement = QLineEdit(
            placeholderText="Type to refine it, such as “more formal”", maxLength=MAX_TYPED
        )
        self._refinement.setAccessibleName("How to refine it")
        self._refinement.textChanged.connect(lambda: self._show_hints(self._stage))
        middle = column(self._pages, self._refinement, margins=(8, 0, 8, 8))
        body = column(self._head, middle, frame(kind="rule"), self._footer, gap=0, grow=middle)
        layout = column(frame(body, "overlay"))
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)
        self._diff.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._menu.filled.connect(self._fit)

    def _build_pages(self) -> QStackedWidget:
        self._menu = ActionMenu(self._begin)
        self._diff = DiffView()
        self._diff_area = scrolling(column(self._diff, STRETCH, margins=(8, 4, 8, 4)))
        self._editor = QPlainTextEdit(tabChangesFocus=True)
        self._editor.setAccessibleName("Result")
        pages = QStackedWidget()
        pages.setMinimumHeight(1)
        for page in (self._menu, self._diff_area, self._editor):
            pages.addWidget(page)
        return pages

    def _build_head(self) -> QWidget:
        self._heading = label(kind="heading", wrap=False)
        self._about = label(kind="small")
        self._about.setMinimumWidth(1)
        self._notice = Notice()
        top = row(Icon("selection", "accent", 24), self._menu.box, self._heading, gap=12)
        return frame(column(top, self._about, self._notice, margins=(16, 12, 16, 8)))

    @property
    def _stage(self) -> _Stage:
        return _Stage(self._pages.currentIndex())

    @property
    def _replaces(self) -> bool:
        """Whether Enter puts the result in the text's place, rather than on the clipboard."""
        return bool(self._action and self._action.rewords and self._target.put)

    def _turn_to(self, stage: _Stage) -> None:
        self._pages.setCurrentIndex(stage)
        self._menu.box.setVisible(stage is _Stage.MENU)
        self._heading.setVisible(stage is not _Stage.MENU)
        self._show_hints(stage)
        takes_keys = {_Stage.MENU: self._menu.box, _Stage.RESULT: self, _Stage.EDITOR: self._editor}
        takes_keys[stage].setFocus()
        self._fit()

    def _show_hints(self, stage: _Stage) -> None:
        self._refinement.setVisible(stage is _Stage.RESULT and self._suggestion is not None)
        if stage is _Stage.MENU:
            self._footer.for_menu()
        elif stage is _Stage.EDITOR:
            self._footer.for_editor(replaces=self._replaces)
        elif self._suggestion:
            is_refining = bool(self._refinement.text().strip())
            self._footer.for_result(replaces=self._replaces, is_refining=is_refining)
        elif self._suggesting.is_waiting:
            self._footer.for_waiting()
        else:
            self._footer.for_no_result()

    def _fit(self) -> None:
        room = self._room
        head = self._head.heightForWidth(room.width() - BORDERS_WIDTH)
        head = max(head, self._head.minimumSizeHint().height())
        page = min(self._page_height(), MOST_HEIGHT)
        if not self._refinement.isHidden():
            page += self._refinement.sizeHint().height() + 8
        height = head + page + self._footer.sizeHint().height() + BORDERS_HEIGHT
        self.put_at(QRect(room.x(), room.y(), room.width(), height))

    def _page_height(self) -> int:
        if self._stage is _Stage.MENU:
            return self._menu.count() * self._menu.sizeHintForRow(0) + 4
        if self._stage is _Stage.RESULT:
            return self._diff.maximumHeight() + 24
        return EDITOR_HEIGHT

    def summon(
        self, target: ActionTarget, action: TextAction | None, problem: str = "", *, behind: int | None = None
    ) -> None:
        """Comes up with the menu, or begins the action. The window `behind` gets the focus back."""
        if self.isVisible() and self.warns_of_loss():
            self.come_back(self._editor if self._stage is _Stage.EDITOR else self)
            return
        self._suggesting.cancel()
        self._target = target
        self._approved_for = ""
        has_text = bool(target.text.strip())
        self._menu.offer(self._writing.actions.all if has_text else (), target.extra_rows)
        self._show_menu()
        if problem or not has_text:
            self._notice.inform(problem or NO_SELECTION)
        self._room = self.room(WIDTH)
        self._fit()
        self.come_up_over(behind, self._menu.box)
        if action and has_text:
            self._menu.begin(action)

    def _show_menu(self) -> None:
        self._action = None
        self._request = None
        self._suggestion = None
        self._before_refining = None
        self._refining = ""
        self._refinement.clear()
        beginning = one_line(self._target.text, 170)
        show_text(self._about, f"“{beginning}”" if beginning else "")
        self._notice.dismiss()
        self._turn_to(_Stage.MENU)

    def _begin(self, action: TextAction, choice: str) -> None:
        from assistant.features.writing.suggesting import WritingRequest

        self._action = action
        self._request = WritingRequest(action, self._target.text, self._target.category, choice)
        self._heading.setText(one_line(f"{action.title}: {choice}" if choice else action.title, 60))
        self._ask()

    def _refine(self) -> None:
        """Has the typed instruction applied to the result as it stands."""
        from assistant.features.writing.suggesting import WritingRequest

        assert self._request and self._suggestion
        self._before_refining = self._request, self._suggestion, self._result
        self._refining = self._refinement.text().strip()
        self._request = WritingRequest(typed_action(self._refining), self._result, self._target.category, "")
        self._suggestion = None
        self._refinement.clear()
        self._ask()

    def _give_up_refining(self) -> bool:
        """Brings back the result from before a refinement, and returns whether there was one."""
        if self._before_refining is None:
            return False
        self._suggesting.cancel()
        self._request, self._suggestion, self._result = self._before_refining
        self._before_refining = None
        self._refinement.setText(self._refining)
        if self._action and not self._refining:
            self._heading.setText(self._action.title)
        self._refining = ""
        self._show_result()
        return True

    def _ask(self) -> None:
        """Sends the request to the model, or first asks the user whether it may go."""
        if self._request is None or self._stage is _Stage.EDITOR or self.warns_of_loss():
            return
        self._suggesting.cancel()
        self._request = replace(self._request, approved_for=self._approved_for)
        self._suggestion = None
        self._diff.show_plain("")
        if question := self._writing.suggester.consent_needed(self._request):
            show_text(self._about, "")
            send = Button("Send", partial(self._approve, question.host), "primary", keys="Ctrl+Shift+Y")
            self._notice.inform(question.text, send)
        else:
            show_text(self._about, "Writing…")
            self._notice.dismiss()
            self._send(self._request)
        self._turn_to(_Stage.RESULT)

    def _approve(self, host: str) -> None:
        self._approved_for = host
        self._ask()

    def _send(self, request: "WritingRequest") -> None:
        def show_so_far(text: str) -> None:
            if request is self._request and self._suggesting.is_waiting:
                self._diff.show_plain(text)

        work = self._writing.suggester.suggest(
            request, lambda text: self._bridge.post(partial(show_so_far, text))
        )
        self._suggesting.run(work, self._arrived, self._failed)

    def _failed(self, message: str) -> None:
        from assistant.features.writing.suggesting import NO_STYLE

        if not self._give_up_refining():
            self._diff.show_plain("")
            show_text(self._about, "")
        remedies = [Button("Teach it", self._teach)] if message == NO_STYLE else []
        self._notice.fail(message, *remedies)
        self._turn_to(_Stage.RESULT)

    def _teach(self) -> None:
        self.hide()
        self._shell.open_settings(SETTINGS_PAGE)
        self._bridge.announced.emit(StyleRequested())

    def _arrived(self, suggestion: "SuggestedText") -> None:
        from assistant.features.writing.suggesting import WEAK

        self._suggestion = suggestion
        self._result = suggestion.text
        if self._refining and self._action:
            self._heading.setText(one_line(f"{self._action.title}, {self._refining}", 60))
            self._refining = ""
        if suggestion.is_weak:
            self._notice.inform(WEAK, Button("Upgrade", self._shell.upgrade_model))
        else:
            self._notice.dismiss()
        self._show_result()

    def _show_result(self) -> None:
        assert self._action and self._suggestion
        action = self._action
        if action.rewords and not action.translates:
            self._diff.display(self._target.text.strip(), self._result.strip())
        else:
            self._diff.show_plain(self._result.strip())
        show_text(self._about, _notes_on(self._result, self._suggestion, action, self._target))
        self._turn_to(_Stage.RESULT)

    def _edit(self) -> None:
        if self._suggestion and self._stage is _Stage.RESULT:
            self._editor.setPlainText(self._result.strip())
            self._editor.document().setModified(False)
            self._editor.moveCursor(QTextCursor.MoveOperation.End)
            self._turn_to(_Stage.EDITOR)

    def _take_edits(self) -> None:
        """Makes the editor's text the result. The space around that stays, since the selection had it."""
        edited = text_of(self._editor.document()).strip()
        if self._stage is _Stage.EDITOR and self._editor.document().isModified() and edited:
            self._result = self._result.replace(self._result.strip(), edited)

    def warns_of_loss(self) -> bool:
        """Warns, and returns True, at the first key that would discard the user's edits. The next may."""
        self._take_edits()
        is_edited = self._suggestion is not None and self._result != self._suggestion.text
        if not is_edited or self._notice.text == WOULD_LOSE:
            return False
        self._notice.inform(WOULD_LOSE)
        return True

    def _take_result(self) -> tuple[str, TextAction] | None:
        """Notes that the user takes the result, and returns it with its action, if there is one."""
        is_emptied = self._stage is _Stage.EDITOR and not self._editor.toPlainText().strip()
        if is_emptied or not (self._action and self._request and self._suggestion):
            return None
        self._take_edits()
        self._bridge.run(self._writing.suggester.note_taken(self._request, self._suggestion, self._result))
        return self._result, self._action

    def _accept(self) -> None:
        if self._suggestion and self._refinement.text().strip():
            self._refine()
        elif self._replaces:
            self._put()
        else:
            self._copy()

    def _put(self) -> None:
        """With Ctrl+Enter, a summary or a reply can take the text's place too."""
        put = self._target.put
        if put is None or (self._stage is _Stage.EDITOR and not self._replaces):
            self._copy()
        elif taken := self._take_result():
            self.dismiss()
            put(*taken)

    def _copy(self) -> None:
        if taken := self._take_result():
            result, _ = taken
            QGuiApplication.clipboard().setText(result)  # first: on Wayland it needs the focus
            self.dismiss()

    def _scroll(self, pages: int) -> None:
        bar = self._diff_area.verticalScrollBar()
        bar.setValue(bar.value() + pages * bar.pageStep())

    def _back(self) -> None:
        if self._stage is _Stage.EDITOR:
            self._take_edits()
            self._show_result()
        elif self._stage is _Stage.MENU and not self._menu.choosing_for:
            self.dismiss()
        elif self._refinement.text():
            self._refinement.clear()
            self.setFocus()
        elif not (self.warns_of_loss() or self._give_up_refining()):
            self._suggesting.cancel()
            self._menu.turn_to(None)
            self._show_menu()

    def wants_to_stay(self) -> bool:
        """A result, or the wait for one, outlasts a click elsewhere."""
        return self._request is not None

    def leave(self) -> None:
        """Hides, and keeps nothing of the text."""
        self._suggesting.cancel()
        self.hide()
        self._target = ActionTarget()
        self._result = ""
        self._diff.clear()
        self._editor.clear()
        self._menu.offer(())  # a key that was already on its way must find nothing to start
        self._show_menu()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.isAutoRepeat():
            return
        if event.key() == Qt.Key.Key_Escape:
            self._back()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._accept()
        elif event.key() == Qt.Key.Key_Y and event.modifiers() == APPROVING and self._request:
            question = self._writing.suggester.consent_needed(self._request)
            if question:
                self._approve(question.host)
        elif event.text().strip() and event.text().isprintable() and self._refinement.isVisible():
            self._refinement.setFocus()  # not sooner, since the box would take Ctrl+E
            self._refinement.insert(event.text())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit()
        return super().event(event)

    def _on_event(self, event: object) -> None:
        if not self.isVisible():
            return
        if event == SettingChanged(PRIVACY_MODE) and self._shell.is_private:
            self.dismiss()
        elif event == Changed(Topic.DATA):
            self.leave()


def _notes_on(result: str, suggestion: "SuggestedText", action: TextAction, target: ActionTarget) -> str:
    """The line above a result, which may be the suggestion as the user has edited it."""
    notes = []
    if result == target.text:
        notes.append("Nothing needed changing")
    if action.rewords and len(target.text.split()) != len(result.split()):
        notes.append(f"{len(target.text.split()):,} words to {len(result.split()):,}")
    if suggestion.nearness and result == suggestion.text:
        notes.append(str(suggestion.nearness))
    if action.rewords and not target.put:
        notes.append(target.why_copied)
    return " · ".join([*notes, *suggestion.warnings])
