from argparse import Namespace
from collections.abc import Sequence
from datetime import date
from functools import partial

from assistant.base.clock import now
from assistant.base.errors import InvalidInput, Unavailable
from assistant.core.core import Core
from assistant.core.extension.terminal import Commands
from assistant.core.language.crisis import help_line_for
from assistant.features.journal.entries import COMMAND_LINE, MAX_BYTES, Listed
from assistant.features.journal.feature import Journal
from assistant.features.journal.searchable import item_of
from assistant.features.journal.tables import ChangeKind
from assistant.features.journal.tools import stats_text
from assistant.terminal import output


def _journal(core: Core) -> Journal:
    return core.service(Journal)


def _text(arguments: Namespace) -> str:
    if arguments.text != ["-"]:
        return " ".join(arguments.text)
    return output.read_input(MAX_BYTES)


async def _print(core: Core, arguments: Namespace, found: Sequence[Listed]) -> None:
    photos = await _journal(core).entries.photos([entry.id for entry, _ in found])
    for entry, emotions in found:
        record = {
            "id": entry.id,
            "text": entry.raw_text,
            "time": entry.time.isoformat(),
            "source": entry.source,
            "starred": entry.is_starred,
            "emotions": [{"label": each["label"], "confidence": each["confidence"]} for each in emotions],
            "tags": entry.tags,
            "place": entry.place,
            "properties": entry.properties,
            "photos": [each.name for each in photos[entry.id]],
            "earlier_texts": entry.earlier_texts,
        }
        lines = [f"{entry.time:%Y-%m-%d %H:%M}  #{entry.id}", item_of(entry).text]
        if photos[entry.id]:
            lines.append(f"Photos: {', '.join(each.name for each in photos[entry.id])}")
        output.result(arguments, record, "\n".join([*lines, ""]))
    if not found:
        output.note("There is no entry.")


async def add(core: Core, arguments: Namespace) -> None:
    entry = await _journal(core).entries.add(_text(arguments), COMMAND_LINE)
    output.result(
        arguments, {"id": entry.id, "text": entry.raw_text, "time": entry.time.isoformat()}, "Saved."
    )
    if line := help_line_for(entry.raw_text):
        output.note(line)


async def edit(core: Core, arguments: Namespace) -> None:
    text = _text(arguments)
    before = await _journal(core).entries.get(arguments.id)
    await _journal(core).entries.edit(arguments.id, text)
    output.result(arguments, {"id": arguments.id}, "Changed.")
    if line := help_line_for(text, before.raw_text):
        output.note(line)


async def delete(core: Core, arguments: Namespace) -> None:
    entry = await _journal(core).entries.get(arguments.id)
    question = f"Erase the entry of {entry.time:%Y-%m-%d %H:%M}, from the backups too?"
    output.require_consent(arguments, question)
    await _journal(core).entries.erase(entry.id)
    output.result(arguments, {"id": entry.id}, "Erased.")


async def undo(core: Core, arguments: Namespace) -> None:
    kind, entry = await _journal(core).entries.undo()
    done = "Took back" if kind is ChangeKind.ADDED else f"Took back the edit. Entry #{entry.id} reads again"
    record = {"id": entry.id, "text": entry.raw_text, "undone": kind.lower()}
    output.result(arguments, record, f"{done}:\n{entry.raw_text}")


async def list_all(core: Core, arguments: Namespace) -> None:
    await _print(core, arguments, await _journal(core).entries.all())


async def today(core: Core, arguments: Namespace) -> None:
    await _print(core, arguments, await _journal(core).entries.all(now().astimezone().date()))


async def recent(core: Core, arguments: Namespace) -> None:
    if not 1 <= arguments.count <= 10**6:
        raise InvalidInput("The count must be from 1 to 1,000,000.")
    await _print(core, arguments, await _journal(core).entries.recent(arguments.count))


async def stats(core: Core, arguments: Namespace) -> None:
    found = await _journal(core).entries.stats()
    output.result(
        arguments, vars(found) | {"first": found.first and found.first.isoformat()}, stats_text(found)
    )


async def review(core: Core, arguments: Namespace) -> None:
    journal = _journal(core)
    try:
        day = date.fromisoformat(arguments.day) if arguments.day else await journal.entries.latest_day()
    except ValueError:
        raise InvalidInput("The day must be like 2030-01-31.") from None
    found = day and await (journal.reviews.of_week(day) if arguments.week else journal.reviews.of_day(day))
    if not found:
        needs = "three days with entries" if arguments.week else "an entry"
        raise Unavailable(
            f"There is no such review. It takes {needs}; `assistant jobs run` writes it at once."
        )
    text, _ = await journal.reviews.in_full(found)
    output.result(arguments, {"date": str(day), "text": text}, text)


def declare(core: Core, commands: Commands) -> None:
    journal = commands.add_family("journal", partial(today, core), "write and read the journal")
    add_entry = journal.add("add", partial(add, core), "save an entry")
    editing = journal.add("edit", partial(edit, core), "edit an entry")
    deleting = journal.add("delete", partial(delete, core), "delete an entry")
    for each in (editing, deleting):
        each.add_argument("id", metavar="ID", type=int, help="its number in a list")
    for each in (add_entry, editing):
        each.add_argument("text", metavar="TEXT", nargs="+", help="or - to read it from standard input")
    deleting.add_argument("--yes", action="store_true", help="do not ask first")
    journal.add("undo", partial(undo, core), "take back the last new entry or edit, and print the entry")
    journal.add("list", partial(list_all, core), "print every entry")
    journal.add("today", partial(today, core), "print today's entries")
    journal.add("recent", partial(recent, core), "print the last entries").add_argument(
        "count", metavar="N", type=int, nargs="?", default=10
    )
    journal.add("stats", partial(stats, core), "count entries and days")
    reviewing = journal.add("review", partial(review, core), "print a day's review")
    reviewing.add_argument("day", metavar="DAY", nargs="?", help="default: the last with an entry")
    reviewing.add_argument("--week", action="store_true", help="that of the day's week")
