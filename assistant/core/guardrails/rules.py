"""A guardrail that the user has written, as a plain value."""

from enum import StrEnum

from msgspec import Struct

from assistant.base.text import one_line

LONGEST_NAME = 60


class RuleKind(StrEnum):
    """How a rule's pattern is to be read."""

    PHRASE = "PHRASE"
    REGEX = "REGEX"
    MODEL = "MODEL"  # a rule in words, which a model judges


class Consequence(StrEnum):
    """What happens to a text that breaks a rule."""

    BLOCK = "BLOCK"
    REWRITE = "REWRITE"
    WARN = "WARN"


class Scope(StrEnum):
    """Which generated texts a rule holds for."""

    ALL = "ALL"
    CHAT = "CHAT"
    DRAFTS = "DRAFTS"  # and actions on a selection
    BRIEFS = "BRIEFS"  # and cards, and the wiki's summaries


class Rule(Struct, frozen=True):
    """One of the user's guardrails."""

    id: int
    kind: RuleKind
    pattern: str
    action: Consequence
    scope: Scope = Scope.ALL
    replacement: str | None = None  # with none, a model words a rewrite
    is_on: bool = True

    @property
    def name(self) -> str:
        """What a notice calls the rule. What it keeps out of sight is not spelled out in its place."""
        if self.action is Consequence.WARN:
            return f"“{one_line(self.pattern, LONGEST_NAME)}”"
        return f"guardrail {self.id}"
