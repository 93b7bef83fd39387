"""What is written for what was heard. The sentences are model-written."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.base.errors import InvalidInput
from assistant.features.voice.service import Voice
from assistant.features.voice.styles import Destination
from assistant.features.voice.tidying.tidy import tidied
from tests.support.server import refuses, says

TERMINAL = Destination("tidy", is_terminal=True, may_run_lines=True)


@pytest.mark.parametrize(
    ("heard", "written"),
    [
        ("Let's meet on Tuesday. No wait, Wednesday at 3.", "Let's meet on Wednesday at 3."),
        ("Send it to John, sorry, to Jane.", "Send it to Jane."),
        ("Can we meet on Monday? No wait, on Friday.", "Can we meet on Friday?"),
        ("I need three, no, four copies.", "I need four copies."),
        ("Let's order pizza. Scratch that. Let's cook.", "Let's cook."),
        ("It is ready. Send it today. Scratch that.", "It is ready."),
        ("Um, I think we should, uh, move it.", "I think we should move it."),
        ("Buy eggs, um, milk and bread, uh.", "Buy eggs, milk and bread."),
        ("The the plan is that we should we should w- wait.", "The plan is that we should wait."),
        ("Can you, can you call me back?", "Can you call me back?"),
        ("Hi Anna, comma, new paragraph. Are you free question mark", "Hi Anna,\n\nAre you free?"),
        ("Thanks for your time comma John", "Thanks for your time, John"),
        ("Who goes first question mark", "Who goes first?"),
        ("The trial period ends on Friday period", "The trial period ends on Friday."),
        ("We need colon bullet point eggs, bullet point milk", "We need:\n- Eggs\n- Milk"),
        ("To do. Number one, call. Number two, pay.", "To do.\n1. Call.\n2. Pay."),
        ("She said open quote hello close quote and left.", "She said “hello” and left."),
    ],
)
def test_slips_go_and_spoken_marks_are_written(heard, written):
    assert tidied(heard) == written


@pytest.mark.parametrize(
    "heard",
    [
        "It was a difficult period.",
        "We launched a new line of shoes.",
        "Put a comma after the name.",
        "I'll be there at 5. Sorry, I'm running late.",
        "It is good. I mean, it could be better.",
        "Meet me on Monday at the office, no wait, Tuesday.",
        "Please scratch that surface carefully.",
        "I had had enough, thank you, thank you, it was very, very good.",
        "Thanks for the reminder, sorry for the delay.",
        "I can't come on Monday, sorry, Tuesday is my only free day.",
        "I can't do Tuesday. Sorry. Wednesday works.",
        "I like tea, or rather I used to.",
        "If you think you can, you can do it.",
        "We should close bracket orders by noon.",
        "Er ist um drei Uhr da.",
        "He went to the ER. Uh oh.",
        "She is number one, and he is number two.",
        "Log in in the morning, and cut it to 5 um",
    ],
)
def test_what_may_be_meant_stays(heard):
    assert tidied(heard) == heard


VOCABULARY = """
    um uh, no no, wait, I mean sorry. scratch that. the the at 5 Tuesday. Bob comma period new line
    number one, two, bullet point open quote question mark - ... "go" café can you
""".split()


@given(st.lists(st.sampled_from(VOCABULARY), max_size=14))
def test_it_only_deletes_and_punctuates(words):
    heard = " ".join(words)
    remaining = iter(re.findall(r"\w+", heard.lower()))
    written = re.sub(r"(?m)^\d+\. ", "", tidied(heard))
    assert all(word in remaining for word in re.findall(r"\w+", written.lower()))


@pytest.fixture
def write(core):
    return core.service(Voice).styles.written


async def test_a_terminal_gets_no_capital_no_full_stop_and_no_line_break(write, change):
    await change(voice__replacements=["my build = make\\nmake install"])
    assert (await write("Git status.", "en", TERMINAL)).text == "git status"
    assert (await write("Cd ..", "en", TERMINAL)).text == "cd .."
    assert (await write("My build, new line.", "en", TERMINAL)).text == "make make install,"
    assert (await write("a\rb\n", "en", TERMINAL._replace(style="verbatim"))).text == "a b"


async def test_replacements_take_whole_words_once(write, change):
    await change(voice__replacements=["my address = 12 Mill Lane\\nYork", "york = Leeds", "jason = JSON"])
    assert (await write("My address.", "en", Destination("tidy"))).text == "12 Mill Lane\nYork"
    assert (await write("Jason, not Jasons.", "en", Destination("tidy"))).text == "JSON, not Jasons."
    assert (await write("My address is new.", "en", Destination("tidy"))).text == "My address is new."
    with pytest.raises(InvalidInput, match="this = that"):
        await change(voice__replacements=["my address"])


async def test_another_language_and_verbatim_keep_every_word(write):
    assert (await write("Er kommt um acht.", "de", Destination("tidy"))).text == "Er kommt um acht."
    assert (await write("Um, new line.", "en", Destination("Verbatim"))).text == "Um, new line."


async def test_a_writing_action_rewords_and_its_failure_loses_nothing(served, write, server):
    server.will(says("Guten Tag."), refuses(500))
    assert await write("Um, good day.", "en", Destination("Translate: German")) == ("Guten Tag.", "")
    assert "Good day." in server.last_messages[-1][1]
    for style in ("Fix", "Translate", "Sing"):
        written = await write("Um, good day.", "en", Destination(style))
        assert (written.text, bool(written.problem)) == ("Good day.", True)


def test_the_command_gives_one_result_for_each_line(profile):
    printed = profile.run("tidy", "--json", stdin="Um, hello new line there\n\nAt 2, no, 3.\n")
    assert [json.loads(line)["text"] for line in printed.splitlines()] == ["Hello\nThere", "", "At 3."]
