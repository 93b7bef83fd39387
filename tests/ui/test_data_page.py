"""The pages “Your data” and Privacy, in the real windows."""

from PySide6.QtWidgets import QFileDialog, QLineEdit

from assistant.base.values import Trigger
from assistant.core.chats.chat import Chat
from assistant.core.models.settings import IS_REMOTE
from assistant.store.keys import parse_key
from tests.support.server import says


def ask(user, server, text):
    server.will(says("Noted."))
    user.do(user.core.orchestrator.ask(text, Chat(), Trigger.UI_CLICK))


def test_the_key_is_shown_before_encrypting_and_forgetting_is_previewed(profile, served, user):
    ask(user, served, "a-secret")
    settings = user.open_settings("Your data")
    user.click("Encrypt your data")
    shown = user.find("Recovery key").text()
    assert user.core.database.key is None
    user.click("I have kept it: encrypt")
    user.enter(settings)
    user.wait(user.find("Encrypt your data").isChecked)
    assert user.core.database.key == parse_key(shown)

    user.click("15 minutes")
    user.sees("Chats: 1 turn")
    user.click("Erase")
    user.enter(settings)
    user.sees("Erased.")
    assert user.do(user.core.chats.search()) == []


def test_the_privacy_page_lists_a_request_as_it_leaves_and_pauses(served, user):
    user.open_settings("Privacy")
    user.sees("No request is on record.")
    user.do(user.core.settings.set(IS_REMOTE, True))
    ask(user, served, "Hello")
    user.sees("Asking the model · Chats · ")
    user.click("1 hour")
    user.sees("It ends ")
    assert user.core.privacy.is_on


def test_a_shorter_retention_asks_before_it_deletes(profile, user):
    columns = "emotion_signals (state, confidence, timestamp)"
    profile.sql(f"INSERT INTO {columns} VALUES ('NEUTRAL', 1, datetime('now', '-3 days'))")
    days = user.core.settings.find("retention.emotion_days")
    user.open_settings("Your data")
    user.fill("Emotion signals", "1")
    user.sees("Emotion signals: 1 reading")
    assert user.core.settings.get(days) == 7
    user.click("Delete")
    user.wait(lambda: user.core.settings.get(days) == 1)


def test_a_backup_goes_to_the_file_that_was_chosen(user, tmp_path):
    settings = user.open_settings("Your data")
    user.click("Back up…")
    dialog = user.enter(settings.findChild(QFileDialog))
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "mine.db"))
    dialog.accept()
    user.sees(f"Wrote {tmp_path / 'mine.db'}.")
