"""The feature's parts. Each loads on first use."""

from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct

from assistant.base.errors import AssistantError
from assistant.base.values import Trigger
from assistant.features.writing.actions import TextAction, TextActions
from assistant.privacy.sensors import Selected

if TYPE_CHECKING:
    from assistant.core.core import Core
    from assistant.features.writing.drafts import Drafts
    from assistant.features.writing.portrait import Portraits
    from assistant.features.writing.replacements import Replacements
    from assistant.features.writing.suggesting import Suggester


class ActionsRequested(Struct, frozen=True):
    selected: Selected
    action: TextAction | None  # None for the menu
    problem: str = ""


class StyleRequested(Struct, frozen=True):
    pass


class Writing:
    def __init__(self, core: "Core") -> None:
        self._core, self.actions = core, TextActions(core, self.start)

    async def start(self, action: TextAction | None, _: Trigger) -> None:
        sensors = self._core.sensors
        try:
            request = ActionsRequested(sensors.selection_to_edit(), action)
        except AssistantError as error:
            request = ActionsRequested(Selected(window=sensors.focused_handle()), action, str(error))
        self._core.events.publish(request)

    @cached_property
    def portraits(self) -> "Portraits":
        from assistant.features.writing.portrait import Portraits

        return Portraits(self._core)

    @cached_property
    def suggester(self) -> "Suggester":
        from assistant.features.writing.suggesting import Suggester

        return Suggester(self._core, self.portraits)

    @cached_property
    def drafts(self) -> "Drafts":
        from assistant.features.writing.drafts import Drafts

        return Drafts(self._core)

    @cached_property
    def replacements(self) -> "Replacements":
        from assistant.features.writing.replacements import Replacements

        return Replacements(self._core.database, self._core.events)
