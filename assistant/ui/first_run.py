"""Five short steps, each of which can be skipped: basics, model, hotkeys, senses, and a first try."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QStackedWidget, QWidget

from assistant.base.events import Changed
from assistant.base.text import size_text
from assistant.base.values import Trigger
from assistant.core.commands.router import COMMANDS_ENABLED
from assistant.core.control.actions import ASK, Action, Actions
from assistant.core.extension.pages import Page
from assistant.core.models.helpers import HelperModels
from assistant.core.models.manager import DownloadProgress
from assistant.core.nudges.settings import ENABLED as NUDGES_ENABLED
from assistant.core.settings import SETUP_DONE, START_AT_LOGIN
from assistant.inference.catalogue import MINILM
from assistant.privacy.screen import SCREEN_CAPTURE
from assistant.privacy.sensors import ACTIVE_APP, IDLE_TIME, SELECTED_TEXT, WINDOW_TITLE
from assistant.store.settings import USER_NAME
from assistant.ui.chat.model_status import ModelStatus
from assistant.ui.first_tries import FirstTries
from assistant.ui.settings.fields import FormRow, SettingRow
from assistant.ui.settings.hotkey_row import HotkeyRow
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, Icon, Toggle
from assistant.ui.widgets.layout import STRETCH, column, fit_on_screen, frame, label, row, scrolling

MODEL_STEP = 1
SENSES = (ACTIVE_APP, IDLE_TIME, WINDOW_TITLE, SELECTED_TEXT, SCREEN_CAPTURE)
ABOUT_APP = (
    "Press a key in any application, type a question, and get the answer from a model on this "
    "machine. No account is needed, and your chats stay here."
)
ABOUT_MODEL = "A built-in model is downloaded once, and then works offline."
ABOUT_HOTKEYS = (
    "They are for any application. Hold Talk to ask aloud, or Dictate to have your words typed. "
    "To change one, click it and press the new keys."
)
ABOUT_TRYING = "It works over any application, this window too."
ABOUT_SENSES = (
    "With these, “What does this error mean?” needs no pasting. You see all that it takes. It looks "
    "away from password managers and private windows, and privacy mode switches all sensing off."
)


def _step(icon: str, title: str, text: str, *content: QWidget) -> QWidget:
    top = row(Icon(icon, "accent", 32), label(title, "title"), gap=12)
    return scrolling(column(top, label(text, "muted"), *content, STRETCH, gap=16, margins=(40, 32, 40, 16)))


class FirstRun(QDialog):
    """Leads a new user through the settings that matter, and ends with a first try."""

    def __init__(
        self,
        shell: Shell,
        actions: Actions,
        helper_models: HelperModels,
        *,
        optional_steps: Sequence[Page],
        hotkeys: Sequence[Action],
        model_chooser: QWidget,
        encryption: QWidget,
    ) -> None:
        super().__init__()
        self._shell = shell
        self._actions = actions
        self._helper_models = helper_models
        self._optional_built: dict[str, QWidget] = {}
        self.setWindowTitle("Welcome to Assistant")

        name = SettingRow(shell, USER_NAME)
        self._at_login = Toggle(START_AT_LOGIN.label)
        self._at_login.setChecked(
            shell.settings.get(START_AT_LOGIN) or not shell.settings.was_set(START_AT_LOGIN)
        )
        at_login = FormRow(START_AT_LOGIN.label, START_AT_LOGIN.help, self._at_login)
        self._tries = FirstTries(shell)
        self._tries.ticked.connect(self._refresh)
        basics = [name, at_login, SettingRow(shell, NUDGES_ENABLED)]
        offers = [self._offer(page) for page in optional_steps]
        hotkey_rows = [HotkeyRow(shell, action) for action in hotkeys]
        senses = [SettingRow(shell, setting) for setting in SENSES]
        self._steps = QStackedWidget()
        for step in (
            _step("spark", "Welcome to Assistant", ABOUT_APP, *basics, *offers),
            _step("chip", "Choose a model", ABOUT_MODEL, model_chooser, SettingRow(shell, COMMANDS_ENABLED)),
            _step("keyboard", "Your hotkeys", ABOUT_HOTKEYS, *hotkey_rows),
            _step("shield", "What it may see", ABOUT_SENSES, *senses, encryption),
            _step("bolt", "Try it", ABOUT_TRYING, self._tries),
        ):
            self._steps.addWidget(step)
        self._lay_out()

        shell.bridge.announced.connect(self._on_event)
        self._refresh()
        name.setFocus()

    def _lay_out(self) -> None:
        self._position = label(kind="small", wrap=False)
        self._status = ModelStatus(self._shell)
        self._back = Button("Back", partial(self._go, -1))
        self._skip = Button("Later", partial(self._go, 1))
        self._next = Button("", self._proceed, "primary")
        buttons = (self._back, self._skip, self._next)
        footer = row(self._position, self._status, STRETCH, *buttons, margins=(40, 16, 40, 16))
        self.setLayout(column(self._steps, frame(kind="rule"), footer, gap=0, grow=self._steps))
        self.setMinimumSize(640, 400)
        fit_on_screen(self, 720, 640)

    def _offer(self, page: Page) -> QWidget:
        toggle = Toggle(page.title)
        toggle.toggled.connect(partial(self._switch_optional_step, page))
        return FormRow(page.title, "One more step. It is in Settings too.", toggle)

    def _switch_optional_step(self, page: Page, is_on: bool) -> None:
        if page.id not in self._optional_built:
            content = page.build(self._shell)
            self._optional_built[page.id] = _step(page.icon, page.title, "Each part is optional.", content)
        if is_on:
            self._steps.insertWidget(self._steps.count() - 1, self._optional_built[page.id])
        else:
            self._steps.removeWidget(self._optional_built[page.id])
        self._refresh()

    def _offers_download(self) -> bool:
        return self._steps.currentIndex() == MODEL_STEP and self._shell.models.needs_download()

    def _proceed(self) -> None:
        shell = self._shell
        step = self._steps.currentIndex()
        if step == 0:  # not sooner: to be shown a switch is not yet to agree to it
            shell.bridge.run(shell.settings.set(START_AT_LOGIN, self._at_login.isChecked()))
        if self._offers_download():
            shell.download_model()
        if step == self._steps.count() - 2:
            self._finish_setting_up()
        if step < self._steps.count() - 1:
            self._go(1)
        else:
            self._leave()

    def _finish_setting_up(self) -> None:
        shell = self._shell
        shell.bridge.run(shell.settings.set(SETUP_DONE, True))
        if shell.settings.get(COMMANDS_ENABLED):
            shell.bridge.run(self._helper_models.get(MINILM, patience=0))

    def _leave(self) -> None:
        self.accept()
        if not self._shell.tray.available:
            self._shell.open_page()
        elif not self._tries.has_used_the_overlay:
            self._shell.bridge.run(self._actions.run(ASK, Trigger.UI_CLICK))

    def _go(self, steps: int) -> None:
        self._steps.setCurrentIndex(self._steps.currentIndex() + steps)
        self._refresh()
        self._next.setFocus()

    def _on_event(self, event: object) -> None:
        if isinstance(event, Changed | DownloadProgress):
            self._refresh()

    def _refresh(self) -> None:
        step = self._steps.currentIndex()
        count = self._steps.count()
        offers_download = self._offers_download()
        self._position.setText(f"Step {step + 1} of {count}")
        self._back.setVisible(step > 0)
        self._skip.setVisible(offers_download)
        if offers_download:
            size = size_text(self._shell.models.recommended().download_size)
            self._next.relabel(f"Download {size} and continue")
        elif step < count - 1:
            self._next.relabel("Continue")
        else:
            self._next.relabel("Done" if self._tries.has_used_the_overlay else "Start asking")
        self._status.setVisible(step > MODEL_STEP)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._steps.currentIndex() != MODEL_STEP:
            self._proceed()
        else:
            super().keyPressEvent(event)

    def reject(self) -> None:
        super().reject()
        self._shell.stay_reachable()
