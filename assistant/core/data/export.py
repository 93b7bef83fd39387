"""Everything that is stored, as JSON for programs and Markdown for people."""

import json
import re
from collections import defaultdict
from pathlib import Path

from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.errors import InvalidInput, StorageError
from assistant.base.paths import make_private_file, make_private_folder
from assistant.base.text import as_markdown_text
from assistant.base.values import Category
from assistant.core.chat import Chat
from assistant.core.chats import load_chat
from assistant.privacy.retention import tables
from assistant.store.database import Database
from assistant.store.tables import Conversation


async def export(database: Database, folder: Path) -> int:
    """Returns the number of files. They are plain, even where the database is encrypted."""
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise InvalidInput(
                f"{folder} is not an empty folder. Name a new one, so that nothing is overwritten."
            )
        return await database.read(lambda db: _write_all(db, folder))
    except OSError as cause:
        raise StorageError(f"The export to {folder} failed: {cause.strerror}.") from cause


def _write_all(db: Session, folder: Path) -> int:
    written: list[Path] = []

    def write(name: str, text: str) -> None:
        make_private_folder((folder / name).parent)
        make_private_file(folder / name)
        (folder / name).write_text(f"{text}\n", encoding="utf-8")
        written.append(folder / name)

    lines: dict[Category, list[str]] = defaultdict(list)
    for table in (each for each in tables() if not each.is_derived):
        for name, text in table.as_files(db):
            write(name, text)
        rows = [dict(row) for row in db.execute(select(table.__table__)).mappings()]
        write(
            f"json/{table.__tablename__}.json",
            json.dumps(rows, ensure_ascii=False, indent=1, default=lambda time: time.isoformat()),
        )
        if "in_words" in vars(table):
            lines[table.category] += [words for row in db.scalars(select(table)) if (words := row.in_words())]
    for category, items in lines.items():
        if items:
            write(
                f"{category.lower()}.md",
                "\n".join([f"# {category.label}\n", *(f"- {as_markdown_text(it)}" for it in items)]),
            )
    for row in db.scalars(select(Conversation)).all():
        if chat := load_chat(db, row.conversation_id):
            words = "-".join(re.findall(r"\w+", row.title))[:40]
            write(
                f"chats/{row.created_at.astimezone():%Y-%m-%d}-{row.conversation_id}-{words}.md",
                _markdown_of(chat),
            )
    return len(written)


def _fenced(text: str) -> str:
    """Exactly as it is, whatever marks it holds."""
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`+", f"`{text}")))
    return f"{fence}text\n{text}\n{fence}"


def _markdown_of(chat: Chat) -> str:
    parts = [f"# {as_markdown_text(chat.title)}"]
    for turn in chat.turns:
        parts += [
            f"## You, {turn.started_at.astimezone():%Y-%m-%d %H:%M}",
            _fenced(turn.question),
            *(
                f"Attached: {as_markdown_text(each.name)}\n\n{_fenced(each.text)}"
                for each in turn.attachments
            ),
            "## Assistant",
        ]
        for step in turn.steps:
            parts += [
                f"{as_markdown_text(step.action)}{' (undone)' if step.undone else ''}",
                _fenced(step.report),
            ]
        parts += ["" if turn.is_command and turn.steps else turn.answer, as_markdown_text(turn.problem)]
    return "\n\n".join(filter(None, parts))
