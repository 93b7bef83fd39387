"""What the gate says of the window in front, where that is excluded or of nobody known."""

from contextlib import closing

import pytest
from Xlib import Xatom

from assistant.base.errors import Refused
from assistant.privacy.sensors import Sensors


@pytest.fixture
async def sensors(core):
    with closing(Sensors(core.settings, core.privacy)) as sensors:
        yield sensors


async def test_the_doctor_is_told_the_application_but_not_an_excluded_one(sensors, terminals):
    assert sensors.app_in_front() == ""
    terminals.open("notes", "walrus")
    assert sensors.app_in_front() == "XTerm"
    terminals.open("vault", "harpsichord", "KeePassXC")
    assert sensors.app_in_front() == "an excluded application"


async def test_a_window_of_no_known_application_counts_as_excluded(sensors, terminals, screen):
    terminals.open("vault", "harpsichord")
    window = screen.window_titled("vault")
    for name in (Xatom.WM_CLASS, screen.display.intern_atom("_NET_WM_PID")):
        window.delete_property(name)
    screen.display.sync()
    assert sensors.app_in_front() is None
    assert sensors.focus_is_excluded() and sensors.sample(title=True).title == ""


async def test_on_gnome_and_kde_an_excluded_windows_selection_is_not_read(sensors, terminals, monkeypatch):
    monkeypatch.setattr("assistant.privacy.sensors.confines_applications", lambda: True)
    terminals.open("vault", "harpsichord", "KeePassXC")
    with pytest.raises(Refused, match="excluded"):
        sensors.selection_to_edit()
