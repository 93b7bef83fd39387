"""A box for one thought: the hotkey opens it, and Enter saves it."""

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QVBoxLayout

from assistant.core.control.actions import DICTATE
from assistant.core.language.crisis import help_line_for
from assistant.features.journal.entries import Entries
from assistant.features.journal.views.unsent import UnsentSaver
from assistant.ui.chat.composer import Composer
from assistant.ui.shell import Shell
from assistant.ui.summoning.window import SummonedWindow
from assistant.ui.widgets.controls import Icon, KeyHint, Notice
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row

TITLE = "Journal entry"
WIDTH = 640


class Capture(SummonedWindow):
    """The window that takes an entry over any application."""

    def __init__(self, shell: Shell, entries: Entries) -> None:
        super().__init__(TITLE, shell.summoner)
        self._shell = shell
        self._entries = entries
        self._room = QRect(0, 0, WIDTH, 0)
        self._notice = Notice()
        self._hint = label(kind="small", wrap=False)
        self._box = Composer("large")
        self._box.setAccessibleName(TITLE)
        self._box.setPlaceholderText("What is on your mind?")
        self._box.submitted.connect(self._save)
        self._box.submitted_to_model.connect(self._save)
        UnsentSaver(self._box, shell, entries)
        self.setLayout(self._arranged())

    def _arranged(self) -> QVBoxLayout:
        top = column(row(Icon("book", "accent", 24), self._box, gap=12), self._notice, margins=16)
        save = KeyHint("Save", self._save, "Enter", "link")
        close = KeyHint("Close", self.dismiss, "Esc")
        footer = row(self._hint, STRETCH, save, close, gap=4, margins=(16, 6, 8, 6))
        layout = column(frame(column(top, frame(kind="rule"), footer, gap=0), "overlay"))
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        return layout

    def summon(self, focused: int | None) -> None:
        """Answers the hotkey: comes up over the `focused` window, or closes if it is in use."""
        if self.hotkey_finds_in_use(focused):
            self.dismiss()
            return
        keys = self._shell.keys_for(DICTATE)
        self._hint.setText(f"Hold {keys} to say it" if keys else "")
        self._room = self.room(WIDTH)
        self._fit()
        self.come_up_over(focused, self._box)

    def _fit(self) -> None:
        height = max(self.heightForWidth(self._room.width()), self.sizeHint().height())
        self.put_at(QRect(self._room.x(), self._room.y(), self._room.width(), height))

    def _save(self) -> None:
        """The window goes at once, and comes back with the words if they could not be saved."""
        text = self._box.text()
        if not text.strip():
            return

        def saved(_: object) -> None:
            if line := help_line_for(text):
                self._shell.popups.add("help line", "heart", "Saved in your journal", line, ())

        def not_saved(message: str) -> None:
            self._box.insert_text(text)
            self._notice.fail(message)
            self._fit()
            self.come_back(self._box)

        self._shell.bridge.run(self._entries.add(text), saved, not_saved)
        self._box.reset()
        self.dismiss()

    def wants_to_stay(self) -> bool:
        return True

    def leave(self) -> None:
        """What is typed stays for next time."""
        self._notice.dismiss()
        self.hide()

    def event(self, event: QEvent) -> bool:
        is_handled = super().event(event)
        if event.type() == QEvent.Type.LayoutRequest and self.isVisible():
            self._fit()
        return is_handled

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
