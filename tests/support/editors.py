"""Real editors to dictate into."""

import subprocess
import sys
from contextlib import contextmanager

from tests.support.profile import until

_QT_EDITOR = """
import sys, pathlib
from PySide6.QtWidgets import QApplication, QPlainTextEdit
application, editor = QApplication([]), QPlainTextEdit(windowTitle="typed")
editor.textChanged.connect(lambda: pathlib.Path(sys.argv[1]).write_text(editor.toPlainText()))
editor.show()
application.exec()
"""
COMMANDS = {
    "Qt": [sys.executable, "-c", _QT_EDITOR],
    "GTK": ["mousepad", "--disable-server"],
    "terminal": ["xterm", "-u8", "-T", "typed", "-e", "sh", "-c", 'stty raw -echo; exec cat > "$0"'],
    "deaf": ["sh", "-c", "exec xmessage -title typed -xrm '*input: true' Hello"],
}


def _has_editor(screen):
    return any("typed" in str(title) for title in screen.titles())


@contextmanager
def editor_of(kind, folder, screen):
    """Opens an editor, and gives the file that holds its text. The GTK editor writes it only at Ctrl+S."""
    file = folder / "typed"
    file.touch()
    with subprocess.Popen([*COMMANDS[kind], file], stderr=subprocess.DEVNULL) as process:
        try:
            until(lambda: "typed" in str(screen.focused()), f"the {kind} editor has the focus")
            yield file
        finally:
            process.kill()
    until(lambda: not _has_editor(screen))
