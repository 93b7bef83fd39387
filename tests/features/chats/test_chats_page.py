import pytest
from PySide6.QtWidgets import QApplication

from assistant.base.events import Topic
from assistant.base.values import Trigger
from assistant.core.chats.chat import Chat
from tests.support.server import says

pytestmark = pytest.mark.usefixtures("served")


@pytest.fixture
def chats(served, user):
    served.routes["/completions"] = lambda request: says(f"About {request.body['messages'][-1]['content']}")
    for topic in ("apples", "pears"):
        user.do(user.core.orchestrator.ask(topic, Chat(), Trigger.UI_CLICK))
    user.shell.open_page()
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
