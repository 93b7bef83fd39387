"""Has a released commit write an invented profile, and stores it for tests/store/test_released_profile.py.

Usage: .venv/bin/python scripts/write_released_profile.py COMMIT

Each release has a folder in tests/store/released, named after its newest migration:

    story.py       uses that release as a person would, until every table has a row
    profile.sql    the database that came of it
    listings.json  what that release's own commands printed about the database

To add a release, copy the newest story.py into a new folder, adapt its imports to the release, extend it to
the new tables, and run this script. It needs what scripts/test installs: the private desktop and MiniLM.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from sqlcipher3 import dbapi2

ROOT = Path(__file__).resolve().parents[1]
RELEASES = ROOT / "tests" / "store" / "released"
NEUTRAL_HOME = "/home/robin"
LOOPBACK_PORT = re.compile(r"(?<=127\.0\.0\.1:)\d+")
NEUTRAL_PORT = "1"  # nothing listens there


def unpack(commit: str, folder: Path) -> None:
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE, check=True)
    folder.mkdir()
    subprocess.run(["tar", "--extract", "--directory", folder], input=archive.stdout, check=True)


def newest_revision(code: Path) -> str:
    migrations = code.glob("assistant/store/migrations/versions/[0-9]*.py")
    return max(migration.name.split("_")[0] for migration in migrations)


def live_through(story: Path, code: Path, home: Path) -> None:
    """Runs the story with the release's code, on a private desktop, away from the real keyring and screen."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("ASSISTANT_")}
    environment = inherited | {
        "PYTHONPATH": os.pathsep.join([str(code), str(RELEASES)]),
        "ASSISTANT_HOME": str(home / "profile"),
        "ASSISTANT_MODELS": os.environ.get("ASSISTANT_MODELS", str(ROOT / ".cache" / "models")),
    }
    command = [ROOT / "scripts" / "desktop", "run", sys.executable, story]
    subprocess.run(command, cwd=home, env=environment, check=True)


def inserts(db: dbapi2.Connection, table: str) -> Iterator[str]:
    columns = [name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", (table,))]
    literals = ", ".join(f'quote("{column}")' for column in columns)
    for row in db.execute(f"SELECT {literals} FROM {table} NOT INDEXED"):
        yield f"INSERT INTO {table} VALUES ({', '.join(row)});"


def statements(db: dbapi2.Connection) -> Iterator[str]:
    """Gives the SQL that makes this database again, with its full-text index as it is, and not rebuilt."""
    kinds = dict(db.execute("SELECT name, type FROM pragma_table_list"))
    tables = dict(db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table' ORDER BY rowid"))
    made_by_sqlite = [name for name in tables if kinds[name] == "shadow" or name == "sqlite_sequence"]
    for name, definition in tables.items():
        if name in made_by_sqlite:
            continue
        yield f"\n{definition};"
        if kinds[name] != "virtual":
            yield from inserts(db, name)
    for name in made_by_sqlite:
        yield f"\nDELETE FROM {name};"
        yield from inserts(db, name)
    # Triggers come last, so that loading the rows fires none.
    others = "SELECT sql FROM sqlite_master WHERE type != 'table' AND sql IS NOT NULL ORDER BY rowid"
    for (definition,) in db.execute(others):
        yield f"{definition};"


def dump(db: dbapi2.Connection) -> str:
    return "\n".join(["BEGIN;", *statements(db), "COMMIT;"]) + "\n"


def made_neutral(text: str, home: Path) -> str:
    """Replaces this machine's folders and ports."""
    text = text.replace(sys.executable, "python")
    text = text.replace(str(home), NEUTRAL_HOME)
    return LOOPBACK_PORT.sub(NEUTRAL_PORT, text)


def check(sql: str) -> None:
    """Fails unless loading the dump gives the same database, with a sound index and no empty table."""
    with closing(dbapi2.connect(":memory:")) as db:
        db.executescript(sql)
        if dump(db) != sql or db.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            sys.exit("The dump does not give the database back.")
        tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        empty = [name for name in tables if not db.execute(f"SELECT 1 FROM {name}").fetchone()]
    if empty:
        sys.exit(f"The story leaves these tables empty: {', '.join(empty)}")


def main(commit: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder).resolve()
        code = home / "assistant"
        unpack(commit, code)
        release = RELEASES / newest_revision(code)
        if not (release / "story.py").exists():
            sys.exit(f"Write {release / 'story.py'} first.")
        live_through(release / "story.py", code, home)
        with closing(dbapi2.connect(home / "profile" / "assistant.db")) as db:
            sql = made_neutral(dump(db), home)
        listings = json.loads(made_neutral((home / "listings.json").read_text(), home))
    check(sql)
    heading = f"-- Written by commit {commit}, through scripts/write_released_profile.py. All is invented.\n"
    (release / "profile.sql").write_text(heading + sql, encoding="utf-8")
    (release / "listings.json").write_text(json.dumps(listings, indent=1) + "\n")
    print(release)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
