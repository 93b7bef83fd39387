"""How long a page of the main window takes to open."""

import time

from assistant.app.windows import MAIN_WINDOW
from assistant.ui.bridge import Bridge
from benchmarks.common import milliseconds_since

SETTLING_ROUNDS = 3  # one reply may lead a page to ask for more


class CountingBridge(Bridge):
    """A bridge that knows whether the core still works on something that a window has asked for."""

    def __init__(self):
        super().__init__()
        self._started = []

    @property
    def is_waiting(self):
        return any(not future.done() for future in self._started)

    def run(self, *arguments, **options):
        self._started = [future for future in self._started if not future.done()]
        future = super().run(*arguments, **options)
        self._started.append(future)
        return future


def _settle(application, windows):
    """Waits until all that the windows have asked of the core has been read and drawn."""
    for _ in range(SETTLING_ROUNDS):
        last_read = windows.bridge.run(windows.core.database.read(lambda db: None))
        while not last_read.done() or windows.bridge.is_waiting:
            application.processEvents()
        application.processEvents()


def open_pages(application, windows, pages):
    """Times each page's first opening in an open window, from the click until its data is read and drawn."""
    times = {}
    windows.open_page("reminders")
    _settle(application, windows)
    for page in pages:
        began = time.perf_counter()
        windows.open_page(page)
        _settle(application, windows)
        windows.main_window.repaint()
        times[f"Opening {page.capitalize()}"] = milliseconds_since(began)
    windows.main_window.hide()
    windows.windows.pop(MAIN_WINDOW).deleteLater()
    windows.bridge.announced.disconnect()
    return times
