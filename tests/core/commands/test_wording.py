"""From sentences to calls, with the real classifier. A language model wrote and labelled the sentences."""

import contextlib
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.base.errors import InvalidInput
from assistant.core.commands.command import Command, Reading
from assistant.core.commands.heads import Heads
from assistant.core.commands.last_result import LastResult
from assistant.core.commands.recogniser import Recogniser
from assistant.core.commands.sentence import Sentence
from tests.support.readings import NOW, reading_of, summary

CASES = """
volume -10 => set_volume | -10
what's 100 divided by 1/2 => calculate | 100 / (1/2)
8 Gb to MB => convert_units | 8.0 | gigabits | megabytes
convert 10 below zero fahrenheit to celsius => convert_units | -10.0 | °F | °C
if it's 3pm in Tokyo what time is it in Berlin => tell_time | time | 03-05T15:00:00+09:00 | Berlin
twelve times twenty three => calculate | 12 * 23
what is 60 percent off 350 dollars => calculate | 350 * (1 - 60%) | $
how many tablespoons are in three cups => convert_units | 3.0 | cups | tablespoons
-40 c in f => convert_units | -40.0 | °C | °F
in tokyo, what's the time => tell_time | time | Tokyo
how many days until christmas => tell_time | days | 12-25
how many days since 1 January 1960 => tell_time | days | 1960-01-01
3pm Tokyo in Berlin => tell_time | time | 03-05T15:00:00+09:00 | Berlin
5ft 6 in cm => convert_units | 5.5 | feet | centimeters
it's too loud => set_volume | -10
turn the volume down to 20 => set_volume | 20
stop this song and go to the next one => control_media | next
launch firefox => open_app | firefox
open example.org => open_url | example.org
open ~/a.pdf => open_file | ~/a.pdf
run `echo "a  b"` => run_command | echo "a  b"
where did I save my tax return => find_files | tax return
copy "it’s" to the clipboard => write_clipboard | it’s
what is eating my memory? => system_status | memory
1,5 * 2,5 => calculate | 1.5 * 2.5
1.234,5 + 1,000 => calculate | 1234.5 + 1000
$12.50 * 3 => calculate | 12.50 * 3 | $
12 € + 3,40 € => calculate | 12 + 3.40 | €
$5 + €3 => model
0x10 x 2 => calculate | 0x10 * 2
255 in hex => calculate | 255 | hex
what is 0xff in decimal => calculate | 0xff
help => show_help
do not disturb for an hour => do_not_disturb | 03-04T11:00
don't disturb me until 5 => do_not_disturb | 03-04T17:00
turn off do not disturb => do_not_disturb | False
"""
NO_COMMANDS = """
how do I set a timer in JavaScript?
what is a timer
is a 10 minute timer enough for pasta?
I set a timer for 10 minutes yesterday
should I set an alarm for 6?
don't set a timer for 5 minutes
please do not remind me to call mom at 5
never open firefox
set a timer for 5 minutes, actually never mind
remind me what a monad is
translate "set a timer for 5 minutes" to French
write a python function that converts celsius to fahrenheit
add 5 to the list in python
What is the capital of France?
what time did the titanic sink
run a marathon
mute my mic
pause the music in 10 minutes
I woke up at 3am again
draft a reminder for the team about tomorrow's meeting at 10
10 minute workout
skip this question
make me a packing list for Japan
Which search operator finds unfinished tasks?
cancel that
make that 4pm
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_a_command_is_read_with_its_arguments(recogniser, case):
    text, expected = case.split(" => ")
    assert summary(reading_of(recogniser, text)) == expected


@pytest.mark.parametrize("text", NO_COMMANDS.strip().splitlines())
def test_talk_about_commands_and_negated_ones_run_nothing(recogniser, text):
    assert summary(reading_of(recogniser, text)) == "model"


@pytest.mark.parametrize(
    ("text", "expression"),
    [
        ("times 2", "(1/3) * 2"),
        ("+ 5", "(1/3) + 5"),
        ("divide that by 4", "(1/3) / 4"),
        ("double it", "2 * (1/3)"),
        ("7 * 6", "7 * 6"),
    ],
)
def test_a_sum_goes_on_from_the_last(recogniser, text, expression):
    last = LastResult("calculate", "sum", (), {"expression": "1/3"})
    assert reading_of(recogniser, text, last).args == {"expression": expression}


def test_where_the_comma_is_decimal_a_thousands_comma_is_asked_about(recogniser, monkeypatch):
    monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    assert (
        summary(reading_of(recogniser, "1,500 * 2")) == "ask: calculate | 1.500 * 2 or calculate | 1500 * 2"
    )


def test_a_day_after_a_change_of_clocks_gets_its_own_offset(recogniser, zone):
    zone("America/New_York")
    assert reading_of(recogniser, "remind me on Monday at 9 to pay").args["at"] == "2026-03-09T09:00:00-04:00"


@pytest.mark.parametrize(("language", "day"), [("en_US.UTF-8", "04-05"), ("en_GB.UTF-8", "05-04")])
def test_a_date_in_digits_follows_the_region(recogniser, monkeypatch, language, day):
    monkeypatch.setenv("LC_ALL", language)
    assert day in reading_of(recogniser, "remind me on 4/5 to pay").args["at"]


def test_a_new_command_needs_only_a_few_examples(known, minilm_folder):
    examples = (
        "write in my journal that today was good",
        "add a diary entry",
        "note in my diary that I slept well",
    )
    journal = Command("journal", ("add_entry",), lambda _: Reading("add_entry"), examples)
    recogniser = Recogniser([*known, journal], Heads(minilm_folder))
    assert summary(reading_of(recogniser, "put in my diary that the day went well")) == "add_entry"
    assert summary(reading_of(recogniser, "put milk on my list please")).startswith("add_to_list")
    assert reading_of(recogniser, "who wrote the diary of Anne Frank?") is None


def test_the_plainest_wordings_need_no_model(known):
    assert summary(reading_of(Recogniser(known, None), "set a timer for 2 min")) == "start_timer | 120"


WORDS = [
    *CASES.split(),
    *(Path(__file__).parents[2] / "features/reminders/requests.txt").read_text(encoding="utf-8").split(),
    *"0 99 999999999999 1/0 24:61 1e9 ( ) % ^ ! , ' ² ٣ thousand point zero every other ago".split(),
]


@given(
    st.lists(st.sampled_from(sorted(set(WORDS))), min_size=1, max_size=9).map(" ".join)
    | st.text(max_size=30),
    st.sampled_from([None, "timer", "reminder", "item", "sum"]),
)
def test_no_sentence_breaks_a_reader(known, text, kind):
    sentence = Sentence(text, NOW, kind and LastResult("add_to_list", kind, (1, 2), {"expression": "2"}))
    for command in known:
        with contextlib.suppress(InvalidInput):
            assert isinstance(command.read(sentence), Reading | None)
            for question in command.questions.values():
                assert isinstance(question.read(sentence, {}), Reading | None)


def test_the_model_runtime_makes_no_device_id(minilm_folder, tmp_path):
    code = "import sys, pathlib, assistant.inference.minilm as m\n"
    code += "m.MiniLM(pathlib.Path(sys.argv[1])).embed('Hi')"
    environment = {"HOME": str(tmp_path), "PATH": os.environ["PATH"]}
    subprocess.run([sys.executable, "-c", code, minilm_folder], env=environment, check=True)
    assert list(tmp_path.iterdir()) == []


def test_each_ending_of_a_long_chain_is_read_once(known):
    read = []
    counting = Command("count", (), lambda sentence: read.append(sentence.text), (), opening="blorp")
    reading_of(Recogniser([counting, *known], None), "timer 1 min and " * 12 + "blorp")
    assert len(read) == len(set(read)) == 13
