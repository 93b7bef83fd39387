"""How long each category is kept, and forgetting on request."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from datetime import UTC, datetime, timedelta
from functools import partial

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
    """The tables, children before parents. Where only some categories are `needed`, others may be missing."""
    load_tables(needed)
    classes = {mapper.local_table: mapper.class_ for mapper in Table.registry.mappers}
    return [classes[table] for table in reversed(Table.metadata.sorted_tables)]


def _chosen(rows: Rows) -> Iterator[tuple[type[Table], ColumnElement[bool]]]:
    """Each table of which `rows` picks some, with the condition. Whoever makes `rows` loads the tables."""
    for table in tables(()):
        condition = rows(table)
        if condition is not None:
            yield table, condition


def _deletions(rows: Rows) -> list[Delete | Update]:
    """The words that made the rows are blanked first, while the rows are still there."""
    origins: list[Delete | Update] = []
    deletions = []
    for table, condition in _chosen(rows):
        origins += origins_of(table, condition)
        deletions.append(delete(table).where(condition))
    return [*origins, *deletions]


def _since(moment: datetime, *, saves_too: bool) -> Rows:
    load_tables()
    spared = frozenset() if saves_too else saved_on_purpose()

    def recent(table: type[Table]) -> ColumnElement[bool] | None:
        return None if table.category in spared else table.since(moment)

    return recent


def _limits(days: Mapping[Category, int]) -> dict[type[Table], datetime]:
    """For each table whose category is not kept for ever, the time before which its rows have expired."""
    oldest = {category: now() - timedelta(days=kept) for category, kept in days.items() if kept}
    return {table: oldest[table.category] for table in tables(oldest) if table.category in oldest}


def _expired(limits: Mapping[type[Table], datetime]) -> Rows:
    def old(table: type[Table]) -> ColumnElement[bool] | None:
        return table.expired_at(limits[table]) if table in limits else None

    return old


def _count_in_words(db: Session, rows: Rows) -> list[str]:
    """A line for each category that has any of the rows, such as "Chats: 3 turns"."""
    parts: dict[Category, list[str]] = {category: [] for category in Category.all()}
    unnamed = Counter[Category]()
    for table, condition in _chosen(rows):
        count = db.scalar(select(func.count()).select_from(table).where(condition)) or 0
        if count and table.noun:
            parts[table.category].append(count_text(count, table.noun))
        elif table.dated_by and not table.is_derived and table.category is not Category.DIAGNOSTICS:
            unnamed[table.category] += count
    for category, count in unnamed.items():
        if count and not parts[category]:  # so that no loss passes for nothing
            parts[category].append(count_text(count, "record"))
    return [f"{category.label}: {', '.join(words)}" for category, words in parts.items() if words]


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
        """Deletes what has expired, from the backups too, and returns the count of rows."""
        limits = _limits({category: self.days_of(category) for category in retention_settings()})
        limits |= {table: now() - table.lasts for table in tables(()) if table.lasts}
        copies = [each for table, moment in limits.items() for each in table.copies_before(moment)]
        for tool, category in self._expiring_results().items():
            days = self.days_of(category)
            oldest = now() - timedelta(days=days) if days else THE_BEGINNING
            copies += blank_results(tool, EXPIRED, oldest)
        return await self._database.erase([*copies, *_deletions(_expired(limits))])

    def days_of(self, category: Category) -> int:
        """For how many days the category is kept. Zero is for ever."""
        return self._settings.get(retention_settings()[category])

    async def preview_expiry(self, category: Category, days: int) -> list[str]:
        """What keeping the category for this many days would delete, in words."""
        return await self._count(_expired(_limits({category: days})))

    async def holds(self, category: Category) -> bool:
        """Whether there is anything that a time for this category could delete."""
        up_to_now = dict.fromkeys(_limits({category: 1}), now())
        return bool(await self._count(_expired(up_to_now)))

    async def preview(self, since: datetime, *, saves_too: bool) -> list[str]:
        """What `forget` would delete, a line for each category. Empty if there is nothing."""
        return await self._count(_since(since, saves_too=saves_too))

    async def _count(self, rows: Rows) -> list[str]:
        return await self._database.read(partial(_count_in_words, rows=rows))

    async def forget(self, since: datetime, *, saves_too: bool) -> None:
        """Deletes all from that time on. Without `saves_too`, what was saved on purpose stays."""
        deletions = _deletions(_since(since, saves_too=saves_too))
        possible_cuts = [table.cut_at(since) for table in tables()]
        cuts = [cut for cut in possible_cuts if cut is not None]
        await self._database.erase([*cuts, *deletions], thoroughly=True)

    async def erase_everything(self) -> None:
        """Deletes all data. Settings stay, so that nothing becomes less private, but no personal ones."""
        personal = [key for key, setting in self._settings.declared.items() if setting.personal]
        profile = (
            delete(StoredSetting).where(StoredSetting.key.in_(personal)),
            update(User).values(display_name=None),
        )
        data = [delete(table) for table in tables() if table.category is not Category.PROFILE]
        await self._database.erase([*data, *profile], thoroughly=True)
