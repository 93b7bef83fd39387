"""What a search may be limited to: kinds, days and a tag."""

import json
from collections import Counter
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy.orm import Session

from assistant.core.search.index import Sources, marks, sql

LOOKED_AT_FOR_TAGS = 100_000  # items of each source, since finding tags means reading them


class Filters(Struct, frozen=True):
    """Nothing outside these is found. Each may be left empty."""

    kinds: tuple[str, ...] = ()
    days: tuple[date, date] | None = None  # both are included
    tag: str = ""


NO_FILTERS = Filters()


class Scope(NamedTuple):
    """Conditions on `search_items`, which must all hold, and the values for them."""

    conditions: tuple[str, ...] = ()
    values: tuple[object, ...] = ()

    @property
    def text(self) -> str:
        return " AND ".join(self.conditions) or "1"

    def also(self, condition: str, *values: object) -> "Scope":
        return Scope((*self.conditions, condition), (*self.values, *values))

    def on_days(self, first: date, last: date) -> "Scope":
        return self.also("day BETWEEN ? AND ?", first.toordinal(), last.toordinal())


def scope_of(db: Session, filters: Filters, sources: Sources) -> Scope:
    scope = Scope()
    if filters.kinds:
        scope = scope.also(f"kind IN ({marks(filters.kinds)})", *filters.kinds)
    if filters.days:
        scope = scope.on_days(*filters.days)
    if filters.tag:
        item_ids = json.dumps(list(_tagged(db, sources, _plain(filters.tag))))
        scope = scope.also("search_items.item_id IN (SELECT value FROM json_each(?))", item_ids)
    return scope


def commonest_tags(db: Session, sources: Sources, count: int) -> list[str]:
    """In the order of the alphabet. Of a very large source, only the items that were added last count."""
    uses: Counter[str] = Counter()
    for kind, source in sources.items():
        if source.tags:
            [(last_id,)] = sql(db, "SELECT coalesce(max(ref_id), 0) FROM search_items WHERE kind = ?", kind)
            uses.update(_plain(tag) for _, tag in source.tags(db, last_id - LOOKED_AT_FOR_TAGS))
    return sorted(tag for tag, _ in uses.most_common(count))


def _tagged(db: Session, sources: Sources, wanted: str) -> Iterator[int]:
    """The index's ids of the items with a tag, or with one below it, as "work/hiring" is below "work"."""
    for kind, source in sources.items():
        tagged = source.tags(db, 0) if source.tags else ()
        ref_ids = [ref_id for ref_id, tag in tagged if f"{_plain(tag)}/".startswith(f"{wanted}/")]
        statement = (
            "SELECT item_id FROM search_items WHERE kind = ? AND ref_id IN (SELECT value FROM json_each(?))"
        )
        yield from (item_id for (item_id,) in sql(db, statement, kind, json.dumps(ref_ids)))


def _plain(tag: str) -> str:
    return tag.strip().lstrip("#@").casefold()
