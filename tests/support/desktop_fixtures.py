"""Fixtures for the private desktop: its screen, other applications, and sound."""

import pytest

from tests.support.sound import pactl
from tests.support.terminals import Terminals
from tests.support.x11 import Editor, Screen, xdotool


@pytest.fixture
def desktop():
    """Asks for the private desktop, with its screen, keyring and sound. A pure rule's test does without."""


@pytest.fixture
def screen(desktop):
    screen = Screen()
    xdotool("key", "shift")  # or after five minutes of tests with no keys, the user would count as away
    yield screen
    screen.close()


@pytest.fixture
def terminals(tmp_path, screen):
    terminals = Terminals(tmp_path, screen)
    yield terminals
    terminals.close()


@pytest.fixture
def editor(tmp_path, screen):
    editor = Editor(tmp_path / "typed", screen)
    yield editor
    editor.close()


@pytest.fixture
def headset(desktop):
    """A function that plugs a second microphone in. It returns the one that pulls it out."""
    modules = []

    def load(*arguments):
        modules.append(pactl("load-module", *arguments).strip())

    def pull_out():
        pactl("unload-module", modules.pop())

    def plug_in(rate=44_100):
        load("module-null-sink", "sink_name=headset_feed", f"rate={rate}", "norewinds=1")
        about = "source_properties=device.description=Headset"
        load("module-remap-source", "source_name=headset", "master=headset_feed.monitor", about)
        return pull_out

    yield plug_in
    while modules:
        pull_out()
    pactl("set-default-source", "mic")
