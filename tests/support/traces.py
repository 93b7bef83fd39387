"""Traces for the nudge engine, written as a person's day."""

import json
from datetime import datetime, timedelta

from assistant.core.extension.briefing import BriefingItem
from assistant.core.nudges.replay import replay
from assistant.core.senses.activity import Sample
from assistant.features.reminders.data import REMINDER_DATA
from assistant.features.wellbeing.breaks import long_stretch, working_late
from assistant.features.wellbeing.briefing import MorningBriefing
from assistant.features.wellbeing.stuck import stuck
from assistant.features.wellbeing.welcome_back import welcome_back

EDITOR = ("Code", "report.md")
BROWSER = ("Firefox", "Manual")


class Trace:
    """Samples of the desktop, `step` seconds apart. Each method adds what the person does next."""

    def __init__(self, start="2030-03-04T13:00+01:00", step=2):
        self.time = datetime.fromisoformat(start)
        self.step = step
        self.samples = []
        self._idle = 0
        self._window = EDITOR

    def _add(self, seconds, is_typing, window, **more):
        self._window = window or self._window
        for _ in range(round(seconds / self.step)):
            self._idle = 0 if is_typing else self._idle + self.step
            self.samples.append(Sample(self.time, *self._window, self._idle, **more))
            self.time += timedelta(seconds=self.step)
        return self

    def type(self, minutes, window=None, **more):
        return self._add(minutes * 60, True, window, **more)

    def pause(self, seconds=20, **more):
        return self._add(seconds, False, None, **more)

    def away(self, minutes):
        return self.pause(minutes * 60)

    def work(self, minutes, window=None, **more):
        """Types, with a pause at the end of each minute."""
        for _ in range(minutes):
            self.type(2 / 3, window, **more).pause(**more)
        return self

    def bounce(self, minutes, *windows):
        for turn in range(minutes * 3):
            self.type(1 / 3, windows[turn % len(windows)])
        return self

    def jump(self, **length):
        self.time += timedelta(**length)
        return self

    def next_day_at(self, hour):
        self.time = (self.time + timedelta(days=1)).replace(hour=hour, minute=0, second=0)
        return self

    def lines(self):
        names = ("app", "title", "idle_seconds", "fullscreen", "emotion")
        return [
            json.dumps({"time": sample.time.isoformat()} | {name: getattr(sample, name) for name in names})
            for sample in self.samples
        ]


def settings(**values):
    """Makes a reader of settings that has these values, named by the last part of their keys."""
    return lambda setting: values.get(setting.key.rpartition(".")[2], setting.default)


async def plans(start, end):
    return [BriefingItem(f"Plan for {start:%d %B}", REMINDER_DATA, priority=1)]


async def nudges_of(samples, answer=lambda _: None, *, briefing=None, coarse=False, **values):
    """Replays a trace or its samples through the real triggers, and lists the nudges."""
    get = settings(**values)
    morning = MorningBriefing([briefing] if briefing else [])
    triggers = (morning.trigger, long_stretch(get), working_late(get), stuck(lambda: None), welcome_back())
    return await replay(getattr(samples, "samples", samples), triggers, get, coarse=coarse, answer=answer)


def when(nudges):
    return [(f"{nudge.time:%H:%M}", nudge.trigger.name) for nudge in nudges]
