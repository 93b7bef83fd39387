import asyncio
import contextlib
import math
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace

from sqlalchemy import insert, select, update

from assistant.base.combo import FUNCTION_KEYS, Combo
from assistant.base.errors import InvalidInput, Unavailable
from assistant.base.events import Changed, Events, Topic
from assistant.base.paths import Paths
from assistant.base.tasks import Tasks
from assistant.base.values import Trigger
from assistant.core.control.actions import Action, Actions
from assistant.core.errors import ErrorHandler
from assistant.native.hotkeys import ESCAPE, HotkeyBackend, open_backend
from assistant.native.wayland import shortcuts
from assistant.store.database import Database
from assistant.store.tables import Hotkey

RESTART_SECONDS = 2


@dataclass(frozen=True)
class Binding:
    action: Action
    combo: Combo
    enabled: bool
    problem: str = ""  # why it does not work; known only while listening


def own_shortcut(binding: Binding, paths: Paths, desktop: str = "") -> tuple[str, list[str]]:
    """Where the user can add a shortcut of the desktop's own, and its lines."""
    desktop, action = desktop or shortcuts.this_desktop(), binding.action
    lines = shortcuts.lines_for(desktop, paths, action.name, binding.combo, is_held=bool(action.release))
    return shortcuts.PLACES[desktop], lines


def caution_for(combo: Combo) -> str:
    """What the user gives up by choosing this combination, if anything."""
    command_key = "Super" if sys.platform == "darwin" else "Ctrl"
    if combo.modifiers - {"Shift"} == {"Ctrl", "Alt"} and len(combo.key) == 1:
        return f"On some keyboard layouts {combo} is AltGr+{combo.key}, which types a character."
    if combo.modifiers - {"Shift"} in ({command_key}, {"Alt"}):
        return f"Editors and browsers use shortcuts like {combo}; they will no longer get this one."
    return ""


class HotkeyManager:
    def __init__(self, database: Database, actions: Actions, errors: ErrorHandler, events: Events) -> None:
        self._database, self._actions, self._errors, self._events = database, actions, errors, events
        self.bindings: tuple[Binding, ...] = ()
        self._backend: HotkeyBackend | None = None
        self._listening = self._paused = False
        self._rebinding = asyncio.Lock()
        self._tasks = Tasks()
        self._on_escape: Callable[[], None] | None = None
        self.held: tuple[Combo, Action] | None = (
            None  # an action whose release matters, while its key is down
        )

    def binding(self, action_name: str) -> Binding:
        action = self._actions.find(action_name)
        return next(binding for binding in self.bindings if binding.action.name == action.name)

    async def load(self) -> None:
        rows = await self._database.read(lambda db: {row.action: row for row in db.scalars(select(Hotkey))})
        if missing := [action for action in self._actions.all if action.name not in rows]:
            await self._add_defaults(missing, in_use={row.key_combo for row in rows.values() if row.enabled})
            await self.load()
            return
        self.bindings = tuple(_binding(action, rows[action.name]) for action in self._actions.all)
        await self._rebind()

    async def _add_defaults(self, actions: list[Action], in_use: set[str]) -> None:
        rows = [
            {
                "action": action.name,
                "key_combo": (combo := str(action.default_combo)),
                "enabled": combo not in in_use and not action.is_optional,
            }
            for action in actions
        ]
        await self._database.write(lambda db: db.execute(insert(Hotkey).prefix_with("OR IGNORE"), rows))

    async def set(self, action_name: str, combo: Combo | None = None, *, enabled: bool = True) -> None:
        """Change an action's keys, or switch it on or off. A conflict is refused, and named."""
        current = self.binding(action_name)
        combo = combo or current.combo
        if enabled and not (current.enabled and combo == current.combo):
            await self._require_free(combo, current.action)
        change = (
            update(Hotkey).filter_by(action=current.action.name).values(key_combo=str(combo), enabled=enabled)
        )
        await self._database.write(lambda db: db.execute(change))
        await self.load()
        self._events.publish(Changed(Topic.HOTKEYS))

    async def _require_free(self, combo: Combo, action: Action) -> None:
        if not combo.modifiers - {"Shift"} and combo.key not in (*FUNCTION_KEYS, "Pause"):
            raise InvalidInput(
                f"{combo} is needed for typing. Add Ctrl, Super or Alt, or use a function key."
            )
        for other in self.bindings:
            if other.enabled and other.combo == combo and other.action is not action:
                raise InvalidInput(
                    f"{combo} is already the hotkey for “{other.action.label}” ({other.action.name})."
                )
        with contextlib.suppress(Unavailable):  # with no desktop to ask, the choice is kept for later
            if problem := (await self.probe([combo])).get(combo):
                raise InvalidInput(f"{combo} {problem}. Choose another.")

    async def probe(self, combos: list[Combo]) -> dict[Combo, str]:
        """Which of these could not be had right now, and why."""
        backend = open_backend(lambda _: None, lambda _: None)
        try:
            return await backend.bind(combos)
        finally:
            await backend.close()

    async def listen(self) -> None:
        self._listening = True
        await self._rebind()

    async def pause(self, paused: bool) -> None:
        """While the user records a combination, its keys must reach the recorder."""
        self._paused = paused
        await self._rebind()

    async def _rebind(self) -> None:
        async with self._rebinding:
            if not self._listening:
                return
            wanted = {it.combo: it.action.label for it in self.bindings if it.enabled and not self._paused}
            try:
                self._backend = self._backend or open_backend(self._pressed, self._failed, self._released)
                problems = {
                    combo: f"{combo} {why}." for combo, why in (await self._backend.bind(wanted)).items()
                }
                for problem in problems.values():
                    self._errors.report(Unavailable(problem), "HotkeyManager")
            except Unavailable as error:
                problems = dict.fromkeys(wanted, str(error))
                self._errors.report(error, "HotkeyManager")
            self.bindings = tuple(
                replace(binding, problem=problems.get(binding.combo, "") if binding.enabled else "")
                for binding in self.bindings
            )
            self._events.publish(Changed(Topic.HOTKEYS))

    def _pressed(self, combo: Combo) -> None:
        action = next((b.action for b in self.bindings if b.enabled and b.combo == combo), None)
        if action is None or not action.takes_typing:
            self.let_typing_through()
        if action is not None:
            self.held = self.held or ((combo, action) if action.release else None)
            self._tasks.start(self._run(action))
        elif combo == ESCAPE and self._on_escape:
            self._on_escape()

    def _released(self, combo: Combo, seconds: float) -> None:
        if self.held and self.held[0] == combo and (release := self.held[1].release):
            self.held = None
            asyncio.get_running_loop().call_soon(release, seconds)  # in turn, after the press

    def on_escape(self, listener: Callable[[], None] | None) -> None:
        """While there is a listener, Escape goes to it and not to the focused application."""
        self._on_escape = listener
        if self._backend:
            self._backend.catch_escape(listener is not None)

    async def _run(self, action: Action) -> None:
        try:
            await action.run(Trigger.USER_HOTKEY)
        except Exception as error:
            self.let_typing_through()
            self._errors.report(error, "HotkeyManager")

    def _failed(self, error: Exception) -> None:
        async def restart() -> None:
            await asyncio.sleep(RESTART_SECONDS)
            await self._close_backend()
            await self._rebind()

        self._errors.report(error, "HotkeyManager")
        self._tasks.start(restart())

    def let_typing_through(self) -> None:
        if self._backend:
            self._backend.let_typing_through()

    def key_name(self, scan_code: int, virtual_key: int) -> str | None:
        backend = self._backend
        return backend.key_name(scan_code, virtual_key) if backend else None

    async def _close_backend(self) -> None:
        if self.held:
            self._released(self.held[0], math.inf)
        backend, self._backend = self._backend, None
        if backend:
            await backend.close()

    async def close(self) -> None:
        self._listening = False
        await self._tasks.cancel()
        await self._close_backend()


def _binding(action: Action, row: Hotkey) -> Binding:
    try:
        return Binding(action, Combo.parse(row.key_combo), row.enabled)
    except InvalidInput:
        return Binding(action, action.default_combo, enabled=False)
