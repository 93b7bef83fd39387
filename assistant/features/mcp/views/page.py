"""The settings page on which MCP servers are added, checked and removed."""

from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from assistant.base.events import Changed, Topic
from assistant.base.text import count_text
from assistant.features.mcp.config import EXAMPLE
from assistant.features.mcp.service import McpServers
from assistant.features.mcp.tables import McpServer
from assistant.ui.bridge import Bridge
from assistant.ui.widgets.controls import Button, Icon, Notice
from assistant.ui.widgets.dialogs import ask_before
from assistant.ui.widgets.layout import STRETCH, clear, column, frame, label, row, shortcut, shrinkable

ABOUT = (
    "A server gives the model more tools. Each of them asks before it runs, until you change that under "
    "Tools. Adding a server starts its program once, so add only those that you trust."
)


class ServersPage(QWidget):
    """Shows a card for each server, above a box into which a new one's settings are pasted."""

    def __init__(self, bridge: Bridge, servers: McpServers) -> None:
        super().__init__()
        self._bridge = bridge
        self._servers = servers
        self._list = column()
        self._notice = Notice()
        self._pasted = QPlainTextEdit(placeholderText=EXAMPLE, tabChangesFocus=True)
        self._pasted.setAccessibleName("Server settings as JSON")
        self._pasted.setFixedHeight(144)
        self._add = Button("Add", self._add_pasted, "primary", keys="Ctrl+Return")
        shortcut("Ctrl+Return", self, self._add.click)
        heading = label("Paste a server's settings", "strong")
        form = column(heading, self._pasted, self._notice, row(STRETCH, self._add))
        self.setLayout(column(label(ABOUT, "muted"), self._list, form, gap=16))
        bridge.announced.connect(self._on_event)
        self._fill()

    def _on_event(self, event: object) -> None:
        if event == Changed(Topic.TOOLS):
            self._fill()

    def _fill(self) -> None:
        clear(self._list)
        for server in self._servers.servers:
            self._list.addWidget(self._card(server))

    def _card(self, server: McpServer) -> QWidget:
        if server.problem:
            about = label(server.problem, "error")
        else:
            about = label(f"{count_text(len(server.tools), 'tool')} · {server.place}", "small")
        words = column(label(server.name, "strong"), shrinkable(about), gap=2)
        check = Button(f"Check {server.name} again", partial(self._check_again, server.name), "icon", "retry")
        remove = Button(f"Remove {server.name}", partial(self._ask_to_remove, server.name), "icon", "trash")
        return frame(row(Icon("plug", "accent", 24), 4, words, check, remove, margins=12, grow=words), "card")

    def _add_pasted(self) -> None:
        if text := self._pasted.toPlainText().strip():
            self._connect(self._servers.add(text), self._pasted.clear)

    def _check_again(self, name: str) -> None:
        self._connect(self._servers.refresh(name))

    def _connect(self, work: Coroutine[Any, Any, object], then: Callable[[], object] | None = None) -> None:
        """Runs work that waits for a server, and offers to cancel it meanwhile."""

        def ended(problem: str = "") -> None:
            self._add.setEnabled(True)
            self._notice.fail(problem)

        def done(_: object) -> None:
            ended()
            if then:
                then()

        def cancel() -> None:
            connecting.cancel()
            ended()

        self._add.setEnabled(False)
        connecting = self._bridge.run(work, done, ended)
        self._notice.inform("Connecting…", Button("Cancel", cancel))

    def _ask_to_remove(self, name: str) -> None:
        def remove() -> None:
            self._bridge.run(self._servers.remove(name))

        ask_before(self, f"Remove {name}?", "Its tools and its saved settings are removed.", "Remove", remove)
