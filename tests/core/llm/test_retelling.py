import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.core.llm.retelling import only_shortens

ENTRY = (
    "Fog, porridge. Omar says he's closing the bakery, and I'm out of a job. Signed the lease, finally. "
    "Suki came home, cooked dinner. I didn't ring Mum. If it rains, I'll quit. Lent 1,200 to Ines. "
    "omar did the washing up call the papers. I'm leaving Suki at the station. They owe me wages. Van broke."
)


@pytest.mark.parametrize(
    "sentence",
    [
        "Omar told you that he is closing the bakery.",
        "Omar said he was closing the bakery, and you are out of a job.",
        "You are out of a job.",
        "You signed the lease.",
        "You did not ring Mum.",
        "If it rains, you will quit.",
        "You lent 1200 to Ines.",
        "Your van broke.",
    ],
)
def test_clauses_in_the_second_person_are_a_retelling(sentence):
    assert only_shortens(sentence, ENTRY)


@pytest.mark.parametrize(
    "sentence",
    [
        "Omar told you that he is out of a job.",
        "You are closing the bakery.",
        "You cooked dinner.",
        "Suki came home, and you cooked dinner.",
        "Suki cooked dinner and came home.",
        "You did ring Mum.",
        "You will quit.",
        "Ines lent you 1,200.",
        "You lent 1,200 from Ines.",
        "Omar did the washing up and called the papers.",
        "You are leaving Suki.",
        "You owe them wages.",
        "You are leaving Suki at the station that they owe you wages.",
        "You signed the lease, so Suki came home.",
        "",
    ],
)
def test_the_same_words_with_another_meaning_are_none(sentence):
    assert not only_shortens(sentence, ENTRY)


@given(st.permutations(["Omar", "Suki", "Ines", "you"]))
def test_no_two_people_may_change_places(people):
    sentence = "{} told {} that {} kissed {}.".format(*people)
    is_as_written = people == ["Omar", "Suki", "Ines", "you"]
    assert only_shortens(sentence, "Omar told Suki that Ines kissed me.") is is_as_written
