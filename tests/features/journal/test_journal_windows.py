from datetime import timedelta

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QLabel, QScrollArea

from assistant.base.clock import now
from assistant.base.errors import InvalidInput, StorageError
from assistant.base.values import Trigger
from assistant.core.jobs.job import Job
from assistant.core.tools.step import Call
from assistant.features.journal.entries import Entries
from assistant.features.journal.evidence import JournalPlace
from assistant.features.journal.service import Journal
from assistant.features.journal.views.entry_card import EntryCard
from assistant.ui.widgets.controls import Button
from tests.support.importing import import_path
from tests.support.journals import DAYS, as_jrnl, write_day_one
from tests.support.server import says

ENTRIES = "SELECT raw_text FROM journal_entries"


def open_page(user, page):
    user.shell.open_page(page)
    return user.enter(user.shell.main_window)


def click_first(user, beginning):
    user.wait(lambda: [it for it in user.visible() if it.accessibleName().startswith(beginning)])[0].click()


def test_dropping_a_journal_imports_it_and_the_page_shows_its_days(minilm, user, tmp_path):
    yesterday = now().astimezone().date() - timedelta(days=1)
    (file := tmp_path / "old.txt").write_text(
        as_jrnl(yesterday - timedelta(days=13)) + "[2030-02-31 10:00] Never"
    )
    window, data = open_page(user, "journal"), QMimeData()
    user.sees("Your journal")
    data.setUrls([QUrl.fromLocalFile(file)])
    plain = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    window.dropEvent(
        drop := QDropEvent(QPointF(), Qt.DropAction.MoveAction | Qt.DropAction.CopyAction, data, *plain)
    )
    assert drop.dropAction() is Qt.DropAction.CopyAction
    user.sees("old.txt (jrnl): 14 added and 1 skipped.")
    assert "“2030-02-31 10:00” is no date" in user.find("What was left out").toPlainText()
    user.do(user.core.jobs.run_due())
    for text in (DAYS[-1], DAYS[-2], "The week in review", "Habits", "14 entries on 14 days"):
        user.sees(text)
    assert "heavy" in user.find("Mood over time").accessibleDescription()
    user.find("Calendar").setFocus()
    user.press("Up")
    user.sees(DAYS[-8])

    def entries():  # on a Monday, the open day's week has its review, which can quote the later days
        return [label.text() for card in user.visible(EntryCard) for label in card.findChildren(QLabel)]

    user.wait(lambda: any(DAYS[-8] in text for text in entries()))
    user.wait(lambda: not any(DAYS[-1] in text for text in entries()))


def fill_journal(user, tmp_path, days):
    today = now().astimezone().date()
    (file := tmp_path / "old.txt").write_text(as_jrnl(today - timedelta(days=len(days)), days))
    user.do(import_path(user.core, file))
    user.do(user.core.jobs.run_due())
    return open_page(user, "journal")


def test_scrolling_reads_on_through_time_and_shows_this_day_a_month_ago(user, tmp_path):
    window = fill_journal(user, tmp_path, [f"Thought number {number}." for number in range(40)])
    user.sees("On this day, a month ago")
    assert "Thought number 25." not in user.text_on_screen()
    card = window.findChild(EntryCard)
    [area] = [area for area in window.findChildren(QScrollArea) if area.isAncestorOf(card)]
    bar = area.verticalScrollBar()
    user.wait(bar.maximum)
    bar.setValue(bar.maximum())
    user.sees("Thought number 25.")
    assert card.isVisible() and bar.value() > 0


def test_what_recurs_and_a_tag_lead_to_their_entries(minilm, user, tmp_path):
    days = ["Had lunch with Jonas today.", "Fixed the fence. #garden", "I had two beers with Jonas."]
    fill_journal(user, tmp_path, days)
    user.click("Jonas (2 days)")
    user.wait(lambda: "fence" not in user.text_on_screen())
    user.sees(days[0])
    click_first(user, "Tag the entry")
    user.enter(user.find("Tags").window())
    user.type("Garden, friends\n")
    user.enter(user.shell.main_window)
    user.click("#Garden")
    user.sees("Fixed the fence.")
    assert days[2] in user.text_on_screen() and days[0] not in user.text_on_screen()


def test_a_mood_is_corrected_on_its_entry(user):
    open_page(user, "journal")
    user.type("I am so happy.\n")
    click_first(user, "Set the mood")
    user.click("Very heavy")
    user.sees("· Very heavy")
    user.do(user.core.jobs.run_due())
    user.wait(lambda: "very heavy" in user.find("Mood over time").accessibleDescription())


def test_an_entry_is_written_edited_and_deleted_after_asking(profile, user):
    open_page(user, "journal")
    user.type("<b>First</b>\n")
    user.sees("<b>First</b>")
    click_first(user, "Edit the entry")
    user.type(" thought")
    user.press("Alt+Left")
    user.sees("Save or cancel your change first.")
    user.press("Ctrl+Return")
    user.sees("edited")
    assert profile.column(ENTRIES) == ["<b>First</b> thought"]
    click_first(user, "Delete the entry")
    user.click("Delete")
    user.wait(lambda: profile.column(ENTRIES) == [])


def test_an_entry_belongs_to_the_day_that_it_is_typed_on(profile, user):
    open_page(user, "journal")
    user.press("Alt+Left")
    user.type("Forgot to say that it snowed.")
    user.press("Return")
    yesterday = now().astimezone().date() - timedelta(days=1)
    assert user.wait(lambda: profile.column("SELECT local_date FROM journal_entries")) == [str(yesterday)]


def test_a_begun_entry_keeps_its_day_while_another_is_looked_at(profile, user):
    open_page(user, "journal")
    user.type("Begun today.")
    user.shell.open_page("journal", JournalPlace(now().date() - timedelta(days=400)))
    user.click("Save under today")
    today = now().astimezone().date()
    assert user.wait(lambda: profile.column("SELECT local_date FROM journal_entries")) == [str(today)]


def test_a_thought_that_cannot_be_saved_comes_back(profile, user, monkeypatch):
    async def full(*_):
        raise StorageError("The disk is full.")

    user.do(user.core.actions.run("JOURNAL", Trigger.USER_HOTKEY))
    box = user.find("Journal entry")
    with monkeypatch.context() as patch:
        patch.setattr(Entries, "add", full)
        user.type("Keep me\n")
        user.sees("The disk is full.")
    assert box.text() == "Keep me"
    user.type("\n")
    user.wait(lambda: profile.column(ENTRIES) == ["Keep me"] and not box.isVisible())


def test_the_box_for_a_thought_grows_with_each_line(user):
    user.do(user.core.actions.run("JOURNAL", Trigger.USER_HOTKEY))
    box = user.find("Journal entry")
    window = box.window()
    around_the_box = window.height() - box.height()
    for _ in range(3):
        before = box.height()
        box.insert_text("A line\n")
        user.wait(lambda before=before: box.height() > before)
        user.wait(lambda: window.height() - box.height() == around_the_box)
    window.dismiss()
    box.reset()
    user.do(user.core.actions.run("JOURNAL", Trigger.USER_HOTKEY))
    user.wait(lambda: window.isVisible() and window.height() - box.height() == around_the_box)


def test_search_on_its_page_and_in_the_overlay_opens_the_item(commands, profile, user):
    profile.run("journal", "add", "Baked sourdough.")
    open_page(user, "search")
    user.type("homemade bread")
    user.sees("Baked sourdough.")
    user.type("\n")
    user.find("Calendar")
    user.open_overlay()
    user.type("? bread\n")
    user.sees("Found 1 item.")
    click_first(user, "Journal, ")
    user.enter(user.shell.main_window)
    user.sees("Baked sourdough.")


def test_a_memory_is_a_chip_that_opens_its_page_where_all_can_be_changed(commands, profile, served, user):
    served.will(says("In Lisbon."))
    open_page(user, "memory")
    for fact in ("I live in Berlin", "I live in Lisbon"):
        user.type(f"{fact}\n")
        user.sees(f"{fact}.")
    user.sees("Earlier: I live in Berlin")
    user.open_overlay()
    user.type("Which city is my home?\n")
    user.wait(lambda: [it for it in user.visible(Button) if "Memory, " in it.accessibleName()])[0].click()
    user.enter(user.shell.main_window)
    user.sees("You wrote it here")
    user.click("Edit I live in Lisbon")
    user.type(" with Al")
    user.click("Save")
    user.sees("I live in Lisbon with Al.")
    user.click("Edit Work")
    user.type("I keep bees")
    user.click("Save")
    user.find("Compose Work again")
    user.click("Delete Personal")
    user.sees("Deleted.")
    user.click("Delete I live in Lisbon with Al")
    user.click("Forget")
    user.sees("Nothing is remembered yet")
    assert profile.sql("SELECT section, text FROM soul_narrative ORDER BY 1") == [
        ("Personal", ""),
        ("Work", "I keep bees"),
    ]


def test_a_failed_job_shows_and_can_be_retried(user):
    faults, left = [InvalidInput("No good.")], ["a"]

    async def due(limit):
        return left[:]

    async def run(items):
        if faults:
            raise faults.pop()
        left.clear()

    user.core.jobs.all = [Job("work", "Some work", due, run)]
    user.do(user.core.jobs.run_due())
    user.open_settings("Problems")
    user.sees("Some work: 1 item failed. No good.")
    user.click("Retry")
    user.wait(lambda: not left and "Some work" not in user.text_on_screen())


@pytest.mark.parametrize("is_private", [False, True])
def test_a_quit_saves_what_is_typed_except_in_privacy_mode(profile, user, is_private):
    user.do(user.core.settings.set(user.core.settings.find("privacy.mode"), is_private))
    open_page(user, "memory")
    user.click("Edit Work")
    user.type("Boats")
    open_page(user, "journal")
    user.type("First\n")
    click_first(user, "Edit the entry")
    user.type(" thought")
    user.find("New entry").insert_text("Unsent")
    user.do(user.core.actions.run("JOURNAL", Trigger.USER_HOTKEY))
    user.find("Journal entry").insert_text("Captured")
    user.shell.closing.emit()
    assert profile.column(ENTRIES) == (["First"] if is_private else ["First thought", "Unsent", "Captured"])
    assert profile.holds("Boats") is not is_private


def test_erasing_everything_clears_the_screen(user):
    user.do(user.core.orchestrator.act(Call("add_to_list", {"items": ["rope"], "list_name": "elopement"})))
    user.do(user.core.service(Journal).entries.add("A secret"))
    open_page(user, "journal")
    click_first(user, "Edit the entry")
    open_page(user, "reminders")
    user.sees("Elopement")
    user.shell.popups.offer_text("microphone", "Your words are here", "A secret", "")
    user.do(user.core.data.forget(None))
    user.wait(lambda: "Shopping" in (text := user.text_on_screen()) and "Elopement" not in text)
    assert not user.shell.popups.isVisible()
    open_page(user, "journal")
    user.sees("Your journal")


def test_an_imported_entry_shows_its_photo_and_tags_and_the_report_undoes_it(profile, user, tmp_path):
    window = open_page(user, "journal")
    window.importing.take([write_day_one(tmp_path / "export.zip", "Her **first** steps")])
    user.sees("Prospect Park, Brooklyn")
    user.find("#family")
    assert user.find("Answer").toPlainText() == "Her first steps"
    user.wait(lambda: not user.find("Photo 1").icon().isNull())
    user.click("Photo 1")
    assert user.find("The photo").pixmap().width() == 640
    user.find("The photo").window().close()
    user.click("Undo the import")
    user.sees("Undone: the import (Day One: 1 added).")
    user.sees("Your journal")
    assert profile.sql("SELECT 1 FROM journal_photos") == []


def test_an_entry_that_is_opened_from_elsewhere_is_scrolled_to_until_the_user_scrolls(user):
    entries = user.core.service(Journal).entries
    added = [user.do(entries.add(f"Thought {number}\n\nwith\n\nseveral\n\nlines")) for number in range(20)]
    wanted = added[4]
    user.shell.open_page("journal", JournalPlace(wanted.local_date, wanted.id))
    window = user.enter(user.shell.main_window)
    user.sees("Thought 4")
    [card] = [card for card in window.findChildren(EntryCard) if card.property("kind") == "asking"]
    user.wait(lambda: card.y() > window.height() and not card.visibleRegion().isEmpty())
    [area] = [area for area in window.findChildren(QScrollArea) if area.isAncestorOf(card)]
    bar = area.verticalScrollBar()
    bar.triggerAction(bar.SliderAction.SliderToMinimum)
    longest = bar.maximum()
    window.resize(window.width(), window.height() + 40)
    user.wait(lambda: bar.maximum() != longest)
    assert bar.value() == 0
