"""The table in which nudges are logged."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON
from sqlalchemy.orm import Mapped, mapped_column

from assistant.base.categories import Category
from assistant.base.clock import local_time
from assistant.base.values import Breakpoint, NudgeOutcome
from assistant.store.import_rules import ANOTHER_PROFILES_LOG, ImportRules
from assistant.store.schema import Key, Table
from assistant.store.tables import NO_ID_REUSE, OfUser


class ProactiveMessage(Table):
    """A nudge that was shown. It names no window."""

    __tablename__ = "proactive_message_log"
    __table_args__ = NO_ID_REUSE
    category = Category.NUDGES
    dated_by = "shown_at"
    noun = "nudge"
    importing = ImportRules(never=ANOTHER_PROFILES_LOG)

    nudge_id: Mapped[Key]
    user_id: Mapped[OfUser]
    trigger: Mapped[str]
    fingerprint: Mapped[str]
    shown_at: Mapped[datetime] = mapped_column(index=True)
    breakpoint: Mapped[Breakpoint]
    is_question: Mapped[bool]  # it asked what is in the way
    title: Mapped[str]
    text: Mapped[str]
    why: Mapped[str]
    offer: Mapped[dict[str, Any]] = mapped_column(JSON)  # with the proposal's measure, if it has one
    outcome: Mapped[NudgeOutcome | None]
    answered_at: Mapped[datetime | None]
    is_cleared: Mapped[bool] = mapped_column(default=False)  # from the Today page
    is_forgiven: Mapped[bool] = mapped_column(default=False)  # nothing is learnt from it any more

    @property
    def is_unanswered(self) -> bool:
        return self.outcome in (None, NudgeOutcome.IGNORED, NudgeOutcome.UNSEEN)

    @property
    def is_taken_up(self) -> bool:
        return self.outcome in (NudgeOutcome.ACCEPTED, NudgeOutcome.HEEDED)

    def in_words(self) -> str:
        """Describes the nudge in one line, with its time, its outcome and its evidence."""
        return f"{local_time(self.shown_at):%Y-%m-%d %H:%M}, {self.title} ({self.outcome_text}): {self.why}"

    @property
    def outcome_text(self) -> str:
        return (self.outcome or "unanswered").lower().replace("_", " ")
