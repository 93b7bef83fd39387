"""The way in for whoever shows generated text. It loads the rest only where a rule applies."""

import asyncio
from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from sqlalchemy import text as sql

from assistant.base.categories import Category
from assistant.base.events import Changed, Events, Topic
from assistant.core.guardrails.reply_checks import Guarded, Occasion, ReplyCheck
from assistant.core.guardrails.rules import Consequence, Rule, RuleKind, Scope
from assistant.core.llm.background import BackgroundModel
from assistant.core.llm.client import LLMClient, Target
from assistant.store.database import Database
from assistant.store.schema import late_tables

if TYPE_CHECKING:
    from assistant.core.guardrails.book import RuleBook
    from assistant.core.guardrails.guard import Breach, Guard

_RULES = sql("SELECT id, kind, pattern, action, scope, replacement, is_on FROM policies ORDER BY id")


@late_tables(Category.WRITING, Category.DIAGNOSTICS)
def _import_tables() -> None:
    import assistant.core.guardrails.tables  # noqa: F401


class Guardrails:
    """Holds generated text against the user's rules, and against the features' built-in checks."""

    def __init__(
        self,
        database: Database,
        events: Events,
        llm: LLMClient,
        model: BackgroundModel,
        built_in: Sequence[ReplyCheck],
    ) -> None:
        self._database = database
        self._events = events
        self._llm = llm
        self._model = model
        self.built_in = built_in

    @cached_property
    def book(self) -> "RuleBook":
        """What changes the rules and reads their log. It loads on first use."""
        from assistant.core.guardrails.book import RuleBook

        return RuleBook(self._database, self._events, self._llm, self.rules)

    async def rules(self) -> list[Rule]:
        """Returns all of the user's rules. Plain SQL spares it from loading their table's module."""
        rows = await self._database.read(lambda db: db.execute(_RULES).all())
        return [
            Rule(
                rule_id, RuleKind(kind), pattern, Consequence(action), Scope(scope), replacement, bool(is_on)
            )
            for rule_id, kind, pattern, action, scope, replacement, is_on in rows
        ]

    async def rules_for(self, scope: Scope) -> list[Rule]:
        """Returns the rules that are on, and hold for text of this scope."""
        return [rule for rule in await self.rules() if rule.is_on and rule.scope in (Scope.ALL, scope)]

    async def guard(self, occasion: Occasion, target: Target | None) -> "Guard | None":
        """Makes the guard for one text, or returns None if nothing applies to it.

        `target` judges and rewords. It has read the text's sources already, or may.
        """
        rules = await self.rules_for(occasion.scope)
        checks = [check for check in self.built_in if check.applies(occasion)]
        if not (rules or checks):
            return None
        from assistant.core.guardrails import book, guard

        async def log(breaches: "Sequence[Breach]") -> None:
            await self._database.write(partial(book.log, occasion, breaches))
            self._events.publish(Changed(Topic.GUARDRAILS))

        ask = None
        if target and not target.weak:
            ask = partial(self._model.whole_reply, target, occasion.categories)
        return await asyncio.to_thread(guard.Guard, rules, checks, occasion, ask, log)  # it compiles them

    async def check(self, occasion: Occasion, target: Target | None, text: str) -> Guarded:
        """Returns what may be shown of a text that is whole."""
        guard = await self.guard(occasion, target)
        return await guard.conclude(text) if guard else Guarded(text)
