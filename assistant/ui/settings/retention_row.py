"""The row of a setting that limits how much is kept."""

from functools import partial
from typing import Any

from assistant.base.setting import Number
from assistant.base.text import count_text
from assistant.core.data.keeper import DataKeeper
from assistant.ui.settings.fields import SettingRow
from assistant.ui.shell import Shell
from assistant.ui.widgets.dialogs import ask_before


class RetentionRow(SettingRow):
    """Sets how much of something is kept. A value that would delete some is saved only after a yes."""

    def __init__(self, shell: Shell, data: DataKeeper, setting: Number, unit: str = "day") -> None:
        super().__init__(shell, setting, width=128)
        self._data = data
        self._limit = setting
        self._unit = unit

    def _store(self, value: Any) -> None:
        store = partial(super()._store, value)

        def decide(lost: list[str]) -> None:
            if not lost:
                store()
                return
            self._show_stored()
            if self.isVisible():
                text = "\n".join(["This will be deleted for good, and no backup keeps it:", *lost])
                ask_before(self, f"Keep only {count_text(value, self._unit)}?", text, "Delete", store)

        self._bridge.run(self._data.loss_from(self._limit, value), decide)
