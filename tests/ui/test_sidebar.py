from assistant.features.journal.service import Journal
from assistant.ui.widgets.controls import Button


def links(user):
    found = [each for each in user.visible(Button) if each.property("kind") == "nav"]
    return [each.accessibleName() for each in sorted(found, key=Button.y)]


def test_a_page_waits_under_more_until_its_feature_is_used(user):
    user.shell.open_page()
    user.enter(user.shell.main_window)
    always, footer = ["Today", "Chats", "Reminders"], ["Privacy mode", "Settings", "Quit"]
    user.wait(lambda: links(user) == [*always, "Search", "More", *footer])
    user.click("More")
    unused = ["Journal", "Memory", "Health", "Library", "Drafts", "Dictations", "Meetings"]
    user.wait(lambda: links(user) == [*always, "Search", "More", *unused, *footer])
    user.click("More")
    user.do(user.core.service(Journal).entries.add("A first line."))
    user.wait(lambda: links(user) == [*always, "Journal", "Search", "More", *footer])
    user.press("Ctrl+9")
    user.sees("Your drafts")
    assert user.find("Drafts").isChecked()


def test_settings_keep_unused_features_under_more(user):
    user.open_settings(None)
    user.wait(lambda: links(user)[-1] == "More")
    assert "Voice" in links(user)
    user.click("More")
    user.wait(lambda: links(user)[-5:] == ["More", "Health", "Writing", "Self-tuning", "MCP servers"])
