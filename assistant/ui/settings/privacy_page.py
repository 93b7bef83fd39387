"""The Privacy page: pausing, what has left this machine, and what may."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QDialog, QWidget

from assistant.base.categories import Category, share_switches
from assistant.base.clock import moment_text
from assistant.base.events import Changed, Topic
from assistant.base.setting import Setting
from assistant.base.text import size_text
from assistant.privacy.manager import PAUSES, PrivacyManager
from assistant.privacy.outbound import NO_REQUESTS, OutboundLog
from assistant.store.tables import OutboundRequest
from assistant.ui.bridge import Bridge
from assistant.ui.settings.fields import FormRow, SettingRow, heading
from assistant.ui.settings.refreshing import Refreshing
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.dialogs import lay_out, reading_box
from assistant.ui.widgets.layout import STRETCH, clear, column, frame, label, row, shrinkable
from assistant.ui.wording import when_text

REQUESTS_AT_FIRST = 5
MORE_FACTOR = 4
KILOBYTE = 1000


def privacy_rows(
    shell: Shell, privacy: PrivacyManager, outbound: OutboundLog, settings: Sequence[Setting[Any]]
) -> list[QWidget]:
    """Build the Privacy page. The first of its settings is privacy mode."""
    mode, *others = [SettingRow(shell, setting) for setting in settings]
    about_sharing = "It always gets what you type to it. All else needs your yes: here, or in a chat."
    return [
        mode,
        PauseRow(shell.bridge, privacy),
        SentRequests(shell.bridge, outbound),
        *others,
        heading("What a server on another machine may get", about_sharing),
        *(SettingRow(shell, switch) for switch in share_switches().values()),
    ]


class PauseRow(FormRow):
    """Switches privacy mode on for a while, and says when that ends."""

    def __init__(self, bridge: Bridge, privacy: PrivacyManager) -> None:
        buttons = [Button(name, partial(self._pause, minutes)) for name, minutes in PAUSES.items()]
        super().__init__("Pause", "–", *buttons)
        self._bridge = bridge
        self._privacy = privacy
        bridge.announced.connect(self._on_event)
        self._refresh()

    def _pause(self, minutes: int) -> None:
        self._bridge.run(self._privacy.pause(minutes))

    def _on_event(self, event: object) -> None:
        if event == Changed(Topic.SETTINGS):
            self._refresh()

    def _refresh(self) -> None:
        ends = self._privacy.pause_ends
        self.explanation.setText(f"It ends {moment_text(ends)}." if ends else "Privacy mode, for a while.")


def _bytes_text(count: int) -> str:
    return f"{count} bytes" if count < KILOBYTE else size_text(count)


def _summary(request: OutboundRequest) -> str:
    kinds = ", ".join(Category.named(name).label for name in request.categories) or "None of your data"
    sizes = f"{_bytes_text(request.sent_bytes)} sent"
    if request.received_bytes is not None:
        sizes += f", {_bytes_text(request.received_bytes)} received"
    return f"{request.purpose} · {kinds} · {sizes}"


class SentRequests(Refreshing):
    """Lists everything that left this machine, newest first."""

    topics = (Topic.REQUESTS,)

    def __init__(self, bridge: Bridge, outbound: OutboundLog) -> None:
        super().__init__(bridge)
        self._outbound = outbound
        self._limit = REQUESTS_AT_FIRST
        self._list = column(gap=0)
        self._more = Button("Show more", self._show_more, "link")
        title = label("What left this machine", "heading")
        self.setLayout(column(title, frame(self._list, "card"), row(self._more, STRETCH)))

    def _show_more(self) -> None:
        self._limit *= MORE_FACTOR
        self.refresh()

    def refresh(self) -> None:
        self._reading.run(self._outbound.newest(self._limit + 1), self._show)

    def _show(self, requests: list[OutboundRequest]) -> None:
        clear(self._list)
        self._more.setVisible(len(requests) > self._limit)
        if not requests:
            self._list.addWidget(frame(row(label(NO_REQUESTS, "muted"), margins=12)))
        for index, request in enumerate(requests[: self._limit]):
            if index:
                self._list.addWidget(frame(kind="rule"))
            self._list.addWidget(self._row(request))

    def _row(self, request: OutboundRequest) -> QWidget:
        where = shrinkable(label(request.destination, "strong"))
        when = label(when_text(request.sent_at), "small", wrap=False)
        when.setToolTip(moment_text(request.sent_at))
        top = row(where, when, grow=where)
        if self._outbound.content_of(request):
            top.insertWidget(1, Button("Show", partial(self._show_content, request), "link"))
        summary = shrinkable(label(_summary(request), "small"))
        return frame(column(top, summary, gap=2, margins=(12, 8, 12, 8)))

    def _show_content(self, request: OutboundRequest) -> None:
        dialog = QDialog(self)
        box = reading_box("What was sent", 320)
        box.setPlainText(self._outbound.content_of(request))
        about = f"Exactly as it went to {request.destination}, less its headers. It is kept in memory only."
        lay_out(dialog, "What was sent", about, Button("Close", dialog.accept, "primary"), content=[box])
        dialog.open()
