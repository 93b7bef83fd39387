"""The Senses page: its settings in groups, the present reading, and the permissions."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from assistant.base.events import Changed, Topic
from assistant.base.setting import Setting
from assistant.base.values import Permission, PermissionStatus
from assistant.native.wayland.addons import addon_for_this_desktop
from assistant.privacy.permissions import NAMES, PermissionManager
from assistant.ui.bridge import Bridge
from assistant.ui.settings.addon_row import AddonRow
from assistant.ui.settings.fields import FormRow, SettingRow, heading
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Toggle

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
    """Shows whether a sensor is allowed, and lets the user change that."""

    def __init__(self, bridge: Bridge, permissions: PermissionManager, permission: Permission) -> None:
        name = NAMES[permission].capitalize()
        self._toggle = Toggle(f"Allow the {name.lower()}")
        super().__init__(name, "–", self._toggle)
        self._bridge = bridge
        self._permissions = permissions
        self._permission = permission
        self._toggle.clicked.connect(self._record)
        bridge.announced.connect(self._on_event)
        self._refresh()

    def _record(self, is_allowed: bool) -> None:
        status = PermissionStatus.GRANTED if is_allowed else PermissionStatus.DENIED
        self._bridge.run(self._permissions.record(self._permission, status))

    def _on_event(self, event: object) -> None:
        if event == Changed(Topic.PERMISSIONS):
            self._refresh()

    def _refresh(self) -> None:
        status = self._permissions.known[self._permission]
        self._toggle.setChecked(status is PermissionStatus.GRANTED)
        self.explanation.setText(STATUSES[status])


def senses_rows(
    shell: Shell, permissions: PermissionManager, reading: QWidget, settings: Sequence[Setting[Any]]
) -> list[QWidget]:
    """Build the Senses page. `reading` is the card that shows the emotion signal."""
    rows: list[QWidget] = []
    if addon := addon_for_this_desktop():
        rows.append(AddonRow(shell.bridge, addon))
    for group, (title, about) in GROUPS.items():
        rows.append(heading(title, about))
        rows += [SettingRow(shell, setting) for setting in settings if setting.key.startswith(f"{group}.")]
    rows.append(reading)
    rows.append(
        heading("Permissions", "Switching a sense on allows its sensor. Here you can take that back.")
    )
    rows += [PermissionRow(shell.bridge, permissions, permission) for permission in Permission]
    return rows
