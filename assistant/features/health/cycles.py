"""Finds the cycle that a sleep, a workout or a recovery belongs to."""

from bisect import bisect_right
from datetime import datetime, timedelta

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from assistant.features.health.matching import EDITED_START, MINUTE, REACH
from assistant.features.health.tables import Cycle, Recovery, Sleep, Workout

LONGEST_CYCLE = 7 * REACH
LONGEST_OPEN_CYCLE = timedelta(days=2)
EARLY = timedelta(minutes=5)  # by so much a night may begin before its cycle


class CycleFinder:
    """The stored cycles near a period, for looking their ids up by time."""

    def __init__(self, db: Session, first: datetime, last: datetime) -> None:
        near = Cycle.start.between(first - LONGEST_CYCLE, last + REACH)
        query = select(Cycle.start, Cycle.end, Cycle.id).where(near).order_by(Cycle.start)
        self._cycles = db.execute(query).all()
        self._starts = [cycle.start for cycle in self._cycles]

    def around(self, time: datetime) -> int | None:
        """The cycle within which this time lies."""
        begun = bisect_right(self._starts, time + EARLY)
        if not begun:
            return None
        start, end, cycle_id = self._cycles[begun - 1]
        end = end or start + LONGEST_OPEN_CYCLE
        return cycle_id if time + EARLY < end + MINUTE else None

    def begun_at(self, time: datetime) -> int | None:
        """The cycle that began at about this time. An edit of the night may have moved its start since."""
        following = bisect_right(self._starts, time)
        neighbours = self._cycles[max(following - 1, 0) : following + 1]
        if not neighbours:
            return None
        gap, cycle_id = min((abs(start - time), cycle_id) for start, _, cycle_id in neighbours)
        return cycle_id if gap < EDITED_START else None


def link_to_cycles(db: Session, first: datetime, last: datetime) -> None:
    """Gives a cycle to each sleep and workout of the period that was stored before its cycle was."""
    cycles = CycleFinder(db, first, last)
    for table in (Sleep, Workout):
        loose = select(table.id, table.start).where(
            table.start.between(first, last), table.cycle_id.is_(None)
        )
        links = []
        for row_id, start in db.execute(loose):
            if cycle_id := cycles.around(start):
                links.append({"id": row_id, "cycle_id": cycle_id})
        if links:
            db.execute(update(table), links)


def link_recoveries_to_nights(db: Session, first: datetime, last: datetime) -> None:
    """Points each recovery of the period to the longest night of its cycle."""
    longest_night = (
        select(Sleep.id)
        .where(Sleep.cycle_id == Recovery.cycle_id, ~Sleep.nap)
        .order_by(Sleep.total_asleep_time_milli.desc())
        .limit(1)
    )
    cycles_of_period = select(Cycle.id).where(Cycle.start.between(first, last))
    db.execute(
        update(Recovery)
        .where(Recovery.cycle_id.in_(cycles_of_period))
        .values(sleep_id=longest_night.scalar_subquery())
        .execution_options(synchronize_session=False)
    )
