"""How the parts of the Memory page change what is stored."""

from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from typing import Any

from assistant.ui.bridge import Bridge
from assistant.ui.widgets.controls import Notice


class MemoryChanges:
    """Runs each change in the core. The page's notice shows why the last one failed, if it did."""

    def __init__(self, bridge: Bridge, notice: Notice) -> None:
        self._bridge = bridge
        self._notice = notice

    def make(self, change: Coroutine[Any, Any, Any], then: Callable[[], object] | None = None) -> Future[Any]:
        """Starts the change, and calls `then` once it is stored."""

        def stored(_: object) -> None:
            if then:
                then()

        self._notice.dismiss()
        return self._bridge.run(change, stored, self._notice.fail)
