"""The add-ons, inside the real compositors."""

import asyncio
from contextlib import closing

import pytest

from assistant.base.errors import Refused
from assistant.base.values import Ability
from assistant.native.wayland.abilities import why_not
from assistant.native.wayland.addons import addon_for_this_desktop, answers, kwin
from assistant.privacy.sensors import Sensors
from tests.support.compositors import Compositor
from tests.support.profile import until

pytestmark = pytest.mark.thorough


@pytest.fixture(params=["GNOME", "KDE"])
def compositor(request, desktop, monkeypatch):
    compositor = Compositor(request.param)
    for name, value in compositor.environment.items():
        monkeypatch.setenv(name, value)
    compositor.log_in()
    yield compositor
    compositor.log_out()


@pytest.fixture
async def sensors(compositor, core):
    with closing(Sensors(core.settings, core.privacy)) as sensors:
        yield sensors


async def test_once_installed_it_tells_of_the_window_in_front(compositor, sensors, change, monkeypatch):
    def front():
        seen = sensors.sample(title=True)
        return seen.active_app, seen.title, seen.fullscreen

    addon = addon_for_this_desktop()
    assert addon.name in why_not(Ability.WINDOWS)
    await addon.install()
    if compositor.desktop == "GNOME":
        compositor.log_out()
        compositor.log_in()
    until(lambda: answers(addon))
    assert why_not(Ability.WINDOWS) == ""

    compositor.open_window("org.example.Editor", "Walrus “notes” ✓")
    until(lambda: compositor.leave_the_overview() or front()[0])
    assert front() == ("org.example.Editor", "Walrus “notes” ✓", False)
    editor = sensors.focused_handle()
    compositor.open_window("org.example.Player", "Film", "showFullScreen")
    until(lambda: front() == ("org.example.Player", "Film", True))
    assert sensors.knows_the_clipboards_owner() and not sensors.clipboard_is_excluded()

    await change(privacy__excluded_apps=["Player"])
    assert front() == (None, "", False) and sensors.clipboard_is_excluded()
    with pytest.raises(Refused, match="excluded"):
        sensors.selection_to_edit()

    monkeypatch.setattr(kwin, "WAITS_SECONDS", 0)  # as after a long silence
    await asyncio.to_thread(sensors.give_focus_to, editor)
    until(lambda: front()[0] == "org.example.Editor")

    await addon.remove()
    assert front() == (None, "", False) and not sensors.knows_the_clipboards_owner()
    until(lambda: addon.ask() is None, "it no longer runs")
    addon.close()


def test_one_press_in_settings_installs_it_and_another_removes_it(user, monkeypatch):
    """Only the page is told that this is KDE, since the tests' own windows are X11's."""
    monkeypatch.setattr("assistant.ui.settings.senses_page.addon_for_this_desktop", kwin.KWinScript)
    compositor = Compositor("KDE")
    compositor.log_in()
    try:
        user.open_settings("Senses")
        user.click("Install the KWin script")
        user.sees("It is installed, and works.")
        user.click("Remove the KWin script")
        user.find("Install the KWin script")
        assert not kwin.KWinScript().is_installed()
    finally:
        compositor.log_out()
