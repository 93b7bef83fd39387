"""The overlay's rows with 300 applications and 200,000 files, beside rofi, which must be installed.

Usage: benchmarks/run launcher
"""

import os
import random
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from PySide6.QtCore import QEventLoop, QObject
from PySide6.QtTest import QTest
from spellchecker import SpellChecker
from Xlib import X, error

from assistant.app.tray_app import create_application
from assistant.core.launcher.service import RowsFound
from benchmarks.common import milliseconds_since, profile_with_starter, report
from benchmarks.driver import Bench, pause
from benchmarks.measures import press
from tests.support.profile import until
from tests.support.x11 import Editor, Screen

APPLICATIONS = 300
FILES = 200_000
FILES_A_FOLDER = 20
WORDS = 20_000
OPENINGS = 20
QUERIES = 40
KEY_SECONDS = 0.1
ROWS_BELOW = 70  # pixels from the top of either window


def invent(folder, chance):
    """Writes the applications and files, and returns the names of some of each."""
    words = [
        word for word, _ in SpellChecker().word_frequency.dictionary.most_common(WORDS) if word.isalpha()
    ]
    (entries := folder / "share/applications").mkdir(parents=True)
    names = [" ".join(chance.sample(words, 2)).title() for _ in range(APPLICATIONS)]
    for number, name in enumerate(names):
        keywords = ";".join(chance.sample(words, 4))
        entry = f"[Desktop Entry]\nType=Application\nName={name}\nExec=true\nKeywords={keywords}\n"
        (entries / f"{number}.desktop").write_text(entry)
    folders = [folder / "Documents"]
    for number in range(FILES // FILES_A_FOLDER):
        folders.append(chance.choice(folders) / f"{chance.choice(words)} {number}")
        folders[-1].mkdir(parents=True)
        for _ in range(FILES_A_FOLDER):
            name = " ".join(chance.choices(words, k=3))
            (folders[-1] / f"{name}.{chance.choice(('pdf', 'txt', 'jpg'))}").touch()
        if number % 30 == 0:
            names.append(name)
    return names


def has_rows(screen, before):
    """Whether a window has come up, and has ink where its rows stand."""
    for window in screen.root.query_tree().children:
        try:
            size = window.get_geometry()
            is_up = window.get_attributes().map_state == X.IsViewable and window.id not in before
            if is_up and size.height > ROWS_BELOW + 60:
                pixels = screen.root.get_image(size.x + 20, size.y + ROWS_BELOW, 200, 30, X.ZPixmap, 0xFFFFFF)
                return len(set(pixels.data)) > 16
        except error.XError:
            continue
    return False


def time_to_rows(screen, editor, bring_up):
    showing = [
        each for each in screen.root.query_tree().children if each.get_attributes().map_state == X.IsViewable
    ]
    before = {each.id for each in showing}
    began = time.perf_counter()
    process = bring_up()
    while not has_rows(screen, before):
        time.sleep(0.002)
    taken = milliseconds_since(began)
    time.sleep(0.3)
    press(screen, "Escape")
    if process:
        process.wait()
    screen.wait_for_focus(editor.TITLE)
    time.sleep(0.3)
    return taken


def compare_with_rofi(profile):
    screen = Screen()
    editor = Editor(profile.paths.home / "typed", screen)
    profile.run("ask", "timer 50 minutes")
    profile.start_app("--background")
    until(screen.tray_icon)
    time.sleep(20)  # the first pass of its jobs
    ours = []
    rofi = []
    for _ in range(OPENINGS):
        ours.append(time_to_rows(screen, editor, lambda: press(screen, "Super_L", "Alt_L", "a")))
        start = ["rofi", "-show", "drun"]
        rofi.append(
            time_to_rows(
                screen, editor, lambda start=start: subprocess.Popen(start, stderr=subprocess.DEVNULL)
            )
        )
    profile.quit_app()
    editor.close()
    figure = f"{median(rofi) / median(ours):.1f}× sooner; the first {ours[0]:.0f} ms"
    times = (f"{median(each):.0f} ms" for each in (ours, rofi))
    report("Hotkey to painted rows", *times, figure, "sooner", median(ours) < median(rofi))


class KeyTimer(QObject):
    """Times each key until the overlay has painted its first rows, and until the last have come."""

    def __init__(self, bench):
        super().__init__()
        self._overlay = bench.windows.overlay
        self._loop = QEventLoop()
        self._began = 0
        self.first = []
        self.last = []
        bench.bridge.announced.connect(self._on_event)

    def _on_event(self, event):
        if not (
            isinstance(event, RowsFound)
            and self._began
            and event.typed.text == self._overlay.panel.composer.text()
        ):
            return
        self._overlay.repaint()
        if len(self.first) == len(self.last):
            self.first.append(milliseconds_since(self._began))
        if event.is_complete:
            self.last.append(milliseconds_since(self._began))
            self._began = 0
            self._loop.quit()

    def type(self, text):
        for letter in text:
            self._began = time.perf_counter()
            QTest.keyClicks(self._overlay.panel.composer, letter)
            self._loop.exec()
            pause(KEY_SECONDS)
        self._overlay.panel.composer.reset()
        pause(KEY_SECONDS)


def time_keys(profile, names, chance):
    application = create_application()
    bench = Bench(profile)
    timer = KeyTimer(bench)
    timer.type("qxzj")  # no name fits it, so it waits until all are read
    print(f"| Reading the folders, at the first key | {max(timer.last):.0f} ms |")
    timer.first.clear()
    timer.last.clear()
    for number, name in enumerate(chance.sample(names, QUERIES)):
        typed = name.lower()[:10]
        timer.type(typed[:3] + typed[4:] if number % 4 == 0 else typed)  # one in four has a slip
    for what, taken in (("Key to its first rows", timer.first), ("Key to its last rows", timer.last)):
        slow = quantiles(taken, n=20)[-1]
        report(what, f"{slow:.0f} ms", "", f"median {median(taken):.0f} ms", "p95 < 30 ms", slow < 30)
    bench.close()
    application.quit()


def main():
    chance = random.Random(1)
    with profile_with_starter(is_lived_in=True) as profile, tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        names = invent(folder, chance)
        os.environ["XDG_DATA_DIRS"] = str(folder / "share")
        profile.configure({"files.folders": [str(folder / "Documents")], "nudges.enabled": False})
        compare_with_rofi(profile)
        time_keys(profile, names, chance)


if __name__ == "__main__":
    main()
