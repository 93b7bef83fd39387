"""The Senses page: its settings in groups, the present reading, and the permissions."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QWidget

from assistant.base.events import Changed, Topic
from assistant.base.setting import Setting
from assistant.base.values import Permission, PermissionStatus
from assistant.privacy.permissions import NAMES
from assistant.ui.emotion import EmotionCard
from assistant.ui.settings.fields import FormRow, SettingRow, heading
from assistant.ui.widgets.controls import Toggle

if TYPE_CHECKING:
    from assistant.ui.shell import Shell

# By the start of their keys.
GROUPS = {
    "context": ("When you ask", "What a model would get shows as a chip, which you can open or remove."),
    "timeline": ("Through the day", "Ask “What was I working on yesterday afternoon?”"),
    "emotion": (
        "Emotion signals",
        "A guess at whether you are stressed or focused, which sets the tone of answers. A face is weak "
        "evidence. In the EU, emotion recognition is barred in workplaces and schools.",
    ),
}
STATUSES = {
    PermissionStatus.GRANTED: "Allowed.",
    PermissionStatus.DENIED: "Not allowed, whatever else is switched on.",
    PermissionStatus.UNKNOWN: "Not used so far.",
}


class PermissionRow(FormRow):
    def __init__(self, shell: "Shell", permission: Permission) -> None:
        name = NAMES[permission].capitalize()
        self._bridge, self._permission, self._toggle = (
            shell.bridge,
            permission,
            Toggle(f"Allow the {name.lower()}"),
        )
        super().__init__(name, "–", self._toggle)
        self._toggle.clicked.connect(self._record)
        shell.bridge.announced.connect(self._on_event)
        self._on_event(Changed(Topic.PERMISSIONS))

    def _record(self, is_allowed: bool) -> None:
        status = PermissionStatus.GRANTED if is_allowed else PermissionStatus.DENIED
        self._bridge.run(self._bridge.core.permissions.record(self._permission, status))

    def _on_event(self, event: object) -> None:
        if event == Changed(Topic.PERMISSIONS):
            status = self._bridge.core.permissions.known[self._permission]
            self._toggle.setChecked(status is PermissionStatus.GRANTED)
            self.explanation.setText(STATUSES[status])


def senses_rows(shell: "Shell", settings: Sequence[Setting[Any]]) -> list[QWidget]:
    rows: list[QWidget] = []
    for group, words in GROUPS.items():
        rows += [
            heading(*words),
            *(SettingRow(shell, it) for it in settings if it.key.startswith(f"{group}.")),
        ]
    permissions = heading(
        "Permissions", "Switching a sense on allows its sensor. Here you can take that back."
    )
    return [
        *rows,
        EmotionCard(shell.bridge),
        permissions,
        *(PermissionRow(shell, each) for each in Permission),
    ]
