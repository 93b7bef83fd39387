"""Guards one generated text, from its first chunk to what is finally shown."""

from collections.abc import Awaitable, Callable, Iterable, Sequence

from msgspec import Struct

from assistant.core.guardrails import judging
from assistant.core.guardrails.reply_checks import Guarded, Occasion, ReplyCheck
from assistant.core.guardrails.rules import Consequence, Rule, RuleKind
from assistant.core.guardrails.screen import Replacer, TextScreen, TooSlow, occurrences_in

# How a rule was breached, in the words of a notice and of the log.
MATCHED = "matched"
TOO_SLOW = "took too long"
NOT_JUDGED = "could not be judged"

BLOCK = Consequence.BLOCK
REWRITE = Consequence.REWRITE
WARN = Consequence.WARN


class Breach(Struct, frozen=True):
    """A rule or a built-in check that a text broke, or that could not be applied to it."""

    rule: Rule | ReplyCheck
    how: str = MATCHED

    @property
    def action(self) -> Consequence:
        return self.rule.action if isinstance(self.rule, Rule) else BLOCK

    @property
    def withholds(self) -> bool:
        """Whether the text must not be shown. So it is too where a rewrite could not be applied."""
        return self.action is BLOCK or (self.action is REWRITE and self.how != MATCHED)


def _doing(action: Consequence, rules: Sequence[Rule]) -> list[Rule]:
    return [rule for rule in rules if rule.action is action]


class Guard:
    """Says how much of a streaming text may be shown so far, and gives its final form once it is whole."""

    def __init__(
        self,
        rules: Sequence[Rule],
        checks: Sequence[ReplyCheck],
        occasion: Occasion,
        ask: judging.Ask | None,
        log: Callable[[Sequence[Breach]], Awaitable[None]],
    ) -> None:
        self._checks = checks
        self._occasion = occasion
        self._ask = ask
        self._log = log
        self._is_logged = False
        self._judged = [rule for rule in rules if rule.kind is RuleKind.MODEL]
        self._patterns = [rule for rule in rules if rule.kind is not RuleKind.MODEL]
        # A check or a model can judge only a whole text, so nothing is shown before then.
        self._holds_all = bool(checks) or any(rule.action is not WARN for rule in self._judged)
        self._answer = TextScreen(self._patterns)
        self._thoughts = TextScreen(self._patterns)
        self._follows_thoughts = not self._holds_all
        self._shown = ""
        self._breaches: list[Breach] = []  # but for those that `_answer` has found
        self._notes: list[str] = []  # on what a rewrite did or failed to do

    @property
    def blocker(self) -> Breach | None:
        """The first breach for which the text is withheld, if any."""
        stops = [Breach(stop.rule) for stop in self._answer.stops]
        return next((breach for breach in (*stops, *self._breaches) if breach.withholds), None)

    def shown(self, text: str) -> str:
        """Given the answer so far, returns as much of it as may be shown."""
        if not (self._holds_all or self.blocker):
            self._feed(text, is_whole=False)
            self._shown = self._answer.shown
        return self._shown

    def reasoning(self, text: str, *, is_whole: bool) -> str:
        """Returns what may be shown of the reasoning. It ends, unremarked, where it would break a rule."""
        if self._follows_thoughts and text:
            try:
                self._thoughts.feed(text, is_whole=is_whole)
                self._follows_thoughts = not (self._thoughts.stops or is_whole)
            except TooSlow:
                self._follows_thoughts = False
        return self._thoughts.shown

    async def conclude(self, text: str, also_shown: Iterable[str] = ()) -> Guarded:
        """Applies every rule and check to the whole text, and logs the breaches.

        `also_shown` is text beside it, such as a call's arguments. That can block, but is never rewritten.
        """
        await self._look_for_blocks("\n".join(also_shown))
        if text.strip() and not self.blocker:
            text = await self._apply_rules(text)
        stand_in = await self._apply_checks(text) if text.strip() else ""
        await self.log()
        if blocker := self.blocker:
            return Guarded(self._shown, stand_in or self._notice_of(blocker))
        return Guarded(text, warnings=self._warnings())

    async def log(self) -> None:
        """Logs the breaches, once. It is also called for a text that was cut off."""
        if self._is_logged:
            return
        self._is_logged = True
        occurrences = (*self._answer.replacements, *self._answer.stops)
        breaches = [Breach(occurrence.rule) for occurrence in occurrences] + self._breaches
        if breaches:
            await self._log(breaches)

    async def _look_for_blocks(self, text: str) -> None:
        self._match(text, BLOCK)
        if text.strip() and not self.blocker:
            await self._judge(text, _doing(BLOCK, self._judged))

    async def _apply_rules(self, text: str) -> str:
        """Rewrites the text, and then holds what came of that against the rules that block or warn."""
        text, unmet = await self._rewrite_for_judged_rules(text)
        self._feed(text, is_whole=True)
        text = self._answer.replaced
        if self._answer.stops and not self.blocker:
            text = await self._reword_rest()
            self._match(text, BLOCK)
        if not self.blocker:
            await self._judge(text, [rule for rule in self._judged if rule.action is not REWRITE])
        if not self.blocker:
            self._match(text, WARN)
        self._notes += [f"Still breaks {rule.name}" for rule in unmet]
        return text

    async def _rewrite_for_judged_rules(self, text: str) -> tuple[str, list[Rule]]:
        """Returns the text as the model has rewritten it, and the rules that it still breaks."""
        broken = await self._judge(text, _doing(REWRITE, self._judged))
        if not broken:
            return text, []
        text = await judging.reworded(self._ask, [rule.pattern for rule in broken], text)
        still_broken = await judging.broken(self._ask, broken, text)
        if still_broken is None:
            return text, broken
        return text, still_broken

    async def _reword_rest(self) -> str:
        """Has the model reword what is not shown yet, and cuts out what it leaves of the matches."""
        text = self._answer.replaced
        start = len(self._answer.shown)
        unwanted = dict.fromkeys(text[stop.start : stop.end] for stop in self._answer.stops)
        instructions = [f"Do not use “{words}”." for words in unwanted]
        rest = await judging.reworded(self._ask, instructions, text[start:])
        cutter = Replacer(_doing(REWRITE, self._patterns))
        try:
            rest = cutter.feed(rest, is_whole=True)
        except TooSlow:
            return text[:start]
        for occurrence in cutter.replaced:
            if occurrence.rule.replacement is None:
                self._notes.append(f"Words were cut by {occurrence.rule.name}")
        return text[:start] + rest

    async def _apply_checks(self, text: str) -> str:
        """Returns what the first check that objects wants shown instead. It is empty if none objects."""
        if self.blocker:
            return ""
        for check in self._checks:
            reviewed = await check.review(self._occasion, text)
            if reviewed != text:
                self._breaches.append(Breach(check))
                return reviewed
        return ""

    def _feed(self, text: str, *, is_whole: bool) -> None:
        try:
            self._answer.feed(text, is_whole=is_whole)
        except TooSlow as slow:
            self._breaches.append(Breach(slow.rule, TOO_SLOW))

    def _match(self, text: str, action: Consequence) -> None:
        """Notes a breach for each match of the phrases and patterns that have this action."""
        try:
            occurrences = occurrences_in(text, _doing(action, self._patterns))
        except TooSlow as slow:
            self._breaches.append(Breach(slow.rule, TOO_SLOW))
        else:
            self._breaches += [Breach(occurrence.rule) for occurrence in occurrences]

    async def _judge(self, text: str, rules: Sequence[Rule]) -> list[Rule]:
        """Asks the model which of the rules the text breaks, notes those as breaches, and returns them."""
        broken = await judging.broken(self._ask, rules, text)
        if broken is None:
            self._breaches += [Breach(rule, NOT_JUDGED) for rule in rules]
            return []
        self._breaches += [Breach(rule) for rule in broken]
        return broken

    def _notice_of(self, blocker: Breach) -> str:
        what = "The rest" if self._shown.strip() else "This"
        why = "" if blocker.how == MATCHED else f", which {blocker.how}"
        return f"{what} was withheld by {blocker.rule.name}{why}."

    def _warnings(self) -> tuple[str, ...]:
        warned = [
            f"Guardrail {breach.rule.name} {breach.how}" for breach in self._breaches if breach.action is WARN
        ]
        return tuple(dict.fromkeys(warned + self._notes))


def at_once(text: str, rules: Sequence[Rule]) -> Guarded:
    """Applies only phrases and patterns, with no model and no log, to a stored text each time it is shown."""
    patterns = [rule for rule in rules if rule.kind is not RuleKind.MODEL]
    try:
        text = Replacer(_doing(REWRITE, patterns)).feed(text, is_whole=True)
        if blocked := occurrences_in(text, _doing(BLOCK, patterns)):
            return Guarded("", f"This was withheld by {blocked[0].rule.name}.")
        warned = occurrences_in(text, _doing(WARN, patterns))
    except TooSlow as slow:
        return Guarded("", f"This was withheld by {slow.rule.name}, which {TOO_SLOW}.")
    warnings = tuple(f"Guardrail {occurrence.rule.name} {MATCHED}" for occurrence in warned)
    return Guarded(text, warnings=warnings)
