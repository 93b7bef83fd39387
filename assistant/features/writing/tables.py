import re
from collections.abc import Iterator
from datetime import datetime
from enum import StrEnum
from typing import Annotated

from sqlalchemy import JSON, ColumnElement, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from assistant.base.categories import Category
from assistant.base.text import one_line
from assistant.store.import_rules import ImportRules
from assistant.store.schema import Created, Key, Lasting, Table, of
from assistant.store.tables import NO_ID_REUSE

OfDraft = Annotated[int, of("documents.id")]


class Kept(Lasting):
    __abstract__ = True
    category = Category.WRITING


class Passing(Table):
    __abstract__ = True
    category, dated_by = Category.WRITING, "created_at"

    id: Mapped[Key] = mapped_column(sort_order=-1)
    created_at: Mapped[Created]


class OwnAction(Kept):
    __tablename__ = "writing_actions"
    __table_args__ = NO_ID_REUSE
    noun = "action"
    importing = ImportRules(same_by=(("title",),))

    title: Mapped[str]
    instruction: Mapped[str]


class Trial(Passing):
    """A suggestion that was seen, for self-tuning."""

    __tablename__ = "writing_trials"
    __table_args__ = NO_ID_REUSE

    touch: Mapped[str]
    is_taken_up: Mapped[bool] = mapped_column(default=False)


class Adjustment(Kept):
    """A dimension that was set by hand. The measured ones derive from the sources."""

    __tablename__ = "voice_portrait"

    dimension: Mapped[str] = mapped_column(unique=True)
    value: Mapped[float]


class Sample(Kept):
    __tablename__ = "voice_samples"
    __table_args__ = NO_ID_REUSE
    noun = "writing sample"
    importing = ImportRules(same_by=(("text",),))

    text: Mapped[str]


class RewriteEvent(Passing):
    """How an edit of the assistant's text moved each dimension. The texts are not kept."""

    __tablename__ = "rewrite_events"

    action: Mapped[str]
    words: Mapped[int]
    dimension_deltas: Mapped[dict[str, float]] = mapped_column(JSON)


class Workspace(Kept):
    __tablename__ = "studio_workspaces"
    __table_args__ = NO_ID_REUSE
    importing = ImportRules(same_by=(("name",),))

    name: Mapped[str]


class Draft(Kept):
    __tablename__ = "documents"
    __table_args__ = NO_ID_REUSE
    noun = "draft"
    importing = ImportRules(edited_in=("title", "text"))

    workspace_id: Mapped[int | None] = of("studio_workspaces.id", "SET NULL")
    title: Mapped[str]
    text: Mapped[str]
    revision: Mapped[int] = mapped_column(default=0)
    updated_at: Mapped[Created]
    filed_as: Mapped[str] = mapped_column(default="")  # its text in the wiki, which filing again replaces

    @property
    def name(self) -> str:
        return name_of(self.title, self.text)

    @classmethod
    def as_files(cls, db: Session) -> Iterator[tuple[str, str]]:
        for each in db.scalars(select(cls)):
            words = re.findall(r"\w+", each.name)
            yield f"drafts/{each.id}-{'-'.join(words)[:40]}.md", each.text


def name_of(title: str, text: str) -> str:
    return title or one_line(text.lstrip("#> \n")[:200].partition("\n")[0], 60) or "Untitled"


class Reason(StrEnum):
    EARLIER = "EARLIER"
    CUT = "CUT"
    ACTION = "ACTION"
    RESTORE = "RESTORE"
    ELSEWHERE = "ELSEWHERE"

    @property
    def label(self) -> str:
        return {
            "EARLIER": "While you wrote",
            "CUT": "Before a large cut",
            "ACTION": "Before an action",
            "RESTORE": "Before restoring",
            "ELSEWHERE": "Saved from elsewhere",
        }[self]


class Version(Passing):
    __tablename__ = "document_versions"
    __table_args__ = NO_ID_REUSE

    document_id: Mapped[OfDraft]
    text: Mapped[str]
    reason: Mapped[Reason]

    @classmethod
    def since(cls, moment: datetime) -> ColumnElement[bool] | None:
        """It is the text from before its time, so it goes only with its draft."""
        return None


class Comment(Kept):
    __tablename__ = "comments"
    __table_args__ = NO_ID_REUSE
    noun = "comment"

    document_id: Mapped[OfDraft]
    anchor_from: Mapped[int]  # in characters
    anchor_to: Mapped[int]  # the same, once its words are gone
    quote: Mapped[str]  # as they stood at first
    text: Mapped[str]
    is_resolved: Mapped[bool] = mapped_column(default=False)
