"""Start, memory, idle CPU and hotkey latency, beside a bare Qt tray app. Measured from outside."""

import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from statistics import median

from benchmarks.common import profile_with_starter, report
from benchmarks.measures import PRESSES, hotkey_milliseconds, idle_percent, mebibytes, press, tree
from tests.support.profile import until
from tests.support.x11 import OVERLAY, Editor, Screen, xdotool

STARTS = 7
SETTLE_SECONDS = 2
BARE = [sys.executable, "-m", "benchmarks.bare_tray"]
WORD = ("h", "e", "l", "p", "space")
QUESTIONS_BY_HOTKEY = (
    "SELECT text FROM messages JOIN interaction_sessions USING (session_id) "
    "WHERE result_status IS NOT NULL AND trigger_type = 'USER_HOTKEY' AND sender = 'USER'"
)


@dataclass
class Figures:
    """What has been measured of one of the two apps. The bare one is never put to use."""

    start_seconds: list = field(default_factory=list)
    hotkey_milliseconds: list = field(default_factory=list)
    mebibytes_at_rest: float = 0
    mebibytes_after_use: float = 0
    idle_percent: float = 0
    keystrokes_kept: int = 0


@contextmanager
def timed_start(screen, figures, start, is_ready):
    """Starts an app, notes how long it took to show its icon and be ready, and ends it afterwards."""
    until(lambda: not screen.tray_icon())
    began = time.perf_counter()
    process = start()
    until(lambda: screen.tray_icon() and is_ready())
    figures.start_seconds.append(time.perf_counter() - began)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


def keystrokes_kept(profile, screen, editor):
    """Types words with no pause at all after the hotkey, and counts the keys that the draft has collected."""
    for _ in range(PRESSES):
        press(screen, "Super_L", "Alt_L", "a")
        for letter in WORD:
            press(screen, letter)
        screen.wait_for_focus(OVERLAY)
        time.sleep(0.1)
        press(screen, "Escape")
        screen.wait_for_focus(editor.TITLE)
    press(screen, "Super_L", "Alt_L", "a")
    press(screen, "Return")
    questions = until(lambda: profile.column(QUESTIONS_BY_HOTKEY))
    return len(questions[0]) + 1  # the last space is not stored


def visit_windows(screen):
    """Opens the main window and Settings from the overlay, and closes both."""
    for keys, title in (("ctrl+o", "Assistant"), ("ctrl+comma", "Assistant Settings")):
        xdotool("key", keys)
        screen.wait_for_focus(title)
    xdotool("key", "ctrl+2", "sleep", "1", "key", "ctrl+w", "sleep", "1", "key", "ctrl+w")


def measure_at_rest(figures, process, screen, editor):
    time.sleep(SETTLE_SECONDS)
    figures.mebibytes_at_rest = mebibytes(process)
    figures.hotkey_milliseconds = hotkey_milliseconds(screen, editor)


def measure_use(figures, process, profile, screen, editor):
    """Asks a question and opens the windows, then reads the memory once the workers have exited."""
    profile.run("config", "set", "llm.idle_seconds", "2")
    figures.keystrokes_kept = keystrokes_kept(profile, screen, editor)
    visit_windows(screen)
    until(lambda: len(tree(process)) == 1)
    figures.mebibytes_after_use = mebibytes(process)


def measure(profile, screen, editor):
    """Starts our app and the bare one in turns. All but the start is measured in the last round."""
    ours = Figures()
    bare = Figures()
    for round_number in range(STARTS):
        is_last = round_number == STARTS - 1
        with timed_start(screen, ours, profile.spawn, profile.status) as process:
            if is_last:
                measure_at_rest(ours, process, screen, editor)
                measure_use(ours, process, profile, screen, editor)
                ours.idle_percent = idle_percent(process)
        with timed_start(screen, bare, lambda: subprocess.Popen(BARE), lambda: True) as process:
            if is_last:
                measure_at_rest(bare, process, screen, editor)
                bare.idle_percent = idle_percent(process)
    return ours, bare


def report_start(ours, bare):
    report("Tray ready", f"{ours:.2f} s", f"{bare:.2f} s", f"{ours / bare:.1f}×", "≤ 3×", ours <= 3 * bare)


def report_memory(what, ours, bare, budget):
    ratio = ours / bare
    report(what, f"{ours:.0f} MiB", f"{bare:.0f} MiB", f"{ratio:.2f}×", f"≤ {budget}×", ratio <= budget)


def report_hotkey(our_samples, bare_samples):
    ours = median(our_samples)
    bare = median(bare_samples)
    slowest = f"slowest {max(our_samples):.0f} ms"
    report("Hotkey to focused overlay", f"{ours:.0f} ms", f"{bare:.0f} ms", slowest, "≤ 30 ms", ours <= 30)


def main():
    screen = Screen()
    with profile_with_starter(is_lived_in=True) as profile:
        editor = Editor(profile.paths.home / "typed", screen)
        ours, bare = measure(profile, screen, editor)
        editor.close()

    report_start(median(ours.start_seconds), median(bare.start_seconds))
    report_memory("Memory after start", ours.mebibytes_at_rest, bare.mebibytes_at_rest, budget=2.2)
    report_memory("Memory after use", ours.mebibytes_after_use, bare.mebibytes_at_rest, budget=2.6)
    idle = ours.idle_percent
    report("Idle CPU", f"{idle:.2f}%", f"{bare.idle_percent:.2f}%", "", "< 0.3%", idle < 0.3)
    report_hotkey(ours.hotkey_milliseconds, bare.hotkey_milliseconds)
    typed = PRESSES * len(WORD)
    kept = ours.keystrokes_kept
    report("Keystrokes kept", f"{kept} of {typed}", "", "", "all", kept == typed)


if __name__ == "__main__":
    main()
