"""The menu of the models that can answer: those that are installed, and those of the user's server."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget
from shiboken6 import isValid

from assistant.base.setting import Section
from assistant.base.text import one_line
from assistant.core.models.settings import BASE_URL, MODEL, PROVIDER
from assistant.privacy.addresses import host_of
from assistant.ui.shell import Shell

MOST_OF_A_SERVER = 20  # a hosted service has hundreds, which Settings lists
LONGEST_NAME = 48


class ModelMenu(QMenu):
    """A server is asked for its models only while it is the one that answers."""

    def __init__(self, parent: QWidget, shell: Shell) -> None:
        super().__init__(parent)
        self._shell = shell
        self._end = self.addSeparator()
        self.addAction("Model settings…", lambda: shell.open_settings(Section.MODEL))
        self.aboutToHide.connect(self.deleteLater)
        provider = shell.settings.get(PROVIDER)
        installed = [model for model in shell.models.catalogue if shell.models.folder.has(model)]
        in_use = shell.models.chosen_if_any() if provider == "embedded" else None
        for model in installed:
            self._add(model.title, "embedded", model.id, is_in_use=model == in_use)
        self._address = shell.settings.get(BASE_URL) if provider == "server" else ""
        self.has_a_choice = bool(installed or self._address)
        if self._address:
            self.insertSeparator(self._end)
            self._add_of_server(shell.settings.get(MODEL))
            listing = shell.chat_services.chats.models_of_server(self._address)
            shell.bridge.run(listing, self._list_server, lambda _: None)  # not every server has a list

    def _list_server(self, names: list[str]) -> None:
        if isValid(self) and len(names) <= MOST_OF_A_SERVER:
            for name in names:
                if name != self._shell.settings.get(MODEL) and "embed" not in name.lower():  # it cannot chat
                    self._add_of_server(name)

    def _add_of_server(self, name: str) -> None:
        is_in_use = name == self._shell.settings.get(MODEL)
        host = f"\t{host_of(self._address)}" if is_in_use else ""  # it is the first of them
        # Its end tells one quantisation from another.
        shown = name if len(name) <= LONGEST_NAME else f"…{name[-LONGEST_NAME:]}"
        self._add(one_line(shown, LONGEST_NAME + 1) + host, "server", name, is_in_use=is_in_use)

    def _add(self, title: str, provider: str, name: str, *, is_in_use: bool) -> None:
        item = self.addAction(title.replace("&", "&&"), partial(self._choose, provider, name))
        item.setCheckable(True)
        item.setChecked(is_in_use)
        self.insertAction(self._end, item)

    def _choose(self, provider: str, name: str) -> None:
        self._shell.bridge.run(self._shell.settings.set_many({PROVIDER: provider, MODEL: name}))
