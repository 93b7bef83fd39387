"""The floor: a PySide6 tray icon, one key grab and one text box."""

from PySide6.QtCore import QSocketNotifier, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QSystemTrayIcon
from Xlib import X
from Xlib.display import Display

app = QApplication(["assistant"])
app.setApplicationName("Assistant")
app.setQuitOnLastWindowClosed(False)
box = QLineEdit(windowTitle="Ask Assistant")
box.setWindowFlags(Qt.WindowType.Tool | Qt.WindowType.FramelessWindowHint)
display = Display()
key = display.keysym_to_keycode(ord("a"))
display.screen().root.grab_key(key, X.Mod4Mask | X.Mod1Mask, False, X.GrabModeAsync, X.GrabModeAsync)
display.sync()


def read_keys():
    while display.pending_events():
        if display.next_event().type == X.KeyPress:
            box.setVisible(not box.isVisible())
            box.activateWindow()


notifier = QSocketNotifier(display.fileno(), QSocketNotifier.Type.Read)
notifier.activated.connect(read_keys)
picture = QPixmap(22, 22)
picture.fill(Qt.GlobalColor.blue)
menu = QMenu()
menu.addAction("Quit", app.quit)
tray = QSystemTrayIcon(QIcon(picture))
tray.setContextMenu(menu)
tray.show()
app.exec()
