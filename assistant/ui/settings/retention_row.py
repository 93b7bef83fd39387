from functools import partial
from typing import Any

from assistant.base.text import count_text
from assistant.base.values import Category
from assistant.privacy.retention import KEPT_DAYS
from assistant.ui.bridge import Bridge
from assistant.ui.settings.fields import SettingRow
from assistant.ui.widgets.dialogs import ask_before


class RetentionRow(SettingRow):
    """A time that would delete something is saved only after a yes."""

    def __init__(self, bridge: Bridge, category: Category) -> None:
        super().__init__(bridge, KEPT_DAYS[category], width=128)
        self._category = category

    def _store(self, value: Any) -> None:
        store = partial(super()._store, value)

        def decide(lost: list[str]) -> None:
            if not lost:
                store()
                return
            self._show_stored()
            if self.isVisible():
                text = "\n".join(["This will be deleted, from the backups too:", *lost])
                ask_before(self, f"Keep only {count_text(value, 'day')}?", text, "Delete", store)

        self._bridge.run(self._bridge.core.data.retention.preview_expiry(self._category, value), decide)
