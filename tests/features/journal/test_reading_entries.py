import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.core.language.sentences import sentences_of
from assistant.core.llm.support import keeps_to_the_words
from assistant.features.journal.local_reading import read_entry
from assistant.features.journal.model_reading import findings_of, stands_alone
from assistant.features.journal.wordlists import feelings_in, habits_in, plans_in


def habits(text):
    return [habit.label for habit in habits_in(sentences_of(text), ["Tom"])]


@pytest.mark.parametrize(
    "text",
    [
        "I didn't go for a run.",
        "Tomorrow I go for a run.",
        "Might have a beer later.",
        "No wine tonight.",
        "Did the morning school run.",
        "The meeting ran ten minutes late.",
        "Worked out what was wrong.",
        "I am not worried.",
        "She was angry.",
        "Tom felt sad.",
        "Tom stayed up with the baby.",
        "He had three pints.",
        "Happy birthday, Al!",
    ],
)
def test_what_is_denied_planned_or_anothers_is_not_found(text):
    assert (habits(text), feelings_in(sentences_of(text))) == ([], {})


@pytest.mark.parametrize(
    ("text", "habit"),
    [
        ("Two glasses of wine with dinner.", "alcohol"),
        ("Pub with Tom, four pints.", "alcohol"),
        ("Tom and I shared a bottle of wine.", "alcohol"),
        ("Ran 5k before work.", "running"),
        ("Easy morning run.", "running"),
        ("Ran eight kilometres.", "running"),
        ("Gym after work: squats 80kg x5.", "the gym"),
        ("Slept terribly.", "poor sleep"),
    ],
)
def test_a_habit_is_found_as_people_jot_it_down(text, habit):
    assert habits(text) == [habit]


@pytest.mark.parametrize(
    ("text", "word"),
    [("I'm furious.", "furious"), ("Honestly I’m absolutely furious", "furious"), ("im so gutted", "gutted")],
)
def test_a_feeling_is_shown_in_the_writers_own_word(minilm_folder, text, word):
    reading = read_entry(text, str(minilm_folder))
    assert [feeling.label for feeling in reading.feelings] == [word]
    assert reading.mood < -0.5 and "neutral" not in [emotion.label for emotion in reading.emotions]


def test_a_feeling_that_is_not_named_is_not_shown(minilm_folder):
    assert read_entry("Slept terribly.", str(minilm_folder)).feelings == []


@pytest.mark.parametrize(
    ("text", "is_plan"),
    [
        ("Don't forget the passport.", True),
        ("Don’t forget to call Al tomorrow.", True),
        ("Tomorrow I see Dr. Okafor.", True),
        ("I don't work tomorrow.", False),
        ("I won't go tomorrow.", False),
    ],
)
def test_a_plan_is_a_point_for_tomorrow_unless_it_is_denied(text, is_plan):
    assert [plan.evidence for plan in plans_in([text])] == ([text] if is_plan else [])


@pytest.mark.parametrize(
    ("text", "is_one"),
    [
        ("I always say yes when she asks.", True),
        ("Whenever he calls, I go quiet.", True),
        ("He says that I always interrupt.", False),
        ("Rang the bell whenever a table was ready.", False),
    ],
)
def test_a_pattern_is_one_that_the_writer_sees(text, is_one):
    assert bool(findings_of("pattern", text)) is is_one


def test_news_outweighs_routine_and_its_people_are_found(minilm_folder):
    news = "Then Ingrid rang to say that Dad needs surgery on his heart next week."
    reading = read_entry(
        f"Gym after work: squats 80kg x5. Pasta and some telly as usual. {news}", str(minilm_folder)
    )
    assert max(reading.moments, key=lambda moment: moment.weight).quote == news
    assert "Ingrid" in [person.label for person in reading.people]


def test_another_language_is_quoted_but_not_guessed_at(minilm_folder):
    reading = read_entry(
        "Heute war ich beim Zahnarzt, danach habe ich Brötchen und Käse gekauft.", str(minilm_folder)
    )
    assert (len(reading.moments), reading.people, reading.places, reading.mood) == (1, [], [], None)


@given(st.text(st.sampled_from("ab .!\nHe "), min_size=1, max_size=900).filter(str.strip))
def test_moments_are_parts_of_their_entry(text):
    moments = read_entry(text, None).moments
    assert moments and all(moment.quote in text for moment in moments)


@pytest.mark.parametrize(
    ("sentence", "is_kept"),
    [
        ("Omar told you that the bakery is closing in three weeks.", True),
        ("You were shocked that the bakery is closing.", False),
        ("Suki told you that the bakery is closing.", False),
        ("Your bakery is closing in three weeks.", False),
        ("The bakery is closing in 4 weeks.", False),
        ("The bakery is closing, so you should ask Omar.", False),
        ("The bakery is closing because of rising costs and few customers.", False),
    ],
)
def test_a_models_sentence_may_add_nothing_of_substance(sentence, is_kept):
    assert keeps_to_the_words(sentence, "omar says his bakery closes in 3 weeks. fish pie") is is_kept


@pytest.mark.parametrize(
    "denial",
    ["I am not.", "I wasn't.", "Which was a lie.", "I was no such thing, I could hardly get my coffee down."],
)
def test_a_denial_stays_with_what_it_takes_back(minilm_folder, denial):
    text = f"Lunch with Suki. She is emigrating in May. I told her I was delighted. {denial} Soup."
    reading = read_entry(text, str(minilm_folder))
    quotes = [moment.quote for moment in reading.moments]
    assert all(denial in quote for quote in quotes if "delighted" in quote)
    assert not any(quote.startswith("She") for quote in quotes)
    assert reading.feelings == []


def test_a_plot_is_no_event(minilm_folder):
    text = "Watched an old film where the father needs surgery. Omar has offered me the flat above his shop."
    assert "Omar" in max(read_entry(text, str(minilm_folder)).moments, key=lambda moment: moment.weight).quote


@pytest.mark.parametrize(
    ("sentence", "is_clear"),
    [
        ("Omar said that he is leaving.", True),
        ("Your brother sold his boat.", True),
        ("You told him to leave.", False),
        ("Suki and I sold the boat.", False),
    ],
)
def test_a_models_sentence_must_say_who_is_who(sentence, is_clear):
    assert stands_alone(sentence) is is_clear
