"""The journal in a chat, typed or spoken."""

from typing import Annotated, Literal

from assistant.base.clock import clock_text, date_text, now
from assistant.base.errors import Unavailable
from assistant.base.text import count_text, one_line
from assistant.core.search.items import Hit
from assistant.core.tools.step import Call
from assistant.core.tools.tool import Done, Traits, about, tool
from assistant.core.tools.undo import Undoable
from assistant.features.journal.data import JOURNAL_DATA
from assistant.features.journal.entries import COMMAND, Entries, Stats
from assistant.features.journal.searchable import ENTRIES, item_of
from assistant.features.journal.tables import ChangeKind

RECENT, SHOWN_AT_MOST = 5, 20
NEW_ENTRY_STAYS = (
    "The last change was a new journal entry, and nothing was undone. "
    "To erase it, use the Journal page or `assistant journal undo`."
)


def stats_text(stats: Stats) -> str:
    if stats.first is None:
        return "The journal is empty."
    streak = f" {count_text(stats.streak, 'day')} in a row now." if stats.streak > 1 else ""
    counts = f"{count_text(stats.entries, 'entry')} on {count_text(stats.days, 'day')}"
    return f"{counts}, since {date_text(stats.first)}.{streak}"


class JournalTools:
    def __init__(self, entries: Entries) -> None:
        self._entries = entries

    @tool(
        Traits("Add to the journal", "book", changes=True, stores=JOURNAL_DATA, cues="journal diary"),
        lambda _, given: "Add to the journal",
        lambda _, given: given.text,
    )
    async def add_journal_entry(self, text: Annotated[str, about("In the user's own words")]) -> Done:
        """Save an entry in the user's journal, when they ask for that."""
        entry = await self._entries.add(text, COMMAND)
        return Done("Saved in your journal.", undo=Call("erase_journal_entry", {"id": entry.id}))

    @tool(Traits("Erase a journal entry", "book", changes=True, stores=JOURNAL_DATA, internal=True))
    async def erase_journal_entry(self, id: int) -> Done:
        entry = await self._entries.take_back(id)
        return Done("Erased.", entry.raw_text, names_erased=True)

    @tool(Traits("Undo in the journal", "book", changes=True, stores=JOURNAL_DATA, internal=True))
    async def undo_journal_change(self) -> Done:
        change = await self._entries.last_change()
        if change and change.kind is ChangeKind.ADDED:  # a bare "undo" may well be meant for something else
            raise Unavailable(NEW_ENTRY_STAYS)
        await self._entries.undo()
        return Done("Undone: the journal entry has its earlier text again.")

    async def last_change(self) -> Undoable | None:
        change = await self._entries.last_change()
        if change is None or change.kind is ChangeKind.IMPORTED:  # which offers its own Undo
            return None
        return Undoable(change.created_at, Call("undo_journal_change"))

    @tool(Traits("Your journal", "book", outside_text=True, gives=JOURNAL_DATA, internal=True))
    async def show_journal(self, what: Literal["today", "recent", "stats"]) -> Done:
        if what == "stats":
            return Done(stats_text(await self._entries.stats()))
        today = now().astimezone().date()
        found = await (self._entries.all(today) if what == "today" else self._entries.recent(RECENT))
        hits = [
            Hit(ENTRIES, it.id, item_of(it), f"{clock_text(it.time)} · {one_line(it.raw_text, 300)}")
            for it, _ in found[-SHOWN_AT_MOST:]
        ]
        said = f"{count_text(len(found), 'entry')}{' today' * (what == 'today')}."
        return Done(said if found else "There is no entry yet.", cited=tuple(each.citation for each in hits))
