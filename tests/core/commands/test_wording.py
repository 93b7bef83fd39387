"""From sentences to calls, with the real classifier. A language model wrote and labelled the sentences."""

import contextlib
import os
import subprocess
import sys
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.base.errors import InvalidInput
from assistant.core.commands.command import Command, Reading
from assistant.core.commands.recogniser import Recogniser, commands_in
from scripts.declared import declared_core

NOW = datetime.fromisoformat("2026-03-04T10:00-05:00")  # a Wednesday


@pytest.fixture(scope="module")
def known():
    return commands_in(declared_core().router.modules)


@pytest.fixture(scope="module")
def recogniser(known, minilm_folder):
    return Recogniser(known, minilm_folder)


def summary(found):
    """The calls on one line, with the year and the offset left out."""
    readings = (found[1], *found[1].then) if found else ()
    parts = [
        [each.tool, *map(str, each.args.values()), *([f"{each.missing}?"] if each.missing else [])]
        for each in readings
    ]
    return " + ".join(map(" | ".join, parts)).replace("2026-", "").replace(":00-05:00", "")


CASES = """
Remind me to call the dentist tomorrow at 3 => add_reminder | call the dentist | 03-05T15:00
remind me at 3 to book the 5 pm train => add_reminder | book the 5 pm train | 03-04T15:00
remind me tomorrow that the party is on Friday => add_reminder | the party is on Friday | 03-05T09:00
remind me to buy 2 eggs for 3 people at 5 => add_reminder | buy 2 eggs for 3 people | 03-04T17:00
remind me to prepare for Monday's meeting tomorrow at 8 => add_reminder | prepare for Monday's meeting | 03-05T08:00
remind me to call Bob at half past four => add_reminder | call Bob | 03-04T16:30
remind me to call at 9 => add_reminder | call | 03-04T21:00
remind me at 3pm PST to join => add_reminder | join | 03-04T18:00
remind me on March 10 to renew it all => add_reminder | renew it all | 03-10T09:00
remind me in 1 hour and 30 minutes to leave => add_reminder | leave | 03-04T11:30
don't let me forget the keys tomorrow morning => add_reminder | the keys | 03-05T09:00
I have an appointment friday at 2, remind me => add_reminder | I have an appointment | 03-06T14:00
remind me every weekday at 9 to stand up => add_reminder | stand up | 03-05T09:00 | every weekday
remind me on the 15th of every month to pay => add_reminder | pay | 03-15T09:00 | every month
remind me to send weekly report every friday at 4 => add_reminder | send weekly report | 03-06T16:00 | every Friday
remind me tomorrow to ask about weekends => add_reminder | ask about weekends | 03-05T09:00
Remind me at 5. Call Dr. Lee. => add_reminder | Call Dr. Lee | 03-04T17:00
Remind me in 10 minutes. To check the oven. Thank you. => add_reminder | check the oven | 03-04T10:10
Remind me to call Ann at 3-30 p.m. => add_reminder | call Ann | 03-04T15:30
Remind me at 5 to call Ann. Set a timer for 1-1/2 hours. => add_reminder | call Ann | 03-04T17:00 + start_timer | 5400
remind me to call mom => add_reminder | call mom | at?
wake me up at 6 => add_reminder | Alarm | 03-05T06:00
set an alarm for 11 am and one for 8 pm => add_reminder | Alarm | 03-04T11:00 + add_reminder | Alarm | 03-04T20:00
set alarms for 6 and 6:30 am => add_reminder | Alarm | 03-05T06:00 + add_reminder | Alarm | 03-05T06:30
remind me 15 minutes before 3pm to leave => add_reminder | leave | 03-04T14:45
remind me a week from friday to pay => add_reminder | pay | 03-13T09:00
remind me monday and friday at 9 to call => add_reminder | call | 03-09T09:00 + add_reminder | call | 03-06T09:00
remind me every day at 8am and 8pm to eat => add_reminder | eat | 03-05T08:00 | every day + add_reminder | eat | 03-04T20:00 | every day
remind me every Monday, Tuesday and Friday night to go => add_reminder | go | 03-06T20:00 | every Monday, Tuesday and Friday
remind me to put on sun cream at 4pm => add_reminder | put on sun cream | 03-04T16:00
remind me to watch Saturday Night Live at 11pm => add_reminder | watch Saturday Night Live | 03-04T23:00
remind me tomorrow to add eggs to my shopping list => add_reminder | add eggs to my shopping list | 03-05T09:00
set two timers, 5 minutes and 10 minutes => start_timer | 300 + start_timer | 600
I don't want milk on my shopping list => remove_from_list | shopping | ['milk']
add 1,000 nails to my shopping list => add_to_list | shopping | ['1,000 nails']
replace milk with oat milk on my shopping list => remove_from_list | shopping | ['milk'] + add_to_list | shopping | ['oat milk']
add milk to my shopping list and socks to my packing list => add_to_list | shopping | ['milk'] + add_to_list | packing | ['socks']
clear the list => remove_from_list | True | list?
volume -10 => set_volume | -10
what's 100 divided by 1/2 => calculate | 100 / (1/2)
8 Gb to MB => convert_units | 8.0 | gigabits | megabytes
convert 10 below zero fahrenheit to celsius => convert_units | -10.0 | °F | °C
if it's 3pm in Tokyo what time is it in Berlin => tell_time | time | 03-05T15:00:00+09:00 | Berlin
did I set an alarm => list_reminders
stop the pasta timer => cancel_reminder | timer | pasta
timer 1h30 => start_timer | 5400
could you count down an hour and a half => start_timer | 5400
set a thirty second timer for the tea => start_timer | 30 | tea
set a timer => start_timer | seconds?
set a timer for 5 minutes and mute => start_timer | 300 + set_volume | True
add eggs, bread and butter to the grocery list => add_to_list | shopping | ['eggs', 'bread', 'butter']
put take out the trash on my to do list => add_to_list | to-do | ['take out the trash']
add call Tom and Jerry to my todo list => add_to_list | to-do | ['call Tom and Jerry']
take tea off my shopping list and add rice => remove_from_list | shopping | ['tea'] + add_to_list | shopping | ['rice']
clear my shopping list => remove_from_list | shopping | True
did I add milk to my shopping list? => show_list | shopping
twelve times twenty three => calculate | 12 * 23
what is 60 percent off 350 dollars => calculate | 350 * (1 - 60%)
how many tablespoons are in three cups => convert_units | 3.0 | cups | tablespoons
-40 c in f => convert_units | -40.0 | °C | °F
in tokyo, what's the time => tell_time | time | Tokyo
how many days until christmas => tell_time | date | 12-25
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
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_a_command_is_read_with_its_arguments(recogniser, case):
    text, expected = case.split(" => ")
    assert summary(recogniser.recognise(text, NOW)) == expected


@pytest.mark.parametrize("text", NO_COMMANDS.strip().splitlines())
def test_talk_about_commands_and_negated_ones_run_nothing(recogniser, text):
    assert recogniser.recognise(text, NOW) is None


@pytest.mark.parametrize(
    "text",
    [
        "remind me on feb 30 to pay",
        "remind me on the first monday of every month to pay",
        "remind me every day for a week to pay",
        "remind me at 9am tokyo time to call",
        "change my alarm to 8am",
        "add 5 minutes to the timer",
        "pause the timer",
    ],
)
def test_what_cannot_be_done_as_asked_is_refused_rather_than_guessed(recogniser, text):
    with pytest.raises(InvalidInput):
        recogniser.recognise(text, NOW)


def test_a_day_after_a_change_of_clocks_gets_its_own_offset(recogniser, zone):
    zone("America/New_York")
    assert (
        recogniser.recognise("remind me on Monday at 9 to pay", NOW)[1].args["at"]
        == "2026-03-09T09:00:00-04:00"
    )


@pytest.mark.parametrize(("language", "day"), [("en_US.UTF-8", "04-05"), ("en_GB.UTF-8", "05-04")])
def test_a_date_in_digits_follows_the_region(recogniser, monkeypatch, language, day):
    monkeypatch.setenv("LC_ALL", language)
    assert day in recogniser.recognise("remind me on 4/5 to pay", NOW)[1].args["at"]


def test_a_new_command_needs_only_a_few_examples(known, minilm_folder):
    examples = (
        "write in my journal that today was good",
        "add a diary entry",
        "note in my diary that I slept well",
    )
    journal = Command("journal", ("add_entry",), lambda text, now: Reading("add_entry"), examples)
    recogniser = Recogniser([*known, journal], minilm_folder)
    assert summary(recogniser.recognise("put in my diary that the day went well", NOW)) == "add_entry"
    assert summary(recogniser.recognise("put milk on my list please", NOW)).startswith("add_to_list")
    assert recogniser.recognise("who wrote the diary of Anne Frank?", NOW) is None


def test_the_plainest_wordings_need_no_model(known):
    assert summary(Recogniser(known, None).recognise("set a timer for 2 min", NOW)) == "start_timer | 120"


WORDS = [
    *CASES.split(),
    *"0 99 999999999999 1/0 24:61 1e9 ( ) % ^ ! , ' ² ٣ thousand point zero every other ago".split(),
]


@given(
    st.lists(st.sampled_from(sorted(set(WORDS))), min_size=1, max_size=9).map(" ".join) | st.text(max_size=30)
)
def test_no_sentence_breaks_a_reader(known, text):
    for command in known:
        with contextlib.suppress(InvalidInput):
            assert isinstance(command.read(text, NOW), Reading | None)


def test_the_model_runtime_makes_no_device_id(minilm_folder, tmp_path):
    code = "import sys, pathlib, assistant.inference.minilm as m; m.MiniLM(pathlib.Path(sys.argv[1])).embed('Hi')"
    environment = {"HOME": str(tmp_path), "PATH": os.environ["PATH"]}
    subprocess.run([sys.executable, "-c", code, minilm_folder], env=environment, check=True)
    assert list(tmp_path.iterdir()) == []
