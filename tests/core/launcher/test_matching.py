import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.core.launcher.matching import WHOLE, fit_of, words_of
from assistant.core.launcher.ordering import ASK, COMMAND, joined
from assistant.core.launcher.rows import Row

WORD = st.text("abcdefghijklmnopqrstuvwxyz", min_size=5, max_size=10)


def fit(typed, name):
    return fit_of(words_of(typed), words_of(name))


def test_the_surer_a_way_of_naming_the_better_it_fits():
    ways = ["visual studio code", "visual st", "code", "vsc", "visaul", "isual"]
    fits = [fit(typed, "Visual Studio Code") for typed in ways]
    assert fits == sorted(fits, reverse=True) and fits[0] == WHOLE and fits[-1] > 0


@pytest.mark.parametrize(
    ("typed", "name", "fits"),
    [
        ("resume", "Résumé.txt", True),
        ("office", "LibreOffice Calc", True),
        ("報告", "四半期報告書.pdf", True),
        ("cat", "Calc", False),
        ("2025", "Budget 2026", False),
        ("code code", "Visual Studio Code", False),
        ("", "Anything", False),
    ],
)
def test_what_is_forgiven(typed, name, fits):
    assert bool(fit(typed, name)) == fits


@given(WORD, WORD, st.data())
def test_any_one_slip_is_forgiven(first, second, data):
    at = data.draw(st.integers(0, len(second) - 2))
    slips = [
        second[:at] + second[at + 1 :],
        second[:at] + "x" + second[at:],
        second[:at] + "x" + second[at + 1 :],
        second[:at] + second[at + 1] + second[at] + second[at + 2 :],
    ]
    assert all(fit(slip, f"{first} {second}") for slip in slips)


def row(name, kind="file"):
    return Row(kind, str(name), str(name), "file", ())


@given(st.lists(st.integers(0, 12), unique=True, min_size=1), st.permutations(range(9)), st.data())
def test_later_rows_never_move_the_chosen_one_or_those_above_it(shown, newer, data):
    chosen = data.draw(st.integers(0, len(shown) - 1))
    rows = joined([*map(row, shown)], chosen, [*map(row, newer)], has_moved=False)
    assert rows[: chosen + 1] == [*map(row, shown[: chosen + 1])]
    assert len({each.key for each in rows}) == len(rows) and set(map(row, newer)) <= set(rows)


def test_ask_gives_way_to_a_command_only_until_the_user_has_chosen():
    shown = [row("", ASK)]
    newer = [row("", COMMAND), row("", ASK)]
    assert joined(shown, 0, newer, has_moved=False)[0].kind == COMMAND
    assert joined(shown, 0, newer, has_moved=True)[0].kind == ASK
