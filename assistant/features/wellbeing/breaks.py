"""A long stretch with no break, and working late."""

from datetime import timedelta

from assistant.base.clock import clock_text, length_text
from assistant.base.setting import ClockTime, Number, Section
from assistant.base.values import EmotionState
from assistant.core.extension.knobs import Knob
from assistant.core.nudges.settings import Get
from assistant.core.nudges.situation import DAY_BEGINS, Situation, workday_of
from assistant.core.nudges.trigger import NudgeTrigger, Offer, Proposal, Words
from assistant.core.tools.step import Call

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
LONGEST_TUNED = 150
# History holds no offer from before the threshold, so only a later one can be replayed.
THRESHOLD = Knob(
    "break",
    "When a break is offered",
    "offer",
    (BREAK_AFTER,),
    "SELECT shown_at, outcome IN ('ACCEPTED', 'HEEDED'), offer ->> 'measure' FROM proactive_message_log "
    "WHERE trigger = 'long_stretch' AND offer ->> 'measure' AND outcome != 'UNSEEN'",
    steps=lambda now: ((now[0] + more,) for more in (10, 20, 30) if now[0] + more <= LONGEST_TUNED),
    picks=lambda values, seen: [each.facts[0] >= values[0] for each in seen],
)
LATE_FROM = ClockTime(
    "nudges.late_from", "21:00", "It is late from", "When “Working late” may show.", section=Section.NUDGES
)
BREAK = Offer(
    "Take 5 minutes",
    "Time a break of five minutes",
    (Call("start_timer", {"seconds": 300, "label": "Break"}),),
)
# An emotion counts once it has filled two thirds of this time.
LOOKING_BACK = {EmotionState.STRESSED: timedelta(minutes=15), EmotionState.FOCUSED: timedelta(minutes=6)}
SHIFTS = {EmotionState.STRESSED: (2 / 3, "sooner"), EmotionState.FOCUSED: (7 / 6, "later")}
LEAST_DAY, LEAST_STRETCH = timedelta(hours=1), timedelta(minutes=10)


def long_stretch(get: Get) -> NudgeTrigger:
    async def propose(situation: Situation) -> Proposal | None:
        due, shift = timedelta(minutes=get(BREAK_AFTER)), ""
        if situation.stretch < due * SHIFTS[EmotionState.STRESSED][0]:
            return None
        for emotion, within in LOOKING_BACK.items():
            if not shift and situation.time_spent(emotion, within) >= within * 2 / 3:
                factor, when = SHIFTS[emotion]
                due, shift = due * factor, f" You seemed {emotion.lower()}, so this came {when}."
        if situation.stretch < due:
            return None
        title, since = "Time for a break?", clock_text(situation.stretch_began)
        text = f"You have been at it for {length_text(situation.stretch)}."
        why = f"You have had no break of five minutes since {since}, {length_text(situation.stretch)} ago."
        return Proposal(
            Words(title, text, why + shift),
            BREAK,
            situation.time,
            stored_words=Words(title, text, why),
            measure=situation.stretch / due * get(BREAK_AFTER),
        )

    return NudgeTrigger(
        "long_stretch",
        "A break",
        "After a long stretch with none.",
        "cup",
        propose,
        cooldown=timedelta(hours=1),
        heeded_by_leaving=True,
    )


def working_late(get: Get) -> NudgeTrigger:
    async def propose(situation: Situation) -> Proposal | None:
        now = situation.time
        begins = now.replace(hour=0, minute=0, second=0, microsecond=0) + DAY_BEGINS
        begins -= timedelta(days=begins > now)
        hours, minutes = map(int, get(LATE_FROM).split(":"))
        late = begins + (timedelta(hours=hours, minutes=minutes) - DAY_BEGINS) % timedelta(days=1)
        if now < late or situation.present_today < LEAST_DAY or situation.stretch < LEAST_STRETCH:
            return None
        words = Words(
            "It is getting late",
            f"It is {clock_text(now)}. Shall we close the day, and see what tomorrow holds?",
            f"It is past {clock_text(late)}, and I have seen {length_text(situation.present_today)} "
            "of work today.",
        )
        calls = (
            Call("recap_work", {"start": begins.isoformat(), "end": now.isoformat()}),
            Call("show_briefing", {"day": (workday_of(now) + timedelta(days=1)).isoformat()}),
        )
        return Proposal(words, Offer("Wrap up", "Wrap up my day", calls), begins + timedelta(days=1))

    return NudgeTrigger(
        "working_late",
        "Working late",
        "Once in an evening, with the day in brief and a look at tomorrow.",
        "moon",
        propose,
        cooldown=timedelta(hours=12),
        heeded_by_leaving=True,
    )
