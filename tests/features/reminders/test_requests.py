"""From requests about timers, reminders and lists to calls, with the real classifier and tagger."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.base.errors import InvalidInput
from assistant.core.commands.last_result import LastResult
from assistant.core.commands.recogniser import Recogniser
from tests.support.readings import reading_of, summary


def cases():
    for line in Path(__file__).with_name("requests.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            kind = line[1:-1]
            last = None if kind == "none" else LastResult("", kind, (7,), {"list_name": "shopping"})
        elif " => " in line:
            text, expected = line.split(" => ")
            yield pytest.param(text, last, expected, id=text)


@pytest.mark.parametrize(("text", "last", "expected"), list(cases()))
def test_a_request_is_read_whole_or_asked_about(recogniser, text, last, expected):
    assert summary(reading_of(recogniser, text, last)) == expected


def test_an_impossible_day_is_refused(recogniser):
    with pytest.raises(InvalidInput, match="no such date"):
        reading_of(recogniser, "remind me on feb 30 to pay")


@pytest.mark.parametrize(
    "text",
    ["remind me at 5 to call Ann", "pause the timer", "add eggs to my shopping list", "todo: call Ann"],
)
def test_plain_requests_are_read_before_the_model_is_downloaded(recogniser, known, text):
    assert reading_of(Recogniser(known, None), text) == reading_of(recogniser, text)


VERBS = "call buy ring check move watch start stop cancel set add take remind make repeat".split()
WORDS = """Ann the my a it milk oven 2 eggs for to and of about at on in with list timer alarm report
    please thanks second half march sun well-known O'Neil's café (urgent) 50% #4""".split()
TIMES = [
    "tomorrow at 3 pm",
    "in 20 minutes",
    "on the 20th of next month",
    "every Friday at a quarter past noon",
]
texts = st.tuples(
    st.sampled_from(VERBS), st.lists(st.sampled_from(WORDS), max_size=4), st.sampled_from(["Bob", "soap"])
)


@given(texts, st.sampled_from(TIMES), st.booleans())
def test_a_reminder_keeps_every_word_but_those_of_its_time(recogniser, words, time, is_ahead):
    verb, middle, last = words
    text = " ".join([verb, *middle, last])
    reading = reading_of(
        recogniser, f"remind me {time} to {text}" if is_ahead else f"remind me to {text} {time}"
    )
    assert reading.tool == "add_reminder"
    if reading.is_complete:
        alone = reading_of(recogniser, f"remind me {time} to eat")
        assert (reading.args, reading.then) == (alone.args | {"text": text}, ())
