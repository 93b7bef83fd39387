"""The fixture for tests of the windows."""

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from assistant.app import FEATURES
from assistant.core.core import Core
from assistant.ui.bridge import Bridge
from assistant.ui.shell import Shell
from tests.support.user import User


@pytest.fixture
def user(qtbot, profile):
    """Someone in front of the app's real windows, which run in this process on the real core."""
    profile.prepare_database()
    bridge = Bridge(lambda: Core(profile.paths, FEATURES))
    shell = Shell(bridge)
    bridge.run(bridge.core.hotkeys.listen()).result()
    yield User(qtbot, shell)
    shell.close()
    bridge.close()
    shell.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not profile.paths.log.exists(), profile.paths.log.read_text()
