"""The Health page of the settings: the two accounts, and the units."""

from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial

from PySide6.QtWidgets import QWidget

from assistant.base.events import Changed
from assistant.core.importing.report import Imported
from assistant.features.health.events import HEALTH_TOPIC
from assistant.features.health.service import Health
from assistant.features.health.settings import UNITS
from assistant.features.health.sync.accounts import APIS
from assistant.features.health.sync.api import HealthApi
from assistant.features.health.tables import Account
from assistant.features.health.views.connect_dialog import ConnectDialog
from assistant.ui.bridge import RepeatedRequest
from assistant.ui.settings.fields import SettingRow
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, Icon, Notice
from assistant.ui.widgets.dialogs import ask_before
from assistant.ui.widgets.layout import clear, column, frame, label, row

SKIPPED_LISTED = 3
ABOUT = (
    "A connected account is fetched every hour, straight to this machine. "
    "Its keys stay in the system keyring."
)


class AccountsPage(QWidget):
    """Shows a card for each service, on which its account is connected, synced or disconnected."""

    def __init__(self, shell: Shell, health: Health) -> None:
        super().__init__()
        self._bridge = shell.bridge
        self._health = health
        self._reading = RepeatedRequest(shell.bridge)
        self._cards = column()
        self._notice = Notice()
        self._dialog: ConnectDialog | None = None
        self._good_news = ""  # of the last sync; a later problem takes it down
        self.setLayout(
            column(label(ABOUT, "muted"), self._cards, self._notice, SettingRow(shell, UNITS), gap=16)
        )
        self._bridge.announced.connect(self._on_event)
        self._load()

    def _on_event(self, event: object) -> None:
        if event == Changed(HEALTH_TOPIC):
            self._load()

    def _load(self) -> None:
        self._reading.run(self._read(), self._show)

    async def _read(self) -> Sequence[Account]:
        """A coroutine of its own, so that `accounts` is first made on the core's thread."""
        return await self._health.accounts.all()

    def _show(self, accounts: Sequence[Account]) -> None:
        if any(account.problem for account in accounts) and self._notice.text == self._good_news:
            self._notice.dismiss()
        by_service = {account.service: account for account in accounts}
        clear(self._cards)
        for api in APIS.values():
            self._cards.addWidget(self._card(api, by_service.get(api.name)))

    def _card(self, api: HealthApi, account: Account | None) -> QWidget:
        if account:
            icon = Icon("plug", "accent", 24)
            status = label(account.status, "error" if account.problem else "small")
        else:
            icon = Icon("plug", "muted", 24)
            status = label("Not connected.", "small")
        words = column(label(api.title, "strong"), status, gap=2)
        return frame(row(icon, 4, words, *self._buttons(api, account), margins=12, grow=words), "card")

    def _buttons(self, api: HealthApi, account: Account | None) -> list[Button]:
        if account is None:
            return [self._connect_button("Connect", api)]
        if account.next_sync_at:
            first = Button(f"Sync {api.title} now", partial(self._sync, api), "icon", "retry")
        else:
            first = self._connect_button("Reconnect", api)
        return [first, Button(f"Disconnect {api.title}", partial(self._disconnect, api), "icon", "trash")]

    def _connect_button(self, text: str, api: HealthApi) -> Button:
        button = Button(text, partial(self._connect, api))
        button.setAccessibleName(f"{text} {api.title}")
        return button

    def _connect(self, api: HealthApi) -> None:
        if self._dialog:  # kept until now, since the core may still have answered it
            self._dialog.deleteLater()
        self._dialog = ConnectDialog(self, self._bridge, self._health, api)
        self._dialog.accepted.connect(partial(self._sync, api))
        self._dialog.open()

    def _sync(self, api: HealthApi) -> None:
        work = self._health.accounts.sync(api.name)
        syncing = self._bridge.run(work, partial(self._show_synced, api), self._notice.fail)
        syncing.add_done_callback(self._dismiss_if_stopped)
        stop = Button("Stop", syncing.cancel)
        self._notice.inform(f"Fetching from {api.title}. The first time can take minutes.", stop)

    def _dismiss_if_stopped(self, syncing: Future[Imported]) -> None:
        if syncing.cancelled():
            self._bridge.post(self._notice.dismiss)

    def _show_synced(self, api: HealthApi, imported: Imported) -> None:
        lines = [f"{api.title}: {imported.summary}"]
        lines += [f"{where}: {why}" for where, why in imported.skipped[:SKIPPED_LISTED]]
        self._good_news = "\n".join(lines)
        self._notice.confirm(self._good_news)

    def _disconnect(self, api: HealthApi) -> None:
        def disconnect() -> None:
            self._bridge.run(self._health.accounts.disconnect(api.name))

        text = (
            "Its keys leave the keyring, and what was fetched stays. Withdraw the "
            f"app's access at {api.title} too."
        )
        ask_before(self, f"Disconnect {api.title}?", text, "Disconnect", disconnect)
