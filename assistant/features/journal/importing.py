"""The journal's importer. Its code loads when a file is brought."""

from typing import TYPE_CHECKING, Any

from assistant.base.events import Changed
from assistant.core.extension.feature import late
from assistant.core.importing.importer import Importer, Precedence, Saving
from assistant.features.journal.events import JOURNAL_TOPIC

if TYPE_CHECKING:
    from assistant.core.core import Core

READS = "a journal of jrnl or Day One, or dated notes"


def importer(core: "Core") -> Importer:
    async def store(found: Any, saving: Saving) -> None:
        from assistant.features.journal.intake import take_in

        try:
            await take_in(found, saving, core.search.index_words)
        finally:
            core.events.publish(Changed(JOURNAL_TOPIC))

    return Importer(READS, Precedence.DATED_TEXTS, late(f"{__package__}.formats.reading:read"), store)
