"""The state machine of the summoned windows, with no desktop."""

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from assistant.ui.summoning.states import Order, Presence, Sighting, WindowStates

EDITOR = 7
NOTHING, STAYS, MAY_RETURN = Sighting(), Sighting(wants_to_stay=True), Sighting(focus_may_return=True)


@pytest.fixture
def states():
    """The overlay has come up over an editor."""
    states = WindowStates()
    states.summoned_over("overlay", EDITOR)
    states.come_up("overlay", has_rival=False)
    return states


def lose_focus(states):
    states.focus_came("overlay")
    assert states.focus_went("overlay") == [Order.LOOK_SOON]


def test_the_focus_is_claimed_only_if_it_did_not_come(states):
    assert states.arrival_checked("overlay") == [Order.CLAIM_FOCUS]
    states.come_up("overlay", has_rival=False)
    states.focus_came("overlay")
    assert states.arrival_checked("overlay") == []


def test_a_window_with_the_focus_still_claims_it_against_a_rivals_late_claim(states):
    states.come_up("menu", has_rival=True)
    states.focus_came("menu")
    assert states.arrival_checked("overlay") == []
    assert states.arrival_checked("menu") == [Order.CLAIM_FOCUS]


def test_an_ordinary_window_is_not_outbid_by_an_earlier_one(states):
    assert states.presented() == [Order.CLAIM_FOCUS]
    assert states.arrival_checked("overlay") == []


def test_a_hotkey_finds_its_window_in_use_although_its_grab_has_the_focus(states):
    lose_focus(states)
    assert states.hotkey_pressed("overlay", desktop_names_it=True) == [Order.RELEASE_TYPING]
    assert states.hotkey_pressed("overlay", desktop_names_it=False) == []


def test_a_window_that_was_left_leaves_and_moves_no_focus(states):
    lose_focus(states)
    assert states.looked("overlay", STAYS) == []
    assert states.looked("overlay", NOTHING) == [Order.LEAVE]


def test_after_a_drag_there_is_one_more_look(states):
    lose_focus(states)
    looks = [states.looked("overlay", sighting) for sighting in (MAY_RETURN, NOTHING, NOTHING)]
    assert looks == [[Order.LOOK_SOON], [Order.LOOK_SOON], [Order.LEAVE]]


def test_a_look_from_before_the_hotkey_does_not_close_the_window(states):
    lose_focus(states)
    states.come_up("overlay", has_rival=False)
    assert states.looked("overlay", NOTHING) == []


def test_the_focus_is_given_back_once_also_after_stepping_aside(states):
    states.hid("overlay")
    states.come_up("overlay", has_rival=False)
    assert states.dismissed("overlay") == [Order.GIVE_FOCUS_BACK, Order.LEAVE]
    assert states.behind("overlay") == EDITOR
    assert states.dismissed("overlay") == [Order.LEAVE]


WINDOWS = ("overlay", "journal")
HAPPENINGS = {
    "summon": lambda states, window: states.come_up(window, has_rival=False),
    "summon against a rival": lambda states, window: states.come_up(window, has_rival=True),
    "check": WindowStates.arrival_checked,
    "present": lambda states, _: states.presented(),
    "hotkey": lambda states, window: states.hotkey_pressed(window, desktop_names_it=True),
    "focus came": WindowStates.focus_came,
    "focus went": WindowStates.focus_went,
    "look": lambda states, window: states.looked(window, NOTHING),
    "look while it stays": lambda states, window: states.looked(window, STAYS),
    "look in a drag": lambda states, window: states.looked(window, MAY_RETURN),
    "dismiss": WindowStates.dismissed,
    "hide": WindowStates.hid,
}


@seed(18)
@given(
    st.lists(
        st.tuples(st.sampled_from(list(HAPPENINGS)), st.sampled_from(WINDOWS)), min_size=30, max_size=120
    )
)
def test_in_any_order_of_events_no_window_steals_the_focus_or_closes_under_the_user(happenings):
    states, up, abandoned, newest = WindowStates(), set(), set(), None
    for window in WINDOWS:
        states.summoned_over(window, EDITOR)
    for name, window in happenings:
        orders = HAPPENINGS[name](states, window)

        assert (Order.GIVE_FOCUS_BACK in orders) == (name == "dismiss" and window in up)
        assert (Order.RELEASE_TYPING in orders) == (name == "hotkey" and window in up)
        assert (Order.RELEASE_TYPING_ONCE_FOCUSED in orders) == (name == "focus came")
        if Order.CLAIM_FOCUS in orders and name != "present":
            assert window == newest and window in up
        if Order.LEAVE in orders and name != "dismiss":
            assert name == "look" and window in abandoned

        if Order.SHOW in orders:
            up.add(window)
            newest = window
        if name == "present":
            newest = None
        if Order.LEAVE in orders or name == "hide":
            up.discard(window)
        if name == "focus went":
            abandoned.add(window)
        if name == "focus came" or Order.SHOW in orders:
            abandoned.discard(window)
        assert {each for each in WINDOWS if states.presence(each) is not Presence.HIDDEN} == up

    for window in up:  # and none stays for ever once the user has gone elsewhere
        states.focus_came(window)
        states.focus_went(window)
        assert states.looked(window, NOTHING) == [Order.LEAVE]
