"""Storing records so that each thing is one row, whichever source gave it and however often."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

from sqlalchemy import insert, select, update
from sqlalchemy.orm import Session

from assistant.core.importing.importer import Saving
from assistant.features.health import matching
from assistant.features.health.matching import MINUTE, REACH, Row
from assistant.features.health.records import Batch, Record, RecordKind
from assistant.features.health.tables import Cycle, CycleAnswer, HeartRate, Recovery, Sleep, Weight, Workout

AT_ONCE = 500
LONGEST_OPEN_CYCLE, EARLY = timedelta(days=2), timedelta(minutes=5)
TABLES: dict[RecordKind, Any] = {
    RecordKind.CYCLE: Cycle,
    RecordKind.SLEEP: Sleep,
    RecordKind.RECOVERY: Recovery,
    RecordKind.WORKOUT: Workout,
    RecordKind.ANSWER: CycleAnswer,
    RecordKind.WEIGHT: Weight,
    RecordKind.HEART: HeartRate,
}
NO_CYCLE = "Its cycle is not here. Import the file of cycles too."


def _rows(db: Session, table: Any, *conditions: Any, order: Any = None) -> list[Row]:
    return [
        dict(each)
        for each in db.execute(select(table.__table__).where(*conditions).order_by(order)).mappings()
    ]


def _is_same(stored: Any, new: Any) -> bool:
    if isinstance(stored, datetime):
        return bool(abs(stored - new) < (MINUTE if new.second == 0 else timedelta(seconds=1.5)))
    return math.isclose(stored, new, rel_tol=1e-6) if isinstance(stored, float) else bool(stored == new)


def _knows_less(stored: Row, new: Row, source_id: str) -> bool:
    """An export rounds what the API gave, and an older export shows a day that was not over."""
    if "end" in stored and not stored["end"]:
        return (
            not new["end"] and not new[source_id] and (new.get("strain") or 0) < (stored.get("strain") or 0)
        )
    is_synced = stored.get(source_id) and not new.get(source_id)
    return bool(is_synced) or ("end" in stored and not new["end"])


def _changes(stored: Row, new: Row, source_id: str) -> Row:
    """What is unknown never replaces what is known."""
    if "datetime" in new and not new[source_id]:  # an export's clock says nothing new of the instant
        new = {name: it for name, it in new.items() if name not in ("datetime", "utc_offset_minutes")}
    only_gaps = _knows_less(stored, new, source_id)
    return {
        name: value
        for name, value in new.items()
        if value is not None and (stored[name] is None or not (only_gaps or _is_same(stored[name], value)))
    }


class _Cycles:
    def __init__(self, db: Session, first: datetime, last: datetime) -> None:
        near = Cycle.start.between(first - 7 * REACH, last + REACH)
        self._rows = db.execute(
            select(Cycle.start, Cycle.end, Cycle.id).where(near).order_by(Cycle.start)
        ).all()
        self._starts = [each.start for each in self._rows]

    def around(self, time: datetime) -> int | None:
        if not (index := bisect_right(self._starts, time + EARLY)):
            return None
        start, end, cycle_id = self._rows[index - 1]
        return cycle_id if time + EARLY < (end or start + LONGEST_OPEN_CYCLE) + MINUTE else None

    def begun_at(self, time: datetime) -> int | None:
        """An edit of the night may have moved its start since."""
        index = bisect_right(self._starts, time)
        near = [(abs(each.start - time), each.id) for each in self._rows[max(index - 1, 0) : index + 1]]
        return min(near)[1] if near and min(near)[0] < matching.EDITED_START else None


class RecordIntake:
    """One import, or one sync."""

    def __init__(self, saving: Saving) -> None:
        self._saving = saving
        self.result = saving.report
        self._taken: dict[RecordKind, set[int]] = defaultdict(set)  # rows that a record of this source is
        self._unchanged_cycles: set[int] = set()

    async def take(self, batches: Sequence[Batch]) -> None:
        done, total = 0, sum(len(each.records) for each in batches)
        for batch in sorted(batches, key=lambda it: (it.kind, not any(each.counts for each in it.records))):
            records = sorted(batch.records, key=lambda it: it.time)
            if records and not records[0].source_id:  # each file may hold what another does
                self._taken[batch.kind].clear()
            records = self._without_repeats(batch.kind, records)
            for start in range(0, len(records), AT_ONCE):
                storing = partial(self._store, batch.kind, records[start : start + AT_ONCE])
                await self._saving.write(storing, list(TABLES.values()))
                self._saving.progress(done + min(start + AT_ONCE, len(records)), total)
            done += len(batch.records)

    def _without_repeats(self, kind: RecordKind, records: list[Record]) -> list[Record]:
        """As in two exports pasted together, where the fuller row is the later."""
        kept: dict[object, Record] = {}
        for each in records:
            reading = [each.values.get(name) for name in matching.VALUES] if kind >= RecordKind.WEIGHT else []
            key = each.source_id or (each.time, each.values.get("question"), *reading)
            self.result.unchanged += key in kept and each.counts
            kept[key] = max(kept.get(key, each), each, key=lambda it: sum(map(bool, it.values.values())))
        return list(kept.values())

    def _store(self, kind: RecordKind, records: list[Record], db: Session) -> None:
        table, first, last = TABLES[kind], records[0].time, records[-1].time
        source_id = "withings_id" if kind >= RecordKind.WEIGHT else "whoop_id"
        if kind in (RecordKind.RECOVERY, RecordKind.ANSWER):
            paired = self._by_cycle(db, kind, records)
        else:
            paired = self._by_time(db, kind, records, source_id)
        new = [row for _, row, stored in paired if stored is None]
        for record, row, stored in paired:
            changes = _changes(stored, row, source_id) if stored else {}
            if stored and changes:
                db.execute(update(table.__table__).where(table.id == stored["id"]).values(changes))
            if record.counts:
                self._count(kind, stored, bool(changes))
            elif (changes or not stored) and row.get("cycle_id") in self._unchanged_cycles:
                self._unchanged_cycles.remove(row["cycle_id"])  # its line in the file has changed after all
                self.result.unchanged -= 1
                self.result.updated += 1
        if new:
            blank = dict.fromkeys(name for each in new for name in each)
            ids = db.scalars(insert(table.__table__).returning(table.id), [blank | each for each in new])
            self._taken[kind].update(ids)
        if kind <= RecordKind.RECOVERY:
            _link(db, first - REACH, last + 2 * REACH)

    def _count(self, kind: RecordKind, stored: Row | None, has_changed: bool) -> None:
        if stored is None:
            self.result.added += 1
        elif has_changed:
            self.result.updated += 1
        else:
            self.result.unchanged += 1
            self._unchanged_cycles.update([stored["id"]] if kind is RecordKind.CYCLE else [])

    def _by_time(
        self, db: Session, kind: RecordKind, records: list[Record], source_id: str
    ) -> list[tuple[Record, Row, Row | None]]:
        table, first, last = TABLES[kind], records[0].time, records[-1].time
        time = "datetime" if kind >= RecordKind.WEIGHT else "start"
        cycles = _Cycles(db, first, last) if kind in (RecordKind.SLEEP, RecordKind.WORKOUT) else None
        rows = []
        for each in records:
            offset = (each.time.utcoffset() or timedelta()) // MINUTE
            row = each.values | {time: each.time.astimezone(UTC), "utc_offset_minutes": offset}
            if cycles:
                named = each.cycle_start and cycles.begun_at(each.cycle_start)
                row["cycle_id"] = named or cycles.around(each.time)
            rows.append(row | {source_id: each.source_id})
        column, ids = getattr(table, time), [each.source_id for each in records if each.source_id]
        near = column.between(first - REACH, last + REACH) | getattr(table, source_id).in_(ids)
        ways = {
            RecordKind.CYCLE: matching.CYCLES,
            RecordKind.SLEEP: matching.PERIODS,
            RecordKind.WORKOUT: matching.PERIODS,
        }
        stored = _rows(db, table, near, order=column)
        found = matching.pair(
            stored, rows, time, source_id, ways.get(kind, matching.MEASUREMENTS), self._taken[kind]
        )
        return list(zip(records, rows, found, strict=True))

    def _by_cycle(
        self, db: Session, kind: RecordKind, records: list[Record]
    ) -> list[tuple[Record, Row, Row | None]]:
        table, cycles = TABLES[kind], _Cycles(db, records[0].time, records[-1].time)
        synced = select(Cycle.whoop_id, Cycle.id).where(
            Cycle.whoop_id.in_(filter(None, (it.source_id for it in records)))
        )
        by_whoop_id, rows = dict(db.execute(synced).all()), {}
        for each in records:
            cycle_id = by_whoop_id.get(each.source_id) if each.source_id else cycles.begun_at(each.time)
            if cycle_id:
                own = {"whoop_id": each.source_id} if kind is RecordKind.RECOVERY else {}
                rows[cycle_id, each.values.get("question")] = each, each.values | own | {"cycle_id": cycle_id}
            elif not each.source_id:  # a sync's first recovery may belong to a cycle from before its span
                self.result.skipped.append((each.where, NO_CYCLE))
        known = _rows(db, table, table.cycle_id.in_({cycle_id for cycle_id, _ in rows}))
        stored = {(each["cycle_id"], each.get("question")): each for each in known}
        return [(record, row, stored.get(key)) for key, (record, row) in rows.items()]


def _link(db: Session, first: datetime, last: datetime) -> None:
    """What came before its cycle did, and each recovery to its night."""
    cycles = _Cycles(db, first, last)
    for table in (Sleep, Workout):
        loose = select(table.id, table.start).where(
            table.start.between(first, last), table.cycle_id.is_(None)
        )
        links = [
            {"id": id_, "cycle_id": it} for id_, start in db.execute(loose) if (it := cycles.around(start))
        ]
        if links:
            db.execute(update(table), links)
    night = select(Sleep.id).where(Sleep.cycle_id == Recovery.cycle_id, ~Sleep.nap)
    night = night.order_by(Sleep.total_asleep_time_milli.desc()).limit(1)
    near = Recovery.cycle_id.in_(select(Cycle.id).where(Cycle.start.between(first, last)))
    db.execute(
        update(Recovery)
        .where(near)
        .values(sleep_id=night.scalar_subquery())
        .execution_options(synchronize_session=False)
    )
