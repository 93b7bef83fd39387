import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QLabel, QPushButton

from assistant.base.values import Trigger
from assistant.core.nudges.settings import COOLDOWN, DO_NOT_DISTURB, ENABLED
from assistant.core.settings import SETUP_DONE
from assistant.privacy.sensors import WINDOW_TITLE
from assistant.ui.nudges import popup as popup_module
from assistant.ui.nudges.lines import fitted
from tests.support.desk import Desk, zone_where_it_is
from tests.support.traces import Trace

OUTCOMES = "SELECT outcome FROM proactive_message_log ORDER BY nudge_id"


@pytest.fixture
def desk(user, zone):
    zone(zone_where_it_is(15))
    user.do(user.core.settings.set_many({SETUP_DONE: True, WINDOW_TITLE: True}))
    yield (desk := Desk(user.core))
    user.do(desk.stop())


@pytest.fixture
def nudge(user, desk):
    def show(trace=None):
        user.do(desk.start(trace or Trace(step=10).type(100)))
        user.do(desk.pause_for_nudge())
        user.wait(user.shell.nudge_popup.isVisible)
        return user.shell.nudge_popup

    return show


def shown_in(window, kind):
    return [each.text() for each in window.findChildren(kind) if each.isVisible() and each.text()]


def were_ignored(profile, days_ago):
    for days in days_ago:
        profile.sql(
            "INSERT INTO proactive_message_log VALUES (NULL, 1, 'long_stretch', '', datetime('now', ?), "
            "'LULL', 0, 'Old', 'Text', 'Why', '{}', 'IGNORED', NULL, 0, 0)",
            f"-{days} days",
        )


def test_the_popup_has_four_lines_at_most_and_says_why(profile, user, nudge):
    title = "<b>計画</b> " + "W" * 300
    popup = nudge(Trace(step=10).work(30, ("Code", title)).away(40).type(1 / 6))
    assert sorted(shown_in(popup, QPushButton)) == ["Dismiss", "Recap", "Snooze", "Why this?"]
    text = max(shown_in(popup, QLabel), key=len)
    assert "<b>計画</b>" in text and text.count("\n") <= 2 and popup.width() == popup_module.WIDTH
    user.click("Why this?", popup)
    assert any(each.startswith("You were away for 40 min") for each in shown_in(popup, QLabel))
    user.click("Never this", popup)
    user.wait(lambda: profile.column(OUTCOMES) == ["NEVER"] and not popup.isVisible())
    user.open_settings("Nudges")
    assert not user.find("Welcome back").isChecked()
    user.sees("Taken up 0 of 1")


@given(st.text(st.sampled_from("iW 語😀\n"), max_size=400))
def test_any_text_is_fitted(qapp, text):
    lines = fitted(text, qapp.font(), 200, 3).split("\n")
    assert len(lines) <= 3 and all(QFontMetrics(qapp.font()).horizontalAdvance(it) <= 201 for it in lines)


@pytest.mark.parametrize(("action", "outcome"), [("SNOOZE_NUDGE", "SNOOZED"), ("DISMISS_NUDGE", "DISMISSED")])
def test_hotkeys_answer_it(profile, user, nudge, action, outcome):
    user.do(user.core.actions.run(action, Trigger.USER_HOTKEY))  # with none showing, nothing happens
    popup = nudge()
    user.do(user.core.actions.run("EXPLAIN_NUDGE", Trigger.USER_HOTKEY))
    user.wait(lambda: "Never this" in shown_in(popup, QPushButton))
    user.do(user.core.actions.run(action, Trigger.USER_HOTKEY))
    assert profile.column(OUTCOMES) == [outcome] and not popup.isVisible()


def test_it_fades_and_waits_on_the_today_page(profile, user, nudge, monkeypatch):
    monkeypatch.setattr(popup_module, "STAYS_MS", 300)
    popup = nudge()
    user.wait(lambda: not popup.isVisible() and profile.column(OUTCOMES) == ["UNSEEN"])
    user.shell.open_page("today")
    user.enter(user.shell.main_window)
    user.sees("You have been at it for 1 h 40 min.")
    user.click("Take 5 minutes")
    user.enter(user.shell.overlay)
    user.sees("Timer “Break” set for 5 min")
    user.wait(lambda: "Time for a break?" not in shown_in(user.shell.main_window, QLabel))
    assert profile.column(OUTCOMES) == ["ACCEPTED"]


def test_it_asks_what_is_in_the_way_and_settings_can_start_afresh(profile, user, nudge):
    were_ignored(profile, (5, 4))
    popup = nudge()
    assert "What is in the way?" in shown_in(popup, QLabel)
    assert sorted(shown_in(popup, QPushButton)) == ["Bad timing", "Never this", "Too often", "Why this?"]
    user.click("Too often", popup)
    user.wait(lambda: profile.column(OUTCOMES)[-1] == "TOO_OFTEN")
    user.open_settings("Nudges")
    user.sees("Resting until")
    user.click("Start afresh")
    user.wait(lambda: "Resting" not in user.text_on_screen())


def test_none_comes_over_the_overlay(user, desk):
    user.open_overlay()
    asked, is_open = [], desk.nudges.overlay_is_open

    async def noted():
        asked.append(await is_open())
        return asked[-1]

    desk.nudges.overlay_is_open = noted
    user.do(desk.start(Trace(step=10).type(100)))
    user.do(desk.see(idle_seconds=10))
    assert user.wait(lambda: asked)[0] and not desk.nudges.showing
    user.press("Escape")
    assert user.do(desk.pause_for_nudge())


def test_settings_say_why_it_is_silent_and_the_tray_has_do_not_disturb(user, desk):
    user.do(desk.start())
    user.open_settings("Nudges")
    user.sees("Ready")
    user.sees("Nothing is known of yesterday")
    next(each for each in user.shell.tray.menu.actions() if each.text() == DO_NOT_DISTURB.label).trigger()
    user.sees("Silent right now: do-not-disturb is on.")
    user.fill(COOLDOWN.label, "45")
    user.wait(lambda: user.core.settings.get(COOLDOWN) == 2700)


def test_the_first_run_offers_nudges_switched_on(user):
    user.shell.greet(background=False)
    user.enter(user.shell.first_run)
    assert user.find(ENABLED.label).isChecked()
    user.click(ENABLED.label)
    user.wait(lambda: not user.core.settings.get(ENABLED))
