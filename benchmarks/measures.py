"""Measuring a running app from outside."""

import select
import time

import psutil
from Xlib import XK, X
from Xlib.ext import xtest

from benchmarks.common import milliseconds_since
from tests.support.x11 import OVERLAY

PRESSES = 40
IDLE_SECONDS = 30


def tree(process):
    """Lists the process and all that it has started."""
    root = psutil.Process(process.pid)
    return [root, *root.children(recursive=True)]


def mebibytes(process):
    """Adds up the resident memory of the process and its children."""
    return sum(member.memory_info().rss for member in tree(process)) / 2**20


def _cpu_seconds(process):
    times = (member.cpu_times() for member in tree(process))
    return sum(spent.user + spent.system for spent in times)


def idle_percent(process, seconds=IDLE_SECONDS):
    """Waits, and returns how much of one core the process and its children have used meanwhile."""
    before = _cpu_seconds(process)
    time.sleep(seconds)
    return (_cpu_seconds(process) - before) / seconds * 100


def press(screen, *names):
    """Presses these keys together, without the delay of starting xdotool."""
    codes = [screen.display.keysym_to_keycode(XK.string_to_keysym(name)) for name in names]
    for kind, order in ((X.KeyPress, codes), (X.KeyRelease, codes[::-1])):
        for code in order:
            xtest.fake_input(screen.display, kind, code)
    screen.display.flush()


def milliseconds_to_focus(screen, key, title):
    """Times from the press of a hotkey until the window manager names that window as the focused one."""
    screen.root.change_attributes(event_mask=X.PropertyChangeMask)
    began = time.perf_counter()
    press(screen, "Super_L", "Alt_L", key)
    while screen.focused() != title:
        if not screen.display.pending_events():
            select.select([screen.display], [], [], 1)
        while screen.display.pending_events():
            screen.display.next_event()
    return milliseconds_since(began)


def hotkey_milliseconds(screen, editor):
    """Opens and closes the overlay over the editor many times, and lists how long each opening took."""
    samples = []
    for _ in range(PRESSES):
        time.sleep(0.3)
        samples.append(milliseconds_to_focus(screen, "a", OVERLAY))
        time.sleep(0.1)
        press(screen, "Super_L", "Alt_L", "a")
        screen.wait_for_focus(editor.TITLE)
    return samples
