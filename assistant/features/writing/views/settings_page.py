"""The Writing page of Settings."""

from PySide6.QtWidgets import QWidget

from assistant.core.control.actions import Actions
from assistant.core.guardrails.service import Guardrails
from assistant.features.writing.events import StyleRequested
from assistant.features.writing.service import Writing
from assistant.ui.shell import Shell
from assistant.ui.widgets.layout import STRETCH, column, row
from assistant.ui.widgets.tabs import LazyTabs


class WritingPage(QWidget):
    """Has tabs for the actions, the user's style and the guardrails. Each loads when it is first shown."""

    def __init__(
        self, shell: Shell, writing: Writing, hotkey_actions: Actions, guardrails: Guardrails
    ) -> None:
        super().__init__()
        self._shell = shell
        self._writing = writing
        self._hotkey_actions = hotkey_actions
        self._guardrails = guardrails
        self._tabs = LazyTabs(
            {"Actions": self._actions_tab, "Your style": self._style_tab, "Guardrails": self._guardrails_tab}
        )
        self._tabs.turn_with_keys(self)
        self.setLayout(column(row(self._tabs, STRETCH), self._tabs.body, gap=16))
        shell.bridge.announced.connect(self._on_event)

    def _actions_tab(self) -> QWidget:
        from assistant.features.writing.views.actions_tab import ActionsTab

        return ActionsTab(
            self._shell, self._writing.actions, self._writing.replacements, self._hotkey_actions
        )

    def _style_tab(self) -> QWidget:
        from assistant.features.writing.views.style_tab import StyleTab

        return StyleTab(self._shell, self._writing.portraits)

    def _guardrails_tab(self) -> QWidget:
        from assistant.features.writing.views.guardrails_tab import GuardrailsTab

        return GuardrailsTab(self._shell, self._guardrails)

    def _on_event(self, event: object) -> None:
        if event == StyleRequested():
            self._tabs.choose("Your style")
