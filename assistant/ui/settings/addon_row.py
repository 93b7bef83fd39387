"""Installing and removing what makes GNOME or KDE tell of its windows."""

import asyncio

from assistant.base.errors import Unavailable
from assistant.native.wayland.addons import Addon, answers
from assistant.ui.bridge import Bridge
from assistant.ui.settings.fields import AbilitiesChanged, FormRow
from assistant.ui.widgets.controls import Button

WHY = (
    "This desktop says which window is in front only to a {}. Exclusions, the timeline and some nudges "
    "need that."
)


class AddonRow(FormRow):
    """One button installs the add-on, or removes it."""

    def __init__(self, bridge: Bridge, addon: Addon) -> None:
        self._button = Button("", self._change)
        super().__init__("See the window in front", WHY.format(addon.name), self._button, width=120)
        self._bridge = bridge
        self._addon = addon
        self._refresh()

    def _change(self) -> None:
        def ended(failure: str | None) -> None:
            self._button.setEnabled(True)
            self._bridge.announced.emit(AbilitiesChanged())
            if failure:
                self.say(failure)
            else:
                self._refresh()

        self._button.setEnabled(False)
        self._bridge.run(self._install_or_remove(), ended, ended)

    async def _install_or_remove(self) -> None:
        try:
            await (self._addon.remove() if self._addon.is_installed() else self._addon.install())
        except OSError as cause:
            raise Unavailable(f"The {self._addon.name} could not be changed: {cause}") from cause

    def _refresh(self) -> None:
        is_installed = self._addon.is_installed()
        self._button.setText("Remove" if is_installed else "Install")
        self._button.setAccessibleName(f"{self._button.text()} the {self._addon.name}")
        self.say("")
        if is_installed:
            self._bridge.run(asyncio.to_thread(answers, self._addon), self._show_whether_it_works)

    def _show_whether_it_works(self, it_answers: bool) -> None:
        self.say("It is installed, and works." if it_answers else self._addon.if_silent, "small")
