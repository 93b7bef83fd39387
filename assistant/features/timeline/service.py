"""Keeps the timeline: saves spans as they grow, and reads them back."""

from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import partial

from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.clock import local_time
from assistant.base.errors import StorageError
from assistant.base.events import Events, Forgetting
from assistant.base.tasks import Tasks
from assistant.core.nudges.calls import looks_like_call
from assistant.core.nudges.situation import LULL
from assistant.core.senses.activity import Sample, plain_name
from assistant.features.timeline.spans import Span, SpanMaker
from assistant.features.timeline.tables import ActivitySpan
from assistant.store.database import Database

SAVE_EVERY = timedelta(seconds=30)  # all that a crash can lose
MINUTE = timedelta(minutes=1)


class TimelineRecorder:
    """Turns samples of the desktop into stored spans, and gives the spans of any period."""

    def __init__(self, database: Database, events: Events) -> None:
        self._database = database
        self._maker = SpanMaker()
        self._saving = Tasks()
        self._saved: Span | None = None  # the open span, as it was when it was last saved
        events.subscribe(self._on_event)

    def observe(self, sample: Sample) -> None:
        """Takes the next sample of the desktop."""
        ended = self._maker.observe(sample)
        if ended or self._is_open_span_due():
            self._save(ended)

    async def flush(self) -> None:
        """Saves the open span, and waits until everything is written."""
        self._save()
        await self._saving.wait()

    async def between(self, start: datetime, end: datetime) -> list[Span]:
        """The spans of a period in their order, cut where they reach beyond it."""
        await self.flush()
        query = (
            select(ActivitySpan.app, ActivitySpan.title, ActivitySpan.started_at, ActivitySpan.ended_at)
            .where(ActivitySpan.ended_at > start, ActivitySpan.started_at < end)
            .where(ActivitySpan.ended_at > ActivitySpan.started_at)
            .order_by(ActivitySpan.started_at)
        )
        rows = await self._database.read(lambda db: db.execute(query).all())
        return [
            Span(plain_name(app), title, max(started_at, start), min(ended_at, end))
            for app, title, started_at, ended_at in rows
        ]

    async def on_day(self, day: date) -> list[Span]:
        """The spans from one midnight to the next, on this machine's clock."""
        start = local_time(datetime.combine(day, time()))
        end = local_time(datetime.combine(day + timedelta(days=1), time()))
        return await self.between(start, end)

    async def as_samples(self, start: datetime, end: datetime) -> list[Sample]:
        """A sample for each minute on record. Spans know no pauses, so each minute counts as one."""
        samples = []
        for span in await self.between(start, end):
            in_call = looks_like_call(span.app, span.title)
            for minute in range(span.length // MINUTE + 1):
                moment = local_time(span.start + minute * MINUTE)
                samples.append(Sample(moment, span.app, span.title, LULL, in_call=in_call))
        return samples

    def _on_event(self, event: object) -> None:
        if event == Forgetting():  # or the open span would be written back
            self._maker = SpanMaker()

    def _is_open_span_due(self) -> bool:
        span = self._maker.open
        if span is None:
            return False
        if self._saved is None or self._saved.start != span.start:
            return True
        return span.end - self._saved.end >= SAVE_EVERY

    def _save(self, ended: Span | None = None) -> None:
        self._saved = self._maker.open
        spans = [span for span in (ended, self._maker.open) if span]
        if spans:
            self._saving.start(self._write(spans))

    async def _write(self, spans: list[Span]) -> None:
        with suppress(StorageError):  # the user hears of a full disk from what they save themselves
            await self._database.write(partial(_add_or_extend, spans))


def _add_or_extend(spans: list[Span], db: Session) -> None:
    for span in spans:
        identity = {"started_at": span.start, "app": span.app, "title": span.title}
        row = db.scalar(select(ActivitySpan).filter_by(**identity)) or ActivitySpan(**identity)
        row.ended_at = span.end
        db.add(row)
