"""Finding the journals among the files that were brought."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from assistant.base.errors import InvalidInput
from assistant.base.text import count_text, storable
from assistant.core.files.bundles import PICTURES, RECORDINGS, Member, member_of
from assistant.core.files.dates import settling
from assistant.core.importing.importer import Finding, aged
from assistant.core.importing.sorting import Sorting
from assistant.features.journal import fingerprints
from assistant.features.journal.data import JOURNAL_DATA
from assistant.features.journal.entries import checked
from assistant.features.journal.formats import day_one, jrnl, json_exports, notes
from assistant.features.journal.formats.found import FoundEntry, FoundJournal
from assistant.features.journal.formats.headings import dated_lines

LIKE_A_JOURNAL = (
    "Several of its lines begin with a date. If it is a journal, undo this, put each date with its year on a "
    "line of its own, and import it again."
)
DAY_ONE_ATTACHMENTS = ("pdfs/", "audios/", "videos/")


def find_journals(sorting: Sorting) -> list[Finding]:
    journals = _Journals(sorting)
    for member in sorting.files(".json"):
        with journals.reading(member):
            journals.read_export(member)
    datings = {}
    for member in sorting.files(*notes.SUFFIXES):
        with journals.reading(member):
            opening = member.opening()
            if found := jrnl.read_text(member, opening):
                journals.add(member, found)
            elif member.suffix in notes.SUFFIXES and (dating := notes.dating_of(member, opening)):
                datings[member] = dating
            elif sorting.bundle.is_single and dated_lines(opening) > 2:
                sorting.remarks.append(LIKE_A_JOURNAL)
    other_dates = settling(each.day for each in datings.values())
    for member in sorting.each(_entries_among(datings, sorting)):
        with journals.reading(member):
            journals.read_note(member, datings[member], other_dates)
    return [
        Finding(kind, found, aged=aged(JOURNAL_DATA, "entry", [each.time for each in found.entries]))
        for kind, found in journals.by_kind.items()
    ]


def _entries_among(datings: dict[Member, notes.Dating], sorting: Sorting) -> list[Member]:
    """A date alone makes no diary: a note is an entry where most of its neighbours are."""
    media = (*PICTURES, *RECORDINGS)
    others = [it for it in sorting.bundle.members if it.name not in sorting.taken and it.suffix not in media]
    likely = [member for member, dating in datings.items() if not notes.is_surely_no_diary(dating)]
    if len(likely) * 2 >= len(others):
        return list(datings)
    in_folder = Counter(each.folder for each in others)
    days_in_folder = Counter(member.folder for member, dating in datings.items() if dating.is_named_by_it)
    return [
        member
        for member, dating in datings.items()
        if dating.is_diary
        or (dating.is_named_by_it and days_in_folder[member.folder] * 2 > in_folder[member.folder])
    ]


class _Journals:
    def __init__(self, sorting: Sorting) -> None:
        self._sorting = sorting
        self.by_kind: dict[str, FoundJournal] = {}
        self._pictures = defaultdict[str, list[Member]](list)  # by their names without folder and suffix
        for each in sorting.bundle.members:
            if each.suffix in PICTURES:
                self._pictures[_stem(each.name)].append(each)

    @contextmanager
    def reading(self, member: Member) -> Iterator[None]:
        """A diary that cannot be read must not become a source of the library instead."""
        try:
            yield
        except InvalidInput as cause:
            self._sorting.refuse(member, JOURNAL_DATA, str(cause))

    def read_export(self, member: Member) -> None:
        document = json_exports.document_in(member)
        if document and day_one.is_export(document):
            self._look_beside(member)
            found = day_one.read(document, member.name, lambda name: self._photo(member, f"photos/{name}.*"))
            self.add(member, found)
            self._refuse_attachments_of(member)
        elif document and jrnl.is_export(document):
            self.add(member, jrnl.read_export(document, member.name))

    def _look_beside(self, export: Member) -> None:
        """The user may have unpacked the zip, and picked only its JSON."""
        if self._sorting.bundle.is_single:
            for file in filter(Path.is_file, Path(export.file).with_name("photos").glob("*")):
                self._pictures[_stem(file.name)].append(member_of(file, f"photos/{file.name}"))

    def _refuse_attachments_of(self, export: Member) -> None:
        folders = tuple(export.folder + each for each in DAY_ONE_ATTACHMENTS)
        for each in (it for it in self._sorting.bundle.members if it.name.startswith(folders)):
            self._sorting.refuse(each, JOURNAL_DATA, "Of an entry's attachments, only photos are kept.")

    def read_note(self, member: Member, dating: notes.Dating, other_dates: list[str]) -> None:
        self.add(member, notes.read(member, dating, other_dates, lambda path: self._photo(member, path)))

    def _photo(self, journal: Member, path: str) -> Member | None:
        """The one at that path, from the note's folder or the top one. A bare name may be anywhere."""
        named = self._pictures.get(_stem(path), [])
        folders = [
            posixpath.dirname(posixpath.normpath(each)) for each in (journal.folder + path, path.lstrip("/"))
        ]
        there = [each for folder in folders for each in named if each.folder.rstrip("/") == folder]
        there.sort(key=lambda each: not path.lower().endswith(each.suffix))
        if there:
            return there[0]
        return named[0] if len(named) == 1 and "/" not in path else None

    def add(self, member: Member, found: FoundJournal) -> None:
        self._sorting.take(member, JOURNAL_DATA)
        whole = self.by_kind.setdefault(found.source, FoundJournal(found.source))
        whole.skipped += found.skipped
        twins = Counter[str]()
        for entry in found.entries:
            try:
                _make_storable(entry)
            except InvalidInput as cause:
                whole.skipped.append((entry.where, str(cause)))
                continue
            twins[first := fingerprints.of_words(entry.time, entry.text)] += 1
            entry.fingerprint = fingerprints.of_words(entry.time, entry.text, twins[first])
            whole.entries.append(entry)
            for photo in entry.photos:
                self._sorting.take(photo, JOURNAL_DATA)


def _stem(path: str) -> str:
    return posixpath.basename(path).rpartition(".")[0].lower()


def _make_storable(entry: FoundEntry) -> None:
    entry.name = entry.name and storable(entry.name)
    entry.tags = list(dict.fromkeys(map(storable, entry.tags)))
    entry.place = storable(entry.place)
    entry.properties = {storable(name): storable(value) for name, value in entry.properties.items()}
    entry.text = checked(entry.text if entry.text.strip() else _stand_in(entry))


def _stand_in(entry: FoundEntry) -> str:
    """For an entry that has no words, but something else."""
    if entry.photos:
        return count_text(len(entry.photos), "photo")
    said = [f"{name.capitalize()}: {value}" for name, value in entry.properties.items()]
    return entry.place or "\n".join(said) or ", ".join(entry.tags)
