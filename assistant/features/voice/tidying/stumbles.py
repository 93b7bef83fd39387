"""Takes out fillers, stutters and repeated starts."""

from collections.abc import Sequence

from assistant.features.voice.tidying.words import (
    Word,
    begins_a_sentence,
    small_kind_of,
    start_of_clause,
    without,
)

LONGEST_REPEAT = 5  # words
_LEAVE_A_PHRASE_OPEN = ("article", "preposition", "auxiliary", "conjunction")
_GO_ON_WITH_A_PHRASE = ("article", "preposition")


def is_filler(words: Sequence[Word], place: int) -> bool:
    """Not "the ER", "uh oh", "5 um" as a length, nor one in quotes."""
    word = words[place]
    if not word.is_among("fillers") or word.text.isupper() or word.before:
        return False
    following = words[place + 1] if place + 1 < len(words) else None
    if word.key == "uh" and following and following.is_among("after_uh") and following.key != "uh":
        return bool(word.after)
    if not (word.after or any(small_kind_of(each) not in ("", "number") for each in words)):
        return False  # it may not be English
    follows_a_number = place > 0 and words[place - 1].text[-1:].isdigit() and not words[place - 1].after
    return not (word.key == "um" and follows_a_number and not word.after.startswith(","))


def without_fillers(words: Sequence[Word]) -> list[Word]:
    kept = list(words)
    for place in reversed(range(len(kept))):
        if is_filler(kept, place):
            kept = _without_filler(kept, place)
    return kept


def _without_filler(words: list[Word], place: int) -> list[Word]:
    filler = words[place]
    if not begins_a_sentence(words, place):
        previous = words[place - 1]
        if filler.ends_a_sentence and not _leaves_a_phrase_open(previous):
            return [*words[: place - 1], previous._replace(after=filler.after), *words[place + 1 :]]
        if previous.after == "," and place + 1 < len(words) and _belong_together(previous, words[place + 1]):
            words[place - 1] = previous._replace(after="")
    return without(words, place, place + 1)


def _leaves_a_phrase_open(word: Word) -> bool:
    return word.is_among("never_doubled")


def _belong_together(previous: Word, following: Word) -> bool:
    """Whether a comma between them is there only for the filler."""
    if previous.is_among("openers"):
        return False
    if small_kind_of(previous) in (*_LEAVE_A_PHRASE_OPEN, "pronoun") or previous.is_among("verbs_that_go_on"):
        return True
    return small_kind_of(following) in _GO_ON_WITH_A_PHRASE and previous.text.islower()


def without_repeats(words: Sequence[Word]) -> list[Word]:
    kept = list(words)
    place = 0
    while place < len(kept):
        length = next(
            (each for each in range(LONGEST_REPEAT, 0, -1) if _is_a_false_start(kept, place, each)), 0
        )
        if length:
            kept = without(kept, place, place + length)
        else:
            place += 1
    return kept


def _is_a_false_start(words: Sequence[Word], place: int, length: int) -> bool:
    """Words that are whole, as in "very, very" and "thank you, thank you", are repeated on purpose."""
    first = words[place : place + length]
    second = words[place + length : place + 2 * length]
    if len(second) < length:
        return False
    last = first[-1]
    if length == 1 and last.after == "-":  # "w- what"
        return bool(last.key) and second[0].key.startswith(last.key)
    if any(one.key != other.key for one, other in zip(first, second, strict=True)):
        return False
    if last.after not in ("", ",", "...", "…", "—") or any(word.after for word in (*first[:-1], *second)):
        return False
    if place + 2 * length == len(words) or second[0].before:
        return False
    if length == 1:
        is_a_letter = last.text == "A" and not begins_a_sentence(words, place)  # "plan A, a good one"
        is_a_name = second[0].text.istitle() and not second[0].key.startswith("i")
        return last.is_among("never_doubled") and not (is_a_letter or is_a_name)
    earlier = words[start_of_clause(words, place) : place]
    if last.after == "," and any(word.is_among("opening_a_clause") for word in earlier):
        return False  # the comma ends that clause, as in "if you think you can, you can"
    return small_kind_of(last) in _LEAVE_A_PHRASE_OPEN or _leaves_a_phrase_open(last) or _opens(first)


def _opens(words: Sequence[Word]) -> bool:
    """As "can you" and "I think" do."""
    kinds = [small_kind_of(word) for word in words[-2:]]
    return kinds == ["auxiliary", "pronoun"] or words[-1].is_among("verbs_that_go_on")
