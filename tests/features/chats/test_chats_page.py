import pytest
from PySide6.QtWidgets import QApplication

from assistant.base.events import Topic
from assistant.base.values import Trigger
from assistant.core.chats.chat import Chat, in_force
from assistant.core.chats.stored import load_chat
from assistant.core.commands.router import Route
from assistant.core.models.settings import INSTRUCTIONS, MODEL
from assistant.core.tools.step import Call
from assistant.ui.chat.model_status import ModelStatus
from tests.support.server import json_reply, says

pytestmark = pytest.mark.usefixtures("served")


@pytest.fixture
def chats(served, user):
    served.routes["/completions"] = lambda request: says(f"About {request.body['messages'][-1]['content']}")
    for topic in ("apples", "pears"):
        user.do(user.core.orchestrator.ask(topic, Chat(), Trigger.UI_CLICK))
    user.shell.open_page("chats")
    user.enter(user.shell.main_window)
    user.sees("About pears")
    listing = user.find("Saved chats")
    return lambda: [listing.item(row).text() for row in range(listing.count())]


def test_search_continue_rename_and_delete_by_keyboard(profile, served, user, chats):
    assert chats() == ["pears", "apples"]
    user.press("Ctrl+F")
    user.type("APPLE")
    user.wait(lambda: chats() == ["apples"])
    user.type("\n")
    user.sees("About apples")
    user.type("\ncider\n")
    user.sees("About cider")
    assert ("assistant", "About apples") in served.last_messages
    user.press("F2")
    user.type("Orchard\n")
    user.wait(lambda: chats() == ["Orchard"])
    user.press("Ctrl+Shift+Backspace")
    user.enter(user.wait(QApplication.activeModalWidget))
    assert len(profile.sql("SELECT * FROM conversations")) == 2
    user.click("Delete")
    user.sees("No chat has all of these words.")
    assert profile.column("SELECT title FROM conversations") == ["pears"]


def test_a_turn_from_the_command_line_shows_in_the_open_chat(profile, user, chats):
    profile.run("ask", "--continue", "perry")
    user.do(user.core.reloader.reload(Topic.CHATS))
    user.sees("About perry")


def test_a_long_chat_opens_at_its_end_and_can_be_read_back(user, chats):
    chat = Chat()
    for number in range(15):
        user.do(user.core.orchestrator.ask(f"n{number}.", chat, Trigger.UI_CLICK))
    user.shell.open_page("chats", chat.snapshot())
    user.sees("About n14.")
    assert "About n0." not in user.text_on_screen()
    user.click("Show earlier turns")
    in_order = lambda: sorted(user.all_named("Answer"), key=lambda view: view.mapToGlobal(view.pos()).y())  # noqa: E731
    user.wait(lambda: [view.toPlainText() for view in in_order()] == [f"About n{n}." for n in range(15)])


def test_an_edited_question_is_asked_from_that_point_and_the_old_answers_stay(served, user, chats):
    user.type("plums\n")
    user.sees("About plums")
    user.wait(lambda: len(user.all_named("Edit this question")) == 2)
    user.click("Edit this question")
    user.press("Ctrl+A")
    user.press("Delete")
    user.type("pears and figs\n")
    user.sees("About pears and figs")
    assert served.last_messages[1:] == [("user", "pears and figs")]
    assert "About plums" not in user.text_on_screen()
    user.click("Before the edit: plums")
    user.sees("About plums")
    stored = user.do(user.core.database.read(lambda db: load_chat(db, 2)))
    assert [turn.question for turn in in_force(stored.turns)] == ["pears and figs"]


def test_a_pinned_chat_comes_first_and_commands_are_apart(user, chats):
    route = Route((Call("start_timer", {"seconds": 60}),))
    user.do(user.core.orchestrator.ask("timer", Chat(), Trigger.UI_CLICK, route=route))
    user.find("Saved chats").setCurrentRow(1)
    user.sees("About apples")
    user.press("Ctrl+P")
    user.wait(lambda: chats() == ["apples", "pears"])
    user.click("Commands")
    user.wait(lambda: chats() == ["timer"])


def test_standing_instructions_go_with_a_question_to_the_model_of_the_chip(served, user, chats):
    served.routes["/models"] = json_reply({"data": [{"id": "other"}]})
    user.do(user.core.settings.set(INSTRUCTIONS, "Use metric units."))
    user.visible(ModelStatus)[0].click()
    menu = user.wait(QApplication.activePopupWidget)
    user.wait(lambda: [item for item in menu.actions() if item.text().startswith("other")])[0].trigger()
    menu.close()
    user.wait(lambda: user.core.settings.get(MODEL) == "other")
    user.do(user.core.orchestrator.ask("figs", Chat(), Trigger.UI_CLICK))
    assert served.requests[-1].body["model"] == "other" and "Use metric units." in served.last_messages[0][1]
