"""Keeping the rules, and the log of their matches."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from msgspec import Struct
from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from assistant.base.errors import InvalidInput
from assistant.base.events import Changed, Events, Topic
from assistant.base.text import storable
from assistant.core.guardrails.guard import Breach
from assistant.core.guardrails.patterns import require_harmless
from assistant.core.guardrails.reply_checks import Occasion
from assistant.core.guardrails.rules import Consequence, Kind, Rule, Scope
from assistant.core.guardrails.screen import TooSlow, hits_in
from assistant.core.guardrails.tables import Policy, Violation
from assistant.core.llm.client import LLMClient
from assistant.store.database import Database
from assistant.store.schema import row_with
from assistant.store.tables import InteractionSession

MAX_RULES, MAX_PATTERN, LOGGED_A_TEXT, MATCHES_KEPT = 1000, 500, 200, 10_000
NEEDS_A_JUDGE = (
    "Only a model better than the starter can judge this. With none, it withholds all text, unless it "
    "only warns."
)
PLACES = {Scope.ALL: "all text", Scope.CHAT: "chat", Scope.DRAFTS: "drafts", Scope.BRIEFS: "briefs"}
DONE = {Consequence.BLOCK: "Blocked", Consequence.REWRITE: "Rewritten", Consequence.WARN: "Warned"}


def log(occasion: Occasion, breaches: Sequence[Breach], db: Session) -> None:
    session = db.get(InteractionSession, occasion.session_id)
    for each in breaches[-LOGGED_A_TEXT:]:
        row = Violation(session_id=session and session.session_id, scope=occasion.scope, how=each.how)
        if isinstance(rule := each.rule, Rule):
            row.action, row.policy_id = rule.action, rule.id if db.get(Policy, rule.id) else None
        else:
            row.action, row.built_in = Consequence.BLOCK, rule.name
        db.add(row)
    db.flush()
    db.execute(delete(Violation).where(Violation.id <= row.id - MATCHES_KEPT))


def described(rule: Rule) -> str:
    kind = {Kind.PHRASE: "Phrase", Kind.REGEX: "Regular expression", Kind.MODEL: "Judged by the model"}
    does = rule.action.lower() if rule.replacement is None else f"replace with “{rule.replacement}”"
    return f"{kind[rule.kind]} · {does} · in {PLACES[rule.scope]}{'' if rule.is_on else ' · off'}"


class Match(Struct, frozen=True):
    row: Violation

    @property
    def text(self) -> str:
        row = self.row
        name = row.built_in or (f"guardrail {row.policy_id}" if row.policy_id else "a removed guardrail")
        place = "" if row.scope is Scope.ALL else f" in {PLACES[row.scope]}"
        return f"{DONE[row.action]}{place}: {name} {row.how}"


def _checked(kind: Kind, pattern: str, action: Consequence, replacement: str | None) -> str:
    pattern = storable(pattern) if kind is Kind.REGEX else " ".join(storable(pattern).split())
    if not pattern.strip():
        raise InvalidInput("A guardrail needs a phrase, a pattern or a rule in words.")
    if max(len(pattern), len(replacement or "")) > MAX_PATTERN:
        raise InvalidInput(f"A guardrail, and its replacement, can have {MAX_PATTERN} characters.")
    if replacement is not None and (action is not Consequence.REWRITE or kind is Kind.MODEL):
        raise InvalidInput("Only a phrase or a regular expression that is rewritten takes a replacement.")
    if kind is Kind.REGEX:
        require_harmless(pattern, replacement or "")
    return pattern


class RuleBook:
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
        return self._llm.is_capable

    async def add(
        self,
        kind: Kind,
        pattern: str,
        action: Consequence,
        scope: Scope = Scope.ALL,
        replacement: str | None = None,
    ) -> Rule:
        """The same pattern in the same scope takes the place of the earlier one."""
        pattern = await asyncio.to_thread(_checked, kind, pattern, action, replacement)
        replacement = replacement and storable(replacement)

        def save(db: Session) -> Rule:
            is_same = (
                Policy.pattern == pattern
                if kind is Kind.REGEX
                else func.casefold(Policy.pattern) == pattern.casefold()
            )
            row = db.scalar(select(Policy).filter_by(kind=kind, scope=scope).where(is_same))
            if row is None and db.scalars(select(func.count(Policy.id))).one() >= MAX_RULES:
                raise InvalidInput(f"There can be {MAX_RULES:,} guardrails. Remove one first.")
            row = row or Policy(kind=kind, pattern=pattern, scope=scope)
            row.pattern, row.action, row.replacement, row.is_on = pattern, action, replacement, True
            db.add(row)
            db.flush()
            return Rule(row.id, kind, pattern, action, scope, replacement)

        rule = await self._database.write(save)
        self._events.publish(Changed(Topic.GUARDRAILS))
        return rule

    async def switch(self, rule_id: int, is_on: bool | None) -> None:
        """With None, it is removed."""

        def change(db: Session) -> None:
            row = row_with(db, Policy, rule_id, "guardrail")
            if is_on is None:
                db.delete(row)
            else:
                row.is_on = is_on

        await self._database.write(change)
        self._events.publish(Changed(Topic.GUARDRAILS))

    async def matches(self, limit: int) -> list[Match]:
        newest = select(Violation).order_by(Violation.id.desc()).limit(limit)
        return [*map(Match, await self._database.read(lambda db: db.scalars(newest).all()))]

    async def try_on(self, text: str) -> list[Rule]:
        """The phrases and patterns that match. Nothing is logged."""
        rules = [it for it in await self._rules() if it.is_on and it.kind is not Kind.MODEL]
        try:
            return list(
                dict.fromkeys(it.rule for it in await asyncio.to_thread(partial(hits_in, text, rules)))
            )
        except TooSlow as slow:
            raise InvalidInput(f"Guardrail {slow.rule.id} takes too long on this text.") from None
