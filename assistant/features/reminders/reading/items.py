"""Cuts the words for one or several items into those items, and finds the day that they are due."""

from assistant.core.commands.words import Words
from assistant.core.language.times.phrases import Phrase
from assistant.features.reminders.list_names import TO_DO


def ways_to_cut(words: Words, run: range, list_name: str) -> list[list[str]]:
    """A task may hold an "and", so only commas part tasks. Two ways are a question."""
    kept_whole = {at for pair in words.spans("pairs", run) for at in pair.positions} | _quoted(words, run)
    kept_whole |= {at for amount in words.times.phrases("amount", run) for at in amount.positions}
    commas = [at for at in run if _parts_items(words, at) and at not in kept_whole]
    ands = [at for at in run[1:-1] if words.word(at) in ("and", "&") and at not in kept_whole]
    if list_name in (TO_DO, ""):
        ands = [at for at in ands if commas and at > commas[-1]][:1]
    apart = _pieces(words, run, [*commas, *ands])
    unsure = [at for at in ands if _may_join(words, at) and not (commas and at == ands[-1])]
    if not unsure:
        return [apart]
    return [_pieces(words, run, [*commas, *(at for at in ands if at not in unsure)]), apart]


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


def _quoted(words: Words, run: range) -> set[int]:
    quotes = [at for at in run if words.word(at) == '"']
    return {at for start, end in zip(quotes[::2], quotes[1::2], strict=False) for at in range(start, end)}


def _may_join(words: Words, position: int) -> bool:
    """As in a title with capitals, or in "carrot and coriander soup"."""
    sides = [words.text(range(at, at + 1)) for at in (position - 1, position + 1)]
    shares_a_noun = words.is_among(position + 2, "made_of_two_words")
    return words.word(position) == "&" or all(side.istitle() for side in sides) or shares_a_noun


def _pieces(words: Words, run: range, cuts: list[int]) -> list[str]:
    pieces = []
    start = run.start
    for cut in (*sorted(cuts), run.stop):
        piece = words.trimmed(range(start, cut), "some")
        if piece and not words.has_only("pronoun", piece):
            pieces.append(words.text(piece))
        start = cut + 1
    return pieces
