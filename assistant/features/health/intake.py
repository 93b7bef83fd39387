"""Stores records so that each thing is one row, whichever source gave it and however often."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, timedelta
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Select, insert, select, update
from sqlalchemy.orm import Session

from assistant.core.importing.importer import Saving
from assistant.features.health import matching
from assistant.features.health.cycles import CycleFinder, link_recoveries_to_nights, link_to_cycles
from assistant.features.health.matching import MINUTE, REACH, Row, RowMatcher
from assistant.features.health.merging import changes_to
from assistant.features.health.records import Batch, Record, RecordKind
from assistant.features.health.tables import Cycle, CycleAnswer, HeartRate, Recovery, Sleep, Weight, Workout

RECORDS_A_TRANSACTION = 500
NO_CYCLE = "Its cycle is not here. Import the file of cycles too."
TABLES: dict[RecordKind, Any] = {
    RecordKind.CYCLE: Cycle,
    RecordKind.SLEEP: Sleep,
    RecordKind.RECOVERY: Recovery,
    RecordKind.WORKOUT: Workout,
    RecordKind.ANSWER: CycleAnswer,
    RecordKind.WEIGHT: Weight,
    RecordKind.HEART: HeartRate,
}
# The kinds that are missing here have no time of their own, and are matched by their cycle.
MATCHERS = {
    RecordKind.CYCLE: matching.CYCLES,
    RecordKind.SLEEP: matching.PERIODS,
    RecordKind.WORKOUT: matching.PERIODS,
    RecordKind.WEIGHT: matching.MEASUREMENTS,
    RecordKind.HEART: matching.MEASUREMENTS,
}


class _MatchedRecord(NamedTuple):
    """A record, the row that it makes, and the stored row that it repeats, if any."""

    record: Record
    row: Row
    stored: Row | None


class RecordIntake:
    """Stores the records of one import or one sync, and counts them in its report."""

    def __init__(self, saving: Saving) -> None:
        self._saving = saving
        self._report = saving.report
        self._taken: dict[RecordKind, set[int]] = defaultdict(set)  # rows that a record of this source is
        self._unchanged_cycles: set[int] = set()

    async def take(self, batches: Sequence[Batch]) -> None:
        total = sum(len(batch.records) for batch in batches)
        done = 0
        for batch in sorted(batches, key=_storing_order):
            records = sorted(batch.records, key=lambda record: record.time)
            if records and not records[0].source_id:  # each file may hold what another does
                self._taken[batch.kind].clear()
            records = self._without_repeats(records)
            for start in range(0, len(records), RECORDS_A_TRANSACTION):
                chunk = records[start : start + RECORDS_A_TRANSACTION]
                await self._saving.write(partial(self._store, batch.kind, chunk), list(TABLES.values()))
                self._saving.progress(done + start + len(chunk), total)
            done += len(batch.records)

    def _without_repeats(self, records: list[Record]) -> list[Record]:
        """Keeps the fullest of each repeated record. In two exports pasted together, that is the later."""
        kept: dict[object, Record] = {}
        for record in records:
            identity = _identity(record)
            if identity not in kept:
                kept[identity] = record
                continue
            kept[identity] = max(kept[identity], record, key=_fullness)
            if record.counts:
                self._report.unchanged += 1
        return list(kept.values())

    def _store(self, kind: RecordKind, records: list[Record], db: Session) -> None:
        if matcher := MATCHERS.get(kind):
            matches = self._match_by_time(db, kind, records, matcher)
        else:
            matches = self._match_by_cycle(db, kind, records)
        id_column = matcher.id_column if matcher else "whoop_id"
        table = TABLES[kind]
        for match in matches:
            changes = changes_to(match.stored, match.row, id_column) if match.stored else {}
            if match.stored and changes:
                db.execute(update(table.__table__).where(table.id == match.stored["id"]).values(changes))
            self._count(kind, match, has_changed=bool(changes))
        self._insert(db, kind, [match.row for match in matches if match.stored is None])
        if kind in (RecordKind.CYCLE, RecordKind.SLEEP, RecordKind.RECOVERY):
            first = records[0].time - REACH
            last = records[-1].time + 2 * REACH
            link_to_cycles(db, first, last)
            link_recoveries_to_nights(db, first, last)

    def _insert(self, db: Session, kind: RecordKind, rows: list[Row]) -> None:
        if not rows:
            return
        blank = dict.fromkeys(set().union(*rows))  # one statement needs the same columns in each row
        table = TABLES[kind]
        ids = db.scalars(insert(table.__table__).returning(table.id), [blank | row for row in rows])
        self._taken[kind].update(ids)

    def _count(self, kind: RecordKind, match: _MatchedRecord, *, has_changed: bool) -> None:
        if not match.record.counts:
            if has_changed or match.stored is None:
                self._recount_as_updated(match.row.get("cycle_id"))
        elif match.stored is None:
            self._report.added += 1
        elif has_changed:
            self._report.updated += 1
        else:
            self._report.unchanged += 1
            if kind is RecordKind.CYCLE:
                self._unchanged_cycles.add(match.stored["id"])

    def _recount_as_updated(self, cycle_id: int | None) -> None:
        """A cycle's night and recovery stand on its line of the file, so that line changes with them."""
        if cycle_id in self._unchanged_cycles:
            self._unchanged_cycles.remove(cycle_id)
            self._report.unchanged -= 1
            self._report.updated += 1

    def _match_by_time(
        self, db: Session, kind: RecordKind, records: list[Record], matcher: RowMatcher
    ) -> list[_MatchedRecord]:
        rows = [_row_of(record, matcher) for record in records]
        if kind in (RecordKind.SLEEP, RecordKind.WORKOUT):
            cycles = CycleFinder(db, records[0].time, records[-1].time)
            for record, row in zip(records, rows, strict=True):
                row["cycle_id"] = _cycle_of(record, cycles)
        candidates = _rows_near(db, TABLES[kind], records, matcher)
        stored = matcher.match(candidates, rows, self._taken[kind])
        return list(map(_MatchedRecord, records, rows, stored))

    def _match_by_cycle(self, db: Session, kind: RecordKind, records: list[Record]) -> list[_MatchedRecord]:
        """Matches recoveries, of which a cycle has one, or answers, of which it has one for each question."""
        by_place = self._by_cycle_and_question(db, records)
        table = TABLES[kind]
        cycle_ids = {cycle_id for cycle_id, _ in by_place}
        stored_rows = _rows(db, select(table.__table__).where(table.cycle_id.in_(cycle_ids)))
        stored = {(row["cycle_id"], row.get("question")): row for row in stored_rows}
        matches = []
        for (cycle_id, question), record in by_place.items():
            row = record.values | {"cycle_id": cycle_id}
            if kind is RecordKind.RECOVERY:
                row["whoop_id"] = record.source_id
            matches.append(_MatchedRecord(record, row, stored.get((cycle_id, question))))
        return matches

    def _by_cycle_and_question(
        self, db: Session, records: list[Record]
    ) -> dict[tuple[int, str | None], Record]:
        """Leaves out the records whose cycle is not stored."""
        cycles = CycleFinder(db, records[0].time, records[-1].time)
        synced = select(Cycle.whoop_id, Cycle.id).where(Cycle.whoop_id.in_(_source_ids(records)))
        by_whoop_id = dict(db.execute(synced).all())
        by_place = {}
        for record in records:
            cycle_id = by_whoop_id.get(record.source_id) if record.source_id else cycles.begun_at(record.time)
            if cycle_id:
                by_place[cycle_id, record.values.get("question")] = record
            elif not record.source_id:  # a sync's first recovery may belong to a cycle from before its span
                self._report.skipped.append((record.where, NO_CYCLE))
        return by_place


def _storing_order(batch: Batch) -> tuple[RecordKind, bool]:
    """Within a kind, a file of its own comes before the parts of another file's lines."""
    is_part_of_other_lines = not any(record.counts for record in batch.records)
    return batch.kind, is_part_of_other_lines


def _identity(record: Record) -> object:
    """What two records of one batch share if they are the same thing."""
    if record.source_id:
        return record.source_id
    reading = [record.values.get(name) for name in matching.TOLERANCES]
    return record.time, record.values.get("question"), *reading


def _fullness(record: Record) -> int:
    return len([value for value in record.values.values() if value])


def _source_ids(records: list[Record]) -> list[str]:
    return [record.source_id for record in records if record.source_id]


def _row_of(record: Record, matcher: RowMatcher) -> Row:
    offset = record.time.utcoffset() or timedelta()
    return record.values | {
        matcher.time_column: record.time.astimezone(UTC),
        "utc_offset_minutes": offset // MINUTE,
        matcher.id_column: record.source_id,
    }


def _cycle_of(record: Record, cycles: CycleFinder) -> int | None:
    """The cycle that the record names, or else the one within which it lies."""
    named = cycles.begun_at(record.cycle_start) if record.cycle_start else None
    return named or cycles.around(record.time)


def _rows_near(db: Session, table: Any, records: list[Record], matcher: RowMatcher) -> list[Row]:
    """The stored rows that these records may repeat, in order of time."""
    time = getattr(table, matcher.time_column)
    is_near = time.between(records[0].time - REACH, records[-1].time + REACH)
    has_same_id = getattr(table, matcher.id_column).in_(_source_ids(records))
    return _rows(db, select(table.__table__).where(is_near | has_same_id).order_by(time))


def _rows(db: Session, query: Select[Any]) -> list[Row]:
    return [dict(row) for row in db.execute(query).mappings()]
