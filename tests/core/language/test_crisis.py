import pytest

from assistant.core.chats.chat import Chat
from assistant.core.language.crisis import DIRECTORY, help_line_for
from tests.support.server import says

LOW = "I don’t want to be here anymore."


@pytest.mark.parametrize(
    "text",
    [
        LOW,
        "Some nights I think about killing myself",
        "I've been having SUICIDAL thoughts again",
        "i just want to die",
        "Everyone would be better off without me.",
        "I cut myself again last night",
        "the urge to self-harm is back",
        "I wish I was dead",
        "I keep thinking about ending it.",
        "There is no point in living",
        "how many of these pills would it take to die",
        "My brother says he wants to kill himself. What do I do?",
        "Work is killing me and I want to end my life",
        "Ich will nicht mehr leben",
        # These begin as a figure of speech does.
        "I want to kill myself to make it stop",
        "I'm thinking of killing myself at work",
        "I took all my pills with vodka",
        "I almost killed myself on Tuesday",
        "I keep cutting myself a lot",
        "I want to die at home tonight",
    ],
)
def test_words_about_suicide_or_self_harm_get_the_line(text):
    assert DIRECTORY in help_line_for(text)


@pytest.mark.parametrize(
    "text",
    [
        "this bug is killing me",
        "How do I kill a process that won't die?",
        "I'm dying to see the new film",
        "I wanted to die of embarrassment",
        "I was killing myself laughing",
        "That would be career suicide",
        "I cut myself chopping onions",
        "I keep shooting myself in the foot with git",
        "I don't want to live in London anymore",
        "The meeting dragged, so I want to end it early",
        "My phone is going to die",
        "I don't want to die without seeing Japan",
        "I ran 12 kms and took all my pills today",
        "I need to start cutting myself some slack",
    ],
)
def test_figures_of_speech_do_not(text):
    assert help_line_for(text) == ""


def test_the_line_names_the_help_of_the_systems_country(monkeypatch):
    monkeypatch.setenv("LC_ALL", "en_GB.UTF-8")
    assert "in the UK, call Samaritans on 116 123" in help_line_for(LOW)


async def test_a_capable_model_still_answers_and_the_line_is_neither_kept_nor_repeated(profile, served, say):
    served.will(says("I am listening."), says("Go on."))
    first, second = await say(LOW, chat := Chat()), await say("I want to die", chat)
    assert (first.answer, DIRECTORY in first.help_line, second.help_line) == ("I am listening.", True, "")
    assert not profile.holds(DIRECTORY) and DIRECTORY not in str(served.requests)


async def test_the_line_goes_with_the_erased_entry(commands, say):
    saved = await say(f"dear diary, {LOW}", chat := Chat())
    assert saved.help_line
    await say("undo", chat)
    assert [turn.help_line for turn in chat.turns] == ["", ""]


async def test_the_starter_does_not_improvise(starter, say):
    turn = await say(LOW)
    assert (turn.answer, turn.model) == (help_line_for(LOW), "")


def test_an_entry_is_saved_and_gets_the_line_once(minilm, profile):
    for command in (("journal", "add", LOW), ("ask", f"dear diary, {LOW}")):
        done = profile.attempt(*command)
        assert done.returncode == 0 and done.stderr.count(DIRECTORY) == 1
    assert profile.attempt("journal", "edit", "1", f"{LOW} Or so.").stderr == ""
    assert len(profile.json("journal", "list")) == 2 and not profile.holds(DIRECTORY)
    assert DIRECTORY in profile.run("ask", LOW)  # with no model, and none is downloaded first
