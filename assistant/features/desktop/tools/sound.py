"""The tools for the volume and the media player."""

from typing import Annotated, Any, Literal, NamedTuple

from assistant.base.errors import InvalidInput
from assistant.core.tools.step import Call
from assistant.core.tools.tool import Done, Traits, about, tool
from assistant.inference.worker import Worker
from assistant.native.volume import Volume, get_volume, set_volume

FULL_VOLUME = 100  # percent


class _MediaAction(NamedTuple):
    """The wording of one action of a media player, and the action that reverses it."""

    title: str
    when_done: str
    reverse: str


_MEDIA_ACTIONS = {
    "play": _MediaAction("Play", "Playing.", reverse="pause"),
    "pause": _MediaAction("Pause", "Paused.", reverse="play"),
    "next": _MediaAction("Next track", "Skipped to the next track.", reverse="previous"),
    "previous": _MediaAction("Previous track", "Went back a track.", reverse="next"),
}


def _says_volume(_: object, given: Any) -> str:
    if given.level is not None:
        return f"Volume · {given.level}%"
    if given.change:
        direction = "up" if given.change > 0 else "down"
        return f"Volume · {direction} by {abs(given.change)}%"
    if given.mute is None:
        raise InvalidInput("Give a level, a change or mute.")
    return "Mute" if given.mute else "Unmute"


def _says_media(_: object, given: Any) -> str:
    return _MEDIA_ACTIONS[given.action].title


class SoundTools:
    """Sets the speakers' volume, and presses the media player's keys."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker

    @tool(Traits("Set the volume", "volume", changes=True, cues="louder quieter mute unmute"), _says_volume)
    async def set_volume(
        self,
        level: Annotated[int, about("In percent", ge=0, le=100)] | None = None,
        change: Annotated[int, about("In percent; negative is quieter", ge=-100, le=100)] = 0,
        mute: bool | None = None,
    ) -> Done:
        """Set the speakers' volume, make it louder or quieter, or mute it."""
        before = await get_volume()
        if level is None:
            highest = max(FULL_VOLUME, before.percent)  # the user may have turned it up beyond full
            level = max(0, min(before.percent + change, highest))
        if mute is None:
            mute = before.muted and change < 0  # only turning it down leaves it muted
        after = Volume(level, mute)
        await set_volume(after)
        undo = Call("restore_volume", {"percent": before.percent, "muted": before.muted})
        return Done("Muted." if after.muted else f"The volume is at {after.percent}%.", undo=undo)

    @tool(Traits("Restore the volume", "volume", changes=True, internal=True))
    async def restore_volume(self, percent: int, muted: bool) -> Done:
        await set_volume(Volume(percent, muted))
        return Done("Restored.")

    @tool(Traits("Control the media player", "play", changes=True, cues="pause resume skip"), _says_media)
    async def control_media(self, action: Literal["play", "pause", "next", "previous"]) -> Done:
        """Pause or resume the music or video that is playing, or skip to the next or previous track."""
        await self._worker.call("assistant.native.media:control", action=action)
        done = _MEDIA_ACTIONS[action]
        return Done(done.when_done, undo=Call("control_media", {"action": done.reverse}))
