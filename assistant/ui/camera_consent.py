"""The question that comes before the camera is first used."""

from PySide6.QtWidgets import QDialog

from assistant.core.senses.emotion.settings import CAMERA
from assistant.store.settings import SettingsManager
from assistant.ui.bridge import Bridge
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.dialogs import lay_out

ABOUT = (
    "Every few seconds, Assistant looks at your expression to guess whether you are stressed, and then "
    "answers more gently. No picture is saved or leaves this machine. The tray icon is green meanwhile.\n\n"
    "A face is weak evidence. In the EU, emotion recognition is barred in workplaces and schools."
)


def ask_for_camera(bridge: Bridge, settings: SettingsManager) -> QDialog:
    """Build the dialog, which switches the camera on if the user allows it. The caller shows it."""
    dialog = QDialog()
    refuse = Button("Not now", dialog.reject)
    lay_out(dialog, "Use the camera?", ABOUT, refuse, Button("Allow", dialog.accept, "primary"))
    dialog.accepted.connect(lambda: bridge.run(settings.set(CAMERA, True)))
    refuse.setFocus()
    return dialog
