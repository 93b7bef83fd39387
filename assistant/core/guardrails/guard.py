"""One generated text, from its first chunk to what is finally shown."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress

from msgspec import Struct

from assistant.core.guardrails import judging
from assistant.core.guardrails.reply_checks import Guarded, Occasion, ReplyCheck
from assistant.core.guardrails.rules import Consequence, Kind, Rule
from assistant.core.guardrails.screen import Replacer, Screen, TooSlow, hits_in

MATCHED, TOO_SLOW, NOT_JUDGED = "matched", "took too long", "could not be judged"
BLOCK, REWRITE, WARN = Consequence.BLOCK, Consequence.REWRITE, Consequence.WARN


class Breach(Struct, frozen=True):
    rule: Rule | ReplyCheck
    how: str = MATCHED


class Guard:
    def __init__(
        self,
        rules: Sequence[Rule],
        checks: Sequence[ReplyCheck],
        occasion: Occasion,
        ask: judging.Ask | None,
        log: Callable[[Sequence[Breach]], Awaitable[None]],
    ) -> None:
        self._checks, self._occasion, self._ask, self._log = checks, occasion, ask, log
        self._judged = [each for each in rules if each.kind is Kind.MODEL]
        self._patterns = [each for each in rules if each.kind is not Kind.MODEL]
        self._holds_all = bool(checks) or any(each.action is not WARN for each in self._judged)
        self._answer, self._thoughts = Screen(self._patterns), Screen(self._patterns)
        self._notes = list[str]()
        self._breaches, self._shown, self._thinks = list[Breach](), "", not self._holds_all

    def _with(self, action: Consequence) -> list[Rule]:
        return [each for each in self._patterns if each.action is action]

    def _all_breaches(self) -> list[Breach]:
        return [
            *(Breach(it.rule) for it in (*self._answer.replacements, *self._answer.stops)),
            *self._breaches,
        ]

    @property
    def blocker(self) -> Breach | None:
        """A rule that could not be applied withholds the text too, unless it only warns."""
        for each in (*(Breach(it.rule) for it in self._answer.stops), *self._breaches):
            action = each.rule.action if isinstance(each.rule, Rule) else BLOCK
            if action is BLOCK or (action is REWRITE and each.how != MATCHED):
                return each
        return None

    def _feed(self, text: str, *, is_whole: bool) -> None:
        try:
            self._answer.feed(text, is_whole=is_whole)
        except TooSlow as slow:
            self._breaches.append(Breach(slow.rule, TOO_SLOW))

    def shown(self, text: str) -> str:
        if not (self._holds_all or self.blocker):
            self._feed(text, is_whole=False)
            self._shown = self._answer.shown
        return self._shown

    @property
    def thoughts(self) -> str:
        return self._thoughts.shown

    def reasoning(self, text: str, *, is_whole: bool) -> str:
        """It ends, unremarked, where it would break a rule."""
        if self._thinks and text:
            try:
                self._thoughts.feed(text, is_whole=is_whole)
                self._thinks = not (self._thoughts.stops or is_whole)
            except TooSlow:
                self._thinks = False
        return self._thoughts.shown

    def _look(self, text: str, action: Consequence) -> None:
        try:
            self._breaches += [Breach(each.rule) for each in hits_in(text, self._with(action))]
        except TooSlow as slow:
            self._breaches.append(Breach(slow.rule, TOO_SLOW))

    async def _judge(self, text: str, rules: Sequence[Rule]) -> list[Rule]:
        found = await judging.broken(self._ask, rules, text)
        self._breaches += [Breach(it, NOT_JUDGED) for it in rules] if found is None else [*map(Breach, found)]
        return found or []

    async def _reword_rest(self) -> str:
        """What a model leaves of the matches is cut out."""
        text, start = self._answer.replaced, len(self._answer.shown)
        found = dict.fromkeys(text[each.start : each.end] for each in self._answer.stops)
        rest = await judging.reworded(self._ask, [f"Do not use “{it}”." for it in found], text[start:])
        with suppress(TooSlow):
            rest = (cutter := Replacer(self._with(REWRITE))).feed(rest, is_whole=True)
            self._notes += [
                f"Words were cut by {it.rule.name}" for it in cutter.hits if it.rule.replacement is None
            ]
            return text[:start] + rest
        return text[:start]

    async def _final(self, text: str) -> tuple[str, list[Rule]]:
        """With the rules that a rewrite has not met."""
        unmet = await self._judge(text, [each for each in self._judged if each.action is REWRITE])
        if unmet:
            text = await judging.reworded(self._ask, [each.pattern for each in unmet], text)
            still = await judging.broken(self._ask, unmet, text)
            unmet = unmet if still is None else still
        self._feed(text, is_whole=True)
        text = self._answer.replaced
        if self._answer.stops and not self.blocker:
            self._look(text := await self._reword_rest(), BLOCK)
        if not self.blocker:
            await self._judge(text, [each for each in self._judged if each.action is not REWRITE])
        if not self.blocker:
            self._look(text, WARN)
        return text, unmet

    async def conclude(self, text: str, also_shown: Iterable[str] = ()) -> Guarded:
        """`also_shown` can only block, as a call's arguments do."""
        unmet, stand_in = list[Rule](), ""
        self._look(other := "\n".join(also_shown), BLOCK)
        if other.strip() and not self.blocker:
            await self._judge(other, [each for each in self._judged if each.action is BLOCK])
        if text.strip() and not self.blocker:
            text, unmet = await self._final(text)
        for check in self._checks if text.strip() else ():
            if not self.blocker and (said := await check.review(self._occasion, text)) != text:
                self._breaches.append(Breach(check))
                stand_in = said
        blocker = self.blocker
        await self.log()
        if blocker:
            why = "" if blocker.how == MATCHED else f", which {blocker.how}"
            what = "The rest" if self._shown.strip() else "This"
            return Guarded(self._shown, stand_in or f"{what} was withheld by {blocker.rule.name}{why}.")
        warned = [it for it in self._breaches if isinstance(it.rule, Rule) and it.rule.action is WARN]
        notes = [f"Guardrail {it.rule.name} {it.how}" for it in warned]
        notes += [*self._notes, *(f"Still breaks {each.name}" for each in unmet)]
        return Guarded(text, warnings=tuple(dict.fromkeys(notes)))

    async def log(self) -> None:
        """Once, also for a text that was cut off."""
        log, self._log = self._log, _nothing
        if breaches := self._all_breaches():
            await log(breaches)


async def _nothing(_: Sequence[Breach]) -> None:
    pass


def at_once(text: str, rules: Sequence[Rule]) -> Guarded:
    """Only phrases and patterns, with no model and no log: for a stored text, each time that it is shown."""

    def found(action: Consequence) -> list[Rule]:
        return [each for each in rules if each.action is action and each.kind is not Kind.MODEL]

    try:
        text = Replacer(found(REWRITE)).feed(text, is_whole=True)
        if blocked := hits_in(text, found(BLOCK)):
            return Guarded("", f"This was withheld by {blocked[0].rule.name}.")
        return Guarded(
            text, warnings=tuple(f"Guardrail {it.rule.name} {MATCHED}" for it in hits_in(text, found(WARN)))
        )
    except TooSlow as slow:
        return Guarded("", f"This was withheld by {slow.rule.name}, which {TOO_SLOW}.")
