"""Works out which nudges a past day would have shown, with today's settings."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import Any

from msgspec import Struct

from assistant.base.clock import local_time
from assistant.base.setting import Setting
from assistant.core.nudges.arbiter import Nudge
from assistant.core.nudges.recent import Recent
from assistant.core.nudges.replay import replay
from assistant.core.nudges.settings import DO_NOT_DISTURB, ENABLED, Get
from assistant.core.nudges.trigger import NudgeTrigger
from assistant.core.senses.activity import Follower
from assistant.privacy.manager import PRIVACY_MODE

# The preview takes these for granted, so that it can be seen before nudges are switched on.
AS_IF: dict[Setting[Any], bool] = {ENABLED: True, DO_NOT_DISTURB: False, PRIVACY_MODE: False}
ENOUGH_MORE = timedelta(minutes=10)  # stored samples that begin this much earlier replace those in memory


class DayPreview(Struct, frozen=True):
    """The nudges that a day would have shown, and how much is known of that day."""

    nudges: list[Nudge]
    since: datetime | None  # None where nothing is known of the day
    is_from_timeline: bool = False


async def preview(
    day: date,
    recent: Recent,
    followers: Sequence[Follower],
    triggers: Sequence[NudgeTrigger],
    get_setting: Get,
) -> DayPreview:
    """Replays a day from the samples in memory, or from a follower's stored ones if those cover more."""
    start = local_time(datetime.combine(day, time()))
    end = local_time(datetime.combine(day + timedelta(days=1), time()))
    samples = recent.between(start, end)
    is_stored = False
    for follower in followers:
        if follower.history is None:
            continue
        stored = await follower.history(start, end)
        if stored and (not samples or samples[0].time - stored[0].time > ENOUGH_MORE):
            samples = stored
            is_stored = True

    def get(setting: Setting[Any]) -> Any:
        return AS_IF.get(setting, get_setting(setting))

    nudges = await replay(samples, triggers, get, coarse=True)
    since = samples[0].time if samples else None
    return DayPreview(nudges, since, is_stored)
