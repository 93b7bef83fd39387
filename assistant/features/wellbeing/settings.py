"""The settings of these nudges, and how self-tuning may move the time of a break."""

from collections.abc import Sequence

from assistant.base.setting import ClockTime, Number, Section, Switch
from assistant.core.extension.knobs import Knob, Observation, Values
from assistant.privacy.screen import SCREEN_CAPTURE

BREAK_AFTER = Number(
    "nudges.break_minutes",
    90,
    "Offer a break after",
    "It comes sooner while you seem stressed, and later while you seem focused.",
    minimum=1,
    maximum=720,
    unit="minutes",
    section=Section.NUDGES,
    is_tunable=True,
)
LATE_FROM = ClockTime(
    "nudges.late_from", "21:00", "It is late from", "When “Working late” may show.", section=Section.NUDGES
)
READ_ERRORS = Switch(
    "nudges.read_errors",
    True,
    "Look for an error that stays",
    "Reads a terminal, an editor, or a window that you keep returning to, every few minutes. Only the line "
    "of an error is kept, in memory.",
    section=Section.NUDGES,
    shown_when=(SCREEN_CAPTURE, (True,)),
)
TUNING_STEPS_MINUTES = (10, 20, 30)
LONGEST_TUNED_MINUTES = 150


def _later_thresholds(current: Values) -> list[Values]:
    """History holds no offer from before the threshold, so only a later one can be replayed."""
    (minutes,) = current
    return [(minutes + step,) for step in TUNING_STEPS_MINUTES if minutes + step <= LONGEST_TUNED_MINUTES]


def _offered_with(values: Values, offers: Sequence[Observation]) -> list[bool]:
    """An offer's one fact is how many minutes its stretch had lasted."""
    (threshold,) = values
    return [offer.facts[0] >= threshold for offer in offers]


THRESHOLD = Knob(
    "break",
    "When a break is offered",
    "offer",
    (BREAK_AFTER,),
    "SELECT shown_at, outcome IN ('ACCEPTED', 'HEEDED'), offer ->> 'measure' FROM proactive_message_log "
    "WHERE trigger = 'long_stretch' AND offer ->> 'measure' AND outcome != 'UNSEEN'",
    steps=_later_thresholds,
    picks=_offered_with,
)
