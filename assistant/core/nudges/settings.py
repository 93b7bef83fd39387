"""The settings that hold for all nudges. Each trigger has a switch of its own besides."""

from collections.abc import Callable
from typing import Any

from assistant.base.setting import ClockTime, Number, Section, Setting, Switch
from assistant.base.values import Ability

Get = Callable[[Setting[Any]], Any]  # gives a setting's value

ENABLED = Switch(
    "nudges.enabled",
    True,
    "Speak first",
    "A few offers a day, such as a break, and only at a pause. For this it follows the app in front and "
    "your idle time, in memory only.",
    section=Section.NUDGES,
    needs=Ability.IDLE,
)
DO_NOT_DISTURB = Switch(
    "nudges.do_not_disturb",
    False,
    "Do not disturb",
    "The desktop's own switch counts too. Your reminders still ring.",
    section=Section.NUDGES,
    shown_when=(ENABLED, (True,)),
)
DO_NOT_DISTURB_ENDS = Number(
    "nudges.do_not_disturb_ends",
    0,
    "End of do-not-disturb",
    "When it ends by itself, in seconds since 1970. “Do not disturb for an hour” sets it.",
    minimum=0,
    maximum=2**35,
    zero_means="Never",
)
DAILY_LIMIT = Number(
    "nudges.daily_limit",
    5,
    "At most, in a day",
    "Your reminders do not count.",
    minimum=0,
    maximum=1000,
    unit="nudges",
    zero_means="None",
    section=Section.NUDGES,
)
COOLDOWN = Number(
    "nudges.cooldown_seconds",
    1800,
    "Wait at least",
    "From one nudge to the next.",
    minimum=0,
    maximum=30 * 86_400,
    unit="seconds",
    form_unit=("minutes", 60),
    section=Section.NUDGES,
)
QUIET_FROM = ClockTime(
    "nudges.quiet_from", "23:00", "Quiet hours begin", "No nudge shows from then on.", section=Section.NUDGES
)
QUIET_UNTIL = ClockTime(
    "nudges.quiet_until",
    "07:00",
    "Quiet hours end",
    "The same time for both means no quiet hours.",
    section=Section.NUDGES,
)
ALL = (ENABLED, DO_NOT_DISTURB, DO_NOT_DISTURB_ENDS, DAILY_LIMIT, COOLDOWN, QUIET_FROM, QUIET_UNTIL)
