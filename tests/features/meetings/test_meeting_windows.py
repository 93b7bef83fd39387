from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QApplication

from assistant.base.clock import now
from assistant.features.meetings.service import Meetings
from assistant.inference.speech.scribe import Said
from assistant.ui.tray import TrayState
from tests.support.services import KEY, GranolaService
from tests.support.sound import microphone_is_open, play


def menu_item(user, text):
    return user.wait(lambda: [item for item in user.shell.tray.menu.actions() if item.text() == text])[0]


def test_the_first_notes_ask_first_and_then_grow_beside_the_users_own(clip, user, profile):
    menu_item(user, "Take meeting notes").trigger()
    user.sees("they must agree first")
    user.click("Not now")
    assert not microphone_is_open() and profile.sql("SELECT 1 FROM meetings") == []
    menu_item(user, "Take meeting notes").trigger()
    user.click("Take notes")
    user.sees("The words appear here")
    indicator = user.shell.windows["meeting indicator"]
    assert indicator.isVisible() and user.shell.tray.state is TrayState.LISTENING
    user.type("glass!")
    user.wait(lambda: profile.column("SELECT notes FROM meetings") == ["glass!"])
    play(clip("I will order the glass tomorrow morning."))
    user.sees("order the glass")
    user.click("Mute my side", indicator)
    user.sees("You muted your side.")
    user.click("Unmute my side")
    user.wait(lambda: not user.core.service(Meetings).taking.is_muted)
    user.click("Stop the notes", indicator)
    user.sees("Action items")
    user.wait(lambda: not indicator.isVisible())
    assert user.shell.tray.state is TrayState.IDLE


def test_withdrawing_the_permission_in_settings_ends_the_notes(clip, user):
    meetings = user.core.service(Meetings)
    user.do(meetings.start())
    user.open_settings("Senses")
    user.click("Allow the sound of meetings")
    user.wait(lambda: meetings.taking is None)
    assert not microphone_is_open()


def test_notes_stay_with_their_meeting_and_words_stay_text(user, profile):
    book = user.core.service(Meetings).book
    for title in ("First", "<b>Second</b>"):
        meeting = user.do(book.begin(title, (), now()))
        user.do(book.add(meeting.id, [Said(True, 65, f"I'll send <i>{title}</i> by Friday.")]))
        user.do(book.change(meeting.id, ended_at=now()))
    user.shell.open_page("meetings")
    user.sees("Me: I'll send <i><b>Second</b></i> by Friday. 01:05")
    user.find("The note").anchorClicked.emit(QUrl("#65.0"))
    assert 'name="marked"' in user.find("The transcript").toHtml()
    user.fill("Your notes", "of the second")
    [meetings] = [each for each in user.all_named("Meetings") if hasattr(each, "setCurrentRow")]
    meetings.setCurrentRow(1)
    user.sees("<i>First</i>")
    user.wait(lambda: profile.column("SELECT notes FROM meetings ORDER BY id") == ["", "of the second"])
    user.click("Delete")
    user.wait(lambda: QApplication.activeModalWidget() is QApplication.activeWindow() is not None)
    user.click("Delete")
    user.sees("<i><b>Second</b></i>")
    assert profile.column("SELECT title FROM meetings") == ["<b>Second</b>"]


def test_a_service_is_connected_in_settings_and_shows_among_the_sources(profile, request):
    granola = GranolaService()
    request.addfinalizer(granola.server.close)
    granola.add(1, "Site call", "Hello.")
    granola.items[granola.add(2, "Silent", "", summary="")]["transcript"] = []
    profile.configure({"library.granola_address": granola.server.origin})
    user = request.getfixturevalue("user")
    user.open_settings("Connections")
    user.find("Connect Granola").click()
    user.enter(user.wait(QApplication.activeModalWidget))
    user.fill("Key", KEY)
    user.type("sales\n")
    user.sees("Granola: 1 added and 1 skipped.")
    user.sees("Only Sales.")
    user.shell.open_page("library", "Sources")
    user.sees("“Silent”: Skipped. It has no summary and no transcript.")
    user.sees("Synced today")
