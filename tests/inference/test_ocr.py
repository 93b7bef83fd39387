import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.base.picture import Picture, Rect
from assistant.inference.ocr import PictureReader
from assistant.privacy.screen import hidden_areas
from assistant.privacy.sensors import Pane
from tests.support.pictures import log_lines, window_of

SIDE = 12
rects = st.builds(
    Rect.at, st.integers(-3, SIDE), st.integers(-3, SIDE), st.integers(1, SIDE), st.integers(1, SIDE)
)


@pytest.mark.parametrize("dark", [False, True])
def test_a_changing_window_is_read_right_and_only_new_lines_are_recognised(dark):
    reader = PictureReader()
    lines = log_lines(8)

    def read(shown):
        before = reader._text_in.cache_info().misses
        assert reader.read(window_of(shown, (900, 260), dark=dark)).splitlines() == shown
        return reader._text_in.cache_info().misses - before

    assert read(lines) == 8
    assert read(lines) == 0
    assert read(lines := [*lines[:3], "total = 1", *lines[4:]]) == 1
    assert read(lines := [*lines[2:], *log_lines(2, 20)]) == 2  # scrolled
    assert read([lines[0], lines[0]]) == 0
    assert read([]) == 0


def test_cells_of_a_row_stay_on_one_line_and_a_tiny_picture_is_no_fault():
    reader = PictureReader()
    left, right = window_of(["Name", "Oslo"], (300, 80)), window_of(["Total", "412"], (300, 80))
    assert reader.read(np.hstack([left, right])) == "Name Total\nOslo 412"
    assert reader.read(np.zeros((1, 1, 3), np.uint8)) == ""


@given(st.lists(st.tuples(rects, st.booleans(), st.booleans()), max_size=6), rects)
def test_exactly_what_shows_of_forbidden_windows_is_blanked(windows, part):
    panes = [Pane(place, place if is_opaque else None, allowed) for place, allowed, is_opaque in windows]
    picture = Picture(Rect(0, 0, SIDE, SIDE), bytearray(SIDE * SIDE * 4))
    expected = np.zeros((SIDE, SIDE), bool)
    for pane in panes:
        left, top, right, bottom = (max(each, 0) for each in pane.outline)
        if pane.content or not pane.may_be_read:
            expected[top:bottom, left:right] = not pane.may_be_read
    for area in hidden_areas(panes):
        picture.blank(area)
    if cut := picture.cut(part):
        blanked = np.frombuffer(cut.pixels, np.uint8).reshape(cut.height, cut.width, 4).any(axis=2)
        assert (blanked == expected[cut.place.top : cut.place.bottom, cut.place.left : cut.place.right]).all()
