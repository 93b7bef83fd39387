from PySide6.QtWidgets import QDialog

from assistant.core.emotion.settings import CAMERA
from assistant.ui.bridge import Bridge
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.dialogs import lay_out

ABOUT = (
    "Every few seconds, Assistant looks at your expression to guess whether you are stressed, and then "
    "answers more gently. No picture is saved or leaves this machine. The tray icon is green meanwhile.\n\n"
    "A face is weak evidence. In the EU, emotion recognition is barred in workplaces and schools."
)


def ask_for_camera(bridge: Bridge) -> QDialog:
    dialog = QDialog()
    refuse = Button("Not now", dialog.reject)
    lay_out(dialog, "Use the camera?", ABOUT, refuse, Button("Allow", dialog.accept, "primary"))
    dialog.accepted.connect(lambda: bridge.run(bridge.core.settings.set(CAMERA, True)))
    refuse.setFocus()
    return dialog
