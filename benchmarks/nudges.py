"""Nudges on simulated work weeks, beside a timer that offers a break every 90 minutes."""

import asyncio
import random
import time
from collections import Counter
from datetime import timedelta
from functools import partial

from assistant.base.values import NudgeOutcome
from benchmarks.common import report
from tests.support.traces import nudges_of, plans
from tests.support.workweek import is_breakpoint, is_forbidden, stretches, work_weeks

PEOPLE, WEEKS = 12, 4
FIRST_PERSON = 2000  # the tests have the earlier ones
TIMER = timedelta(minutes=90)
MIXED = {
    NudgeOutcome.ACCEPTED: 55,
    NudgeOutcome.SNOOZED: 10,
    NudgeOutcome.DISMISSED: 15,
    NudgeOutcome.IGNORED: 20,
}


def shown_to(moments, answer):
    return nudges_of((each.sample for each in moments), answer, briefing=plans)


def at_random(chance, nudge):
    if nudge.is_question:
        return chance.choice([NudgeOutcome.BAD_TIME, NudgeOutcome.TOO_OFTEN, NudgeOutcome.IGNORED])
    return chance.choices(list(MIXED), MIXED.values())[0]


def timer(moments):
    times, due = [], None
    for now in (each.sample.time for each in moments):
        if due is None or now - due > TIMER:  # a new day
            due = now + TIMER
        elif now >= due:
            times, due = [*times, now], due + TIMER
    return times


def score(moments, times, offers):
    at, long = {each.sample.time: each for each in moments}, stretches(moments)
    return Counter(
        popups=len(times),
        breakpoint=sum(is_breakpoint(at[each]) for each in times),
        between_tasks=sum(at[each].is_between_tasks and not is_forbidden(at[each]) for each in times),
        forbidden=sum(is_forbidden(at[each]) for each in times),
        just_left=sum(at[each].doing == "away" and not is_forbidden(at[each]) for each in times),
        stretches=len(long),
        by_end=sum(any(start <= each <= end for each in offers) for start, end in long),
        by_two_hours=sum(
            any(start <= it <= start + timedelta(hours=2) for it in offers) for start, _ in long
        ),
    )


async def simulate():
    totals = {name: Counter() for name in ("welcome", "mixed", "timer")}
    dismissed, samples, seconds = Counter(), 0, 0.0
    for person in range(FIRST_PERSON, FIRST_PERSON + PEOPLE):
        moments, chance = work_weeks(person, WEEKS), random.Random(person)
        answers = {
            "welcome": lambda _: NudgeOutcome.ACCEPTED,
            "mixed": partial(at_random, chance),
        }
        for name, answer in answers.items():
            began = time.process_time()
            shown = await shown_to(moments, answer)
            samples, seconds = samples + len(moments), seconds + time.process_time() - began
            offers = [
                each.time for each in shown if each.trigger.name == "long_stretch" and not each.is_question
            ]
            totals[name] += score(moments, [each.time for each in shown], offers)
        totals["timer"] += score(moments, times := timer(moments), times)
        first = {}
        for each in await shown_to(moments, lambda _: NudgeOutcome.DISMISSED):
            since = each.time - first.setdefault(each.trigger.name, each.time)
            dismissed[since.days // 7, person, each.trigger.name] += 1
    return totals, dismissed, seconds / samples


def main():
    totals, dismissed, seconds = asyncio.run(simulate())
    base = totals["timer"]
    print(f"Simulation: {PEOPLE} people, {WEEKS} weeks each; {seconds * 1e6:.0f} µs a sample")
    for name, who in (("welcome", "accepts all"), ("mixed", "answers at random")):
        ours = totals[name]
        print(f"A person who {who}: {ours['popups'] / PEOPLE / WEEKS / 5:.1f} popups a day; ", end="")
        print(f"the timer, {base['popups'] / PEOPLE / WEEKS / 5:.1f}")
        for what, part, whole, target, is_met in (
            ("At a breakpoint", "breakpoint", "popups", "90%", lambda share: share >= 0.9),
            ("In a forbidden state", "forbidden", "popups", "none", lambda share: share == 0),
            ("Just after getting up", "just_left", "popups", "", lambda _: True),
            ("Within a minute of a change of task", "between_tasks", "popups", "", lambda _: True),
            ("Two-hour stretches with an offer", "by_end", "stretches", "80%", lambda share: share >= 0.8),
            ("The same, by the second hour", "by_two_hours", "stretches", "", lambda _: True),
        ):
            share = ours[part] / ours[whole]
            figure = f"{ours[part]} of {ours[whole]}"
            report(what, f"{share:.1%}", f"{base[part] / base[whole]:.1%}", figure, target, is_met(share))
    for week in range(WEEKS):
        counts = [count for (its_week, *_), count in dismissed.items() if its_week == week]
        what, figure = (
            f"Always dismissed, week {week + 1} from the first",
            f"{sum(counts) / PEOPLE / 5:.2f} a trigger",
        )
        is_judged = week >= 2
        timers = f"{base['popups'] / PEOPLE / WEEKS:.0f}"
        report(
            what, f"at most {max(counts)}", timers, figure, "1" * is_judged, max(counts) <= 1 or not is_judged
        )


if __name__ == "__main__":
    main()
