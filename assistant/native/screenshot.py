"""Taking a picture of the screen: with mss, or on Wayland through the Screenshot portal."""

import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from assistant.base.errors import Unavailable
from assistant.base.picture import Picture, Rect
from assistant.native.session import Session, current_session
from assistant.native.wayland import compositors

if TYPE_CHECKING:
    from PIL.Image import Image

PORTAL_SECONDS = 5
CHOOSING_SECONDS = 120


def system_allows() -> bool:
    """Tells whether the system lets us see the screen.

    macOS asks the user at the first call. Without a yes, it would hand out only the wallpaper.
    """
    if sys.platform == "darwin":
        import Quartz

        return bool(Quartz.CGPreflightScreenCaptureAccess() or Quartz.CGRequestScreenCaptureAccess())
    return True


def grab(area: Rect) -> Picture:
    """Takes a picture of the part of `area` that is on screen."""
    if current_session() is Session.WAYLAND:
        return _grab_through_portal(area)
    import mss  # noqa: TID251

    try:
        with mss.MSS() as screen:
            all_screens = screen.monitors[0]
            desktop = Rect.at(
                all_screens["left"], all_screens["top"], all_screens["width"], all_screens["height"]
            )
            part = area.within(desktop)
            if part is None:
                raise Unavailable("The window is off the screen.")
            return Picture(part, bytearray(screen.grab(tuple(part)).raw))  # type: ignore[arg-type]
    except mss.ScreenShotError as cause:
        raise Unavailable("The system gave no picture of the screen.") from cause


def chosen_by_user() -> Picture:
    """Takes a picture of the window or region that the user picks in the desktop's own dialog. It blocks."""
    image = _image_from_portal(interactive=True)
    return _as_picture(Rect.at(0, 0, image.width, image.height), image)


def _grab_through_portal(area: Rect) -> Picture:
    """Cuts an area from the portal's picture of all screens, and scales it to the compositor's units."""
    image = _image_from_portal(interactive=False)
    desktop = compositors.desktop_area()
    part = area.within(desktop) if desktop else None
    if desktop is None or part is None:
        raise Unavailable("The window is off the screen.")
    scale = image.width / (desktop.right - desktop.left)
    in_pixels = Rect(
        left=round((part.left - desktop.left) * scale),
        top=round((part.top - desktop.top) * scale),
        right=min(round((part.right - desktop.left) * scale), image.width),
        bottom=min(round((part.bottom - desktop.top) * scale), image.height),
    )
    size = (part.right - part.left, part.bottom - part.top)
    return _as_picture(part, image.resize(size, box=in_pixels))


def _image_from_portal(*, interactive: bool) -> "Image":
    """Asks the portal for a picture. It comes as a file, which is deleted at once."""
    import PIL.Image

    from assistant.native.wayland.portal import Portal

    seconds = CHOOSING_SECONDS if interactive else PORTAL_SECONDS
    with closing(Portal("Screenshot")) as portal:
        answer = portal.request("Screenshot", "s", "", seconds=seconds, interactive=("b", interactive))
    file = Path(unquote(urlsplit(answer.get("uri", "")).path))
    try:
        with PIL.Image.open(file) as opened:
            file.unlink()
            return opened.convert("RGB")
    except OSError as cause:
        raise Unavailable("The desktop gave no picture of the screen.") from cause


def _as_picture(place: Rect, image: "Image") -> Picture:
    return Picture(place, bytearray(image.tobytes("raw", "BGRX")))
