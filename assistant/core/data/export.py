"""Everything that is stored, as JSON for programs and Markdown for people."""

import json
import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from functools import partial
from pathlib import Path

from sqlalchemy import LargeBinary, select
from sqlalchemy.orm import Session

from assistant.base.categories import Category
from assistant.base.clock import local_time
from assistant.base.errors import InvalidInput, StorageError
from assistant.base.paths import make_private_file, make_private_folder
from assistant.base.text import as_markdown_text
from assistant.core.chats.chat import Chat
from assistant.core.chats.snapshot import Turn
from assistant.core.chats.stored import load_chat
from assistant.privacy.retention import tables
from assistant.store.database import Database
from assistant.store.schema import Table
from assistant.store.tables import Conversation
from assistant.store.upgrade import revisions

MANIFEST = "export.json"
File = tuple[str, str | bytes]  # its name, and its content


async def export(database: Database, folder: Path) -> int:
    """Writes all that is stored into an empty folder, and returns the number of files."""
    return await export_files(database, folder, _with_manifest)


async def export_files(database: Database, folder: Path, files: Callable[[Session], Iterable[File]]) -> int:
    """Writes these files into an empty folder, never encrypted, and returns their number."""
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise InvalidInput(
                f"{folder} is not an empty folder. Name a new one, so that nothing is overwritten."
            )
        return await database.read(partial(_write_all, folder, files))
    except OSError as cause:
        raise StorageError(f"The export to {folder} failed: {cause.strerror}.") from cause


def _write_all(folder: Path, files: Callable[[Session], Iterable[File]], db: Session) -> int:
    count = 0
    for name, content in files(db):
        file = folder / name
        make_private_folder(file.parent)
        make_private_file(file)
        file.write_bytes(content if isinstance(content, bytes) else f"{content}\n".encode())
        count += 1
    return count


def _iso_text(time: date) -> str:
    return time.isoformat()


def _as_json(db: Session, table: type[Table]) -> Iterator[File]:
    """A stored file is written beside the JSON, which has its name."""
    blobs = [each.name for each in table.__table__.c if isinstance(each.type, LargeBinary)]
    rows = []
    for stored in db.execute(select(table.__table__)).mappings():
        row = dict(stored)
        for column in blobs:
            own_name = re.sub(r"[^\w.-]", "_", row.get("name", ""))[-60:]
            row[column] = f"files/{table.__tablename__}/{stored[table.key_column()]}-{own_name}"
            yield row[column], stored[column]
        rows.append(row)
    text = json.dumps(rows, ensure_ascii=False, indent=1, default=_iso_text)
    yield f"json/{table.__tablename__}.json", text


def checksum_of(text: str) -> int:
    """A checksum that holds whatever an editor makes of the text's spaces and line ends."""
    return zlib.crc32("".join(text.split()).encode())


def _with_manifest(db: Session) -> Iterator[File]:
    """It lets an import tell the readable copies from notes that the user has changed or added since."""
    copies = {}
    for name, content in _everything(db):
        yield name, content
        if not name.startswith("json/"):
            copies[name] = checksum_of(content) if isinstance(content, str) else None
    yield MANIFEST, json.dumps({"format": revisions()[-1], "files": copies}, ensure_ascii=False, indent=1)


def _everything(db: Session) -> Iterator[File]:
    lines: dict[Category, list[str]] = defaultdict(list)
    for table in tables():
        if table.is_derived:
            continue
        yield from table.as_files(db)
        yield from _as_json(db, table)
        if "in_words" in vars(table):
            lines[table.category] += [row.in_words() for row in db.scalars(select(table))]
    for category, items in lines.items():
        bullets = [f"- {as_markdown_text(item)}" for item in items if item]
        if bullets:
            yield f"{category.lower()}.md", "\n".join([f"# {category.label}\n", *bullets])
    for row in db.scalars(select(Conversation)).all():
        if chat := load_chat(db, row.conversation_id):
            words = "-".join(re.findall(r"\w+", row.title))[:40]
            name = f"chats/{local_time(row.created_at):%Y-%m-%d}-{row.conversation_id}-{words}.md"
            yield name, _markdown_of(chat)


def _fenced(text: str) -> str:
    """Exactly as it is, whatever marks it holds."""
    longest_run = max(map(len, re.findall("`+", f"`{text}")))
    fence = "`" * max(3, longest_run + 1)
    return f"{fence}text\n{text}\n{fence}"


def _markdown_of(chat: Chat) -> str:
    parts = [f"# {as_markdown_text(chat.title)}"]
    for turn in chat.turns:
        parts += _paragraphs_of(turn)
    return "\n\n".join(part for part in parts if part)


def _paragraphs_of(turn: Turn) -> Iterator[str]:
    yield f"## You, {local_time(turn.started_at):%Y-%m-%d %H:%M}"
    yield _fenced(turn.question)
    for attachment in turn.attachments:
        yield f"Attached: {as_markdown_text(attachment.name)}"
        yield _fenced(attachment.text)
    yield "## Assistant"
    for step in turn.steps:
        action = as_markdown_text(step.action)
        yield f"{action} (undone)" if step.undone else action
        yield _fenced(step.report)
    if not (turn.is_command and turn.steps):  # a command's answer only repeats its steps
        yield turn.answer
    yield as_markdown_text(turn.problem)
