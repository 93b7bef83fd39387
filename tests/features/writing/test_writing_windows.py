import pytest
from PySide6.QtWidgets import QApplication

from assistant.base.values import Tone, Trigger
from assistant.core.tools.step import Call
from assistant.features.library.service import Library
from assistant.features.writing.service import Writing
from assistant.features.writing.suggesting import WEAK
from assistant.features.writing.views.positions import cursor_over
from tests.support.prose import TERSE
from tests.support.reading import BREAD, feed_reply
from tests.support.server import ScriptedServer, refuses, says

TEXT = "SELECT text FROM documents"


@pytest.fixture
def write(user):
    def write(text):
        user.shell.open_page("drafts", ("", text))
        user.enter(user.shell.main_window)
        user.wait(
            lambda: (box := user.find("Draft")).toPlainText() == text.replace("\xa0", " ") and box.hasFocus()
        )
        return user.find("Draft")

    return write


def choose(user, words):
    user.find("What to do")
    user.type(f"{words}\n")


def test_an_action_in_a_draft_shows_the_difference_and_learns_from_edits(profile, served, user, write):
    write("Keep\xa0this.\nWe have, on the whole, come to think that it are quite good.")
    served.will(says("We have, on the whole, come to think that it is quite good."))
    user.press("Ctrl+E")
    choose(user, "short")
    user.sees("it are\u2009is quite")
    user.press("Ctrl+E")
    user.press("Ctrl+A")
    user.type("We think it is good.")
    user.press("Ctrl+Return")
    user.wait(lambda: profile.column(TEXT) == ["Keep\xa0this.\nWe think it is good."])
    assert (
        '"sentence_length": -8'
        in user.wait(lambda: profile.column("SELECT dimension_deltas FROM rewrite_events"))[0]
    )
    assert profile.column("SELECT is_taken_up FROM writing_trials") == [1]
    user.click("History")
    user.wait(
        lambda: [it for it in user.visible() if it.accessibleDescription().startswith("Before an action")]
    )[0].click()
    user.click("Restore")
    user.wait(lambda: "it are" in profile.column(TEXT)[0])


def test_a_result_is_refined_by_typing_and_a_failure_leaves_it(profile, served, user, write):
    write("hey, it are done")
    served.will(says("Hey, it is done."), refuses(500), says("Hello, it is complete."))
    user.press("Ctrl+E")
    choose(user, "fix")
    user.find("How to refine it")
    user.type("more formal\n")
    user.sees("500")
    user.type("more formal\n")
    user.sees("complete")
    user.find("How to refine it")  # the words show while they still arrive
    assert "Hey, it is done." in str(served.last_messages) and "more formal" in str(served.last_messages)
    user.press("Return")
    user.wait(lambda: profile.column(TEXT) == ["Hello, it is complete."])


def test_a_comment_follows_typing_and_lists_go_on(profile, served, user, write, screen):
    box = write("\n🙂 The tide came in.")
    box.setTextCursor(cursor_over(box.document(), 8, 12))
    user.press("Ctrl+M")
    user.wait(lambda: screen.focused() == "Comment")
    user.wait(lambda: QApplication.activeWindow() is QApplication.activeModalWidget())
    user.type("Which?\n")
    user.sees("“tide”")
    box.setTextCursor(cursor_over(box.document(), 0, 0))
    box.setFocus()
    user.type("1. a\nb\n\n")
    user.wait(lambda: profile.column(TEXT) == ["1. a\n2. b\n\n\n🙂 The tide came in."])
    assert profile.sql("SELECT anchor_from, anchor_to FROM comments") == [(18, 22)]
    assert [each.cursor.selectedText() for each in box.extraSelections()] == ["tide"]


def test_an_open_draft_follows_the_command_line_and_is_saved_at_exit(profile, served, user, write):
    box = write("First.")
    user.do(user.core.service(Writing).drafts.save(1, "Second."))
    user.wait(lambda: box.toPlainText() == "Second.")
    user.type("!")
    user.shell.closing.emit()
    assert profile.column(TEXT) == ["Second.!"]


def test_an_open_draft_follows_a_restore_and_outlives_its_deletion(profile, served, user, write, tmp_path):
    box = write("First.")
    user.do(user.core.data.back_up(backup := tmp_path / "backup.db"))
    user.type("!")
    user.wait(lambda: profile.column(TEXT) == ["First.!"])
    user.sees("Saved")
    user.do(user.core.data.restore(backup))
    user.wait(lambda: box.toPlainText() == "First.")
    profile.sql("DELETE FROM documents")
    box.insertPlainText("Kept. ")
    user.shell.closing.emit()
    assert profile.column(TEXT) == ["Kept. First."]


def test_an_edited_result_outlasts_one_more_ctrl_e_but_not_an_erasure(served, user, write):
    box = write("It are good.")
    served.will(says("It is good."))
    user.press("Ctrl+E")
    choose(user, "short")
    user.click("Edit")
    user.type(" Very.")
    window = QApplication.activeWindow()
    box.offer_actions()
    user.sees("That discards your edits")
    assert user.find("Result").toPlainText() == "It is good. Very."
    user.do(user.core.data.forget(None))
    assert not window.isVisible()


def test_a_draft_begins_with_a_card(profile, served, minilm, user, request):
    request.addfinalizer((news := ScriptedServer()).close)
    news.will(feed_reply("Bakers", BREAD))
    user.do(user.core.orchestrator.act(Call("remember", {"text": "I bake sourdough bread"})))
    user.do(user.core.service(Library).feeds.add(news.origin))
    user.do(user.core.jobs.run_due())
    user.shell.open_page("today")
    user.click("Start a draft")
    assert BREAD[1] in user.wait(lambda: user.find("Draft").toPlainText())
    assert profile.sql("SELECT 1 FROM briefs WHERE opened_at AND signals IS NOT NULL") == [(1,)]


@pytest.mark.parametrize(
    ("settings", "said"), [({}, "No text is selected"), ({"privacy.mode": True}, "not read")]
)
def test_with_nothing_to_work_on_it_says_why(served, user, settings, said):
    user.shell.open_page()
    user.enter(user.shell.main_window)
    user.do(user.core.settings.set_many({user.core.settings.find(key): it for key, it in settings.items()}))
    user.do(user.core.actions.run("EDIT_SELECTION", Trigger.USER_HOTKEY))
    user.sees(said)


def test_a_remote_model_is_asked_for_and_a_summary_is_copied(served, user, write):
    user.do(user.core.settings.set(user.core.settings.find("llm.is_remote"), True))
    write("A long story.")
    user.press("Ctrl+E")
    choose(user, "summ")
    user.sees("Send this text to")
    user.press("Return")
    assert served.requests == []
    served.will(says("A story."))
    user.press("Ctrl+Shift+Y")
    user.find("Edit")
    user.press("Return")
    assert QApplication.clipboard().text() == "A story."


def test_the_starter_is_called_weak(starter, user, write):
    write("This are wrong.")
    user.press("Ctrl+E")
    choose(user, "fix")
    user.sees(WEAK)


def test_settings_add_an_action_and_a_guardrail_and_adjust_the_style(profile, served, user):
    user.open_settings("Writing")
    user.fill("Name of the action", "Pirate")
    user.type("Talk like one\n")
    user.click("Hotkey for Pirate")
    user.wait(lambda: user.core.hotkeys.binding("WRITE_OWN_1").enabled)
    user.click("Remove")
    user.wait(lambda: not profile.sql("SELECT 1 FROM hotkeys WHERE action = 'WRITE_OWN_1'"))
    user.click("Guardrails")
    user.find("Kind").setCurrentIndex(1)
    user.fill("Pattern", "(a")
    user.click("Add")
    user.sees("not a valid regular expression")
    user.fill("Pattern", "a+b")
    user.click("Add")
    user.sees("Regular expression · warn · in all text")
    user.do(user.core.guardrails.book.switch(1, False))
    user.wait(lambda: not user.find("Guardrail “a+b”").isChecked())
    user.click("Remove guardrail “a+b”")
    user.click("Undo")
    user.wait(lambda: profile.sql("SELECT pattern, is_on FROM policies") == [("a+b", 0)])
    user.click("Your style")
    user.find("Hedging").setValue(100)
    user.sees("4.0 hedges in 100 words · set by hand")
    user.do(user.core.service(Writing).portraits.add_sample(TERSE))
    user.click("Delete my samples")
    user.sees("Delete your samples?")
    assert profile.sql("SELECT 1 FROM voice_samples")
    user.click("Delete")
    user.wait(lambda: not profile.sql("SELECT 1 FROM voice_samples"))


def test_the_first_run_calibrates_only_if_asked(profile, minilm, user):
    user.shell.present(user.shell.first_run)
    user.sees("Step 1 of 5")
    user.click("Teach it how you write")
    for name in ("Continue", "Later", "Continue", "Continue"):
        user.click(name)
    user.find("A sample of your writing").setPlainText(TERSE)
    user.click("Good work.")
    user.click("Continue")
    user.wait(lambda: profile.sql("SELECT dimension FROM voice_samples, voice_portrait") == [("emphasis",)])


def test_the_tone_shows_and_can_be_overridden(served, user):
    served.will(says("Ha."))
    overlay = user.open_overlay()
    user.type("Tell me a joke\n")
    user.click("Tone: playful")
    menu = user.wait(QApplication.activePopupWidget)
    next(it for it in menu.actions() if it.text() == "Serious").trigger()
    menu.close()
    user.find("Tone: serious")
    assert (overlay.panel.chat.tone, overlay.panel.chat.tone_is_chosen) == (Tone.SERIOUS, True)


def test_marks_are_put_on_and_taken_off_and_the_preview_turns_back(profile, served, user, write):
    box = write("Kelp")
    box.selectAll()
    user.press("Ctrl+B")
    assert box.toPlainText() == box.textCursor().selectedText() == "**Kelp**"
    user.press("Ctrl+B")
    user.press("End")
    user.press("Ctrl+I")
    user.type("s")
    assert box.toPlainText() == "Kelp*s*"
    user.click("Preview")
    user.wait(lambda: not box.isVisible())
    user.click("Preview")
    user.wait(box.isVisible)


def test_a_draft_is_renamed_and_moved_into_a_new_workspace(profile, served, user, write):
    write("It grows.")
    user.fill("Title", "Kelp")
    user.wait(lambda: profile.column("SELECT title FROM documents") == ["Kelp"])
    user.do(user.core.service(Writing).drafts.add_workspace("Sea"))
    user.wait(lambda: user.find("Workspace").currentText() == "Sea")
    assert user.find("Saved drafts").count() == 0
    user.press("Ctrl+.")
    menu = user.wait(QApplication.activePopupWidget)
    next(item for item in menu.actions() if item.text() == "Move to Sea").trigger()
    menu.close()
    user.wait(lambda: user.find("Saved drafts").count() == 1)
