"""The Health page of the settings: the two accounts, and the units."""

from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from assistant.base.errors import Unavailable
from assistant.base.events import Changed
from assistant.core.importing.report import Imported
from assistant.features.health.events import HEALTH_TOPIC
from assistant.features.health.service import Health
from assistant.features.health.settings import UNITS
from assistant.features.health.sync.accounts import APIS, status_text
from assistant.features.health.sync.api import HealthApi
from assistant.features.health.sync.client import AccountKeys
from assistant.features.health.sync.consent import DEFAULT_REDIRECT, Consent
from assistant.features.health.tables import Account
from assistant.ui.bridge import Bridge
from assistant.ui.settings.fields import FormRow, SettingRow
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, CopyButton, Icon, Notice
from assistant.ui.widgets.dialogs import ask_before
from assistant.ui.widgets.layout import STRETCH, clear, column, frame, label, row

ABOUT = (
    "A connected account is fetched every hour, straight to this machine. "
    "Its keys stay in the system keyring."
)


class ConnectDialog(QDialog):
    def __init__(self, parent: QWidget, bridge: Bridge, health: Health, service: HealthApi) -> None:
        super().__init__(parent)
        self._bridge, self._health, self._service = bridge, health, service
        self._running: Future[None] | None = None
        self._consent: Consent | None = None
        self._id, self._redirect, self._pasted = QLineEdit(), QLineEdit(DEFAULT_REDIRECT), QLineEdit()
        self._secret, self._notice = QLineEdit(echoMode=QLineEdit.EchoMode.Password), Notice()
        self._go = Button("Sign in with the browser", self._begin, "primary")
        self._paste_row = FormRow(
            "Address", "Only if the browser ends on a page that does not load.", self._pasted, width=280
        )
        self._pasted.setPlaceholderText("Paste that page's address")
        self._pasted.textChanged.connect(self._take_pasted)
        steps = label(
            f"Make an app of your own at {service.developer_page}, give it this "
            "redirect address, and copy its keys here.",
            "muted",
        )
        steps.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        fields = (
            ("Redirect address", self._redirect),
            ("Client ID", self._id),
            ("Client secret", self._secret),
        )
        form = [FormRow(name, "", field, width=280) for name, field in fields]
        buttons = row(STRETCH, Button("Cancel", self.reject), self._go)
        self.setLayout(
            column(
                label(f"Connect {service.title}", "heading"),
                steps,
                *form,
                self._paste_row,
                self._notice,
                STRETCH,
                buttons,
                gap=12,
                margins=24,
            )
        )
        self._paste_row.hide()
        self.setWindowTitle(f"Connect {service.title}")
        self.resize(560, 470)
        self._secret.returnPressed.connect(self._go.click)
        self.finished.connect(lambda: self._running and self._running.cancel())
        self._id.setFocus()
        bridge.run(health.accounts.known_keys(service.name), self._fill, self._notice.fail)

    def _fill(self, keys: AccountKeys | None) -> None:
        if keys and not self._id.text():
            self._id.setText(keys.client_id)
            self._redirect.setText(keys.redirect)
            self._secret.setPlaceholderText("As before")

    def _begin(self) -> None:
        self._go.setEnabled(False)
        typed = (each.text() for each in (self._id, self._secret, self._redirect))
        self._running = self._bridge.run(self._connect(*typed), lambda _: self.accept(), self._failed)

    async def _connect(self, *typed: str) -> None:
        accounts = self._health.accounts
        async with accounts.consent(self._service.name, *typed) as consent:
            self._bridge.post(partial(self._wait, consent))
            with suppress(Unavailable):  # the link can be copied
                await accounts.open_browser(consent)
            await accounts.complete(consent)

    def _wait(self, consent: Consent) -> None:
        self._consent = consent
        self._paste_row.show()
        copy = CopyButton(lambda: consent.address)
        self._notice.inform("Waiting for you to sign in. If no browser opened, copy the link.", copy)

    def _take_pasted(self, text: str) -> None:
        async def take(consent: Consent) -> None:
            consent.finish_with(text)

        self._paste_row.say("")
        if self._consent and text.strip():
            self._bridge.run(take(self._consent), failed=self._paste_row.say)

    def _failed(self, message: str) -> None:
        self._consent = None
        self._pasted.clear()
        self._paste_row.hide()
        self._go.setEnabled(True)
        self._notice.fail(message)


class AccountsPage(QWidget):
    def __init__(self, shell: Shell, health: Health) -> None:
        super().__init__()
        self._bridge, self._health, self._cards, self._notice = shell.bridge, health, column(), Notice()
        self._dialog: ConnectDialog | None = None
        self._good_news = ""
        self.setLayout(
            column(label(ABOUT, "muted"), self._cards, self._notice, SettingRow(shell, UNITS), gap=16)
        )
        self._bridge.announced.connect(self._on_event)
        self._on_event(Changed(HEALTH_TOPIC))

    def _on_event(self, event: object) -> None:
        if event == Changed(HEALTH_TOPIC):
            self._bridge.run(self._read(), self._fill)

    async def _read(self) -> Sequence[Account]:
        return await self._health.accounts.all()

    def _fill(self, accounts: Sequence[Account]) -> None:
        clear(self._cards)
        if any(each.problem for each in accounts) and self._notice.text == self._good_news:
            self._notice.dismiss()
        for service in APIS.values():
            self._cards.addWidget(
                self._card(service, next((it for it in accounts if it.service == service.name), None))
            )

    def _card(self, service: HealthApi, account: Account | None) -> QWidget:
        status = label(
            status_text(account) if account else "Not connected.",
            "error" if account and account.problem else "small",
        )
        words, buttons = column(label(service.title, "strong"), status, gap=2), []
        if account and account.next_sync_at:
            buttons.append(Button(f"Sync {service.title} now", partial(self._sync, service), "icon", "retry"))
        else:
            buttons.append(Button("Reconnect" if account else "Connect", partial(self._connect, service)))
            buttons[0].setAccessibleName(f"{buttons[0].text()} {service.title}")
        if account:
            buttons.append(
                Button(f"Disconnect {service.title}", partial(self._disconnect, service), "icon", "trash")
            )
        return frame(
            row(
                Icon("plug", "accent" if account else "muted", 24), 4, words, *buttons, margins=12, grow=words
            ),
            "card",
        )

    def _connect(self, service: HealthApi) -> None:
        if self._dialog:  # kept until now, since the core may still have answered it
            self._dialog.deleteLater()
        self._dialog = ConnectDialog(self, self._bridge, self._health, service)
        self._dialog.accepted.connect(partial(self._sync, service))
        self._dialog.open()

    def _sync(self, service: HealthApi) -> None:
        def done(result: Imported) -> None:
            skipped = "".join(f"\n{where}: {why}" for where, why in result.skipped[:3])
            self._good_news = f"{service.title}: {result.summary}{skipped}"
            self._notice.confirm(self._good_news)

        running = self._bridge.run(self._health.accounts.sync(service.name), done, self._notice.fail)
        stop = Button("Stop", running.cancel)
        running.add_done_callback(
            lambda it: self._bridge.post(self._notice.dismiss) if it.cancelled() else None
        )
        self._notice.inform(f"Fetching from {service.title}. The first time can take minutes.", stop)

    def _disconnect(self, service: HealthApi) -> None:
        text = (
            "Its keys leave the keyring, and what was fetched stays. Withdraw the "
            f"app's access at {service.title} too."
        )
        disconnect = partial(self._health.accounts.disconnect, service.name)
        ask_before(
            self, f"Disconnect {service.title}?", text, "Disconnect", lambda: self._bridge.run(disconnect())
        )
