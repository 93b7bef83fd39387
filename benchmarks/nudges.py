"""Nudges on simulated work weeks, beside a timer that offers a break every 90 minutes."""

import asyncio
import random
import time
from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial

from assistant.base.values import NudgeOutcome
from benchmarks.common import report
from tests.support.traces import nudges_of, plans
from tests.support.workweek import is_breakpoint, is_forbidden, stretches, work_weeks

PEOPLE = 12
WEEKS = 4
WORKDAYS = 5
TRIGGERS = 5
FIRST_JUDGED_WEEK = 2  # counted from 0; until then a trigger still learns that it is unwanted
FIRST_PERSON = 2000  # the tests have the earlier ones
TIMER = timedelta(minutes=90)
MIXED = {
    NudgeOutcome.ACCEPTED: 55,
    NudgeOutcome.SNOOZED: 10,
    NudgeOutcome.DISMISSED: 15,
    NudgeOutcome.IGNORED: 20,
}


@dataclass
class Totals:
    """The counts of `score`, added up over all people, and what the simulation has cost."""

    accepting: Counter = field(default_factory=Counter)
    mixed: Counter = field(default_factory=Counter)
    timer: Counter = field(default_factory=Counter)
    dismissed: Counter = field(default_factory=Counter)  # by week, person and trigger
    samples: int = 0
    seconds: float = 0


def shown_to(moments, answer):
    return nudges_of((moment.sample for moment in moments), answer, briefing=plans)


def at_random(chance, nudge):
    if nudge.is_question:
        return chance.choice([NudgeOutcome.BAD_TIME, NudgeOutcome.TOO_OFTEN, NudgeOutcome.IGNORED])
    return chance.choices(list(MIXED), MIXED.values())[0]


def timer(moments):
    """Lists the times at which the plain timer would offer a break."""
    times = []
    due = None
    for moment in moments:
        now = moment.sample.time
        if due is None or now - due > TIMER:  # a new day
            due = now + TIMER
        elif now >= due:
            times.append(now)
            due += TIMER
    return times


def score(moments, popup_times, offer_times):
    """Counts what the person was doing at each popup, and the long stretches in which a break was offered."""
    moment_at = {moment.sample.time: moment for moment in moments}
    shown = [moment_at[popup_time] for popup_time in popup_times]
    allowed = [moment for moment in shown if not is_forbidden(moment)]
    long_stretches = stretches(moments)

    def has_offer(start, end):
        return any(start <= offered <= end for offered in offer_times)

    return Counter(
        popups=len(shown),
        breakpoint=sum(map(is_breakpoint, shown)),
        between_tasks=sum(moment.is_between_tasks for moment in allowed),
        forbidden=len(shown) - len(allowed),
        just_left=sum(moment.doing == "away" for moment in allowed),
        stretches=len(long_stretches),
        by_end=sum(has_offer(start, end) for start, end in long_stretches),
        by_two_hours=sum(has_offer(start, start + timedelta(hours=2)) for start, _ in long_stretches),
    )


async def score_nudges(totals, moments, answer):
    """Scores the nudges of a person who answers so, and adds the engine's CPU time to the totals."""
    began = time.process_time()
    shown = await shown_to(moments, answer)
    totals.seconds += time.process_time() - began
    totals.samples += len(moments)
    offers = [nudge.time for nudge in shown if nudge.trigger.name == "long_stretch" and not nudge.is_question]
    return score(moments, [nudge.time for nudge in shown], offers)


async def count_dismissed(totals, person, moments):
    first_shown = {}
    for nudge in await shown_to(moments, lambda _: NudgeOutcome.DISMISSED):
        trigger = nudge.trigger.name
        since = nudge.time - first_shown.setdefault(trigger, nudge.time)
        totals.dismissed[since.days // 7, person, trigger] += 1


async def simulate():
    totals = Totals()
    for person in range(FIRST_PERSON, FIRST_PERSON + PEOPLE):
        moments = work_weeks(person, WEEKS)
        totals.accepting += await score_nudges(totals, moments, lambda _: NudgeOutcome.ACCEPTED)
        totals.mixed += await score_nudges(totals, moments, partial(at_random, random.Random(person)))
        timer_times = timer(moments)
        totals.timer += score(moments, timer_times, timer_times)
        await count_dismissed(totals, person, moments)
    return totals


def popups_a_day(counts):
    return counts["popups"] / PEOPLE / WEEKS / WORKDAYS


def report_person(who, ours, base):
    def row(what, part, whole, target="", least=0, most=1):
        share = ours[part] / ours[whole]
        figure = f"{ours[part]} of {ours[whole]}"
        report(
            what, f"{share:.1%}", f"{base[part] / base[whole]:.1%}", figure, target, least <= share <= most
        )

    print(f"A person who {who}: {popups_a_day(ours):.1f} popups a day; the timer, {popups_a_day(base):.1f}")
    row("At a breakpoint", "breakpoint", "popups", "90%", least=0.9)
    row("In a forbidden state", "forbidden", "popups", "none", most=0)
    row("Just after getting up", "just_left", "popups")
    row("Within a minute of a change of task", "between_tasks", "popups")
    row("Two-hour stretches with an offer", "by_end", "stretches", "80%", least=0.8)
    row("The same, by the second hour", "by_two_hours", "stretches")


def report_dismissed(totals, week):
    counts = [count for (its_week, *_), count in totals.dismissed.items() if its_week == week]
    what = f"Always dismissed, week {week + 1} from the first"
    figure = f"{sum(counts) / PEOPLE / TRIGGERS:.2f} a trigger"
    timers = f"{totals.timer['popups'] / PEOPLE / WEEKS:.0f}"
    is_judged = week >= FIRST_JUDGED_WEEK
    target = "1" if is_judged else ""
    report(what, f"at most {max(counts)}", timers, figure, target, max(counts) <= 1 or not is_judged)


def main():
    totals = asyncio.run(simulate())
    microseconds = totals.seconds / totals.samples * 1e6
    print(f"Simulation: {PEOPLE} people, {WEEKS} weeks each; {microseconds:.0f} µs a sample")
    report_person("accepts all", totals.accepting, totals.timer)
    report_person("answers at random", totals.mixed, totals.timer)
    for week in range(WEEKS):
        report_dismissed(totals, week)


if __name__ == "__main__":
    main()
