import threading

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from assistant.base.errors import StorageError
from assistant.core.tools.step import Call
from assistant.core.turns import turn_log
from assistant.ui.tray import TrayState
from tests.support.profile import PATIENCE
from tests.support.server import DONE, chunk, refuses, says, stream


def test_the_answer_streams_in_and_the_tray_shows_the_state(served, user):
    served.will(stream(chunk("First **half**"), rest := threading.Event(), chunk(", second."), DONE))
    overlay, tray = user.open_overlay(), user.shell.tray
    user.type("Why?\n")
    user.sees("First half")
    assert tray.state is TrayState.WORKING
    rest.set()
    user.sees("First half, second.")
    user.wait(
        lambda: tray.state is TrayState.IDLE and overlay.panel.transcript.verticalScrollBar().maximum() == 0
    )
    assert [item.text().split("\t")[0] for item in tray.menu.actions() if item.text()] == [
        "Ask",
        "Dictate",
        "Take meeting notes",
        "Open",
        "Privacy mode",
        "Pause for",
        "Camera",
        "Do not disturb",
        "Settings",
        "Quit",
    ]
    next(item for item in tray.menu.actions() if item.text().startswith("Privacy")).trigger()
    user.wait(lambda: tray.state is TrayState.PRIVATE)
    user.sees("Private: not saved")
    tray.set_listening(user, is_listening=True)
    assert tray.state is TrayState.LISTENING


def test_code_is_highlighted_and_copied_exactly_and_reasoning_is_folded(served, user):
    code = 'def f():\n\treturn "<a> & b"'
    served.will(
        says(
            "<think>Secret plan</think>",
            f"1. Run:\n   ```python\n   {code.replace(chr(10), chr(10) + '   ')}\n   ```\n2. Done",
        )
    )
    user.open_overlay()
    user.type("Code?\n")
    user.sees("Done")
    assert "color:#" in user.find("Code").toHtml()
    next(button for button in user.all_named("Copy") if button.accessibleDescription()).click()
    assert QApplication.clipboard().text() == code
    assert "Secret plan" not in user.text_on_screen()
    user.click("Reasoning")
    user.sees("Secret plan")


def test_an_error_offers_its_fix_and_retry(served, user):
    served.will(refuses(401), says("Now it works."))
    user.open_overlay()
    user.type("<b>Why?</b>\n")
    user.sees("needs an API key")
    assert user.find("Model settings") and "<b>Why?</b>" in user.text_on_screen()
    user.click("Retry")
    user.sees("Now it works.")
    assert "API key" not in user.text_on_screen()


@pytest.mark.parametrize("next_step", ["Retry", "follow-up", "Escape"])
def test_a_turn_that_shows_as_ended_takes_the_next_step_while_it_is_still_saved(
    served, user, monkeypatch, next_step
):
    update, saved = turn_log.update, threading.Event()

    def slow_update(db, session_id, turn, *more):
        assert turn.result is None or saved.wait(PATIENCE)
        update(db, session_id, turn, *more)

    monkeypatch.setattr(turn_log, "update", slow_update)
    served.will(refuses(401), says("Now it works."))
    overlay = user.open_overlay()
    user.type("Why?\n")
    user.sees("needs an API key")
    if next_step == "Escape":
        user.press("Escape")
    else:
        user.click("Retry") if next_step == "Retry" else user.type("And now?\n")
    saved.set()
    user.wait(overlay.isHidden) if next_step == "Escape" else user.sees("Now it works.")


def test_an_empty_question_does_nothing_and_a_huge_one_stays_in_the_box(profile, served, user):
    composer = user.open_overlay().panel.composer
    user.type("  \n")
    QApplication.clipboard().setText(huge := "word " * 400_000)
    user.press("Ctrl+V")
    user.type("?\n")
    user.sees("the limit is 1 MB")
    QApplication.clipboard().clear()
    user.press("Ctrl+A")
    user.press("Ctrl+C")
    assert composer.text() == QApplication.clipboard().text() == f"  {huge}?"
    assert profile.sql("SELECT * FROM interaction_sessions") == []
    QApplication.clipboard().clear()


def test_a_question_that_cannot_be_saved_comes_back_to_the_box(served, user, monkeypatch):
    def full(*_):
        raise StorageError("The disk is full.")

    monkeypatch.setattr(turn_log, "begin", full)
    composer = user.open_overlay().panel.composer
    user.type("Keep me\n")
    user.sees("The disk is full.")
    assert (composer.text(), served.requests) == ("Keep me", [])


def test_closing_keeps_the_draft_and_up_brings_back_the_last_chat(served, user):
    served.will(says("Old answer."))
    overlay = user.open_overlay()
    user.type("Old\n")
    user.wait(lambda: served.requests and not overlay.panel.busy)
    user.press("Escape")
    user.open_overlay()
    assert "Old answer." not in user.text_on_screen()
    user.press("Up")
    user.sees("Old answer.")
    user.type("half a thought")
    user.press("Escape")
    assert user.open_overlay().panel.composer.text() == "half a thought"


def test_with_no_model_it_says_what_is_missing(user):
    user.open_overlay()
    user.type("Hello there\n")
    user.click("Get a model")
    user.enter(user.shell.settings_dialog)
    user.sees("Best for this machine")


def test_held_keys_are_let_through_only_once_the_desktop_has_moved_the_focus(user, monkeypatch):
    overlay, let_through = user.shell.overlay, []
    focus = [int(overlay.winId()), 1, 1]  # from the end: another window has it twice
    monkeypatch.setattr(user.core.sensors, "focused_handle", focus.pop)
    monkeypatch.setattr(user.core.hotkeys, "let_typing_through", lambda: let_through.append(len(focus)))
    overlay.event(QEvent(QEvent.Type.WindowActivate))
    assert user.wait(lambda: let_through) == [0]


def test_the_trays_menu_lists_the_running_timers(user):
    step = user.do(user.core.orchestrator.act(Call("start_timer", {"seconds": 600, "label": "tea"})))
    menu = user.shell.tray.menu
    user.wait(lambda: menu.actions()[0].text().startswith("tea: "))
    user.do(user.core.orchestrator.undo(step))
    user.wait(lambda: not any(item.text().startswith("tea") for item in menu.actions()))
