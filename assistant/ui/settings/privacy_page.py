"""The parts of the Privacy page that are more than a setting's row."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QWidget

from assistant.base.categories import Category, share_switches
from assistant.base.clock import moment_text
from assistant.base.events import Changed, Topic
from assistant.base.text import size_text
from assistant.privacy.manager import PAUSES
from assistant.privacy.outbound import NO_REQUESTS
from assistant.store.tables import OutboundRequest
from assistant.ui.settings.fields import FormRow, SettingRow, heading
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.dialogs import lay_out, reading_box
from assistant.ui.widgets.layout import STRETCH, clear, column, frame, label, row
from assistant.ui.wording import when_text

if TYPE_CHECKING:
    from assistant.ui.shell import Shell

PAGE_OF_REQUESTS = 5


class PauseRow(FormRow):
    def __init__(self, shell: "Shell") -> None:
        self._bridge, self._privacy = shell.bridge, shell.bridge.core.privacy
        super().__init__(
            "Pause", "–", *(Button(name, partial(self._pause, it)) for name, it in PAUSES.items())
        )
        shell.bridge.announced.connect(self._on_event)
        self._on_event(Changed(Topic.SETTINGS))

    def _pause(self, minutes: int) -> None:
        self._bridge.run(self._privacy.pause(minutes))

    def _on_event(self, event: object) -> None:
        if event == Changed(Topic.SETTINGS):
            ends = self._privacy.pause_ends
            self.explanation.setText(
                f"It ends {moment_text(ends)}." if ends else "Privacy mode, for a while."
            )


def sharing_rows(shell: "Shell") -> list[QWidget]:
    about = "It always gets what you type to it. All else needs your yes: here, or in a chat."
    return [
        heading("What a server on another machine may get", about),
        *(SettingRow(shell, switch) for switch in share_switches().values()),
    ]


def _bytes_text(count: int) -> str:
    return f"{count} bytes" if count < 1000 else size_text(count)


class Requests(QWidget):
    """Everything that left this machine, newest first."""

    def __init__(self, shell: "Shell") -> None:
        super().__init__()
        self._bridge, self._list, self._limit = shell.bridge, column(gap=0), PAGE_OF_REQUESTS
        self._more = Button("Show more", self._show_more, "link")
        self.setLayout(
            column(
                label("What left this machine", "heading"),
                frame(self._list, "card"),
                row(self._more, STRETCH),
            )
        )
        shell.bridge.announced.connect(self._on_event)

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def _on_event(self, event: object) -> None:
        if self.isVisible() and event == Changed(Topic.REQUESTS):
            self._load()

    def _show_more(self) -> None:
        self._limit *= 4
        self._load()

    def _load(self) -> None:
        self._bridge.run(self._bridge.core.outbound.newest(self._limit + 1), self._show)

    def _show(self, requests: list[OutboundRequest]) -> None:
        clear(self._list)
        self._more.setVisible(len(requests) > self._limit)
        if not requests:
            self._list.addWidget(frame(row(label(NO_REQUESTS, "muted"), margins=12)))
        for index, each in enumerate(requests[: self._limit]):
            sizes = f"{_bytes_text(each.sent_bytes)} sent"
            sizes += "" if each.received_bytes is None else f", {_bytes_text(each.received_bytes)} received"
            kinds = ", ".join(Category.named(name).label for name in each.categories) or "None of your data"
            where, why = (
                label(each.destination, "strong"),
                label(f"{each.purpose} · {kinds} · {sizes}", "small"),
            )
            for line in (where, why):
                line.setMinimumWidth(1)
            when = label(when_text(each.sent_at), "small", wrap=False)
            when.setToolTip(moment_text(each.sent_at))
            if index:
                self._list.addWidget(frame(kind="rule"))
            top = row(where, when, grow=where)
            if self._bridge.core.outbound.content_of(each):
                top.insertWidget(1, Button("Show", partial(self._show_content, each), "link"))
            self._list.addWidget(frame(column(top, why, gap=2, margins=(12, 8, 12, 8))))

    def _show_content(self, request: OutboundRequest) -> None:
        dialog, box = QDialog(self), reading_box("What was sent", 320)
        box.setPlainText(self._bridge.core.outbound.content_of(request))
        about = f"Exactly as it went to {request.destination}, less its headers. It is kept in memory only."
        lay_out(dialog, "What was sent", about, Button("Close", dialog.accept, "primary"), content=[box])
        dialog.open()
