"""The core, the desktop and the user do not wait for a window. Each test picks the worst moment."""

import asyncio
import threading
from concurrent import futures
from contextlib import contextmanager

import pytest
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from assistant.base.errors import Unavailable
from assistant.base.values import Result, Trigger
from assistant.core.chats.chat import Chat
from assistant.core.chats.snapshot import Turn
from assistant.core.tools.step import Call
from assistant.features.library.service import Library
from assistant.features.writing.service import Writing
from assistant.ui.bridge import RepeatedRequest
from tests.support.profile import PATIENCE, until
from tests.support.server import chunk, says, stream
from tests.support.x11 import ASK_KEYS, xdotool


class GuardedChat(Chat):
    """It fails the test if a window looks at it."""

    def __getattribute__(self, name):
        assert name.startswith("__") or threading.current_thread().name == "core", name
        return super().__getattribute__(name)


def in_core(user, function):
    async def call():
        return function()

    return user.shell.bridge.run(call()).result(PATIENCE)


def test_escape_closes_the_overlay_if_the_answer_ended_before_the_window_heard_of_it(profile, served, user):
    may_end = threading.Event()
    served.will(stream(chunk("Half"), may_end, chunk(" and whole.", "stop")))
    overlay = user.open_overlay()
    user.type("Why?\n")
    user.sees("Half")
    may_end.set()
    until(lambda: profile.column("SELECT result_status FROM interaction_sessions") == ["SUCCESS"])
    assert overlay.panel.busy  # no event has been delivered meanwhile
    overlay.keyPressEvent(QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Escape, Qt.KeyboardModifier.NoModifier))
    assert not overlay.isVisible()


@pytest.mark.parametrize("place", ["overlay", "Chats page"])
def test_stop_does_nothing_else_when_the_answer_ends_at_once(served, user, monkeypatch, place):
    served.will(stream(chunk("Half"), served.never), says("Sent too early."))
    window, run = user.open_overlay(), user.shell.bridge.run
    user.type("Why?\n")
    user.sees("Half")
    chat = Chat.of(window.panel.chat.handle)
    if place == "Chats page":
        user.press("Ctrl+O")
        window = user.enter(user.shell.main_window)
    user.type("Not yet")

    def run_to_the_end(*arguments):
        futures.wait([future := run(*arguments)], PATIENCE)
        return future

    monkeypatch.setattr(user.shell.bridge, "run", run_to_the_end)
    user.press("Escape") if place == "overlay" else user.click("Stop")
    assert [turn.result for turn in chat.turns] == [Result.CANCELED]
    assert window.isVisible()


def test_a_question_counts_as_running_at_the_moment_that_the_core_takes_it(user, monkeypatch):
    panel = user.shell.overlay.panel
    monkeypatch.setattr(user.shell.bridge, "run", lambda work, *_: work.close())
    chat = Chat.of(panel.chat.handle)
    panel.composer.insert_text("Why?")
    panel.submit()
    assert panel.busy
    user.shell.bridge.announced.emit(chat.updated())
    assert panel.busy
    chat.turns, chat.busy = (Turn("Why?"),), True
    assert panel.busy
    user.shell.bridge.announced.emit(chat.updated())
    assert panel.busy


ANSWERED = Turn("Why?", answer="So.", result=Result.SUCCESS)


@pytest.mark.parametrize("keys", ["x", "Ctrl+Z", "Ctrl+Return"])
def test_a_chat_may_be_erased_in_the_middle_of_a_keystroke(user, keys):
    panel = user.open_overlay().panel
    chat = in_core(user, lambda: GuardedChat(turns=(ANSWERED,)))
    panel.show_chat(in_core(user, lambda: chat.snapshot()))

    def erase():
        chat.turns = ()
        user.core.events.publish(chat.updated())

    in_core(user, erase)
    with user.qtbot.captureExceptions() as errors:
        user.press(keys)
        user.wait(lambda: not panel.chat.turns)
    assert not errors


def test_a_chat_that_changed_on_its_way_to_a_window_is_caught_up_with(user):
    chat = Chat(turns=(Turn("Why?"),), busy=True)
    old = chat.snapshot()
    chat.turns, chat.busy = (ANSWERED,), False
    panel = user.open_overlay().panel
    panel.show_chat(old)
    user.sees("So.")
    assert not panel.busy


def test_only_the_newest_reply_to_a_repeated_request_is_delivered(user):
    request, replies, may_end = RepeatedRequest(user.shell.bridge), [], asyncio.Event()

    async def slow(fails):
        await may_end.wait()
        if fails:
            raise Unavailable("old failure")
        return "old"

    for work in (slow(True), slow(False), asyncio.sleep(0, "new")):
        request.run(work, replies.append, replies.append)
    user.wait(lambda: not request.is_waiting)
    user.shell.bridge.call(may_end.set)
    user.do(asyncio.sleep(0.01))
    assert replies == ["new"]


def test_a_tool_is_recorded_although_the_windows_do_not_draw(profile, user):
    acting = user.core.orchestrator.act(Call("add_to_list", {"items": ["tea"]}))
    assert user.shell.bridge.run(acting).result(PATIENCE).id  # this thread is the one that would draw


@contextmanager
def core_held_up(user):
    user.shell.bridge.call((go_on := threading.Event()).wait, PATIENCE)
    try:
        yield
    finally:
        go_on.set()


@pytest.mark.parametrize("keys", [ASK_KEYS, "super+alt+j", "super+alt+e"])
def test_a_hotkey_closes_its_window_however_late_it_is_handled(user, editor, keys):
    xdotool("key", keys)
    window = user.wait(QApplication.activeWindow)
    xdotool("key", "x")  # it arrives once the first press is over
    user.wait(lambda: "x" in (QApplication.focusWidget().property(it) for it in ("text", "plainText")))
    with core_held_up(user):
        xdotool("key", keys)
        user.wait(lambda: not window.isActiveWindow())  # the key's grab has the keyboard
        user.wait(lambda: not any(it.isActive() and it.isSingleShot() for it in window.findChildren(QTimer)))
        assert window.isVisible()
    user.wait(window.isHidden)
    assert editor.typed() == ""


@pytest.mark.parametrize(("page", "box"), [("chats", "Search chats"), ("search", "Search everything")])
def test_enter_opens_a_hit_for_the_words_in_the_box_and_not_for_earlier_ones(minilm, served, user, page, box):
    served.will(says("About apples."), says("About ferries."))
    for question in ("apples", "ferries"):
        user.do(user.core.orchestrator.ask(question, Chat(), Trigger.UI_CLICK))
    user.shell.open_page(page)
    user.enter(user.shell.main_window)
    user.find(box).setFocus()
    user.type("ferries")
    user.sees("About ferries.")
    with core_held_up(user):
        user.press("Ctrl+A")
        user.type("apples\n")
    user.wait(lambda: [view.toPlainText() for view in user.all_named("Answer")] == ["About apples."])


def test_a_chat_that_is_slow_to_open_does_not_replace_one_that_was_picked_later(served, user, monkeypatch):
    questions = ("apples", "ferries", "kites")
    served.will(*(says(f"About {question}.") for question in questions))
    for question in questions:
        user.do(user.core.orchestrator.ask(question, Chat(), Trigger.UI_CLICK))
    user.shell.open_page("chats")
    user.enter(user.shell.main_window)
    user.sees("About kites.")
    open_chat, may_open, opened = user.core.chats.open, asyncio.Event(), []

    async def ferries_come_late(chat_id):
        chat = await open_chat(chat_id)
        if chat.title == "ferries":
            await may_open.wait()
        opened.append(chat.title)
        return chat

    monkeypatch.setattr(user.core.chats, "open", ferries_come_late)
    for position in (1, 2):
        user.find("Saved chats").setCurrentRow(position)
    user.sees("About apples.")
    user.shell.bridge.call(may_open.set)
    user.wait(lambda: opened == ["apples", "ferries"])
    user.do(asyncio.sleep(0.01))
    assert "About apples." in user.text_on_screen()


def test_enter_opens_a_wiki_page_that_is_not_listed_yet(user):
    user.do(user.core.service(Library).wiki.create("Tidal power"))
    user.shell.open_page("library")
    user.enter(user.shell.main_window)
    with core_held_up(user):
        user.click("Wiki")
        user.find("Find a page").setFocus()
        user.type("tidal\n")
    user.sees("Your notes")


@pytest.fixture
def draft(served, user):
    user.shell.open_page("drafts", ("", "Their is a fault."))
    user.enter(user.shell.main_window)
    user.wait(lambda: (box := user.find("Draft")).toPlainText() and box.hasFocus())


def timer_that_waits_in(due):
    return type("Timer", (QTimer,), {"singleShot": staticmethod(lambda *it: due.append(it))})


def test_a_windows_late_claim_to_the_focus_does_not_close_a_newer_one(draft, user, screen, monkeypatch):
    claims, due, take_focus = [], [], user.core.sensors.take_focus
    monkeypatch.setattr("assistant.ui.summoning.summoner.QTimer", timer_that_waits_in(due))
    monkeypatch.setattr(user.core.sensors, "take_focus", lambda it: take_focus(it) or claims.append(it))
    with core_held_up(user):
        user.shell.present(user.shell.main_window)
        user.press("Ctrl+E")
        menu = user.find("What to do").window()
        due.pop()[-1]()  # the menu has got the focus unaided
    user.wait(lambda: claims[-1:] == [menu.winId()] and screen.focused() == menu.windowTitle())


def test_an_enter_that_arrives_after_the_menu_has_closed_starts_nothing(draft, user, monkeypatch):
    user.press("Ctrl+E")
    box, begun = user.find("What to do"), []
    monkeypatch.setattr(
        user.core.service(Writing).suggester, "suggest", lambda *it: begun.append(it) or asyncio.sleep(0)
    )
    user.qtbot.keySequence(box, "Escape")
    assert box.window().isHidden()
    user.qtbot.keySequence(box, "Return")
    assert not begun


@pytest.mark.parametrize("action", ["ASK", "JOURNAL", "EDIT_SELECTION"])
def test_an_escape_that_arrives_after_a_window_has_closed_moves_no_focus(user, editor, monkeypatch, action):
    given = []
    monkeypatch.setattr(user.core.sensors, "give_focus_to", given.append)
    user.do(user.core.actions.run(action, Trigger.USER_HOTKEY))
    window = user.wait(QApplication.activeWindow)
    for _ in range(2):
        user.qtbot.keySequence(window, "Escape")
    user.do(asyncio.sleep(0))
    assert len(given) == 1
