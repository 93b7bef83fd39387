"""The tables of the user's guardrails, and of their matches."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from assistant.base.categories import Category
from assistant.core.guardrails.rules import Consequence, RuleKind, Scope
from assistant.store.import_rules import ANOTHER_PROFILES_LOG, ImportRules
from assistant.store.schema import Created, Key, Lasting, Table
from assistant.store.tables import NO_ID_REUSE


class StoredRule(Lasting):
    """One of the user's guardrails. The code that applies it gets it as a `Rule`."""

    __tablename__ = "policies"
    __table_args__ = NO_ID_REUSE
    category = Category.WRITING
    noun = "guardrail"
    importing = ImportRules(same_by=(("kind", "pattern", "action", "scope"),))

    kind: Mapped[RuleKind]
    pattern: Mapped[str]
    action: Mapped[Consequence]
    scope: Mapped[Scope]
    replacement: Mapped[str | None]
    is_on: Mapped[bool] = mapped_column(default=True)


class Violation(Table):
    """A logged match of a guardrail. It holds none of the text, which may be what must not be seen."""

    __tablename__ = "policy_violations"
    category = Category.DIAGNOSTICS
    dated_by = "created_at"
    importing = ImportRules(never=ANOTHER_PROFILES_LOG)

    id: Mapped[Key]
    policy_id: Mapped[int | None] = mapped_column(ForeignKey("policies.id", ondelete="SET NULL"), index=True)
    built_in: Mapped[str] = mapped_column(default="")  # the name of a feature's check
    session_id: Mapped[int | None] = mapped_column(
        ForeignKey("interaction_sessions.session_id", ondelete="SET NULL"), index=True
    )
    action: Mapped[Consequence]
    scope: Mapped[Scope]
    how: Mapped[str]
    created_at: Mapped[Created]
