"""Adds, changes and tries out the user's guardrails, and keeps the log of their matches."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from msgspec import Struct
from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from assistant.base.errors import InvalidInput
from assistant.base.events import Changed, Events, Topic
from assistant.base.text import storable
from assistant.core.guardrails.guard import Breach
from assistant.core.guardrails.patterns import require_harmless
from assistant.core.guardrails.reply_checks import Occasion
from assistant.core.guardrails.rules import Consequence, Rule, RuleKind, Scope
from assistant.core.guardrails.screen import TooSlow, occurrences_in
from assistant.core.guardrails.tables import StoredRule, Violation
from assistant.core.llm.client import LLMClient
from assistant.store.database import Database
from assistant.store.schema import row_with
from assistant.store.tables import InteractionSession

MAX_RULES = 1000
MAX_PATTERN = 500
LOGGED_A_TEXT = 200
MATCHES_KEPT = 10_000
NEEDS_A_JUDGE = (
    "Only a model better than the starter can judge this. With none, it withholds all text, unless it "
    "only warns."
)
PLACES = {Scope.ALL: "all text", Scope.CHAT: "chat", Scope.DRAFTS: "drafts", Scope.BRIEFS: "briefs"}
KINDS = {
    RuleKind.PHRASE: "Phrase",
    RuleKind.REGEX: "Regular expression",
    RuleKind.MODEL: "Judged by the model",
}
DONE = {Consequence.BLOCK: "Blocked", Consequence.REWRITE: "Rewritten", Consequence.WARN: "Warned"}


def log(occasion: Occasion, breaches: Sequence[Breach], db: Session) -> None:
    """Stores the breaches of one text, of which there must be some, and drops the log's oldest rows."""
    session = db.get(InteractionSession, occasion.session_id)
    session_id = session.session_id if session else None
    for breach in breaches[-LOGGED_A_TEXT:]:
        row = Violation(session_id=session_id, scope=occasion.scope, how=breach.how, action=breach.action)
        if not isinstance(breach.rule, Rule):
            row.built_in = breach.rule.name
        elif db.get(StoredRule, breach.rule.id):  # it may have been removed meanwhile
            row.policy_id = breach.rule.id
        db.add(row)
    db.flush()
    db.execute(delete(Violation).where(Violation.id <= row.id - MATCHES_KEPT))


def described(rule: Rule) -> str:
    """Says in one line what kind of rule it is, what it does, and where."""
    does = rule.action.lower() if rule.replacement is None else f"replace with “{rule.replacement}”"
    parts = [KINDS[rule.kind], does, f"in {PLACES[rule.scope]}"]
    if not rule.is_on:
        parts.append("off")
    return " · ".join(parts)


class Match(Struct, frozen=True):
    """A row of the log of matches, with the words in which it is shown."""

    row: Violation

    @property
    def text(self) -> str:
        row = self.row
        if row.built_in:
            name = row.built_in
        elif row.policy_id:
            name = f"guardrail {row.policy_id}"
        else:
            name = "a removed guardrail"
        place = "" if row.scope is Scope.ALL else f" in {PLACES[row.scope]}"
        return f"{DONE[row.action]}{place}: {name} {row.how}"


def _checked(kind: RuleKind, pattern: str, action: Consequence, replacement: str | None) -> str:
    """Returns the pattern as it is stored, and refuses a rule that could not be applied."""
    pattern = storable(pattern)
    if kind is not RuleKind.REGEX:
        pattern = " ".join(pattern.split())
    if not pattern.strip():
        raise InvalidInput("A guardrail needs a phrase, a pattern or a rule in words.")
    if max(len(pattern), len(replacement or "")) > MAX_PATTERN:
        raise InvalidInput(f"A guardrail, and its replacement, can have {MAX_PATTERN} characters.")
    if replacement is not None and (action is not Consequence.REWRITE or kind is RuleKind.MODEL):
        raise InvalidInput("Only a phrase or a regular expression that is rewritten takes a replacement.")
    if kind is RuleKind.REGEX:
        require_harmless(pattern, replacement or "")
    return pattern


def _row_for(db: Session, kind: RuleKind, pattern: str, scope: Scope) -> StoredRule:
    """Returns the stored rule with the same pattern and scope, or else a new one."""
    if kind is RuleKind.REGEX:
        is_same = StoredRule.pattern == pattern
    else:
        is_same = func.casefold(StoredRule.pattern) == pattern.casefold()
    if row := db.scalar(select(StoredRule).filter_by(kind=kind, scope=scope).where(is_same)):
        return row
    if db.scalars(select(func.count(StoredRule.id))).one() >= MAX_RULES:
        raise InvalidInput(f"There can be {MAX_RULES:,} guardrails. Remove one first.")
    return StoredRule(kind=kind, scope=scope)


class RuleBook:
    """What the settings and the terminal do with guardrails."""

    def __init__(
        self,
        database: Database,
        events: Events,
        llm: LLMClient,
        rules: Callable[[], Awaitable[list[Rule]]],
    ) -> None:
        self._database = database
        self._events = events
        self._llm = llm
        self._rules = rules

    @property
    def has_judge(self) -> bool:
        """Whether the model is good enough to judge a rule that is given in words."""
        return self._llm.is_capable

    async def add(
        self,
        kind: RuleKind,
        pattern: str,
        action: Consequence,
        scope: Scope = Scope.ALL,
        replacement: str | None = None,
    ) -> Rule:
        """Stores a rule. The same pattern in the same scope takes the place of the earlier one."""
        pattern = await asyncio.to_thread(_checked, kind, pattern, action, replacement)
        replacement = replacement and storable(replacement)

        def save(db: Session) -> Rule:
            row = _row_for(db, kind, pattern, scope)
            row.pattern = pattern
            row.action = action
            row.replacement = replacement
            row.is_on = True
            db.add(row)
            db.flush()
            return Rule(row.id, kind, pattern, action, scope, replacement)

        rule = await self._database.write(save)
        self._events.publish(Changed(Topic.GUARDRAILS))
        return rule

    async def switch(self, rule_id: int, is_on: bool | None) -> None:
        """Switches a rule on or off. With None, it is removed."""

        def change(db: Session) -> None:
            row = row_with(db, StoredRule, rule_id, "guardrail")
            if is_on is None:
                db.delete(row)
            else:
                row.is_on = is_on

        await self._database.write(change)
        self._events.publish(Changed(Topic.GUARDRAILS))

    async def matches(self, limit: int) -> list[Match]:
        """Returns the log's newest matches."""
        newest = select(Violation).order_by(Violation.id.desc()).limit(limit)
        rows = await self._database.read(lambda db: db.scalars(newest).all())
        return [Match(row) for row in rows]

    async def try_on(self, text: str) -> list[Rule]:
        """Returns the phrases and regular expressions that match the text. Nothing is logged."""
        rules = [rule for rule in await self._rules() if rule.is_on and rule.kind is not RuleKind.MODEL]
        try:
            occurrences = await asyncio.to_thread(occurrences_in, text, rules)
        except TooSlow as slow:
            raise InvalidInput(f"Guardrail {slow.rule.id} takes too long on this text.") from None
        return list(dict.fromkeys(occurrence.rule for occurrence in occurrences))
