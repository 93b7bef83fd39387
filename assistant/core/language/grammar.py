"""Finds every stretch of tokens that a file of small rules describes, with what each one means.

Each section of the file is a kind of thing, and each of its lines is one way to say such a thing:

    [day]
    tomorrow = days.from_today count=1
    <weekday> of|in? <week> = days.weekday_in

`a|b` is either word, and `<week>` anything of that kind. `?` makes an element optional, `~` before it allows
no space there, and `<!words>` looks ahead: the text ends, or goes on with a mark or with one of those words.
After ` = ` stands a value, or a function that gets each part under the name of its kind, or under the name
in `<kind:name>`. A function gives a value, a list of several, or None where the words make no such thing.
A line with no ` = ` means what its one part means.
"""

import inspect
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from types import ModuleType
from typing import Any, NamedTuple

from assistant.base import wordings
from assistant.core.language.tokens import Token

DIGITS = "digits"  # the kind of a run of digits. Its value is their text.
WORD = "word"  # and that of any word
IMPOSSIBLE = object()  # the value where a function raises ValueError, as for 30 February
MOST_DIGITS = 15
_ELEMENT = re.compile(r"(~?)(?:<(!?)(\w+)(?::(\w+))?>|(.+?))(\??)")
_NUMBER = re.compile(r"-?\d+(?:/\d+)?")


class Span(NamedTuple):
    """Tokens that make a thing of some kind, from `start` up to `end`."""

    start: int
    end: int
    value: Any

    @property
    def positions(self) -> range:
        return range(self.start, self.end)


class _Element(NamedTuple):
    """One place in a rule: any of some words, or a thing of some kind."""

    words: frozenset[str]
    kind: str
    name: str
    is_optional: bool
    is_glued: bool
    looks_ahead: bool


class _Rule(NamedTuple):
    """One line of the file, from its first element that is not left out."""

    kind: str
    elements: tuple[_Element, ...]
    build: Callable[[object, dict[str, Any]], Any]


class Grammar:
    """The rules of one file in `resources/english`. Their functions are in `modules`."""

    def __init__(self, file: str, modules: Sequence[ModuleType]) -> None:
        self._file = file
        self._modules = {module.__name__.rpartition(".")[2]: module for module in modules}
        self.spellings = wordings.table(file, "spellings")
        self.by_first_word: dict[str, list[_Rule]] = defaultdict(list)
        self.by_first_kind: dict[str, list[_Rule]] = defaultdict(list)
        for kind in wordings.sections(file):
            if kind != "spellings" and not kind.endswith("_words"):
                for line in wordings.lines(file, kind):
                    self._add(kind, line)

    def _add(self, kind: str, line: str) -> None:
        pattern, _, meaning = line.partition(" = ")
        elements = tuple(map(self._element, pattern.split()))
        build = self._builder(meaning)
        for skipped, first in enumerate(elements):
            rule = _Rule(kind, elements[skipped:], build)
            if first.kind:
                self.by_first_kind[first.kind].append(rule)
            for word in first.words:
                self.by_first_word[word].append(rule)
            if not first.is_optional:
                break

    def _element(self, written: str) -> _Element:
        match = _ELEMENT.fullmatch(written)
        assert match
        glued, looks_ahead, kind, name, choices, optional = match.groups("")
        words = frozenset(choices.split("|") if choices else ())
        if looks_ahead:
            words = wordings.words(self._file, kind)
        return _Element(words, kind, name or kind, bool(optional), bool(glued), bool(looks_ahead))

    def _builder(self, meaning: str) -> Callable[[object, dict[str, Any]], Any]:
        if not meaning:
            return lambda _, parts: next(iter(parts.values()), ())
        first, *settings = meaning.split()
        module, _, name = first.partition(".")
        if module not in self._modules:
            constant = _constant(meaning)
            return lambda _, parts: constant
        function = getattr(self._modules[module], name)
        fixed = {key: _constant(value) for key, value in (setting.split("=") for setting in settings)}
        if "present" in inspect.signature(function).parameters:
            return lambda present, parts: function(present, **parts, **fixed)
        return lambda _, parts: function(**parts, **fixed)


def _constant(written: str) -> object:
    if not _NUMBER.fullmatch(written):
        return written
    return Fraction(written) if "/" in written else int(written)


class Chart:
    """All that a grammar finds in some tokens. `given` are things that were found by other means."""

    def __init__(
        self,
        grammar: Grammar,
        tokens: Sequence[Token],
        present: object,
        given: Mapping[str, Sequence[Span]],
    ) -> None:
        self._grammar = grammar
        self._tokens = tokens
        self._present = present
        self._words = [grammar.spellings.get(token.word, token.word) for token in tokens]
        # At each position, by kind. The inner dictionaries are ordered sets.
        self._found: list[dict[str, dict[Span, None]]] = [{} for _ in tokens]
        # From right to left, so that all which a rule may go on with has been found already.
        for start in reversed(range(len(tokens))):
            here = [(kind, span) for kind, spans in given.items() for span in spans if span.start == start]
            self._fill(start, here)

    def spans(self, kind: str) -> list[Span]:
        return [span for found in self._found for span in found.get(kind, ())]

    def _fill(self, start: int, waiting: list[tuple[str, Span]]) -> None:
        word = self._words[start]
        if word.isdecimal() and len(word) <= MOST_DIGITS:
            waiting.append((DIGITS, Span(start, start + 1, word)))
        elif word.isalpha():
            waiting.append((WORD, Span(start, start + 1, word)))
        for rule in self._grammar.by_first_word.get(word, ()):
            waiting += self._complete(rule, start, start + 1, {})
        for kind, span in waiting:  # it grows meanwhile
            known = self._found[start].setdefault(kind, {})
            if span not in known:
                known[span] = None
                for rule in self._grammar.by_first_kind.get(kind, ()):
                    waiting += self._complete(rule, start, span.end, _with({}, rule.elements[0], span))

    def _complete(self, rule: _Rule, start: int, at: int, parts: dict[str, Any]) -> list[tuple[str, Span]]:
        """What the rule makes, now that its first element has matched up to `at`."""
        made = []
        for end, all_parts in self._matches(rule.elements[1:], at, parts):
            made += [(rule.kind, Span(start, end, value)) for value in self._values(rule, all_parts)]
        return made

    def _values(self, rule: _Rule, parts: dict[str, Any]) -> list[Any]:
        if any(part is IMPOSSIBLE for part in parts.values()):
            return [IMPOSSIBLE]
        try:
            value = rule.build(self._present, parts)
        except (ValueError, OverflowError):
            return [IMPOSSIBLE]
        if value is None:
            return []
        return value if isinstance(value, list) else [value]

    def _matches(
        self, elements: Sequence[_Element], at: int, parts: dict[str, Any]
    ) -> Iterator[tuple[int, dict[str, Any]]]:
        if not elements:
            yield at, parts
            return
        element = elements[0]
        rest = elements[1:]
        is_at_end = at == len(self._tokens)
        if element.looks_ahead:
            if is_at_end or self._ends_a_phrase(at, element.words):
                yield from self._matches(rest, at, parts)
            return
        if element.is_optional:
            yield from self._matches(rest, at, parts)
        if is_at_end or (element.is_glued and not self._tokens[at].is_glued):
            return
        if self._words[at] in element.words:
            yield from self._matches(rest, at + 1, parts)
        for span in self._found[at].get(element.kind, ()):
            yield from self._matches(rest, span.end, _with(parts, element, span))

    def _ends_a_phrase(self, at: int, next_words: frozenset[str]) -> bool:
        return self._words[at] in next_words or self._words[at] in ",.;:!?)"


def _with(parts: dict[str, Any], element: _Element, span: Span) -> dict[str, Any]:
    """A kind that is only words, such as "about", has no value to hand on."""
    return parts if span.value == () else parts | {element.name: span.value}
