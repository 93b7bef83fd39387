"""How long each category is kept, and forgetting on request."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Delete, Update, delete, func, select, update
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.setting import Number
from assistant.base.text import count_text
from assistant.base.values import Category, Sender
from assistant.privacy.origins import origins_of
from assistant.store.database import Database
from assistant.store.schema import Table, load_tables
from assistant.store.settings import SettingsManager
from assistant.store.tables import InteractionSession, Message, StoredSetting, ToolExecution, User

SAVED_ON_PURPOSE = frozenset(
    {
        Category.REMINDERS,
        Category.JOURNAL,
        Category.MEMORY,
        Category.HEALTH,
        Category.LABS,
        Category.LIBRARY,
        Category.WRITING,
    }
)
SPANS = {"15m": timedelta(minutes=15), "1h": timedelta(hours=1), "1d": timedelta(days=1)}
THE_BEGINNING = datetime(1970, 1, 1, tzinfo=UTC)


def _days(category: Category, default: int, explanation: str = "") -> Number:
    key = f"retention.{category.lower()}_days"
    limits: dict[str, Any] = {"minimum": 0, "maximum": 36_500, "unit": "days", "zero_means": "For ever"}
    return Number(key, default, category.label, explanation or "Days until they are deleted.", **limits)


KEPT_DAYS = {
    Category.CHATS: _days(Category.CHATS, 0),
    Category.REMINDERS: _days(Category.REMINDERS, 0, "Days until those that are over are deleted."),
    Category.SCREEN: _days(Category.SCREEN, 30, "Days until the timeline and summaries are deleted."),
    Category.FILES: _days(Category.FILES, 0, "Days until what you attached is deleted."),
    Category.EMOTION: _days(Category.EMOTION, 7),
    Category.JOURNAL: _days(Category.JOURNAL, 0, "Days until entries are deleted, with their reviews."),
    Category.MEMORY: _days(Category.MEMORY, 0),
    Category.HEALTH: _days(Category.HEALTH, 0, "Days until measurements and advice are deleted."),
    Category.LABS: _days(Category.LABS, 0, "Days from their import until they are deleted."),
    Category.LIBRARY: _days(
        Category.LIBRARY, 0, "Days until feed items and briefs are deleted. The rest stays."
    ),
    Category.WRITING: _days(
        Category.WRITING, 0, "Days until drafts' earlier versions, and what edits taught, are deleted."
    ),
    Category.NUDGES: _days(Category.NUDGES, 180, "Days until they are deleted, with what they taught."),
    Category.DIAGNOSTICS: _days(Category.DIAGNOSTICS, 0),
}
Rows = Callable[[type[Table]], ColumnElement[bool] | None]


def tables(needed: Collection[Category] = tuple(Category)) -> list[type[Table]]:
    """Children before their parents. Those of a category that is not `needed` may be missing."""
    load_tables(needed)
    classes = {mapper.local_table: mapper.class_ for mapper in Table.registry.mappers}
    return [classes[table] for table in reversed(Table.metadata.sorted_tables)]


def _chosen(rows: Rows) -> Iterator[tuple[type[Table], ColumnElement[bool]]]:
    """Whoever makes `rows` loads the tables that it needs."""
    return ((table, condition) for table in tables(()) if (condition := rows(table)) is not None)


def _deletions(rows: Rows) -> list[Delete | Update]:
    chosen = list(_chosen(rows))
    origins = [each for table, condition in chosen for each in origins_of(table, condition)]
    return [*origins, *(delete(table).where(condition) for table, condition in chosen)]


def _since(moment: datetime, spared: Collection[Category]) -> Rows:
    load_tables()
    return lambda table: None if table.category in spared else table.since(moment)


def _limits(days: Mapping[Category, int]) -> dict[type[Table], datetime]:
    limited = [category for category, kept in days.items() if kept]
    return {it: now() - timedelta(days=days[it.category]) for it in tables(limited) if it.category in limited}


def _expired(limits: Mapping[type[Table], datetime]) -> Rows:
    return lambda table: table.expired_at(limits[table]) if table in limits else None


def blank_results(tool: str, stand_in: str, moment: datetime) -> list[Update]:
    """Of the tool's calls before `moment`, and the answers that were nothing else."""
    old = (ToolExecution.tool_name == tool) & (ToolExecution.executed_at < moment)
    old &= ToolExecution.result_summary != stand_in
    commands = (
        select(InteractionSession.session_id).join(ToolExecution).where(old, InteractionSession.is_command)
    )
    answers = update(Message).where(Message.sender == Sender.ASSISTANT, Message.session_id.in_(commands))
    results = update(ToolExecution).where(old).values(result_summary=stand_in, result_details="")
    return [answers.values(text=stand_in), results]


class Retention:
    def __init__(self, database: Database, settings: SettingsManager) -> None:
        self._database, self._settings = database, settings
        # Like a table's `copies_before`, for data that has no table.
        self.copies: list[tuple[Category, Callable[[datetime], list[Update]]]] = []

    async def expire(self) -> int:
        limits = _limits({category: self._settings.get(days) for category, days in KEPT_DAYS.items()})
        limits |= {table: now() - table.lasts for table in tables(()) if table.lasts}
        copies = [each for table, moment in limits.items() for each in table.copies_before(moment)]
        for category, before in self.copies:
            days = self._settings.get(KEPT_DAYS[category])
            copies += before(now() - timedelta(days=days) if days else THE_BEGINNING)
        return await self._database.erase([*copies, *_deletions(_expired(limits))])

    def days_of(self, category: Category) -> int:
        """Zero is for ever."""
        return self._settings.get(KEPT_DAYS[category])

    async def preview_expiry(self, category: Category, days: int) -> list[str]:
        return await self._count(_expired(_limits({category: days})))

    async def holds(self, category: Category) -> bool:
        """Whether there is anything that a time for this category could delete."""
        return bool(await self._count(_expired(dict.fromkeys(_limits({category: 1}), now()))))

    async def preview(self, since: datetime, *, saves_too: bool) -> list[str]:
        """What `forget` would delete, a line for each category. Empty if there is nothing."""
        return await self._count(_since(since, () if saves_too else SAVED_ON_PURPOSE))

    async def _count(self, rows: Rows) -> list[str]:
        def count(db: Session) -> list[str]:
            lines: dict[Category, list[str]] = {category: [] for category in Category}
            unnamed = Counter[Category]()
            for table, condition in _chosen(rows):
                found = db.scalar(select(func.count()).select_from(table).where(condition)) or 0
                if found and table.noun:
                    lines[table.category].append(count_text(found, table.noun))
                elif table.dated_by and not table.is_derived and table.category is not Category.DIAGNOSTICS:
                    unnamed[table.category] += found
            for category, found in unnamed.items():
                if found and not lines[category]:  # so that no loss passes for nothing
                    lines[category].append(count_text(found, "record"))
            return [f"{category.label}: {', '.join(parts)}" for category, parts in lines.items() if parts]

        return await self._database.read(count)

    async def forget(self, since: datetime, *, saves_too: bool) -> None:
        deletions = _deletions(_since(since, () if saves_too else SAVED_ON_PURPOSE))
        cuts = [cut for table in tables() if (cut := table.cut_at(since)) is not None]
        await self._database.erase([*cuts, *deletions], thoroughly=True)

    async def erase_everything(self) -> None:
        """Settings stay, so that nothing becomes less private; but not those that tell of the user."""
        personal = [key for key, setting in self._settings.declared.items() if setting.personal]
        profile = (
            delete(StoredSetting).where(StoredSetting.key.in_(personal)),
            update(User).values(display_name=None),
        )
        data = [delete(table) for table in tables() if table.category is not Category.PROFILE]
        await self._database.erase([*data, *profile], thoroughly=True)
