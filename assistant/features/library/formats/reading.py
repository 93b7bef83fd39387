"""The worker's way through files: some pieces a call, so that memory does not grow with them."""

import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from pathlib import Path

import msgspec

from assistant.base.errors import InvalidInput
from assistant.core.files.bundles import Member, is_bundle, member_of, members
from assistant.core.files.text import decoded
from assistant.features.library.documents import Document, Genre, Piece, digest_of
from assistant.features.library.formats import notes
from assistant.features.library.formats.passages import require_length, short
from assistant.features.library.kinds import NOTION_ID, UNREAD, Kind, kind_of
from assistant.features.library.lab_results import lab_results_in

MAX_TEXT_BYTES, MAX_PAPER_BYTES = 50 * 10**6, 200 * 10**6
SECONDS_A_CALL, PASSAGES_A_CALL = 2, 500
Read = Callable[[Piece], list[Document]]
_under_way: dict[str, Iterator[tuple[Piece, Read]]] = {}


def _documents(member: Member, kind: Kind, piece: Piece) -> list[Document]:
    name = member.name
    if kind is Kind.TABLE:
        from assistant.features.library.formats.tables import tables

        return tables(member, piece.skipped)
    limit = MAX_PAPER_BYTES if kind in (Kind.PDF, Kind.DOCX, Kind.MAIL) else MAX_TEXT_BYTES
    if not (data := member.whole(limit)).strip() and kind is not Kind.MARKDOWN:
        raise InvalidInput("It is empty.")
    if kind in (Kind.PDF, Kind.DOCX):
        from assistant.features.library.formats import papers

        return [(papers.pdf if kind is Kind.PDF else papers.docx)(name, data)]
    if kind is Kind.MAIL:
        return _letter(name, data, piece)
    if kind is Kind.HTML:
        from assistant.features.library.formats.pages import article

        return [article(name, data)]
    if kind is Kind.FEED:
        from assistant.features.library.formats.feeds import parse

        if not (feed := parse(data.lstrip())) or not feed[1]:
            raise InvalidInput("It is a feed with no item that can be read.")
        return [msgspec.structs.replace(each, author=each.author or feed[0]) for each in feed[1]]
    if "\0" in (text := decoded(data)) or (data.strip(b"\xef\xbb\xbf") and not text):
        raise InvalidInput("It is not text.")
    require_length(len(text))
    if kind in (Kind.VTT, Kind.SRT):
        from assistant.features.library.formats.transcripts import transcript

        return [transcript(name, text, is_srt=kind is Kind.SRT)]
    return [(notes.markdown if kind is Kind.MARKDOWN else notes.plain_text)(name, text)]


def _letter(name: str, data: bytes, _: Piece) -> list[Document]:
    from assistant.features.library.formats.mail import letter

    found = letter(name, data)
    return [msgspec.structs.replace(found, key=found.identity or found.digest)]


def _pieces_of(file: str, member: Member, tables: set[str]) -> Iterator[tuple[Piece, Read]]:
    kind, name = kind_of(member), short(member.name, 1000)
    changed = datetime.fromtimestamp(min(max(member.changed, 0), time.time()), UTC)
    if kind is Kind.MBOX:
        from assistant.features.library.formats.mail import messages_in

        with member.open() as mailbox:
            for number, message in enumerate(messages_in(mailbox), 1):
                yield (
                    Piece(file, f"{name}, message {number}", changed=changed),
                    partial(_letter, name, message),
                )
    elif kind is None and member.suffix in UNREAD:
        raise InvalidInput(f"{member.suffix} files are not read. Save it as DOCX, PDF or text.")
    elif kind and kind is not Kind.OPML:
        # Of a Notion database's two tables, only "_all" has every row.
        if kind is Kind.TABLE and NOTION_ID.search(name) and f"{name[:-4]}_all.csv" in tables:
            return
        yield Piece(file, name, changed=changed), partial(_documents, member, kind)


def _refuse(cause: Exception, _: Piece) -> list[Document]:
    raise cause


def _pieces(files: list[tuple[str, str]]) -> Iterator[tuple[Piece, Read]]:
    """Nothing is parsed until its function is called, so a new process can skip ahead."""
    for name, place in files:
        path, shown = Path(place), short(name, 1000)
        try:
            if path.suffix.lower() != ".docx" and is_bundle(path):
                tables = {each.name for each in members(path) if each.suffix == ".csv"}
                inside = members(path)
            else:
                has_fuller = path.suffix == ".csv" and path.with_name(f"{path.stem}_all.csv").exists()
                inside, tables = (
                    iter([member_of(path, shown)]),
                    {f"{shown[:-4]}_all.csv"} if has_fuller else set(),
                )
            for member in inside:
                try:
                    yield from _pieces_of(name, member, tables)
                except InvalidInput as cause:
                    yield Piece(name, short(member.name, 1000)), partial(_refuse, cause)
        except (InvalidInput, OSError) as cause:
            yield Piece(name, shown), partial(_refuse, cause)
        yield Piece(name, shown, ends_file=True), lambda _: []


def _filled(piece: Piece, read: Read) -> Piece:
    try:
        found = read(piece)
        piece.documents = [each for each in found if each.passages]
        piece.skipped += [(piece.where, "It has no text.")] * (len(found) - len(piece.documents))
        for each in piece.documents:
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


def read_some(files: list[tuple[str, str]], run: str, start: int, most: int) -> object:
    """`files` are names with their paths, and `run` tells one pass through them from another."""
    pieces = _under_way.pop(f"{run} {start}", None) or islice(_pieces(files), start, None)
    done, size, deadline = list[Piece](), 0, time.monotonic() + SECONDS_A_CALL
    for piece, read in islice(pieces, most):
        done.append(_filled(piece, read))
        size += sum(len(each.passages) for each in piece.documents)
        if size > PASSAGES_A_CALL or time.monotonic() > deadline:
            break
    _under_way.clear()
    _under_way[f"{run} {start + len(done)}"] = pieces
    return msgspec.to_builtins(done)


def piece_at(files: list[tuple[str, str]], start: int) -> object:
    """The one that ended the last process, unread."""
    return msgspec.to_builtins(next(islice(_pieces(files), start, None))[0])
