"""Setting up an OpenAI-compatible server. Nothing is contacted until the user presses a button."""

from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, TypeVar

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from assistant.base.errors import InvalidInput, ModelError
from assistant.base.events import Changed, Topic
from assistant.base.text import count_text
from assistant.base.values import RequestStatus
from assistant.core.llm.client import LLMClient
from assistant.core.llm.keys import ApiKeys
from assistant.core.llm.presets import PRESETS, Preset, preset_for
from assistant.core.llm.whereabouts import ModelLocated
from assistant.core.models.settings import BASE_URL, MODEL
from assistant.ui.bridge import RepeatedRequest
from assistant.ui.settings.fields import ComboBox, FormRow, SettingRow
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, Notice
from assistant.ui.widgets.layout import STRETCH, column, row

T = TypeVar("T")


class ServerForm(QWidget):
    """The server's address, key and model, with buttons that test it or find one on this machine."""

    def __init__(self, shell: Shell, llm: LLMClient, keys: ApiKeys) -> None:
        super().__init__()
        self._bridge = shell.bridge
        self._settings = shell.settings
        self._models = shell.models
        self._llm = llm
        self._keys = keys
        self._contact = RepeatedRequest(shell.bridge)  # a test, or a search for servers
        self._preset = ComboBox()
        self._preset.addItems([*(preset.name for preset in PRESETS), "Another server"])
        self._preset.activated.connect(self._preset_picked)
        self._address = SettingRow(shell, BASE_URL)
        self._key = QLineEdit(echoMode=QLineEdit.EchoMode.Password, placeholderText="Paste a key to save it")
        self._key.editingFinished.connect(self._save_key)
        self._model = ComboBox(editable=True)
        self._model.activated.connect(self._save_model)
        if line := self._model.lineEdit():
            line.editingFinished.connect(self._save_model)
        self._server_row = FormRow("Server", "–", self._preset)
        self._key_row = FormRow("API key", "–", self._key)
        self._notice = Notice()
        buttons = row(
            Button("Test", self._test, "primary"),
            Button("Find servers on this machine", self._find),
            STRETCH,
            Button("Forget the key", lambda: self._store_key(""), "quiet"),
        )
        model_row = FormRow("Model", "Test fills this list from the server.", self._model)
        self.setLayout(
            column(self._server_row, self._address, self._key_row, model_row, buttons, self._notice, gap=16)
        )
        shell.bridge.announced.connect(self._on_event)
        self._refresh()

    def _on_event(self, event: object) -> None:
        if event in (Changed(Topic.SETTINGS), ModelLocated()):
            self._refresh()

    def _refresh(self) -> None:
        base_url = self._settings.get(BASE_URL)
        preset = preset_for(base_url)
        self._preset.setCurrentIndex(PRESETS.index(preset) if preset else len(PRESETS))
        self._server_row.explanation.setText(self._whereabouts(base_url))
        variable = self._keys.variable_in_use(base_url)
        self._key_row.explanation.setText(
            f"Taken from {variable}." if variable else "If it needs one. Kept in the system keyring."
        )
        if not self._model.hasFocus():
            self._model.setEditText("" if self._models.named() else self._settings.get(MODEL))

    def _whereabouts(self, base_url: str) -> str:
        if not base_url:
            return "Choose one, or enter an address below."
        host = self._llm.remote_host
        return f"What you type is sent to {host}." if host else "On this machine."

    def _preset_picked(self, index: int) -> None:
        if index < len(PRESETS):
            self._use(PRESETS[index])
        else:
            self._address.setFocus()

    def _use(self, preset: Preset) -> None:
        self._notice.dismiss()
        if preset != preset_for(self._settings.get(BASE_URL)):
            self._model.clear()
            self._bridge.run(self._settings.set_many({BASE_URL: preset.base_url, MODEL: ""}))

    def _save_model(self) -> None:
        self._bridge.run(self._settings.set(MODEL, self._model.currentText()), None, self._notice.fail)

    def _save_key(self) -> None:
        if key := self._key.text().strip():
            self._key.clear()
            self._store_key(key)

    def _store_key(self, key: str) -> None:
        done = "The key is saved." if key else "The key is forgotten."
        storing = self._keys.set(self._settings.get(BASE_URL), key)
        self._bridge.run(storing, lambda _: self._key_row.say(done, "small"), self._key_row.say)

    def _start(self, text: str, work: Coroutine[Any, Any, T], then: Callable[[T], object]) -> None:
        self._contact.cancel()
        self._contact.run(work, then, self._notice.fail)
        self._notice.inform(text, Button("Cancel", self._cancel))

    def _cancel(self) -> None:
        self._contact.cancel()
        self._notice.dismiss()

    def _test(self) -> None:
        self._address.save()
        key = self._key.text().strip()
        self._key.clear()
        self._start("Testing…", self._try_server(self._model.currentText(), key), self._notice.confirm)

    async def _try_server(self, model: str, key: str) -> str:
        """In the core: save the form, list the server's models, and time an answer."""
        await self._settings.set(MODEL, model)  # queued behind the address, so that is saved too
        base_url = self._settings.get(BASE_URL)
        if not base_url:
            raise InvalidInput("Choose a server, or enter its address.")
        if key:
            await self._keys.set(base_url, key)
        try:
            names = await self._llm.list_models(base_url)
        except ModelError as error:
            if error.status is not RequestStatus.REJECTED:  # not every server has a list
                raise
            names = []
        self._bridge.post(lambda: self._offer(names))
        if len(names) > 1 and not model:  # the first may be the dearest, or no chat model at all
            return f"It has {len(names)} models. Choose one, and test again."
        if names and not model:
            await self._settings.set(MODEL, names[0])
        seconds = await self._llm.test()
        return f"It works: the answer began after {seconds:.1f} s."

    def _offer(self, names: list[str]) -> None:
        self._model.clear()
        self._model.addItems(names)
        only = names[0] if len(names) == 1 else ""
        self._model.setEditText(self._settings.get(MODEL) or only)

    def _find(self) -> None:
        self._start("Looking on this machine…", self._llm.find_local_servers(), self._found)

    def _found(self, presets: list[Preset]) -> None:
        if presets:
            choices = (Button(f"Use {preset.name}", partial(self._use, preset)) for preset in presets)
            self._notice.inform(f"Found {count_text(len(presets), 'server')}.", *choices)
        else:
            self._notice.inform("No server answers on the usual ports. Start yours, or enter its address.")

    def hideEvent(self, event: QHideEvent) -> None:
        self._save_key()
