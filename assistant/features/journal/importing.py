"""The journal's importer. Its code loads when a file is brought."""

from typing import TYPE_CHECKING

from assistant.base.events import Changed, Events
from assistant.core.importing.importer import Importer, ImportFinding, Precedence, Saving
from assistant.core.search.service import Search
from assistant.features.journal.events import JOURNAL_TOPIC

if TYPE_CHECKING:
    from assistant.core.importing.sorting import Sorting
    from assistant.features.journal.formats.found import FoundJournal

READS = "a journal of jrnl or Day One, or dated notes"


def journal_importer(events: Events, search: Search) -> Importer:
    """Finds other programs' journals among the files, and stores their entries."""

    def read(sorting: "Sorting") -> list[ImportFinding]:
        from assistant.features.journal.formats.finder import find_journals

        return find_journals(sorting)

    async def store(journal: "FoundJournal", saving: Saving) -> None:
        from assistant.features.journal.intake import take_in

        try:
            await take_in(journal, saving, search.index_words)
        finally:
            events.publish(Changed(JOURNAL_TOPIC))

    return Importer(READS, Precedence.DATED_TEXTS, read, store)
