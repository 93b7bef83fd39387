"""Reading timers, reminders and alarms out of a sentence."""

import re
from dataclasses import replace
from datetime import datetime

from assistant.base.errors import InvalidInput
from assistant.core.commands.command import Arguments, Command, Question, Reading
from assistant.core.commands.quantities import DURATION, NUMBER, amount, in_digits, seconds_in
from assistant.core.commands.wording import cut, find, only_uses, remove, without_courtesy
from assistant.features.reminders.command_times import for_each_time, take_time

_SET = r"(?:set|start|make|create|add|put|schedule|give me|i need|i want|i'd like|i would like|new)(?: up| me| on)?"
_TIMER_WORDS = "set start make create put run give me i need want d like would new up on a an the my for of go timer countdown"
_ASKS_TO_REMIND = (
    r"(?:remind(?:er)? me|(?:don'?t|do not) (?:let me )?forget|(?:help me |make sure i )?remember|reminders?(?: list)?"
    r"|reminded|(?:ping|nudge|notify|alert|tell|bug) me|let me know)\b"
)
_IS_ALARM = r"\balarms?\b|\bwake\b|\bwoken\b|\bget (?:me )?up\b|\bbe up\b|\bawake"
_NO_TEXT = (
    "a an the it this that something thing things stuff later please me i my to do of about get done at time new for set "
    "up reminder need want like would you can will make create add some be in bit while again on list"
)


def _seconds(text: str) -> tuple[int, str] | None:
    """The length of time that the text states, in seconds, and the rest of the text."""
    if match := find(DURATION, text):
        return seconds_in(match[0]), cut(match)
    if match := find(r"(?<![\d:])(?:(\d+):)?(\d+):(\d\d)\b(?! ?[ap]m)", text):
        return int(match[1] or 0) * 3600 + int(match[2]) * 60 + int(match[3]), cut(match)
    if match := find(rf"(?:^|(?<=timer )|(?<=for ))({NUMBER})$", text):
        return round(amount(match[1]) * 60), cut(match)
    return None


def _refuse_edit(text: str) -> None:
    """Refuses a request to change a timer or reminder, which would otherwise be read as a new one."""
    edits = r"^(?:change|move|reschedule|extend|pause|resume|restart|reset|edit|update|postpone|push|shorten|delay)\b.*\b(?:timer|alarm|reminder)"
    if find(rf"{edits}|{DURATION} (?:to|off|from|on) (?:the|my) (?:\w+ )?timer", text):
        raise InvalidInput("A timer or reminder cannot be changed or paused. Cancel it, and set a new one.")


def _timer(text: str, now: datetime) -> Reading | None:
    text = without_courtesy(text)
    _refuse_edit(text)
    if (
        find(r"\btimers\b", text)
        and len(lengths := list(filter(None, map(_seconds, re.split(r",| and (?!a half)", text))))) > 1
    ):
        first, *more = (Reading("start_timer", {"seconds": seconds}) for seconds, _ in lengths)
        return replace(first, then=tuple(more))
    if find(r"\b(?:at|for|until) \d\d?:\d\d\b|\d ?[ap]m\b|\bnoon\b|\bevery\b", text) and find(
        r"\bat\b|until|[ap]m\b|noon|every", text
    ):
        return _reminder(re.sub("(?i)timer", "alarm", text), now)
    if (found := _seconds(text)) is None:
        return Reading("start_timer", missing="seconds", sure=only_uses(text, _TIMER_WORDS))
    seconds, rest = found
    if find(r"(?:^| )(?:-|minus )\d", text):
        seconds = -seconds
    named = find(
        r"\b(?:called|named|label+ed|for|to) (?!for\b|called\b|named\b|to\b)(?:the |my )?(.+?)(?: for)?$",
        remove(r"^.*?\btimer\b", rest),
    )
    before = find(r"([\w-]+) timer\b", rest)
    if named and find(r"\btimer\b", rest):
        label = named[1]
    elif before:
        label = before[1]
    else:
        label = ""
    label = (
        "" if only_uses(label, f"{_TIMER_WORDS} now off from another quick please") else label.strip("\"'")
    )
    args = {"seconds": seconds} | ({"label": label} if label else {})
    return Reading(
        "start_timer", args, sure=only_uses(rest.replace(label, ""), f"{_TIMER_WORDS} called named to")
    )


def _timer_length(text: str, now: datetime, known: Arguments) -> Reading | None:
    """Reads the answer to "For how long?"."""
    found = _seconds(text)
    return Reading("start_timer", known | {"seconds": found[0]}) if found else None


def _own_text(rest: str) -> str:
    """What the user wants to be reminded of, without the words that ask for it."""
    if asking := find(_ASKS_TO_REMIND, rest):
        before = rest[: asking.start()]
        rest = rest[asking.end() :]
        if again := find(rf"^\W*(?:to|that will) {_ASKS_TO_REMIND}", rest):
            rest = rest[again.end() :]
        if only_uses(rest, _NO_TEXT):  # "I have a call, remind me"; "add milk to my reminders"
            rest = remove(
                rf"^{_SET}(?: an?)?\b|\b(?:to|on|in|as)(?: my| the| a)?(?: list of)?\s*$",
                without_courtesy(before),
            )
    rest = remove(
        r"^(?:[\s,:;-]|(?:for me|please|later|set|for|to|that|about|of|saying|called|named|and|so)\b)+|[\s,]+$",
        rest,
    )
    return "" if only_uses(rest, _NO_TEXT) else without_courtesy(rest).strip('"') or rest


def _completed(args: Arguments, *, sure: bool = False) -> Reading:
    """The reading of a reminder with these arguments, which asks for whichever are missing."""
    if "text" in args and "at" in args:
        missing = ""
    elif "text" in args:
        missing = "at"
    elif "at" in args:
        missing = "text"
    else:
        missing = "both"
    return Reading("add_reminder", args, missing=missing, sure=sure)


def _reminder(text: str, now: datetime) -> Reading | None:
    """Reads a reminder or an alarm, once for each time that the sentence names."""
    text = without_courtesy(text)
    if find(
        r"^remind me,? (?:again,? )?(?:how|what|who|why|where|which|if|whether|when (?!it|the time))", text
    ):
        return None  # "Remind me what a monad is" is a question
    _refuse_edit(text)
    asking = find(_ASKS_TO_REMIND, text)
    alarm = find(_IS_ALARM, text)
    read = _one_alarm if alarm and not (asking and asking.start() < alarm.start()) else _one_reminder
    first, *more = (read(each, now) for each in for_each_time(text))
    return replace(first, then=tuple(each for each in more if not each.missing))


def _one_reminder(text: str, now: datetime) -> Reading:
    args, rest = take_time(text, now)
    # What stands between "remind me" and "to" says when, so nothing of it may be left over.
    unread = find(r"^remind me (?!(?:to|that|about|of|i)\b)(.+?) to \w", rest)
    if (
        "at" in args
        and unread
        and find(r"\d|\b(?:before|after|and|or|time|week|month|every|\w*days?)\b", unread[1])
    ):
        raise InvalidInput(f"I could not read “{unread[1]}” as part of the time. Put it more simply.")
    asks = find(_ASKS_TO_REMIND, text)
    own = _own_text(rest) if asks or not only_uses(rest, f"{_NO_TEXT} ring phone sound buzz") else ""
    if not own and "at" in args and not find(r"remind|forget|remember", text):
        own = "Alarm"
    plainly = find(rf"^(?:remind me|{_SET} a reminder(?: for me)?) to\b", text) and not find(
        r"\blist\b", text
    )
    return _completed(({"text": own} if own else {}) | args, sure=bool(own and ("at" in args or plainly)))


def _one_alarm(text: str, now: datetime) -> Reading:
    waking = not 6 <= now.hour < 18 or bool(find(r"wake|woken|\bup (?:at|by)|tom+or+ow|days?\b", text))
    text = re.sub(rf"(?i)\bfor (?={DURATION}$)", "in ", re.sub(r"(?i)(?<=alarm) (?=\d\d?$)", " at ", text))
    args, rest = take_time(text, now, waking=waking)
    named = find(r"\balarm\b.*?\b(?:called|named|label+ed|for|to) (?!for\b|wake\b|go off\b|get\b)(.+)$", rest)
    own = named[1] if named and not only_uses(named[1], f"{_NO_TEXT} and another one") else "Alarm"
    plainly = find(rf"^(?:{_SET} (?:an |the |my )?alarm|wake me)", text)
    return _completed({"text": own} | args, sure="at" in args and bool(plainly))


def _reminder_time(text: str, now: datetime, known: Arguments) -> Reading | None:
    """Reads the answer to "For when?"."""
    waking = known.get("text") == "Alarm"
    for words in (text, f"at {text}", f"in {text}"):
        args, rest = take_time(words, now, waking=waking)
        if "at" in args and only_uses(rest, f"{_NO_TEXT} how maybe say around remind"):
            return _completed(known | args)
    return None


def _reminder_text(text: str, now: datetime, known: Arguments) -> Reading | None:
    """Reads the answer to "What should I remind you of?", which may give the time too."""
    args, rest = ({}, text) if "at" in known else take_time(text, now)
    own = _own_text(f"remind me {rest}")
    if own:
        args["text"] = own
    return _completed(known | args) if args else None


def _cancel(text: str, now: datetime) -> Reading | None:
    text = without_courtesy(text)
    kind = find(r"\b(timer|countdown|alarm|remind(?:er|ing me))(s)?\b", text)
    verb = find(
        r"\b(?:cancel|stop|delete|remove|clear|kill|end|drop|scrap|forget|(?:turn|switch|shut) off|get rid of|dismiss)\b",
        text,
    )
    if not kind:
        return None
    _refuse_edit(text)
    words = remove(
        r"\b(?:all|every|of|my|the|that|this|current|running|i|set|please|off|from|list|don'?t|need|want|no|longer|any ?more|turn)\b",
        cut(verb) if verb else text,
    )
    words = remove(r"^(?:to|for|about|at) ", remove(rf"\b{kind[0]}\b", words))
    args: Arguments = {"kind": {"t": "timer", "c": "timer", "a": "alarm"}.get(kind[1][0].lower(), "any")}
    if words:
        args["text"] = words if args["kind"] == "any" else in_digits(words)
    if kind[2] or find(r"\b(?:all|every) ", text[: kind.start()]):
        args["all"] = True
    day = find(r"\b(?:tomorrow|today|tonight|\w{3,6}day)\b(?<!weekday)(?<!holiday)(?<!birthday)", words)
    if day and not find(r"\bevery\b", text):
        args["only_next"] = True
    return Reading("cancel_reminder", args, sure=True)


def _typed_on_page(text: str, now: datetime) -> Reading | None:
    """Reads what is typed into the page's box, where "remind me" may be left out."""
    if find(rf"\btimer\b|^(?:{DURATION})$", text):
        reading = _timer(text, now)
    elif find(rf"^{_ASKS_TO_REMIND}|^(?:\w+ ){{0,2}}(?:{_IS_ALARM})", text):
        reading = _reminder(text, now)
    else:
        reading = _reminder(f"remind me: {text}", now)
    return reading if reading and not reading.missing else None


def _snooze(text: str, now: datetime) -> Reading:
    found = _seconds(text)
    return Reading("snooze_reminder", {"seconds": found[0]} if found else {}, sure=True)


COMMANDS = (
    Command(
        "cancel_reminder",
        ("cancel_reminder",),
        _cancel,
        ("cancel the timer", "stop the timer", "delete my alarm", "remove the reminder to call mum"),
        opening=r"^(?:cancel|stop|delete|remove|clear) (?:all |all of )?(?:the |my |that )?(?:(?:[\w:-]+ ){0,2}(?:timer|alarm|reminder)s?$|reminder (?:to|about|for) |reminding me )",
        changes=True,
    ),
    Command(
        "add_reminder",
        ("add_reminder",),
        _reminder,
        (
            "remind me to call the bank at 3",
            "set an alarm for 7",
            "wake me up at 6",
            "set a reminder",
            "don't let me forget the keys",
        ),
        questions={
            "both": Question("What should I remind you of, and when?", _reminder_text),
            "text": Question("What should I remind you of?", _reminder_text),
            "at": Question("For when?", _reminder_time),
        },
        opening=rf"^(?:remind me\b|wake me\b|{_SET} (?:an? |the |my )?(?:reminder|alarm)\b)",
        changes=True,
        checked_by="list_reminders",
        takes_free_text=True,
        needs=r"remind|alarm|alert|forget|remember|notif|\b(?:wake|ping|nudge|bug|ring|buzz|tell|get) (?:me|my)\b|woken|awake|\b(?:wake|get|be) ?up (?:at|by|in|call)\b|let me know",
    ),
    Command(
        "start_timer",
        ("start_timer",),
        _timer,
        (
            "set a timer for 10 minutes",
            "start a timer",
            "timer 5 min",
            "count down from 90 seconds",
            "10 minute timer",
        ),
        questions={"seconds": Question("For how long?", _timer_length)},
        opening=r"\btimers?\b",
        checked_by="list_reminders",
        changes=True,
        needs=r"\btime\b|timer|count ?(?:ing )?down|stopwatch|\b(?:me|know)\b.*\b(?:in|when|once|after)\b|\b(?:in|when|after)\b.*\b(?:me|know)\b",
    ),
    Command(
        "list_reminders",
        ("list_reminders",),
        lambda text, now: Reading("list_reminders", sure=True),
        ("what are my reminders", "show my reminders", "how long is left on the timer", "list my alarms"),
        opening=r"^(?:(?:show|list) )?(?:my )?(?:reminders|timers|alarms)$",
        needs=r"remind|alarm|timer|remember|forg[eo]t|recall|\blist",
    ),
    Command("new_reminder", (), _typed_on_page, ()),
    Command(
        "snooze", (), _snooze, (), opening=rf"^snooze(?: it| that| (?:the|my) \w+)?(?: for)?(?: {DURATION})?$"
    ),
    Command(
        "dismiss",
        (),
        lambda text, now: Reading("finish_reminder", sure=True),
        (),
        opening=r"^dismiss(?: it| that)?$",
    ),
)
