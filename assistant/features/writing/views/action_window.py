"""The window over a selection: the menu, then the result as a difference, until Enter puts it in place."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QLayout, QPlainTextEdit, QStackedWidget

from assistant.base.categories import Category
from assistant.base.events import Changed, Topic
from assistant.base.text import one_line
from assistant.features.writing.actions import TextAction
from assistant.features.writing.service import StyleRequested, Writing
from assistant.features.writing.settings import SETTINGS_PAGE
from assistant.features.writing.views.action_menu import ActionMenu, Row
from assistant.features.writing.views.diff_view import DiffView
from assistant.features.writing.views.positions import text_of
from assistant.privacy.manager import PRIVACY_MODE
from assistant.store.settings import SettingChanged
from assistant.ui.chat.model_status import ModelStatus
from assistant.ui.shell import Shell
from assistant.ui.summoning.window import SummonedWindow
from assistant.ui.widgets.controls import Button, Icon, KeyHint, Notice
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row, scrolling, shortcut, show_text

if TYPE_CHECKING:
    from assistant.features.writing.suggesting import Request, Suggestion

TITLE, WIDTH, MOST_HEIGHT, EDITOR_HEIGHT = "Selected text", 680, 360, 240
NO_SELECTION = "No text is selected. Select some in any application, and press the key again."
WOULD_LOSE = "That discards your edits. Press it again to go on."
MENU, RESULT, EDITOR = range(3)
APPROVING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier


@dataclass(frozen=True)
class Target:
    text: str
    category: Category
    put: Callable[[str, TextAction], object] | None  # None where it cannot be replaced
    more: Sequence[Row] = ()
    why_copied: str = "A terminal's text cannot be replaced"


class ActionWindow(SummonedWindow):
    def __init__(self, shell: Shell, writing: Writing) -> None:
        super().__init__(TITLE, shell.summoner)
        self._bridge = shell.bridge
        self._shell, self._writing = shell, writing
        self._target = Target("", Category.SCREEN, None)
        self._request: Request | None = None
        self._suggestion: Suggestion | None = None
        self._work: Future[Suggestion] | None = None
        self._text = self._approved_for = ""
        self._menu, self._notice, self._diff = ActionMenu(self._begin), Notice(), DiffView()
        self._editor, self._pages = QPlainTextEdit(tabChangesFocus=True), QStackedWidget()
        self._editor.setAccessibleName("Result")
        self._heading, self._about = label(kind="heading", wrap=False), label(kind="small")
        self._about.setMinimumWidth(1)
        self._room = QRect(0, 0, WIDTH, 0)
        self._build()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        shortcut("Ctrl+E", self, self._edit)
        shortcut("Ctrl+R", self, self._ask)
        shortcut("Ctrl+Shift+C", self, self._copy)
        shortcut("Ctrl+Return", self, self._put)
        for keys, step in (("PgUp", -1), ("PgDown", 1)):
            shortcut(keys, self, partial(self._scroll, step))
        shell.bridge.announced.connect(self._on_event)

    def _build(self) -> None:
        self._area = scrolling(column(self._diff, STRETCH, margins=(8, 4, 8, 4)))
        for page in (self._menu, self._area, self._editor):
            self._pages.addWidget(page)
        self._hints = {
            "edit": KeyHint("Edit", self._edit, "Ctrl+E"),
            "retry": KeyHint("Retry", self._ask, "Ctrl+R"),
            "copy": Button("Copy", self._copy, "quiet", "copy", "Ctrl+Shift+C"),
            "done": KeyHint("Replace", self._put, "Ctrl+Return", "link"),
            "enter": KeyHint("", self._accept, "Enter", "link"),
            "escape": KeyHint("", self._back, "Esc"),
        }
        top = row(Icon("selection", "accent", 24), self._menu.box, self._heading, gap=12)
        head = column(top, self._about, self._notice, margins=(16, 12, 16, 8))
        footer = row(ModelStatus(self._shell), STRETCH, *self._hints.values(), gap=4, margins=(12, 6, 8, 6))
        middle = column(self._pages, margins=(8, 0, 8, 8))
        self._head, self._footer = frame(head), frame(footer)
        layout = column(
            frame(column(self._head, middle, frame(kind="rule"), self._footer, gap=0, grow=middle), "overlay")
        )
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)
        self._pages.setMinimumHeight(1)
        self._diff.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._menu.filled.connect(self._fit)

    def _fit(self) -> None:
        rows = self._menu.count() * self._menu.sizeHintForRow(0)
        content = (rows + 4, self._diff.maximumHeight() + 24, EDITOR_HEIGHT)[self._pages.currentIndex()]
        head = max(self._head.heightForWidth(self._room.width() - 2), self._head.minimumSizeHint().height())
        height = head + min(content, MOST_HEIGHT) + self._footer.sizeHint().height() + 11
        self.put_at(QRect(self._room.x(), self._room.y(), self._room.width(), height))

    def summon(
        self, target: Target, action: TextAction | None, problem: str = "", *, behind: int | None = None
    ) -> None:
        """`behind` is another application's window, which gets the focus back."""
        if self.isVisible() and self.warns_of_loss():
            self.come_back(self._editor if self._pages.currentIndex() == EDITOR else self)
            return
        self._stop()
        self._target, self._approved_for, has_text = target, "", bool(target.text.strip())
        self._menu.offer(self._writing.actions.all * has_text, target.more)
        self._show_menu()
        self._notice.inform(problem or NO_SELECTION * (not has_text))
        self._room = self.room(WIDTH)
        self._fit()
        self.come_up_over(behind, self._menu.box)
        if action and has_text:
            self._menu.begin(action)

    def _show_menu(self) -> None:
        self._request = self._suggestion = None
        text = one_line(self._target.text, 170)
        show_text(self._about, text and f"“{text}”")
        self._notice.dismiss()
        self._turn(MENU)

    @property
    def _replaces(self) -> bool:
        return bool(self._request and self._request.action.rewords and self._target.put)

    def _turn(self, page: int) -> None:
        self._pages.setCurrentIndex(page)
        self._menu.box.setVisible(page == MENU)
        self._heading.setVisible(page != MENU)
        is_ready = page == RESULT and self._suggestion is not None
        shown = {"edit": is_ready, "retry": page == RESULT and not self._work, "enter": is_ready}
        shown |= {"copy": is_ready and self._replaces, "done": page == EDITOR}
        self._hints["enter"].relabel("Replace" if self._replaces else "Copy")
        self._hints["done"].relabel("Replace" if self._replaces else "Copy")
        self._hints["escape"].relabel("Stop" if self._work else "Close" if page == MENU else "Back")
        for name, is_shown in shown.items():
            self._hints[name].setVisible(is_shown)
        (self._menu.box, self, self._editor)[page].setFocus()
        self._fit()

    def _begin(self, action: TextAction, choice: str) -> None:
        from assistant.features.writing.suggesting import Request

        self._request = Request(action, self._target.text, self._target.category, choice)
        self._heading.setText(one_line(f"{action.title}: {choice}" if choice else action.title, 60))
        self._ask()

    def _ask(self) -> None:
        if self._request is None or self._pages.currentIndex() == EDITOR or self.warns_of_loss():
            return
        self._stop()
        request = self._request = replace(self._request, approved_for=self._approved_for)
        self._suggestion, suggester = None, self._writing.suggester
        self._diff.show_plain("")
        host, question = suggester.consent_needed(request)
        show_text(self._about, "" if host else "Writing…")
        self._notice.inform(
            question, Button("Send", partial(self._approve, host), "primary", keys="Ctrl+Shift+Y")
        )
        if not host:
            now = partial(self._if_current, request)
            grown = partial(now, self._diff.show_plain)
            work = suggester.suggest(request, lambda text: self._bridge.post(partial(grown, text)))
            self._work = self._bridge.run(work, partial(now, self._arrived), partial(now, self._failed))
        self._turn(RESULT)

    def warns_of_loss(self) -> bool:
        """The first key that would discard the user's edits only says so."""
        self._take_edits()
        if self._suggestion is None or self._text == self._suggestion.text or self._notice.text == WOULD_LOSE:
            return False
        self._notice.inform(WOULD_LOSE)
        return True

    def _approve(self, host: str) -> None:
        if host:
            self._approved_for = host
            self._ask()

    def _if_current(self, request: "Request", then: Callable[..., object], value: object) -> None:
        if request is self._request and self._work:
            then(value)

    def _failed(self, message: str) -> None:
        from assistant.features.writing.suggesting import NO_STYLE

        self._work = None
        self._diff.show_plain("")
        show_text(self._about, "")
        teach = [Button("Teach it", self._teach)] if message == NO_STYLE else []
        self._notice.fail(message, *teach)
        self._turn(RESULT)

    def _teach(self) -> None:
        self.hide()
        self._shell.open_settings(SETTINGS_PAGE)
        self._shell.bridge.announced.emit(StyleRequested())

    def _arrived(self, suggestion: "Suggestion") -> None:
        from assistant.features.writing.suggesting import WEAK

        self._work, self._suggestion, self._text = None, suggestion, suggestion.text
        self._notice.inform(WEAK * suggestion.is_weak, Button("Upgrade", self._shell.upgrade_model))
        self._show_result()

    def _show_result(self) -> None:
        assert self._request and self._suggestion
        action, found, original = self._request.action, self._suggestion, self._target.text
        if action.rewords and action.name != "translate":
            self._diff.display(original.strip(), self._text.strip())
        else:
            self._diff.show_plain(self._text.strip())
        notes = (
            "Nothing needed changing" * (self._text == original),
            f"{len(original.split()):,} words to {len(self._text.split()):,}" * action.rewords,
            str(found.nearness or "") * (self._text == found.text),
            self._target.why_copied * (action.rewords and not self._target.put),
            *found.warnings,
        )
        show_text(self._about, " · ".join(filter(None, notes)))
        self._turn(RESULT)

    def _edit(self) -> None:
        if self._suggestion and self._pages.currentIndex() == RESULT:
            self._editor.setPlainText(self._text.strip())
            self._editor.document().setModified(False)
            self._editor.moveCursor(self._editor.textCursor().MoveOperation.End)
            self._turn(EDITOR)

    def _take_edits(self) -> None:
        edited = text_of(self._editor.document()).strip()
        if self._pages.currentIndex() == EDITOR and self._editor.document().isModified() and edited:
            self._text = self._text.replace(self._text.strip(), edited)

    def _take(self) -> "tuple[str, TextAction] | None":
        is_emptied = self._pages.currentIndex() == EDITOR and not self._editor.toPlainText().strip()
        if is_emptied or not (self._request and self._suggestion):
            return None
        self._take_edits()
        self._bridge.run(self._writing.suggester.note_taken(self._request, self._suggestion, self._text))
        return self._text, self._request.action

    def _accept(self) -> None:
        self._put() if self._replaces else self._copy()

    def _put(self) -> None:
        """With Ctrl+Enter, a summary or a reply can take the text's place too."""
        put = self._target.put
        if put is None or (self._pages.currentIndex() == EDITOR and not self._replaces):
            self._copy()
        elif taken := self._take():
            self.dismiss()
            put(*taken)

    def _copy(self) -> None:
        if taken := self._take():
            QGuiApplication.clipboard().setText(taken[0])  # first: on Wayland it needs the focus
            self.dismiss()

    def _scroll(self, pages: int) -> None:
        (bar := self._area.verticalScrollBar()).setValue(bar.value() + pages * bar.pageStep())

    def _stop(self) -> None:
        work, self._work = self._work, None
        if work:
            work.cancel()

    def _back(self) -> None:
        if (page := self._pages.currentIndex()) == EDITOR:
            self._take_edits()
            self._show_result()
        elif page == MENU and not self._menu.choosing_for:
            self.dismiss()
        elif not self.warns_of_loss():
            self._stop()
            self._menu.turn_to(None)
            self._show_menu()

    def wants_to_stay(self) -> bool:
        """A result, or the wait for one, outlasts a click elsewhere."""
        return self._request is not None

    def leave(self) -> None:
        """Nothing of the text stays in the window."""
        self._stop()
        self.hide()
        self._target, self._text = Target("", Category.SCREEN, None), ""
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
            self._approve(self._writing.suggester.consent_needed(self._request)[0])

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit()
        return super().event(event)

    def _on_event(self, event: object) -> None:
        if (
            self.isVisible()
            and event == SettingChanged(PRIVACY_MODE)
            and self._shell.settings.get(PRIVACY_MODE)
        ):
            self.dismiss()
        elif self.isVisible() and event == Changed(Topic.DATA):
            self.leave()
