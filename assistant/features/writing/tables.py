"""The tables of the user's own actions, of their style, and of their drafts."""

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

NAMING_CHARACTERS = 200  # of its beginning, which name a draft that has no title
OfDraft = Annotated[int, of("documents.id")]


class LastingWriting(Lasting):
    """A table of writing whose rows stay until the user deletes them."""

    __abstract__ = True
    category = Category.WRITING


class ExpiringWriting(Table):
    """A table of writing whose rows go once they are older than the user keeps them for."""

    __abstract__ = True
    category = Category.WRITING
    dated_by = "created_at"

    id: Mapped[Key] = mapped_column(sort_order=-1)
    created_at: Mapped[Created]


class OwnAction(LastingWriting):
    """An action on a text that the user has added."""

    __tablename__ = "writing_actions"
    __table_args__ = NO_ID_REUSE
    noun = "action"
    importing = ImportRules(same_by=(("title",),))

    title: Mapped[str]
    instruction: Mapped[str]


class WritingTrial(ExpiringWriting):
    """How freely one suggestion was reworded, and whether the user took it. Self-tuning learns from these."""

    __tablename__ = "writing_trials"
    __table_args__ = NO_ID_REUSE

    touch: Mapped[str]
    is_taken_up: Mapped[bool] = mapped_column(default=False)


class Adjustment(LastingWriting):
    """A dimension of the style that was set by hand. The measured ones derive from the sources."""

    __tablename__ = "voice_portrait"

    dimension: Mapped[str] = mapped_column(unique=True)
    value: Mapped[float]


class WritingSample(LastingWriting):
    """A text that the user has given to have their style measured."""

    __tablename__ = "voice_samples"
    __table_args__ = NO_ID_REUSE
    noun = "writing sample"
    importing = ImportRules(same_by=(("text",),))

    text: Mapped[str]


class RewriteEvent(ExpiringWriting):
    """How an edit of the assistant's text moved each dimension. The texts are not kept."""

    __tablename__ = "rewrite_events"

    action: Mapped[str]
    words: Mapped[int]
    dimension_deltas: Mapped[dict[str, float]] = mapped_column(JSON)


class Workspace(LastingWriting):
    """A named group of drafts."""

    __tablename__ = "studio_workspaces"
    __table_args__ = NO_ID_REUSE
    importing = ImportRules(same_by=(("name",),))

    name: Mapped[str]


class Draft(LastingWriting):
    """A text in Markdown that the user is writing."""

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
        """Yields the path and the text of a Markdown file for each draft, for an export."""
        for draft in db.scalars(select(cls)):
            slug = "-".join(re.findall(r"\w+", draft.name))
            yield f"drafts/{draft.id}-{slug[:40]}.md", draft.text


def name_of(title: str, text: str) -> str:
    """What a draft is called: its title, or else its first line."""
    if title:
        return title
    first_line, _, _ = text.lstrip("#> \n")[:NAMING_CHARACTERS].partition("\n")
    return one_line(first_line, 60) or "Untitled"


class Reason(StrEnum):
    """Why an earlier version of a draft was kept."""

    EARLIER = "EARLIER"
    CUT = "CUT"
    ACTION = "ACTION"
    RESTORE = "RESTORE"
    ELSEWHERE = "ELSEWHERE"

    @property
    def label(self) -> str:
        return _REASON_LABELS[self]


_REASON_LABELS = {
    Reason.EARLIER: "While you wrote",
    Reason.CUT: "Before a large cut",
    Reason.ACTION: "Before an action",
    Reason.RESTORE: "Before restoring",
    Reason.ELSEWHERE: "Saved from elsewhere",
}


class DraftVersion(ExpiringWriting):
    """An earlier text of a draft."""

    __tablename__ = "document_versions"
    __table_args__ = NO_ID_REUSE

    document_id: Mapped[OfDraft]
    text: Mapped[str]
    reason: Mapped[Reason]

    @classmethod
    def since(cls, moment: datetime) -> ColumnElement[bool] | None:
        """Forgetting the last hour takes no version, since each holds a text from before its time."""
        return None


class Comment(LastingWriting):
    """A remark on some words of a draft, which follows them through edits."""

    __tablename__ = "comments"
    __table_args__ = NO_ID_REUSE
    noun = "comment"

    document_id: Mapped[OfDraft]
    anchor_from: Mapped[int]  # in characters
    anchor_to: Mapped[int]  # equal to `anchor_from` once its words are gone
    quote: Mapped[str]  # its words as they stood at first
    text: Mapped[str]
    is_resolved: Mapped[bool] = mapped_column(default=False)

    @property
    def span(self) -> tuple[int, int]:
        return self.anchor_from, self.anchor_to

    def words_in(self, draft: Draft) -> str:
        """Its words as they stand in the draft now. They are empty once they are gone."""
        return draft.text[self.anchor_from : self.anchor_to]
