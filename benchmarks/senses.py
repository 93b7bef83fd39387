"""Reading a window beside plain RapidOCR, the CPU of the timeline and camera, and privacy mode's delay."""

import asyncio
import time
from collections import defaultdict
from functools import partial
from statistics import median

import jiwer
import numpy as np

from assistant.base.picture import Picture, Rect
from assistant.core.core import Core
from assistant.inference.onnx import runtime
from assistant.privacy.screen import SCREEN_CAPTURE, Shot
from benchmarks.common import milliseconds_since, profile_with_starter, report
from benchmarks.measures import hotkey_milliseconds, idle_percent, press
from tests.support.faces import film, install_face_models
from tests.support.pictures import log_lines, window_of
from tests.support.profile import has_ended, until
from tests.support.sound import microphone_is_open
from tests.support.x11 import Editor, Screen

ROUNDS = 5
LINES = 35
SWITCHES = 10
FILM = "face.avi"
CPU_SECONDS = 60


def windows_of_round(round_number):
    """Gives the lines that each reading of a round is shown, in order. "plain" is RapidOCR's own."""
    first = round_number * 101
    lines = log_lines(LINES, first=first)
    changed = [*lines[:20], "The job was retried and failed again", *lines[21:]]
    scrolled = [*changed[2:], *log_lines(2, first=first + 50)]
    return {"plain": lines, "new": lines, "one line changed": changed, "scrolled by two lines": scrolled}


async def time_readings(profile):
    """Lists each reading's seconds and error rates. Ours include the way to the worker, and masking."""
    runtime()
    from rapidocr import RapidOCR

    plain = RapidOCR(params={"Global.log_level": "critical"})
    times = defaultdict(list)
    errors = defaultdict(list)
    async with Core(profile.paths).running() as core:
        await core.settings.set(SCREEN_CAPTURE, True)
        for round_number in range(ROUNDS + 1):  # the first warms both up
            for name, shown in windows_of_round(round_number).items():
                image = window_of(shown)
                pixels = bytearray(np.pad(image, ((0, 0), (0, 0), (0, 1))).tobytes())
                time.sleep(1)  # the other's threads spin for a while
                began = time.perf_counter()
                if name == "plain":
                    text = "\n".join(plain(image).txts)
                else:
                    text = await core.screen.text_of(Shot(Picture(Rect(0, 0, 1280, 800), pixels)))
                if round_number:
                    times[name].append(time.perf_counter() - began)
                    errors[name].append(jiwer.cer("\n".join(shown), text))
    return times, errors


def report_readings(profile):
    times, errors = asyncio.run(time_readings(profile))
    base = median(times.pop("plain"))
    for name, seconds in times.items():
        ours = median(seconds)
        limit = 1.2 if name == "new" else 0.25
        wrong = f"wrong letters {np.mean(errors[name]):.2%}, plain {np.mean(errors['plain']):.2%}"
        figure = f"{ours / base:.2f}×; {wrong}"
        report(
            f"Window, {name}", f"{ours:.2f} s", f"{base:.2f} s", figure, f"≤ {limit}×", ours <= limit * base
        )


def camera_process(app):
    """Finds the child that has the film open, if one has."""
    for child in app.children():
        if any(FILM in file.path for file in child.open_files()):
            return child
    return None


def privacy_delay(profile, screen, app):
    """Times from the key press until the camera's process has ended and the microphone is closed."""
    camera = until(partial(camera_process, app))
    profile.run("trigger", "PUSH_TO_TALK")
    until(microphone_is_open)
    time.sleep(1)
    began = time.perf_counter()
    press(screen, "Super_L", "Alt_L", "x")
    while not has_ended(camera) or microphone_is_open():
        time.sleep(0.001)
    delay = milliseconds_since(began)
    time.sleep(0.5)
    press(screen, "Super_L", "Alt_L", "x")
    return delay


def report_privacy_delay(profile, screen, app):
    delays = [privacy_delay(profile, screen, app) for _ in range(SWITCHES)]
    slowest = f"slowest {max(delays):.0f} ms"
    report("Privacy mode", f"{median(delays):.0f} ms", "", slowest, "≤ 200 ms", max(delays) <= 200)


def report_cpu(profile, app):
    """Turns the timeline on, and then the camera. Both stay on."""
    time.sleep(8)  # the day's backup
    bare = idle_percent(app)
    for what, key, limit in (
        ("Timeline on", "timeline.enabled", 0.5),
        ("Camera on too", "emotion.camera", 3),
    ):
        profile.run("config", "set", key, "true")
        time.sleep(5)
        used = idle_percent(app, CPU_SECONDS)
        report(f"CPU, {what}", f"{used:.2f}%", f"{bare:.2f}%", "", f"< {limit}%", used < limit)


def report_hotkey(profile, screen, editor):
    profile.run("config", "set", "emotion.camera", "false")
    for key in ("context.window_title", "context.selected_text"):
        profile.run("config", "set", key, "true")
    sensing = median(hotkey_milliseconds(screen, editor))
    for key in ("context.window_title", "context.selected_text", "context.screen_capture"):
        profile.run("config", "set", key, "false")
    blind = median(hotkey_milliseconds(screen, editor))
    what = "Hotkey to overlay, all senses on"
    report(what, f"{sensing:.0f} ms", f"{blind:.0f} ms", "", "≤ 30 ms", sensing <= 30)


def main():
    screen = Screen()
    with profile_with_starter(is_lived_in=True) as profile:
        report_readings(profile)
        install_face_models(profile)
        profile.configure({"emotion.camera_source": film(profile.paths.home / FILM)})
        profile.configure({"timeline.enabled": False, "emotion.rhythm": False})  # for the baseline
        editor = Editor(profile.paths.home / "typed", screen)
        app = profile.start_app()
        report_cpu(profile, app)
        report_privacy_delay(profile, screen, app)
        report_hotkey(profile, screen, editor)
        editor.close()


if __name__ == "__main__":
    main()
