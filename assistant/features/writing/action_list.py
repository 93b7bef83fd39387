"""The list of all actions on a text, the user's own among them, and their hotkeys."""

from functools import partial

from sqlalchemy import delete, text
from sqlalchemy.orm import Session

from assistant.base.errors import AssistantError, InvalidInput
from assistant.base.events import Changed, Events
from assistant.base.text import one_line, storable
from assistant.base.values import Ability, Trigger
from assistant.core.control.actions import Action, Actions
from assistant.core.control.hotkeys import HotkeyManager
from assistant.features.writing.actions import (
    BUILT_IN,
    HOTKEY_PREFIX,
    MAX_INSTRUCTION,
    MAX_TITLE,
    TextAction,
    own_action,
)
from assistant.features.writing.events import TEXT_ACTIONS_TOPIC, ActionsRequested
from assistant.privacy.sensors import Selected, Sensors
from assistant.store.database import Database
from assistant.store.tables import Hotkey

MAX_OWN = 100
FUNCTION_KEY_COUNT = 12
# In plain SQL, since it runs at the start, where the tables are not imported.
_OWN_ACTIONS = text("SELECT id, title, instruction FROM writing_actions ORDER BY id")


class TextActions:
    """Keeps the user's own actions beside the built-in ones, and gives each of them a hotkey."""

    def __init__(
        self,
        database: Database,
        hotkey_actions: Actions,
        hotkeys: HotkeyManager,
        sensors: Sensors,
        events: Events,
    ) -> None:
        self._database = database
        self._hotkey_actions = hotkey_actions
        self._hotkeys = hotkeys
        self._sensors = sensors
        self._events = events
        self.all: tuple[TextAction, ...] = BUILT_IN  # it is replaced whole, so any thread may read it

    async def load(self) -> None:
        """Reads the user's own actions. Each action's hotkey is off until the user switches it on."""
        rows = await self._database.read(lambda db: db.execute(_OWN_ACTIONS).all())
        self.all = (*BUILT_IN, *(own_action(row.id, row.title, row.instruction) for row in rows))
        for_hotkeys = [self._for_hotkey(action, place) for place, action in enumerate(self.all, 1)]
        self._hotkey_actions.replace_optional(HOTKEY_PREFIX, for_hotkeys)
        if self._hotkeys.bindings:  # at the start there are none yet, and the core loads them next
            await self._hotkeys.load()

    def _for_hotkey(self, action: TextAction, place: int) -> Action:
        """By default a built-in action has the digit of its place, and one of the user's a function key."""
        key = f"F{(action.own_id - 1) % FUNCTION_KEY_COUNT + 1}" if action.own_id else str(place)
        return Action(
            action.hotkey,
            action.title,
            key,
            partial(self.start_on_selection, action),
            takes_typing=True,
            is_optional=True,
            needs=Ability.SELECTION,
        )

    async def start_on_selection(self, action: TextAction | None, _: Trigger) -> None:
        """Reads the selected text, and asks the windows to do the action on it, or to show the menu."""
        try:
            request = ActionsRequested(self._sensors.selection_to_edit(), action)
        except AssistantError as error:
            request = ActionsRequested(Selected(window=self._sensors.focused_handle()), action, str(error))
        self._events.publish(request)

    def find(self, name: str) -> TextAction:
        """The action with this name or title, in any letter case."""
        if action := self._called(name.strip().casefold().replace("summarize", "summarise")):
            return action
        names = ", ".join(action.name_to_type for action in self.all)
        raise InvalidInput(f"There is no action “{one_line(name, 60)}”. Choose from: {names}.")

    def _called(self, folded_name: str) -> TextAction | None:
        for action in self.all:
            if folded_name in (action.name, action.title.casefold()):
                return action
        return None

    async def add(self, title: str, instruction: str) -> TextAction:
        """Adds an action of the user's own, or changes the one that has this title."""
        from assistant.features.writing.tables import OwnAction

        title = " ".join(storable(title).split())
        instruction = storable(instruction).strip()
        if not (0 < len(title) <= MAX_TITLE and 0 < len(instruction) <= MAX_INSTRUCTION):
            raise InvalidInput(
                f"An action needs a name of up to {MAX_TITLE} characters, and an instruction of up to "
                f"{MAX_INSTRUCTION:,}."
            )
        known = self._called(title.casefold())
        if known and not known.own_id:
            raise InvalidInput(f"“{known.title}” is built in. Choose another name.")
        if not known and len(self.all) >= len(BUILT_IN) + MAX_OWN:
            raise InvalidInput(f"There can be {MAX_OWN} actions of your own. Remove one first.")
        row = OwnAction(id=known.own_id if known else None, title=title, instruction=instruction)
        await self._database.write(lambda db: db.merge(row))
        await self._announce_change()
        return self.find(title)

    async def remove(self, action: TextAction) -> None:
        """Removes one of the user's own actions, with its hotkey."""
        from assistant.features.writing.tables import OwnAction

        def remove(db: Session) -> None:
            db.execute(delete(OwnAction).filter_by(id=action.own_id))
            db.execute(delete(Hotkey).filter_by(action=action.hotkey))

        if not action.own_id:
            raise InvalidInput(f"“{action.title}” is built in, and stays.")
        await self._database.write(remove)
        await self._announce_change()

    async def _announce_change(self) -> None:
        await self.load()
        self._events.publish(Changed(TEXT_ACTIONS_TOPIC))
