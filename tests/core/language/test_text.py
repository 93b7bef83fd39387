import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.core.language.sentences import sentences_of
from assistant.core.language.stems import stem


@pytest.mark.parametrize(
    "sentences",
    [
        ["It rained.", "We stayed in!", "Why not?"],
        ["Dr. Rao met Mrs. Lee and J. K. Smith.", "It cost 3.50, e.g. for tea."],
        ["She said “Go.”", "(He went.)", "Then…", "nothing"],
        ["Was it plan B?", "Yes."],
    ],
)
def test_sentences_end_where_a_reader_would_stop(sentences):
    assert sentences_of(" ".join(sentences)) == sentences


def test_lines_and_scripts_without_spaces_are_split_too():
    assert sentences_of("A list\n\nof things\n雨です。寒い！") == [
        "A list",
        "of things",
        "雨です。",
        "寒い！",
    ]


@given(st.text(alphabet="aA .!?…\n。”)Dr"))
def test_splitting_loses_only_white_space(text):
    sentences = sentences_of(text)
    assert all(sentence and sentence in text for sentence in sentences)
    assert "".join("".join(sentences).split()) == "".join(text.split())


def test_the_forms_of_a_word_share_a_stem():
    assert {stem(word) for word in ("Run", "runs", "running")} == {"run"}
    assert stem("hoping") != stem("hopping")
