"""The part of the Tools page that says which tools may run."""

from PySide6.QtWidgets import QWidget

from assistant.base.events import Changed, Topic
from assistant.core.tools.executor import ToolExecutor
from assistant.core.tools.tool import Tool
from assistant.ui.settings.fields import SettingRow
from assistant.ui.shell import Shell
from assistant.ui.widgets.layout import clear, column, frame, label

EXPLANATION = (
    "Once a chat holds text from a file, the clipboard or a tool, the model must ask before it changes or "
    "sends anything, whatever is set here."
)


class ToolPolicies(QWidget):
    """A row for each tool, in which it is allowed, made to ask, or blocked."""

    def __init__(self, shell: Shell, executor: ToolExecutor) -> None:
        super().__init__()
        self._shell = shell
        self._executor = executor
        self._groups = column(gap=16)
        self.setLayout(column(frame(kind="rule"), label(EXPLANATION, "small"), self._groups, gap=16))
        shell.bridge.announced.connect(self._on_event)
        self._fill()

    def _on_event(self, event: object) -> None:
        if event == Changed(Topic.TOOLS):
            self._fill()

    def _fill(self) -> None:
        executor = self._executor
        groups: dict[str, list[Tool]] = {}
        for tool in executor.tools.values():
            if not tool.traits.internal:
                groups.setdefault(tool.group, []).append(tool)
        clear(self._groups)
        for name, tools in groups.items():
            rows = [SettingRow(self._shell, executor.policies[tool.name], width=112) for tool in tools]
            self._groups.addWidget(frame(column(label(name, "strong"), *rows, gap=4)))
