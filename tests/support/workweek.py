"""Simulated work weeks. Each sample comes with what the simulated person is really doing."""

import random
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from typing import NamedTuple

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


class Block(NamedTuple):
    """How often a kind of activity comes up, and how long it lasts."""

    weight: int
    least_minutes: int
    most_minutes: int


BLOCKS = {
    "focus": Block(30, 15, 110),
    "errands": Block(22, 4, 25),
    "debugging": Block(6, 6, 25),
    "call": Block(9, 15, 60),
    "presenting": Block(3, 10, 40),
    "private": Block(2, 5, 30),
    "away": Block(28, 2, 25),
}
# The weight of each `EmotionState`, by the kind of block.
MOODS = {"focus": (1, 5, 4), "debugging": (5, 0, 5)}
USUAL_MOODS = (1, 0, 9)


@dataclass(frozen=True, slots=True)
class Moment:
    """A sample of the desktop, and the truth behind it."""

    sample: Sample
    doing: str  # typing, pausing, away, or a block that must not be disturbed
    boundary: str  # "return" or "left", just after one; else empty
    is_between_tasks: bool


class _Person:
    """Lives through days of random blocks, with a rhythm of typing of their own."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.typical_pause = self.random.uniform(1.5, 6)  # seconds; some people hardly ever stop
        self.burst = self.random.uniform(15, 90)

    def day(self, midnight):
        chance = self.random
        self.time = midnight + timedelta(minutes=chance.randrange(450, 600))
        self.idle = 0
        self.window = OTHER[2]
        self.boundary = ("return", self.time + timedelta(minutes=2))
        lunch = midnight + timedelta(minutes=chance.randrange(700, 800))
        hours = chance.uniform(12, 15) if chance.random() < 0.15 else chance.uniform(7.5, 9.5)
        end = self.time + timedelta(hours=hours)
        yield from self._block("errands", chance.uniform(2, 15))
        while self.time < end:
            kind = chance.choices(list(BLOCKS), [block.weight for block in BLOCKS.values()])[0]
            minutes = chance.uniform(BLOCKS[kind].least_minutes, BLOCKS[kind].most_minutes)
            if lunch and self.time >= lunch:
                kind = "away"
                minutes = chance.uniform(25, 70)
                lunch = None
            yield from self._block(kind, minutes)

    def _windows(self, kind):
        """Yields each window of the block, with its seconds."""
        chance = self.random
        work = chance.choice(WORK)
        other = chance.choice(OTHER)
        seconds_of_notes = 120 if chance.random() < 0.5 else 0
        while True:
            if kind == "errands":
                yield chance.choice(OTHER), chance.uniform(15, 180)
            elif kind == "debugging":
                yield from ((work, chance.uniform(10, 45)), (other, chance.uniform(8, 30)))
            elif kind == "call":
                yield from ((("zoom", "Meeting"), 300), (work, seconds_of_notes))
            elif kind == "away":
                yield self.window, 3600
            else:
                yield from ((work, chance.expovariate(1 / 600)), (other, chance.uniform(4, 25)))

    def _phase_seconds(self, kind, is_typing):
        """Draws the length of a burst of typing, or of a pause."""
        if is_typing:
            return self.random.expovariate(1 / self.burst)
        pause = self.typical_pause * (20 if kind in ("call", "presenting") else 1)
        return pause * self.random.lognormvariate(0, 1)

    def _block(self, kind, minutes):
        chance = self.random
        began = self.time
        end = began + timedelta(minutes=minutes)
        windows = self._windows(kind)
        emotion = chance.choices(list(EmotionState), MOODS.get(kind, USUAL_MOODS))[0]
        is_typing = False
        in_window = 0  # seconds left
        in_phase = 0  # seconds left
        while self.time < end:
            if in_phase <= 0:
                is_typing = not is_typing
                in_phase = self._phase_seconds(kind, is_typing)
            while in_window <= 0 and is_typing:  # a switch takes input
                self.window, in_window = next(windows)
            self.idle = chance.randrange(2) if is_typing and kind != "away" else self.idle + STEP
            name, lasts = self.boundary
            yield Moment(
                self._sample(kind, emotion),
                _doing(kind, is_typing),
                name if self.time <= lasts else "",
                min(self.time - began, end - self.time) <= timedelta(minutes=1),
            )
            self.time += timedelta(seconds=STEP)
            in_phase -= STEP
            in_window -= STEP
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


def _doing(kind, is_typing):
    if kind in ("away", "call", "presenting", "private"):
        return kind
    return "typing" if is_typing else "pausing"


def work_weeks(seed, weeks=1):
    """Lists one person's moments. A week has five days, and the machine sleeps in between."""
    person = _Person(seed)
    days = (MONDAY + timedelta(weeks=week, days=day) for week in range(weeks) for day in range(5))
    return [moment for midnight in days for moment in person.day(midnight)]


def stretches(moments, least=timedelta(hours=2)):
    """Lists the start and end of each long time at the machine with no absence of five minutes."""
    spans = []
    for time in (moment.sample.time for moment in moments if moment.doing != "away"):
        if spans and time - spans[-1][1] < timedelta(minutes=5):
            spans[-1][1] = time
        else:
            spans.append([time, time])
    return [(start, end) for start, end in spans if end - start >= least]


def is_forbidden(moment):
    """Whether a nudge must not show at this moment."""
    # Someone who has just got up cannot be told from someone who thinks, until the pause grows long.
    is_gone = moment.doing == "away" and moment.sample.idle_seconds > 90
    is_daytime = 7 <= moment.sample.time.hour < 23
    return moment.doing not in ("pausing", "away") or is_gone or not is_daytime


def is_breakpoint(moment):
    is_lull = moment.sample.idle_seconds >= 5
    return moment.doing == "pausing" and (is_lull or bool(moment.boundary))
