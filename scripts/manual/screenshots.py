"""The manual's screenshots: what is pressed and typed for each. `scripts/screenshots` runs this."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path

from scripts.manual.sample_profile import assistant, fill
from scripts.manual.screen import App, clear_desktop, wait_for_focus, wait_for_window, wait_until, xdotool
from tests.support.sound import play, spoken

IMAGES = Path(__file__).resolve().parents[2] / "docs" / "images"
LOCAL_HOUR = 10
OVERLAY = "Ask Assistant"
MAIN_WINDOW = "Assistant"
ACTIONS = "Selected text"
# The main window's size, in pixels. A page that holds little gets the short one.
WIDTH = 1000
SHORT = 500
TALL = 700
CALL = (
    ("speaker", "john", "The kitchen needs a new window before the winter."),
    ("mic_feed", "ljspeech", "How long will that take?"),
    ("speaker", "john", "It takes about two weeks. I will send you the measurements today."),
    ("mic_feed", "ljspeech", "I will order the window by Friday."),
)

Scene = Callable[[App, Path], None]


def first_run(app: App, file: Path) -> None:
    app.photograph("Welcome to Assistant", file)


def nudge(app: App, file: Path) -> None:
    """The morning briefing comes by itself, at the first lull after some input."""
    assistant("config", "set", "nudges.enabled", "true")
    app.press("shift")
    app.photograph("Assistant nudge", file, has_own_border=True)
    app.press("super+alt+n")
    assistant("config", "set", "nudges.enabled", "false")


def overlay(app: App, file: Path) -> None:
    app.open("super+alt+a", OVERLAY)
    app.enter("What is the capital of France?")
    app.type("remind me to call the dentist tomorrow at 3")
    photograph_overlay(app, file)


def rows(app: App, file: Path) -> None:
    app.open("super+alt+a", OVERLAY)
    app.type("budget")
    photograph_overlay(app, file)


def approval(app: App, file: Path) -> None:
    app.open("super+alt+a", OVERLAY)
    app.enter("$ git status")
    app.photograph(OVERLAY, file, has_own_border=True)
    app.press("ctrl+shift+n", "ctrl+n", "Escape")


def cited_answer(app: App, file: Path) -> None:
    app.open("super+alt+a", OVERLAY)
    app.enter("what do my notes say about the temples in Kyoto?")
    photograph_overlay(app, file)


def senses(app: App, file: Path) -> None:
    with text_selected("build.log", "ModuleNotFoundError: No module named 'requests'"):
        app.open("super+alt+a", OVERLAY)
        app.type("What does this error mean?")
        photograph_overlay(app, file)


def actions(app: App, file: Path) -> None:
    with text_selected("reply.txt", "Thanks for you're message, I will send the figures tomorow."):
        app.open("super+alt+e", ACTIONS)
        app.photograph(ACTIONS, file, has_own_border=True)
        app.press("Escape")


def reminders(app: App, file: Path) -> None:
    open_page(app, "ctrl+3", SHORT)
    photograph_page(app, file)


def today(app: App, file: Path) -> None:
    open_page(app, "ctrl+1", TALL)
    photograph_page(app, file)


def journal(app: App, file: Path) -> None:
    open_page(app, "ctrl+4", TALL)
    photograph_page(app, file)


def memory(app: App, file: Path) -> None:
    open_page(app, "ctrl+5", SHORT)
    photograph_page(app, file)


def search(app: App, file: Path) -> None:
    open_page(app, "ctrl+6", SHORT)
    app.type("trouble sleeping")
    photograph_page(app, file)


def health(app: App, file: Path) -> None:
    open_page(app, "ctrl+7", TALL)
    photograph_page(app, file)


def wiki(app: App, file: Path) -> None:
    open_page(app, "ctrl+8", TALL)
    app.press("ctrl+Tab", "ctrl+f")
    app.enter("Kyoto")
    app.press("ctrl+a", "Delete")
    photograph_page(app, file)


def meeting(app: App, file: Path) -> None:
    """The app is never idle while it listens, so the keys do not wait for that."""
    for voice in {voice for _, voice, _ in CALL}:
        assistant("models", "install", f"piper-{voice}")
    models = Path(os.environ["ASSISTANT_MODELS"])
    turns = [(device, spoken(text, models, voice)) for device, voice, text in CALL]
    assistant("meetings", "start", "Kitchen window")
    assistant("trigger", "TAKE_MEETING_NOTES")  # which shows the notes that are being taken
    wait_for_focus(MAIN_WINDOW)
    xdotool("getactivewindow", "windowsize", str(WIDTH), str(SHORT))
    for device, clip in turns:
        play(clip, device)
    xdotool("type", "before the winter, two weeks")
    assistant("meetings", "stop")
    photograph_page(app, file)


def photograph_overlay(app: App, file: Path) -> None:
    """Take the overlay's picture, and leave it empty and closed for the next scene."""
    app.photograph(OVERLAY, file, has_own_border=True)
    app.press("ctrl+a", "Delete", "ctrl+n", "Escape")


def open_page(app: App, key: str, height: int) -> None:
    app.open("super+alt+o", MAIN_WINDOW)
    xdotool("getactivewindow", "windowsize", str(WIDTH), str(height))
    app.press(key)


def photograph_page(app: App, file: Path) -> None:
    """Take the main window's picture, and close it, so that the next scene does not sense it."""
    app.photograph(MAIN_WINDOW, file)
    app.press("ctrl+w")


@contextlib.contextmanager
def text_selected(file_name: str, text: str) -> Iterator[None]:
    """Have a text editor in front, with this text selected in it."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, file_name)
        file.write_text(text, encoding="utf-8")
        with subprocess.Popen(["mousepad", file], stderr=subprocess.DEVNULL) as editor:
            try:
                window_id = wait_for_window(".* - Mousepad")
                # Mousepad's own title would show the temporary folder.
                xdotool("set_window", "--name", file_name, window_id)
                wait_for_focus(file_name)
                xdotool("key", "ctrl+a")
                yield
            finally:
                editor.terminate()


@contextlib.contextmanager
def running_app() -> Iterator[App]:
    with subprocess.Popen(["assistant"]) as process:
        try:
            wait_until(lambda: json.loads(assistant("status", "--json"))["running"], "the app answers")
            app = App(process.pid)
            app.wait_until_idle()
            yield app
        finally:
            process.terminate()


def move_to_the_morning() -> None:
    """Choose the time zone in which it is mid-morning, so that the pictures look alike at any hour."""
    hours_west = (datetime.now(UTC).hour - LOCAL_HOUR + 12) % 24 - 12
    os.environ["TZ"] = f"Etc/GMT{hours_west:+}"
    time.tzset()


def take(scenes: list[Scene], wanted: list[str]) -> None:
    """Start the app, and play those of the scenes that are wanted. No names means all."""
    with running_app() as app:
        for scene in scenes:
            name = scene.__name__.replace("_", "-")
            if not wanted or name in wanted:
                scene(app, IMAGES / f"{name}.png")


def main(wanted: list[str]) -> None:
    move_to_the_morning()
    clear_desktop()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ASSISTANT_HOME"] = f"{folder}/profile"
        take([first_run], wanted)
        fill(Path(folder))
        pages = [reminders, today, journal, memory, search, health, wiki]
        take([nudge, *pages, overlay, rows, approval, cited_answer, senses, actions, meeting], wanted)


if __name__ == "__main__":
    main(sys.argv[1:])
