"""What the guardrails know of a generated text, what they make of it, and a feature's own guardrail."""

from collections.abc import Awaitable, Callable

from msgspec import Struct

from assistant.base.categories import Category
from assistant.core.guardrails.rules import Scope


class Occasion(Struct, frozen=True):
    """What the guardrails know of the request that a model's text answers."""

    session_id: int  # 0 outside a turn
    categories: frozenset[Category]
    read: str  # all that the model was given, but for its instructions; empty where it only rewords that
    scope: Scope = Scope.CHAT


class ReplyCheck(Struct, frozen=True):
    """A feature's guardrail that blocks. While it applies, a reply is held until whole, with no reasoning."""

    name: str
    applies: Callable[[Occasion], bool]
    review: Callable[[Occasion, str], Awaitable[str]]  # gives the reply, or what is shown in its place


class Guarded(Struct, frozen=True):
    """What may be shown of a generated text, and what the user is told about it."""

    text: str  # of a blocked text, the beginning that was shown already
    notice: str = ""  # why it is blocked
    warnings: tuple[str, ...] = ()

    @property
    def with_notice(self) -> str:
        return "\n\n".join(part for part in (self.text, self.notice) if part)
