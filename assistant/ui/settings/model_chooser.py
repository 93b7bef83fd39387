from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from assistant.core.llm.settings import PROVIDER
from assistant.store.settings import SettingChanged
from assistant.ui.settings.built_in_models import BuiltInModels
from assistant.ui.settings.fields import SettingRow
from assistant.ui.settings.server_form import ServerForm
from assistant.ui.widgets.layout import column

if TYPE_CHECKING:
    from assistant.ui.shell import Shell


class ModelChooser(QWidget):
    def __init__(self, shell: "Shell") -> None:
        super().__init__()
        self._settings = shell.core.settings
        self._forms: dict[str, QWidget] = {
            "embedded": BuiltInModels(shell),
            "server": ServerForm(shell),
        }
        self.setLayout(column(SettingRow(shell, PROVIDER), *self._forms.values(), gap=16))
        shell.bridge.announced.connect(self._on_event)
        self._on_event(SettingChanged(PROVIDER))

    def _on_event(self, event: object) -> None:
        if event == SettingChanged(PROVIDER):
            for provider, form in self._forms.items():
                form.setVisible(provider == self._settings.get(PROVIDER))
