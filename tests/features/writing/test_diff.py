"""The difference between two texts, and how it moves the words of a comment."""

from hypothesis import given
from hypothesis import strategies as st

from assistant.features.writing.anchors import TextEdit
from assistant.features.writing.diff import DiffPart, parts_of

PIECES = st.sampled_from(["one", "two", " ", " ", "\n", ",", "it's", "字", "🙂"])
TEXTS = st.lists(PIECES, max_size=25).map("".join)


@given(TEXTS, TEXTS)
def test_a_difference_spells_both_texts(before, after):
    parts = parts_of(before, after)
    assert "".join(part.old for part in parts) == before
    assert "".join(part.new for part in parts) == after


def test_a_difference_is_of_whole_words():
    changed = [part for part in parts_of("Their is a cat here", "There is a cart, here") if part.is_changed]
    assert changed == [DiffPart("Their", "There"), DiffPart(" cat", " cart,")]


@given(TEXTS, TEXTS, TEXTS, TEXTS)
def test_an_anchor_keeps_its_words_whatever_changes_around_them(a, b, c, d):
    quote = "marked words"
    edit = TextEdit(a + quote + b, c + quote + d)
    assert edit.move((len(a), len(a + quote)), quote) == (len(c), len(c + quote))
