"""The tab of Settings for the actions on a text."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from assistant.base.clock import moment_text
from assistant.base.text import one_line
from assistant.core.control.actions import Actions
from assistant.features.writing.action_list import TextActions
from assistant.features.writing.actions import MAX_INSTRUCTION, MAX_TITLE, TextAction
from assistant.features.writing.events import STYLE_TOPIC, TEXT_ACTIONS_TOPIC
from assistant.features.writing.replacements import Replacement, Replacements
from assistant.features.writing.settings import EDIT_SELECTION, TOUCH
from assistant.ui.live import Live, words
from assistant.ui.settings.fields import SettingRow, heading
from assistant.ui.settings.hotkey_row import HotkeyRow
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, CopyButton
from assistant.ui.widgets.layout import column, frame, row

MOST_REPLACEMENTS = 100
REPLACEMENTS_AT_FIRST = 5


class ActionsTab(Live[Sequence[Replacement]]):
    """Lists the actions with their hotkeys, adds the user's own, and shows the texts that were replaced."""

    topics = (TEXT_ACTIONS_TOPIC, STYLE_TOPIC)

    def __init__(
        self, shell: Shell, actions: TextActions, replacements: Replacements, hotkey_actions: Actions
    ) -> None:
        super().__init__(shell)
        self._actions = actions
        self._replacements = replacements
        self._hotkey_actions = hotkey_actions
        self._name = QLineEdit(placeholderText="Name", maxLength=MAX_TITLE)
        self._name.setAccessibleName("Name of the action")
        self._name.setFixedWidth(144)
        self._name.returnPressed.connect(self._add)
        self._task = QLineEdit(
            placeholderText="What to do, such as: Turn it into a list", maxLength=MAX_INSTRUCTION
        )
        self._task.setAccessibleName("Instruction")
        self._task.returnPressed.connect(self._add)
        form = column(
            HotkeyRow(shell, hotkey_actions.find(EDIT_SELECTION)),
            SettingRow(shell, TOUCH),
            heading("Actions", "Add your own. Each can have a hotkey that skips the menu."),
            row(self._name, self._task, Button("Add", self._add), grow=self._task),
            gap=16,
        )
        self.above.insertLayout(0, form)

    async def read(self) -> Sequence[Replacement]:
        return await self._replacements.newest(MOST_REPLACEMENTS)

    def parts(self, replacements: Sequence[Replacement]) -> Iterable[QWidget]:
        own_first = sorted(self._actions.all, key=lambda action: action.own_id is None)
        yield frame(column(*map(self._action_row, own_first)))
        if replacements:
            yield heading("What was replaced", "The originals, kept as long as what was on screen.")
            yield from self.some("replaced", list(replacements), _replacement_row, REPLACEMENTS_AT_FIRST)

    def _action_row(self, action: TextAction) -> QWidget:
        keys = HotkeyRow(self.shell, self._hotkey_actions.find(action.hotkey))
        if not action.own_id:
            return keys
        about = words(one_line(action.instruction, 200), "small")
        edit = Button("Edit", partial(self._edit, action), "link")
        remove = Button("Remove", partial(self._remove, action), "link")
        return frame(column(keys, row(about, edit, remove, grow=about), gap=0))

    def _edit(self, action: TextAction) -> None:
        self._name.setText(action.title)
        self._task.setText(action.instruction)
        self._task.setFocus()

    def _remove(self, action: TextAction) -> None:
        def bring_back() -> None:
            self.act(self._actions.add(action.title, action.instruction), self._added)

        def removed(_: None) -> None:
            self.notice.inform(f"“{action.title}” is removed.", Button("Undo", bring_back))

        self.act(self._actions.remove(action), removed)

    def _add(self) -> None:
        self.act(self._actions.add(self._name.text(), self._task.text()), self._added)

    def _added(self, _: TextAction) -> None:
        self._name.clear()
        self._task.clear()
        self.notice.dismiss()


def _replacement_row(replacement: Replacement) -> QWidget:
    original = words(one_line(replacement.original, 160))
    time = words(moment_text(replacement.created_at).capitalize(), "small")
    text = column(original, time, gap=2)
    return frame(row(text, CopyButton(lambda: replacement.original), grow=text))
