from datetime import datetime

from sqlalchemy import ColumnElement, Update, select, update
from sqlalchemy.orm import Mapped, mapped_column

from assistant.base.values import Category, Sender
from assistant.store.schema import Key, Table
from assistant.store.tables import InteractionSession, Message, ToolExecution

EXPIRED = "This has expired with the timeline."


class ActivitySpan(Table):
    __tablename__ = "activity_spans"
    category, dated_by, noun = Category.SCREEN, "ended_at", "span"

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
        old = (ToolExecution.tool_name == "show_activity") & (ToolExecution.executed_at < moment)
        old &= ToolExecution.result_summary != EXPIRED
        commands = (
            select(InteractionSession.session_id)
            .join(ToolExecution)
            .where(old, InteractionSession.is_command)
        )
        answers = update(Message).where(Message.sender == Sender.ASSISTANT, Message.session_id.in_(commands))
        results = update(ToolExecution).where(old).values(result_summary=EXPIRED, result_details="")
        return [answers.values(text=EXPIRED), results]

    def in_words(self) -> str:
        when = f"{self.started_at.astimezone():%Y-%m-%d %H:%M} to {self.ended_at.astimezone():%H:%M}"
        return ": ".join(filter(None, (f"{when}, {self.app}", self.title)))
