"""The button that leaves the user's side out. A call's own mute cannot be seen from outside it."""

from assistant.features.meetings.events import Taking
from assistant.features.meetings.service import Meetings
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button


class MuteButton(Button):
    """Its icon shows the state, as that of a call does."""

    def __init__(self, shell: Shell, meetings: Meetings, kind: str = "", keys: str = "") -> None:
        def mute_or_unmute() -> None:
            if taking := meetings.taking:
                shell.bridge.run(meetings.mute(is_muted=not taking.is_muted))

        super().__init__("Mute my side", mute_or_unmute, kind, "microphone", keys)

    def show_taking(self, taking: Taking | None) -> None:
        self.setEnabled(bool(taking and taking.is_listening))
        if taking and taking.is_muted:
            self.relabel("Unmute my side", "microphone-off")
        else:
            self.relabel("Mute my side", "microphone")
