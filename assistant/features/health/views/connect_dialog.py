"""The dialog in which the user gives their app's keys, and signs in with the browser."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout, QLineEdit, QWidget

from assistant.base.errors import Unavailable
from assistant.features.health.service import Health
from assistant.features.health.sync.api import HealthApi
from assistant.features.health.sync.client import AccountKeys
from assistant.features.health.sync.consent import DEFAULT_REDIRECT, Consent
from assistant.ui.bridge import Bridge, RepeatedRequest
from assistant.ui.settings.fields import FormRow
from assistant.ui.widgets.controls import Button, CopyButton, Notice
from assistant.ui.widgets.layout import STRETCH, column, label, row

FIELD_WIDTH = 280


class ConnectDialog(QDialog):
    """Connects an account at one service. It is accepted once the account is stored."""

    def __init__(self, parent: QWidget, bridge: Bridge, health: Health, api: HealthApi) -> None:
        super().__init__(parent)
        self._bridge = bridge
        self._health = health
        self._api = api
        self._signing_in = RepeatedRequest(bridge)
        self._consent: Consent | None = None

        self._client_id = QLineEdit()
        self._secret = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        self._redirect = QLineEdit(DEFAULT_REDIRECT)
        self._pasted = QLineEdit(placeholderText="Paste that page's address")
        self._paste_row = FormRow(
            "Address",
            "Only if the browser ends on a page that does not load.",
            self._pasted,
            width=FIELD_WIDTH,
        )
        self._notice = Notice()
        self._sign_in = Button("Sign in with the browser", self._begin, "primary")
        self.setLayout(self._build_layout())
        self._paste_row.hide()
        self.setWindowTitle(f"Connect {api.title}")
        self.resize(560, 470)
        self._client_id.setFocus()

        self._pasted.textChanged.connect(self._take_pasted)
        self._secret.returnPressed.connect(self._sign_in.click)
        self.finished.connect(self._stop_waiting)
        bridge.run(health.accounts.known_keys(api.name), self._show_known_keys, self._notice.fail)

    def _build_layout(self) -> QLayout:
        scopes = f" tick the scopes {self._api.to_tick}," if self._api.to_tick else ""
        steps = label(
            f"Make an app of your own at {self._api.developer_page},{scopes} give it this "
            "redirect address, and copy its keys here.",
            "muted",
        )
        steps.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        return column(
            label(f"Connect {self._api.title}", "heading"),
            steps,
            FormRow("Redirect address", "", self._redirect, width=FIELD_WIDTH),
            FormRow("Client ID", "", self._client_id, width=FIELD_WIDTH),
            FormRow("Client secret", "", self._secret, width=FIELD_WIDTH),
            self._paste_row,
            self._notice,
            STRETCH,
            row(STRETCH, Button("Cancel", self.reject), self._sign_in),
            gap=12,
            margins=24,
        )

    def _show_known_keys(self, keys: AccountKeys | None) -> None:
        if keys and not self._client_id.text():
            self._client_id.setText(keys.client_id)
            self._redirect.setText(keys.redirect)
            self._secret.setPlaceholderText("As before")

    def _begin(self) -> None:
        self._sign_in.setEnabled(False)
        work = self._connect(self._client_id.text(), self._secret.text(), self._redirect.text())
        self._signing_in.run(work, lambda _: self.accept(), self._show_failure)

    async def _connect(self, client_id: str, secret: str, redirect: str) -> None:
        accounts = self._health.accounts
        async with accounts.consent(self._api.name, client_id, secret, redirect) as consent:
            self._bridge.post(partial(self._show_waiting, consent))
            with suppress(Unavailable):  # the link can be copied
                await accounts.open_browser(consent)
            await accounts.complete(consent)

    def _show_waiting(self, consent: Consent) -> None:
        self._consent = consent
        self._paste_row.show()
        copy = CopyButton(lambda: consent.address)
        self._notice.inform("Waiting for you to sign in. If no browser opened, copy the link.", copy)

    def _take_pasted(self, address: str) -> None:
        async def finish(consent: Consent) -> None:
            consent.finish_with(address)

        self._paste_row.say("")
        if self._consent and address.strip():
            self._bridge.run(finish(self._consent), failed=self._paste_row.say)

    def _show_failure(self, message: str) -> None:
        self._consent = None
        self._pasted.clear()
        self._paste_row.hide()
        self._sign_in.setEnabled(True)
        self._notice.fail(message)

    def _stop_waiting(self) -> None:
        self._signing_in.cancel()
