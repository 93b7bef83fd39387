from collections.abc import Iterable, Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from assistant.base.clock import moment_text
from assistant.base.text import one_line
from assistant.features.writing.actions import MAX_INSTRUCTION, MAX_TITLE, TextAction
from assistant.features.writing.events import STYLE_TOPIC, TEXT_ACTIONS_TOPIC
from assistant.features.writing.replacements import Replacement
from assistant.features.writing.service import Writing
from assistant.features.writing.settings import EDIT_SELECTION, TOUCH
from assistant.ui.live import Live, words
from assistant.ui.settings.fields import SettingRow, heading
from assistant.ui.settings.hotkey_row import HotkeyRow
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, CopyButton
from assistant.ui.widgets.layout import column, frame, row

LISTED = 100


class ActionsTab(Live[Sequence[Replacement]]):
    topics = (TEXT_ACTIONS_TOPIC, STYLE_TOPIC)

    def __init__(self, shell: Shell, writing: Writing) -> None:
        super().__init__(shell)
        self._actions, self._replacements = writing.actions, writing.replacements
        self._name = QLineEdit(placeholderText="Name", maxLength=MAX_TITLE)
        self._task = QLineEdit(
            placeholderText="What to do, such as: Turn it into a list", maxLength=MAX_INSTRUCTION
        )
        for field, name in ((self._name, "Name of the action"), (self._task, "Instruction")):
            field.setAccessibleName(name)
            field.returnPressed.connect(self._add)
        self._name.setFixedWidth(144)
        fixed = (
            HotkeyRow(shell, shell.core.actions.find(EDIT_SELECTION)),
            SettingRow(shell, TOUCH),
            heading("Actions", "Add your own. Each can have a hotkey that skips the menu."),
            row(self._name, self._task, Button("Add", self._add), grow=self._task),
        )
        self.above.insertLayout(0, column(*fixed, gap=16))

    async def read(self) -> Sequence[Replacement]:
        return await self._replacements.newest(LISTED)

    def parts(self, found: Sequence[Replacement]) -> Iterable[QWidget]:
        yield frame(column(*map(self._action, sorted(self._actions.all, key=lambda it: not it.own_id))))
        if found:
            yield heading("What was replaced", "The originals, kept as long as what was on screen.")
            yield from self.some("replaced", list(found), _replaced, 5)

    def _action(self, action: TextAction) -> QWidget:
        def edit() -> None:
            self._name.setText(action.title)
            self._task.setText(action.instruction)
            self._task.setFocus()

        def remove() -> None:
            again = Button(
                "Undo", lambda: self.act(self._actions.add(action.title, action.instruction), self._added)
            )
            self.act(
                self._actions.remove(action),
                lambda _: self.notice.inform(f"“{action.title}” is removed.", again),
            )

        keys = HotkeyRow(self.shell, self.shell.core.actions.find(action.hotkey))
        if not action.own_id:
            return keys
        about = words(one_line(action.instruction, 200), "small")
        buttons = Button("Edit", edit, "link"), Button("Remove", remove, "link")
        return frame(column(keys, row(about, *buttons, grow=about), gap=0))

    def _add(self) -> None:
        self.act(self._actions.add(self._name.text(), self._task.text()), self._added)

    def _added(self, _: object) -> None:
        for each in (self._name.clear, self._task.clear, self.notice.dismiss):
            each()


def _replaced(swap: Replacement) -> QWidget:
    text = column(
        words(one_line(swap.original, 160)), words(moment_text(swap.created_at).capitalize(), "small"), gap=2
    )
    return frame(row(text, CopyButton(lambda: swap.original), grow=text))
