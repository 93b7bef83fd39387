"""How long each category is kept, and forgetting on request."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from datetime import UTC, datetime, timedelta

from sqlalchemy import ColumnElement, Delete, Update, delete, func, select, update
from sqlalchemy.orm import Session

from assistant.base.categories import Category, retention_settings, saved_on_purpose
from assistant.base.clock import now
from assistant.base.text import count_text
from assistant.base.values import Sender
from assistant.privacy.origins import origins_of
from assistant.store.database import Database
from assistant.store.schema import Table, load_tables
from assistant.store.settings import SettingsManager
from assistant.store.tables import InteractionSession, Message, StoredSetting, ToolExecution, User

SPANS = {"15m": timedelta(minutes=15), "1h": timedelta(hours=1), "1d": timedelta(days=1)}
THE_BEGINNING = datetime(1970, 1, 1, tzinfo=UTC)
EXPIRED = "This has expired."
Rows = Callable[[type[Table]], ColumnElement[bool] | None]


def tables(needed: Collection[Category] | None = None) -> list[type[Table]]:
    """Children before their parents. Where only some categories are `needed`, others may be missing."""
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
    """Blanks the results of the tool's calls before `moment`, and the answers that were nothing else."""
    old = (ToolExecution.tool_name == tool) & (ToolExecution.executed_at < moment)
    old &= ToolExecution.result_summary != stand_in
    commands = (
        select(InteractionSession.session_id).join(ToolExecution).where(old, InteractionSession.is_command)
    )
    answers = update(Message).where(Message.sender == Sender.ASSISTANT, Message.session_id.in_(commands))
    results = update(ToolExecution).where(old).values(result_summary=stand_in, result_details="")
    return [answers.values(text=stand_in), results]


class Retention:
    """Deletes what is older than its category's time, and what the user asks to forget."""

    def __init__(
        self,
        database: Database,
        settings: SettingsManager,
        expiring_results: Callable[[], Mapping[str, Category]],
    ) -> None:
        """`expiring_results` names the tools whose stored results expire with a category."""
        self._database = database
        self._settings = settings
        self._expiring_results = expiring_results

    async def expire(self) -> int:
        limits = _limits(
            {category: self._settings.get(days) for category, days in retention_settings().items()}
        )
        limits |= {table: now() - table.lasts for table in tables(()) if table.lasts}
        copies = [each for table, moment in limits.items() for each in table.copies_before(moment)]
        for tool, category in self._expiring_results().items():
            days = self.days_of(category)
            copies += blank_results(tool, EXPIRED, now() - timedelta(days=days) if days else THE_BEGINNING)
        return await self._database.erase([*copies, *_deletions(_expired(limits))])

    def days_of(self, category: Category) -> int:
        """Zero is for ever."""
        return self._settings.get(retention_settings()[category])

    async def preview_expiry(self, category: Category, days: int) -> list[str]:
        return await self._count(_expired(_limits({category: days})))

    async def holds(self, category: Category) -> bool:
        """Whether there is anything that a time for this category could delete."""
        return bool(await self._count(_expired(dict.fromkeys(_limits({category: 1}), now()))))

    async def preview(self, since: datetime, *, saves_too: bool) -> list[str]:
        """What `forget` would delete, a line for each category. Empty if there is nothing."""
        return await self._count(_since(since, () if saves_too else saved_on_purpose()))

    async def _count(self, rows: Rows) -> list[str]:
        def count(db: Session) -> list[str]:
            lines: dict[Category, list[str]] = {category: [] for category in Category.all()}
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
        deletions = _deletions(_since(since, () if saves_too else saved_on_purpose()))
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
