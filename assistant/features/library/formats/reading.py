"""The worker's way through files. It reads some pieces a call, so that memory does not grow with them."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import msgspec

from assistant.base.errors import InvalidInput
from assistant.core.files.bundles import Bundle, Member
from assistant.features.library.documents import Document, FileToRead, Genre, Piece, Skipped, digest_of
from assistant.features.library.formats.by_kind import documents_in, keyed_letter
from assistant.features.library.formats.passages import require_length, short
from assistant.features.library.kinds import NOTION_ID, UNREAD, FileKind, kind_of
from assistant.features.library.lab_results import lab_results_in

SECONDS_A_CALL = 2
PASSAGES_A_CALL = 500
LONGEST_NAME = 1000


class _UnreadPiece(NamedTuple):
    """A piece that is not parsed until `read` is called, so that a new process can skip ahead."""

    piece: Piece
    read: Callable[[Skipped], list[Document]]  # adds what it leaves out to the list


# Where the last call stopped, by its run and the position, so that the next one need not skip ahead.
_under_way: dict[tuple[str, int], Iterator[_UnreadPiece]] = {}


def read_some(files: object, run: str, start: int, most: int) -> object:
    """The worker's entry. Reads up to `most` pieces from `start` on. `run` tells one pass from another."""
    remaining = _under_way.pop((run, start), None) or _pieces_from(files, start)
    deadline = time.monotonic() + SECONDS_A_CALL
    pieces = []
    passage_count = 0
    for unread in islice(remaining, most):
        piece = _read(unread)
        pieces.append(piece)
        passage_count += sum(len(document.passages) for document in piece.documents)
        if passage_count > PASSAGES_A_CALL or time.monotonic() > deadline:
            break
    _under_way.clear()
    _under_way[run, start + len(pieces)] = remaining
    return msgspec.to_builtins(pieces)


def piece_at(files: object, start: int) -> object:
    """The worker's entry for the piece that ended the last process. It stays unread."""
    return msgspec.to_builtins(next(_pieces_from(files, start)).piece)


def text_of(path: str) -> str:
    """The worker's entry for a file that is attached to a question: all that the library would read in it."""
    texts = []
    length = 0
    causes = []
    for unread in _pieces([FileToRead(Path(path).name, path)]):
        piece = _read(unread)
        for document in piece.documents:
            texts.append(_as_text(document))
            length += len(texts[-1])
            require_length(length)
        causes += [why for _, why in piece.skipped]
    if causes and not texts:
        raise InvalidInput(causes[0])
    return "\n\n".join(texts)


def _as_text(document: Document) -> str:
    lines = [" · ".join(part for part in (document.title, document.author) if part)]
    last_place = ""
    for passage in document.passages:
        if passage.speaker:
            lines.append(f"{passage.speaker} ({passage.place}): {passage.text}")
        elif passage.place and passage.place != last_place:
            lines += [f"[{passage.place}]", passage.text]
        else:
            lines.append(passage.text)
        last_place = passage.place
    return "\n".join(lines)


def _read(unread: _UnreadPiece) -> Piece:
    """Fills the piece with its documents, or with why it has none."""
    piece = unread.piece
    try:
        _fill(piece, unread.read(piece.skipped))
    except InvalidInput as cause:
        piece.skipped.append((piece.where, str(cause)))
    except OSError as cause:
        piece.skipped.append((piece.where, f"It cannot be read: {cause.strerror or 'it is damaged'}."))
    except Exception:  # no reader has one error class for all that a damaged file can do
        piece.skipped.append((piece.where, "It is damaged, and cannot be read."))
    return piece


def _fill(piece: Piece, documents: list[Document]) -> None:
    piece.documents = [document for document in documents if document.passages]
    piece.skipped += [(piece.where, "It has no text.") for document in documents if not document.passages]
    is_whole_file = piece.where == short(piece.file, LONGEST_NAME)
    place_in_file = "" if is_whole_file else piece.where  # so a file's key stays when it is renamed
    for document in piece.documents:
        piece.skipped += [(f"{piece.where}, {part}", why) for part, why in document.left_out]
        if document.genre is not Genre.FEED_ITEM:
            document.facts.lab_results = lab_results_in([passage.text for passage in document.passages])
        document.key = document.key or digest_of([place_in_file, document.identity])
        document.time = document.time or piece.changed


def _pieces_from(files: object, start: int) -> Iterator[_UnreadPiece]:
    return islice(_pieces(msgspec.convert(files, list[FileToRead])), start, None)


def _pieces(files: list[FileToRead]) -> Iterator[_UnreadPiece]:
    """The pieces of each file, and after them an empty one that marks its end."""
    for file in files:
        shown_name = short(file.name, LONGEST_NAME)
        is_passed_over = "" in file.passed
        try:
            if not is_passed_over:
                yield from _pieces_of_file(file, shown_name)
        except (InvalidInput, OSError) as cause:
            yield _refused(Piece(file.name, shown_name), cause)
        yield _UnreadPiece(Piece(file.name, shown_name, ends_file=True), lambda _: [])


def _refused(piece: Piece, cause: Exception) -> _UnreadPiece:
    def refuse(_: Skipped) -> list[Document]:
        raise cause

    return _UnreadPiece(piece, refuse)


def _pieces_of_file(file: FileToRead, shown_name: str) -> Iterator[_UnreadPiece]:
    path = Path(file.path)
    passed = set(file.passed)
    with closing(Bundle(path)) as bundle:
        members = [member for member in bundle.members if member.inner not in passed]
        tables = {member.name for member in members if member.suffix == ".csv"}
        if bundle.is_single:
            members = [msgspec.structs.replace(members[0], name=shown_name)]
            has_fuller_table = path.suffix == ".csv" and path.with_name(_fuller_table(path.name)).exists()
            tables = {_fuller_table(shown_name)} if has_fuller_table else set()
        for member in members:
            try:
                yield from _pieces_of_member(file.name, member, tables)
            except InvalidInput as cause:
                yield _refused(Piece(file.name, short(member.name, LONGEST_NAME)), cause)


def _fuller_table(name: str) -> str:
    """Of a Notion database's two tables, only the one with this name has every row."""
    return f"{name[: -len('.csv')]}_all.csv"


def _pieces_of_member(file_name: str, member: Member, tables: set[str]) -> Iterator[_UnreadPiece]:
    """`tables` has the names of the CSV files beside it."""
    kind = kind_of(member)
    if kind is None and member.suffix in UNREAD:
        raise InvalidInput(f"{member.suffix} files are not read. Save it as DOCX, PDF or text.")
    if kind is None or kind is FileKind.OPML:
        return
    name = short(member.name, LONGEST_NAME)
    if kind is FileKind.TABLE and NOTION_ID.search(name) and _fuller_table(name) in tables:
        return
    changed = datetime.fromtimestamp(min(max(member.changed, 0), time.time()), UTC)
    if kind is not FileKind.MBOX:
        yield _UnreadPiece(Piece(file_name, name, changed=changed), partial(documents_in, member, kind))
        return
    from assistant.features.library.formats.mail import messages_in

    with member.open() as mailbox:
        for number, message in enumerate(messages_in(mailbox), 1):
            piece = Piece(file_name, f"{name}, message {number}", changed=changed)
            yield _UnreadPiece(piece, partial(_read_message, name, message))


def _read_message(name: str, message: bytes, _: Skipped) -> list[Document]:
    return [keyed_letter(name, message)]
