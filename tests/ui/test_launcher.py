"""The overlay's rows, by keyboard."""

import pytest
from PySide6.QtWidgets import QApplication

from assistant.features.desktop.settings import FOLDERS
from tests.support.server import says

pytestmark = pytest.mark.usefixtures("commands", "install")


def titles(user):
    return [row.title for row in user.shell.overlay.rows.list.rows]


def test_enter_that_outruns_the_rows_takes_the_first_and_arrows_choose(user, install):
    first, second = install("Quince"), install("Quince Editor")
    overlay = user.open_overlay()
    user.type("quince\n")
    user.wait(first.exists)
    assert not overlay.isVisible() and not second.exists()
    user.open_overlay()
    user.type("quince")
    user.press("Down")
    user.press("Return")
    user.wait(second.exists)


def test_enter_on_a_sum_copies_it_and_the_next_goes_on_from_it(profile, user):
    user.open_overlay()
    user.type("1250*12\n")
    user.wait(lambda: QApplication.clipboard().text() == "15000")
    user.wait(lambda: profile.column("SELECT result_status FROM interaction_sessions") == ["SUCCESS"])
    user.open_overlay()
    user.type("times 2\n")
    user.wait(lambda: QApplication.clipboard().text() == "30000")
    user.wait(lambda: profile.column("SELECT result_status FROM interaction_sessions") == ["SUCCESS"] * 2)
    assert user.do(user.core.chat_access.search("", 10, of_commands=False)) == []
    assert user.do(user.core.chat_access.search("1250", 10, of_commands=True))


def test_a_file_asks_as_its_tool_does_and_can_be_attached(served, user, tmp_path, opened):
    (folder := tmp_path / "docs").mkdir()
    (folder / "Lease.txt").write_text("Notice is three months.")
    user.do(user.core.settings.set(FOLDERS, [str(folder)]))
    user.open_overlay()
    user.type("lease\n")
    user.sees(str(folder / "Lease.txt"))
    assert opened() == []
    user.wait(user.find("Allow once").isEnabled)
    user.press("Ctrl+Shift+Y")
    user.wait(lambda: opened() == [str(folder / "Lease.txt")])
    user.wait(lambda: not user.shell.overlay.panel.busy)
    user.type("lease")
    user.wait(lambda: titles(user)[:1] == ["Lease.txt"])
    user.press("Alt+A")
    user.wait(lambda: user.shell.overlay.panel.context.attachments)
    served.will(says("Three months."))
    user.type("lease\n")
    user.sees("Three months.")


def test_a_file_that_a_command_found_opens_with_a_click(profile, user, tmp_path, opened):
    (folder := tmp_path / "docs").mkdir()
    (folder / "Lease.txt").write_text("Notice is three months.")
    user.do(user.core.settings.set(FOLDERS, [str(folder)]))
    user.open_overlay()
    user.type("find the file called lease\n")
    user.sees("Found 1 file")
    user.wait(lambda: not user.shell.overlay.panel.busy)
    user.click(str(folder))
    user.wait(user.find("Allow once").isEnabled)
    user.press("Ctrl+Shift+Y")
    user.wait(lambda: opened() == [str(folder / "Lease.txt")])


def test_an_item_is_ticked_from_its_row_with_undo(profile, user):
    user.open_overlay()
    user.type("add quinoa to my shopping list\n")
    user.sees("Added")
    user.type("quinoa")
    user.find("Tick off")
    user.press("Alt+T")
    user.wait(lambda: "quinoa" not in titles(user))
    assert profile.column("SELECT completed_at IS NOT NULL FROM list_items") == [1]
    user.click("Undo")
    user.wait(lambda: "quinoa" in titles(user))


def test_no_row_takes_a_follow_up(served, user, install):
    started = install("Shorter")
    served.will(says("A long answer."), says("Brief."))
    user.open_overlay()
    user.type("Why is the sky blue?\n")
    user.sees("A long answer.")
    user.type("shorter\n")
    user.sees("Brief.")
    assert not started.exists()


def test_a_window_gets_the_focus(user, terminals, screen):
    terminals.open("Behind", "x", app="Quincey")
    terminals.open("In front", "x")
    user.open_overlay()
    user.type("quincey\n")
    user.wait(lambda: screen.focused() == "Behind")


def test_a_setting_is_reached_from_the_overlay_and_from_its_own_search(user):
    user.open_overlay()
    user.type("appearance\n")
    user.wait(lambda: (focused := QApplication.focusWidget()) and focused.accessibleName() == "Appearance")
    user.press("Ctrl+F")
    user.type("unload")
    user.qtbot.keyClick(user.wait(QApplication.activePopupWidget), "\r")
    user.sees("Answers come from")
    user.press("Ctrl+F")
    user.type("speech model")
    user.qtbot.keyClick(user.wait(QApplication.activePopupWidget), "\r")
    user.sees("Understanding you")
