import sys
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence

from assistant.base.combo import KEYS, Combo
from assistant.base.events import Changed, Topic
from assistant.core.control.actions import Action
from assistant.core.control.hotkeys import caution_for, own_shortcut
from assistant.native.session import Session, current_session
from assistant.native.wayland.abilities import why_not
from assistant.ui.settings.fields import FormRow
from assistant.ui.widgets.controls import Button, CopyButton, Toggle

if TYPE_CHECKING:
    from assistant.ui.shell import Shell

_Modifier = Qt.KeyboardModifier
# On macOS, Qt calls the Command key Control.
_CONTROL, _META = ("Super", "Ctrl") if sys.platform == "darwin" else ("Ctrl", "Super")
_MODIFIERS = {
    _Modifier.ControlModifier: _CONTROL,
    _Modifier.MetaModifier: _META,
    _Modifier.AltModifier: "Alt",
    _Modifier.ShiftModifier: "Shift",
}


class Recorder(Button):
    """Click it, then press the keys. Escape keeps the old ones."""

    recorded = Signal(object)
    ended = Signal()

    def __init__(self, shell: "Shell") -> None:
        super().__init__("", self._begin)
        self._bridge, self._hotkeys = shell.bridge, shell.bridge.core.hotkeys
        self.recording = False
        self.setCheckable(True)
        self.setFixedWidth(192)

    def _begin(self) -> None:
        if self.recording:
            self._end()
            return
        self.recording = True
        self.setFocus()
        self._bridge.run(self._hotkeys.pause(True), self._prompt)

    def _prompt(self, _: None) -> None:
        if self.recording:
            self.relabel("Press the keys…")

    def _end(self) -> None:
        if self.recording:
            self.recording = False
            self.setChecked(False)
            self._bridge.run(self._hotkeys.pause(False))
            self.ended.emit()

    def event(self, event: QEvent) -> bool:
        # Ahead of Qt's own shortcuts and of Tab, which are keys like any other here.
        if isinstance(event, QKeyEvent) and self.recording:
            event.accept()
            if event.type() == QEvent.Type.KeyPress:
                self._record(event)
            return True
        return super().event(event)

    def _record(self, event: QKeyEvent) -> None:
        modifiers = [name for flag, name in _MODIFIERS.items() if event.modifiers() & flag]
        key = self._hotkeys.key_name(event.nativeScanCode(), event.nativeVirtualKey())
        key = key or QKeySequence(event.key()).toString()
        if event.key() == Qt.Key.Key_Escape and not modifiers:
            self._end()
        elif key in KEYS:
            self.recorded.emit(Combo.of(modifiers, key))
            self._end()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._end()
        super().focusOutEvent(event)


class HotkeyRow(FormRow):
    def __init__(self, shell: "Shell", action: Action) -> None:
        self._recorder, self._switch = Recorder(shell), Toggle(f"Hotkey for {action.label}")
        self._copy, self._lines = CopyButton(lambda: self._lines), ""
        super().__init__(action.label, "", self._copy, self._recorder, self._switch)
        self._bridge, self._hotkeys, self._action = shell.bridge, shell.bridge.core.hotkeys, action
        self._refusal = ""
        self._recorder.setAccessibleDescription(f"Record the hotkey for {action.label}")
        self._recorder.recorded.connect(lambda combo: self._save(combo, enabled=True))
        self._recorder.ended.connect(self._refresh)
        self._switch.clicked.connect(lambda on: self._save(None, enabled=on))
        shell.bridge.announced.connect(self._on_event)
        self._refresh()

    def _save(self, combo: Combo | None, *, enabled: bool) -> None:
        def done(refusal: str | None) -> None:
            self._refusal = refusal or ""
            self._refresh()

        self._bridge.run(self._hotkeys.set(self._action.name, combo, enabled=enabled), done, done)

    def _on_event(self, event: object) -> None:
        if event == Changed(Topic.HOTKEYS):
            self._refresh()

    def _refresh(self) -> None:
        binding = next((it for it in self._hotkeys.bindings if it.action.name == self._action.name), None)
        if binding is None:  # its action was removed
            return
        if not self._recorder.recording:
            self._recorder.relabel(str(binding.combo))
        self._switch.setChecked(binding.enabled)
        place, lines = own_shortcut(binding, self._bridge.core.paths)
        why, is_own = (
            why_not(self._action.needs),
            bool(binding.problem) and current_session() is Session.WAYLAND,
        )
        self._lines = "\n".join(lines)
        self._copy.setVisible(is_own and not why)
        for control in (self._recorder, self._switch):
            control.setEnabled(not why)
        if why or self._refusal:
            self.say(why or self._refusal, "small" if why else "error")
        elif is_own:
            self.say(f"{place}:\n{self._lines}", "small")
        elif binding.problem:
            self.say(f"{binding.problem} A desktop shortcut can run: assistant trigger {self._action.name}")
        else:
            self.say(caution_for(binding.combo) if binding.enabled else "", "small")
