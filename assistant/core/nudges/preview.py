"""What a past day would have shown, with today's settings."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import Any

from msgspec import Struct

from assistant.base.setting import Setting
from assistant.core.nudges.arbiter import Nudge
from assistant.core.nudges.recent import Recent
from assistant.core.nudges.replay import replay
from assistant.core.nudges.settings import DO_NOT_DISTURB, ENABLED, Get
from assistant.core.nudges.trigger import NudgeTrigger
from assistant.core.senses.activity import Follower
from assistant.privacy.manager import PRIVACY_MODE

AS_IF: dict[Setting[Any], bool] = {ENABLED: True, DO_NOT_DISTURB: False, PRIVACY_MODE: False}
ENOUGH_MORE = timedelta(minutes=10)


class Preview(Struct, frozen=True):
    nudges: list[Nudge]
    since: datetime | None  # None where nothing is known of the day
    is_from_timeline: bool = False


async def preview(
    day: date,
    recent: Recent,
    followers: Sequence[Follower],
    triggers: Sequence[NudgeTrigger],
    get_setting: Get,
) -> Preview:
    start, end = (datetime.combine(each, time()).astimezone() for each in (day, day + timedelta(days=1)))
    samples, is_stored = recent.between(start, end), False
    for recall in filter(None, (follower.history for follower in followers)):
        stored = await recall(start, end)
        if stored and (not samples or samples[0].time - stored[0].time > ENOUGH_MORE):
            samples, is_stored = stored, True

    def get(setting: Setting[Any]) -> Any:
        return AS_IF.get(setting, get_setting(setting))

    nudges = await replay(samples, triggers, get, coarse=True)
    return Preview(nudges, samples[0].time if samples else None, is_stored)
