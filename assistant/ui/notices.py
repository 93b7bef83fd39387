"""What comes unasked, as the desktop's notifications: for where a window of ours would take the focus."""

from collections.abc import Callable

from assistant.base.text import one_line
from assistant.native.notifications import Closed, notify
from assistant.ui.bridge import Bridge, RepeatedRequest
from assistant.ui.popups import MAX_TITLE, Choices, Popups


class Notices:
    """Stands in for `Popups`, and falls back on them where there are no notifications with buttons."""

    def __init__(self, bridge: Bridge, popups: Callable[[], Popups]) -> None:
        self._bridge = bridge
        self._popups = popups
        self._shown: dict[str, RepeatedRequest] = {}
        self._shown_as_popups: set[str] = set()

    def add(self, key: str, icon: str, title: str, text: str, choices: Choices) -> None:
        """Show a notification that stays until it is dealt with."""

        def as_popup() -> None:
            self._shown_as_popups.add(key)
            self._popups().add(key, icon, title, text, choices)

        self.show(key, title, text, choices, as_popup, stays=True)

    def show(
        self,
        key: str,
        title: str,
        text: str,
        choices: Choices,
        instead: Callable[[], object],
        closed: Callable[[Closed], object] | None = None,
        *,
        stays: bool = False,
    ) -> None:
        """Show a notification in place of any with the same key. Where that fails, call `instead`."""

        def answered(answer: int | Closed) -> None:
            del self._shown[key]
            if not isinstance(answer, Closed):
                _, action = choices[answer]
                action()
            elif closed:
                closed(answer)

        def failed(_: str) -> None:
            del self._shown[key]
            instead()

        self.withdraw(key)
        asking = notify(one_line(title, MAX_TITLE), text, [name for name, _ in choices], stays=stays)
        self._shown[key] = RepeatedRequest(self._bridge)
        self._shown[key].run(asking, answered, failed)

    def withdraw(self, key: str) -> None:
        if key in self._shown:
            self._shown.pop(key).cancel()
        elif key in self._shown_as_popups:
            self._shown_as_popups.remove(key)
            self._popups().withdraw(key)
