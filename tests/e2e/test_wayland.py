import os
import subprocess
import tempfile
from pathlib import Path

import pytest
from filelock import FileLock
from PIL import Image

from assistant.base.combo import Combo
from assistant.base.errors import Refused
from assistant.base.picture import Rect
from assistant.base.values import AttachmentKind
from assistant.core.control import hotkeys
from assistant.native import attention
from assistant.native.hotkeys import portal as portal_hotkeys
from assistant.privacy.manager import PRIVACY_MODE
from assistant.privacy.sensors import Sensed
from tests.support.desk import zone_where_it_is
from tests.support.profile import until
from tests.support.server import says
from tests.support.sound import microphone_is_open, say
from tests.support.wayland import ScriptedPortal, Sway

FAULTY, FIXED = "Their is a walrus.", "There is a walrus. ✓"


@pytest.fixture
def sway(profile, monkeypatch):
    sway = Sway()
    for name, value in sway.environment.items():
        monkeypatch.setenv(name, value)
    yield sway
    profile.close()
    sway.close()


@pytest.fixture
def only_screenshot(desktop):
    """sway's portal writes every picture to the same file, whichever desktop it serves."""
    with FileLock(Path(tempfile.gettempdir(), "assistant-tests-screenshot.lock")):
        yield


@pytest.fixture
def portal(monkeypatch, desktop):
    """A desktop like GNOME or KDE: portals, and no word about windows."""
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-9")
    monkeypatch.setattr(portal_hotkeys, "_withheld", {})
    portal = ScriptedPortal(
        CreateSession=lambda *_: (0, {"session_handle": ("s", "/session")}),
        BindShortcuts=lambda _, listed, *__: (0, {"shortcuts": ("a(sa{sv})", listed)}),
    )
    yield portal
    portal.close()


def test_on_sway_the_overlay_floats_and_a_selection_is_replaced_and_restored(profile, served, sway, tmp_path):
    profile.start_app("--background")
    sway.open_editor(file := tmp_path / "typed")
    sway.run("wl-copy", "Mine", stdout=subprocess.DEVNULL)
    sway.keys(FAULTY, "-M", "ctrl", "a")
    until(lambda: sway.run("wl-paste", "-np") == FAULTY)
    profile.run("trigger", "ASK")
    assert sway.wait_for_focus("Ask Assistant")["type"] == "floating_con"
    sway.keys("-k", "Escape")
    sway.wait_for_focus("typed")
    served.will(says(FIXED))
    profile.run("trigger", "WRITE_FIX")
    sway.wait_for_focus("Selected text")
    until(lambda: "Selected text" not in sway.windows() or sway.keys("-M", "ctrl", "-k", "Return"))
    assert not until(lambda: sway.windows().get("Assistant popup"))["focused"]
    assert (file.read_text(), sway.run("wl-paste", "-n")) == (FIXED, "Mine")
    profile.run("trigger", "EDIT_SELECTION")
    sway.wait_for_focus("Selected text")
    sway.keys("rest", "-k", "Return")
    until(lambda: file.read_text() == FAULTY)


def test_on_sway_dictation_is_typed_and_a_nudge_leaves_the_focus(profile, clip, sway, tmp_path):
    profile.environment["TZ"] = zone_where_it_is(9)
    profile.configure({"setup.done": True, "commands.enabled": False, "nudges.enabled": True})
    profile.sql(
        "INSERT INTO list_items (user_id, list_name, text, created_at) "
        "VALUES (1, 'to-do', 'Taxes', CURRENT_TIMESTAMP)"
    )
    speech = clip("What is the capital of France?")
    profile.start_app("--background")
    assert "Exec=" in Path(os.environ["XDG_DATA_HOME"], "applications/local.assistant.desktop").read_text()
    sway.open_editor(file := tmp_path / "typed")
    profile.run("trigger", "DICTATE")
    until(microphone_is_open)
    say(speech)
    profile.run("trigger", "DICTATE", "--release")
    until(lambda: "capital of France" in file.read_text())
    nudge = until(lambda: sway.windows().get("Assistant nudge"))
    assert (nudge["focused"], nudge["app_id"]) == (False, "local.assistant")


def test_sway_takes_the_lines_that_are_shown(profile, sway):
    lines = profile.run("hotkeys", "lines").splitlines()
    assert any(
        it.startswith("bindsym --release Mod4+Mod1+v ") and it.endswith("PUSH_TO_TALK --release")
        for it in lines
    )
    assert all('"success": true' in sway.run("swaymsg", "--", each) for each in lines)
    assert "bindr = SUPER ALT, c, exec, " in profile.run("hotkeys", "lines", "hyprland")
    assert profile.run("hotkeys", "lines", "KDE").startswith("Super+Alt+A  /")


@pytest.mark.usefixtures("only_screenshot")
async def test_on_sway_the_window_is_read_through_the_portal_unless_excluded(sway, core, change, tmp_path):
    sway.start_portals()
    sway.open_editor(tmp_path / "typed")
    sway.keys("The walrus sleeps today")
    until(lambda: "today" in (tmp_path / "typed").read_text())
    await change(context__window_title=True, context__screen_capture=True)
    context = await core.context.finish_reading(core.context.collect())
    found = {each.kind: each.text or each.problem for each in context.attachments}
    assert found[AttachmentKind.TITLE] == "typed" and "walrus" in found[AttachmentKind.WINDOW]
    until(lambda: (core.sensors.sample().idle_seconds or 0) >= 1)
    until(lambda: sway.keys("x") or core.sensors.sample().idle_seconds == 0)
    await change(privacy__excluded_titles=["typed"])
    assert core.context.collect().attachments == ()
    assert set(core.screen.region(Rect(100, 100, 200, 200)).pixels) == {0x80}


@pytest.mark.parametrize("status", [0, 2], ids=["as published", "GNOME 48"])
async def test_a_portals_hotkeys_press_and_release(status, portal, core, eventually, monkeypatch):
    portal.answers["BindShortcuts"] = lambda _, listed, *__: (status, {"shortcuts": ("a(sa{sv})", listed)})
    await core.hotkeys.listen()
    await eventually(lambda: len(portal.calls) == 2)
    asked = {about["preferred_trigger"][1]: name for name, about in portal.calls[1][1][1]}
    portal.tell("Activated", asked["LOGO+ALT+x"])
    await eventually(lambda: core.privacy.is_on)
    portal.tell("Activated", asked["LOGO+ALT+v"])
    await eventually(lambda: core.hotkeys.held)
    portal.tell("Deactivated", asked["LOGO+ALT+v"])
    await eventually(lambda: not core.hotkeys.held)
    monkeypatch.setattr(portal_hotkeys, "REPEATS_WITHIN_SECONDS", 0)
    portal.tell("Activated", asked["LOGO+ALT+x"])  # whose release never came
    await eventually(lambda: not core.privacy.is_on)
    await core.hotkeys.probe([core.hotkeys.binding("ASK").combo])
    for is_paused in (True, False):
        await core.hotkeys.pause(is_paused)
    assert len(portal.calls) == 2
    assert set(portal.first_calls.values()) == {("Register", "local.assistant")}


@pytest.mark.parametrize("repeats", [0, 3])
async def test_on_gnome_a_key_that_stops_repeating_was_let_go(repeats, portal, eventually, monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "GNOME")
    pressed, held_for = [], []
    keys = portal_hotkeys.PortalHotkeys(pressed.append, print, lambda _, seconds: held_for.append(seconds))
    await keys.bind({(combo := Combo.parse("Super+Alt+C")): "Dictate"})
    await eventually(lambda: len(portal.calls) == 2)
    for _ in range(1 + repeats):
        portal.tell("Activated", f"Dictate {combo}")
    await eventually(lambda: held_for)
    await keys.close()
    assert pressed == [combo] and (held_for[0] > 0) == bool(repeats)


async def test_plasma_5_takes_hotkeys_with_the_session_and_may_leave_one_without_keys(
    portal, core, eventually, monkeypatch
):
    def create(options):
        listed = [
            (name, {"trigger_description": ("s", "" if name.startswith("Camera") else "Meta")})
            for name, _ in options["shortcuts"][1]
        ]
        return 0, {"session_handle": ("s", "/session"), "shortcuts": ("a(sa{sv})", listed)}

    monkeypatch.setattr(hotkeys, "RESTART_SECONDS", 0)
    portal.answers["CreateSession"] = create
    await core.hotkeys.listen()
    await eventually(lambda: "not given" in core.hotkeys.binding("TOGGLE_CAMERA").problem)
    assert not core.hotkeys.binding("ASK").problem and "BindShortcuts" not in dict(portal.calls)


@pytest.mark.parametrize("listens", [True, False])
async def test_plasma_6_is_not_asked_for_hotkeys_that_it_listens_for(
    listens, portal, eventually, monkeypatch
):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "KDE")
    pressed, name = [], f"Dictate {(combo := Combo.parse('Super+Alt+C'))}"
    portal.values["isActive"] = "b", listens
    portal.answers["ListShortcuts"] = lambda *_: (0, {"shortcuts": ("a(sa{sv})", [(name, {})])})
    await (keys := portal_hotkeys.PortalHotkeys(pressed.append, print, None)).bind({combo: "Dictate"})
    await eventually(lambda: len(portal.calls) == 2)
    portal.tell("Activated", name)
    await eventually(lambda: pressed)
    await keys.close()
    assert [*dict(portal.calls)] == ["CreateSession", "ListShortcuts" if listens else "BindShortcuts"]


async def test_a_selection_that_comes_with_the_focus_is_not_read_in_privacy_mode(portal, core):
    assert core.sensors.selection_to_edit().comes_with_focus
    assert core.sensors.selection_at_focus(lambda: FAULTY) == FAULTY
    await core.settings.set(PRIVACY_MODE, True)
    assert core.sensors.selection_at_focus(pytest.fail) == ""


def test_where_windows_are_withheld_a_selections_result_is_copied(profile, served, sway, tmp_path):
    profile.environment = {"SWAYSOCK": "", "XDG_CURRENT_DESKTOP": "KDE"}
    profile.start_app("--background")
    sway.open_editor(file := tmp_path / "typed")
    sway.keys(FAULTY, "-M", "ctrl", "a")
    until(lambda: sway.run("wl-paste", "-np") == FAULTY)
    served.will(says(FIXED))
    profile.run("trigger", "EDIT_SELECTION")
    sway.wait_for_focus("Selected text")
    until(lambda: served.requests or sway.keys("-k", "Return"))
    until(lambda: "Selected text" not in sway.windows() or sway.keys("-M", "ctrl", "-k", "Return"))
    assert FAULTY in str(served.requests)
    assert (file.read_text(), sway.run("wl-paste", "-n")) == (FAULTY, FIXED)


async def test_on_gnome_a_pause_is_known_and_a_film_holds_nudges_back(portal, core, monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "ubuntu:GNOME")
    portal.values = {"GetIdletime": ("t", 12_500), "IsInhibited": ("b", False)}
    assert core.sensors.tells_pauses() and core.sensors.sample(title=True) == Sensed(idle_seconds=12)
    assert attention.claim() == ""
    portal.values["IsInhibited"] = "b", True
    assert "keeps the screen awake" in attention.claim()
    portal.close()
    assert core.sensors.sample() == Sensed()


async def test_an_unknown_compositor_says_why_no_nudge_comes(portal, core):
    assert core.sensors.sample() == Sensed()
    assert await core.nudges.why_silent() == "this desktop does not tell when you pause"


async def test_hotkeys_that_the_user_declines_are_named_and_not_asked_for_again(
    portal, core, eventually, monkeypatch
):
    monkeypatch.setattr(hotkeys, "RESTART_SECONDS", 0)
    portal.answers["BindShortcuts"] = lambda *_: (1, {})
    await core.hotkeys.listen()
    await eventually(lambda: "not given" in core.hotkeys.binding("ASK").problem)
    assert len(portal.calls) == 2


async def test_with_no_word_about_windows_the_user_picks_in_the_desktops_dialog(
    portal, core, change, tmp_path
):
    Image.new("RGB", (4, 2), (1, 2, 3)).save(file := tmp_path / "a shot.png")
    portal.answers["Screenshot"] = lambda _, options: (
        0 if options["interactive"][1] else 2,
        {"uri": ("s", file.as_uri())},
    )
    await change(context__screen_capture=True)
    assert (await core.screen.chosen_region()).pixels[:3] == bytes([3, 2, 1]) and not file.exists()
    portal.answers["Screenshot"] = lambda *_: (1, {})
    with pytest.raises(Refused, match="cancelled"):
        await core.screen.chosen_region()
