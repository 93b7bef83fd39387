"""The journal in a chat, typed or spoken."""

from datetime import date
from typing import Annotated, Literal

from assistant.base.clock import clock_text, now
from assistant.base.errors import Unavailable
from assistant.base.text import count_text, one_line
from assistant.core.evidence.citation import Citation
from assistant.core.tools.step import Call
from assistant.core.tools.tool import Done, Traits, about, tool
from assistant.core.tools.undo import Undoable
from assistant.features.journal.data import JOURNAL_DATA
from assistant.features.journal.entries import Entries
from assistant.features.journal.evidence import JournalEvidence
from assistant.features.journal.markup import as_plain_text
from assistant.features.journal.reviews import Reviews
from assistant.features.journal.tables import COMMAND, ChangeKind, JournalEntry

RECENT_COUNT = 5
MOST_SHOWN = 20
EXCERPT_LENGTH = 300
NEW_ENTRY_STAYS = (
    "The last change was a new journal entry, and nothing was undone. "
    "To erase it, use the Journal page or `assistant journal undo`."
)


class JournalTools:
    """The tools by which a command, a model or a nudge's button writes and reads the journal."""

    def __init__(self, entries: Entries, reviews: Reviews, evidence: JournalEvidence) -> None:
        self._entries = entries
        self._reviews = reviews
        self._evidence = evidence

    @tool(
        Traits("Add to the journal", "book", changes=True, stores=JOURNAL_DATA, cues="journal diary"),
        says=lambda _, given: "Add to the journal",
        exact=lambda _, given: given.text,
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

    @tool(Traits("Your journal", "book", outside_text=True, gives=JOURNAL_DATA, internal=True))
    async def show_journal(self, what: Literal["today", "recent", "stats"]) -> Done:
        if what == "stats":
            stats = await self._entries.stats()
            return Done(stats.text)
        if what == "today":
            listing = await self._entries.all(now().astimezone().date())
            text = f"{count_text(len(listing), 'entry')} today."
        else:
            listing = await self._entries.recent(RECENT_COUNT)
            text = f"{count_text(len(listing), 'entry')}."
        if not listing:
            return Done("There is no entry yet.")
        return Done(text, cited=tuple(self._citation_of(listed.entry) for listed in listing[-MOST_SHOWN:]))

    @tool(Traits("Your review", "book", outside_text=True, gives=JOURNAL_DATA, internal=True))
    async def show_review(self, day: date, week: bool = False) -> Done:
        review_of = self._reviews.of_week if week else self._reviews.of_day
        review = await review_of(day)
        if review is None:
            return Done("That review is gone, or is being written anew.")
        await self._reviews.mark_delivered(review)
        full = await self._reviews.in_full(review)
        link = self._evidence.cite_review(review, "Open it in the journal")
        return Done(as_plain_text(full.markdown), cited=(link,), categories=full.categories)

    @tool(Traits("Your journal", "book", internal=True))
    async def invite_entry(self) -> Done:
        return Done("How was your day? Begin with “journal:”, typed or spoken, and it is saved.")

    async def last_change(self) -> Undoable | None:
        """What a bare "undo" would reach in the journal."""
        change = await self._entries.last_change()
        if change is None or change.kind is ChangeKind.IMPORTED:  # which offers its own Undo
            return None
        return Undoable(change.created_at, Call("undo_journal_change"))

    def _citation_of(self, entry: JournalEntry) -> Citation:
        excerpt = f"{clock_text(entry.time)} · {one_line(entry.raw_text, EXCERPT_LENGTH)}"
        return self._evidence.cite_entry(entry, excerpt)
