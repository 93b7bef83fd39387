"""The command `journal`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from datetime import date

from assistant.base.clock import now
from assistant.base.errors import InvalidInput, Unavailable
from assistant.core.extension.terminal import Commands
from assistant.core.language.crisis import help_line_for
from assistant.features.journal.entries import MAX_BYTES, Entries, ListedEntry
from assistant.features.journal.reviews import Reviews
from assistant.features.journal.tables import COMMAND_LINE, ChangeKind
from assistant.terminal import output

MOST_RECENT = 1_000_000


class JournalCommands:
    """Writes and reads the journal from the terminal."""

    def __init__(self, entries: Entries, reviews: Reviews) -> None:
        self._entries = entries
        self._reviews = reviews

    def declare(self, commands: Commands) -> None:
        journal = commands.add_family("journal", self.today, "write and read the journal")
        add = journal.add("add", self.add, "save an entry")
        _take_text(add)
        edit = journal.add("edit", self.edit, "edit an entry")
        _take_id(edit)
        _take_text(edit)
        delete = journal.add("delete", self.delete, "delete an entry")
        _take_id(delete)
        delete.add_argument("--yes", action="store_true", help="do not ask first")
        journal.add("undo", self.undo, "take back the last new entry or edit, and print the entry")
        journal.add("list", self.list_all, "print every entry")
        journal.add("today", self.today, "print today's entries")
        recent = journal.add("recent", self.recent, "print the last entries")
        recent.add_argument("count", metavar="N", type=int, nargs="?", default=10)
        journal.add("stats", self.stats, "count entries and days")
        review = journal.add("review", self.review, "print a day's review")
        review.add_argument("day", metavar="DAY", nargs="?", help="default: the last with an entry")
        review.add_argument("--week", action="store_true", help="that of the day's week")

    async def add(self, arguments: Namespace) -> None:
        entry = await self._entries.add(_given_text(arguments), COMMAND_LINE)
        record = {"id": entry.id, "text": entry.raw_text, "time": entry.time.isoformat()}
        output.result(arguments, record, "Saved.")
        if help_line := help_line_for(entry.raw_text):
            output.note(help_line)

    async def edit(self, arguments: Namespace) -> None:
        text = _given_text(arguments)
        before = await self._entries.get(arguments.id)
        await self._entries.edit(arguments.id, text)
        output.result(arguments, {"id": arguments.id}, "Changed.")
        if help_line := help_line_for(text, before.raw_text):
            output.note(help_line)

    async def delete(self, arguments: Namespace) -> None:
        entry = await self._entries.get(arguments.id)
        question = f"Erase the entry of {entry.time:%Y-%m-%d %H:%M}, from the backups too?"
        output.require_consent(arguments, question)
        await self._entries.erase(entry.id)
        output.result(arguments, {"id": entry.id}, "Erased.")

    async def undo(self, arguments: Namespace) -> None:
        kind, entry = await self._entries.undo()
        is_gone = kind is ChangeKind.ADDED
        done = "Took back" if is_gone else f"Took back the edit. Entry #{entry.id} reads again"
        record = {"id": entry.id, "text": entry.raw_text, "undone": kind.lower()}
        output.result(arguments, record, f"{done}:\n{entry.raw_text}")

    async def list_all(self, arguments: Namespace) -> None:
        await self._print(arguments, await self._entries.all())

    async def today(self, arguments: Namespace) -> None:
        await self._print(arguments, await self._entries.all(now().astimezone().date()))

    async def recent(self, arguments: Namespace) -> None:
        if not 1 <= arguments.count <= MOST_RECENT:
            raise InvalidInput(f"The count must be from 1 to {MOST_RECENT:,}.")
        await self._print(arguments, await self._entries.recent(arguments.count))

    async def stats(self, arguments: Namespace) -> None:
        stats = await self._entries.stats()
        first = stats.first.isoformat() if stats.first else None
        record = {"entries": stats.entries, "days": stats.days, "streak": stats.streak, "first": first}
        output.result(arguments, record, stats.text)

    async def review(self, arguments: Namespace) -> None:
        day = _parsed_day(arguments.day) if arguments.day else await self._entries.latest_day()
        review_of = self._reviews.of_week if arguments.week else self._reviews.of_day
        review = await review_of(day) if day else None
        if review is None:
            needs = "three days with entries" if arguments.week else "an entry"
            raise Unavailable(
                f"There is no such review. It takes {needs}; `assistant jobs run` writes it at once."
            )
        full = await self._reviews.in_full(review)
        output.result(arguments, {"date": str(day), "text": full.markdown}, full.markdown)

    async def _print(self, arguments: Namespace, listing: Sequence[ListedEntry]) -> None:
        photos = await self._entries.photos([listed.entry.id for listed in listing])
        for listed in listing:
            entry = listed.entry
            photo_names = [photo.name for photo in photos[entry.id]]
            text = f"{entry.time:%Y-%m-%d %H:%M}  #{entry.id}\n{entry.full_text}\n"
            if photo_names:
                text += f"Photos: {', '.join(photo_names)}\n"
            output.result(arguments, _record_of(listed, photo_names), text)
        if not listing:
            output.note("There is no entry.")


def _take_id(parser: ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", type=int, help="its number in a list")


def _take_text(parser: ArgumentParser) -> None:
    parser.add_argument("text", metavar="TEXT", nargs="+", help="or - to read it from standard input")


def _given_text(arguments: Namespace) -> str:
    if arguments.text == ["-"]:
        return output.read_input(MAX_BYTES)
    return " ".join(arguments.text)


def _parsed_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise InvalidInput("The day must be like 2030-01-31.") from None


def _record_of(listed: ListedEntry, photo_names: list[str]) -> dict[str, object]:
    entry = listed.entry
    emotions = listed.reading.emotions
    return {
        "id": entry.id,
        "text": entry.raw_text,
        "time": entry.time.isoformat(),
        "source": entry.source,
        "starred": entry.is_starred,
        "emotions": [{"label": emotion.label, "confidence": emotion.confidence} for emotion in emotions],
        "tags": entry.tags,
        "place": entry.place,
        "properties": entry.properties,
        "photos": photo_names,
        "earlier_texts": entry.earlier_texts,
    }
