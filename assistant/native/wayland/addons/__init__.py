"""GNOME and KDE tell of their windows only to code that runs inside them: an extension, or a script."""

from contextlib import closing
from typing import Protocol

from assistant.native.session import Session, current_session, desktop_is


class Addon(Protocol):
    """Our code inside the desktop. It belongs to the user's account, and so serves every profile."""

    name: str
    if_silent: str  # what the user can do where it is installed, and does not answer

    def is_installed(self) -> bool: ...

    async def install(self) -> None: ...

    async def remove(self) -> None: ...

    def ask(self, window_to_activate: str = "") -> str | None:
        """Returns the open windows as JSON, or None if it does not answer. It blocks for a moment."""

    def close(self) -> None: ...


def addon_for_this_desktop() -> Addon | None:
    if current_session() is not Session.WAYLAND:
        return None
    if desktop_is("gnome"):
        from assistant.native.wayland.addons.gnome import ShellExtension

        return ShellExtension()
    if desktop_is("kde"):
        from assistant.native.wayland.addons.kwin import KWinScript

        return KWinScript()
    return None


def answers(addon: Addon) -> bool:
    """Tries it once, and lets go of it again."""
    with closing(addon):
        return addon.is_installed() and addon.ask() is not None
