"""Drive the private desktop with keys, as a user would, and take pictures of its windows."""

import contextlib
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import psutil
from PIL import Image, ImageGrab, ImageOps
from Xlib.display import Display

PATIENCE_SECONDS = 120
POLL_SECONDS = 0.1
# The app counts as idle once it uses no more processor time than this in such a while.
IDLE_SECONDS = 1.0
IDLE_CPU_SECONDS = 0.02
BORDER_COLOUR = "#c8c8d0"

Result = TypeVar("Result")


def wait_until(condition: Callable[[], Result | None], what: str) -> Result:
    """Return the first true result of `condition`, or end the script if none comes in time."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        if result := condition():
            return result
        time.sleep(POLL_SECONDS)
    raise SystemExit(f"Waited in vain until {what}.")


def xdotool(*arguments: str) -> str:
    """Return what xdotool printed. That is nothing while the window in question does not exist."""
    return subprocess.run(["xdotool", *arguments], capture_output=True, text=True).stdout.strip()


def clear_desktop() -> None:
    """Make the background white, since it shows at rounded corners, and move the pointer out of the way."""
    with contextlib.closing(Display()) as display:
        screen = display.screen()
        screen.root.change_attributes(background_pixel=screen.white_pixel)
        screen.root.clear_area()
        display.sync()
    xdotool("mousemove", "0", "0")


def wait_for_window(title: str) -> str:
    """Wait until a window with this title shows, and return its id."""

    def find() -> str:
        return xdotool("search", "--onlyvisible", "--limit", "1", "--name", f"^{title}$")

    return wait_until(find, f"“{title}” shows")


def wait_for_focus(title: str) -> None:
    wait_until(lambda: xdotool("getactivewindow", "getwindowname") == title, f"“{title}” has the focus")


def area_of(window_id: str) -> tuple[int, int, int, int]:
    """Return a window's left, top, right and bottom edges, without the window manager's frame."""
    report = subprocess.run(["xwininfo", "-id", window_id], capture_output=True, text=True, check=True)
    facts = dict(line.strip().split(":", 1) for line in report.stdout.splitlines() if ":" in line)
    left = int(facts["Absolute upper-left X"])
    top = int(facts["Absolute upper-left Y"])
    return left, top, left + int(facts["Width"]), top + int(facts["Height"])


class App:
    """A running tray app. Each step waits until the app has finished with it."""

    def __init__(self, pid: int) -> None:
        self._process = psutil.Process(pid)

    def open(self, hotkey: str, title: str) -> None:
        xdotool("key", hotkey)
        wait_for_focus(title)
        self.wait_until_idle()

    def press(self, *keys: str) -> None:
        for key in keys:
            xdotool("key", key)
            self.wait_until_idle()

    def type(self, text: str) -> None:
        xdotool("type", text)
        self.wait_until_idle()

    def enter(self, text: str) -> None:
        self.type(text)
        self.press("Return")

    def photograph(self, title: str, file: Path, *, has_own_border: bool = False) -> None:
        """Save the window with this title as a PNG of 256 colours, to keep the file small."""
        window_id = wait_for_window(title)
        self.wait_until_idle()
        picture = ImageGrab.grab(area_of(window_id)).convert("RGB")
        if not has_own_border:
            picture = ImageOps.expand(picture, 1, BORDER_COLOUR)
        picture.quantize(dither=Image.Dither.NONE).save(file, optimize=True)
        print(f"Wrote {file.name}")

    def wait_until_idle(self) -> None:
        """From outside, that is the only sign that a page has loaded or that an answer is whole."""
        wait_until(self._is_idle, "the app is idle")

    def _is_idle(self) -> bool:
        before = self._cpu_seconds()
        time.sleep(IDLE_SECONDS)
        return abs(self._cpu_seconds() - before) <= IDLE_CPU_SECONDS

    def _cpu_seconds(self) -> float:
        total = 0.0
        for process in [self._process, *self._process.children(recursive=True)]:
            with contextlib.suppress(psutil.NoSuchProcess):
                times = process.cpu_times()
                total += times.user + times.system
        return total
