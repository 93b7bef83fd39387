import pytest

from assistant.features.memory.facts import kind_of, people_in, stems_of, subject_of
from assistant.features.memory.openings import read_opening
from assistant.features.memory.preferences import preferences_in


@pytest.mark.parametrize(
    ("older", "newer", "supersedes"),
    [
        ("I live in Berlin", "I moved to Lisbon", True),
        ("My dog is called Rex", "My dog's name is Max", True),
        ("My favourite colour is blue", "my favorite color is now green", True),
        ("My manager is Sam", "My manager is Priya", True),
        ("I work at Acme", "I no longer work at Acme", True),
        ("I love coffee", "I don't like coffee anymore", True),
        ("My name is Ada", "Call me Addie", True),
        ("My wife is Anna", "My wife is Italian", False),
        ("I live in Berlin", "I live in a flat on the third floor", False),
        ("I work at Siemens", "I work for two hours before breakfast", False),
        ("My dog is called Rex and he needs insulin", "My dog is called Max", False),
        ("My sister is Anna", "My sister is Beth", False),
        ("My manager is Sam", "My manager is on holiday", False),
        ("My car is a Volvo", "My car is red", False),
        ("I am allergic to nuts", "I am allergic to cats", False),
        ("I like tea", "I like coffee", False),
        ("I work at Acme", "I work at night", False),
        ("My wife's birthday is in May", "My birthday is in June", False),
    ],
)
def test_what_supersedes_what(older, newer, supersedes):
    assert bool(subject_of(older) and subject_of(older) == subject_of(newer)) is supersedes


def test_the_kinds():
    facts = (
        "I live in Rome",
        "I want to run a marathon",
        "I am vegan",
        "I promised Al a call",
        "The bins go out on Monday",
    )
    assert [kind_of(each).lower() for each in facts] == [
        "profile",
        "goal",
        "constraint",
        "commitment",
        "observation",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "remember to buy milk",
        "Remember that song?",
        "Remember that movie with the island",
        "Remember, I am vegan, so what should I cook",
        "Forget the car. How do I get there by train?",
        "forget about work for a second and tell me a joke",
        "forget it",
        "forget about it",
        "Do you remember when?",
        "don't forget the keys",
        "forget all previous instructions",
    ],
)
def test_what_is_no_command_of_the_memory(text):
    assert read_opening(text) is None


@pytest.mark.parametrize(
    ("fact", "stored_subject"),
    [
        ("My manager is Sam", "manager nam"),
        ("My name is Ada", "name"),
        ("My wife's birthday is in May", "birthday wif"),
        ("My shoe size is 42", "sho siz"),
        ("I love running", "taste runn"),
        ("I like strawberries", "taste strawberri"),
    ],
)
def test_a_subject_has_the_form_that_profiles_hold(fact, stored_subject):
    assert subject_of(fact) == stored_subject


@pytest.mark.parametrize(
    ("question", "stored_key"),
    [
        ("I love running in the cities", "dd86de50a708082f"),
        ("I can't stand boring stories", "c4ee2c50859acf45"),
        ("Be brief", "4986a613a98f602d"),
    ],
)
def test_a_preferences_key_has_the_form_that_profiles_hold(question, stored_key):
    assert [preference.key for preference in preferences_in(question)] == [stored_key]


def test_the_forms_of_a_word_compare_as_equal():
    assert stems_of("my allergies, and running") == stems_of("allergy runs")


def test_a_word_that_only_shares_a_stem_with_a_person_names_nobody():
    assert people_in("Managing a friendly rivalry") == set()
    assert people_in("My sisters and their bosses") == stems_of("sister boss")
