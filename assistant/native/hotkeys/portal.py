"""Hotkeys through the GlobalShortcuts portal. The desktop asks the user, and has the last word."""

import asyncio
import threading
import time
from collections.abc import Collection, Mapping
from contextlib import closing, suppress
from typing import Any

from jeepney import HeaderFields, MatchRule

from assistant.base.combo import Combo
from assistant.base.errors import AssistantError, Refused, Unavailable
from assistant.native.hotkeys import OnFailure, OnPress, OnRelease
from assistant.native.session import desktop_is
from assistant.native.wayland.bus import FAULTS
from assistant.native.wayland.portal import NAME, PATIENCE_SECONDS, Portal
from assistant.native.wayland.shortcuts import keysym_of, modifiers_of

INTERFACE = "GlobalShortcuts"
MODIFIER_NAMES = {"Ctrl": "CTRL", "Super": "LOGO", "Alt": "ALT", "Shift": "SHIFT"}
# A key that is held repeats for the first time within so long, and then again within so long.
REPEATS_WITHIN_SECONDS = 1.5
NEXT_REPEAT_SECONDS = 0.5
NOT_GIVEN = "was not given by your desktop"
# By what was asked for. It outlasts a back end, so that the user is not asked again and again.
_withheld: dict[frozenset[Combo], set[Combo]] = {}


async def _open_portal() -> Portal:
    try:
        return await asyncio.to_thread(Portal, INTERFACE)
    except Unavailable:
        raise Unavailable("This desktop lets no application listen for keys.") from None


def _subscribe(portal: Portal) -> None:
    """Subscribes to the hotkeys' signals, and to the one that says that the portal has gone."""
    portal.watch(MatchRule(type="signal", sender=NAME, interface=portal.address.interface))
    portal_gone = MatchRule(type="signal", member="NameOwnerChanged")
    portal_gone.add_arg_condition(0, NAME)
    portal.watch(portal_gone)


def _ask_for(portal: Portal, wanted: Mapping[Combo, str]) -> dict[str, Combo]:
    """Asks the desktop for the named combinations, and returns those that it gives, by their ids."""
    combos_by_id = {f"{name} {combo}": combo for combo, name in wanted.items()}
    shortcuts = {
        shortcut_id: _shortcut_options(combo, wanted[combo]) for shortcut_id, combo in combos_by_id.items()
    }
    given = {}
    for shortcut_id, options in _bind_shortcuts(portal, shortcuts).items():
        has_no_keys = options.get("trigger_description") == ("s", "")
        if shortcut_id in combos_by_id and not has_no_keys:
            given[shortcut_id] = combos_by_id[shortcut_id]
    return given


def _shortcut_options(combo: Combo, name: str) -> dict[str, Any]:
    keys = "+".join([*modifiers_of(combo, MODIFIER_NAMES), keysym_of(combo)])
    return {"description": ("s", name), "preferred_trigger": ("s", keys)}


def _bind_shortcuts(portal: Portal, shortcuts: dict[str, Any]) -> dict[str, Any]:
    """Opens a session with these shortcuts, and returns those that the desktop then knows, by their ids."""
    listed = list(shortcuts.items())
    # Plasma 5 takes them with the session, and would answer a binding by opening its settings.
    answer = portal.request(
        "CreateSession",
        "",
        seconds=PATIENCE_SECONDS,
        session_handle_token=("s", "assistant"),
        shortcuts=("a(sa{sv})", listed),
    )
    session = answer["session_handle"]
    try:
        # Plasma 6.3 would open them too. It takes up by itself the keys that it knows.
        if "shortcuts" not in answer and desktop_is("kde") and portal.plasma_listens():
            answer = portal.request("ListShortcuts", "o", session, seconds=PATIENCE_SECONDS)
        known = dict(answer.get("shortcuts", ()))
        if shortcuts.keys() <= known.keys():
            return known
        # GNOME 48 reports a failure, and lists the keys that it has bound.
        answer = portal.request(
            "BindShortcuts", "oa(sa{sv})s", session, listed, "", seconds=None, proof="shortcuts"
        )
    except Refused:
        return {}
    return dict(answer.get("shortcuts", ()))


class PortalHotkeys:
    """The `HotkeyBackend` of Wayland. A thread waits on the portal, and hands each key to the loop."""

    def __init__(self, on_press: OnPress, on_failure: OnFailure, on_release: OnRelease | None) -> None:
        self._on_press = on_press
        self._on_failure = on_failure
        self._on_release = on_release
        self._loop = asyncio.get_running_loop()
        self._wanted: dict[Combo, str] = {}
        self._is_paused = False
        self._portal: Portal | None = None
        self._down_at: dict[Combo, float] = {}
        self._last_signal_at = 0.0
        self._release_timers: dict[Combo, asyncio.TimerHandle] = {}

    async def bind(self, combos: Collection[Combo]) -> dict[Combo, str]:
        """Asks the desktop for combinations that come with their names.

        Any others are a probe, which must show no dialog, and so only checks that the portal is there.
        """
        if not isinstance(combos, Mapping):
            portal = await _open_portal()
            portal.close()
            return {}
        self._is_paused = not combos
        withheld = _withheld.get(frozenset(combos), set())
        if combos and dict(combos) != self._wanted:
            await self.close()
            portal = await _open_portal()
            self._wanted = dict(combos)
            if withheld == set(combos):
                portal.close()
            else:
                self._portal = portal
                threading.Thread(target=self._serve, args=(portal, self._wanted), daemon=True).start()
        return dict.fromkeys(withheld, NOT_GIVEN)

    def _serve(self, portal: Portal, wanted: Mapping[Combo, str]) -> None:
        """Binds the hotkeys and listens for them, on a thread of its own.

        It ends by reporting a failure, unless it was closed. That makes the manager bind anew, which is also
        how the manager learns what was withheld.
        """
        with closing(portal), suppress(AssistantError, *FAULTS):
            _subscribe(portal)
            given = _ask_for(portal, wanted)
            withheld = set(wanted) - set(given.values())
            known_withheld = _withheld.get(frozenset(wanted), set())
            _withheld[frozenset(wanted)] = withheld
            if withheld == known_withheld:
                self._listen(portal, given)
        if self._portal is portal:
            failure = Unavailable("The desktop has not given all hotkeys.")
            self._loop.call_soon_threadsafe(self._on_failure, failure)

    def _listen(self, portal: Portal, given: dict[str, Combo]) -> None:
        """Hands presses and releases to the loop, until the portal goes."""
        handlers = {"Activated": self._activated, "Deactivated": self._deactivated}
        while True:
            signal = portal.bus.receive()
            kind = signal.header.fields.get(HeaderFields.member)
            if kind == "NameOwnerChanged":
                return
            if kind in handlers:
                shortcut_id = signal.body[1]
                if shortcut_id in given:
                    self._loop.call_soon_threadsafe(handlers[kind], given[shortcut_id])

    def _activated(self, combo: Combo) -> None:
        now = time.monotonic()
        may_be_repeat = now - self._last_signal_at < REPEATS_WITHIN_SECONDS
        self._last_signal_at = now
        if not may_be_repeat:  # if the key still counts as down, its release was lost
            self._release(combo, now)
        self._cancel_release_timer(combo)
        if desktop_is("gnome"):
            # It tells of no release when a modifier is let go first. But it repeats a key that is held.
            seconds = NEXT_REPEAT_SECONDS if combo in self._down_at else REPEATS_WITHIN_SECONDS
            self._release_timers[combo] = self._loop.call_later(seconds, self._release, combo, now)
        if not self._is_paused and combo not in self._down_at:
            self._down_at[combo] = now
            self._on_press(combo)

    def _deactivated(self, combo: Combo) -> None:
        now = time.monotonic()
        self._last_signal_at = now
        self._release(combo, now)
        self._cancel_release_timer(combo)

    def _cancel_release_timer(self, combo: Combo) -> None:
        if timer := self._release_timers.pop(combo, None):
            timer.cancel()

    def _release(self, combo: Combo, at: float) -> None:
        down_at = self._down_at.pop(combo, None)
        if down_at and self._on_release:
            self._on_release(combo, at - down_at)

    def let_typing_through(self) -> None:
        """A portal holds no keys back."""

    def catch_escape(self, wanted: bool) -> None:
        """Escape is not caught here, since the portal would ask the user for it."""

    def watch_for_a_new_place(self, wanted: bool) -> None:
        """Wayland tells of no keys but the hotkeys."""

    def key_name(self, scan_code: int, virtual_key: int) -> str | None:
        return None

    async def close(self) -> None:
        portal = self._portal
        self._portal = None  # first, so that its thread does not report the hang-up as a failure
        self._wanted = {}
        if portal:
            portal.hang_up()
