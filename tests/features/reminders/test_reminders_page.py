"""Editing on the Reminders page."""


def open_page(user):
    user.shell.open_page("reminders")
    user.enter(user.shell.main_window)


def add(user, text):
    user.find("New reminder or timer").setFocus()
    user.type(f"{text}\n")


def test_a_timer_is_paused_lengthened_and_named_with_undo(user):
    open_page(user)
    add(user, "10 minutes")
    user.click("Pause Timer · 10 min")
    user.find("Resume Timer · 10 min")
    user.click("Add 1 min to Timer · 10 min")
    user.click("Edit Timer · 11 min")
    user.wait(lambda: user.find("Name").hasFocus())
    user.type("Rice\n")
    user.find("Resume Rice · 11 min")
    user.sees("Rice: paused, 11 min")
    user.press("Ctrl+Alt+Z")
    user.find("Resume Timer · 11 min")


def test_a_reminder_is_edited_in_its_card_and_a_bad_time_keeps_what_was_typed(user):
    open_page(user)
    add(user, "Call Ann on 3 May 2098 at 8 pm")
    user.click("Edit Call Ann")
    when = user.find("When")
    when.setText("whenever")
    user.click("Save")
    user.sees("is not one time")
    when.setText("9")
    user.find("Repeat").setText("weekly")
    user.click("Save")
    user.sees("Saturday 3 May 2098 at 21:00, every week")
    user.click("Skip the next time of Call Ann")
    user.sees("Saturday 10 May 2098\nCall Ann\n21:00, every week")
    user.click("Edit Call Ann")
    user.wait(lambda: user.find("Text").hasFocus())
    user.press("Escape")
    user.find("Edit Call Ann")
    assert user.shell.main_window.isVisible()


def test_the_box_asks_where_a_time_is_open(user, profile):
    open_page(user)
    add(user, "Pay before 3 May 2098")
    user.sees("Do you mean this?")
    assert profile.sql("SELECT * FROM reminders") == []
    user.press("Return")
    user.find("Edit Pay")


def test_an_item_is_dated_ticked_and_reopened(user):
    open_page(user)
    user.find("Add to the to-do list").setFocus()
    user.type("pay\n")
    user.click("Edit pay")
    user.find("Due").setText("tomorrow")
    user.click("Save")
    user.sees("Due tomorrow")
    user.click("Tick off pay")
    user.click("Completed (1)")
    user.click("Reopen pay")
    user.find("Tick off pay")
