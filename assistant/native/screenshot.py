import sys

from assistant.base.errors import Unavailable
from assistant.base.picture import Picture, Rect


def system_allows() -> bool:
    """macOS asks the user at the first call. Without a yes, it would hand out only the wallpaper."""
    if sys.platform == "darwin":
        import Quartz

        return bool(Quartz.CGPreflightScreenCaptureAccess() or Quartz.CGRequestScreenCaptureAccess())
    return True


def grab(area: Rect) -> Picture:
    """The part of `area` that is on screen."""
    import mss  # noqa: TID251

    try:
        with mss.MSS() as screen:
            whole = Rect.at(*(screen.monitors[0][name] for name in ("left", "top", "width", "height")))
            if (part := area.within(whole)) is None:
                raise Unavailable("The window is off the screen.")
            return Picture(part, bytearray(screen.grab(tuple(part)).raw))  # type: ignore[arg-type]
    except mss.ScreenShotError as cause:
        raise Unavailable("The system gave no picture of the screen.") from cause
