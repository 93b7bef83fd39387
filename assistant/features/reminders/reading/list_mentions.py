"""Finds the words that name a list, such as "to my packing list"."""

from typing import NamedTuple

from assistant.core.commands.words import Words
from assistant.core.language.grammar import Span
from assistant.features.reminders.list_names import SHOPPING, TO_DO

LONGEST_NAME = 3  # in words


class Mention(NamedTuple):
    """The tokens that name a list, with the "to my" before them. The name is empty for a bare "the list"."""

    positions: range
    name: str
    is_owned: bool  # "my list" and "the shopping list" are the user's; "the list" may be one in their code
    is_plural: bool = False


def mentions_in(words: Words) -> list[Mention]:
    mentions: list[Mention] = []
    for noun in words.spans("list"):
        is_a_verb = noun.start == words.all.start and noun.end < words.all.stop
        if not is_a_verb and not any(noun.start in mention.positions for mention in mentions):
            mentions.append(_around_noun(words, noun))
    return [each for each in mentions if not _is_in_an_item(words, each, mentions)] or _without_noun(words)


def _is_in_an_item(words: Words, mention: Mention, mentions: list[Mention]) -> bool:
    """As the first "list" is in "add print the guest list to my to-do list"."""
    if words.starting("into", mention.positions):
        return False
    later = [each.positions for each in mentions if each.positions.start >= mention.positions.stop]
    return any(
        words.starting("into", other)
        and "and" not in map(words.word, range(mention.positions.stop, other.start))
        for other in later
    )


def _around_noun(words: Words, noun: Span) -> Mention:
    start, name = _name_before(words, noun)
    end = noun.end
    if not name:
        end, name = _name_after(words, noun)
    is_owned = words.is_among(start - 1, "owner_words") or name in (TO_DO, SHOPPING)
    return Mention(range(_start_of_lead(words, start), end), name, is_owned, noun.value == "several")


def _name_before(words: Words, noun: Span) -> tuple[int, str]:
    usual = words.ending("usual", range(words.all.start, noun.start))
    end = usual.start if usual else noun.start
    if usual and (more := words.ending("usual", range(words.all.start, end))):  # "my to-do shopping list"
        end = more.start
    start = end
    while end - start < LONGEST_NAME and _may_be_in_a_name(words, start - 1):
        start -= 1
    if not words.is_among(
        start - 1, "name_stop_words"
    ):  # in "add milk shopping list", the item comes before it
        start = end if usual else max(start, end - 1)
    first = start
    while first < end and words.is_among(first, "whole_words"):
        first += 1
    own = words.text(range(first, end)).lower()
    if usual and words.has_only("usual", range(first, end)):
        return start, usual.value
    return start, f"{own} {usual.value}" if usual else own


def _may_be_in_a_name(words: Words, position: int) -> bool:
    is_first_verb = position == words.all.start and words.starting("list_verb", words.all) is not None
    is_mark = words.word(position) in ("", ",", ":", ".")
    is_possessive = words.word(position) == "s" and not words.is_among(position - 2, "name_stop_words")
    return is_possessive or not (is_mark or is_first_verb or words.is_among(position, "name_stop_words"))


def _name_after(words: Words, noun: Span) -> tuple[int, str]:
    rest = range(noun.end, words.all.stop)
    naming = words.starting("naming", rest)
    if naming is None:
        return noun.end, ""
    rest = range(naming.end, rest.stop)
    if usual := words.starting("usual", rest):
        return usual.end, usual.value
    is_a_time = any(phrase.start <= naming.end < phrase.end for phrase in words.times.phrases())
    end = rest.start
    while end < rest.stop and end - rest.start < LONGEST_NAME and _may_be_in_a_name(words, end):
        end += 1
    name = words.trimmed(range(rest.start, end), last="after_an_item")
    return (name.stop, words.text(name).lower()) if name and not is_a_time else (noun.end, "")


def _without_noun(words: Words) -> list[Mention]:
    """As in "add milk to shopping" and "my to-dos"."""
    for usual in reversed(words.spans("usual")):
        start = _start_of_lead(words, usual.start)
        is_verb = words.word(usual.start) == "to" and start == usual.start
        if start < usual.start and not is_verb and words.word(usual.start - 1) not in ("a", "an"):
            is_owned = words.is_among(usual.start - 1, "owner_words") or usual.end == words.all.stop
            return [Mention(range(start, usual.end), usual.value, is_owned)]
    return []


def _start_of_lead(words: Words, start: int) -> int:
    if words.is_among(start - 1, "article_words"):
        start -= 1
    into = words.ending("into", range(words.all.start, start))
    return into.start if into else start
