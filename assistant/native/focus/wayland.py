"""The windows as sway or Hyprland lists them, in its own units. Neither lists menus or tips."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from assistant.base.picture import Rect
from assistant.native.focus import ActiveWindow, PlacedWindow
from assistant.native.wayland.compositors import RUN, SWAY, TREE, ask_hyprland, ask_sway, place_in_sway
from assistant.native.wayland.idle import IdleWatch
from assistant.native.wayland.pasting import offered

SELECTION_SECONDS = 0.5


@dataclass(frozen=True)
class _ListedWindow:
    """A window with its state, in the same terms for both compositors."""

    window: ActiveWindow
    place: Rect
    is_focused: bool
    shows: bool
    floats: bool


def _height_in_stack(client: _ListedWindow) -> tuple[bool, bool, bool]:
    return client.window.fullscreen, client.floats, client.is_focused


def _sway_clients(node: Any) -> Iterator[_ListedWindow]:
    """Finds the windows at and below a node of sway's tree."""
    if "pid" in node:
        yield _sway_client(node)
    for child in (*node.get("nodes", ()), *node.get("floating_nodes", ())):
        yield from _sway_clients(child)


def _sway_client(node: Any) -> _ListedWindow:
    x11_properties = node.get("window_properties") or {}
    window = ActiveWindow(
        handle=node["id"],
        app=node.get("app_id") or x11_properties.get("class"),
        pid=node["pid"],
        title=node.get("name") or "",
        fullscreen=bool(node.get("fullscreen_mode")),
        alias=x11_properties.get("instance", ""),
    )
    return _ListedWindow(
        window,
        place_in_sway(node),
        is_focused=node["focused"],
        shows=node.get("visible", False),
        floats=node["type"] == "floating_con",
    )


def _hyprland_clients() -> Iterator[_ListedWindow]:
    focused = ask_hyprland("activewindow") or {}
    workspaces = _hyprland_workspaces_in_sight()
    for client in ask_hyprland("clients") or ():
        window = ActiveWindow(
            handle=int(client["address"], 16),
            app=client["class"] or None,
            pid=client["pid"],
            title=client["title"],
            fullscreen=bool(client["fullscreen"]),
        )
        yield _ListedWindow(
            window,
            Rect.at(*client["at"], *client["size"]),
            is_focused=client["address"] == focused.get("address"),
            shows=client["mapped"] and not client["hidden"] and client["workspace"]["id"] in workspaces,
            floats=client["floating"],
        )


def _hyprland_workspaces_in_sight() -> set[int]:
    workspaces = set()
    for monitor in ask_hyprland("monitors") or ():
        for kind in ("activeWorkspace", "specialWorkspace"):
            if kind in monitor:
                workspaces.add(monitor[kind]["id"])
    return workspaces


class WaylandFocus:
    """The `Focus` of sway and Hyprland, through their control sockets."""

    def __init__(self, compositor: str) -> None:
        self._is_sway = compositor == SWAY
        self._idle = IdleWatch()

    def _clients(self) -> list[_ListedWindow]:
        if self._is_sway:
            return list(_sway_clients(ask_sway(TREE) or {}))
        return list(_hyprland_clients())

    def active_window(self) -> ActiveWindow | None:
        return next((client.window for client in self._clients() if client.is_focused), None)

    def open_windows(self) -> list[ActiveWindow]:
        return [client.window for client in self._clients()]

    def stack(self) -> list[PlacedWindow]:
        shown = [client for client in self._clients() if client.shows]
        shown.sort(key=_height_in_stack)
        return [PlacedWindow(client.window, client.place, client.place) for client in shown]

    def selection(self, window: ActiveWindow) -> tuple[str, list[ActiveWindow]]:
        text = offered("--primary", "--type", "text", seconds=SELECTION_SECONDS).decode(errors="replace")
        if not text:
            return "", []
        return text, self.clipboard_sources()

    def clipboard_sources(self) -> list[ActiveWindow]:
        """Lists every window, since Wayland does not tell who owns the clipboard."""
        return [client.window for client in self._clients()]

    def button_is_down(self) -> bool:
        return False

    def idle_seconds(self) -> float | None:
        return self._idle.seconds()

    def activate(self, handle: int) -> None:
        if self._is_sway:
            ask_sway(RUN, f"[con_id={handle}] focus")
        else:
            ask_hyprland(f"dispatch focuswindow address:{handle:#x}")

    def activate_own(self, window_id: int) -> None:
        """Both compositors give a new window the focus by themselves."""

    def close(self) -> None:
        self._idle.close()
