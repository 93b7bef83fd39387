import pytest

from assistant.core.search.words import excerpt_of, passages_of, terms_of

FILLER = "Nothing much happened that day. " * 5


@pytest.mark.parametrize(
    ("query", "sentence"),
    [
        ("running", "She runs by the river."),
        ("batteries", "The battery is flat."),
        ("university", "We walked to the universities."),
        ("dying", "The fern is dying."),
        ("寒い", "今日は寒いです。"),
    ],
)
def test_an_excerpt_begins_at_the_sentence_with_a_form_of_the_word(query, sentence):
    assert excerpt_of(FILLER + sentence, terms_of(query), 60) == f"…{sentence}"


def test_a_passage_does_not_end_at_an_abbreviation():
    passages = passages_of("We sat and waited. Dr. Lee came late.", most_words=4)
    assert passages == ["We sat and waited.", "Dr. Lee came late."]
