from PySide6.QtWidgets import QTextBrowser

from assistant.features.library.service import Library
from assistant.features.library.views.wiki_page import WikiPagePane
from tests.support.reading import MEETING, NOTES, TIDES, feed_reply, write_notes


def with_notes(user, tmp_path, notes=NOTES):
    user.shell.open_page("library")
    window = user.enter(user.shell.main_window)
    user.sees("What you read and write")
    window.importing.take([write_notes(tmp_path / "vault", notes)])
    user.sees(f"Watched folder · {len(notes)} documents")
    user.do(user.core.jobs.run_due())


def test_a_folder_is_weighed_its_actions_answered_and_removed(minilm, profile, user, tmp_path):
    with_notes(user, tmp_path, NOTES | {"survey.vtt": MEETING})
    user.find("Weighting of vault").setFocus()
    user.press("Up")
    user.wait(lambda: profile.column("SELECT weighting FROM sources") == ["OWN"])
    user.sees("book the boat")
    user.all_named("Remind me…")[0].click()
    user.enter(user.find("When?").window())
    user.fill("When?", "tomorrow at 10")
    user.click("Remind me")
    user.enter(user.shell.main_window)
    user.sees("tomorrow at 10:00")
    user.click("Activity")
    user.sees("Compiling the wiki")
    user.click("Sources")
    user.click("Remove vault")
    user.click("Remove")
    user.sees("What you read and write")


def test_documents_are_listed_by_kind_and_read(user, tmp_path):
    with_notes(user, tmp_path, NOTES | {"survey.vtt": MEETING})
    user.click("Read")
    documents = user.find("Documents")
    user.wait(lambda: documents.count() == len(NOTES))  # with the transcript, and without the template
    user.fill("Find by title or author", "sourd")
    user.sees("Bake the loaf at 240 degrees")
    user.find("Find by title or author").clear()
    user.find("Kind of document").setCurrentText("Transcripts")
    user.sees("book the boat")
    assert documents.count() == 1
    user.do(user.core.data.forget(None))
    user.wait(lambda: "book the boat" not in user.text_on_screen())


def test_the_wiki_is_reviewed_edited_and_leads_to_its_passages(minilm, profile, user, tmp_path):
    with_notes(user, tmp_path)
    user.click("Wiki")
    user.sees("What your sources say")
    user.click("1 to review")
    user.click("Link Ines Okafor and Tidal power")
    user.find("Find a page").setFocus()
    user.type("ines\n")
    user.sees("Backlinks")
    user.click("Edit")
    user.type("Owes me")
    user.visible(WikiPagePane)[0].load()
    user.do(user.core.service(Library).wiki.view(1))  # it ends after that load
    user.type(" honey.")
    user.press("Ctrl+Return")
    user.wait(lambda: "Owes me honey." in profile.column("SELECT notes FROM wiki_entries"))
    user.wait(lambda: not user.all_named("Save"))  # no other page opens until the editor has closed
    user.sees("Owes me honey.")
    user.find("Neighbours").findChildren(type(user.find("Wiki")))[-1].click()
    user.sees("steadier than wind")
    user.click("[1] 2026-03-09 Reading, Turbines")
    assert "Grid storage" in user.wait(
        lambda: (
            user.shell.windows.get("reader")
            and user.shell.windows["reader"].findChild(QTextBrowser).toPlainText()
        )
    )


def test_a_feed_gives_a_card_that_can_be_dismissed_and_brought_back(minilm, server, user, tmp_path):
    with_notes(user, tmp_path)
    server.will(feed_reply("Coast <b>news</b>", *TIDES))
    user.click("Feeds")
    user.fill("Address of a feed", server.origin)
    user.press("Return")
    user.sees("2 items · Checked")
    user.do(user.core.jobs.run_due())
    user.shell.open_page("today")
    user.sees("keep coming back to “Tidal power”")
    user.click("Dismiss")
    user.click("Undo")
    user.click("The brief")
    user.click("File in the wiki")
    user.sees("No brief is waiting")
    assert "BRIEF" in [each.kind for each in user.do(user.core.service(Library).wiki.pages())]


def test_a_click_on_a_citation_opens_its_passage(minilm, user, tmp_path):
    user.do(user.core.settings.set(user.core.settings.find("llm.provider"), "none"))
    with_notes(
        user, tmp_path, NOTES | {"Sourdough.md": f"# Baking\n\n{NOTES['Sourdough.md']} <b>&lt;i&gt;hot</b>"}
    )
    user.open_overlay()
    user.type("What do my notes say about the loaf?")
    user.press("Return")
    user.click("Sourdough, Baking")
    assert "<i>hot" in user.wait(
        lambda: (
            user.shell.windows.get("reader")
            and user.shell.windows["reader"].findChild(QTextBrowser).toPlainText()
        )
    )
    user.do(user.core.data.forget(None))
    assert (
        not user.shell.windows["reader"].isVisible()
        and not user.shell.windows["reader"].findChild(QTextBrowser).toPlainText()
    )
