"""Choosing where answers come from: a built-in model, a server, or nowhere."""

from PySide6.QtWidgets import QWidget

from assistant.core.llm.client import LLMClient
from assistant.core.llm.keys import ApiKeys
from assistant.core.models.settings import BASE_URL, PROVIDER
from assistant.store.settings import SettingChanged
from assistant.ui.settings.built_in_models import BuiltInModels
from assistant.ui.settings.fields import SettingRow
from assistant.ui.settings.server_form import ServerForm
from assistant.ui.shell import Shell
from assistant.ui.widgets.layout import column

IN_MODEL_CHOOSER = (PROVIDER, BASE_URL)  # so these settings need no row elsewhere


class ModelChooser(QWidget):
    """The provider's row, and below it the form of the provider that is chosen."""

    def __init__(self, shell: Shell, llm: LLMClient, keys: ApiKeys) -> None:
        super().__init__()
        self._settings = shell.settings
        self._forms = {"embedded": BuiltInModels(shell), "server": ServerForm(shell, llm, keys)}
        self.setLayout(column(SettingRow(shell, PROVIDER), *self._forms.values(), gap=16))
        shell.bridge.announced.connect(self._on_event)
        self._show_chosen_form()

    def _on_event(self, event: object) -> None:
        if event == SettingChanged(PROVIDER):
            self._show_chosen_form()

    def _show_chosen_form(self) -> None:
        chosen = self._settings.get(PROVIDER)
        for provider, form in self._forms.items():
            form.setVisible(provider == chosen)
