"""The windows, the selection and the focus on X11."""

import contextlib
from typing import Any, NamedTuple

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
NO_SHADOW = (0, 0, 0, 0)


class _Property(NamedTuple):
    """A property of a window. One that is not set has the type 0 and an empty value."""

    type: int
    value: Any


def _title(modern: _Property, legacy: _Property) -> str:
    """Decodes a window's _NET_WM_NAME, or else its WM_NAME."""
    if modern.value:
        return bytes(modern.value).decode("utf-8", "replace")
    encoding = "latin-1" if legacy.type == Xatom.STRING else "utf-8"
    return bytes(legacy.value).decode(encoding, "replace")


def _outline_of(window: Any) -> Rect:
    geometry = window.get_geometry()
    borders = 2 * geometry.border_width
    return Rect.at(geometry.x, geometry.y, geometry.width + borders, geometry.height + borders)


class X11Focus:
    """The `Focus` of X11, through what the window manager publishes on the root window."""

    def __init__(self) -> None:
        self._display = x11.connect()
        self._root = self._display.screen().root
        self._active = self._display.intern_atom("_NET_ACTIVE_WINDOW")

    def active_window(self) -> ActiveWindow | None:
        active = self._values(self._root, "_NET_ACTIVE_WINDOW")
        if not active or not active[0]:
            return None
        return self._describe(active[0])

    def _window(self, handle: int) -> Any:
        return self._display.create_resource_object("window", handle)

    def _properties(self, handle: int, *names: str) -> list[_Property]:
        """Reads several properties of a window in one round trip, since the overlay waits on them."""
        atoms = [self._display.get_atom(name) for name in names]
        requests = [self._request_property(handle, atom) for atom in atoms]
        properties = []
        for request in requests:
            request.reply()
            value = request.value[1] if request.property_type else b""
            properties.append(_Property(request.property_type, value))
        return properties

    def _request_property(self, handle: int, atom: int) -> Any:
        return GetProperty(
            self._display.display,
            defer=True,
            window=handle,
            property=atom,
            type=X.AnyPropertyType,
            long_offset=0,
            long_length=MAX_PROPERTY_WORDS,
            delete=False,
        )

    def _values(self, window: Any, name: str) -> Any:
        return self._properties(window.id, name)[0].value

    def _describe(self, handle: int) -> ActiveWindow | None:
        """Reads a window's names and state. Returns None if it has closed."""
        try:
            classes, pid, states, title, legacy_title = self._properties(
                handle, "WM_CLASS", "_NET_WM_PID", "_NET_WM_STATE", "_NET_WM_NAME", "WM_NAME"
            )
        except error.XError:
            return None
        # WM_CLASS holds two names, each ended by a zero: the instance's, then the application's.
        instance, _, rest = bytes(classes.value).decode("latin-1").partition("\0")
        app = rest.partition("\0")[0]
        return ActiveWindow(
            handle,
            app=app or None,
            pid=pid.value[0] if pid.value else None,
            title=_title(title, legacy_title),
            fullscreen=self._display.get_atom("_NET_WM_STATE_FULLSCREEN") in list(states.value),
            alias=instance,
        )

    def _describe_or_nameless(self, handle: int) -> ActiveWindow:
        return self._describe(handle) or ActiveWindow(handle, None, None)

    def _client_of(self, handle: int) -> int:
        """Tells which connection made a window: the windows of one share the upper bits of their ids."""
        return int(handle & ~self._display.display.info.resource_id_mask)

    def _kin_of(self, handle: int) -> list[ActiveWindow]:
        """Lists all the windows that the same program has open, shown or not."""
        client = self._client_of(handle)
        managed = self._values(self._root, "_NET_CLIENT_LIST")
        kin = [self._describe(other) for other in managed if self._client_of(other) == client]
        return [window for window in kin if window is not None]

    def open_windows(self) -> list[ActiveWindow]:
        panels = {self._display.get_atom(f"_NET_WM_WINDOW_TYPE_{name}") for name in ("DOCK", "DESKTOP")}
        windows = []
        for handle in reversed(self._values(self._root, "_NET_CLIENT_LIST")):
            with contextlib.suppress(error.XError):
                if panels.isdisjoint(self._values(self._window(handle), "_NET_WM_WINDOW_TYPE")):
                    windows.append(self._describe(handle))
        return [window for window in windows if window is not None]

    def stack(self) -> list[PlacedWindow]:
        managed_by_frame = self._managed_by_frame()
        placed = []
        for top_level in self._root.query_tree().children:
            with contextlib.suppress(error.XError):
                attributes = top_level.get_attributes()
                if attributes.map_state != X.IsViewable or attributes.win_class == X.InputOnly:
                    continue
                if top_level.id in managed_by_frame:
                    placed.append(self._place_managed(managed_by_frame[top_level.id], top_level))
                else:
                    placed += self._place_unmanaged(top_level)
        return placed

    def _managed_by_frame(self) -> dict[int, int]:
        """Maps each frame of the window manager's to the application's window inside it."""
        managed = {}
        for handle in self._values(self._root, "_NET_CLIENT_LIST"):
            with contextlib.suppress(error.XError):
                frame = self._window(handle)
                while (parent := frame.query_tree().parent) != self._root:
                    frame = parent
                managed[frame.id] = handle
        return managed

    def _place_managed(self, handle: int, frame: Any) -> PlacedWindow:
        outline = _outline_of(frame)
        content = self._content_of(self._window(handle))
        return PlacedWindow(self._describe_or_nameless(handle), outline, content)

    def _content_of(self, window: Any) -> Rect:
        """Finds what a window covers on the screen, without the shadow that GTK draws inside it."""
        corner = self._root.translate_coords(window, 0, 0)
        size = window.get_geometry()
        shadow = [*self._values(window, "_GTK_FRAME_EXTENTS"), *NO_SHADOW]
        left, right, above, below = shadow[:4]
        return Rect(
            corner.x + left, corner.y + above, corner.x + size.width - right, corner.y + size.height - below
        )

    def _place_unmanaged(self, popup: Any) -> list[PlacedWindow]:
        """Lists a menu or a tip once for each window of its program, since it may belong to any of them."""
        outline = _outline_of(popup)
        itself = self._describe_or_nameless(popup.id)
        owners = self._kin_of(popup.id)
        if itself.app or not owners:
            owners.insert(0, itself)
        return [PlacedWindow(owner, outline, None) for owner in owners]

    def _owner_of(self, selection: str) -> int:
        """Returns the handle of the window that owns a selection, or 0."""
        owner = self._display.get_selection_owner(self._display.get_atom(selection))
        return int(getattr(owner, "id", 0))

    def selection(self, window: ActiveWindow) -> tuple[str, list[ActiveWindow]]:
        if self._client_of(self._owner_of("PRIMARY")) != self._client_of(window.handle):
            return "", []
        return recent_selection(self._display), self._kin_of(window.handle)

    def clipboard_sources(self) -> list[ActiveWindow]:
        handle = self._owner_of("CLIPBOARD")
        if not handle:
            return []
        owner = self._describe(handle)
        kin = self._kin_of(handle)
        # Toolkits, and programs such as xclip, keep the clipboard in a hidden window that has no name.
        return [owner, *kin] if owner and owner.app else kin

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
