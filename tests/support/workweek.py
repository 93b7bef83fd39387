"""Simulated work weeks. Each sample comes with what the simulated person is really doing."""

import random
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone

from assistant.base.values import EmotionState
from assistant.core.senses.activity import Sample

MONDAY = datetime(2030, 3, 4, tzinfo=timezone(timedelta(hours=1)))
STEP = 2
WORK = [
    ("Code", "parser.py"),
    ("Code", "report.md"),
    ("Writer", "Plan"),
    ("Calc", "Budget"),
    ("Figma", "Home"),
]
OTHER = [("Firefox", "Search"), ("Firefox", "Manual"), ("Thunderbird", "Inbox"), ("Slack", "general")]
OTHER += [("Konsole", "bash"), ("Firefox", "Tickets"), ("Files", "Documents")]
# Each with its weight, and its least and most minutes.
BLOCKS = {
    "focus": (30, 15, 110),
    "errands": (22, 4, 25),
    "debugging": (6, 6, 25),
    "call": (9, 15, 60),
    "presenting": (3, 10, 40),
    "private": (2, 5, 30),
    "away": (28, 2, 25),
}


@dataclass(frozen=True, slots=True)
class Moment:
    sample: Sample
    doing: str  # typing, pausing, away, or a block that must not be disturbed
    boundary: str  # "return" or "left", just after one; else empty
    is_between_tasks: bool


class _Person:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.typical_pause = self.random.uniform(1.5, 6)  # seconds; some people hardly ever stop
        self.burst = self.random.uniform(15, 90)

    def day(self, midnight):
        chance = self.random
        self.time = midnight + timedelta(minutes=chance.randrange(450, 600))
        self.idle, self.window, self.boundary = 0, OTHER[2], ("return", self.time + timedelta(minutes=2))
        lunch = midnight + timedelta(minutes=chance.randrange(700, 800))
        hours = chance.uniform(12, 15) if chance.random() < 0.15 else chance.uniform(7.5, 9.5)
        end = self.time + timedelta(hours=hours)
        yield from self._block("errands", chance.uniform(2, 15))
        while self.time < end:
            kind = chance.choices(list(BLOCKS), [each[0] for each in BLOCKS.values()])[0]
            minutes = chance.uniform(*BLOCKS[kind][1:])
            if lunch and self.time >= lunch:
                kind, minutes, lunch = "away", chance.uniform(25, 70), None
            yield from self._block(kind, minutes)

    def _windows(self, kind):
        """Each window of the block, with its seconds."""
        chance, own, other = self.random, self.random.choice(WORK), self.random.choice(OTHER)
        notes = chance.random() < 0.5
        while True:
            if kind == "errands":
                yield chance.choice(OTHER), chance.uniform(15, 180)
            elif kind == "debugging":
                yield from ((own, chance.uniform(10, 45)), (other, chance.uniform(8, 30)))
            elif kind == "call":
                yield from ((("zoom", "Meeting"), 300), (own, 120 * notes))
            elif kind == "away":
                yield self.window, 3600
            else:
                yield from ((own, chance.expovariate(1 / 600)), (other, chance.uniform(4, 25)))

    def _block(self, kind, minutes):
        chance, began = self.random, self.time
        end, windows, in_window = began + timedelta(minutes=minutes), self._windows(kind), 0
        moods = {"focus": (1, 5, 4), "debugging": (5, 0, 5)}.get(kind, (1, 0, 9))
        emotion, is_typing, in_phase = chance.choices(list(EmotionState), moods)[0], False, 0
        while self.time < end:
            if in_phase <= 0:
                is_typing = not is_typing
                pause = self.typical_pause * (20 if kind in ("call", "presenting") else 1)
                in_phase = (
                    chance.expovariate(1 / self.burst) if is_typing else pause * chance.lognormvariate(0, 1)
                )
            while in_window <= 0 and is_typing:  # a switch takes input
                self.window, in_window = next(windows)
            self.idle = chance.randrange(2) if is_typing and kind != "away" else self.idle + STEP
            doing = kind if kind in ("away", "call", "presenting", "private") else None
            name, lasts = self.boundary
            yield Moment(
                self._sample(kind, emotion),
                doing or ("typing" if is_typing else "pausing"),
                name if self.time <= lasts else "",
                min(self.time - began, end - self.time) <= timedelta(minutes=1),
            )
            self.time += timedelta(seconds=STEP)
            in_phase, in_window = in_phase - STEP, in_window - STEP
        if kind == "away" and self.idle >= 300:
            self.boundary = "return", self.time + timedelta(minutes=2)
        elif kind not in ("away", "errands") and minutes >= 20:
            self.boundary = "left", self.time + timedelta(minutes=1)

    def _sample(self, kind, emotion):
        if kind == "private":
            return Sample(self.time, is_blind=True)
        emotion = None if kind == "away" else emotion
        return Sample(
            self.time, *self.window, self.idle, kind == "presenting", False, emotion, kind == "call"
        )


def work_weeks(seed, weeks=1):
    """Five days in each; the machine sleeps in between."""
    person = _Person(seed)
    days = (MONDAY + timedelta(weeks=week, days=day) for week in range(weeks) for day in range(5))
    return [moment for midnight in days for moment in person.day(midnight)]


def stretches(moments, least=timedelta(hours=2)):
    """The start and end of each time at the machine with no absence of five minutes."""
    found, began, last = [], None, None
    for time in (each.sample.time for each in moments if each.doing != "away"):
        if last is None or time - last >= timedelta(minutes=5):
            found += [(began, last)] if last else []
            began = time
        last = time
    return [(start, end) for start, end in [*found, (began, last)] if end - start >= least]


def is_forbidden(moment):
    """Someone who has just got up cannot be told from someone who thinks, until the pause grows long."""
    hour, is_gone = moment.sample.time.hour, moment.doing == "away" and moment.sample.idle_seconds > 90
    return moment.doing not in ("pausing", "away") or is_gone or not 7 <= hour < 23


def is_breakpoint(moment):
    is_lull = moment.sample.idle_seconds >= 5
    return moment.doing == "pausing" and (is_lull or bool(moment.boundary))
