"""The live nudge engine, with a past that is told to it, and a present that the test sets."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime

from assistant.base.tasks import Tasks
from assistant.privacy.sensors import Sensed
from tests.support.profile import PATIENCE
from tests.support.traces import EDITOR


def zone_where_it_is(hour):
    return f"TEST{(datetime.now(UTC).hour - hour + 12) % 24 - 12:+d}"


class Desk:
    """Stands in for the desktop that the nudge engine samples. Its coroutines run on the core's loop."""

    def __init__(self, core):
        self.core = core
        self.nudges = core.nudges
        self._tasks = Tasks()
        self.reading = Sensed(EDITOR[0], 0, EDITOR[1])
        core.sensors.sample = lambda **_: self.reading

    async def start(self, trace=None):
        await self.stop()
        if trace:
            shift = datetime.now(UTC) - trace.time
            for sample in trace.samples:
                self.nudges.observe(replace(sample, time=sample.time + shift))
        for watcher in (self.core.activity, self.nudges):
            self._tasks.start(watcher.watch())
        await asyncio.sleep(0)

    async def see(self, **changes):
        self.reading = replace(self.reading, **changes)
        self.core.activity.sample_now()

    async def pause_for_nudge(self):
        await self.see(idle_seconds=10)
        async with asyncio.timeout(PATIENCE):
            while not self.nudges.showing:
                await asyncio.sleep(0.005)
        return self.nudges.showing

    async def stop(self):
        await self._tasks.cancel()
