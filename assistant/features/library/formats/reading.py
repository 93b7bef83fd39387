"""The worker's way through files: some pieces a call, so that memory does not grow with them."""

import pkgutil
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec

from assistant.base.errors import InvalidInput
from assistant.core.files.bundles import Bundle, Member
from assistant.features.library.documents import Document, FileToRead, Genre, Piece, digest_of
from assistant.features.library.formats.passages import require_length, short
from assistant.features.library.kinds import NOTION_ID, UNREAD, FileKind, kind_of
from assistant.features.library.lab_results import lab_results_in

MAX_TEXT_BYTES = 50 * 10**6
MAX_PAPER_BYTES = 200 * 10**6
SECONDS_A_CALL = 2
PASSAGES_A_CALL = 500
Read = Callable[[Piece], list[Document]]
# By name, so that a reader's library loads only when a file needs it.
_OF_BYTES = {FileKind.PDF: "papers:pdf", FileKind.DOCX: "papers:docx", FileKind.EPUB: "epub:book"}
_OF_TEXT = {
    FileKind.HTML: "pages:article",
    FileKind.SUBTITLES: "transcripts:subtitles",
    FileKind.SPOKEN_TEXT: "transcripts:spoken_text",
    FileKind.MARKDOWN: "notes:markdown",
    FileKind.TEXT: "notes:plain_text",
}
_under_way: dict[str, Iterator[tuple[Piece, Read]]] = {}


def _reader(name: str) -> Any:
    return pkgutil.resolve_name(f"{__package__}.{name}")


def _documents(member: Member, kind: FileKind, piece: Piece) -> list[Document]:
    if not member.size and kind is not FileKind.MARKDOWN:
        raise InvalidInput("It is empty.")
    if kind in _OF_BYTES:
        return [_reader(_OF_BYTES[kind])(member.name, member.whole(MAX_PAPER_BYTES))]
    if kind is FileKind.MAIL:
        return _letter(member.name, member.whole(MAX_PAPER_BYTES), piece)
    if kind is FileKind.TABLE:
        return list(_reader("tables:tables")(member, piece.skipped))
    if kind is FileKind.FEED:
        return _feed_items(member)
    text = member.text(MAX_TEXT_BYTES)
    if kind is FileKind.KINDLE:
        return list(_reader("kindle:books")(member.name, text, piece.skipped))
    if kind is not FileKind.HTML:  # most of which is not text
        require_length(len(text))
    return [_reader(_OF_TEXT[kind])(member.name, text)]


def _feed_items(member: Member) -> list[Document]:
    from assistant.features.library.formats.feeds import parse

    title, items = parse(member.whole(MAX_TEXT_BYTES).lstrip()) or ("", [])
    if not items:
        raise InvalidInput("It is a feed with no item that can be read.")
    return [msgspec.structs.replace(each, author=each.author or title) for each in items]


def _letter(name: str, data: bytes, _: Piece) -> list[Document]:
    from assistant.features.library.formats.mail import letter

    found = letter(name, data)
    return [msgspec.structs.replace(found, key=found.identity or found.digest)]


def _pieces_of(file: str, member: Member, tables: set[str]) -> Iterator[tuple[Piece, Read]]:
    kind, name = kind_of(member), short(member.name, 1000)
    changed = datetime.fromtimestamp(min(max(member.changed, 0), time.time()), UTC)
    if kind is FileKind.MBOX:
        from assistant.features.library.formats.mail import messages_in

        with member.open() as mailbox:
            for number, message in enumerate(messages_in(mailbox), 1):
                yield (
                    Piece(file, f"{name}, message {number}", changed=changed),
                    partial(_letter, name, message),
                )
    elif kind is None and member.suffix in UNREAD:
        raise InvalidInput(f"{member.suffix} files are not read. Save it as DOCX, PDF or text.")
    elif kind and kind is not FileKind.OPML:
        # Of a Notion database's two tables, only "_all" has every row.
        if kind is FileKind.TABLE and NOTION_ID.search(name) and f"{name[:-4]}_all.csv" in tables:
            return
        yield Piece(file, name, changed=changed), partial(_documents, member, kind)


def _refuse(cause: Exception, _: Piece) -> list[Document]:
    raise cause


def _pieces(files: list[FileToRead]) -> Iterator[tuple[Piece, Read]]:
    """Nothing is parsed until its function is called, so a new process can skip ahead."""
    for file in files:
        shown = short(file.name, 1000)
        try:
            if "" not in file.passed:
                yield from _pieces_in(file, shown)
        except (InvalidInput, OSError) as cause:
            yield Piece(file.name, shown), partial(_refuse, cause)
        yield Piece(file.name, shown, ends_file=True), lambda _: []


def _pieces_in(file: FileToRead, shown: str) -> Iterator[tuple[Piece, Read]]:
    path = Path(file.path)
    passed = set(file.passed)
    with closing(Bundle(path)) as bundle:
        members = [each for each in bundle.members if each.inner not in passed]
        tables = {each.name for each in members if each.suffix == ".csv"}
        if bundle.is_single:
            members = [msgspec.structs.replace(members[0], name=shown)]
            has_fuller = path.suffix == ".csv" and path.with_name(f"{path.stem}_all.csv").exists()
            tables = {f"{shown[:-4]}_all.csv"} if has_fuller else set()
        for member in members:
            try:
                yield from _pieces_of(file.name, member, tables)
            except InvalidInput as cause:
                yield Piece(file.name, short(member.name, 1000)), partial(_refuse, cause)


def _filled(piece: Piece, read: Read) -> Piece:
    try:
        found = read(piece)
        piece.documents = [each for each in found if each.passages]
        piece.skipped += [(piece.where, "It has no text.")] * (len(found) - len(piece.documents))
        for each in piece.documents:
            piece.skipped += [(f"{piece.where}, {part}", why) for part, why in each.left_out]
            if each.genre is not Genre.FEED_ITEM:
                each.facts.lab_results = lab_results_in([passage.text for passage in each.passages])
            own = "" if each.key or piece.where == short(piece.file, 1000) else piece.where
            each.key, each.time = each.key or digest_of([own, each.identity]), each.time or piece.changed
    except InvalidInput as cause:
        piece.skipped.append((piece.where, str(cause)))
    except OSError as cause:
        piece.skipped.append((piece.where, f"It cannot be read: {cause.strerror or 'it is damaged'}."))
    except Exception:  # no reader has one error class for all that a damaged file can do
        piece.skipped.append((piece.where, "It is damaged, and cannot be read."))
    return piece


def read_some(files: object, run: str, start: int, most: int) -> object:
    """`run` tells one pass through them from another."""
    pieces = _under_way.pop(f"{run} {start}", None) or islice(
        _pieces(msgspec.convert(files, list[FileToRead])), start, None
    )
    done, size, deadline = list[Piece](), 0, time.monotonic() + SECONDS_A_CALL
    for piece, read in islice(pieces, most):
        done.append(_filled(piece, read))
        size += sum(len(each.passages) for each in piece.documents)
        if size > PASSAGES_A_CALL or time.monotonic() > deadline:
            break
    _under_way.clear()
    _under_way[f"{run} {start + len(done)}"] = pieces
    return msgspec.to_builtins(done)


def piece_at(files: object, start: int) -> object:
    """The one that ended the last process, unread."""
    return msgspec.to_builtins(
        next(islice(_pieces(msgspec.convert(files, list[FileToRead])), start, None))[0]
    )


def text_of(path: str) -> str:
    """All that the library would read in one file, for a question that it is attached to."""
    parts = []
    length = 0
    causes = []
    for piece, read in _pieces([FileToRead(Path(path).name, path)]):
        for document in _filled(piece, read).documents:
            parts.append(_as_text(document))
            length += len(parts[-1])
            require_length(length)
        causes += [why for _, why in piece.skipped]
    if causes and not parts:
        raise InvalidInput(causes[0])
    return "\n\n".join(parts)


def _as_text(document: Document) -> str:
    lines = [" · ".join(filter(None, (document.title, document.author)))]
    place = ""
    for passage in document.passages:
        if passage.speaker:
            lines.append(f"{passage.speaker} ({passage.place}): {passage.text}")
        elif passage.place and passage.place != place:
            lines += [f"[{passage.place}]", passage.text]
        else:
            lines.append(passage.text)
        place = passage.place
    return "\n".join(lines)
