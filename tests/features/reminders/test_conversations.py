"""Timers, reminders and lists as a user talks about them: questions, follow-ups and Undo."""

import time

import pytest
import time_machine

from assistant.base import wordings
from assistant.base.values import Result
from assistant.core.chats.chat import Chat
from assistant.core.nudges.settings import DO_NOT_DISTURB, DO_NOT_DISTURB_ENDS
from assistant.features.reminders.alarm_clock import AlarmClock
from assistant.privacy.manager import PRIVACY_MODE
from tests.support.server import says

pytestmark = pytest.mark.usefixtures("commands")


@pytest.fixture
def talk(say):
    """Says each sentence in one chat, and returns the last answer."""
    chat = Chat()

    async def talk(*sentences):
        for sentence in sentences:
            turn = await say(sentence, chat)
        return turn.answer or turn.problem

    return talk


async def test_a_timer_is_paused_changed_and_named_and_each_step_is_undone(profile, talk):
    await talk("rice timer 10 min", "pasta timer 20 min")
    assert "Rice: paused, 10 min" in await talk("pause the rice timer")
    (before,) = profile.sql("SELECT paused_seconds FROM reminders WHERE text = 'rice'")[0]
    await talk("add 3 minutes", "call it basmati")
    assert profile.sql("SELECT text, timer_seconds, paused_seconds, due_at FROM reminders")[0] == (
        "basmati",
        780,
        before + 180,
        None,
    )
    assert "paused" not in await talk("continue the timer")
    assert "has only" in await talk("take an hour off the basmati timer")
    await talk("undo", "undo", "undo")
    assert profile.sql("SELECT text, timer_seconds, paused_seconds FROM reminders")[0] == (
        "rice",
        600,
        before,
    )


async def test_undo_takes_back_all_of_one_request_and_no_more(profile, talk):
    await talk("rice timer 10 min", "remind me in an hour to call Jo and in two hours to lock up")
    assert (await talk("undo")).count("Undone") == 2
    assert "rice" in (left := (await talk("show my reminders and timers")).lower())
    assert "call jo" not in left
    assert "lock up" not in left


async def test_a_repeat_is_named_by_its_days(talk):
    await talk("set an alarm for 7 am on Fridays", "set an alarm for 8 am on Mondays")
    assert "Cancelled" in await talk("cancel my alarm on Fridays")
    left = await talk("show my alarms")
    assert "Monday" in left
    assert "Friday" not in left


async def test_a_follow_up_keeps_what_it_does_not_name(talk):
    await talk("remind me on 3 May 2098 at 8 pm to call Ann")
    assert "3 May 2098 at 21:00" in await talk("make that 9")
    assert "5 May 2098 at 21:00" in await talk("move it to 5 May 2098")
    assert "5 May 2098 at 21:30" in await talk("push it back 30 minutes")
    assert await talk("change that to call Bob") == "Now “call Bob”: Monday 5 May 2098 at 21:30."
    assert await talk("cancel that") == "Cancelled “call Bob”."


async def test_a_follow_up_reaches_another_chat_for_a_while_but_not_past_a_question(server, say):
    await say("add eggs to my shopping list")
    assert (await say("add oat milk too")).answer == "Added oat milk to your shopping list."
    server.will(says("Paris."), says("Add it to what?"), says("To what?"))
    with time_machine.travel(time.time() + 3600):
        assert not (await say("add rice too")).is_command
    await say("add eggs to my shopping list")
    await say("What is France's capital?")
    assert not (await say("add rice too")).is_command


async def test_a_doubtful_reading_waits_for_its_number(profile, talk):
    question = await talk("timer 1:30")
    assert question.splitlines() == ["Which do you mean?", "1. Timer · 1 min 30 s", "2. Timer · 1 h 30 min"]
    assert (await talk("yes")).startswith("Which one?") and profile.sql("SELECT * FROM reminders") == []
    assert (await talk("the second one")).startswith("Timer set for 1 h 30 min")
    assert await talk("timer 1:30", "no") == "All right."
    assert "1 May 2098 at 16:00" in await talk("remind me next week to pay", "1 May 2098 at 4")
    assert len(profile.sql("SELECT * FROM reminders")) == 2


async def test_among_several_the_tool_asks_and_changes_only_the_chosen_one(talk):
    await talk("remind me on 3 May 2098 to call Ann", "remind me on 4 May 2098 to call Bob")
    assert (await talk("show my reminders", "cancel it")).startswith("There are 2. Which one?\n1. call Ann")
    assert await talk("2") == "Cancelled “call Bob”."
    assert await talk("undo", "show my reminders", "cancel the first one") == "Cancelled “call Ann”."


async def test_one_day_of_a_repeat_is_shown_skipped_and_moved_alone(talk):
    await talk("set an alarm for 7 am every day starting 1 May 2098")
    assert "Alarm: Sunday 4 May 2098 at 07:00" in await talk("what alarms do I have on 4 May 2098?")
    assert "next due Thursday 1 May" in await talk("cancel my alarm for 4 May 2098")
    assert (await talk("what alarms do I have on 4 May 2098?")).startswith("You have no alarms for")
    assert (
        await talk("move my alarm on 2 May 2098 to 8")
        == "“Alarm” is Friday 2 May 2098 at 08:00, just this once."
    )
    await talk("change my alarm to 6:30")
    for day, shown in ((1, "06:30"), (2, "08:00"), (3, "06:30"), (4, "no alarms")):
        assert shown in await talk(f"what alarms do I have on {day} May 2098?")
    assert "Only the one that is now Tuesday 6 May 2098 at 06:30" in await talk(
        "change my alarm to 9 on 6 May 2098"
    )
    assert "Should it ring only every Monday?" in await talk("change my alarm to 8 on Mondays")


@pytest.mark.parametrize("answer", ["tomorrow", "3 May 2098", "tomorrow at 4", "next Tuesday", "3pm"])
async def test_any_time_answers_for_when(talk, answer):
    assert (await talk("remind me to call Jo", answer)).startswith("I will remind you of “call Jo”")


async def test_a_new_repeat_keeps_the_date_and_the_end(talk):
    await talk("remind me of the party on 5 June 2098")
    assert "5 June 2098 at 09:00, every year" in await talk("make it every year")
    await talk("remind me to stretch every day starting 1 May 2098 for 10 days")
    assert "every weekday until 10 May 2098" in await talk("make it every weekday")


async def test_an_ampersand_inside_a_name_parts_nothing(talk):
    assert "bread and H&M socks" in await talk("add eggs, bread and H&M socks to my shopping list")


async def test_that_is_asked_about_where_the_last_result_was_several(talk):
    await talk("add milk and eggs to my shopping list")
    assert await talk("change that to oat milk", "1") == "Now on your shopping list: oat milk."
    await talk("remind me tomorrow to call mum at 5pm and to eat at 8pm")
    assert await talk("make that 9", "2") == "Now “eat”: tomorrow at 21:00."


async def test_what_is_only_like_a_stored_thing_is_asked_about(talk):
    await talk("add peanut butter to my shopping list", "rice timer 10 min")
    assert (
        await talk("remove butter from my shopping list") == "Do you mean this?\n1. peanut butter (shopping)"
    )
    assert await talk("add tea to my shoping list", "1") == "Added tea to your shopping list."
    assert (await talk("set the rice timer to 5 minutes", "1")).startswith("Rice: 5 min")
    assert (await talk("egg timer 9 min", "pause both", "both")).count("paused") == 2


async def test_turning_an_alarm_off_stops_its_ringing_and_else_asks(core, talk):
    await talk("wake me every day at 7")
    assert (await talk("turn off my alarm")).startswith("Nothing is ringing. Do you mean this?\n1. Skip once")
    with time_machine.travel(time.time() + 86_400):
        await AlarmClock(core.database, core.settings, core.events, core.errors)._ring_due()
        assert "1 May 2098 at 09:00" in await talk("snooze until 1 May 2098")
        assert await talk("undo", "turn off my alarm") == "Done."
        assert "07:00, every day" in await talk("show my alarms")


async def test_a_list_is_made_and_its_items_are_edited_dated_and_ticked(talk):
    assert await talk("make a packing list", "my lists") == "Your lists are empty: packing."
    await talk(
        "add socks and shoes to packing list", "a hat too", "make that a cap", "make it due on 3 May 2098"
    )
    assert (
        await talk("tick off socks", "show my packing list")
        == "Your packing list:\n• shoes\n• a cap (due Saturday 3 May 2098)"
    )
    assert await talk("show completed items") == "Completed on your packing list:\n• socks"
    assert await talk("untick it") == "Now on your packing list: socks."
    assert await talk("delete my packing list", "show my packing list") == "You have no packing list."
    assert "• socks\n• shoes" in await talk("undo", "show my packing list")


async def test_in_privacy_mode_an_edit_and_its_undo_leave_no_words_in_the_chats(profile, core, talk):
    await core.settings.set(PRIVACY_MODE, True)
    await talk("remind me tomorrow to feed the axolotl", "change that to feed the newt", "undo")
    assert profile.sql("SELECT text, earlier FROM reminders") == [("feed the axolotl", None)]
    assert not any(word in str(profile.sql("SELECT * FROM tool_executions")) for word in ("axolotl", "newt"))


async def test_a_sum_goes_on_in_its_currency(talk):
    assert await talk("$12.50 * 3", "plus 10%") == "37.5 * (1 + 10%) = $41.25"


async def test_do_not_disturb_ends_by_itself_and_is_no_tool_for_a_model(core, talk, eventually):
    core.start_watching()
    assert (await talk("do not disturb for an hour")).startswith("No nudges until")
    assert core.settings.get(DO_NOT_DISTURB)
    await core.settings.set(DO_NOT_DISTURB_ENDS, 1)
    await eventually(lambda: not core.settings.get(DO_NOT_DISTURB))
    assert "do_not_disturb" not in [tool.name for tool in core.executor.for_models()]


async def test_each_example_in_the_help_is_a_command(core, say):
    assert (await say("help")).result is Result.SUCCESS
    for examples in wordings.table("help", "examples").values():
        for example in examples.split(" · "):
            route = await core.router.route(example)
            assert route.is_command and not route.question, example


@pytest.mark.parametrize(
    ("said", "offered"),
    [
        ("remind me to call Anna tomorrow at 2 pm, actually 3 pm", "call Anna · tomorrow at 15:00"),
        ("set an alarm for 6 tomorrow, no wait, 6:30", "tomorrow at 06:30"),
        ("remind me at noon on Monday to pay, I mean tomorrow", "pay · tomorrow at 12:00"),
        ("set a timer for 10 minutes, sorry, 15", "15 min"),
        ("remind me tomorrow to ring Ann, sorry, Bob", "ring Bob"),
    ],
)
async def test_a_request_that_corrects_itself_is_offered_as_corrected(profile, talk, said, offered):
    assert offered in (await talk(said)).splitlines()[1]
    assert profile.column("SELECT text FROM reminders") == []


async def test_a_place_counts_in_the_list_that_was_shown(profile, talk):
    await talk(
        "add tea, rice and soap to my shopping list", "show my shopping list", "tick off the second one"
    )
    assert "soap" in await talk("remove the last one")


async def test_that_does_not_reach_past_a_request_that_was_not_understood(profile, talk, change):
    await change(llm__provider="none")
    await talk("tea timer 20 minutes", "bung the lasagne in", "cancel that")
    assert profile.column("SELECT canceled_at FROM reminders") == [None]
    assert await talk("thanks") == "You are welcome."


async def test_which_one_is_answered_by_its_name(talk):
    await talk("bread timer 20 minutes", "laundry timer 40 minutes")
    assert "Cancelled “laundry" in await talk("cancel the timer", "the laundry timer")


async def test_a_list_that_was_just_used_needs_no_noun(profile, talk):
    await talk("add tent to my camping list", "add rope to camping", "add foil", "scratch that")
    assert "Which do you mean?" in await talk("add pegs to my camping list", "add pens to school")
    await talk("no", "add gas to my shopping list", "put it on the camping list instead")
    left = profile.sql("SELECT list_name, text FROM list_items WHERE removed_at IS NULL")
    assert left == [("camping", text) for text in ("tent", "rope", "pegs", "gas")]


async def test_a_move_to_a_month_keeps_the_day_and_the_hour(talk):
    assert "15 March 2031 at 15:00" in await talk(
        "remind me on 15 January 2031 at 3pm to pay", "make that March 2031"
    )


async def test_what_is_due_has_the_to_dos(talk):
    assert (
        await talk("todo: file the return by tomorrow", "what's due tomorrow?")
        == "• file the return: due tomorrow"
    )


async def test_do_not_disturb_takes_follow_ups(core, talk):
    await talk("do not disturb for an hour")
    ends = core.settings.get(DO_NOT_DISTURB_ENDS)
    await talk("make that two hours")
    assert core.settings.get(DO_NOT_DISTURB_ENDS) - ends >= 3600
    assert "is off" in await talk("cancel that")


async def test_a_follow_up_that_corrects_itself_adds_only_what_was_meant(profile, talk):
    await talk("add tea to my shopping list", "add coffee, no, decaf", "1")
    assert profile.column("SELECT text FROM list_items") == ["tea", "decaf"]
