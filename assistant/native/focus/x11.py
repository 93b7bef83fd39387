import contextlib
from typing import Any

from Xlib import X, Xatom, error
from Xlib.protocol.event import ClientMessage
from Xlib.protocol.request import GetProperty

from assistant.base.picture import Rect
from assistant.native import x11
from assistant.native.focus import ActiveWindow, PlacedWindow
from assistant.native.focus.x11_selection import recent_selection

# Window managers honour a pager's request, where they would call an application's focus stealing.
FROM_PAGER = 2
MAX_PROPERTY_WORDS = 4096


class X11Focus:
    def __init__(self) -> None:
        self._display = x11.connect()
        self._root = self._display.screen().root
        self._active = self._display.intern_atom("_NET_ACTIVE_WINDOW")

    def active_window(self) -> ActiveWindow | None:
        active = self._values(self._root, "_NET_ACTIVE_WINDOW")
        return self._describe(active[0]) if active and active[0] else None

    def _window(self, handle: int) -> Any:
        return self._display.create_resource_object("window", handle)

    def _properties(self, handle: int, *names: str) -> list[tuple[int, Any]]:
        """The type and value of each. They are asked for together, since the overlay waits on them."""
        whole = {
            "type": X.AnyPropertyType,
            "long_offset": 0,
            "long_length": MAX_PROPERTY_WORDS,
            "delete": False,
        }
        asked: list[Any] = [
            GetProperty(self._display.display, defer=True, window=handle, property=atom, **whole)
            for atom in [self._display.get_atom(name) for name in names]
        ]
        for each in asked:
            each.reply()
        return [(each.property_type, each.value[1] if each.property_type else b"") for each in asked]

    def _values(self, window: Any, name: str) -> Any:
        return self._properties(window.id, name)[0][1]

    def _describe(self, handle: int) -> ActiveWindow | None:
        names = "WM_CLASS", "_NET_WM_PID", "_NET_WM_STATE", "_NET_WM_NAME", "WM_NAME"
        try:
            found = self._properties(handle, *names)
        except error.XError:  # it has closed
            return None
        classes, pid, states, title, old_title = (value for _, value in found)
        alias, app, *_ = (*bytes(classes).decode("latin-1").split("\0"), "")
        is_latin = not title and found[-1][0] == Xatom.STRING
        title = bytes(title or old_title).decode("latin-1" if is_latin else "utf-8", "replace")
        fullscreen = self._display.get_atom("_NET_WM_STATE_FULLSCREEN") in list(states)
        return ActiveWindow(handle, app or None, pid[0] if pid else None, title, fullscreen, alias)

    def _client_of(self, handle: int) -> int:
        """The windows of one connection share the upper bits of their ids."""
        return int(handle & ~self._display.display.info.resource_id_mask)

    def _kin_of(self, handle: int) -> list[ActiveWindow]:
        """All that the same program has open, shown or not."""
        managed = self._values(self._root, "_NET_CLIENT_LIST")
        kin = (each for each in managed if self._client_of(each) == self._client_of(handle))
        return list(filter(None, map(self._describe, kin)))

    def stack(self) -> list[PlacedWindow]:
        framed: dict[int, int] = {}
        for handle in self._values(self._root, "_NET_CLIENT_LIST"):
            with contextlib.suppress(error.XError):
                window = self._window(handle)
                while (parent := window.query_tree().parent) != self._root:
                    window = parent
                framed[window.id] = handle
        placed = []
        for top in self._root.query_tree().children:
            with contextlib.suppress(error.XError):
                state = top.get_attributes()
                if state.map_state == X.IsViewable and state.win_class != X.InputOnly:
                    placed += self._placed(top, framed.get(top.id))
        return placed

    def _placed(self, top: Any, managed: int | None) -> list[PlacedWindow]:
        size = top.get_geometry()
        outline = Rect.at(
            size.x, size.y, size.width + 2 * size.border_width, size.height + 2 * size.border_width
        )
        if managed is None:  # a menu or a tip, which may belong to any window of its program
            own = self._describe(top.id) or ActiveWindow(top.id, None, None)
            kin = self._kin_of(top.id)
            return [PlacedWindow(each, outline, None) for each in ([own] if own.app or not kin else []) + kin]
        window = self._window(managed)
        corner, size = self._root.translate_coords(window, 0, 0), window.get_geometry()
        left, right, above, below = (*self._values(window, "_GTK_FRAME_EXTENTS"), 0, 0, 0, 0)[
            :4
        ]  # its shadow
        content = Rect(
            corner.x + left, corner.y + above, corner.x + size.width - right, corner.y + size.height - below
        )
        return [PlacedWindow(self._describe(managed) or ActiveWindow(managed, None, None), outline, content)]

    def _owner(self, selection: str) -> int:
        return int(getattr(self._display.get_selection_owner(self._display.get_atom(selection)), "id", 0))

    def selection(self, window: ActiveWindow) -> tuple[str, list[ActiveWindow]]:
        if self._client_of(self._owner("PRIMARY")) != self._client_of(window.handle):
            return "", []
        return recent_selection(self._display), self._kin_of(window.handle)

    def clipboard_sources(self) -> list[ActiveWindow]:
        owner = self._owner("CLIPBOARD")
        return [*filter(None, [self._describe(owner)]), *self._kin_of(owner)] if owner else []

    def button_is_down(self) -> bool:
        return bool(self._root.query_pointer().mask & X.Button1Mask)

    def idle_seconds(self) -> float | None:
        if not self._display.has_extension("MIT-SCREEN-SAVER"):
            return None
        return float(self._root.screensaver_query_info().idle) / 1000

    def activate(self, handle: int) -> None:
        message = ClientMessage(
            window=handle, client_type=self._active, data=(32, [FROM_PAGER, X.CurrentTime, 0, 0, 0])
        )
        self._root.send_event(message, event_mask=X.SubstructureRedirectMask | X.SubstructureNotifyMask)
        self._display.flush()

    def activate_own(self, window_id: int) -> None:
        self.activate(window_id)

    def close(self) -> None:
        self._display.close()
