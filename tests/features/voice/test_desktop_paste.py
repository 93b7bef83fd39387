"""Dictation on desktops like GNOME and KDE. sway stands in for them, and a scripted portal presses keys."""

import subprocess

import pytest

from assistant.base.errors import Unavailable
from assistant.features.voice.desktop_keyboard import KEYRING_NAME, DesktopKeyboard
from assistant.features.voice.service import Voice
from assistant.features.voice.settings import DESKTOP_PASTE
from tests.support.profile import until
from tests.support.sound import say
from tests.support.wayland import ScriptedPortal, Sway

INSERT = [(110, 1), (110, 0)]
SHIFT_INSERT = [(42, 1), *INSERT, (42, 0)]


class RemoteDesktop(ScriptedPortal):
    def __init__(self):
        self.keys, self.tokens_shown, self.remembers, self.is_stopped = [], [], True, False
        self.pastes = 0
        self.on_insert = self.on_paste = lambda: None
        super().__init__(
            CreateSession=lambda _: (0, {"session_handle": ("s", "/session")}),
            BindShortcuts=lambda *_: (1, {}),
            SelectDevices=self._select,
            Start=self._start,
        )
        self.plain["NotifyKeyboardKeycode"] = self._key

    def _select(self, _, options):
        self.tokens_shown.append(options.get("restore_token", ("s", None))[1])
        return (0 if options["types"] == ("u", 1) else 2), {}

    def _start(self, *_):
        self.is_stopped = False
        token = {"restore_token": ("s", f"token {len(self.tokens_shown)}")} if self.remembers else {}
        return 0, {"devices": ("u", 1)} | token

    def _key(self, _, __, *key):
        if not self.is_stopped:
            self.keys.append(key)
            if self.keys[-4:] == SHIFT_INSERT:
                self.on_paste()
                self.pastes += 1
            elif self.keys[-2:] == INSERT and self.keys[-3:] != SHIFT_INSERT[:3]:
                self.on_insert()
        return not self.is_stopped


@pytest.fixture
def desktop():
    desktop = RemoteDesktop()
    yield desktop
    desktop.close()


@pytest.fixture
async def keyboard(desktop, core):
    await core.settings.set(DESKTOP_PASTE, True)
    return core.service(Voice).keyboard


async def paste_with(keyboard):
    async with keyboard.borrowed():
        await keyboard.press_insert(with_shift=True)


def test_words_reach_the_window_behind_or_are_offered(profile, clip, desktop, tmp_path, request):
    request.addfinalizer((sway := Sway()).close)
    request.addfinalizer(profile.close)
    profile.environment = sway.environment | {"SWAYSOCK": "", "XDG_CURRENT_DESKTOP": "KDE"}
    profile.configure({"setup.done": True, "commands.enabled": False, "voice.desktop_paste": True})
    speech = clip("What is the capital of France?")
    profile.start_app("--background")
    sway.open_editor(file := tmp_path / "typed")

    def dictate(meanwhile=lambda: None):
        profile.run("trigger", "DICTATE")
        sway.wait_for_focus("Assistant voice")
        say(speech)
        meanwhile()
        profile.run("trigger", "DICTATE", "--release")

    def copy_from_popup():
        sway.wait_for_focus("Assistant popup")
        until(lambda: "Assistant popup" not in sway.windows() or sway.keys("-k", "Return"))
        return sway.run("wl-paste", "-n")

    sway.run("wl-copy", "Not this", stdout=subprocess.DEVNULL)
    desktop.on_insert = lambda: sway.keys("-k", "Insert")
    desktop.on_paste = lambda: sway.keys("-M", "shift", "-k", "Insert")
    dictate()
    until(lambda: "capital of France" in file.read_text())
    assert sway.run("wl-paste", "-n") == sway.run("wl-paste", "-np") == file.read_text()
    assert set(sway.windows()) == {"typed"}

    profile.run("trigger", "ASK")
    sway.wait_for_focus("Ask Assistant")
    dictate()
    until(lambda: desktop.pastes == 2)
    sway.wait_for_focus("Ask Assistant")  # it has outlasted the indicator
    until(lambda: "Ask Assistant" not in sway.windows() or sway.keys("-k", "Escape"))

    desktop.keys.clear()
    sway.run("wl-copy", "--clear")
    dictate(meanwhile=lambda: sway.run("swaymsg", "[title=typed] focus"))
    assert "capital of France" in copy_from_popup() and not desktop.keys

    desktop.on_paste = lambda: None
    dictate()
    assert "capital of France" in copy_from_popup() and desktop.keys == INSERT + SHIFT_INSERT
    assert file.read_text().count("France") == 1


async def test_the_desktop_is_not_asked_until_the_user_switches_it_on(desktop, core):
    with pytest.raises(Unavailable, match=DESKTOP_PASTE.label):
        await paste_with(core.service(Voice).keyboard)
    assert not desktop.calls


async def test_leave_is_held_only_for_a_paste_and_outlasts_a_restart(desktop, keyboard, core, eventually):
    await paste_with(keyboard)
    await eventually(lambda: not desktop.is_connected(desktop.last_caller))
    await core.secrets.forget_cached()
    await paste_with(DesktopKeyboard(core.settings, core.secrets, core.events))
    assert (desktop.tokens_shown, desktop.keys) == ([None, "token 1"], SHIFT_INSERT * 2)
    assert await core.secrets.read(KEYRING_NAME) == "token 2"


async def test_switching_it_off_forgets_the_leave(desktop, keyboard, core):
    await keyboard.ask_now()
    await core.settings.set(DESKTOP_PASTE, False)
    await core.settings.set(DESKTOP_PASTE, True)
    await keyboard.ask_now()
    assert (desktop.tokens_shown, desktop.keys) == ([None, None], [])


async def test_a_desktop_that_forgets_is_asked_once_and_again_when_stopped(
    desktop, keyboard, core, eventually
):
    desktop.remembers = False
    for _ in range(2):
        await paste_with(keyboard)
    assert desktop.tokens_shown == [None]
    desktop.is_stopped = True
    with pytest.raises(Unavailable, match="ask you again"):
        await paste_with(keyboard)
    await paste_with(keyboard)
    assert (desktop.tokens_shown, desktop.keys) == ([None, None], SHIFT_INSERT * 3)
    await core.settings.set(DESKTOP_PASTE, False)
    await eventually(lambda: not desktop.is_connected(desktop.last_caller))


@pytest.mark.parametrize("answer", [(1, {}), (2, {}), (0, {"devices": ("u", 0)})])
async def test_a_refusal_switches_it_off(answer, desktop, keyboard, core):
    desktop.answers["Start"] = lambda *_: answer
    with pytest.raises(Unavailable, match="not allowed"):
        await paste_with(keyboard)
    assert not core.settings.get(DESKTOP_PASTE) and not desktop.keys


async def test_with_no_portal_the_switch_goes_back_with_the_cause(desktop, keyboard, core):
    desktop.close()
    with pytest.raises(Unavailable, match="RemoteDesktop portal is missing"):
        await keyboard.ask_now()
    assert not core.settings.get(DESKTOP_PASTE)
