"""The tray app's life: start Qt and the core, wait, and shut both down in order."""

import gc
import signal
import socket
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager

from PySide6.QtCore import QSocketNotifier, QTimer
from PySide6.QtWidgets import QApplication

from assistant.base.errors import StorageError
from assistant.base.paths import Paths
from assistant.core.control.instance import InstanceServer
from assistant.core.core import Core
from assistant.core.extension.feature import Feature
from assistant.native.session import Session, current_session
from assistant.native.wayland.launcher import APP_ID, add_launcher
from assistant.ui.bridge import Bridge
from assistant.ui.shell import Shell
from assistant.ui.theme import theme, tile


def create_application() -> QApplication:
    sys.setswitchinterval(0.001)  # by default, the core waits 5 ms for Qt's thread at every step
    if current_session() is Session.WAYLAND:
        add_launcher()
        QApplication.setDesktopFileName(APP_ID)
    application = QApplication(["assistant"])
    application.setApplicationName("Assistant")
    application.setQuitOnLastWindowClosed(False)
    application.setWindowIcon(tile())
    return application


def run(paths: Paths, features: Sequence[Callable[[Core], Feature]], *, background: bool) -> int:
    application = create_application()
    with _quitting_on_signals(application):
        if (bridge := _open(paths, features)) is None:
            return 1
        with closing(bridge), closing(Shell(bridge)) as shell:
            server = bridge.run(_go_live(bridge, shell)).result()
            QTimer.singleShot(0, shell, lambda: shell.greet(background=background))
            gc.freeze()  # what start-up made stays for good; a collection that walks it would delay a hotkey
            gc.enable()
            with closing(server):
                return application.exec()


def _open(paths: Paths, features: Sequence[Callable[[Core], Feature]]) -> Bridge | None:
    while True:
        try:
            return Bridge(lambda: Core(paths, features))
        except StorageError as error:
            from assistant.ui.rescue import offer_rescue

            print(error, file=sys.stderr, flush=True)
            theme()
            if not offer_rescue(paths, error):
                return None


async def _go_live(bridge: Bridge, shell: Shell) -> InstanceServer:
    core = bridge.core
    return await core.go_live(on_quit=lambda: bridge.post(shell.quit))


@contextmanager
def _quitting_on_signals(application: QApplication) -> Iterator[None]:
    """Python handles a signal only while it runs, so the signal wakes Qt through a socket."""
    reader, writer = socket.socketpair()
    with reader, writer:
        writer.setblocking(False)
        signal.set_wakeup_fd(writer.fileno())
        for number in (signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
            signal.signal(number, lambda *_: None)
        notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(lambda: application.exit())
        try:
            yield
        finally:
            notifier.setEnabled(False)
            signal.set_wakeup_fd(-1)
