"""The instant commands for timers, reminders and lists. Of two that are sure, the earlier one is taken."""

from functools import partial

from assistant.core.commands.command import Command, Question, Reading
from assistant.core.commands.sentence import Sentence
from assistant.features.reminders.reading.endings import read_cancel, read_dismiss, read_snooze
from assistant.features.reminders.reading.list_changes import (
    read_items_for,
    read_list_change,
    read_which_list,
)
from assistant.features.reminders.reading.new_reminder import (
    read_its_text,
    read_its_time,
    read_new_reminder,
    read_typed_on_page,
)
from assistant.features.reminders.reading.new_timer import read_bare_length, read_new_timer
from assistant.features.reminders.reading.reminder_changes import read_new_time, read_reminder_change
from assistant.features.reminders.reading.showing import read_showing
from assistant.features.reminders.reading.timer_changes import read_length_for, read_timer_change
from assistant.features.reminders.reading.whole_lists import read_its_name, read_make_list, read_show_list

# These readers account for every word, so each may look at any sentence before the classifier does.
_command = partial(Command, opening=".", family="reminders and lists")
_OF_A_REMINDER = {
    "both": Question("What should I remind you of, and when?", read_its_text, takes_any_words=True),
    "text": Question("What should I remind you of?", read_its_text, takes_any_words=True),
    "at": Question("For when?", read_its_time),
}


def _read_making_or_change(sentence: Sentence) -> Reading | None:
    return read_make_list(sentence) or read_list_change(sentence)


def _read_page_box(sentence: Sentence) -> Reading | None:
    """Reads what is typed into the page's box, where "remind me" and "timer" may be left out."""
    if sentence.times.whole("length"):
        return read_bare_length(sentence, {})
    for read in (read_new_timer, read_new_reminder):
        reading = read(sentence)
        if reading and reading.sure and reading.missing != "seconds":
            return reading
    return read_typed_on_page(sentence)


COMMANDS = (
    _command(
        "change_timer",
        ("change_timer",),
        read_timer_change,
        ("pause the timer", "resume the timer", "restart the timer", "add 5 minutes to the timer"),
        questions={
            "add": Question("By how much?", partial(read_length_for, "add")),
            "subtract": Question("By how much?", partial(read_length_for, "subtract")),
            "change": Question("To how long?", partial(read_length_for, "change")),
        },
        changes=True,
        alters=True,
    ),
    _command("snooze", ("snooze_reminder",), read_snooze, ("snooze", "snooze for 5 minutes"), changes=True),
    _command(
        "cancel_reminder",
        ("cancel_reminder",),
        read_cancel,
        ("cancel the timer", "stop the timer", "delete my alarm", "remove the reminder to call mum"),
        changes=True,
        alters=True,
    ),
    _command("dismiss", ("dismiss_reminder",), read_dismiss, ("dismiss", "turn off the alarm"), changes=True),
    _command(
        "change_reminder",
        ("change_reminder",),
        read_reminder_change,
        ("move the dentist reminder to friday", "change my alarm to 7", "make that 4 pm"),
        questions={"at": Question("To when?", read_new_time)},
        changes=True,
        alters=True,
    ),
    _command(
        "start_timer",
        ("start_timer",),
        read_new_timer,
        ("set a timer for 10 minutes", "start a timer", "timer 5 min", "count down from 90 seconds"),
        questions={"seconds": Question("For how long?", read_bare_length)},
        changes=True,
    ),
    _command(
        "list_reminders",
        ("list_reminders",),
        read_showing,
        ("what are my reminders", "show my reminders", "how long is left on the timer", "list my alarms"),
    ),
    _command(
        "add_reminder",
        ("add_reminder",),
        read_new_reminder,
        (
            "remind me to call the bank at 3",
            "set an alarm for 7",
            "wake me up at 6",
            "set a reminder",
            "don't let me forget the keys",
        ),
        questions=_OF_A_REMINDER,
        changes=True,
        takes_free_text=True,
        stores_words=True,
    ),
    _command(
        "change_list",
        ("add_to_list", "remove_from_list", "change_list_item"),
        _read_making_or_change,
        (
            "add milk to my shopping list",
            "put laundry on my to-do list",
            "take eggs off the list",
            "clear my list",
            "remove rice from my list",
        ),
        questions={
            "name": Question("What should it be called?", read_its_name, takes_any_words=True),
            "list": Question("Which list?", read_which_list, takes_any_words=True),
            "add": Question(
                "What should I add?", partial(read_items_for, "add_to_list"), takes_any_words=True
            ),
            "remove": Question(
                "What should I remove?", partial(read_items_for, "remove_from_list"), takes_any_words=True
            ),
        },
        changes=True,
        stores_words=True,
    ),
    _command(
        "show_list",
        ("show_list",),
        read_show_list,
        ("what's on my shopping list", "show my to-do list", "what is on my list"),
    ),
    Command("typed_on_page", (), _read_page_box, (), questions=_OF_A_REMINDER),
)
