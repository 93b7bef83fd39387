"""Four short steps: name and nudges, model, hotkey, and what the assistant may see. Each can be skipped."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QStackedWidget, QWidget

from assistant.base.events import Changed
from assistant.base.text import size_text
from assistant.base.values import Trigger
from assistant.core.commands.router import COMMANDS_ENABLED
from assistant.core.control.actions import ASK, OPEN_WINDOW, TOGGLE_CAMERA
from assistant.core.extension.pages import Page, Place
from assistant.core.models.manager import DownloadProgress
from assistant.core.nudges.settings import ENABLED as NUDGES_ENABLED
from assistant.core.settings import SETUP_DONE, START_AT_LOGIN
from assistant.inference.catalogue import MINILM
from assistant.privacy.screen import SCREEN_CAPTURE
from assistant.privacy.sensors import ACTIVE_APP, IDLE_TIME, SELECTED_TEXT, WINDOW_TITLE
from assistant.store.settings import USER_NAME
from assistant.ui.chat.model_status import ModelStatus
from assistant.ui.settings.encryption_row import EncryptionRow
from assistant.ui.settings.fields import FormRow, SettingRow
from assistant.ui.settings.hotkey_row import HotkeyRow
from assistant.ui.settings.model_chooser import ModelChooser
from assistant.ui.widgets.controls import Button, Icon, Toggle
from assistant.ui.widgets.layout import STRETCH, column, fit_on_screen, frame, label, row, scrolling

if TYPE_CHECKING:
    from assistant.ui.shell import Shell

MODEL_STEP = 1


class FirstRun(QDialog):
    def __init__(self, shell: "Shell") -> None:
        super().__init__()
        self._shell, self._core, bridge = shell, shell.core, shell.bridge
        self.setWindowTitle("Welcome to Assistant")
        self._steps = QStackedWidget()
        name = SettingRow(shell, USER_NAME)
        self._add_step(
            ("spark", "Welcome to Assistant"),
            "Press a key in any application, type a question, and get the answer from a model on this "
            "machine. No account is needed, and your chats stay here.",
            name,
            SettingRow(shell, START_AT_LOGIN),
            SettingRow(shell, NUDGES_ENABLED),
            *(self._offer(each) for each in self._core.added.pages[Place.FIRST_RUN]),
        )
        self._add_step(
            ("chip", "Choose a model"),
            "A built-in model is downloaded once, and then works offline.",
            ModelChooser(shell),
            SettingRow(shell, COMMANDS_ENABLED),
        )
        self._add_step(
            ("keyboard", "Your hotkeys"),
            "They are for any application. Hold Talk to ask aloud, or Dictate to have your words typed. "
            "To change one, click it and press the new keys.",
            *(
                HotkeyRow(shell, action)
                for action in self._core.actions.all
                if action.name not in (OPEN_WINDOW, TOGGLE_CAMERA)
                and not action.is_optional
                and action not in self._core.nudge_answers.actions
            ),
        )
        self._add_step(
            ("shield", "What it may see"),
            "With these, “What does this error mean?” needs no pasting. You see all that it takes. It looks "
            "away from password managers and private windows, and privacy mode switches all sensing off.",
            *(
                SettingRow(shell, each)
                for each in (ACTIVE_APP, IDLE_TIME, WINDOW_TITLE, SELECTED_TEXT, SCREEN_CAPTURE)
            ),
            EncryptionRow(bridge),
        )
        self._position, self._status = label(kind="small", wrap=False), ModelStatus(shell)
        self._back, self._skip = Button("Back", lambda: self._go(-1)), Button("Later", lambda: self._go(1))
        self._next = Button("", self._proceed, "primary")
        footer = row(
            self._position,
            self._status,
            STRETCH,
            self._back,
            self._skip,
            self._next,
            margins=(40, 16, 40, 16),
        )
        self.setLayout(column(self._steps, frame(kind="rule"), footer, gap=0, grow=self._steps))
        bridge.announced.connect(self._on_event)
        self.setMinimumSize(640, 400)
        fit_on_screen(self, 720, 576)
        self._refresh()
        name.setFocus()

    def _offer(self, step: Page) -> QWidget:
        def switch(is_on: bool) -> None:
            if is_on and not built:
                built.append(
                    self._add_step((step.icon, step.title), "Each part is optional.", step.build(self._shell))
                )
            self._steps.addWidget(built[0]) if is_on else self._steps.removeWidget(built[0])
            self._refresh()

        toggle, built = Toggle(step.title), list[QWidget]()
        toggle.toggled.connect(switch)
        return FormRow(step.title, "One more step, at the end. It is in Settings too.", toggle)

    def _add_step(self, heading: tuple[str, str], text: str, *content: QWidget) -> QWidget:
        top = row(Icon(heading[0], "accent", 32), label(heading[1], "title"), gap=12)
        step = scrolling(
            column(top, label(text, "muted"), *content, STRETCH, gap=16, margins=(40, 32, 40, 16))
        )
        self._steps.addWidget(step)
        return step

    @property
    def _offers_download(self) -> bool:
        return self._steps.currentIndex() == MODEL_STEP and self._core.models.needs_download()

    def _proceed(self) -> None:
        if self._offers_download:
            self._shell.download_model()
        if self._steps.currentIndex() < self._steps.count() - 1:
            self._go(1)
            return
        self.accept()
        self._shell.bridge.run(self._core.settings.set(SETUP_DONE, True))
        if self._core.settings.get(COMMANDS_ENABLED):
            self._shell.bridge.run(self._core.helper_models.get(MINILM, patience=0))
        if not self._shell.tray.available:
            self._shell.open_page()
            return
        self._shell.bridge.run(self._core.actions.run(ASK, Trigger.UI_CLICK))

    def _go(self, step: int) -> None:
        self._steps.setCurrentIndex(self._steps.currentIndex() + step)
        self._refresh()
        self._next.setFocus()

    def _on_event(self, event: object) -> None:
        if isinstance(event, Changed | DownloadProgress):
            self._refresh()

    def _refresh(self) -> None:
        step, count = self._steps.currentIndex(), self._steps.count()
        self._position.setText(f"Step {step + 1} of {count}")
        self._back.setVisible(step > 0)
        self._skip.setVisible(self._offers_download)
        if self._offers_download:
            self._next.relabel(
                f"Download {size_text(self._core.models.recommended().download_size)} and continue"
            )
        else:
            self._next.relabel("Start asking" if step == count - 1 else "Continue")
        self._status.setVisible(step > MODEL_STEP)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._steps.currentIndex() != MODEL_STEP:
            self._proceed()
        else:
            super().keyPressEvent(event)

    def reject(self) -> None:
        super().reject()
        self._shell.stay_reachable()
