"""Finding the journals among the files that were brought."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from assistant.base.errors import InvalidInput
from assistant.base.text import count_text, storable
from assistant.core.files.bundles import PICTURES, RECORDINGS, Member
from assistant.core.files.dates import settling
from assistant.core.importing.importer import ImportFinding, aged
from assistant.core.importing.sorting import Sorting
from assistant.features.journal import fingerprints
from assistant.features.journal.data import JOURNAL_DATA
from assistant.features.journal.entries import checked
from assistant.features.journal.formats import day_one, jrnl, json_exports, notes
from assistant.features.journal.formats.dating import Dating, dating_of
from assistant.features.journal.formats.found import FoundEntry, FoundJournal
from assistant.features.journal.formats.headings import count_dated_lines
from assistant.features.journal.formats.pictures import Pictures
from assistant.features.journal.tables import property_lines

LIKE_A_JOURNAL = (
    "Several of its lines begin with a date. If it is a journal, undo this, put each date with its year on a "
    "line of its own, and import it again."
)
LEAST_DATED_LINES = 3  # for that remark
DAY_ONE_ATTACHMENTS = ("pdfs/", "audios/", "videos/")


def find_journals(sorting: Sorting) -> list[ImportFinding]:
    """Takes the files that are journals, and returns their entries, with one finding for each program."""
    findings = []
    for journal in _JournalFinder(sorting).find():
        times = [entry.time for entry in journal.entries]
        findings.append(ImportFinding(journal.source, journal, aged=aged(JOURNAL_DATA, "entry", times)))
    return findings


class _JournalFinder:
    """Goes through the files of one import: first the JSON exports, then jrnl's texts, then the notes."""

    def __init__(self, sorting: Sorting) -> None:
        self._sorting = sorting
        self._pictures = Pictures(sorting.bundle.members)
        self._by_source: dict[str, FoundJournal] = {}
        self._dated_notes: dict[Member, Dating] = {}  # which of them are entries shows once all are known

    def find(self) -> list[FoundJournal]:
        for member in self._sorting.files(".json"):
            with self._refusing_if_unreadable(member):
                self._read_export(member)
        for member in self._sorting.files(*notes.SUFFIXES):
            with self._refusing_if_unreadable(member):
                self._look_at_text(member)
        self._read_notes()
        return list(self._by_source.values())

    @contextmanager
    def _refusing_if_unreadable(self, member: Member) -> Iterator[None]:
        """A diary that cannot be read must not become a source of the library instead."""
        try:
            yield
        except InvalidInput as cause:
            self._sorting.refuse(member, JOURNAL_DATA, str(cause))

    def _read_export(self, member: Member) -> None:
        document = json_exports.document_in(member)
        if document is None:
            return
        if day_one.is_export(document):
            self._read_day_one(member, document)
        elif jrnl.is_export(document):
            self._take(member, jrnl.read_export(document, member.name))

    def _read_day_one(self, export: Member, document: json_exports.Fields) -> None:
        def find_photo(name: str) -> Member | None:
            return self._pictures.find(export, f"photos/{name}.*")

        if self._sorting.bundle.is_single:  # the user may have unpacked the zip, and picked only its JSON
            self._pictures.add_folder_beside(export)
        self._take(export, day_one.read(document, export.name, find_photo))
        attachment_folders = tuple(export.folder + folder for folder in DAY_ONE_ATTACHMENTS)
        for member in self._sorting.bundle.members:
            if member.name.startswith(attachment_folders):
                self._sorting.refuse(member, JOURNAL_DATA, "Of an entry's attachments, only photos are kept.")

    def _look_at_text(self, member: Member) -> None:
        opening = member.opening()
        if journal := jrnl.read_text(member, opening):
            self._take(member, journal)
            return
        dating = dating_of(member, opening) if member.suffix in notes.SUFFIXES else None
        if dating:
            self._dated_notes[member] = dating
        elif self._sorting.bundle.is_single and count_dated_lines(opening) >= LEAST_DATED_LINES:
            self._sorting.remarks.append(LIKE_A_JOURNAL)

    def _read_notes(self) -> None:
        all_dates = settling(dating.day for dating in self._dated_notes.values())
        for member in self._sorting.each(self._notes_that_are_entries()):
            with self._refusing_if_unreadable(member):
                find_photo = partial(self._pictures.find, member)
                self._take(member, notes.read(member, self._dated_notes[member], all_dates, find_photo))

    def _notes_that_are_entries(self) -> list[Member]:
        """A date alone makes no diary: a note is an entry where most of its neighbours are."""
        dated = self._dated_notes
        media = (*PICTURES, *RECORDINGS)
        untaken = [
            member for member in self._sorting.bundle.members if member.name not in self._sorting.taken
        ]
        documents = [member for member in untaken if member.suffix not in media]
        likely_entries = [member for member, dating in dated.items() if not dating.is_surely_no_diary]
        if len(likely_entries) >= len(documents) / 2:
            return list(dated)
        documents_in = Counter(member.folder for member in documents)
        days_in = Counter(member.folder for member, dating in dated.items() if dating.is_named_by_it)
        diary_folders = {folder for folder, days in days_in.items() if days > documents_in[folder] / 2}
        return [
            member
            for member, dating in dated.items()
            if dating.is_diary or (dating.is_named_by_it and member.folder in diary_folders)
        ]

    def _take(self, member: Member, of_file: FoundJournal) -> None:
        """Takes the file and its photos from the sorting, and adds its entries to those of its program."""
        self._sorting.take(member, JOURNAL_DATA)
        journal = self._by_source.setdefault(of_file.source, FoundJournal(of_file.source))
        journal.skipped += of_file.skipped
        twins = Counter[str]()
        for entry in of_file.entries:
            try:
                _make_storable(entry)
            except InvalidInput as cause:
                journal.skip(entry.where, str(cause))
                continue
            of_first_twin = fingerprints.of_words(entry.time, entry.text)
            twins[of_first_twin] += 1
            entry.fingerprint = fingerprints.of_words(entry.time, entry.text, twins[of_first_twin])
            journal.entries.append(entry)
            for photo in entry.photos:
                self._sorting.take(photo, JOURNAL_DATA)


def _make_storable(entry: FoundEntry) -> None:
    """Raises `InvalidInput` for an entry that has nothing in it, or is too long."""
    if entry.name:
        entry.name = storable(entry.name)
    entry.tags = list(dict.fromkeys(storable(tag) for tag in entry.tags))
    entry.place = storable(entry.place)
    entry.properties = {storable(name): storable(value) for name, value in entry.properties.items()}
    entry.text = checked(entry.text if entry.text.strip() else _stand_in_text(entry))


def _stand_in_text(entry: FoundEntry) -> str:
    """A text for an entry that has no words, but something else."""
    if entry.photos:
        return count_text(len(entry.photos), "photo")
    return entry.place or "\n".join(property_lines(entry.properties)) or ", ".join(entry.tags)
