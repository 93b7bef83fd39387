"""The stored timeline."""

from datetime import datetime

from sqlalchemy import ColumnElement, Update, update
from sqlalchemy.orm import Mapped, mapped_column

from assistant.base.categories import Category
from assistant.base.clock import local_time
from assistant.privacy.retention import blank_results
from assistant.store.schema import Key, Table

EXPIRED = "This has expired with the timeline."


class ActivitySpan(Table):
    """A stretch of time in which one window was in front."""

    __tablename__ = "activity_spans"
    category = Category.SCREEN
    dated_by = "ended_at"
    noun = "span"

    span_id: Mapped[Key]
    app: Mapped[str]
    title: Mapped[str]
    started_at: Mapped[datetime] = mapped_column(index=True)
    ended_at: Mapped[datetime] = mapped_column(index=True)

    @classmethod
    def since(cls, moment: datetime) -> ColumnElement[bool]:
        return (cls.ended_at > moment) | (cls.started_at >= moment)

    @classmethod
    def cut_at(cls, moment: datetime) -> Update:
        return update(cls).where(cls.started_at < moment, cls.ended_at > moment).values(ended_at=moment)

    @classmethod
    def copies_before(cls, moment: datetime) -> list[Update]:
        return blank_results("show_activity", EXPIRED, moment)

    def in_words(self) -> str:
        when = f"{local_time(self.started_at):%Y-%m-%d %H:%M} to {local_time(self.ended_at):%H:%M}"
        text = f"{when}, {self.app}"
        return f"{text}: {self.title}" if self.title else text
