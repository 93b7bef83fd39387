"""Form rows that derive from the settings' declarations. A change is saved as it is made."""

from collections.abc import Callable, Iterable
from datetime import date, datetime, time
from typing import Any

from msgspec import Struct
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from assistant.base.clock import clock_text
from assistant.base.setting import (
    MAX_TEXT,
    Choice,
    ClockTime,
    Folders,
    LongText,
    Number,
    Setting,
    Switch,
    TextList,
)
from assistant.native.wayland.abilities import why_not
from assistant.store.settings import SettingChanged
from assistant.ui.settings.folder_list import FolderList
from assistant.ui.shell import Shell
from assistant.ui.theme import scaled
from assistant.ui.widgets.controls import Toggle
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row, show_text, shrinkable

EDITOR_WIDTH = 248


class AbilitiesChanged(Struct, frozen=True):
    """The desktop lets the app do more than before, or less."""


class ComboBox(QComboBox):
    """A drop-down list that the mouse wheel leaves alone: scrolling the page must not change a setting."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def choice(name: str, options: Iterable[str]) -> QComboBox:
    """Build a drop-down list with an accessible name."""
    box = ComboBox()
    box.setAccessibleName(name)
    box.addItems(list(options))
    return box


class _SpinBox(QSpinBox):
    """A box for a number that the mouse wheel leaves alone."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class _Lines(QPlainTextEdit):
    """A box for several lines that tells, as a one-line box does, when the user has left it."""

    editingFinished = Signal()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.editingFinished.emit()


class _Editor(Struct, frozen=True):
    """The widget that edits a setting, with the ways to get and to set its value."""

    widget: QWidget
    read: Callable[[], object]
    write: Callable[[Any], object]
    edited: Any  # the signal that means "save"


def _number_editor(setting: Number) -> _Editor:
    unit, size = setting.form_unit or (setting.unit, 1)
    spin = _SpinBox(minimum=setting.minimum // size, maximum=setting.maximum // size)
    spin.setSpecialValueText(setting.zero_means)

    def name_unit(number: int) -> None:
        name = unit.removesuffix("s") if number == 1 else unit
        spin.setSuffix(f" {name}")

    spin.valueChanged.connect(name_unit)
    name_unit(spin.value())
    spin.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    return _Editor(
        spin,
        lambda: spin.value() * size,
        lambda value: spin.setValue(round(value / size)),
        spin.editingFinished,
    )


def _choice_editor(setting: Choice) -> _Editor:
    box = ComboBox()
    for value, text in setting.options.items():
        box.addItem(text, value)
    return _Editor(
        box, box.currentData, lambda value: box.setCurrentIndex(box.findData(value)), box.activated
    )


def _lines_editor() -> _Editor:
    lines = _Lines(tabChangesFocus=True, placeholderText="One on each line")
    lines.setFixedHeight(160)
    return _Editor(
        lines,
        lambda: lines.toPlainText().splitlines(),
        lambda items: lines.setPlainText("\n".join(items)),
        lines.editingFinished,
    )


def _text_editor() -> _Editor:
    text = _Lines(tabChangesFocus=True)
    text.setFixedHeight(96)
    return _Editor(text, text.toPlainText, text.setPlainText, text.editingFinished)


def _editor_for(setting: Setting[Any]) -> _Editor:
    if isinstance(setting, Switch):
        toggle = Toggle(setting.label)
        return _Editor(toggle, toggle.isChecked, toggle.setChecked, toggle.clicked)
    if isinstance(setting, Choice):
        return _choice_editor(setting)
    if isinstance(setting, Number):
        return _number_editor(setting)
    if isinstance(setting, Folders):
        folders = FolderList()
        return _Editor(folders, folders.folders, folders.show_folders, folders.edited)
    if isinstance(setting, TextList):
        return _lines_editor()
    if isinstance(setting, LongText):
        return _text_editor()
    line = QLineEdit(maxLength=MAX_TEXT)
    if isinstance(setting, ClockTime):
        return _Editor(line, line.text, lambda kept: line.setText(_on_the_clock(kept)), line.editingFinished)
    return _Editor(line, line.text, line.setText, line.editingFinished)


def _on_the_clock(kept: str) -> str:
    return clock_text(datetime.combine(date.min, time.fromisoformat(kept)))


def heading(title: str, about: str) -> QWidget:
    """Build the title of a group of rows, with a line that explains it."""
    return frame(column(label(title, "heading"), label(about, "small"), gap=4, margins=(0, 8, 0, 0)))


class FormRow(QWidget):
    """A name and its explanation on the left, the controls on the right, a message below."""

    def __init__(self, name: str, explanation: str, *controls: QWidget, width: int = EDITOR_WIDTH) -> None:
        super().__init__()
        self._message = shrinkable(label())
        self.explanation = label(explanation, "small")
        words = column(STRETCH, label(name), self.explanation, STRETCH, gap=2)
        for control in controls:
            control.setAccessibleName(control.accessibleName() or name)
        if len(controls) == 1 and not isinstance(controls[0], Toggle):
            controls[0].setFixedWidth(scaled(width))
        self.setLayout(column(row(words, 16, *controls, grow=words), self._message, gap=4))
        self._message.hide()
        if not explanation:
            self.explanation.hide()

    def say(self, text: str, kind: str = "error") -> None:
        """Show a message below the row, or none if the text is empty."""
        show_text(self._message, text, kind)


class SettingRow(FormRow):
    """Edits one declared setting, saves each change, and follows changes that are made elsewhere."""

    def __init__(self, shell: Shell, setting: Setting[Any], *, width: int = EDITOR_WIDTH) -> None:
        self._editor = _editor_for(setting)
        super().__init__(setting.label, setting.help, self._editor.widget, width=width)
        self._bridge = shell.bridge
        self._settings = shell.settings
        self._setting = setting
        self.setFocusProxy(self._editor.widget)
        self._show_stored()
        if not self._applies():
            self.hide()
        self._show_whether_possible()
        self._editor.edited.connect(self.save)
        shell.bridge.announced.connect(self._on_event)

    def _show_whether_possible(self) -> None:
        if self._setting.needs:
            why = why_not(self._setting.needs)
            self._editor.widget.setEnabled(not why)
            self.say(why, "small")

    def _applies(self) -> bool:
        if self._setting.shown_when is None:
            return True
        other, values = self._setting.shown_when
        return self._settings.get(other) in values

    def _show_stored(self) -> None:
        self._editor.write(self._settings.get(self._setting))
        self._saved = self._editor.read()

    def save(self) -> None:
        value = self._editor.read()
        if value != self._saved:
            self._saved = value
            self._store(value)

    def _store(self, value: Any) -> None:
        self._bridge.run(self._settings.set(self._setting, value), lambda _: self.say(""), self._refused)

    def _refused(self, message: str) -> None:
        self.say(message.replace(self._setting.key, self._setting.label))
        if isinstance(self._setting, Switch | Choice):  # typed text stays, to be corrected
            self._show_stored()

    def _on_event(self, event: object) -> None:
        if event == SettingChanged(self._setting):
            self._show_stored()
        elif event == AbilitiesChanged():
            self._show_whether_possible()
        elif self._setting.shown_when and event == SettingChanged(self._setting.shown_when[0]):
            self.setVisible(self._applies())

    def hideEvent(self, event: QHideEvent) -> None:
        self.save()
