"""Reads which stored reminder or timer a request is about: by its name, or as "it"."""

from typing import NamedTuple

from assistant.core.commands.command import Arguments
from assistant.core.commands.last_result import LastResult
from assistant.core.commands.words import Words
from assistant.core.language.grammar import Span

_KINDS = {"timer": "timer", "alarm": "alarm", "reminder": "any"}
_SHOWING_TOOLS = ("list_reminders", "show_list")


class Target(NamedTuple):
    """The reminders that a request means. The tool looks them up."""

    kind: str
    which: str = ""
    all: bool = False
    ids: tuple[int, ...] = ()

    def arguments(self, name: str = "which", *, with_kind: bool = True) -> Arguments:
        args = {
            "kind": self.kind if with_kind else "",
            name: self.which,
            "all": self.all,
            "ids": list(self.ids),
        }
        return {name: value for name, value in args.items() if value}


def noun_in(words: Words) -> tuple[str, Span] | None:
    """The first of "timer", "alarm" and "reminder", with the kind that it stands for."""
    found = [(kind, span) for noun, kind in _KINDS.items() for span in words.spans(noun)]
    return min(found, key=lambda each: (each[1].start, -each[1].end), default=None)


def take_verb(words: Words, kind: str) -> Span | None:
    """The verb before the noun, or right after it as in "alarm off". A name may hold any verb."""
    noun = noun_in(words)
    if reason := words.find("reason", range(noun[1].end if noun else words.all.start + 1, words.all.stop)):
        words.use_remark(range(reason.start, words.all.stop))
    if noun is None:
        return words.take(kind)
    _, span = noun
    after = words.trimmed(range(span.end, words.all.stop), "small", "small")
    before = range(words.all.start, span.start)
    verb = words.find(kind, before)
    if verb and words.word(verb.start - 1) in ("the", "my"):  # "the call reminder"
        verb = None
    if verb is None and after and (words.has_only(kind, after) or words.word(span.end) == "off"):
        verb = words.starting(kind, after)
    if verb:
        words.use(verb.positions)
    return verb


def take_target(words: Words) -> Target | None:
    """Uses the noun and the words that name it, or else a pronoun that refers to the last result."""
    noun = noun_in(words)
    if noun is None:
        return _take_pronoun(words)
    kind, span = noun
    words.use(span.positions)
    before = range(words.all.start, span.start)
    is_all = bool(words.take("every_one", before)) or span.value == "several"
    points_back = words.word(span.start - 1) in ("that", "this", "those", "these")
    names = [_take_name_before(words, span), *_take_names_after(words, span)]
    for phrase in words.phrases():  # "on Sunday, move the alarm"
        words.use(phrase.positions)
        names.append(words.text(phrase.positions))
    words.take_all("present", before)
    which = " ".join(filter(None, names))
    last = words.sentence.last
    if points_back and not which and last and _is_of_kind(last, kind):
        return _referring(kind, last, "several" if is_all else "one")
    return Target(kind, which, is_all)


def referred_to(last: LastResult, number: object) -> tuple[int, ...]:
    """After a list of several was shown, "it" means none of them."""
    if isinstance(number, int):
        shown = last.among or last.ids
        return shown[number - 1 :][:1] if number <= len(shown) else ()
    is_unclear = number == "one" and len(last.ids) > 1 and last.tool in _SHOWING_TOOLS
    return () if is_unclear else last.ids


def _is_of_kind(last: LastResult, kind: str) -> bool:
    return last.kind == ("timer" if kind == "timer" else "reminder")


def _take_pronoun(words: Words) -> Target | None:
    last = words.sentence.last
    if last is None or last.kind not in ("timer", "reminder"):
        return None
    span = pronoun_in(words)
    if span is None:
        return None
    words.use(span.positions)
    words.take_all("every_one")
    target = _referring("timer" if last.kind == "timer" else "any", last, span.value)
    return target if target.ids or span.value == "several" else None


def pronoun_in(words: Words) -> Span | None:
    """The first "it", "them" or "the second one"."""
    spans = [*words.spans("place"), *words.spans("pronoun")]
    return min(spans, key=lambda span: (span.start, -span.end), default=None)


def _referring(kind: str, last: LastResult, number: object) -> Target:
    """Where "it" may be any of several, the tool gets them all, and asks."""
    if isinstance(number, int):
        return Target(kind, ids=referred_to(last, number))
    if number == "several" and len(last.ids) < 2:  # "both" are more than the last one
        return Target(kind)
    return Target(kind, ids=last.ids, all=number == "several")


def _take_name_before(words: Words, noun: Span) -> str:
    start = noun.start
    while words.is_open(start - 1) and not _ends_a_name(words, start - 1):
        start -= 1
    if start == words.all.start < noun.start and not words.phrases("answer", range(start, noun.start)):
        start += 1  # with no verb taken, the first word may be one
    name = words.trimmed(range(start, noun.start), "present", "present")
    words.use(range(start, noun.start))
    return words.text(name)


def _ends_a_name(words: Words, position: int) -> bool:
    if any(position in phrase.positions[1:] for phrase in words.times.phrases()):
        return False
    is_possessive = words.word(position) == "s" and words.word(position - 2) not in (
        "what",
        "that",
        "it",
        "there",
    )
    is_small = words.has_only("determiner", range(position, position + 1)) and words.word(position).isalpha()
    return words.word(position) == "," or (is_small and not is_possessive)


def _take_names_after(words: Words, noun: Span) -> list[str]:
    """Only a time, or what follows a word such as "about", is a name."""
    names = []
    for run in words.runs(range(noun.end, words.all.stop)):
        name = words.trimmed(run, "after_a_name", "after_a_name")
        starts_with_time = any(phrase.start == name.start for phrase in words.phrases("answer", name))
        marker = words.starting("before_a_name", name)
        if marker and not starts_with_time:
            name = words.trimmed(range(marker.end, name.stop))
        if not name or marker or starts_with_time:
            names.append(words.text(name))
            words.use(run)
    return names
