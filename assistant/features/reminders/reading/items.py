"""Cuts the words for one or several items into those items, and finds the day that they are due."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from assistant.core.commands.words import Words
from assistant.core.language.times.phrases import Phrase
from assistant.features.reminders.list_names import TO_DO

TAKEN_FOR_AN_ITEM = 0.5  # the tagger's chance, for a word and for some words on average


class Cuts(NamedTuple):
    """Each way to cut some words into items, the likeliest first. Two ways are a question."""

    ways: list[list[str]]
    has_a_remark: bool  # which the first way leaves out


def cuts_of(words: Words, run: range, list_name: str) -> Cuts:
    """A task may hold an "and", so only commas part tasks."""
    kept_whole = {at for pair in words.spans("pairs", run) for at in pair.positions} | _quoted(words, run)
    kept_whole |= {at for amount in words.times.phrases("amount", run) for at in amount.positions}
    kept_whole |= {at for at in run if _is_inside_a_name(words, at)}
    commas = [at for at in run if _parts_items(words, at) and at not in kept_whole]
    ands = [at for at in run[1:-1] if words.word(at) in ("and", "&") and at not in kept_whole]
    if list_name in (TO_DO, ""):
        ands = [at for at in ands if commas and at > commas[-1]][:1]
    apart = _pieces(words, run, [*commas, *ands])
    sure_cuts = [
        at for at in ands if not _may_join(words, at, is_last_of_many=bool(commas) and at == ands[-1])
    ]
    together = _pieces(words, run, [*commas, *sure_cuts])
    without_remarks = together[:1] + [piece for piece in together[1:] if not _is_a_remark(words, piece, run)]
    ways = dict.fromkeys(map(tuple, (without_remarks, together, apart)))
    return Cuts([[words.text(piece) for piece in way] for way in ways], without_remarks != together)


def item_within(words: Words, run: range) -> range:
    """The words that the tagger takes for the item, as "cereal" in "the kids ate the cereal". Or else all."""

    def is_of_an_item(position: int) -> bool:
        return words.word(position) == "and" or _chance_of_an_item(words, [position]) > TAKEN_FOR_AN_ITEM

    groups = [list(positions) for is_item, positions in groupby(run, is_of_an_item) if is_item]
    stretches = [words.trimmed(range(group[0], group[-1] + 1), "some", "some") for group in groups]
    return max(filter(None, stretches), key=lambda each: _chance_of_an_item(words, each), default=run)


def _chance_of_an_item(words: Words, positions: Sequence[int]) -> float:
    """With no tagger, and for a mark, nothing speaks against it."""
    chance = words.sentence.chance("what", positions)
    return 1 if chance is None else chance


def _is_a_remark(words: Words, piece: range, run: range) -> bool:
    """As in "onions, found none at home", and in "batteries, the big pack", where only it has an article."""
    has_own_article = "the" in (words.word(piece.start), words.word(piece.start - 1))
    specifies = has_own_article and "the" not in (words.word(run.start), words.word(run.start - 1))
    return len(piece) > 1 and (specifies or _chance_of_an_item(words, piece) < TAKEN_FOR_AN_ITEM)


def day_in(words: Words, phrase: Phrase) -> str:
    """The one day that the phrase names, in ISO 8601. It is empty for an hour, a repeat or a week."""
    whens = phrase.readings
    if not whens or any(when.clocks or when.repeat or when.side or len(when.days) != 1 for when in whens):
        return ""
    (day,) = whens[0].days
    return day.isoformat() if day >= words.sentence.now.date() else ""


def _parts_items(words: Words, position: int) -> bool:
    """Speech to text puts a full stop at each pause. The comma of 1,000 parts nothing."""
    following = words.sentence.tokens[position + 1] if position + 1 in words.all else None
    if following is None or (following.is_glued and following.word.isdecimal()):
        return False
    is_pause = words.word(position) == "." and len(words.word(position - 1)) > 3 and not following.is_glued
    return is_pause or words.word(position) in (",", ";")


def _is_inside_a_name(words: Words, position: int) -> bool:
    """As the "&" of "H&M" is."""
    token = words.sentence.tokens[position]
    return token.word == "&" and token.is_glued


def _quoted(words: Words, run: range) -> set[int]:
    quotes = [at for at in run if words.word(at) == '"']
    return {at for start, end in zip(quotes[::2], quotes[1::2], strict=False) for at in range(start, end)}


def _may_join(words: Words, position: int, *, is_last_of_many: bool) -> bool:
    """As in "red and green peppers", "carrot and coriander soup", and a title with capitals."""
    if (words.sentence.chance("what", [position]) or 0) > TAKEN_FOR_AN_ITEM:
        return True
    sides = [words.text(range(at, at + 1)) for at in (position - 1, position + 1)]
    shares_a_noun = words.is_among(position + 2, "made_of_two_words")
    is_marked = words.word(position) == "&" or all(side.istitle() for side in sides) or shares_a_noun
    return is_marked and not is_last_of_many


def _pieces(words: Words, run: range, cuts: list[int]) -> list[range]:
    pieces = []
    start = run.start
    for cut in (*sorted(cuts), run.stop):
        piece = words.trimmed(range(start, cut), "some")
        if piece and not words.has_only("pronoun", piece):
            pieces.append(piece)
        start = cut + 1
    return pieces
