"""Applies phrases and regular expressions to a growing text. What may yet become a match is held back."""

import time
from collections.abc import Sequence

import regex
from msgspec import Struct

from assistant.core.guardrails.patterns import compiled, needs_whole_text, unfinished
from assistant.core.guardrails.rules import Consequence, Rule, RuleKind

SECONDS_A_LOOK = 0.5  # of the processor, for all rules together
_LAST_LETTER = regex.compile(r"(?r)\w")
# This is no sentence splitter. It finds one position, the last up to which a text may be let through,
# and searches backwards from the end of a text that is still growing, once for each chunk.
_LAST_STOP = regex.compile(r"(?r)[.!?]\s|[\n。！？]")  # noqa: RUF001


class TooSlow(Exception):
    """A rule ran out of time on a text, so it is not known whether it matches."""

    def __init__(self, rule: Rule) -> None:
        self.rule = rule


class RuleOccurrence(Struct, frozen=True):
    """A place where a rule matches, and the words that would stand in for it."""

    rule: Rule
    start: int
    end: int
    stand_in: str = ""


class _Watch:
    """Follows one rule through a growing text, and gives each match once, when more text cannot change it."""

    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self._pattern = compiled(rule.kind, rule.pattern)
        self._needs_whole_text = needs_whole_text(rule.kind, rule.pattern)
        self.settled = 0  # no further match begins before it

    def look(self, text: str, end: int, is_whole: bool, deadline: float) -> list[RuleOccurrence]:
        """Returns the new matches that are certain in the text up to `end`."""
        if not is_whole and (self._needs_whole_text or end <= self.settled):
            return []
        timeout = deadline - time.thread_time()
        if timeout <= 0:
            raise TimeoutError
        if is_whole:
            return self._settle(text, end, end, timeout)
        first = self._pattern.search(text, self.settled, end, partial=True, timeout=timeout)
        if first is None or first.partial:
            self.settled = first.start() if first else end
            return []
        growing = unfinished(self.rule.kind, self.rule.pattern)
        open_match = growing.search(text, self.settled, end, partial=True, timeout=timeout)
        limit = open_match.start() if open_match else end
        return self._settle(text, end, limit, timeout)

    def _settle(self, text: str, end: int, limit: int, timeout: float) -> list[RuleOccurrence]:
        """Returns the matches that begin before `limit`, and moves on behind them."""
        occurrences = []
        for match in self._pattern.finditer(text, self.settled, end, timeout=timeout):
            if match.start() >= limit:
                break
            if match[0]:
                occurrences.append(
                    RuleOccurrence(self.rule, match.start(), match.end(), _stand_in(self.rule, match))
                )
        self.settled = max(limit, occurrences[-1].end) if occurrences else limit
        return occurrences


class _Watches:
    """Follows several rules through a growing text, within one time limit, and collects their matches."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self._watches = [_Watch(rule) for rule in rules]
        self.occurrences: list[RuleOccurrence] = []

    def look(self, text: str, *, is_whole: bool) -> int:
        """Collects the new matches, and returns how much of the text is settled."""
        if not self._watches:
            return len(text)
        end = len(text) if is_whole else _end_of_last_letter(text)
        deadline = time.thread_time() + SECONDS_A_LOOK
        for watch in self._watches:
            try:
                self.occurrences += watch.look(text, end, is_whole, deadline)
            except (TimeoutError, MemoryError):
                raise TooSlow(watch.rule) from None
        return min(watch.settled for watch in self._watches)


def _end_of_last_letter(text: str) -> int:
    """Only after a letter is the end of a growing text as good as a word's edge."""
    letter = _LAST_LETTER.search(text)
    return letter.end() if letter else 0


def occurrences_in(text: str, rules: Sequence[Rule]) -> list[RuleOccurrence]:
    """Finds the rules' matches in a text that is whole."""
    watches = _Watches(rules)
    watches.look(text, is_whole=True)
    return watches.occurrences


def _stand_in(rule: Rule, match: "regex.Match[str]") -> str:
    replacement = rule.replacement or ""
    if rule.kind is RuleKind.REGEX:
        return match.expand(replacement)
    was_capitalised = match[0][0].isupper() and rule.pattern[0].islower()
    if was_capitalised:
        return replacement[:1].upper() + replacement[1:]
    return replacement


class Replacer:
    """Puts each rule's replacement in the place of its matches. A rule with none has them cut out.

    Of overlapping matches, the first is replaced, and of two that begin together, the longer.
    """

    def __init__(self, rules: Sequence[Rule]) -> None:
        self._watches = _Watches(rules)
        self._read = 0  # how much of the given text `_written` stands for
        self._written = ""
        self.replaced: list[RuleOccurrence] = []

    def feed(self, text: str, *, is_whole: bool) -> str:
        """Given all that has come so far, returns its settled part with the replacements made."""
        settled = self._watches.look(text, is_whole=is_whole)
        waiting = self._watches.occurrences
        waiting.sort(key=lambda occurrence: (occurrence.start, -occurrence.end, occurrence.rule.id))
        while waiting and waiting[0].start < settled:
            occurrence = waiting.pop(0)
            if occurrence.start >= self._read:
                self._written += text[self._read : occurrence.start] + occurrence.stand_in
                self._read = occurrence.end
                self.replaced.append(occurrence)
        self._written += text[self._read : settled]
        self._read = max(self._read, settled)
        return self._written


class TextScreen:
    """Replaces what has a replacement, and stops before what is to be blocked or reworded."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        enforced = [rule for rule in rules if rule.action is not Consequence.WARN]
        stopping = [rule for rule in enforced if rule.replacement is None]
        self._replacer = Replacer([rule for rule in enforced if rule.replacement is not None])
        self._stops = _Watches(stopping)
        # A model rewords whole sentences, so none may be shown in part.
        self._by_sentence = any(rule.action is Consequence.REWRITE for rule in stopping)
        self.replaced = ""  # the text so far, with the replacements made
        self.shown = ""  # the beginning of that which may be shown

    @property
    def replacements(self) -> list[RuleOccurrence]:
        return self._replacer.replaced

    @property
    def stops(self) -> list[RuleOccurrence]:
        """The matches in `replaced` that are to be blocked or reworded."""
        return self._stops.occurrences

    def feed(self, text: str, *, is_whole: bool = False) -> str:
        """Given all that has come so far, returns all that may be shown. That only ever grows."""
        self.replaced = self._replacer.feed(text, is_whole=is_whole)
        settled = self._stops.look(self.replaced, is_whole=is_whole)
        safe = min([settled, *(stop.start for stop in self.stops)])
        end = max(safe, len(self.shown))
        if self._by_sentence and (self.stops or not is_whole):
            last_stop = _LAST_STOP.search(self.replaced, len(self.shown), end)
            end = last_stop.end() if last_stop else len(self.shown)
        self.shown = self.replaced[:end]
        return self.shown
