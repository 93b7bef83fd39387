import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.app import FEATURES
from assistant.base.errors import StorageError
from assistant.core.core import Core
from assistant.store import upgrade
from assistant.store.connection import connect
from assistant.store.database_file import kept_copies
from assistant.store.keys import KEYRING_NAME, is_encrypted, new_key, parse_key, written_out
from assistant.store.settings import USER_NAME
from tests.support.profile import Profile, until
from tests.support.x11 import xdotool

NO_KEYRING = {"PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring"}
# Switches the encryption, and dies just before or after its nth rename of a file.
DYING = """
import os, sys, pathlib
from assistant.base.paths import Paths
from assistant.store import database_file
home, old, new, left = sys.argv[1], sys.argv[2] or None, sys.argv[3] or None, [int(sys.argv[4])]
def step():
    left[0] -= 1
    if not left[0]:
        os._exit(9)
replace = pathlib.Path.replace
pathlib.Path.replace = lambda *both: (step(), replace(*both), step())
paths = Paths(pathlib.Path(home), pathlib.Path(home))
database_file.change_key(paths, old, new)
database_file.tidy(paths, new)
"""


@given(st.binary(min_size=32, max_size=32), st.sampled_from(["-", " ", "", "\n"]))
def test_a_recovery_key_survives_being_typed_again(key, separator):
    typed = written_out(key.hex()).replace("-", separator)
    assert parse_key(f" {typed.lower()} ") == parse_key(typed.replace("0", "O")) == key.hex()


async def test_no_file_gives_text_away_and_a_backup_opens_elsewhere_with_the_key(profile, core, tmp_path):
    await core.settings.set(USER_NAME, "a-marker")
    await core.data.do_upkeep()
    assert profile.holds("a-marker")
    await core.data.encrypt(key := new_key())
    await core.settings.set(USER_NAME, "b-marker")
    await core.data.back_up(backup := tmp_path / "backup.db")
    assert not profile.holds("marker") and not profile.holds(key) and b"marker" not in backup.read_bytes()
    assert profile.run("config", "get", "user.name") == "b-marker\n"

    elsewhere = Profile(tmp_path / "other", tmp_path)
    assert "needs the recovery key" in elsewhere.attempt("restore", backup, "--yes").stderr
    elsewhere.environment = {"ASSISTANT_RECOVERY_KEY": written_out(key)}
    elsewhere.run("restore", backup, "--yes")
    elsewhere.environment = {}
    assert elsewhere.run("config", "get", "user.name") == "b-marker\n" and not elsewhere.holds("marker")

    await core.data.decrypt()
    assert profile.holds("a-marker") and profile.holds("b-marker")
    assert await core.secrets.get(KEYRING_NAME) is None


@pytest.mark.parametrize("encrypting", [True, False])
async def test_a_kill_at_each_step_of_switching_loses_nothing(profile, encrypting):
    key = new_key()
    for step in range(1, 5):
        async with Core(profile.paths, FEATURES).running() as core:
            await core.settings.set(USER_NAME, f"marker {step}")
            await core.data.do_upkeep()
            await core.data.decrypt()
            await (core.secrets.set(KEYRING_NAME, key) if encrypting else core.data.encrypt(key))
        keys = ("", key) if encrypting else (key, "")
        assert (
            subprocess.run([sys.executable, "-c", DYING, profile.paths.home, *keys, str(step)]).returncode
            == 9
        )
        async with Core(profile.paths, FEATURES).running() as core:
            assert core.settings.get(USER_NAME) == f"marker {step}"
            (copy,) = kept_copies(profile.paths)
            upgrade.check(copy, key if is_encrypted(copy) else None)
            assert not list(profile.paths.home.rglob("*.partial*"))
            is_locked_up = bool(core.database.key)
        assert profile.holds("marker") != is_locked_up


async def test_the_file_is_not_replaced_under_another_process(profile, core, monkeypatch):
    monkeypatch.setattr("assistant.store.connection.BUSY_SECONDS", 0.1)
    other = connect(profile.paths.database)
    other.execute("SELECT * FROM users").fetchall()
    with pytest.raises(StorageError, match="Another program"):
        await core.data.encrypt(new_key())
    other.close()
    await core.settings.set(USER_NAME, "still here")
    assert profile.column("SELECT display_name FROM users") == ["still here"]


def test_without_its_key_it_asks_and_never_starts_empty(profile, screen):
    profile.configure({"setup.done": True, "ui.theme": "dark"})
    profile.environment = NO_KEYRING
    assert "keyring" in profile.attempt("encryption", "on").stderr and not is_encrypted(
        profile.paths.database
    )
    profile.environment = {}
    key = profile.json("encryption", "on")[0]["recovery_key"]
    moved = Profile(profile.paths.home.rename(profile.paths.home.with_name("moved")), profile.paths.models)
    before = moved.paths.database.read_bytes()
    assert "is encrypted" in moved.attempt("config", "set", "ui.theme", "light").stderr
    assert "does not open" in moved.attempt("encryption", "unlock", stdin=new_key()).stderr
    assert moved.paths.database.read_bytes() == before
    try:
        moved.spawn()
        screen.wait_for_focus("Assistant cannot start")
        xdotool("type", "--delay", "2", key)
        xdotool("key", "Return")
        until(moved.status)
        assert moved.json("encryption", "off") == [{"encrypted": False}]
        assert moved.run("config", "get", "ui.theme") == "dark\n"
    finally:
        moved.close()
