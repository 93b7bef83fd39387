"""How long a page of the main window takes to open."""

import time

from assistant.app.windows import MAIN_WINDOW
from assistant.ui.bridge import Bridge


def open_pages(application, shell, pages):
    """From the click until its data is read and drawn, the first time in a window that is open."""
    bridge = shell.bridge

    def settle():
        for _ in range(3):
            waiting = bridge.run(shell.core.database.read(lambda db: None))
            while not waiting.done() or bridge.pending:
                application.processEvents()
            application.processEvents()

    times = {}
    shell.open_page("reminders")
    settle()
    for page in pages:
        began = time.perf_counter()
        shell.open_page(page)
        settle()
        shell.main_window.repaint()
        times[f"Opening {page.capitalize()}"] = (time.perf_counter() - began) * 1000
    shell.main_window.hide()
    shell.windows.pop(MAIN_WINDOW).deleteLater()
    bridge.announced.disconnect()
    return times


class CountingBridge(Bridge):
    pending = property(lambda self: any(not each.done() for each in self.started))
    started = ()

    def run(self, *arguments):
        self.started = [each for each in self.started if not each.done()] + [
            future := super().run(*arguments)
        ]
        return future
