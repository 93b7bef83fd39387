"""Writes spoken punctuation, lines, paragraphs and lists, and leaves the same words where they are words."""

from collections.abc import Sequence

from assistant.base import wordings
from assistant.base.text import capitalised
from assistant.features.voice.tidying.words import WORDINGS, Word, phrase_at, small_kind_of

_BREAKS = {"line": "\n", "paragraph": "\n\n", "bullet": "\n- "}
_OPENING = ("“", "(")
_CLOSING = ("”", ")")
_ENDING = (".", "?", "!")


def with_marks(words: Sequence[Word]) -> str:
    """The words as a text."""
    numbers = _numbers_of_a_list(words)
    text = ""
    last_mark = ""
    place = 0
    while place < len(words):
        mark, length = (numbers[place], 2) if place in numbers else _mark_at(words, place)
        if mark:
            text = _ended_with(text, mark, follows_a_mark=bool(last_mark))
        else:
            text += _as_it_follows(words[place], text, last_mark)
        last_mark = mark
        place += length
    return text


def _mark_at(words: Sequence[Word], place: int) -> tuple[str, int]:
    """The mark that is named there, if any, and how many words that takes."""
    marks = wordings.table(WORDINGS, "marks")
    name = phrase_at(words, place, "marks")
    length = name.count(" ") + 1
    if (
        not name
        or _is_a_word(words, range(place, place + length), name)
        or _lacks_its_pair(words, place, marks[name])
    ):
        return "", 1
    return _BREAKS.get(marks[name], marks[name]), length


def _lacks_its_pair(words: Sequence[Word], place: int, mark: str) -> bool:
    """As in "please open quote 4512"."""
    if mark in _OPENING:
        pair, places = _CLOSING[_OPENING.index(mark)], range(place + 1, len(words))
    elif mark in _CLOSING:
        pair, places = _OPENING[_CLOSING.index(mark)], range(place)
    else:
        return False
    marks = wordings.table(WORDINGS, "marks")
    return all(marks.get(phrase_at(words, other, "marks")) != pair for other in places)


def _is_a_word(words: Sequence[Word], name_at: range, name: str) -> bool:
    first = words[name_at.start]
    last = words[name_at[-1]]
    following = words[name_at.stop] if name_at.stop < len(words) else None
    if first.before or (following and not last.after and following.is_among("after_a_noun")):
        return True
    is_everyday = name in wordings.lines(WORDINGS, "everyday_marks")
    if name_at.start == 0:
        return is_everyday and following is not None
    previous = words[name_at.start - 1]
    if previous.after:  # the speaker paused before it
        return False
    if previous.is_among("before_a_noun"):
        return True
    if previous.is_among("often_before_a_noun") and not _ends_a_clause(name, following):
        return True
    return is_everyday and _may_be_a_noun(words, name_at, name)


def _ends_a_clause(name: str, following: Word | None) -> bool:
    """As in "who goes first question mark" and "I like that comma but not this"."""
    if name == "comma":
        kinds = ("conjunction", "pronoun")
        return following is not None and (following.text.istitle() or small_kind_of(following) in kinds)
    return name.startswith(("question", "exclamation"))


def _may_be_a_noun(words: Sequence[Word], name_at: range, name: str) -> bool:
    """As in "a difficult period" and "the period ends"."""
    nearby = words[max(name_at.start - 3, 0) : name_at.start]
    is_last = name_at.stop == len(words)
    next_mark = "" if is_last else phrase_at(words, name_at.stop, "marks")
    if name == "full stop" or next_mark.startswith(("new", "next", "bullet")):
        return False
    if any(word.key in ("a", "an") for word in nearby) or any(map(_begins_a_noun, nearby[-2:])):
        return True
    if name == "colon" or is_last or words[name_at[-1]].after:
        return False
    following = words[name_at.stop]
    return following.text.islower() and small_kind_of(following) not in ("pronoun", "asking", "article")


def _begins_a_noun(word: Word) -> bool:
    return small_kind_of(word) == "article" and not word.after


def _numbers_of_a_list(words: Sequence[Word]) -> dict[int, str]:
    """The places of "number one", "number two" and so on, each after a pause. One alone makes no list."""
    spellings = [line.split() for line in wordings.lines(WORDINGS, "list_numbers")]
    found: dict[int, str] = {}
    for place, word in enumerate(words[:-2]):
        is_set_off = place == 0 or bool(words[place - 1].after) or words[place - 1].key == "colon"
        is_next = len(found) < len(spellings) and words[place + 1].key in spellings[len(found)]
        if word.key == "number" and is_set_off and is_next and not words[place + 2].is_among("after_a_noun"):
            found[place] = f"\n{len(found) + 1}. "
    return found if len(found) > 1 else {}


def _ended_with(text: str, mark: str, *, follows_a_mark: bool) -> str:
    """Speech to text has put a comma or a full stop at the pause before it. That gives way to the mark."""
    if mark in _OPENING:
        return f"{text.rstrip(', ')} {mark}".lstrip(" ")
    if not mark.startswith("\n"):
        if follows_a_mark:
            return text + mark
        giving_way = ",." if mark in _CLOSING else ",.;:?!"
        return text.rstrip(giving_way) + mark
    is_an_item = mark != "\n" * len(mark)
    if is_an_item and (not text or text.endswith("\n")):
        return text + mark.removeprefix("\n")
    return (text.removesuffix(",") if is_an_item and not follows_a_mark else text) + mark


def _as_it_follows(word: Word, text: str, last_mark: str) -> str:
    spelt = word.text
    if spelt.islower() and (last_mark in _ENDING or last_mark.startswith("\n")):
        spelt = capitalised(spelt)
    elif last_mark in (",", ";") and small_kind_of(word) not in ("", "day", "month") and word.key[0] != "i":
        spelt = spelt.lower()
    is_glued = not text or last_mark in _OPENING or last_mark.startswith("\n")
    return f"{'' if is_glued else ' '}{word.before}{spelt}{word.after}"
