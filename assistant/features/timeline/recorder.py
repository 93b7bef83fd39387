from contextlib import suppress
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.errors import StorageError
from assistant.base.events import Events, Forgetting
from assistant.base.tasks import Tasks
from assistant.core.nudges.calls import looks_like_call
from assistant.core.nudges.situation import LULL
from assistant.core.senses.activity import Sample
from assistant.features.timeline.spans import Span, SpanMaker, plain_name
from assistant.features.timeline.tables import ActivitySpan
from assistant.store.database import Database

SAVE_EVERY = timedelta(seconds=30)  # all that a crash can lose
MINUTE = timedelta(minutes=1)


class Recorder:
    def __init__(self, database: Database, events: Events) -> None:
        self._database, self._maker, self._saving = database, SpanMaker(), Tasks()
        self._saved: Span | None = None
        events.subscribe(self._on_event)

    def _on_event(self, event: object) -> None:
        if event == Forgetting():  # or the open span would be written back
            self._maker = SpanMaker()

    def observe(self, sample: Sample) -> None:
        ended, span, saved = self._maker.observe(sample), self._maker.open, self._saved
        if ended or (
            span and not (saved and saved.start == span.start and span.end - saved.end < SAVE_EVERY)
        ):
            self._save(ended)

    def _save(self, ended: Span | None = None) -> None:
        self._saved = self._maker.open
        if spans := list(filter(None, (ended, self._maker.open))):
            self._saving.start(self._write(spans))

    async def _write(self, spans: list[Span]) -> None:
        def write(db: Session) -> None:
            for span in spans:
                same = {"started_at": span.start, "app": span.app, "title": span.title}
                row = db.scalar(select(ActivitySpan).filter_by(**same)) or ActivitySpan(**same)
                row.ended_at = span.end
                db.add(row)

        with suppress(StorageError):  # the user hears of a full disk from what they save themselves
            await self._database.write(write)

    async def flush(self) -> None:
        self._save()
        await self._saving.wait()

    async def as_samples(self, start: datetime, end: datetime) -> list[Sample]:
        """Spans know no pauses, so each minute counts as one."""
        return [
            Sample(
                time.astimezone(), span.app, span.title, LULL, in_call=looks_like_call(span.app, span.title)
            )
            for span in await self.between(start, end)
            for time in (span.start + MINUTE * count for count in range(span.length // MINUTE + 1))
        ]

    async def between(self, start: datetime, end: datetime) -> list[Span]:
        """In order, and cut to fit."""
        await self.flush()
        row = ActivitySpan
        query = select(row.app, row.title, row.started_at, row.ended_at).order_by(row.started_at)
        query = query.where(row.ended_at > start, row.started_at < end, row.ended_at > row.started_at)
        rows = await self._database.read(lambda db: db.execute(query).all())
        return [
            Span(plain_name(app), title, max(began, start), min(ended, end))
            for app, title, began, ended in rows
        ]
